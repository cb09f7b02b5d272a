//! What a designer has changed on a family's sheet, as overrides of its cells.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::headings::{Declaration, spelt};
use super::levels::{is_a_repeat, levels_in, lone_level};
use super::paths::{at_level, column_key};
use super::sheet::{self, ColumnNotes, SheetRows};
use crate::scenario::names::spelling;
use crate::scenario::node::{Entries, Node, Value};
use crate::scenario::sheet::{Doubts, Row, Sheet, moved, same};
use crate::scenario::{Diagnostic, Origin, Problems, Warning};

/// A family's sheet, beside its hidden copy.
pub struct Returned<'a> {
    pub family: &'a str,
    pub tab: &'a str,
    /// The heading of its levels.
    pub level: Option<&'a str>,
    pub was: Sheet,
    pub now: Sheet,
}

#[derive(Default)]
pub struct Edits {
    /// By key path.
    pub cells: Vec<(String, Node)>,
    pub doubts: Doubts,
    /// Whether any of them differs from what the scenario has.
    pub changes_something: bool,
}

/// One member's cells in one column: in the copy, on the sheet and in the scenario.
struct Versions<'a> {
    key: String,
    was: &'a Node,
    now: &'a Node,
    scenario: &'a Node,
    /// Of the member's row on the sheet.
    origin: &'a Origin,
}

impl Edits {
    pub fn add(
        &mut self,
        Returned { family, tab, level, was, mut now }: Returned,
        tree: &Node,
    ) -> Result<(), Problems> {
        if was.rows.iter().map(|row| &row.cells).eq(now.rows.iter().map(|row| &row.cells)) {
            return Ok(());
        }
        let name = was.rows.first().and_then(|header| header.text(0)).unwrap_or_default().to_string();
        let has =
            |row: &Row, heading: &str| row.cells.iter().any(|(_, it)| it.text().map(spelt) == Some(spelt(heading)));
        now.rows.drain(..now.rows.iter().position(|row| has(row, &name)).unwrap_or(0));
        let Some(header) = now.rows.first() else { return Ok(()) };
        let (top, file) = (now.origin(header, header.cells[0].0), now.names[0].clone());
        let refuse = |origin: &Origin, what: String| {
            Diagnostic::error(
                origin,
                format!("{what}, but --values changes only the cells and levels of `each.{family}`"),
            )
            .help(format!("make that change in the scenario, or write file = \"{file}\" under [each.{family}]"))
        };
        if let Some(heading) = [Some(name.as_str()), level].into_iter().flatten().find(|it| !has(header, it)) {
            return Err(refuse(&top, format!("the sheet `{tab}` has lost the column `{heading}`")).into());
        }
        let (was, mut now) = (read(family, &name, level, was)?, read(family, &name, level, now)?);

        let mut problems = Problems::default();
        let columns = |rows: &SheetRows| Vec::from_iter(rows.notes.iter().map(|(key, _)| (key.clone(), top.clone())));
        let members =
            |rows: &SheetRows| Vec::from_iter(rows.rows.iter().map(|(name, row)| (name.clone(), row.origin.clone())));
        for (noun, old, new) in [("column", columns(&was), columns(&now)), (family, members(&was), members(&now))] {
            for (name, origin) in lacking(&new, &old) {
                problems.add(refuse(origin, format!("the sheet `{tab}` adds the {noun} `{name}`")));
            }
            for (name, _) in lacking(&old, &new) {
                problems.add(refuse(&top, format!("the sheet `{tab}` has lost the {noun} `{name}`")));
            }
        }
        problems.or(())?;
        if was.rows.iter().map(|(name, _)| name).ne(now.rows.iter().map(|(name, _)| name)) {
            let message =
                format!("the rows of `{tab}` have been moved, but `each.{family}` keeps the order of its members");
            self.doubts.add(Diagnostic::warning(Warning::RowsOutOfOrder, &top, message));
        }

        let (old_rows, mut problems) = (FxHashMap::from_iter(was.rows), Problems::default());
        let rows = tree.get("each").get(family).get("rows");
        for (member, row) in &now.rows {
            let [old, new] = [&old_rows[member], row].map(|row| row.get(&now.name_key).text().unwrap_or_default());
            if old != new {
                problems.add(refuse(&row.origin, format!("the sheet `{tab}` renames `{old}` to `{new}`")));
            }
        }
        for (column, notes) in std::mem::take(&mut now.notes) {
            let mut edited = BTreeSet::new();
            let key = column_key(rows, rows.get(""), &column).unwrap_or(&column);
            for (member, row) in &now.rows {
                let [was, now, scenario] = [&old_rows[member], row, rows.get(member)].map(|row| cells_in(row, &column));
                let versions = Versions {
                    key: format!("each.{family}.rows.{member}.{key}"),
                    was,
                    now,
                    scenario,
                    origin: &row.origin,
                };
                let changes = versions.changes();
                edited.extend(changes.values().flatten().map(|cell| cell.origin.place()));
                problems.note(refuse_unreadable(&changes, &notes).and_then(|()| self.take(&versions, changes)));
            }
            self.doubts.extend(notes.doubts.into_warnings(tree).filter(|doubt| edited.contains(&doubt.origin.place())));
        }
        problems.or(())
    }

