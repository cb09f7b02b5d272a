//! Each family as a sheet to edit, with the hidden copy by which `--values` finds the edits.

use rust_xlsxwriter::{Format, FormatAlign, IgnoreError, Worksheet, XlsxError};
use rustc_hash::FxHashMap;

use super::cells::{Content, changed, editable, heading, new_sheet};
use super::tables::WIDEST;
use crate::report::csv::Field;
use crate::scenario::{COPY_MARK, FamilyCell, FamilyTable, Scenario, copy_tab};
use crate::words::whole;

/// Of all families together. It keeps a workbook quick to open, and within what `--values` reads.
const MOST_CELLS: usize = 500_000;
const MOST_COLUMNS: usize = 16_384;
/// Of a sheet, in UTF-16 units.
const LONGEST_NAME: usize = 31;

#[derive(Default)]
pub struct Families<'a> {
    /// As they were played, each with its copy if that is another.
    tables: Vec<(FamilyTable<'a>, Option<Cells>)>,
    too_large: Vec<&'a str>,
    /// A sentence for each of those.
    pub cuts: Vec<String>,
}

/// A table that no longer borrows its scenario.
struct Cells {
    header: Vec<String>,
    rows: Vec<Vec<FamilyCell>>,
}

impl Cells {
    fn of(table: &FamilyTable) -> Self {
        Self { header: table.header(), rows: table.rows().collect() }
    }
}

impl<'a> Families<'a> {
    /// `untouched` is the scenario as its files have it.
    pub fn of(scenario: &'a Scenario, untouched: Option<&Scenario>) -> Self {
        let (mut families, mut room) = (Self::default(), MOST_CELLS);
        let mut before = untouched.map(Scenario::family_tables);
        for table in scenario.family_tables() {
            let (columns, name) = (table.header().len(), table.name);
            let cells = columns * table.row_count();
            if cells > room || columns > MOST_COLUMNS {
                let cells = whole(cells as u64);
                families.cuts.push(format!(
                    "There is no room for a sheet with the {cells} cells of each {name}. Edit its own file."
                ));
                families.too_large.push(name);
                continue;
            }
            let copy =
                before.as_mut().and_then(|all| Some(all.swap_remove(all.iter().position(|it| it.name == name)?)));
            let copy = copy.and_then(|copy| copy.in_the_shape_of(&table));
            // Overrides that gave it other members or columns cannot come back as edits of cells, so it stays among the values.
            if before.is_none() || copy.is_some() {
                room -= cells;
                families.tables.push((table, copy.as_ref().map(Cells::of)));
            }
        }
        families
    }

    pub fn has_sheet(&self, family: &str) -> bool {
        self.tables.iter().any(|(table, _)| table.name == family)
    }

    pub fn is_too_large(&self, family: &str) -> bool {
        self.too_large.contains(&family)
    }

    /// The name of each one's sheet, which is none of those that are `taken`.
    pub fn tabs(&self, mut taken: Vec<String>) -> Vec<String> {
        let first = taken.len();
        for (table, _) in &self.tables {
            let short: String = table.name.chars().take(LONGEST_NAME / 2 - 4).collect();
            let mut names = [table.name.into(), format!("each {}", table.name)]
                .into_iter()
                .chain((1..).map(|it| format!("{short} ({it})")));
            let is_free = |name: &String| {
                let is_taken = taken
                    .iter()
                    .map(String::as_str)
                    .chain(["History"])
                    .any(|it| it.to_lowercase() == name.to_lowercase());
                name.encode_utf16().count() <= LONGEST_NAME && !is_taken
            };
            let name = names.find(is_free);
            taken.extend(name);
        }
        taken.split_off(first)
    }

    /// Those to edit, and their copies.
    pub fn sheets(&self, tabs: &[String]) -> Result<[Vec<Worksheet>; 2], XlsxError> {
        let [mut shown, mut hidden] = [Vec::new(), Vec::new()];
        for (place, ((table, copy), tab)) in self.tables.iter().zip(tabs).enumerate() {
            let played = Cells::of(table);
            let (copy, labels) = (copy.as_ref().unwrap_or(&played), 1 + usize::from(table.level_heading.is_some()));
            shown.push(to_edit(tab, &played, copy, labels)?);
            let about = [COPY_MARK, table.name, tab].into_iter().chain(table.level_heading.as_deref());
            let mut sheet = new_sheet(&copy_tab(place))?;
            sheet.set_hidden(true).write_row(0, 0, about)?.write_row(1, 0, &copy.header)?;
            for (cells, row) in copy.rows.iter().zip(2..) {
                for (cell, column) in cells.iter().zip(0..).filter(|(cell, _)| **cell != FamilyCell::Empty) {
                    content(cell).write(&mut sheet, row, column, Format::new())?;
                }
            }
            hidden.push(sheet);
        }
        Ok([shown, hidden])
    }
}

fn content(cell: &FamilyCell) -> Content {
    match cell {
        FamilyCell::Empty => Content::Empty,
        FamilyCell::Number(number) => Content::of(&Field::Input(*number)),
        FamilyCell::Text(text) => Content::text(text),
    }
}

/// The first `labels` columns say whose row it is.
fn to_edit(tab: &str, played: &Cells, copy: &Cells, labels: usize) -> Result<Worksheet, XlsxError> {
    let (mut sheet, mut widths) = (new_sheet(tab)?, Vec::new());
    for (title, column) in played.header.iter().map(|title| Content::text(title)).zip(0..) {
        title.write(&mut sheet, 0, column, heading().set_align(FormatAlign::Left))?;
        widths.push(title.width());
    }
    let key = |row: &[FamilyCell]| format!("{:?}", &row[..labels]);
    let before: FxHashMap<String, &Vec<FamilyCell>> = copy.rows.iter().map(|row| (key(row), row)).collect();
    for (cells, row) in played.rows.iter().zip(1..) {
        let before = before.get(&key(cells));
        for (column, (cell, width)) in cells.iter().zip(&mut widths).enumerate() {
            let look = match before.and_then(|before| before.get(column)).unwrap_or(&FamilyCell::Empty) == cell {
                _ if column < labels => Format::new(),
                true => editable(),
                false => changed(),
            };
            let content = content(cell);
            content.write(&mut sheet, row, column as u16, look)?;
            *width = content.width().max(*width);
        }
    }
    for (&width, column) in widths.iter().zip(0..) {
        sheet.set_column_width(column, width.clamp(6, WIDEST) as f64 + 4.0)?;
    }
    let (last, right) = (played.rows.len() as u32, widths.len() as u16 - 1);
    sheet.set_freeze_panes(1, labels as u16)?.autofilter(0, 0, last, right)?.set_repeat_rows(0, 0)?;
    sheet.ignore_error_range(0, 0, last, right, IgnoreError::NumberStoredAsText)?;
    Ok(sheet)
}
