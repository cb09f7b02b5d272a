//! Works out what each column of a block is for, from its heading and the table's declaration.

use rustc_hash::FxHashSet;

use super::block::{Block, Column, Columns};
use super::declaration::{Declaration, Rows};
use super::fields::Fields;
use super::name_column::is_headed_as_ids;
use super::offer::Offer;
use super::pairs::Pairs;
use super::setting::Setting;
use super::template::Template;
use crate::scenario::names::normal;
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{CamelCase, Cell, Row, Sheet, compound_form, squashed};
use crate::scenario::{Diagnostic, Origin, Problems};
use crate::words::{quoted, some_of, whole};

/// More unknown headings than this are one mistake.
const MOST_TOLD_APART: usize = 3;

impl<'a> Block<'a> {
    pub fn of(
        table: &Declaration,
        sheet: &Sheet,
        header: &'a Row,
        rows: &'a [Row],
        camel: &mut CamelCase,
    ) -> Result<Self, Problems> {
        let starts = rows.iter().map(|row| &row.cells[0]).filter(|(_, cell)| !cell.is_comment());
        let first = starts.map(|&(column, _)| column).fold(header.cells[0].0, usize::min);
        let name = table.name_column(sheet, header, rows, first)?;
        let id = name.filter(|&name| name != first && is_headed_as_ids(header, first)).map(|_| first);
        let entries: Vec<&Row> = rows.iter().filter(|row| !is_comment(row, name)).collect();
        let may_split = |heading: &str| match table.column(heading, &mut CamelCase::default()) {
            Some(Column::Key(key)) => matches!(key.shape, Shape::Mapping(_)),
            known => known.is_none() && !heading.starts_with('#'),
        };
        let fields = Fields::of(header, &entries, name, may_split);
        let (headed, settings) = Default::default();
        let columns = Columns { first, name, id, headed, fields, settings, with_own_chances: None };
        let mut block = Self { header, rows, columns, entries };
        let pairs = block.find_settings(table, sheet)?;
        let unknown = block.assign_columns(table, sheet, camel);
        if !unknown.is_empty() {
            return Err(block.refuse(table, sheet, &unknown));
        }
        let Self { columns, entries, .. } = &mut block;
        if !columns.has_keys() && table.takes_any_heading() && table.set.is_empty() {
            let message = format!("this table has no column of values for `{}`", table.into.join("."));
            return Err(Diagnostic::error(&sheet.origin(header, first), message).into());
        }
        if let [pairs] = &pairs[..] {
            columns.with_own_chances =
                Offer::for_own_chances(table, columns, entries, pairs).map(|it| it.written(table));
        }
        Ok(block)
    }

    /// Those of the declaration, or else those that the headings call for.
    fn find_settings(&mut self, table: &Declaration, sheet: &Sheet) -> Result<Vec<Pairs>, Diagnostic> {
        let Columns { fields, settings, name, .. } = &mut self.columns;
        for template in &table.set {
            settings.push(Setting::of(template.clone(), fields, sheet)?);
        }
        let name = name.and_then(|name| fields.in_column(name)).filter(|_| table.set.is_empty());
        let Some(name) = name else { return Ok(Vec::new()) };
        let pairs = Pairs::find(table, fields, name.column, &fields.hold_words(&self.entries));
        for (path, value, needs_value) in pairs.iter().flat_map(|pairs| pairs.settings(table, &name.heading)) {
            let template = Template::parse(&path, &value, &sheet.origin(self.header, name.column))?;
            settings.push(Setting::of(template, fields, sheet)?.needing_value(needs_value));
        }
        Ok(pairs)
    }

