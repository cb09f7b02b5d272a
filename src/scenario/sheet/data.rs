//! A sheet of measurements from real players: headings, and under them plain numbers and names.

use std::path::Path;

use super::SheetPath;
use super::cells::{Cell, Layout, Row, Sheet};
use super::kind::NumberKind;
use super::notation::{self, Typed};
use super::number::{Decimal, Readings};
use crate::model::limits;
use crate::scenario::disk::{Disk, Snapshot};
use crate::scenario::{Diagnostic, Origin};

/// Rows of titles and notes that may stand above the headings.
const FURTHEST_HEADER: usize = 30;
/// How `sim`, spreadsheets, databases and data frames write a value that does not exist.
const NOTHING: [&str; 9] = ["#n/a", "#nv", "n/a", "na", "nan", "null", "none", "never", "\\n"];

pub struct DataSheet {
    sheet: Sheet,
    /// The decimal mark that its clear numbers agree on.
    decimal: Option<Decimal>,
}

#[derive(Clone, Copy)]
pub struct DataRow<'a> {
    data: &'a DataSheet,
    row: &'a Row,
}

struct Headings<'a>(&'a dyn Fn(&str) -> bool);

impl Layout for Headings<'_> {
    fn find_header(&self, rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)> {
        let known = |row: &Row| row.cells.iter().filter(|(_, cell)| cell.text().is_some_and(self.0)).count();
        rows.take(FURTHEST_HEADER).map(|row| (row.number, known(&row))).find(|&(_, known)| known > 0)
    }

    fn no_header(&self) -> String {
        "it has no row of headings".into()
    }

    fn several(&self, sheets: &str) -> String {
        format!("the sheets {sheets} could each be the data. Name one, as FILE#SHEET")
    }

    fn most_bytes(&self) -> u64 {
        limits::DATA_BYTES
    }

    fn most_cells(&self) -> usize {
        limits::DATA_CELLS
    }
}

impl DataSheet {
    /// The headings are in the first row with one that `is_known`, or else in the first row with any text.
    /// `contents` stand in for the file.
    pub fn read(
        path: &SheetPath,
        contents: Option<&[u8]>,
        folder: &Path,
        is_known: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Diagnostic> {
        let snapshot = contents.map(|bytes| Snapshot::holding(&path.file, bytes));
        let read = |layout| path.read(&layout, folder, &Origin::Default, &mut Disk::through(snapshot.as_ref()));
        let sheet = read(Headings(is_known)).or_else(|error| read(Headings(&|_| true)).map_err(|_| error))?;
        let texts = sheet.rows.iter().skip(1).flat_map(|row| &row.cells).filter_map(|(_, cell)| cell.text());
        let mut proofs = texts.filter_map(|text| Readings::of(text).proof());
        let decimal = proofs.next().filter(|&first| proofs.all(|proof| proof == first));
        Ok(Self { sheet, decimal })
    }

    /// Without its folder.
    pub fn name(&self) -> &str {
        self.sheet.names[1].rsplit('/').next().unwrap_or_default()
    }

    /// Each with its column and its place.
    pub fn headings(&self) -> impl Iterator<Item = (usize, String, Origin)> {
        self.sheet.rows.iter().take(1).flat_map(move |row| {
            let heading = |(at, cell): &(usize, Cell)| Some((*at, cell.label().ok()?, self.sheet.origin(row, *at)));
            row.cells.iter().filter_map(heading)
        })
    }

    /// Without those that are empty or a comment.
    pub fn rows(&self) -> impl Iterator<Item = DataRow<'_>> {
        let rows = self.sheet.rows.iter().skip(1);
        let is_comment = |row: &Row| row.get(0).is_some_and(|cell| cell.is_comment() && !is_nothing(cell));
        rows.filter(move |row| !is_comment(row)).map(|row| DataRow { data: self, row })
    }

    /// The first empty row that has filled ones on both sides.
    pub fn first_gap(&self) -> Option<Origin> {
        let above = self.sheet.rows.windows(2).find(|pair| pair[0].number + 1 < pair[1].number)?;
        Some(self.sheet.origin(&Row { number: above[0].number + 1, cells: Vec::new(), width: 0 }, 0))
    }
}

fn is_nothing(cell: &Cell) -> bool {
    cell.text().is_some_and(|text| NOTHING.iter().any(|word| text.eq_ignore_ascii_case(word)))
}

impl DataRow<'_> {
    pub fn origin(self, column: usize) -> Origin {
        self.data.sheet.origin(self.row, column)
    }

    /// A column past the headings that holds something, as when a decimal comma has split a number.
    pub fn stray_column(self) -> Option<usize> {
        let headings = self.data.sheet.rows[0].width;
        self.row.cells.last().map(|&(last, _)| last).filter(|&last| headings > 0 && last >= headings)
    }

    pub fn text(self, column: usize) -> Option<String> {
        self.row.get(column).map(|cell| cell.label().unwrap_or_else(|what| what))
    }

    /// `None` for an empty cell. With `unit_minutes`, the length of the column's unit, it may be a time such as `1:30:00`.
    pub fn number(self, column: usize, unit_minutes: Option<f64>) -> Result<Option<f64>, Diagnostic> {
        let Some(cell) = self.row.get(column).filter(|cell| !is_nothing(cell)) else { return Ok(None) };
        let refuse = |what: String| Diagnostic::error(&self.origin(column), format!("this cell holds {what}"));
        let typed = match cell {
            Cell::Number(number) | Cell::Percent(number) | Cell::Labelled(number, _) => Typed::Number(*number),
            Cell::Duration(minutes) => Typed::Minutes(*minutes),
            Cell::Text(text) => {
                let kind = if unit_minutes.is_some() { NumberKind::Minutes } else { NumberKind::Whole };
                notation::read(text, kind, &mut |digits| self.data.plain(digits)).ok_or_else(|| {
                    let shown = &text[..text.floor_char_boundary(60)];
                    refuse(match Readings::of(text) {
                        Readings { point: Some(point), comma: Some(comma) } => {
                            format!("`{shown}`, which is ambiguous: it can mean {point} or {comma}")
                        }
                        _ => format!("`{shown}`, which is not a number"),
                    })
                })?
            }
            _ => return Err(refuse(cell.label().unwrap_or_else(|what| what))),
        };
        match (typed, unit_minutes) {
            (Typed::Number(number) | Typed::Share(number), _) => Ok(Some(number)),
            (Typed::Minutes(minutes), Some(unit)) => Ok(Some(minutes / unit)),
            _ => Err(refuse("a length of time, which its column does not take".into())),
        }
    }
}

impl DataSheet {
    fn plain(&self, text: &str) -> Option<f64> {
        let Readings { point, comma } = Readings::of(text);
        match self.decimal {
            _ if point.is_none() || comma.is_none() || point == comma => point.or(comma),
            Some(Decimal::Point) => point,
            Some(Decimal::Comma) => comma,
            // Little that separates cells with commas groups digits with points.
            None => point.filter(|_| self.sheet.is_split_at_commas() && !text.contains(',')),
        }
    }
}
