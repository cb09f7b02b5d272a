//! What the sections of a summary are made of: tables with the policies side by side, their headings and their notes.

use crate::model::Metric;
use crate::report::RunReport;
use crate::report::cell::Cell;
use crate::report::document::{Block, Document, Table};

pub const MOST_ROWS: usize = 12;

pub fn side_by_side<const N: usize>(report: RunReport, labels: [&str; N]) -> Table {
    Table::new(labels, report.policies().map(|policy| policy.name))
}

pub fn cells(report: RunReport, metric: Metric) -> Vec<Cell> {
    report.policies().map(|policy| policy.cell(report.game, metric)).collect()
}

/// Nothing at all without a body.
pub fn titled(heading: &str, body: Document) -> Document {
    if body.is_empty() { body } else { [vec![Block::Heading(heading.into())], body].concat() }
}

/// Nothing at all for a table without rows.
pub fn noted(table: Table, notes: impl IntoIterator<Item = Block>) -> Document {
    if table.rows.is_empty() { Vec::new() } else { [Block::Table(table)].into_iter().chain(notes).collect() }
}

/// Says what the shares in brackets are, if there are any.
pub fn brackets_note<'a>(tables: impl IntoIterator<Item = &'a Table>, who: &str) -> Option<Block> {
    let mut cells = tables.into_iter().flat_map(|table| table.rows.iter().flat_map(|row| &row[table.labels..]));
    cells.any(|cell| cell.share.is_some()).then(|| Block::Note(format!("In brackets: the share {who}.")))
}
