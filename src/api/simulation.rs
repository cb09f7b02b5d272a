//! Loading a scenario, and playing it.

use std::path::Path;

use super::{Error, Findings, Problem, Progress};
use crate::batch::Stop;
use crate::model::PolicyId;
use crate::play::{Engine, Shortcut};
use crate::scenario::{Draft, Problems, Scenario};
use crate::study::{self, Failure, Run};

/// A valid scenario, ready to be played.
#[derive(Debug)]
pub struct Simulation {
    pub(super) scenario: Scenario,
    switched_off: Vec<Shortcut>,
}

impl Simulation {
    /// Reads a scenario file and those that it extends. Each override is `PATH=VALUE`, as for `--set`.
    pub fn load(path: impl AsRef<Path>, overrides: &[&str]) -> Result<Self, Error> {
        Self::of(Draft::read(path.as_ref()), overrides)
    }

    /// The same for text that is not saved. `path` names it in messages, and `extends` and tables are looked for beside it.
    pub fn from_text(text: &str, path: impl AsRef<Path>, overrides: &[&str]) -> Result<Self, Error> {
        Self::of(Draft::from_text(text, path.as_ref()), overrides)
    }

    fn of(draft: Result<Draft, Problems>, overrides: &[&str]) -> Result<Self, Error> {
        let mut draft = draft.map_err(Error::of)?;
        overrides.iter().for_each(|change| draft.set(change));
        draft.finish().map(|scenario| Self { scenario, switched_off: Vec::new() }).map_err(Error::of)
    }

    /// The dead ends that `sim validate` would warn of, each as its name and its message.
    pub fn warnings(&self) -> Vec<(&'static str, String)> {
        self.findings_that_are(false)
    }

    /// The same for notices: values that keep their meaning, and may not be what was meant.
    pub fn notices(&self) -> Vec<(&'static str, String)> {
        self.findings_that_are(true)
    }

    fn findings_that_are(&self, notices: bool) -> Vec<(&'static str, String)> {
        let found = study::warnings(&self.scenario).into_iter();
        found
            .filter_map(|found| Some((found.warning.filter(|it| it.is_notice() == notices)?.name(), found.message)))
            .collect()
    }

    /// Warnings and notices together, with their places.
    pub fn cautions(&self) -> Vec<Problem> {
        study::warnings(&self.scenario).iter().map(Problem::of).collect()
    }

    /// The names of the metrics that `metrics.csv` would have. Other percentiles and `by_N` can be asked for too.
    pub fn metrics(&self) -> Vec<String> {
        let game = &self.scenario.game;
        game.metrics().map(|metric| game.metric_name(metric)).collect()
    }

    /// The names of the policies, in order.
    pub fn policies(&self) -> Vec<&str> {
        self.scenario.game.policies.iter().map(|policy| policy.name.as_str()).collect()
    }

    #[doc(hidden)]
    pub fn shortcuts() -> impl Iterator<Item = &'static str> {
        Shortcut::ALL.into_iter().map(|(name, _)| name)
    }

    /// Plays without the shortcuts whose names hold this text. For tests and benchmarks, and no part of the interface.
    #[doc(hidden)]
    pub fn without_shortcuts(mut self, named: &str) -> Self {
        let shortcuts = Shortcut::ALL.into_iter().filter(|(name, _)| name.contains(named));
        self.switched_off.extend(shortcuts.map(|(_, shortcut)| shortcut));
        self
    }

    pub(super) fn every_policy(&self) -> Vec<PolicyId> {
        self.scenario.game.policies.indices().collect()
    }

    pub(super) fn engine(&self) -> Engine<'_> {
        Engine::without(&self.scenario.game, &self.switched_off)
    }

    /// Plays every policy, on the current rayon pool.
    pub fn run(&self) -> Result<Findings<'_>, Error> {
        self.run_with(&Progress::default())
    }

    /// The same, for another thread to follow or cancel.
    pub fn run_with(&self, progress: &Progress) -> Result<Findings<'_>, Error> {
        let run = Run::play(&self.engine(), &self.every_policy(), &progress.0).map_err(|stop| self.explain(stop))?;
        Ok(Findings::new(self, run))
    }

    pub(super) fn explain(&self, stop: Stop) -> Error {
        Error::of(Failure::of(stop, &self.scenario))
    }
}
