//! Lays one scenario file's families over those that it inherits: first their files, and then their `rows`.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::data::{READING_KEYS, label_key, rows_in_order};
use super::headings::{Declaration, spelt};
use super::paths::change_row;
use super::sheet::{self, ColumnNotes, SheetRows};
use crate::model::limits;
use crate::scenario::leaf::texts;
use crate::scenario::names::spelling;
use crate::scenario::names::{continues_name, name_from, normal};
use crate::scenario::node::{Entries, Node, Value};
use crate::scenario::sheet::{Doubts, ENDS, SheetPath};
use crate::scenario::table::Layer;
use crate::scenario::{Diagnostic, Origin, Problems, Warning};

/// What is kept from one family's file to the next, through all the files of a scenario.
#[derive(Default)]
pub struct FamilyFiles {
    /// By family: the doubts about its rows, and the notes on its columns.
    notes: std::collections::BTreeMap<String, (Doubts, Vec<(String, ColumnNotes)>)>,
    cells: usize,
    /// The sheets that were read, as origins name them.
    sheets: FxHashSet<String>,
}

fn entries_of(node: &mut Node) -> Option<&mut Entries> {
    if let Value::Table(entries) = &mut node.value { Some(entries) } else { None }
}

/// The table at this key, which is made if it is not there.
fn table_in<'a>(parent: &'a mut Node, key: &str, like: &Node) -> Option<&'a mut Node> {
    let table = entries_of(parent)?.entry(key.into()).or_insert_with(|| like.with(Value::Table(Entries::new())));
    table.is_table().then_some(table)
}

impl FamilyFiles {
    /// Moves the rows of the layer's families into `base`. The paths of their files are added to `files`.
    pub fn merge(&mut self, layer: &mut Layer, base: &mut Node, files: &mut Vec<PathBuf>, problems: &mut Problems) {
        let Layer { own, path, folder, disk, .. } = layer;
        let Some(each) = own.get_mut("each").filter(|each| each.is_table()) else { return };
        let Some(inherited) = table_in(base, "each", each) else { return };
        for (name, own) in entries_of(each).into_iter().flatten().filter(|(_, own)| own.is_table()) {
            let Some(family) = table_in(inherited, name, own) else { continue };
            own.get_mut("file").into_iter().for_each(|file| place_beside(file, path));
            let key = |key: &str| Some(own.get(key)).filter(|own| !own.is_absent()).unwrap_or(as_written(family, key));
            let has_a_file = !key("file").is_absent();
            if has_a_file && READING_KEYS.iter().any(|key| !own.get(key).is_absent()) {
                let mistakes = problems.count();
                let declaration = Declaration::read(name, key, problems);
                let mut sheets = Vec::new();
                let (doubts, notes) = self.notes.entry(name.clone()).insert_entry(Default::default()).into_mut();
                let mut headings = Vec::new();
                for (file, named_at) in texts(key("file"), &format!("each.{name}.file"), problems) {
                    let path = SheetPath::new(file.into(), None);
                    files.push(path.file.clone());
                    let sheet =
                        within_limit(files, named_at).and_then(|()| path.read(&declaration, folder, named_at, disk));
                    let Some(sheet) = problems.note(sheet) else { break };
                    self.sheets.extend(
                        sheet.rows.first().map(|row| sheet.origin(row, row.cells[0].0).source_name().to_string()),
                    );
                    headings.extend(
                        sheet.rows.iter().take(1).flat_map(|row| &row.cells).filter_map(|(_, it)| it.label().ok()),
                    );
                    sheets.extend(problems.note(sheet::read(&declaration, sheet, doubts, &mut self.cells)));
                }
                if problems.count() > mistakes {
                    continue;
                }
                declaration.check_against(&headings, doubts, problems);
                notes.extend(sheets.iter_mut().flat_map(|sheet| std::mem::take(&mut sheet.notes)));
                let named_at = key("file").clone();
                problems.note(replace_rows(family, sheets, &named_at, &self.sheets));
                entries_of(own).map(|own| own.remove("name").map(|name| keep_declared_name(family, name)));
            }
            let label = label_key(if own.get("name").is_absent() { family } else { own });
            if let Some(rows) =
                entries_of(own).and_then(|own| own.get("rows")?.is_table().then(|| own.remove("rows"))?)
            {
                add_rows(name, family, rows, has_a_file, &label, problems);
            }
        }
    }

