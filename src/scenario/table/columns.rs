//! Finds a table's headings, and the key that each column holds.

use super::declaration::{Declaration, Rows};
use crate::scenario::names::normal;
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{
    CamelCase, Cell, Layout, Row, Sheet, Units, compound_form, key_path_of, lone_form, squashed, without_unit,
};
use crate::scenario::{Diagnostic, Origin, Problems};

/// Titles and notes may stand above the headings, up to this many rows.
const MOST_TITLES: usize = 50;
/// Headings for the column of a row that is a single value.
const VALUE: [&str; 2] = ["value", "weight"];

pub struct Key {
    /// The path under the row's entry, which is empty for the entry itself.
    pub parts: Vec<String>,
    pub shape: &'static Shape,
    pub units: Units,
}

pub enum Column {
    Key(Key),
    Ignored,
}

pub struct Columns {
    /// The column that names each row. A list may do without.
    pub name: Option<usize>,
    /// In order.
    headed: Vec<(usize, Column)>,
}

/// A row of headings, and what is under it.
pub struct Block<'a> {
    pub header: &'a Row,
    pub rows: &'a [Row],
    pub columns: Columns,
    /// The rows that are no comments.
    pub entries: Vec<&'a Row>,
}

impl Columns {
    pub fn get(&self, column: usize) -> Option<&Column> {
        self.headed.binary_search_by_key(&column, |&(at, _)| at).ok().map(|place| &self.headed[place].1)
    }

    pub fn key(&self, column: usize) -> Option<&Key> {
        if let Some(Column::Key(key)) = self.get(column) { Some(key) } else { None }
    }

    /// What the row's first column says, if anything.
    pub fn label(&self, row: &Row) -> Option<String> {
        row.get(self.name?)?.label().ok()
    }

    pub fn has_keys(&self) -> bool {
        self.headed.iter().any(|(_, column)| matches!(column, Column::Key(_)))
    }

    /// Where the first column holds values, `###` is a number that its cell was too narrow to show.
    pub fn is_comment(&self, row: &Row) -> bool {
        match (self.name, &row.cells[0]) {
            (Some(name), (column, cell)) => *column <= name && cell.is_comment(),
            (None, (_, cell)) => {
                cell.is_comment() && cell.text().is_some_and(|text| text.contains(|letter| letter != '#'))
            }
        }
    }
}

/// Unlike a number or a formula.
fn could_be_heading(cell: &Cell) -> bool {
    cell.text().is_some_and(|text| {
        text == "---"
            || (!text.starts_with(|first: char| first.is_numeric() || "-.([{$".contains(first))
                && !text.contains(['<', '>', '=', '*', '+', '^', ';', '\t', '|']))
    })
}

/// How well a row would serve as the headings. Each known heading counts for more than any number of unknown ones.
const KNOWN: usize = 1_000;
/// The best fit of a word alone in the first column, which is a title unless the table has just that column.
const LONE_WORD: usize = 2;

impl Layout for Declaration {
    /// The row with the most known headings, before the values begin.
    fn find_header(&self, rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)> {
        let (mut best, mut has_wide_rows) = (None::<(usize, usize)>, false);
        let settled = if self.takes_any_heading() { LONE_WORD } else { KNOWN };
        for row in rows.take(MOST_TITLES) {
            let cells = || row.cells.iter().map(|(_, cell)| cell).take(KNOWN - LONE_WORD - 1);
            let (all_words, known) = (cells().all(could_be_heading), cells().filter(|cell| self.knows(cell)).count());
            has_wide_rows |= row.cells.len() > 1;
            let fit = match &row.cells[..] {
                _ if !all_words && known == 0 => 0,
                [(0, cell)] if cell.is_comment() || cell.text().is_some_and(|text| text.contains(',')) => 0,
                [(0, _)] => 1 + known,
                _ => KNOWN * known + LONE_WORD + cells().count(),
            };
            let best_fit = best.map_or(0, |(_, fit)| fit);
            if fit > best_fit {
                best = Some((row.number, fit));
            } else if !all_words && best_fit > settled {
                break;
            }
        }
        best.filter(|&(_, fit)| fit > LONE_WORD || !has_wide_rows)
    }

    fn no_header(&self) -> String {
        "it has no row of headings. Put one above the first row, such as `name,minutes` or `name,weight`".into()
    }

    fn several(&self, sheets: &str) -> String {
        format!("the sheets {sheets} could each be this table. Name one, as FILE#SHEET")
    }

    fn likely_tab(&self) -> Option<&str> {
        Some(&self.name)
    }
}

impl Declaration {
    /// Whether a row is one value and no record, so that its only column needs no particular heading.
    pub fn takes_any_heading(&self) -> bool {
        !matches!(compound_form(self.entry), Some(Shape::Record(_) | Shape::Mapping(_) | Shape::Definitions(..)))
    }

    fn knows(&self, cell: &Cell) -> bool {
        cell.label().is_ok_and(|heading| self.column(&heading, &mut CamelCase::default()).is_some())
    }

