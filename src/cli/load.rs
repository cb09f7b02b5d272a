//! From arguments to a scenario, its threads and its folder for reports.

use std::path::Path;

use super::args::{Input, Playing};
use super::console::Console;
use super::error::Error;
use super::output::Destination;
use crate::scenario::{Diagnostic, Draft, Origin, Problems, Scenario, SheetPath};
use crate::study;

impl Input {
    pub fn load(&self) -> Result<Scenario, Problems> {
        self.load_changed(&self.scenario)
    }

    /// Loads the scenario and prints its warnings.
    pub fn load_and_warn(&self, console: Console) -> Result<(Scenario, Vec<Diagnostic>), Problems> {
        let scenario = self.load()?;
        let warnings = study::warnings(&scenario);
        console.warn(&warnings);
        Ok((scenario, warnings))
    }

    /// Later wins: the files, the sheets, `--set`, and last the flags for the run.
    pub fn load_changed(&self, path: &Path) -> Result<Scenario, Problems> {
        let mut draft = Draft::read(path)?;
        self.values.iter().for_each(|file| draft.apply_sheet(&SheetPath::new(file.clone(), self.sheet.as_deref())));
        self.set.iter().for_each(|argument| draft.set(argument));
        self.finish(draft)
    }

    /// Without `--values` and `--set`.
    pub fn load_unchanged(&self, path: &Path) -> Result<Scenario, Problems> {
        self.finish(Draft::read(path)?)
    }

    fn finish(&self, mut draft: Draft) -> Result<Scenario, Problems> {
        for (key, value) in [("playthroughs", &self.playthroughs), ("seed", &self.seed)] {
            value.iter().for_each(|value| draft.set_run(key, value));
        }
        draft.finish()
    }
}

impl Playing {
    pub fn start_threads(&self) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build_global();
        pool.map_err(|error| {
            Diagnostic::error(&Origin::Default, format!("cannot start the threads: {error}"))
                .help("try fewer with --threads")
                .into()
        })
    }

    pub fn folder(&self, input: &Input) -> Destination {
        Destination::of_reports(&input.scenario, self.out.as_deref())
    }
}
