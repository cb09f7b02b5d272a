//! The names of a workbook's sheets.

use calamine::Reader;

use super::SheetPath;
use super::workbook::Book;
use crate::model::limits;
use crate::scenario::text;

impl SheetPath {
    /// Hidden ones too. None for a file that is no workbook, or cannot be read.
    pub(in crate::scenario) fn tabs(&self) -> Vec<String> {
        let Ok(bytes) = text::read_at_most(&self.file, limits::SHEET_BYTES) else { return Vec::new() };
        match Book::open(&bytes) {
            Some(Ok(Book::Xlsx { book, .. })) => book.sheet_names(),
            Some(Ok(Book::Xls(book, _))) => book.sheet_names(),
            Some(Ok(Book::Ods(book, _))) => book.sheet_names(),
            Some(Err(_)) | None => Vec::new(),
        }
    }
}