    /// Refuses the cells that cannot be read in the columns that `tree`, the whole scenario, names.
    pub fn into_warnings(self, tree: &Node, problems: &mut Problems) -> Vec<Diagnostic> {
        let mut named = FxHashSet::default();
        if !self.notes.is_empty() {
            note_names(tree, &mut named);
        }
        let mut warnings = Vec::new();
        for (family, (doubts, columns)) in self.notes {
            warnings.extend(doubts.into_warnings(tree));
            let is_read = |key: &str| {
                [""].iter().chain(&ENDS).any(|part| named.contains(&spelling(&format!("{family}.{key}{part}"))))
            };
            for (_, ColumnNotes { doubts, refusal }) in columns.into_iter().filter(|(key, _)| is_read(key)) {
                warnings.extend(doubts.into_warnings(tree));
                refusal.into_iter().for_each(|refusal| problems.add(refusal));
            }
        }
        warnings
    }
}

/// Every name with a dot in it, by its spelling, outside the families' rows.
fn note_names(node: &Node, names: &mut FxHashSet<String>) {
    for text in node.text().into_iter().chain(node.entries().map(|(key, _)| key.as_str())) {
        let words = text.split(|letter| !continues_name(letter) && letter != '.').filter(|word| word.contains('.'));
        for word in words.map(|word| spelling(&normal(word))) {
            names.extend([word.trim_end_matches(|letter: char| letter.is_ascii_digit()).into(), word]);
        }
    }
    let children = node.entries().filter(|(key, _)| *key != "rows").map(|(_, child)| child);
    children.chain(node.items()).for_each(|child| note_names(child, names));
}

/// An inherited key, but not the `name` that was found in an earlier file.
fn as_written<'a>(family: &'a Node, key: &str) -> &'a Node {
    let node = family.get(key);
    if key == "name" && node.key_origin.is_default() { node.get("") } else { node }
}

/// The column's key stays, and now counts as written.
fn keep_declared_name(family: &mut Node, declared: Node) {
    family.get_mut("name").into_iter().for_each(|name| name.key_origin = declared.key_origin.clone());
}

/// A later file may read it again, from another folder.
fn place_beside(file: &mut Node, scenario: &Path) {
    match &mut file.value {
        Value::Text(path) => {
            *path =
                scenario.parent().unwrap_or(Path::new("")).join(path.trim().replace('\\', "/")).display().to_string();
        }
        Value::List(files) => files.iter_mut().for_each(|file| place_beside(file, scenario)),
        _ => {}
    }
}

fn within_limit(files: &[PathBuf], named_at: &Origin) -> Result<(), Diagnostic> {
    let message = format!("the scenario reads more than the limit of {} files and tables", limits::FILES);
    if files.len() > limits::FILES { Err(Diagnostic::error(named_at, message)) } else { Ok(()) }
}

impl Declaration<'_> {
    fn check_against(&self, headings: &[String], doubts: &mut Doubts, problems: &mut Problems) {
        let has = |wanted: &str| headings.iter().any(|heading| spelt(heading).starts_with(wanted));
        let is_there = |wanted: &str| {
            headings.iter().any(|it| spelt(it) == wanted) || self.renamed.iter().any(|(_, to, _)| spelt(to) == wanted)
        };
        for (_, node) in self.name.iter().chain(&self.level).filter(|(wanted, _)| !is_there(wanted)) {
            let message = format!("no file of `each.{}` has the column {}", self.family, node.inline());
            problems.add(Diagnostic::error(&node.origin, message).suggest(node.text().unwrap_or_default(), headings));
        }
        for (_, to, node) in self.renamed.iter().filter(|(from, ..)| !has(from)) {
            let message = format!("no file of `each.{}` has such a column, so nothing there gives `{to}`", self.family);
            doubts.add(Diagnostic::warning(Warning::MissingColumn, &node.key_origin, message));
        }
        let renamed = self.renamed.iter().map(|(_, to, _)| to.clone());
        self.units.refuse_unused(&headings.iter().cloned().chain(renamed).collect::<Vec<_>>(), problems);
    }
}

