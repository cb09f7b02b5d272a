//! Which column names a table's rows.

use super::block::Column;
use super::declaration::{Declaration, Rows};
use super::pairs::has_role;
use crate::scenario::Diagnostic;
use crate::scenario::sheet::{CamelCase, Cell, Row, Sheet, is_among, is_digits, squashed, words_of};

/// The last word of the heading over ids.
const IDS: &str = "id ids uid no nr num number index idx key code row rowname entry 编号 序号 番号";

/// Whether every row that is no comment has a whole number there.
pub fn is_numbered<'a>(rows: impl IntoIterator<Item = &'a Row>, column: usize) -> bool {
    let mut cells = rows.into_iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_comment()).peekable();
    cells.peek().is_some() && cells.all(|cell| cell.label().is_ok_and(|label| is_digits(&label)))
}

pub fn is_headed_as_ids(header: &Row, column: usize) -> bool {
    let last_word = header.text(column).and_then(|heading| words_of(heading).pop());
    last_word.is_none_or(|word| is_among(IDS, &word))
}

fn column_headed(header: &Row, heading: &str) -> Option<usize> {
    let is_it = |cell: &Cell| cell.label().is_ok_and(|label| squashed(&label) == squashed(heading));
    header.cells.iter().find(|(_, cell)| is_it(cell)).map(|&(column, _)| column)
}

impl Declaration {
    /// `first` is the leftmost column that holds anything. A list may do without names.
    pub fn name_column(
        &self,
        sheet: &Sheet,
        header: &Row,
        rows: &[Row],
        first: usize,
    ) -> Result<Option<usize>, Diagnostic> {
        if let Some((heading, origin)) = &self.named_by {
            let headings = header.cells.iter().filter_map(|(_, cell)| cell.text());
            let message = format!("{} has no column `{heading}`", sheet.names[0]);
            let missing = || Diagnostic::error(origin, message).suggest(heading, headings);
            return column_headed(header, heading).map(Some).ok_or_else(missing);
        }
        let column = |heading: &str| self.column(heading, &mut CamelCase::default());
        let is_a_key = matches!(header.text(first).and_then(column), Some(Column::Key(_)));
        if self.rows == Rows::Items {
            let is_ignored =
                |cell: &Cell| cell.is_comment() || matches!(cell.text().and_then(column), Some(Column::Ignored));
            let is_alone = header.text(first).is_some() && header.cells[1..].iter().all(|(_, cell)| is_ignored(cell));
            return Ok((!is_a_key && !is_alone).then_some(first));
        }
        let called_name = column_headed(header, "name").filter(|_| column("name").is_none());
        let is_numbered = is_numbered(rows, first);
        let holds_values = !self.takes_any_heading() && (is_a_key || header.text(first).is_some_and(has_role));
        match called_name {
            Some(name) if is_numbered || holds_values && self.set.is_empty() => Ok(Some(name)),
            None if is_numbered && is_a_key && !self.takes_any_heading() && self.set.is_empty() => {
                let message = "the first column names the rows, but this one holds a key's numbers";
                let help = "put a column of names first, or say which column has them, as in name = \"Title\"";
                Err(Diagnostic::error(&sheet.origin(header, first), message).help(help))
            }
            _ => Ok(Some(first)),
        }
    }
}
