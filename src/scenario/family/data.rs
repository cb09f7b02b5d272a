//! A family's rows and columns, ready for expressions to read.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::levels::{is_a_repeat, levels_in};
use super::parts::Compounds;
use crate::model::List;
use crate::scenario::leaf::mismatch;
use crate::scenario::names::spelling;
use crate::scenario::names::{name_from, normal};
use crate::scenario::node::{Node, Value};
use crate::scenario::{Diagnostic, Origin, Problems, number_in};
use crate::words::{in_full, one_line};

/// The keys that say how to read a family's file.
pub const READING_KEYS: [&str; 6] = ["file", "name", "level", "columns", "ignore", "units"];

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Number(f64),
    Text(String),
}

impl Content {
    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => in_full(*number),
            Self::Text(text) => text.clone(),
        }
    }
}

/// One member's cells in one column. At least one is filled in.
#[derive(Debug)]
pub struct Cells {
    /// Of the first.
    pub origin: Origin,
    /// `None` if its levels differ.
    pub only: Option<Content>,
    pub last_level: u64,
    /// With 0 in place of text.
    pub numbers: Arc<List>,
    /// Those that hold text, by their places among `numbers`.
    pub texts: Vec<(usize, String, Origin)>,
}

#[derive(Debug, Default)]
pub struct Column {
    pub name: String,
    /// Each text in it as it is compared, with the name that it makes.
    pub words: FxHashMap<String, String>,
    pub has_numbers: bool,
}

#[derive(Debug)]
pub struct Row {
    pub name: String,
    pub label: String,
    pub origin: Origin,
    /// By the places of their columns, in order.
    cells: Vec<(usize, Cells)>,
}

impl Row {
    pub fn numbered(number: usize) -> Self {
        Self { name: number.to_string(), label: number.to_string(), origin: Origin::Default, cells: Vec::new() }
    }

    pub fn cells(&self, column: usize) -> Option<&Cells> {
        self.cells.binary_search_by_key(&column, |&(own, _)| own).ok().map(|place| &self.cells[place].1)
    }
}

#[derive(Debug, Default)]
pub struct FamilyData {
    pub name: String,
    pub rows: Vec<Row>,
    pub columns: Vec<Column>,
    /// The column that holds the members' names as people are shown them.
    pub label_column: Option<usize>,
    by_spelling: FxHashMap<String, usize>,
}

/// In the order of the members.
pub fn rows_in_order(rows: &Node) -> Vec<(&String, &Node)> {
    let mut all: Vec<_> = rows.entries().collect();
    all.sort_by_key(|(_, row)| (row.rank.wrapping_sub(1), row.key_origin.offset()));
    all
}

/// The key of the column that names a member.
pub fn label_key(family: &Node) -> String {
    family.get("name").text().map_or("name".into(), name_from)
}

impl FamilyData {
    /// `written` is the family as it was written, and `scale` its key of that name in normal form.
    pub fn read(name: &str, written: &Node, scale: &Node, problems: &mut Problems) -> Self {
        let mut data = Self { name: name.into(), ..Self::default() };
        let (rows, label_key) = (written.get("rows"), spelling(&label_key(written)));
        if !rows.is_absent() && !rows.is_table() {
            problems.add(mismatch(rows, &format!("each.{name}.rows"), "a table, such as rows.aria = { attack = 9 }"));
        }
        let factors = scale.entries().filter_map(|(column, factor)| Some((spelling(column), factor.number()?)));
        let factors: FxHashMap<String, f64> = factors.collect();
        let compounds = Compounds::among(rows);
        for (member, row) in rows_in_order(rows) {
            let row = data.read_row(member, row, &compounds.parts_of(row), &factors, problems);
            data.rows.extend(row);
        }
        data.label_column = data.by_spelling.get(&label_key).copied();
        for row in &mut data.rows {
            let first_text = |cells: &Cells| cells.texts.first().map(|(_, text, _)| one_line(text));
            if let Some(label) = data.label_column.and_then(|column| row.cells(column)).and_then(first_text) {
                row.label = label;
            }
        }
        for (column, factor) in scale.entries().filter(|(column, _)| data.column(column).is_none()) {
            let error =
                Diagnostic::error(&factor.key_origin, format!("`each.{name}` has no column `{column}` to scale"));
            problems.add(error.suggest(column, data.column_names()));
        }
        for (place, (column, factor)) in scale.entries().enumerate() {
            if let Some((other, _)) = scale.entries().take(place).find(|(it, _)| spelling(it) == spelling(column)) {
                let message = format!("`each.{name}.scale` has one column twice, as `{other}` and as `{column}`");
                problems.add(Diagnostic::error(&factor.key_origin, message));
            }
        }
        for key in
            READING_KEYS[2..].iter().filter(|key| !written.get(key).is_absent() && written.get("file").is_absent())
        {
            let message = format!("`each.{name}.{key}` says how to read a file, but the family has no `file`");
            problems.add(Diagnostic::error(&written.get(key).key_origin, message));
        }
        data
    }