/// The first sheet gives the members, and the others add columns. Cells that a scenario file has changed stay changed.
fn replace_rows(
    family: &mut Node,
    sheets: Vec<SheetRows>,
    named_at: &Node,
    read: &FxHashSet<String>,
) -> Result<(), Diagnostic> {
    let mut sheets = sheets.into_iter();
    let Some(SheetRows { name_key, rows, .. }) = sheets.next() else { return Ok(()) };
    let mut all: Entries = rows.into_iter().zip(1..).map(|((name, row), rank)| (name, Node { rank, ..row })).collect();
    for sheet in sheets {
        add_columns(&mut all, sheet)?;
    }
    let mut rows = named_at.with(Value::Table(all));
    let is_a_change = |cells: &Node| !read.contains(cells.origin.source_name());
    for (member, row) in family.get("rows").entries() {
        let changed =
            row.entries().filter(|(_, cells)| is_a_change(cells)).map(|(key, cells)| (key.clone(), cells.clone()));
        change_row(&mut rows, member, row.with(Value::Table(changed.collect())), false)?;
    }
    let key_origin = family.get("name").key_origin.clone();
    let name = Node { key_origin, ..named_at.with(Value::Text(name_key)) };
    entries_of(family)
        .into_iter()
        .for_each(|family| family.extend([("rows".into(), std::mem::take(&mut rows)), ("name".into(), name.clone())]));
    Ok(())
}

fn add_columns(all: &mut Entries, SheetRows { name_key, rows, .. }: SheetRows) -> Result<(), Diagnostic> {
    let given: FxHashSet<&String> = rows.iter().map(|(name, _)| name).collect();
    let lacking: Vec<&String> = all.keys().filter(|name| !given.contains(name)).collect();
    // A file that covers more than this family is no mistake, unless a member is left without a row.
    if let Some((name, row)) = rows.iter().find(|(name, _)| !all.contains_key(name)).filter(|_| !lacking.is_empty()) {
        let message = format!("the first file has no member `{name}`, and this one has no row for `{}`", lacking[0]);
        return Err(Diagnostic::error(&row.key_origin, message).suggest(name, lacking));
    }
    for (name, mut more) in rows {
        let (Some(row), Some(more)) = (all.get_mut(&name).and_then(entries_of), entries_of(&mut more)) else {
            continue;
        };
        let known: FxHashMap<String, String> = row.keys().map(|key| (spelling(key), key.clone())).collect();
        for (key, cells) in std::mem::take(more).into_iter().filter(|(key, _)| *key != name_key) {
            match known.get(&spelling(&key)).map(|key| &row[key]) {
                Some(first) if first.inline() != cells.inline() => {
                    let message =
                        format!("`{key}` of `{name}` is given twice, here and at {}", first.origin.shown_place());
                    return Err(
                        Diagnostic::error(&cells.origin, message).help("give one of the columns another heading")
                    );
                }
                Some(_) => {}
                None => _ = row.insert(key, cells),
            }
        }
    }
    Ok(())
}

/// Rows that are written in a scenario file. They change the members that there are, and the others come after those.
fn add_rows(family_name: &str, family: &mut Node, own: Node, has_a_file: bool, label: &str, problems: &mut Problems) {
    let Some(rows) = table_in(family, "rows", &own) else { return };
    let mut rank = rows.entries().map(|(_, row)| row.rank).max().unwrap_or(0);
    let mut seen = FxHashMap::default();
    for (key, row) in rows_in_order(&own) {
        let written = row.key_origin.written().map_or(key.as_str(), |key| key.trim_matches(['"', '\'']).trim());
        let (name, mut row) = (name_from(key), row.clone());
        if let Some(other) = seen.insert(name.clone(), written) {
            problems.add(Diagnostic::error(
                &row.key_origin,
                format!("`{written}` and `{other}` both make the name `{name}`"),
            ));
        } else if !rows.get(&name).is_absent() {
            problems.note(change_row(rows, &name, row, has_a_file));
        } else if has_a_file {
            let error =
                Diagnostic::error(&row.key_origin, format!("the file has no {family_name} named `{name}` to change"));
            problems.add_with(|| error.suggest(&name, rows.entries().map(|(name, _)| name)));
        } else {
            let shown = Node::new(Value::Text(written.into()), row.key_origin.clone());
            if let Some(cells) = entries_of(&mut row).filter(|_| written != name && !written.contains('\\')) {
                cells.entry(label.into()).or_insert(shown);
            }
            rank += 1;
            entries_of(rows).map(|rows| rows.insert(name, Node { rank, ..row }));
        }
    }
}
