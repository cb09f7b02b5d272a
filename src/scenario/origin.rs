//! Where a value was written.

use std::ops::Range;
use std::sync::Arc;

use super::names::normal;

/// A file's text, or a command-line argument.
#[derive(Debug)]
pub struct Source {
    /// As messages show it: the path from the working folder.
    pub shown: String,
    /// As reports show it: the path from the scenario's folder, or the flag.
    pub name: String,
    pub text: String,
    pub is_file: bool,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn file(shown: String, name: String, text: String) -> Arc<Self> {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Arc::new(Self { shown, name, text, is_file: true, line_starts })
    }

    /// The number of the line that holds this byte, from 1, and the line's bytes.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let number = self.line_starts.partition_point(|&start| start <= offset);
        let end = self.line_starts.get(number).map_or(self.text.len(), |next| next - 1);
        (number, self.line_starts[number - 1]..end)
    }
}

/// A cell's row from 1 and its column from 0. It displays as `B7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub row: usize,
    pub column: usize,
}

impl std::fmt::Display for Address {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        let letters = std::iter::successors(Some(self.column), |&rest| (rest / 26).checked_sub(1));
        let backwards: Vec<char> = letters.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        write!(to, "{}{}", backwards.iter().rev().collect::<String>(), self.row)
    }
}

#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// Not written anywhere.
    #[default]
    Default,
    Text(Arc<Source>, Range<usize>),
    /// A sheet's name as messages and as reports show it, and a cell in it.
    Cell(Arc<[String; 2]>, Address),
}

impl Origin {
    /// The value that follows a flag, such as `--set`.
    pub fn argument(flag: &str, value: &str) -> Self {
        let text = format!("{flag} {value}").replace('\n', " ");
        let span = flag.len() + 1..text.len();
        let source = Source { shown: flag.into(), name: flag.into(), text, is_file: false, line_starts: vec![0] };
        Self::Text(Arc::new(source), span)
    }

    pub fn is_default(&self) -> bool {
        matches!(self, Self::Default)
    }

    pub fn is_in_a_file(&self) -> bool {
        matches!(self, Self::Cell(..)) || matches!(self, Self::Text(source, _) if source.is_file)
    }

    /// What tells a cell, or a value in a JSON file, from those of every other sheet.
    pub(super) fn cell(&self) -> Option<(usize, Address)> {
        match self {
            Self::Default => None,
            Self::Text(source, span) => Some((Arc::as_ptr(source).addr(), Address { row: 0, column: span.start })),
            Self::Cell(sheet, address) => Some((Arc::as_ptr(sheet).addr(), *address)),
        }
    }

    /// The letters at this place.
    pub fn written(&self) -> Option<&str> {
        if let Self::Text(source, span) = self { source.text.get(span.clone()) } else { None }
    }

    /// The line on which this place starts. Empty for a cell.
    pub(super) fn line(&self) -> &str {
        let Self::Text(source, span) = self else { return "" };
        &source.text[source.line_at(span.start.min(source.text.len())).1]
    }

    /// Orders places within one file.
    pub fn offset(&self) -> usize {
        if let Self::Text(_, span) = self { span.start } else { 0 }
    }

    /// The part of this place that holds `part` of `text`, if `text` was written here letter for letter.
    pub fn narrowed(&self, text: &str, part: Range<usize>) -> Self {
        if let Self::Text(source, span) = self
            && let Some(found) = source.text.get(span.clone()).and_then(|written| written.find(text))
        {
            let start = span.start + found;
            return Self::Text(source.clone(), start + part.start..start + part.end);
        }
        self.clone()
    }

    /// The file, sheet or flag, as reports show it.
    pub fn source_name(&self) -> &str {
        match self {
            Self::Default => "default",
            Self::Text(source, _) => &source.name,
            Self::Cell(sheet, _) => &sheet[1],
        }
    }

    /// Whether this is in the file that reports show as `file`, and in that sheet of it if one is named.
    pub fn is_in(&self, file: &str, sheet: Option<&str>) -> bool {
        self.source_name().strip_prefix(file).is_some_and(|rest| match rest.strip_prefix('#') {
            Some(tab) => sheet.is_none_or(|sheet| normal(sheet) == normal(tab)),
            None => rest.is_empty() && sheet.is_none(),
        })
    }

    /// Such as `base/design.toml:12`, as reports show it.
    pub fn place(&self) -> String {
        self.place_in(self.source_name())
    }

    /// The file, sheet or flag, as messages show it.
    pub fn shown_source(&self) -> &str {
        match self {
            Self::Default => self.source_name(),
            Self::Text(source, _) => &source.shown,
            Self::Cell(sheet, _) => &sheet[0],
        }
    }

    /// Such as `scenarios/base/design.toml:12`, as messages show it.
    pub fn shown_place(&self) -> String {
        self.place_in(self.shown_source())
    }

    fn place_in(&self, source_name: &str) -> String {
        match self {
            Self::Text(source, span) if source.is_file => format!("{source_name}:{}", source.line_at(span.start).0),
            Self::Cell(_, cell) => format!("{source_name}:{cell}"),
            _ => source_name.into(),
        }
    }

    /// Orders messages by file, and down each file.
    pub(super) fn sort_key(&self) -> (bool, String, usize) {
        match self {
            Self::Text(source, span) => (!source.is_file, source.name.clone(), span.start),
            Self::Cell(sheet, cell) => (true, sheet[1].clone(), cell.row),
            Self::Default => (false, String::new(), 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        let shown = [0, 25, 26, 701, 702].map(|column| Address { row: 7, column }.to_string());
        assert_eq!(shown, ["A7", "Z7", "AA7", "ZZ7", "AAA7"]);
    }
}
