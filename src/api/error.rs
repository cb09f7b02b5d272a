//! What went wrong, as text and as data.

use std::fmt;
use std::ops::Range;

use crate::scenario::{Diagnostic, Origin, Problems};
use crate::study::Failure;

/// Bad input, a rule that broke in play, or cancelled work. It displays as the message that `sim` would print, without
/// colour.
#[derive(Clone, Debug)]
pub struct Error(Failure);

impl Error {
    pub(crate) const CANCELLED: Self = Self(Failure::Cancelled);

    /// Whether the work was cancelled, and nothing is wrong.
    pub fn is_cancelled(&self) -> bool {
        matches!(self.0, Failure::Cancelled)
    }

    /// Each mistake, up to the first twenty.
    pub fn problems(&self) -> Vec<Problem> {
        self.input().into_iter().flat_map(Problems::errors).map(Problem::of).collect()
    }

    /// The first mistake, with its place only if that is a cell.
    pub(crate) fn in_a_sentence(&self) -> String {
        let Some(first) = self.problems().into_iter().next() else { return "Cancelled.".into() };
        let cell =
            if let Some(Place::Cell { cell, .. }) = first.place { format!(" (cell {cell})") } else { String::new() };
        format!("{}{cell}.", crate::words::capitalised(&first.message))
    }

    /// `None` if the work was cancelled.
    pub(crate) fn input(&self) -> Option<&Problems> {
        if let Failure::Input(problems) = &self.0 { Some(problems) } else { None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        anstream::adapter::strip_str(&self.input().map_or("cancelled".into(), Problems::render)).fmt(to)
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl<F: Into<Failure>> From<F> for Error {
    fn from(failure: F) -> Self {
        Self(failure.into())
    }
}

/// One mistake, warning or notice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// What to do about it, and for a fault in play the values that were read.
    pub help: Vec<String>,
    /// `None` if it is about nothing that was written.
    pub place: Option<Place>,
    /// The name that `allow` takes. `None` for a mistake.
    pub warning: Option<&'static str>,
}

/// Where something was written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// In a scenario file.
    Text {
        /// Its path.
        file: String,
        /// From 1.
        line: usize,
        /// In characters along that line, from 0. It stops at the line's end.
        columns: Range<usize>,
    },
    /// In a table or a value sheet.
    Cell {
        /// Its path, with `#` and the sheet's name for a workbook.
        sheet: String,
        /// Such as `B7`.
        cell: String,
    },
    /// In an override, or in another argument of a call: the part that is wrong.
    Argument(String),
}

impl Problem {
    pub(super) fn of(Diagnostic { warning, message, origin, help, to_paste, .. }: &Diagnostic) -> Self {
        let warning = warning.map(|warning| warning.name());
        let help = help.iter().cloned().chain(to_paste.as_deref().map(String::from)).collect();
        Self { message: message.clone(), help, place: place_of(origin), warning }
    }
}

pub(super) fn place_of(origin: &Origin) -> Option<Place> {
    Some(match origin {
        Origin::Default => return None,
        Origin::Cell(sheet, cell) => Place::Cell { sheet: sheet[0].clone(), cell: cell.to_string() },
        Origin::Text(source, span) if source.is_file => {
            let (line, bytes) = source.line_at(span.start);
            let before = |end: usize| {
                source.text[bytes.clone()].char_indices().take_while(|(at, _)| bytes.start + at < end).count()
            };
            Place::Text { file: source.shown.clone(), line, columns: before(span.start)..before(span.end) }
        }
        Origin::Text(..) => Place::Argument(origin.written()?.into()),
    })
}
