//! Turns a table's rows into entries.

use rustc_hash::FxHashMap;

use super::block::{Block, Columns, Key};
use super::declaration::{Declaration, Rows};
use super::naming::{Named, Naming};
use crate::scenario::node::{Entries, Node, Value, child_key};
use crate::scenario::sheet::{Cell, Commas, Reader, Row, Sheet, insert_once, lone_form, number_kind, settle};
use crate::scenario::{Diagnostic, Origin, Problems};

pub struct RowReader<'a> {
    table: &'a Declaration,
    sheet: &'a Sheet,
    pub reader: Reader<'a>,
    pub naming: &'a mut Naming,
    path: String,
    /// Each with its name, or in a list with whatever its first column says.
    pub found: Vec<(String, Node)>,
    /// For each name, the id beside it.
    ids: FxHashMap<String, (String, Origin)>,
}

impl<'a> RowReader<'a> {
    pub fn new(table: &'a Declaration, sheet: &'a Sheet, reader: Reader<'a>, naming: &'a mut Naming) -> Self {
        let path = table.into.join(".");
        Self { table, sheet, reader, naming, path, found: Vec::new(), ids: FxHashMap::default() }
    }

    /// `None` for a row that has neither a name nor a value.
    fn name(&mut self, row: &Row, columns: &Columns, origin: &Origin) -> Result<Option<String>, Diagnostic> {
        let named = Named::rows_of(self.table);
        let name = match columns.name.and_then(|column| row.get(column)) {
            _ if self.table.rows == Rows::Items => return Ok(Some(columns.label(row).unwrap_or_default())),
            Some(cell) => self.naming.name(cell, named, origin, &mut self.reader.camel)?,
            None if row.cells.iter().all(|&(column, _)| columns.key(column).is_none()) => return Ok(None),
            None => return Err(Diagnostic::error(origin, "this row has values, but no name")),
        };
        // In long form, an id numbers the row and not the thing.
        if let Some(id) = columns.id.filter(|_| !columns.is_long_form()).and_then(|id| row.get(id)?.label().ok()) {
            self.naming.note_id(&id, named, &name);
            let (first, place) = self.ids.entry(name.clone()).or_insert_with(|| (id.clone(), origin.clone()));
            if *first != id {
                let message = format!("`{name}` names two rows, {id} here and {first} at {}", place.shown_place());
                let heading = columns.id.and_then(|id| columns.fields.in_column(id)).map_or("Id", |it| &it.heading);
                let help = format!(
                    "rename one, or let the ids name the rows: write name = {heading:?}, and ignore this column"
                );
                return Err(Diagnostic::error(origin, message).help(help));
            }
        }
        Ok(Some(name))
    }

    /// A row that sets no value is absent where it would be one value, and otherwise an empty table.
    pub fn read(
        &mut self,
        row: &Row,
        block: &Block,
        commas: &Commas,
        problems: &mut Problems,
    ) -> Option<(String, Node)> {
        let columns = &block.columns;
        let name_column = columns.name.unwrap_or(row.cells[0].0);
        let key_origin = self.sheet.origin(row, name_column);
        let name = problems.note(self.name(row, columns, &key_origin))??;
        let place = (self.found.len() + 1).to_string();
        let key = child_key(&self.path, if self.table.rows == Rows::Items { &place } else { &name });
        problems.note(commas.refuse_overlong(row, &key, name_column))?;

        let mut entry = Node::default();
        let is_unreal = self.sheet.rows[0].cells[0].1.text() == Some("---");
        // Unreal writes `None` for a name that was left empty.
        let is_empty = |column, cell: &Cell| {
            let takes_number =
                || columns.key(column).and_then(|key| lone_form(key.shape)).and_then(number_kind).is_some();
            cell.text() == Some("None") && (is_unreal || self.table.lacks_none && !takes_number())
        };
        for &(column, _) in
            row.cells.iter().filter(|(column, cell)| Some(*column) != columns.name && !is_empty(*column, cell))
        {
            if columns.get(column).is_none() && !self.table.ignores_unheaded() {
                let error = Diagnostic::error(&self.sheet.origin(row, column), "this cell's column has no heading");
                problems.add(error.help("give it one, or pass over such columns with ignore = [\"\"]"));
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

    pub fn gather(mut self, problems: &mut Problems) -> Value {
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
