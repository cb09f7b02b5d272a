//! Warnings for those who mean to open the files in a spreadsheet.

use std::io::{self, Write};
use std::path::Path;

use crate::report::terminal::wrap;
use crate::words::whole;

const MOST_ROWS: u64 = 1 << 20;

/// Passes bytes on. No cell that `sim` writes holds a line break, so a line is a row.
pub struct RowCounter<W> {
    out: W,
    rows: u64,
}

impl<W> RowCounter<W> {
    pub fn new(out: W) -> Self {
        Self { out, rows: 0 }
    }

    pub fn excess(&self, path: &Path) -> Option<String> {
        (self.rows > MOST_ROWS).then(|| {
            let (file, rows, most) = (path.display(), whole(self.rows), whole(MOST_ROWS));
            format!("{file} has {rows} rows, and a spreadsheet opens only the first {most}. The file itself is whole.")
        })
    }
}

impl<W: Write> Write for RowCounter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.rows += bytes[..written].iter().filter(|&&byte| byte == b'\n').count() as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub fn folder_named_like_a_workbook(folder: &Path) -> Option<String> {
    has_extension(folder, &["xlsx", "xls", "ods"]).then(|| {
        let folder = folder.display();
        format!("--out names a folder, so {folder} will not be a workbook. For one, use --xlsx FILE.xlsx on a run or a study.")
    })
}

pub fn warning(text: &str) -> String {
    wrap(&format!("warning: {text}"), "", "  ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_may_fill_a_sheet_but_not_have_one_row_more() {
        let (mut counter, path) = (RowCounter::new(io::sink()), Path::new("t.csv"));
        counter.write_all("a,b\n".repeat(1_048_576).as_bytes()).unwrap();
        assert_eq!(counter.excess(path), None);
        counter.write_all(b"a,b\n").unwrap();
        assert!(counter.excess(path).unwrap().starts_with("t.csv has 1,048,577 rows"));
    }
}
