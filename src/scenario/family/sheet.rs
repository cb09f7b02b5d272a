//! Turns a family's file into rows, with a member's levels gathered under its name.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::headings::{Declaration, Heading, Headings, spelt};
use super::levels::{from_levels, repeat};
use crate::model::limits;
use crate::scenario::names::{name_from, normal};
use crate::scenario::node::{Entries, Node, Value};
use crate::scenario::shape::NUMBER;
use crate::scenario::sheet::{Cell, Commas, Doubts, Loose, Reader, Row, Sheet};
use crate::scenario::table::says_total;
use crate::scenario::{Diagnostic, Problems, Warning};
use crate::words::whole;

/// What there is to say of a column's cells, should anything read it.
#[derive(Default)]
pub struct ColumnNotes {
    pub doubts: Doubts,
    pub refusal: Option<Diagnostic>,
}

pub struct SheetRows {
    pub name_key: String,
    /// Each member's name and row, in their order.
    pub rows: Vec<(String, Node)>,
    /// By the columns' keys.
    pub notes: Vec<(String, ColumnNotes)>,
}

struct Gathered {
    name: String,
    label: Node,
    /// The level of each of its rows.
    levels: Vec<u64>,
    /// For each heading, a cell for each of those rows.
    cells: Vec<Vec<Node>>,
}

struct RowReader<'a> {
    sheet: &'a Sheet,
    headings: &'a Headings,
    reader: Reader<'a>,
    commas: Commas<'a>,
    notes: Vec<ColumnNotes>,
    members: Vec<Gathered>,
    places: FxHashMap<String, usize>,
    latest: Option<usize>,
}

/// `doubts` gets those that are about whole rows. `cells` counts the cells of all families.
pub fn read(
    declaration: &Declaration,
    mut sheet: Sheet,
    doubts: &mut Doubts,
    cells: &mut usize,
) -> Result<SheetRows, Problems> {
    let mut rows = std::mem::take(&mut sheet.rows);
    let Some(header) = (!rows.is_empty()).then(|| rows.remove(0)) else {
        return Ok(SheetRows { name_key: "name".into(), rows: Vec::new(), notes: Vec::new() });
    };
    let headings = declaration.headings(&sheet, &header, &rows)?;
    let is_the_header_again = |row: &Row| {
        let labels = |row: &Row| row.cells.iter().filter_map(|(_, cell)| cell.text()).map(spelt).collect::<Vec<_>>();
        row.get(headings.name) == header.get(headings.name) && labels(row) == labels(&header)
    };
    let is_a_comment = |row: &Row| row.cells[0].0 <= headings.name && row.cells[0].1.is_comment();
    rows.retain(|row| !is_a_comment(row) && !is_the_header_again(row));
    if rows.is_empty() {
        let message = format!("this file of `each.{}` has headings, but no row under them", declaration.family);
        return Err(Diagnostic::error(&sheet.origin(&header, headings.name), message).into());
    }
    refuse_other_headings(&sheet, &header, &rows, &headings)?;
    refuse_ids_without_names(declaration, &sheet, &header, &rows, &headings)?;
    *cells += rows.len() * headings.of_cells.len();
    if *cells > limits::FAMILY_CELLS {
        let message = format!("the families have more than the limit of {} cells", whole(limits::FAMILY_CELLS as u64));
        let error = Diagnostic::error(&sheet.origin(&header, headings.name), message);
        return Err(error.help("name the columns that nothing reads under `ignore`").into());
    }
    doubts.extend(row_doubts(declaration, &sheet, &rows, &headings));

    let is_read = |column| column == headings.name || headings.of_cells.iter().any(|it| it.column == column);
    let numbers = rows.iter().flat_map(|row| headings.of_cells.iter().filter_map(|heading| row.get(heading.column)));
    let (mut of_a_column, mut problems) = (Doubts::default(), Problems::default());
    let mut reader = RowReader {
        reader: Reader::new(&sheet, &rows, numbers, &mut of_a_column),
        commas: Commas::new(&sheet, &header, &rows, is_read),
        notes: headings.of_cells.iter().map(|_| ColumnNotes::default()).collect(),
        members: Vec::new(),
        places: FxHashMap::default(),
        latest: None,
        sheet: &sheet,
        headings: &headings,
    };
    // Each row is dropped once it is read, since a large sheet and its nodes would not fit side by side.
    for row in rows {
        problems.note(reader.row(&row));
        if problems.has_had_enough() {
            break;
        }
    }
    let gather = |member: Gathered| problems.note(member.into_row(&headings));
    let rows = reader.members.into_iter().filter_map(gather).collect();
    let notes = headings.of_cells.iter().map(|heading| heading.key.clone()).zip(reader.notes).collect();
    problems.or(SheetRows { name_key: headings.name_key.clone(), rows, notes })
}

