//! Finds numbers that a comma has split in two, as an unquoted `1,500` is in a comma-separated file.

use super::cells::{Row, Sheet};
use super::heading::words_of;
use super::kind::{NumberKind, lone_form, number_kind};
use super::number::{Readings, is_digits};
use crate::scenario::shape::Shape;
use crate::scenario::{Diagnostic, Warning};

const NOTES: [&str; 8] = ["note", "comment", "remark", "description", "reason", "source", "why", "info"];

/// What the rows under one header show about where a second half could hide.
pub struct Commas<'a> {
    sheet: &'a Sheet,
    header: &'a Row,
    /// The columns that nothing reads, and that hold words rather than numbers.
    notes: Vec<usize>,
    /// The fewest cells in any row, or the header's number if that is more.
    usual_width: usize,
}

impl<'a> Commas<'a> {
    pub fn new(sheet: &'a Sheet, header: &'a Row, rows: &[Row], is_read: impl Fn(usize) -> bool) -> Self {
        let holds_words = |&column: &usize| {
            let last_word = header.text(column).and_then(|text| words_of(text).pop());
            let is_named_so = last_word.is_none_or(|word| NOTES.contains(&word.trim_end_matches('s')));
            let mut texts = rows.iter().filter_map(|row| row.text(column));
            is_named_so || texts.any(|text| text.starts_with(char::is_alphabetic))
        };
        let spare =
            (1..header.width).filter(|&column| sheet.is_split_at_commas() && is_read(column - 1) && !is_read(column));
        let narrowest = rows.iter().map(|row| row.width).filter(|&width| width >= header.width).min();
        let usual_width = narrowest.filter(|_| rows.len() > 1).unwrap_or(header.width);
        Self { sheet, header, notes: spare.filter(holds_words).collect(), usual_width }
    }

    /// Refuses a row that has something past the last heading. `column` is the one to point at.
    pub fn refuse_overlong(&self, row: &Row, name: &str, column: usize) -> Result<(), Diagnostic> {
        if !self.sheet.is_split_at_commas() || row.cells.last().is_none_or(|&(last, _)| last < self.header.width) {
            return Ok(());
        }
        let message = format!("the row of `{name}` has more cells than the header, so a comma may have split a value");
        let error = Diagnostic::error(&self.sheet.origin(row, column), message);
        Err(error.help("put the value in quotes, as in \"0,5\", or give the extra column a heading"))
    }

    /// A doubt if the cell and the next make one number, and the next has no business holding digits.
    pub fn doubt(&self, row: &Row, column: usize, key: &str, shape: &'static Shape) -> Option<Diagnostic> {
        let is_pushed_over = self.sheet.is_split_at_commas() && row.width > self.usual_width;
        let (head, tail) = (row.text(column).filter(|_| self.sheet.is_split_at_commas())?, row.text(column + 1)?);
        let is_padded = tail.starts_with('0') && tail.get(..2).is_some_and(is_digits);
        let is_misplaced =
            is_pushed_over || is_padded || (self.notes.binary_search(&(column + 1)).is_ok() && head != tail);
        if !is_misplaced || !tail.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let whole = format!("{head},{tail}");
        let readings = Readings::of(whole.trim_end_matches(['k', 'K', 'M']));
        let number = match lone_form(shape).and_then(number_kind)? {
            NumberKind::Whole | NumberKind::Range if !whole.ends_with(char::is_alphabetic) => readings.point,
            _ => readings.either(),
        };
        let message = format!("`{key}` can mean {head}, or `{whole}` that a comma has split over two cells");
        let doubt = Diagnostic::doubt(Warning::SplitNumber, &self.sheet.origin(row, column), message);
        number.map(|_| {
            doubt.help(format!(
                "for one number, put it in quotes: \"{whole}\". For {head}, empty the next cell, or save as xlsx"
            ))
        })
    }
}