    /// Whether a row further down starts a new block, with headings of its own.
    pub fn is_header_again(&self, row: &Row, first: &Row) -> bool {
        let [(_, name), rest @ ..] = &row.cells[..] else { return false };
        let is_headed_alike = name.text().map(normal) == first.cells[0].1.text().map(normal);
        let is_known = |(_, cell): &(usize, Cell)| could_be_heading(cell) && self.knows(cell);
        let are_words = || rest.iter().all(|(_, cell)| could_be_heading(cell));
        (is_headed_alike && !rest.is_empty() && are_words())
            || (rest.len() > 1 && !name.is_comment() && rest.iter().all(is_known))
    }

    fn column(&self, heading: &str, camel: &mut CamelCase) -> Option<Column> {
        let written = squashed(heading);
        if self.ignored.contains(&written) {
            return Some(Column::Ignored);
        }
        let renamed = self.renamed.iter().find(|renamed| renamed.heading == written);
        let bare = without_unit(heading).unwrap_or(heading);
        let renamed = renamed.or_else(|| self.renamed.iter().find(|renamed| renamed.heading == squashed(bare)));
        let key = renamed.map_or(bare, |renamed| &renamed.key);
        let is_the_entry = || {
            let key = squashed(key);
            lone_form(self.entry).is_some()
                && (VALUE.contains(&&*key) || self.into.last().is_some_and(|last| squashed(last) == key))
        };
        let Some((parts, shape)) = key_path_of(key, self.entry, camel) else {
            return is_the_entry().then(|| self.whole_entry(heading));
        };
        // The words of a key path are names, even in `Loot.Second Chance`.
        let units = if renamed.is_some() { Units::of_heading(heading) } else { Units::after_name(heading) };
        Some(Column::Key(Key { parts, shape, units }))
    }

    fn whole_entry(&self, heading: &str) -> Column {
        Column::Key(Key { parts: Vec::new(), shape: self.entry, units: Units::of_heading(heading) })
    }

    pub fn columns(
        &self,
        sheet: &Sheet,
        header: &Row,
        rows: &[Row],
        camel: &mut CamelCase,
    ) -> Result<Columns, Problems> {
        let starts = rows.iter().map(|row| &row.cells[0]).filter(|(_, cell)| !cell.is_comment());
        let first = starts.map(|&(column, _)| column).fold(header.cells[0].0, usize::min);
        // A list's rows need no names, so its first column may hold values like any other.
        let column = |heading: &str| self.column(heading, &mut CamelCase::default());
        let is_ignored =
            |cell: &Cell| cell.is_comment() || matches!(cell.text().and_then(column), Some(Column::Ignored));
        let holds_values = self.rows == Rows::Items
            && header.text(first).is_some_and(|heading| {
                matches!(column(heading), Some(Column::Key(_)))
                    || header.cells[1..].iter().all(|(_, cell)| is_ignored(cell))
            });
        let name = (!holds_values).then_some(first);

        let (mut headed, mut unknown, mut problems) = (Vec::new(), Vec::new(), Problems::default());
        for (at, cell) in header.cells.iter().filter(|(at, _)| Some(*at) != name) {
            let heading = cell.label().unwrap_or_else(|what| what);
            match self.column(&heading, camel) {
                Some(column) => headed.push((*at, column)),
                None if cell.is_comment() => headed.push((*at, Column::Ignored)),
                None => unknown.push((*at, heading)),
            }
        }
        let mut columns = Columns { name, headed };
        if self.takes_any_heading() && !columns.has_keys() && unknown.len() == 1 {
            columns.headed.extend(unknown.drain(..).map(|(at, heading)| (at, self.whole_entry(&heading))));
            columns.headed.sort_by_key(|&(at, _)| at);
        }
        for (at, heading) in unknown {
            problems.add_with(|| self.unknown_heading(&heading, &sheet.origin(header, at)));
        }
        if !columns.has_keys() && self.takes_any_heading() && problems.count() == 0 {
            let message = format!("this table has no column of values for `{}`", self.into.join("."));
            problems.add(Diagnostic::error(&sheet.origin(header, first), message));
        }
        problems.or(columns)
    }

    fn unknown_heading(&self, heading: &str, origin: &Origin) -> Diagnostic {
        let keys: Vec<&str> = match compound_form(self.entry) {
            Some(Shape::Record(fields)) => fields.iter().map(|field| field.key).collect(),
            Some(Shape::Range(_)) => vec!["min", "max", "value"],
            _ => vec!["value"],
        };
        let (name, into) = (&self.name, self.into.join("."));
        if let Some(renamed) = self.renamed.iter().find(|renamed| renamed.heading == squashed(heading)) {
            let error =
                Diagnostic::error(&renamed.written.origin, format!("`{}` is no key of a row of `{into}`", renamed.key));
            return error.suggest(&normal(&renamed.key), keys);
        }
        let first_part = normal(heading.split('.').next().unwrap_or(heading));
        Diagnostic::error(origin, format!("the heading `{heading}` is no key of a row of `{into}`")).suggest(&first_part, keys).help(format!(
            "to pass over the column, write ignore = [{heading:?}] under [tables.{name}]. To say which key it holds, write columns = {{ {heading:?} = \"KEY\" }}"
        ))
    }
}