/// A second block whose columns are others, or in another order.
fn refuse_other_headings(sheet: &Sheet, header: &Row, rows: &[Row], headings: &Headings) -> Result<(), Diagnostic> {
    let starts_a_block = |row: &&Row| {
        row.cells.len() > 1
            && row.get(headings.name).is_some_and(|name| Some(name) == header.get(headings.name))
            && row.cells.iter().all(|(_, cell)| cell.plain_number().is_none())
    };
    rows.iter().find(starts_a_block).map_or(Ok(()), |row| {
        let error = Diagnostic::error(&sheet.origin(row, headings.name), "these headings differ from the first");
        Err(error.help("put this block in a sheet of its own, and name both under `file`"))
    })
}

/// Editors such as RPG Maker export their unused slots: rows with an id of their own and no name.
fn refuse_ids_without_names(
    declaration: &Declaration,
    sheet: &Sheet,
    header: &Row,
    rows: &[Row],
    headings: &Headings,
) -> Result<(), Diagnostic> {
    let ids = headings.of_cells.iter().find(|it| it.key == "id" && it.level.is_none());
    let Some(ids) = ids.filter(|_| declaration.name.is_none() && declaration.level.is_none()) else { return Ok(()) };
    let has_only_an_id = |[above, row]: &&[Row; 2]| {
        row.get(headings.name).is_none() && row.get(ids.column).is_some_and(|id| Some(id) != above.get(ids.column))
    };
    let Some([_, row]) = rows.array_windows().find(has_only_an_id) else { return Ok(()) };
    let message =
        "this row has an id but no name, so it can mean a member of its own, or a further level of the one above";
    let (names, family) = (header.text(headings.name).unwrap_or_default(), declaration.family);
    let help = format!(
        "under [each.{family}], write name = {:?} for the first, or name = {names:?} for the second",
        ids.written
    );
    Err(Diagnostic::error(&sheet.origin(row, ids.column), message).help(help))
}

/// Rows that may be no members, and a column that may number the levels.
fn row_doubts(declaration: &Declaration, sheet: &Sheet, rows: &[Row], headings: &Headings) -> Vec<Diagnostic> {
    let (family, mut doubts) = (declaration.family, Vec::new());
    let number = |row: &Row, heading: &Heading| row.get(heading.column).and_then(Cell::plain_number);
    let adds_up = |(last, above): (&Row, &[Row])| {
        let is_the_sum = |heading| {
            let sum: f64 = above.iter().filter_map(|row| number(row, heading)).sum();
            number(last, heading).map(|own| own != 0.0 && (own - sum).abs() <= 1e-9 * sum.abs())
        };
        let named = above.iter().filter(|row| row.get(headings.name).is_some());
        named.count() > 1 && headings.of_cells.iter().filter_map(is_the_sum).reduce(|all, one| all && one) == Some(true)
    };
    let unnamed_total = rows.split_last().filter(|&split| split.0.get(headings.name).is_none() && adds_up(split));
    let totals = rows.iter().filter(|row| row.text(headings.name).is_some_and(says_total));
    for row in totals.chain(unnamed_total.map(|(last, _)| last)) {
        let message = format!("this row can mean a part of `each.{family}`, or a summary of the other rows");
        let doubt = Diagnostic::doubt(Warning::SummaryRow, &sheet.origin(row, headings.name), message);
        doubts.push(doubt.help("for a summary, start the row with #"));
    }
    let undeclared = headings.of_cells.iter().find(|it| ["level", "lvl", "lv"].contains(&it.key.as_str()));
    if let Some(heading) = undeclared.filter(|heading| heading.level.is_none() && declaration.level.is_none()) {
        let same_member =
            |first: &Row, next: &Row| next.get(headings.name).is_none_or(|it| Some(it) == first.get(headings.name));
        let levels = rows.chunk_by(|first, next| same_member(first, next)).filter(|levels| levels.len() > 1);
        let mut counted = levels.flat_map(|levels| levels.iter().zip(1..));
        if let Some((row, count)) =
            counted.find(|&(row, count)| number(row, heading).is_some_and(|it| it != f64::from(count)))
        {
            let message = format!("this row can mean level {count}, or the level that `{}` gives", heading.written);
            let help = format!("for the second, write level = {:?} under [each.{family}]", heading.written);
            doubts.push(Diagnostic::doubt(Warning::RowNumbers, &sheet.origin(row, heading.column), message).help(help));
        }
    }
    doubts
}

