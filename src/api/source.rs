//! Where a scenario's values come from.

use std::path::Path;

use crate::scenario::{Draft, Problems, Scenario, SheetPath};

/// A later field wins over an earlier one.
pub(crate) struct Source<'a> {
    pub path: &'a Path,
    /// Stands in for the file at `path`.
    pub unsaved: Option<&'a str>,
    pub sheets: Vec<SheetPath>,
    /// Each is `PATH=VALUE`.
    pub overrides: Vec<&'a str>,
    pub playthroughs: Option<&'a str>,
    pub seed: Option<&'a str>,
}

impl<'a> Source<'a> {
    pub fn file(path: &'a Path) -> Self {
        Self { path, unsaved: None, sheets: Vec::new(), overrides: Vec::new(), playthroughs: None, seed: None }
    }

    pub(super) fn read(&self) -> Result<Scenario, Problems> {
        let mut draft = match self.unsaved {
            Some(text) => Draft::from_text(text, self.path)?,
            None => Draft::read(self.path)?,
        };
        self.sheets.iter().for_each(|sheet| draft.apply_sheet(sheet));
        self.overrides.iter().for_each(|change| draft.set(change));
        for (key, value) in [("playthroughs", self.playthroughs), ("seed", self.seed)] {
            value.iter().for_each(|value| draft.set_run(key, value));
        }
        draft.finish()
    }
}
