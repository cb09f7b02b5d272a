//! How a command ends.

use std::path::Path;

pub use crate::api::Error;
use crate::scenario::{Diagnostic, Origin, Problems};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Unsure = 3,
    Interrupted = 130,
}

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(&Origin::Default, format!("cannot write {}: {cause}", path.display()))
}

impl Error {
    pub(super) fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Self {
        cannot_write(path, cause).into()
    }

    /// In colour.
    pub(super) fn render(&self) -> String {
        self.input().map_or("Interrupted. Earlier reports are as they were.".into(), Problems::render)
    }
}
