//! Where a sheet is, and reading it from there.

use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use super::cells::{Layout, Sheet};
use super::{delimited, json, type_rows, workbook};
use crate::scenario::disk::Disk;
use crate::scenario::origin::Source;
use crate::scenario::text::{self, with_similar_file};
use crate::scenario::{Diagnostic, Origin};

/// A file, and maybe the name of one sheet of a workbook or one part of a JSON file.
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
        disk: &mut Disk,
    ) -> Result<Sheet, Diagnostic> {
        let shown = text::shown_path(&self.file);
        let (tab, mut sheet) = self.cells(layout, folder, disk).map_err(|cause| {
            let error = Diagnostic::error(named_at, format!("cannot read the sheet {shown}: {cause}"));
            with_similar_file(error, &self.file)
        })?;
        let tab = tab.map(|name| format!("#{name}")).unwrap_or_default();
        sheet.names = [shown + &tab, text::relative_path(&self.file, folder) + &tab].into();
        if !sheet.is_json() {
            type_rows::drop_from(&mut sheet.rows);
        }
        Ok(sheet)
    }

    /// Unity keeps JSON in files that end in `.txt` or `.bytes`.
    fn is_json(&self, text: &str) -> bool {
        self.file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json") || ending == "jsonl")
            || text.trim_start().starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
    }

    /// With the name of the tab, in a workbook.
    fn cells(&self, layout: &dyn Layout, folder: &Path, disk: &mut Disk) -> Result<(Option<String>, Sheet), String> {
        let bytes = disk.read(&self.file, layout.most_bytes())?;
        if let Some(book) = workbook::Book::open(&bytes) {
            return book?.choose(self.sheet.as_deref(), layout).map(|(tab, sheet)| (Some(tab), sheet));
        }
        match (text::plain_lines(&text::decode(&bytes)), &self.sheet) {
            (None, _) => Err("it is not CSV, TSV, JSON, xlsx, xls or ods. Save it as xlsx or \"CSV UTF-8\"".into()),
            (Some(text), part) if self.is_json(&text) => {
                let shown = text::shown_path(&self.file);
                disk.note_encoding(&bytes, &shown, "UTF-8");
                let source = Source::file(shown, text::relative_path(&self.file, folder), json::without_comments(text));
                Ok((None, json::read(&source, part.as_deref(), layout)?))
            }
            (Some(_), Some(name)) => Err(format!("it is a text file, so it has no sheet named `{name}`")),
            (Some(text), None) => {
                disk.note_encoding(&bytes, &text::shown_path(&self.file), "CSV UTF-8");
                let sheet = delimited::read(&text, layout)?;
                disk.note_separator(&self.file, sheet.separator);
                Ok((None, sheet))
            }
        }
    }
}
