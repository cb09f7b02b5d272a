//! The game's own tables: a row for each thing, and a column for each of its keys.

mod block;
mod columns;
mod contents;
mod declaration;
mod fields;
mod headings;
mod leftovers;
mod lists;
mod name_column;
mod naming;
mod offer;
mod pairs;
mod rows;
mod setter;
mod setting;
mod spelling;
mod summaries;
mod template;
mod twins;

use std::path::{Path, PathBuf};

use self::declaration::{Declaration, refuse_misspelt_owner};
use self::naming::Naming;
pub(super) use self::summaries::says_total;
use self::twins::NewThings;
use super::disk::Disk;
use super::leaf::mismatch;
use super::node::Node;
use super::sheet::{CamelCase, Doubts, insert};
use super::{Diagnostic, Origin, Problems, Warning, key_path, shorthand};
use crate::model::limits;

/// What is kept from one table to the next, through all the files of a scenario.
#[derive(Default)]
pub struct TableReader {
    doubts: Doubts,
    values: usize,
    /// Each name that stood alone in its row, with the warning to give if nothing else speaks of it.
    bare_rows: Vec<(String, Diagnostic)>,
    /// Names of rows that look like a summary, each with the doubt to raise if it is new and no policy names it.
    summaries: Vec<(String, Diagnostic)>,
    new_things: Vec<NewThings>,
    naming: Naming,
    /// Sheets as reports show them, each with the declaration that gives its drops chances of their own.
    with_own_chances: Vec<(String, String)>,
}

/// What a table puts at one key path.
struct Placed {
    into: Vec<String>,
    into_origin: Origin,
    rows: Node,
    /// Whether it comes from `set`, which may speak of things that any other table defines.
    is_set: bool,
}

/// One scenario file, on its way into the tree.
pub struct Layer<'a> {
    /// Its `[tables]`.
    pub declared: &'a Node,
    /// Its own keys, which win over its tables.
    pub own: Node,
    pub path: &'a Path,
    /// The folder of the scenario that was asked for, from which reports name files.
    pub folder: &'a Path,
    pub disk: &'a mut Disk,
}

impl TableReader {
    /// Lays a file's tables over `base`, and then its own keys. The tables' paths are added to `files`.
    pub fn merge(&mut self, mut layer: Layer, base: &mut Node, files: &mut Vec<PathBuf>, problems: &mut Problems) {
        if !layer.declared.is_absent() && !layer.declared.is_table() {
            problems.add(mismatch(layer.declared, "tables", "a table, such as [tables.targets]"));
        }
        let (mut camel, mut tables) = (CamelCase::default(), Vec::new());
        let has_tables = layer.declared.entries().next().is_some();
        let lacks_none = has_tables && spelling::mentions(["none"].into_iter(), [&*base, &layer.own])["none"] == 0;
        for (name, declared) in layer.declared.entries() {
            if files.len() >= limits::FILES {
                let message = format!("the scenario reads more than the limit of {} files and tables", limits::FILES);
                problems.add(Diagnostic::error(&declared.key_origin, message));
                break;
            }
            let beside = layer.path.parent().unwrap_or(Path::new(""));
            let Some(table) = problems.note(Declaration::read(name, declared, beside, lacks_none, &mut camel)) else {
                continue;
            };
            files.push(table.path.file.clone());
            let Some(sheet) = problems.note(table.path.read(&table, layer.folder, &table.file_origin, layer.disk))
            else {
                continue;
            };
            tables.extend(self.contents(&table, &sheet, &mut camel, problems).into_iter().flatten());
            self.naming.end_table();
        }
        spelling::rename(&self.naming.ids, &mut tables, problems);
        let into = vec!["words".into(), "names".into()];
        let shown = self.naming.take_shown();
        tables.extend(shown.map(|rows| Placed { into, into_origin: Origin::Default, rows, is_set: true }));
        spelling::follow_the_scenario(camel, &mut tables, [base, &layer.own], problems);

        let mut all = Node::default();
        tables.sort_by_key(|table| (table.is_set, table.into.len()));
        for table in tables {
            problems.note(refuse_misspelt_owner(&table, [base, &layer.own, &all]));
            self.new_things.extend(NewThings::of(&table, [base, &layer.own, &all], layer.disk));
            problems.note(insert(&mut all, "", &table.into, table.rows));
        }
        [&mut all, &mut layer.own].into_iter().for_each(shorthand::expand);
        let lone_ends = leftovers::take(&mut all, base, &layer.own);
        if all.is_table() {
            base.merge(all);
        }
        base.merge(layer.own);
        for (path, end) in lone_ends {
            problems.note(key_path::set(base, &path, end));
        }
    }

    /// `tree` is the whole scenario.
    pub fn into_warnings(mut self, tree: &Node) -> Vec<Diagnostic> {
        let policies = tree.get("policies").entries().map(|(_, policy)| policy);
        let played = spelling::mentions(self.summaries.iter().map(|(name, _)| name.as_str()), policies);
        for (name, doubt) in &self.summaries {
            if played[name.as_str()] == 0 && self.new_things.iter().any(|things| things.has_row_at(&doubt.origin)) {
                self.doubts.add(doubt.clone());
            }
        }
        self.doubts.extend(twins::doubts(&self.new_things, tree));
        let mentions = spelling::mentions(self.bare_rows.iter().map(|(name, _)| name.as_str()), [tree]);
        let unmentioned = self.bare_rows.iter().filter(|(name, _)| mentions.get(name.as_str()) == Some(&1));
        self.doubts.extend(unmentioned.map(|(_, warning)| warning.clone()));
        let with_offer = |doubt: Diagnostic| {
            let offer = self.with_own_chances.iter().find(|(sheet, _)| sheet == doubt.origin.source_name());
            match offer.filter(|_| doubt.warning == Some(Warning::OwnChances)) {
                Some((_, offer)) => doubt.paste("for chances of their own, declare the table like this", offer.clone()),
                None => doubt,
            }
        };
        self.doubts.into_warnings(tree).map(with_offer).collect()
    }
}