    /// Returns the places of the fields that nothing reads or ignores.
    fn assign_columns(&mut self, table: &Declaration, sheet: &Sheet, camel: &mut CamelCase) -> Vec<usize> {
        let Columns { fields, settings, name, id, headed, .. } = &mut self.columns;
        let set: FxHashSet<usize> = settings.iter().flat_map(Setting::places).collect();
        let mut unknown = Vec::new();
        for (place, field) in fields.all.iter().enumerate().filter(|(_, field)| Some(field.column) != *name) {
            let heading = &field.heading;
            let is_nested = sheet.is_json() || field.is_in_struct;
            let column = match set.contains(&place) && !table.is_renamed(heading) {
                true => Some(Column::Set),
                false if is_nested && table.is_ignored(heading) => Some(Column::Ignored),
                false if field.is_in_struct => None,
                false => table.column(heading, camel),
            };
            let is_passed_over =
                || Some(field.column) == *id || Cell::Text(heading.clone()).is_comment() || table.is_ignored(heading);
            match column.or_else(|| is_passed_over().then_some(Column::Ignored)) {
                Some(column) => headed.push((field.column, column)),
                None => unknown.push(place),
            }
        }
        let has_keys = headed.iter().any(|(_, column)| matches!(column, Column::Key(_)));
        if let ([only], true) = (&unknown[..], table.takes_any_heading() && !has_keys && table.set.is_empty()) {
            let field = &fields.all[*only];
            headed.push((field.column, table.whole_entry(&field.heading)));
            unknown.clear();
        }
        // Ids and names need no heading, and a column of empty arrays has no fields.
        headed.extend(
            self.header.cells.iter().map(|it| it.0).chain(*id).chain(*name).map(|column| (column, Column::Ignored)),
        );
        headed.sort_by_key(|(at, column)| (*at, matches!(column, Column::Ignored)));
        headed.dedup_by_key(|&mut (at, _)| at);
        unknown
    }

    fn refuse(&self, table: &Declaration, sheet: &Sheet, unknown: &[usize]) -> Problems {
        let mut seen = FxHashSet::default();
        let fields = unknown.iter().map(|&place| &self.columns.fields.all[place]);
        let fields: Vec<_> = fields.filter(|field| seen.insert(&field.series)).collect();
        let origin = |column| sheet.origin(self.header, column);
        let mut errors: Vec<Diagnostic> = if fields.len() > MOST_TOLD_APART {
            let (count, headings) = (whole(fields.len() as u64), fields.iter().map(|field| quoted(&field.heading)));
            let message =
                format!("{count} headings are no {}: {}", table.keys_of_a_row("keys"), some_of(headings, 5, "and"));
            let help = "name each under `ignore` to pass over it, or under `columns` with the key that it holds";
            vec![Diagnostic::error(&origin(fields[0].column), message).suggest("", table.keys()).help(help)]
        } else {
            fields.iter().map(|field| table.unknown_heading(&field.heading, &origin(field.column))).collect()
        };
        let is_misnamed = fields.iter().any(|field| table.is_renamed(&field.heading));
        let offer = Offer::for_unknown(table, &self.columns, &self.entries, unknown).filter(|_| !is_misnamed);
        if let (Some(last), Some(offer)) = (errors.last_mut(), offer) {
            *last = last.clone().paste("to read the table, replace its declaration with this", offer.written(table));
        }
        let mut problems = Problems::default();
        errors.into_iter().for_each(|error| problems.add(error));
        problems
    }
}

/// Where the first column holds values, `###` is a number that its cell was too narrow to show.
fn is_comment(row: &Row, name: Option<usize>) -> bool {
    match (name, &row.cells[0]) {
        (Some(name), (column, cell)) => {
            *column <= name && cell.is_comment() || row.get(name).is_some_and(Cell::is_comment)
        }
        (None, (_, cell)) => cell.is_comment() && cell.text().is_some_and(|text| text.contains(|letter| letter != '#')),
    }
}

impl Declaration {
    fn keys(&self) -> Vec<&'static str> {
        match compound_form(self.entry) {
            Some(Shape::Record(fields)) => fields.iter().map(|field| field.key).collect(),
            Some(Shape::Range(_)) => vec!["min", "max", "value"],
            _ => vec!["value"],
        }
    }

    fn keys_of_a_row(&self, keys: &str) -> String {
        if self.rows == Rows::OnlySet {
            "part of `set`".into()
        } else {
            format!("{keys} of a row of `{}`", self.into.join("."))
        }
    }

    fn unknown_heading(&self, heading: &str, origin: &Origin) -> Diagnostic {
        let (name, key) = (&self.name, self.keys_of_a_row("key"));
        if let Some(renamed) = self.renamed.iter().find(|renamed| renamed.heading == squashed(heading)) {
            let error = Diagnostic::error(&renamed.written.origin, format!("`{}` is no {key}", renamed.key));
            return error.suggest(&normal(&renamed.key), self.keys());
        }
        let first_part = normal(heading.split('.').next().unwrap_or(heading));
        let error = Diagnostic::error(origin, format!("the heading `{heading}` is no {key}"));
        error.suggest(&first_part, self.keys()).help(format!(
            "to pass over the column, write ignore = [{heading:?}] under [tables.{name}]. To say which key it holds, \
             write columns = {{ {heading:?} = \"KEY\" }}"
        ))
    }
}
