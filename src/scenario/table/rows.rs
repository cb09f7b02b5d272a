//! Turns a table's rows into entries.

use super::columns::{Block, Columns, Key};
use super::declaration::{Declaration, Rows};
use super::{TableReader, lists, summaries};
use crate::model::limits;
use crate::scenario::node::{Entries, Node, Value, child_key};
use crate::scenario::sheet::{
    CamelCase, Cell, Commas, Reader, Row, Sheet, insert_once, lone_form, number_kind, settle, squashed, values_in,
    without_unit,
};
use crate::scenario::{Diagnostic, Problems, Warning, normal};
use crate::words::whole;

impl TableReader {
    /// What the table puts at its key path. `None` if its headings are wrong, or it is empty or too large.
    pub(super) fn rows(
        &mut self,
        table: &Declaration,
        sheet: &Sheet,
        camel: &mut CamelCase,
        problems: &mut Problems,
    ) -> Option<Node> {
        let first = sheet.rows.first()?;
        let mut blocks = Vec::new();
        for (header, rows) in sheet.blocks(|row| !sheet.is_json() && table.is_header_again(row, first)) {
            let columns = problems.note(table.columns(sheet, header, rows, camel))?;
            let entries = rows.iter().filter(|row| !columns.is_comment(row)).collect();
            blocks.push(Block { header, rows, columns, entries });
        }
        let count = blocks.iter().map(|block| block.entries.len()).sum();
        problems.note(within_limit(table, count))?;
        self.doubts.extend(blocks.iter().flat_map(|block| numbered_comments(sheet, block)));
        if count == 0 {
            let message = format!("{} has no rows, so it changes nothing", sheet.names[0]);
            self.doubts.add(Diagnostic::warning(Warning::NoChange, &table.file_origin, message));
            return None;
        }
        for renamed in &table.renamed {
            let mut headings =
                blocks.iter().flat_map(|block| &block.header.cells).filter_map(|(_, cell)| cell.label().ok());
            if !headings.any(|heading| {
                [Some(&*heading), without_unit(&heading)]
                    .into_iter()
                    .flatten()
                    .any(|it| squashed(it) == renamed.heading)
            }) {
                let message = format!("{} has no such column, so nothing there sets `{}`", sheet.names[0], renamed.key);
                self.doubts.add(Diagnostic::warning(Warning::MissingColumn, &renamed.written.key_origin, message));
            }
        }

        if table.rows == Rows::Items {
            self.doubts.extend(lists::doubt(table, sheet, &blocks));
        }
        for (label, doubt) in summaries::doubts(table, sheet, &blocks) {
            match table.rows {
                Rows::Things(_) => self.summaries.push((normal(&label), doubt)),
                Rows::Values | Rows::Items => self.doubts.add(doubt),
            }
        }

        let numbers = blocks.iter().flat_map(|Block { columns, entries, .. }| {
            let takes_number =
                |column| columns.key(column).and_then(|key| lone_form(key.shape)).and_then(number_kind).is_some();
            entries
                .iter()
                .flat_map(|row| &row.cells)
                .filter(move |(column, _)| takes_number(*column))
                .map(|(_, cell)| cell)
        });
        let mut reader = Reader::new(sheet, numbers, &mut self.doubts);
        (reader.ignored, reader.camel) = (&table.ignored, std::mem::take(camel));
        let is_unreal = first.cells[0].1.text() == Some("---");
        let mut entries = RowReader { table, sheet, reader, is_unreal, path: table.into.join("."), found: Vec::new() };
        for Block { header, rows: all, columns, entries: rows } in &blocks {
            let commas = Commas::new(sheet, header, all, |column| columns.key(column).is_some());
            for row in rows {
                if problems.has_had_enough() {
                    return None;
                }
                let Some((name, entry)) = entries.read(row, columns, &commas, problems) else { continue };
                self.values += values_in(&entry);
                if self.values > limits::TABLE_VALUES {
                    let message = format!(
                        "the tables hold more than the limit of {} values in all",
                        whole(limits::TABLE_VALUES as u64)
                    );
                    problems.add(Diagnostic::error(&table.file_origin, message));
                    return None;
                }
                if let Rows::Things(noun) = table.rows
                    && entry.is_table()
                    && row.cells.len() == 1
                    && columns.has_keys()
                {
                    let message =
                        format!("this row has only a name, so it adds a {noun} `{name}` that nothing else speaks of");
                    let warning = Diagnostic::warning(Warning::BareRow, &entry.key_origin, message);
                    self.bare_rows.push((name.clone(), warning.help("if it is a title or a note, start it with #")));
                }
                entries.found.push((name, entry));
            }
        }
        *camel = std::mem::take(&mut entries.reader.camel);
        Some(Node::new(entries.gather(problems), table.into_origin.clone()))
    }
}

