//! Reads one sheet of an xlsx, xls or ods workbook.

use std::io::Cursor;

use calamine::{Data, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx};

use super::cells::{Cell, Layout, MINUTES_IN_A_DAY, Sheet, too_many_cells, too_much_unpacked};
use super::grid::Grid;
use super::heading::squashed;
use super::looks::{Format, Looks, one_cell};
use super::notation::iso_duration;
use super::number::to_15_digits;
use super::package::{OdsSheet, Package};
use super::refusals::A_DATE;
use super::type_rows::is_no_header;
use super::xls_formats;
use crate::model::limits;
use crate::scenario::names::normal;
use crate::words::{listed, quoted};

type Bytes<'a> = Cursor<&'a [u8]>;

pub enum Book<'a> {
    Xlsx { book: Box<Xlsx<Bytes<'a>>>, awaits_calculation: bool },
    Xls(Box<Xls<Bytes<'a>>>, &'a [u8]),
    Ods(Box<Ods<Bytes<'a>>>, Vec<OdsSheet>),
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is not a whole xlsx, xls or ods workbook ({error}). Save it again, without a password")
}

fn too_far_apart() -> String {
    too_many_cells(limits::BOOK_AREA)
        + ", counting the empty ones between them. Save it as xlsx, or delete the cells far from the rest"
}

impl<'a> Book<'a> {
    /// `None` if the bytes are no workbook.
    pub fn open(bytes: &'a [u8]) -> Option<Result<Self, String>> {
        match bytes {
            [b'P', b'K', 3, 4, ..] => Some(Self::unpack(bytes)),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                let mut options = XlsOptions::default();
                options.max_cells = limits::BOOK_AREA;
                Some(match Xls::new_with_options(Cursor::new(bytes), options) {
                    Err(XlsError::CellLimitExceeded { .. }) => Err(too_far_apart()),
                    book => book.map(|book| Self::Xls(book.into(), bytes)).map_err(damaged),
                })
            }
            _ => None,
        }
    }

    fn unpack(bytes: &'a [u8]) -> Result<Self, String> {
        let mut package = Package::open(bytes).map_err(damaged)?;
        if package.unpacked_bytes() > limits::UNPACKED_BYTES {
            return Err(too_much_unpacked());
        }
        if !package.is_ods() {
            let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?.into();
            return Ok(Self::Xlsx { book, awaits_calculation: package.awaits_calculation() });
        }
        let sheets = package.ods_sheets();
        let areas = sheets.iter().map(|sheet| u128::from(sheet.extent.0) * u128::from(sheet.extent.1));
        if areas.sum::<u128>() > limits::BOOK_AREA as u128 {
            return Err(too_far_apart());
        }
        Ok(Self::Ods(Ods::new(Cursor::new(bytes)).map_err(damaged)?.into(), sheets))
    }

    /// The sheet that was asked for, or else the only one that fits, with its name.
    pub fn choose(mut self, wanted: Option<&str>, layout: &dyn Layout) -> Result<(String, Sheet), String> {
        let tabs = match &self {
            Self::Xlsx { book, .. } => book.sheets_metadata(),
            Self::Xls(book, _) => book.sheets_metadata(),
            Self::Ods(book, _) => book.sheets_metadata(),
        };
        let tabs: Vec<_> = tabs.iter().filter(|tab| tab.typ == SheetType::WorkSheet).cloned().collect();
        let (shown, hidden): (Vec<_>, Vec<_>) = tabs.iter().partition(|tab| tab.visible == SheetVisible::Visible);
        let named = match wanted {
            Some(wanted) => {
                let exact = tabs.iter().find(|tab| tab.name == wanted);
                Some(exact.or_else(|| tabs.iter().find(|tab| normal(&tab.name) == normal(wanted))).ok_or_else(
                    || {
                        let names = listed(tabs.iter().map(|tab| quoted(&tab.name)), "and");
                        format!("it has no sheet named `{wanted}`, only {names}")
                    },
                )?)
            }
            None => shown.iter().copied().find(|tab| Some(squashed(&tab.name)) == layout.likely_tab().map(squashed)),
        };
        // A hidden sheet is often an old copy, so it counts only where no other fits.
        for group in named.map_or(vec![shown, hidden], |tab| vec![vec![tab]]) {
            let (mut first, mut names) = (None, Vec::new());
            for tab in group {
                if let Some(sheet) = self.sheet(&tab.name, layout)? {
                    first.get_or_insert((tab.name.clone(), sheet));
                    names.push(quoted(&tab.name));
                }
            }
            match first {
                Some(_) if names.len() > 1 => return Err(layout.several(&listed(names, "and"))),
                Some(only) => return Ok(only),
                None => {}
            }
        }
        Err(layout.no_header())
    }

    fn sheet(&mut self, name: &str, layout: &dyn Layout) -> Result<Option<Sheet>, String> {
        let mut grid = self.cells(name)?;
        let Some((header, _)) = layout.find_header(&mut grid.rows.iter().filter(|row| !is_no_header(row)).cloned())
        else {
            return Ok(None);
        };
        grid.rows.retain(|row| row.number >= header);
        let looks = self.looks(name)?;
        looks.formats.iter().for_each(|(area, format)| grid.apply_format(area, *format));
        looks.merged.iter().filter(|area| area.start.0 as usize >= header).try_for_each(|area| grid.fill(area))?;
        Ok(Some(Sheet::of(grid.rows)))
    }

    fn cells(&mut self, name: &str) -> Result<Grid, String> {
        match self {
            Self::Xls(book, _) => grid_of(&book.worksheet_range(name).map_err(damaged)?),
            Self::Ods(book, _) => grid_of(&book.worksheet_range(name).map_err(damaged)?),
            // Cell by cell, so that a far-off cell costs no memory.
            Self::Xlsx { book, awaits_calculation } => {
                let (mut reader, mut grid) = (book.worksheet_cells_reader(name).map_err(damaged)?, Grid::default());
                while let Some(found) = reader.next_cell_with_formula().map_err(damaged)? {
                    let data = Data::from(found.value);
                    let is_placeholder = data == Data::Empty || (*awaits_calculation && data == Data::Float(0.0));
                    let cell = if found.formula.is_some() && is_placeholder {
                        let what = "a formula that was never worked out; open the workbook, recalculate and save it";
                        Some(Cell::Unusable(what.into()))
                    } else {
                        cell_of(&data)
                    };
                    grid.put(found.pos.0 as usize + 1, found.pos.1 as usize, cell)?;
                }
                grid.rows.sort_by_key(|row| row.number);
                Ok(grid)
            }
        }
    }

    fn looks(&mut self, name: &str) -> Result<Looks, String> {
        match self {
            Self::Xls(book, bytes) => {
                let place = book.sheet_names().iter().position(|other| other == name);
                let formats = place.and_then(|place| xls_formats::of_sheet(bytes, place)).unwrap_or_default();
                Ok(Looks { merged: book.merge_cells_by_sheet_name(name).map_err(damaged)?, formats })
            }
            Self::Ods(book, sheets) => {
                let sheet =
                    book.sheet_names().iter().zip(sheets).find(|(other, _)| *other == name).map(|found| found.1);
                Ok(sheet.map(|sheet| std::mem::take(&mut sheet.looks)).unwrap_or_default())
            }
            Self::Xlsx { book, .. } => {
                let merged = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
                let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
                let styles = reader.styles().iter().map(|style| style.number_format.as_ref());
                let styles: Vec<_> = styles.map(|format| Format::of_code(&format?.format_code)).collect();
                let mut formats = Vec::new();
                if styles.iter().any(Option::is_some) {
                    while let Some((row, column, style)) = reader.next_style_id().map_err(damaged)? {
                        formats.extend(styles.get(style).copied().flatten().map(|it| (one_cell(row, column), it)));
                    }
                }
                Ok(Looks { merged, formats })
            }
        }
    }
}

fn cell_of(data: &Data) -> Option<Cell> {
    Some(match data {
        Data::Empty => return None,
        Data::Int(whole) => Cell::Number(*whole as f64),
        Data::Float(number) => Cell::Number(to_15_digits(*number)),
        Data::String(text) => return Cell::of_text(text),
        Data::Bool(truth) => Cell::Truth(*truth),
        Data::DateTime(time) if time.is_duration() => Cell::of_days(time.as_f64()),
        Data::DateTime(time) => Cell::Moment(time.as_f64()),
        Data::DurationIso(text) if let Some(minutes) = iso_duration(text) => Cell::Moment(minutes / MINUTES_IN_A_DAY),
        Data::DateTimeIso(_) | Data::DurationIso(_) => Cell::Unusable(A_DATE.into()),
        Data::Error(error) => Cell::Unusable(format!("the spreadsheet error {error}")),
    })
}

fn grid_of(range: &Range<Data>) -> Result<Grid, String> {
    let (mut grid, (top, left)) = (Grid::default(), range.start().unwrap_or_default());
    for (row, column, data) in range.used_cells() {
        grid.put(top as usize + row + 1, left as usize + column, cell_of(data))?;
    }
    Ok(grid)
}
