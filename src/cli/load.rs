//! From arguments to a scenario, its threads and its folder for reports.

use std::path::Path;

use super::args::{Input, Playing};
use super::console::Console;
use super::error::Error;
use super::output::Destination;
use crate::api::{Simulation, Source};
use crate::scenario::{Diagnostic, Origin, Problems, SheetPath};

impl Input {
    pub fn load(&self) -> Result<Simulation, Problems> {
        self.load_changed(&self.scenario)
    }

    /// Loads the scenario and prints its warnings.
    pub fn load_and_warn(&self, console: &Console) -> Result<(Simulation, Vec<Diagnostic>), Problems> {
        let simulation = self.load()?;
        let warnings = simulation.diagnostics();
        console.warn(&warnings);
        Ok((simulation, warnings))
    }

    pub fn load_changed(&self, path: &Path) -> Result<Simulation, Problems> {
        Simulation::of(&Source {
            sheets: self.sheets(),
            overrides: self.set.iter().map(String::as_str).collect(),
            ..self.source(path)
        })
    }

    pub fn sheets(&self) -> Vec<SheetPath> {
        self.values.iter().map(|file| SheetPath::new(file.clone(), self.sheet.as_deref())).collect()
    }

    /// Without `--values` and `--set`.
    pub fn load_unchanged(&self, path: &Path) -> Result<Simulation, Problems> {
        Simulation::of(&self.source(path))
    }

    fn source<'a>(&'a self, path: &'a Path) -> Source<'a> {
        Source { playthroughs: self.playthroughs.as_deref(), seed: self.seed.as_deref(), ..Source::file(path) }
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