    fn take(&mut self, versions: &Versions, mut changes: Changes) -> Result<(), Diagnostic> {
        let Versions { key, was, scenario, origin, .. } = versions;
        let own: BTreeMap<u64, &Node> = levels_in(scenario).into_iter().collect();
        let (lowest, highest) = (own.keys().next().map_or(1, |it| *it), own.keys().next_back().map_or(0, |it| *it));
        // A new row's empty cell matters only where it gives a column of levels one more.
        let spans_all_rows = levels_in(was).last().is_some_and(|&(last, _)| last == highest);
        changes.retain(|level, cell| match cell {
            Some(cell) if is_a_repeat(cell) => own.contains_key(level) || spans_all_rows && *level > highest,
            Some(_) => true,
            None => own.contains_key(level),
        });
        for (&level, cell) in &changes {
            let [old, held] = [was, scenario].map(|cells| at_level(cells, level));
            let written = cell.as_ref().filter(|cell| !is_a_repeat(cell));
            self.changes_something |= written.is_none_or(|cell| !same(held, cell));
            let has_moved = written.filter(|_| !old.is_absent() && !held.is_absent());
            self.doubts.extend(has_moved.and_then(|cell| moved(key, old, cell, held)));
        }
        let whole = |value: Value| (key.clone(), Node::new(value, (*origin).clone()));
        let or_empty = |cell: Option<Node>| cell.unwrap_or_else(|| empty(origin));
        if changes.get(&highest).is_some_and(Option::is_none) {
            // Only a list takes the place of all levels, and so can leave one out.
            let mut all: BTreeMap<u64, Option<Node>> =
                own.iter().map(|(&level, &cell)| (level, Some(cell.clone()))).collect();
            all.extend(changes);
            while all.last_entry().filter(|last| last.get().is_none()).map(|last| last.remove()).is_some() {}
            if all.keys().copied().ne(1..=all.len() as u64) {
                let message =
                    format!("--values cannot take the last level from `{key}`, whose levels do not run 1, 2, 3");
                return Err(Diagnostic::error(origin, message).help("make that change in the scenario"));
            }
            self.cells.push(whole(Value::List(all.into_values().map(or_empty).collect())));
        } else if changes.keys().all(|level| (lowest..=highest + 1).contains(level)) {
            let is_lone = changes.keys().copied().eq(lone_level(scenario).or(own.is_empty().then_some(1)));
            let path = |level| if is_lone { key.clone() } else { format!("{key}.{level}") };
            self.cells.extend(changes.into_iter().map(|(level, cell)| (path(level), or_empty(cell))));
        } else {
            let levels = changes.into_iter().map(|(level, cell)| (level.to_string(), or_empty(cell)));
            self.cells.push(whole(Value::Table(levels.collect())));
        }
        Ok(())
    }
}

/// By level. `None` where its row is gone.
type Changes = BTreeMap<u64, Option<Node>>;

impl Versions<'_> {
    fn changes(&self) -> Changes {
        let [was, now] = [self.was, self.now].map(|cells| BTreeMap::from_iter(levels_in(cells)));
        let differs = |old: &Node, new: &Node| match (old.number(), new.number()) {
            (Some(_), Some(_)) => !same(old, new),
            _ => old.inline() != new.inline(),
        };
        let written = |cell: &Node| if is_a_repeat(cell) { empty(self.origin) } else { cell.clone() };
        let changed = now.iter().filter(|(level, cell)| was.get(level).is_none_or(|old| differs(old, cell)));
        let gone = was.keys().filter(|level| !now.contains_key(level)).map(|&level| (level, None));
        changed.map(|(&level, cell)| (level, Some(written(cell)))).chain(gone).collect()
    }
}

fn empty(origin: &Origin) -> Node {
    Node::new(Value::Text(String::new()), origin.clone())
}

fn cells_in<'a>(row: &'a Node, column: &str) -> &'a Node {
    let wanted = spelling(column);
    row.entries().find(|(key, _)| spelling(key) == wanted).map_or(row.get(""), |(_, cells)| cells)
}

fn lacking<'a>(these: &'a [(String, Origin)], among: &[(String, Origin)]) -> Vec<&'a (String, Origin)> {
    let known: BTreeSet<&String> = among.iter().map(|(name, _)| name).collect();
    these.iter().filter(|(name, _)| !known.contains(name)).collect()
}

/// The reader keeps such a cell as text that starts with `#`, and says why only of a column's first.
fn refuse_unreadable(changes: &Changes, notes: &ColumnNotes) -> Result<(), Diagnostic> {
    let unreadable = changes.values().flatten().find(|cell| cell.text().is_some_and(|text| text.starts_with('#')));
    match (unreadable, &notes.refusal) {
        (Some(cell), Some(refusal)) if cell.origin.cell() == refusal.origin.cell() => Err(refusal.clone()),
        (Some(cell), Some(_)) => Err(Diagnostic::error(&cell.origin, "this cell cannot be read as a number or a word")),
        _ => Ok(()),
    }
}

/// Its headings are the columns' own keys, so the family's declaration does not apply.
fn read(family: &str, name: &str, level: Option<&str>, sheet: Sheet) -> Result<SheetRows, Problems> {
    let keys = [("name", Some(name)), ("level", level)].into_iter();
    let keys = keys.filter_map(|(key, it)| Some((key.into(), Node::new(Value::Text(it?.into()), Origin::Default))));
    let keys = Node::new(Value::Table(Entries::from_iter(keys)), Origin::Default);
    let mut declaration = Declaration::read(family, |key| keys.get(key), &mut Problems::muted());
    declaration.has_numbered_headings = false;
    sheet::read(&declaration, sheet, &mut Doubts::default(), &mut 0)
}
