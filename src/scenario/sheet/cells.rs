//! A sheet's cells, whatever file they came from.

use std::ops::Range;
use std::sync::Arc;

use super::number::Readings;
use super::refusals::{A_DATE, is_error_code};
use super::units::Units;
use crate::model::limits;
use crate::scenario::Origin;
use crate::scenario::names::is_blank;
use crate::scenario::origin::{Address, Source};
use crate::words::whole;

pub const MINUTES_IN_A_DAY: f64 = 1_440.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    /// A workbook's number that is shown as a percentage: 0.05 for `5%`.
    Percent(f64),
    /// A workbook's number whose format puts a unit after it: 5 for `5 h`.
    Labelled(f64, Box<Units>),
    /// A workbook's length of time, in minutes.
    Duration(f64),
    /// A workbook's date or time of day, in days. It is no value, unless its format shows it to be a duration.
    Moment(f64),
    Truth(bool),
    /// Something that cannot be a value, such as "the spreadsheet error #REF!".
    Unusable(String),
}

impl Cell {
    /// `None` for a cell with nothing but spaces.
    pub fn of_text(text: &str) -> Option<Self> {
        let text = text.trim_matches(is_blank);
        // An apostrophe in front is how a spreadsheet marks text, and how `sim` keeps text from becoming a formula.
        let text = text.strip_prefix('\'').filter(|rest| !rest.contains('\'')).unwrap_or(text);
        (!text.is_empty()).then(|| Self::Text(text.into()))
    }

    /// To the millisecond, which is all that a workbook keeps.
    pub fn of_days(days: f64) -> Self {
        Self::Duration((days * MINUTES_IN_A_DAY * 60_000.0).round() / 60_000.0)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Good enough to compare cells. What a cell means for its key is the reader's to say.
    pub fn plain_number(&self) -> Option<f64> {
        match self {
            Self::Text(text) => Readings::of(text).either(),
            Self::Number(number) | Self::Percent(number) | Self::Labelled(number, _) => Some(*number),
            Self::Duration(minutes) => Some(*minutes),
            Self::Moment(_) | Self::Truth(_) | Self::Unusable(_) => None,
        }
    }

    /// The cell as a key, a name or a heading, or else what it holds instead.
    pub fn label(&self) -> Result<String, String> {
        match self {
            Self::Text(text) if is_error_code(text) => Err(format!("the spreadsheet error {text}")),
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) | Self::Percent(number) | Self::Labelled(number, _) => Ok(number.to_string()),
            Self::Duration(_) | Self::Moment(_) => Err(A_DATE.into()),
            Self::Truth(truth) => Err(truth.to_string().to_uppercase()),
            Self::Unusable(what) => Err(what.clone()),
        }
    }

    pub fn is_comment(&self) -> bool {
        self.text().is_some_and(|text| text.starts_with("//") || (text.starts_with('#') && !is_error_code(text)))
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub number: usize,
    /// The filled cells, in order, with their columns from 0.
    pub cells: Vec<(usize, Cell)>,
    /// How many cells its line has in a text file, empty ones included.
    pub width: usize,
}

impl Row {
    pub fn place_of(&self, column: usize) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&column, |&(at, _)| at)
    }

    pub fn get(&self, column: usize) -> Option<&Cell> {
        self.place_of(column).ok().map(|place| &self.cells[place].1)
    }

    pub fn text(&self, column: usize) -> Option<&str> {
        self.get(column)?.text()
    }
}

/// What tells a value sheet from a table, as far as finding it in a file goes.
pub trait Layout {
    /// The number of the row with the headings, and how well it fits. The best fit decides a text file's separator.
    fn find_header(&self, rows: &mut dyn Iterator<Item = Row>) -> Option<(usize, usize)>;

    /// What to say when no row has the headings.
    fn no_header(&self) -> String;

    /// What to say when these sheets of a workbook all have them.
    fn several(&self, sheets: &str) -> String;

    /// The sheet to take in a workbook, where none was asked for.
    fn likely_tab(&self) -> Option<&str> {
        None
    }

    /// Whether the keys of a JSON file will do as the headings.
    fn takes_keys(&self, _keys: &Row) -> bool {
        true
    }

    fn most_bytes(&self) -> u64 {
        limits::SHEET_BYTES
    }

    /// In a text file.
    fn most_cells(&self) -> usize {
        limits::SHEET_CELLS
    }
}

#[derive(Debug)]
pub struct Sheet {
    /// As messages and as reports show it.
    pub names: Arc<[String; 2]>,
    /// From the first row of headings down, without empty rows.
    pub rows: Vec<Row>,
    /// Between the cells of a text file.
    pub separator: Option<u8>,
    pub(super) spans: Option<Spans>,
}

/// Where the cells of a JSON file are written, since it has no `B7`.
#[derive(Debug)]
pub(super) struct Spans {
    pub source: Arc<Source>,
    /// Row by row.
    pub cells: Vec<(Address, Range<usize>)>,
}

impl Sheet {
    pub(super) fn of(rows: Vec<Row>) -> Self {
        Self { names: Arc::default(), rows, separator: None, spans: None }
    }

    /// If so, a comma that was typed in a number may have split it.
    pub fn is_split_at_commas(&self) -> bool {
        self.separator == Some(b',')
    }

    pub fn is_json(&self) -> bool {
        self.spans.is_some()
    }

    pub fn origin(&self, row: &Row, column: usize) -> Origin {
        let Some(Spans { source, cells }) = &self.spans else {
            return Origin::Cell(self.names.clone(), Address { row: row.number, column });
        };
        let find = |column| cells.binary_search_by_key(&(row.number, column), |(at, _)| (at.row, at.column));
        // An empty cell is not written, so the first of its row stands for it.
        let place = find(column).or_else(|_| find(0)).unwrap_or_else(|next| next);
        Origin::Text(source.clone(), cells.get(place).map_or(0..0, |(_, span)| span.clone()))
    }

    /// Each row of headings with the rows under it. Blocks may order their columns differently.
    pub fn blocks(&self, is_header: impl Fn(&Row) -> bool) -> impl Iterator<Item = (&Row, &[Row])> {
        self.rows.chunk_by(move |_, next| !is_header(next)).filter_map(<[Row]>::split_first)
    }
}

/// Counts what one sheet holds against the limits.
pub struct Room {
    most_cells: usize,
    cells: usize,
    text_bytes: u64,
}

impl Default for Room {
    fn default() -> Self {
        Self::for_cells(limits::SHEET_CELLS)
    }
}

impl Room {
    pub fn for_cells(most_cells: usize) -> Self {
        Self { most_cells, cells: 0, text_bytes: 0 }
    }

    pub fn take(&mut self, cell: &Cell) -> Result<(), String> {
        self.cells += 1;
        self.text_bytes += cell.text().map_or(0, str::len) as u64;
        if self.cells > self.most_cells {
            Err(too_many_cells(self.most_cells))
        } else if self.text_bytes > limits::UNPACKED_BYTES {
            Err(too_much_unpacked())
        } else {
            Ok(())
        }
    }
}

pub fn too_many_cells(limit: usize) -> String {
    format!("it has more than the limit of {} cells", whole(limit as u64))
}

pub fn too_much_unpacked() -> String {
    format!("it unpacks to more than the limit of {} MB", limits::UNPACKED_BYTES >> 20)
}
