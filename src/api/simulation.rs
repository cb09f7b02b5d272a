//! Loading a scenario, and seeing what is in it.

use std::path::Path;

use super::error::place_of;
use super::{Error, Place, Problem, Source};
use crate::batch::Stop;
use crate::model::PolicyId;
use crate::play::{Engine, Shortcut};
use crate::scenario::{Diagnostic, Problems, Scenario};
use crate::study::{self, Failure, choose_policies};

/// A valid scenario, ready to be played.
#[derive(Debug)]
pub struct Simulation {
    scenario: Scenario,
    switched_off: Vec<Shortcut>,
}

/// One number of the balance: a row of `sim values`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Number {
    /// Its key path, as an override takes it.
    pub key: String,
    /// What it is, after any overrides.
    pub value: f64,
    /// Where it was last set. `None` for a default.
    pub place: Option<Place>,
}

impl Simulation {
    /// Reads a scenario file and those that it extends. Each override is `PATH=VALUE`, as for `--set`.
    pub fn load(path: impl AsRef<Path>, overrides: &[&str]) -> Result<Self, Error> {
        Ok(Self::of(&Source { overrides: overrides.into(), ..Source::file(path.as_ref()) })?)
    }

    /// The same for text that is not saved. `path` names it in messages, and `extends` and tables are looked for beside it.
    pub fn from_text(text: &str, path: impl AsRef<Path>, overrides: &[&str]) -> Result<Self, Error> {
        Ok(Self::of(&Source { unsaved: Some(text), overrides: overrides.into(), ..Source::file(path.as_ref()) })?)
    }

    /// A copy with further overrides. No file is read again.
    pub fn with(&self, overrides: &[&str]) -> Result<Self, Error> {
        let mut draft = self.scenario.draft();
        overrides.iter().for_each(|change| draft.set(change));
        Ok(Self { scenario: draft.finish()?, switched_off: self.switched_off.clone() })
    }

    pub(crate) fn of(source: &Source) -> Result<Self, Problems> {
        Ok(Self { scenario: source.read()?, switched_off: Vec::new() })
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.scenario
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
        let found = self.diagnostics().into_iter();
        found
            .filter_map(|found| Some((found.warning.filter(|it| it.is_notice() == notices)?.name(), found.message)))
            .collect()
    }

    /// Warnings and notices together, with their places.
    pub fn cautions(&self) -> Vec<Problem> {
        self.diagnostics().iter().map(Problem::of).collect()
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        study::warnings(&self.scenario)
    }

    /// Every number that can be tuned, defaults included.
    pub fn values(&self) -> Vec<Number> {
        let numbers = self.scenario.tunables().into_iter();
        numbers.map(|it| Number { place: place_of(&it.origin), key: it.key, value: it.value }).collect()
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

    /// The policies with these names, or all of them if there is no name.
    pub(crate) fn choose_policies(&self, names: &[String]) -> Result<Vec<PolicyId>, Problems> {
        choose_policies(&self.scenario.game, names)
    }

    pub(super) fn every_policy(&self) -> Vec<PolicyId> {
        self.scenario.game.policies.indices().collect()
    }

    pub(super) fn engine(&self) -> Engine<'_> {
        Engine::without(&self.scenario.game, &self.switched_off)
    }

    pub(super) fn explain(&self, stop: Stop) -> Error {
        Failure::of(stop, &self.scenario).into()
    }
}
