//! What the command line says of every scenario that is opened.

use std::path::{Path, PathBuf};

use crate::api::{Simulation, Source};
use crate::scenario::{Problems, SheetPath, Snapshot};

#[derive(Default)]
pub struct Options {
    pub sheets: Vec<SheetPath>,
    pub overrides: Vec<String>,
    pub playthroughs: Option<String>,
    pub seed: Option<String>,
    pub policies: Vec<String>,
    /// Where unsaved moves are kept, if not beside the scenario.
    pub folder: Option<PathBuf>,
}

impl Options {
    pub(super) fn load(&self, path: &Path, snapshot: &Snapshot) -> Result<Simulation, Problems> {
        Simulation::of(&Source {
            snapshot: Some(snapshot),
            sheets: self.sheets.clone(),
            overrides: self.overrides.iter().map(String::as_str).collect(),
            playthroughs: self.playthroughs.as_deref(),
            seed: self.seed.as_deref(),
            ..Source::file(path)
        })
    }

    /// A mistake in a file can be mended while the page is open. One on the command line cannot.
    pub fn check(&self, path: &Path) -> Result<(), Problems> {
        match self.load(path, &Snapshot::default()) {
            Ok(simulation) => simulation.choose_policies(&self.policies).map(drop),
            Err(problems) if problems.errors().iter().any(|error| error.origin.is_in_a_file()) => Ok(()),
            Err(problems) => Err(problems),
        }
    }
}