    fn read_row(
        &mut self,
        name: &str,
        row: &Node,
        parts: &[(String, Node)],
        factors: &FxHashMap<String, f64>,
        problems: &mut Problems,
    ) -> Option<Row> {
        let key = format!("each.{}.rows.{name}", self.name);
        if !row.is_table() {
            problems.add(mismatch(row, &key, "a table of cells, such as { attack = 9 }"));
            return None;
        }
        if name.is_empty() || name_from(name) != name {
            let message = format!("`{name}` cannot be a member's name, which has only letters, digits and `_`");
            problems.add(Diagnostic::error(&row.key_origin, message));
        }
        let mut cells: Vec<(usize, Cells)> = Vec::new();
        for (column, node) in row.entries().chain(parts.iter().map(|(column, node)| (column, node))) {
            let spelt = spelling(column);
            let factor = factors.get(&spelt).copied().unwrap_or(1.0);
            let place = *self.by_spelling.entry(spelt).or_insert(self.columns.len());
            if place == self.columns.len() {
                self.columns.push(Column { name: column.clone(), ..Column::default() });
            }
            let read = self.columns[place].read(node, factor, &|| format!("{key}.{column}"));
            cells.extend(problems.note(read).flatten().map(|cells| (place, cells)));
        }
        cells.sort_by_key(|&(column, _)| column);
        if let Some([(column, first), (_, second)]) = cells.array_windows().find(|[first, second]| first.0 == second.0)
        {
            let (column, other) = (&self.columns[*column].name, first.origin.shown_place());
            problems.add(Diagnostic::error(
                &second.origin,
                format!("`{key}.{column}` is given twice, here and at {other}"),
            ));
        }
        Some(Row { name: name.into(), label: name.into(), origin: row.key_origin.clone(), cells })
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.by_spelling.get(&spelling(name)).copied()
    }

    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }
}

impl Column {
    /// `None` if no cell is filled in.
    fn read(&mut self, node: &Node, factor: f64, key: &dyn Fn() -> String) -> Result<Option<Cells>, Diagnostic> {
        const EXPECTED: &str = "a number, text, or a list with one of these for each level";
        let levels = levels_in(node);
        if node.is_table() && levels.len() < node.entries().count() {
            return Err(mismatch(node, &key(), EXPECTED));
        }
        let (mut numbers, mut texts, mut first, mut differs) = (Vec::new(), Vec::new(), None, false);
        for &(level, cell) in levels.iter().filter(|(_, cell)| !is_a_repeat(cell)) {
            let content = match (cell.number().or_else(|| cell.text().and_then(number_in)), &cell.value) {
                (Some(number), _) if (number * factor).is_finite() => Content::Number(number * factor),
                (None, Value::Text(text) | Value::Other(text)) => Content::Text(text.trim().into()),
                _ => return Err(mismatch(cell, &key(), EXPECTED)),
            };
            match &content {
                Content::Number(number) => {
                    self.has_numbers = true;
                    numbers.push((level as f64, *number));
                }
                Content::Text(text) => {
                    self.words.entry(normal(text)).or_insert_with(|| name_from(text));
                    numbers.push((level as f64, 0.0));
                    texts.push((numbers.len(), text.clone(), cell.origin.clone()));
                }
            }
            differs |= !is_alike(&first.get_or_insert_with(|| (content.clone(), &cell.origin)).0, &content);
        }
        // Most columns of text say the same at every level.
        texts.truncate(if differs { texts.len() } else { 1 });
        texts.shrink_to_fit();
        Ok(first.map(|(content, origin)| Cells {
            origin: origin.clone(),
            only: (!differs).then_some(content),
            last_level: levels.last().map_or(0, |&(level, _)| level),
            numbers: Arc::new(List::by_level(&numbers)),
            texts,
        }))
    }
}

fn is_alike(first: &Content, second: &Content) -> bool {
    first == second
        || matches!((first, second), (Content::Text(first), Content::Text(second)) if normal(first) == normal(second))
}
