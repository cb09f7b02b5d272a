//! Lays a document out as a sheet to read. Its tables share the columns, and their numbers all start in the same one.

use std::ops::Range;

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, IgnoreError, Worksheet, XlsxError};

use super::cells::{Content, GREY, heading, new_sheet};
use crate::report::cell::{Cell, Tone};
use crate::report::document::{Block, Table};

/// Widths are in letters.
const PROSE: usize = 100;
const WIDEST_CELL: usize = 48;
const MARGIN: usize = 2;
/// In points.
const TALLEST_ROW: f64 = 409.0;

pub fn sheet(name: &str, document: &[Block]) -> Result<Worksheet, XlsxError> {
    let tables = document.iter().filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None });
    let labels = tables.clone().map(|table| table.labels).max().unwrap_or(0);
    let mut page = Page { sheet: new_sheet(name)?, labels, widths: Vec::new(), row: 0 };
    page.fit_columns(tables)?;
    document.iter().try_for_each(|block| page.block(block))?;
    let Page { mut sheet, widths, row, .. } = page;
    sheet.set_screen_gridlines(false);
    sheet.ignore_error_range(0, 0, row, widths.len() as u16, IgnoreError::NumberStoredAsText)?;
    Ok(sheet)
}

struct Page {
    sheet: Worksheet,
    /// How many columns come before the numbers.
    labels: usize,
    widths: Vec<usize>,
    row: u32,
}

fn width_of(table: &Table, column: usize) -> usize {
    let cells = table.rows.iter().filter_map(|row| row.get(column)).map(Cell::to_string);
    let widest = cells.chain([table.header[column].clone()]).map(|text| Content::text(&text).width()).max();
    widest.unwrap_or(0).min(WIDEST_CELL) + MARGIN
}

impl Page {
    /// The sheet's columns under each of the table's. Its widest label takes those that are to spare.
    fn spans(&self, table: &Table) -> Vec<Range<usize>> {
        let widest = (0..table.labels).max_by_key(|&column| width_of(table, column)).unwrap_or(0);
        let start = |column| if column > widest { column + self.labels - table.labels } else { column };
        (0..table.header.len()).map(|column| start(column)..start(column + 1)).collect()
    }

    fn fit_columns<'a>(&mut self, tables: impl Iterator<Item = &'a Table>) -> Result<(), XlsxError> {
        let needs =
            |table| self.spans(table).into_iter().enumerate().map(move |(at, span)| (span, width_of(table, at)));
        let mut needs: Vec<(Range<usize>, usize)> = tables.flat_map(needs).collect();
        needs.sort_by_key(|(span, _)| span.len());
        self.widths = vec![MARGIN; needs.iter().map(|(span, _)| span.end).max().unwrap_or(0)];
        for (span, need) in needs {
            self.widths[span.end - 1] += need.saturating_sub(self.width(&span));
        }
        let lacking = PROSE.saturating_sub(self.widths.iter().sum());
        self.widths.extend((lacking > 0).then_some(lacking));
        let mut columns = self.widths.iter().zip(0..);
        columns.try_for_each(|(&width, column)| self.sheet.set_column_width(column, width as f64).map(drop))
    }

    fn width(&self, span: &Range<usize>) -> usize {
        self.widths[span.clone()].iter().sum()
    }

    fn block(&mut self, block: &Block) -> Result<(), XlsxError> {
        let plain = Format::new();
        let without_marks = |text: &str| text.replace('`', "");
        match block {
            Block::Title(text) => self.prose(text, plain.set_bold(), 16.0),
            Block::Heading(text) => {
                self.row += 1;
                self.prose(text, plain.set_bold().set_font_color(0x0072b2), 13.0)
            }
            Block::Text(text) => self.prose(&without_marks(text), plain, 11.0),
            Block::Note(text) => self.prose(&without_marks(text), plain.set_font_color(GREY), 10.0),
            Block::Alert(text) => self.prose(&without_marks(text), plain.set_background_color(0xfff0d0), 11.0),
            Block::List(items) => items.iter().try_for_each(|item| self.block(&Block::Text(format!("• {item}")))),
            Block::Command(text) => self.prose(text, plain.set_font_name("Courier New").set_font_family(3), 9.0),
            Block::Table(table) => self.table(table),
            Block::OnPage(_) => Ok(()),
        }
    }

    fn prose(&mut self, text: &str, look: Format, size: f64) -> Result<(), XlsxError> {
        let end = (1..self.widths.len()).find(|&end| self.width(&(0..end)) >= PROSE).unwrap_or(self.widths.len());
        self.line([(0..end, Content::text(text), look)], size)
    }

    fn table(&mut self, table: &Table) -> Result<(), XlsxError> {
        let spans = self.spans(table);
        let aligned =
            |at, look: Format| look.set_align(if at < table.labels { FormatAlign::Left } else { FormatAlign::Right });
        let titles = table.header.iter().zip(&spans).enumerate();
        self.line(
            titles.map(|(at, (title, span))| (span.clone(), Content::text(title), aligned(at, heading()))),
            11.0,
        )?;
        for row in &table.rows {
            let cells = row
                .iter()
                .zip(&spans)
                .enumerate()
                .map(|(at, (cell, span))| (span.clone(), Content::of_cell(cell), aligned(at, toned(cell.tone))));
            self.line(cells, 11.0)?;
        }
        Ok(())
    }

    /// A spreadsheet does not fit a row to merged cells, so its height is worked out here.
    fn line(
        &mut self,
        cells: impl IntoIterator<Item = (Range<usize>, Content, Format)>,
        size: f64,
    ) -> Result<(), XlsxError> {
        let mut lines = 1;
        for (span, content, look) in cells {
            let look = look.set_font_size(size).set_text_wrap().set_align(FormatAlign::VerticalCenter);
            if span.len() > 1 {
                self.sheet.merge_range(self.row, span.start as u16, self.row, span.end as u16 - 1, "", &look)?;
            }
            content.write(&mut self.sheet, self.row, span.start as u16, look)?;
            if let Content::Text(text) = &content {
                let letters = self.width(&span) as f64 * 11.0 / size.max(11.0);
                lines = lines.max(textwrap::wrap(text, letters as usize).len());
            }
        }
        self.sheet.set_row_height(self.row, (lines as f64 * 1.35 * size + 3.0).min(TALLEST_ROW))?;
        self.row += 1;
        Ok(())
    }
}

fn toned(tone: Tone) -> Format {
    let look = Format::new().set_border_bottom(FormatBorder::Thin).set_border_bottom_color(0xdde2ea);
    match tone {
        Tone::Plain => look,
        Tone::Good => look.set_font_color(0x00694b).set_background_color(0xdff3e8),
        Tone::Doubtful => look.set_font_color(0x7a4b00).set_background_color(0xfff0d0),
        Tone::Bad => look.set_bold().set_font_color(0xa32000).set_background_color(0xfde0da),
    }
}
