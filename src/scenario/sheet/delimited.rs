//! Reads CSV and TSV, with whichever separator gives the best header.

use std::cmp::Reverse;
use std::ops::Range;

use super::cells::{Cell, Layout, Room, Row, Sheet};
use super::type_rows::is_no_header;
use crate::model::limits;
use crate::scenario::origin::Address;

/// A spreadsheet hides a `sep=;` line, so rows are numbered from the next one.
fn after_a_named_separator(text: &str) -> Option<(&str, u8)> {
    let (first_line, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first_line.trim_matches([' ', '"']).to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, ..] if separator.is_ascii() => Some((rest, *separator)),
        _ => None,
    }
}

pub fn read(text: &str, layout: &dyn Layout) -> Result<Sheet, String> {
    let (text, separators) = match after_a_named_separator(text) {
        Some((rest, separator)) => (rest, vec![separator, b',', b';', b'\t']),
        None => (text, vec![b',', b';', b'\t', b'|']),
    };
    let headers = separators.into_iter().filter(|&separator| separator == b',' || text.as_bytes().contains(&separator));
    let headers = headers.filter_map(|separator| {
        let mut rows =
            split(text, separator).map(|(row, _)| row).take(limits::SHEET_CELLS).filter(|row| !is_no_header(row));
        Some((separator, layout.find_header(&mut rows)?))
    });
    let headers: Vec<_> = headers.collect();
    // In a file of tabs or semicolons, the commas in a row's text may seem to make more headings than the real ones.
    let is_a_row_of_another = |row: usize| {
        headers.iter().filter(|&&(other, (header, _))| other != b',' && header < row).any(|&(other, (header, _))| {
            let width = |number| split(text, other).find(|(it, _)| it.number == number).map(|(it, _)| it.width);
            width(header) > Some(1) && width(header) == width(row)
        })
    };
    let headers =
        headers.iter().copied().filter(|&(separator, (row, _))| separator != b',' || !is_a_row_of_another(row));
    let (separator, (header, _)) =
        headers.min_by_key(|&(_, (_, fit))| Reverse(fit)).ok_or_else(|| layout.no_header())?;

    let (mut rows, mut room) = (Vec::new(), Room::for_cells(layout.most_cells()));
    for (row, is_unclosed) in split(text, separator) {
        if is_unclosed {
            let number = row.number;
            return Err(format!(
                "a quote that opens in row {number} is never closed, so the rows below it cannot be read"
            ));
        }
        row.cells.iter().try_for_each(|(_, cell)| room.take(cell))?;
        rows.extend((row.number >= header).then_some(row));
    }
    Ok(Sheet { separator: Some(separator), ..Sheet::of(rows) })
}

/// Where a cell is written, with any quotes and spaces around it.
pub fn span_of_cell(text: &str, separator: u8, wanted: Address) -> Option<Range<usize>> {
    let mut start = after_a_named_separator(text).map_or(0, |(rest, _)| text.len() - rest.len());
    let (mut here, mut is_quoted) = (Address { row: 1, column: 0 }, false);
    for (at, byte) in text.bytes().enumerate().skip(start) {
        if byte == b'"' && text.as_bytes()[start] == b'"' {
            is_quoted = !is_quoted;
        } else if !is_quoted && (byte == separator || byte == b'\n') {
            if here == wanted {
                return Some(start..at);
            }
            start = at + 1;
            here = match byte {
                b'\n' => Address { row: here.row + 1, column: 0 },
                _ => Address { column: here.column + 1, ..here },
            };
        }
    }
    (here == wanted).then_some(start..text.len())
}

/// The rows that hold anything, each with whether it runs on because a quote was left open.
fn split(text: &str, separator: u8) -> impl Iterator<Item = (Row, bool)> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut number, mut record) = (0, csv::StringRecord::new());
    let rows = std::iter::from_fn(move || {
        // Text in memory, in rows of any length, has no way to fail.
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let written = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        number += 1 + written.bytes().take_while(|&byte| byte == b'\n').count();
        let is_unclosed = written.trim_matches('\n').contains('\n') && !written.matches('"').count().is_multiple_of(2);
        let cells = record.iter().enumerate().filter_map(|(column, cell)| Some((column, unquoted(cell)?)));
        let mut cells: Vec<_> = cells.take(limits::SHEET_CELLS + 1).collect();
        cells.shrink_to_fit();
        Some((Row { number, cells, width: record.len() }, is_unclosed))
    });
    rows.filter(|(row, _)| !row.cells.is_empty())
}

/// After a space, the reader takes quotes for a part of the text.
fn unquoted(cell: &str) -> Option<Cell> {
    let inside = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Cell::of_text(inside.filter(|inside| !inside.contains('"')).unwrap_or(cell))
}
