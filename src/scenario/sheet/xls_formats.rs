//! The number formats of an xls file, which calamine does not tell. The records are those of [MS-XLS].

use std::io::{Cursor, Read};

use calamine::Dimensions;
use rustc_hash::FxHashMap;

use super::looks::{Format, one_cell};

const BEGIN: u16 = 0x0809;
const END: u16 = 0x000a;
const SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041e;
const STYLE: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027e;
const SHORT_NUMBERS: u16 = 0x00bd;
const FORMULA: u16 = 0x0006;

const EXCEL_97: u16 = 0x0600;
/// A file need not spell these out.
const BUILT_IN: [(u16, &str); 5] = [(9, "0%"), (10, "0.00%"), (21, "h:mm:ss"), (45, "mm:ss"), (47, "mm:ss.0")];

/// For the sheet at this place in the workbook. Damage is left for calamine to report.
pub fn of_sheet(file: &[u8], place: usize) -> Option<Vec<(Dimensions, Format)>> {
    let (mut file, mut book) = (cfb::CompoundFile::open(Cursor::new(file)).ok()?, Vec::new());
    file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).ok()?.read_to_end(&mut book).ok()?;

    let mut formats: FxHashMap<_, _> = BUILT_IN.map(|(id, code)| (id, Format::of_code(code))).into_iter().collect();
    let (mut version, mut styles, mut starts) = (EXCEL_97, Vec::new(), Vec::new());
    for (kind, data) in records(&book) {
        match kind {
            BEGIN => version = word(data, 0)?,
            SHEET => starts.push(u32::from_le_bytes(*data.first_chunk()?) as usize),
            FORMAT => _ = formats.insert(word(data, 0)?, code_in(data, version).as_deref().and_then(Format::of_code)),
            STYLE => styles.push(word(data, 2)?),
            _ => {}
        }
    }

    let mut found = Vec::new();
    for (kind, data) in records(book.get(*starts.get(place)?..)?) {
        // Each has a row and a first column, and then for each cell a style and its number.
        let cells = match kind {
            NUMBER | SHORT_NUMBER | FORMULA => 1,
            SHORT_NUMBERS => data.len().saturating_sub(6) / 6,
            _ => continue,
        };
        let (row, first) = (u32::from(word(data, 0)?), u32::from(word(data, 2)?));
        for (cell, column) in (0..cells).zip(first..) {
            let style = styles.get(usize::from(word(data, 4 + 6 * cell)?));
            found.extend(style.and_then(|id| *formats.get(id)?).map(|format| (one_cell(row, column), format)));
        }
    }
    Some(found)
}

/// Each record's kind and data, up to the end of this part of the workbook.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(bytes, 0).filter(|&kind| kind != END)?, word(bytes, 2)?);
        let (data, rest) = bytes.get(4..)?.split_at_checked(length.into())?;
        bytes = rest;
        Some((kind, data))
    })
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn code_in(format: &[u8], version: u16) -> Option<String> {
    let (letters, is_wide) =
        if version == EXCEL_97 { (format.get(5..)?, format.get(4)? & 1 == 1) } else { (format.get(3..)?, false) };
    Some(if is_wide {
        String::from_utf16_lossy(&letters.chunks(2).filter_map(|pair| word(pair, 0)).collect::<Vec<_>>())
    } else {
        letters.iter().copied().map(char::from).collect()
    })
}