/// Rows such as `#3`, which a `#` may number as well as comment out.
fn numbered_comments<'a>(sheet: &'a Sheet, block: &'a Block) -> impl Iterator<Item = Diagnostic> + 'a {
    block.rows.iter().filter_map(|row| {
        let column = block.columns.name?;
        let label = row.text(column)?;
        let name = label.strip_prefix('#').filter(|name| name.starts_with(|first: char| first.is_ascii_digit()))?;
        row.cells.iter().any(|&(column, _)| block.columns.key(column).is_some()).then(|| {
            let message = format!("`{label}` can mean a comment, or the row called {name}");
            Diagnostic::doubt(Warning::NumberedComment, &sheet.origin(row, column), message)
                .help(format!("write `// {name}` for a comment, or leave out the # for a row"))
        })
    })
}

fn within_limit(table: &Declaration, rows: usize) -> Result<(), Diagnostic> {
    let [count, most] = [rows, table.most_rows].map(|count| whole(count as u64));
    let message = format!("this table has {count} rows, past the limit of {most} for `{}`", table.into.join("."));
    if rows > table.most_rows { Err(Diagnostic::error(&table.file_origin, message)) } else { Ok(()) }
}

struct RowReader<'a> {
    table: &'a Declaration,
    sheet: &'a Sheet,
    reader: Reader<'a>,
    is_unreal: bool,
    path: String,
    /// Each with its name, or in a list with whatever its first column says.
    found: Vec<(String, Node)>,
}

impl RowReader<'_> {
    /// A row that sets no value is absent where it would be one value, and otherwise an empty table.
    fn read(
        &mut self,
        row: &Row,
        columns: &Columns,
        commas: &Commas,
        problems: &mut Problems,
    ) -> Option<(String, Node)> {
        let name_column = columns.name.unwrap_or(row.cells[0].0);
        let key_origin = self.sheet.origin(row, name_column);
        let label = columns.name.and_then(|column| row.get(column)).map(Cell::label);
        let name = match (label, self.table.rows) {
            (label, Rows::Items) => Ok(label.and_then(Result::ok).unwrap_or_default()),
            (Some(Ok(name)), _) => Ok(self.reader.camel.name(&name)),
            (Some(Err(what)), _) => Err(format!("this name is {what}")),
            (None, _) if row.cells.iter().all(|&(column, _)| columns.key(column).is_none()) => return None,
            (None, _) => Err("this row has values, but no name".into()),
        };
        let name = problems.note(name.map_err(|message| Diagnostic::error(&key_origin, message)))?;
        let place = (self.found.len() + 1).to_string();
        let key = child_key(&self.path, if self.table.rows == Rows::Items { &place } else { &name });
        problems.note(commas.refuse_overlong(row, &key, name_column))?;

        let mut entry = Node::default();
        // Unreal writes `None` for a name that was left empty.
        let is_set = |cell: &Cell| !self.is_unreal || cell.text() != Some("None");
        for &(column, _) in row.cells.iter().filter(|(column, cell)| Some(*column) != columns.name && is_set(cell)) {
            if columns.get(column).is_none() {
                let error = Diagnostic::error(&self.sheet.origin(row, column), "this cell's column has no heading");
                problems.add(error.help("give it one: a key, or a heading that starts with # to pass over it"));
            }
            let Some(Key { parts, shape, units }) = columns.key(column) else { continue };
            let cell_key = parts.iter().fold(key.clone(), |key, part| key + "." + part);
            if let Some(value) = problems.note(self.reader.cell(row, column, &cell_key, shape, units)).flatten() {
                self.reader.doubts.extend(commas.doubt(row, column, &cell_key, shape));
                problems.note(insert_once(&mut entry, self.table.entry, &key, parts, value));
            }
        }
        problems.note(settle(&mut entry, self.table.entry))?;
        if entry.is_absent() && matches!(self.table.rows, Rows::Things(_)) && !self.table.takes_any_heading() {
            entry = Node::new(Value::Table(Entries::new()), key_origin.clone());
        }
        Some((name, Node { key_origin, ..entry }))
    }

    fn gather(mut self, problems: &mut Problems) -> Value {
        if self.table.rows == Rows::Items {
            return self.list(problems);
        }
        let mut all = Node::empty_table();
        for (name, entry) in self.found.into_iter().filter(|(_, entry)| !entry.is_absent()) {
            let earlier = all.get(&name);
            // Two rows of one weight could be meant to add up, even where they agree.
            if self.table.rows == Rows::Values && !earlier.is_absent() {
                let message = format!("`{name}` has two rows, here and at {}", earlier.key_origin.shown_place());
                problems.add(Diagnostic::error(&entry.key_origin, message).help("make them one"));
            } else {
                problems.note(insert_once(&mut all, self.table.shape, &self.path, &[name], entry));
            }
        }
        all.value
    }

    fn list(&mut self, problems: &mut Problems) -> Value {
        while self.found.pop_if(|(_, item)| item.is_absent()).is_some() {}
        if problems.count() == 0
            && let Some((_, gap)) = self.found.iter().find(|(_, item)| item.is_absent())
        {
            let error = Diagnostic::error(&gap.key_origin, format!("this item of `{}` is empty", self.path));
            problems.add(error.help("the items below it would move up. Fill the row, or start it with #"));
        }
        Value::List(self.found.drain(..).map(|(_, item)| item).collect())
    }
}
