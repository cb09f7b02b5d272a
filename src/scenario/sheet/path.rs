//! Where a sheet is, and reading it from there.

use std::path::{Path, PathBuf};

use super::cells::{Layout, Sheet};
use super::{delimited, workbook};
use crate::model::limits;
use crate::scenario::text::{self, NotUtf8, with_similar_file};
use crate::scenario::{Diagnostic, Origin};

/// A file, and for a workbook, maybe the name of one sheet in it.
#[derive(Clone, Debug)]
pub struct SheetPath {
    pub file: PathBuf,
    pub sheet: Option<String>,
}

impl SheetPath {
    /// Reads `book.xlsx#Costs` as a file and a sheet, unless a file has that very name. `:` and `!` work like `#`.
    pub fn new(written: PathBuf, default_sheet: Option<&str>) -> Self {
        let text = written.to_string_lossy();
        let split = text.match_indices(['#', ':', '!']).map(|(at, _)| (PathBuf::from(&text[..at]), &text[at + 1..]));
        match split.into_iter().find(|(file, _)| !written.exists() && file.is_file()) {
            Some((file, sheet)) => Self { file, sheet: Some(sheet.into()) },
            None => Self { file: written.clone(), sheet: default_sheet.map(Into::into) },
        }
    }

    /// `folder` is the scenario's, from which reports name the file.
    pub(in crate::scenario) fn read(
        &self,
        layout: &dyn Layout,
        folder: &Path,
        named_at: &Origin,
        not_utf8: &mut NotUtf8,
    ) -> Result<Sheet, Diagnostic> {
        let shown = text::shown_path(&self.file);
        let (tab, mut sheet) = self.cells(layout, not_utf8).map_err(|cause| {
            let error = Diagnostic::error(named_at, format!("cannot read the sheet {shown}: {cause}"));
            with_similar_file(error, &self.file)
        })?;
        let tab = tab.map(|name| format!("#{name}")).unwrap_or_default();
        sheet.names = [shown + &tab, text::relative_path(&self.file, folder) + &tab].into();
        Ok(sheet)
    }

    /// With the name of the tab, in a workbook.
    fn cells(&self, layout: &dyn Layout, not_utf8: &mut NotUtf8) -> Result<(Option<String>, Sheet), String> {
        let bytes = text::read_at_most(&self.file, limits::SHEET_BYTES)?;
        if let Some(book) = workbook::Book::open(&bytes) {
            return book?.choose(self.sheet.as_deref(), layout).map(|(tab, sheet)| (Some(tab), sheet));
        }
        match (text::plain_lines(&text::decode(&bytes)), &self.sheet) {
            (None, _) => Err("it is not CSV, TSV, xlsx, xls or ods. Save it as xlsx or \"CSV UTF-8\"".into()),
            (Some(_), Some(name)) => Err(format!("it is a text file, so it has no sheet named `{name}`")),
            (Some(text), None) => {
                not_utf8.note(&bytes, &text::shown_path(&self.file), "CSV UTF-8");
                Ok((None, delimited::read(&text, layout)?))
            }
        }
    }
}
