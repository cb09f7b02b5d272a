//! Where a scenario's values come from.

use std::path::Path;

use crate::scenario::{Draft, Problems, Scenario, SheetPath, Snapshot};

/// A later field wins over an earlier one.
#[derive(Clone)]
pub(crate) struct Source<'a> {
    pub path: &'a Path,
    /// Stands in for the file at `path`.
    pub unsaved: Option<&'a str>,
    /// Keeps what each file held, and stands in for those that it has.
    pub snapshot: Option<&'a Snapshot>,
    pub sheets: Vec<SheetPath>,
    /// Each is `PATH=VALUE`.
    pub overrides: Vec<&'a str>,
    pub playthroughs: Option<&'a str>,
    pub seed: Option<&'a str>,
}

impl<'a> Source<'a> {
    pub fn file(path: &'a Path) -> Self {
        Self {
            path,
            unsaved: None,
            snapshot: None,
            sheets: Vec::new(),
            overrides: Vec::new(),
            playthroughs: None,
            seed: None,
        }
    }

    pub(super) fn read(&self) -> Result<Scenario, Problems> {
        let mut draft = Draft::of(self.path, self.unsaved, self.snapshot)?;
        self.sheets.iter().for_each(|sheet| draft.apply_sheet(sheet));
        self.overrides.iter().for_each(|change| draft.set(change));
        for (key, value) in [("playthroughs", self.playthroughs), ("seed", self.seed)] {
            value.iter().for_each(|value| draft.set_run(key, value));
        }
        draft.finish()
    }
}
