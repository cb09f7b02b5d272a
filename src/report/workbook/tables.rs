//! A table as a sheet, with frozen headings and filters.

use rust_xlsxwriter::{ConditionalFormatFormula, Format, FormatAlign, IgnoreError, Worksheet, XlsxError};

use super::cells::{Content, GREY, changed, editable, heading, new_sheet};
use crate::report::csv::{Field, Records};
use crate::scenario::VALUES_TAB;
use crate::words::{capitalised, whole};

/// These keep a workbook quick to open, and within what `--values` reads.
const MOST_CELLS: usize = 200_000;
const MOST_VALUES: usize = 200_000;
pub const WIDEST: usize = 60;
const FILTER_BUTTON: usize = 3;

pub fn tab_for(file: &str) -> String {
    capitalised(&file.trim_end_matches(".csv").replace('_', " "))
}

pub fn results(file: &str, table: Records, cuts: &mut Vec<String>) -> Result<Worksheet, XlsxError> {
    let mut sheet = new_sheet(&tab_for(file))?;
    if table.header.len() > 8 {
        sheet.set_landscape();
    }
    let listing = Listing { top: 0, most_rows: MOST_CELLS / table.header.len(), rest: file, look: |_| Format::new() };
    listing.write(&mut sheet, table, cuts)?;
    Ok(sheet)
}

/// `command` plays the sheet.
pub fn values(table: Records, command: &str, cuts: &mut Vec<String>) -> Result<Worksheet, XlsxError> {
    let mut sheet = new_sheet(VALUES_TAB)?;
    sheet.write(
        0,
        0,
        "Change the yellow cells and save. Then, in the scenario's folder, with this workbook as FILE:",
    )?;
    Content::text(command).write(&mut sheet, 1, 0, Format::new().set_bold())?;
    let look = |column| match column {
        0 => Format::new(),
        1 => editable(),
        _ => Format::new().set_font_color(GREY),
    };
    let listing = Listing { top: 3, most_rows: MOST_VALUES, rest: "A CSV file from `sim values`", look };
    let last = listing.write(&mut sheet, table, cuts)?;
    sheet.add_conditional_format(
        4,
        1,
        last.max(4),
        1,
        &ConditionalFormatFormula::new().set_rule("=B5<>C5").set_format(changed()),
    )?;
    Ok(sheet)
}

struct Listing<'a> {
    /// The row of the headings.
    top: u32,
    most_rows: usize,
    /// What has the rows after those.
    rest: &'a str,
    look: fn(u16) -> Format,
}

impl Listing<'_> {
    /// Gives its last row.
    fn write(&self, sheet: &mut Worksheet, table: Records, cuts: &mut Vec<String>) -> Result<u32, XlsxError> {
        let (mut rows, mut widths, mut last) = (table.rows.peekable(), Vec::new(), self.top);
        let has_text: Vec<bool> =
            rows.peek().into_iter().flatten().map(|field| matches!(field, Field::Text(_))).collect();
        let labels = has_text.iter().take_while(|&&is_text| is_text).count();
        for (title, column) in table.header.iter().map(|title| Content::text(title)).zip(0..=u16::MAX) {
            let look = match has_text.get(usize::from(column)) {
                // Clear of the filter's button.
                Some(false) => heading().set_align(FormatAlign::Right).set_indent(2),
                _ => heading().set_indent(1),
            };
            title.write(sheet, self.top, column, look)?;
            widths.push(title.width() + FILTER_BUTTON);
        }
        for row in rows.by_ref().take(self.most_rows) {
            last += 1;
            for ((content, width), column) in row.iter().map(Content::of).zip(&mut widths).zip(0..) {
                let indent = u8::from(matches!(content, Content::Text(_)));
                content.write(sheet, last, column, (self.look)(column).set_indent(indent))?;
                *width = content.width().max(*width);
            }
        }
        for (&width, column) in widths.iter().zip(0..) {
            sheet.set_column_width(column, width.clamp(8, WIDEST) as f64 + 3.0)?;
        }
        // Names stay in view too, as long as they leave room for the numbers.
        let frozen = (0..=labels.min(widths.len() - 1)).rfind(|&count| widths[..count].iter().sum::<usize>() <= WIDEST);
        let right = widths.len() as u16 - 1;
        sheet.set_freeze_panes(self.top + 1, frozen.unwrap_or(0) as u16)?.autofilter(self.top, 0, last, right)?;
        sheet.set_repeat_rows(self.top, self.top)?;
        sheet.ignore_error_range(self.top, 0, last, right, IgnoreError::NumberStoredAsText)?;

        let left_out = rows.count();
        if left_out > 0 {
            let [shown, all] = [self.most_rows, self.most_rows + left_out].map(|count| whole(count as u64));
            let cut = format!(
                "The sheet \"{}\" has the first {shown} of {all} rows. {} has them all.",
                sheet.name(),
                self.rest
            );
            // To `--values`, this is a comment.
            sheet.write_with_format(last + 2, 0, format!("# {cut}"), &Format::new().set_bold())?;
            cuts.push(cut);
        }
        Ok(last)
    }
}
