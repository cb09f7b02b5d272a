//! The game's own tables: a row for each thing, and a column for each of its keys.

mod columns;
mod declaration;
mod leftovers;
mod lists;
mod rows;
mod spelling;
mod summaries;
mod twins;

use std::path::{Path, PathBuf};

use self::declaration::Declaration;
pub(super) use self::summaries::says_total;
use self::twins::NewThings;
use super::leaf::mismatch;
use super::node::Node;
use super::sheet::{CamelCase, Doubts, insert};
use super::text::NotUtf8;
use super::{Diagnostic, Problems, key_path, shorthand};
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
    pub not_utf8: &'a mut NotUtf8,
}

impl TableReader {
    /// Lays a file's tables over `base`, and then its own keys. The tables' paths are added to `files`.
    pub fn merge(&mut self, mut layer: Layer, base: &mut Node, files: &mut Vec<PathBuf>, problems: &mut Problems) {
        if !layer.declared.is_absent() && !layer.declared.is_table() {
            problems.add(mismatch(layer.declared, "tables", "a table, such as [tables.targets]"));
        }
        let (mut camel, mut tables) = (CamelCase::default(), Vec::new());
        for (name, declared) in layer.declared.entries() {
            if files.len() >= limits::FILES {
                let message = format!("the scenario reads more than the limit of {} files and tables", limits::FILES);
                problems.add(Diagnostic::error(&declared.key_origin, message));
                break;
            }
            let beside = layer.path.parent().unwrap_or(Path::new(""));
            let Some(table) = problems.note(Declaration::read(name, declared, beside, &mut camel)) else { continue };
            files.push(table.path.file.clone());
            let Some(sheet) = problems.note(table.path.read(&table, layer.folder, &table.file_origin, layer.not_utf8))
            else {
                continue;
            };
            let rows = self.rows(&table, &sheet, &mut camel, problems);
            tables.extend(rows.map(|rows| (table, rows)));
        }
        spelling::follow_the_scenario(camel, &mut tables, [base, &layer.own], problems);

        let mut all = Node::default();
        tables.sort_by_key(|(table, _)| table.into.len());
        for (table, rows) in tables {
            problems.note(table.refuse_misspelt_owner([base, &layer.own, &all]));
            self.new_things.extend(NewThings::of(&table, &rows, [base, &layer.own, &all], layer.not_utf8));
            problems.note(insert(&mut all, "", &table.into, rows));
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
        self.doubts.into_warnings(tree).collect()
    }
}