impl RowReader<'_> {
    fn row(&mut self, row: &Row) -> Result<(), Diagnostic> {
        let (sheet, headings) = (self.sheet, self.headings);
        let has_cells =
            headings.of_cells.iter().map(|it| it.column).chain(headings.level).any(|it| row.get(it).is_some());
        if row.get(headings.name).is_none() && !has_cells {
            return Ok(());
        }
        let place = self.member_of(row)?;
        self.commas.refuse_overlong(row, &self.members[place].name, headings.name)?;
        let level = match headings.level {
            Some(column) => level_in(row, column).map_err(|it| Diagnostic::error(&sheet.origin(row, column), it))?,
            None => self.members[place].levels.len() as u64 + 1,
        };
        self.members[place].levels.push(level);
        for (nth, heading) in headings.of_cells.iter().enumerate() {
            let cell = self.cell(row, heading, nth);
            self.members[place].cells[nth].push(cell);
        }
        Ok(())
    }

    fn member_of(&mut self, row: &Row) -> Result<usize, Diagnostic> {
        let origin = self.sheet.origin(row, self.headings.name);
        let error = |message: String| Diagnostic::error(&origin, message);
        let label = match (row.get(self.headings.name).map(Cell::label), self.latest) {
            (None, latest) => return latest.ok_or_else(|| error("this row has values, but no name".into())),
            (Some(Ok(label)), Some(latest)) if self.members[latest].label.text() == Some(&label) => return Ok(latest),
            (Some(label), _) => label.map_err(|what| error(format!("this name is {what}")))?,
        };
        let name = Some(name_from(&label)).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| error(format!("`{label}` has no letter or digit to make a name of")))?;
        if let Some(latest) = self.latest {
            self.members[latest].cells.iter_mut().for_each(Vec::shrink_to_fit);
        }
        let place = *self.places.entry(name.clone()).or_insert(self.members.len());
        match self.members.get(place).map(|member| &member.label) {
            None => {
                let (label, cells) =
                    (Node::new(Value::Text(label), origin), vec![Vec::new(); self.headings.of_cells.len()]);
                self.members.push(Gathered { name, label, levels: Vec::new(), cells });
            }
            Some(other) if other.text().map(normal) != Some(normal(&label)) => {
                let (other, place) = (other.text().unwrap_or_default(), other.origin.shown_place());
                let message = format!("`{label}` and `{other}`, at {place}, both make the name `{name}`");
                return Err(
                    error(message).help("let them differ in a letter or a digit, or give `name` another column")
                );
            }
            Some(_) => {}
        }
        Ok(*self.latest.insert(place))
    }

    /// What cannot be read is kept as text, since it is a mistake only in a column that something reads.
    fn cell(&mut self, row: &Row, Heading { column, written, units, .. }: &Heading, nth: usize) -> Node {
        let notes = &mut self.notes[nth];
        std::mem::swap(self.reader.doubts, &mut notes.doubts);
        let read = self.reader.loose(row, *column, written, units);
        self.reader.doubts.extend(self.commas.doubt(row, *column, written, &NUMBER));
        std::mem::swap(self.reader.doubts, &mut notes.doubts);
        let value = match read {
            Ok(None) => return repeat(),
            Ok(Some(Loose::Number(number))) => Value::Fraction(number),
            Ok(Some(Loose::Text(text))) => Value::Text(text.into()),
            Err(refusal) => {
                notes.refusal.get_or_insert(refusal);
                Value::Text(format!("#{}", row.text(*column).unwrap_or("VALUE!").trim_start_matches('#')))
            }
        };
        Node::new(value, self.sheet.origin(row, *column))
    }
}

fn level_in(row: &Row, column: usize) -> Result<u64, &'static str> {
    let level = row.get(column).ok_or("this row has no level")?.plain_number();
    let is_a_level = |level: &f64| level.fract() == 0.0 && (0.0..=limits::QUANTITY as f64).contains(level);
    level.filter(is_a_level).map(|level| level as u64).ok_or("a level must be a whole number, 0 or more")
}

impl Gathered {
    fn into_row(self, headings: &Headings) -> Result<(String, Node), Diagnostic> {
        let mut columns = BTreeMap::<&str, Vec<(u64, Node)>>::new();
        for (heading, cells) in headings.of_cells.iter().zip(self.cells) {
            let levels = columns.entry(&heading.key).or_default();
            match heading.level {
                Some(level) => {
                    levels.extend(cells.into_iter().filter(|it| !it.origin.is_default()).map(|it| (level, it)))
                }
                None => levels.extend(self.levels.iter().copied().zip(cells)),
            }
        }
        let origin = self.label.origin.clone();
        let mut row = Entries::from([(headings.name_key.clone(), self.label)]);
        for (key, mut levels) in columns {
            levels.sort_by_key(|&(level, _)| level);
            if let Some([(level, _), (_, again)]) = levels.array_windows().find(|[first, next]| first.0 == next.0) {
                let message = format!("`{}` has level {level} of `{key}` twice", self.name);
                return Err(Diagnostic::error(
                    if again.origin.is_default() { &origin } else { &again.origin },
                    message,
                ));
            }
            if levels.iter().any(|(_, cell)| !cell.origin.is_default()) {
                row.insert(key.into(), from_levels(levels));
            }
        }
        Ok((self.name, Node::new(Value::Table(row), origin)))
    }
}
