//! One open scenario: its files as they last loaded, the moves on top of them, and the baseline.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::moves::{History, Move, Moves};
use super::options::Options;
use super::shared::refusal;
use super::sliders;
use crate::api::{Error, Simulation};
use crate::model::PolicyId;
use crate::report::live::PlayersCurve;
use crate::scenario::{Snapshot, Tunable};
use crate::words::{exact, in_full};

/// The files as they last loaded without a mistake.
pub struct Saved {
    pub simulation: Arc<Simulation>,
    pub files: Snapshot,
    pub numbers: BTreeMap<String, Tunable>,
}

pub struct Workspace {
    pub path: PathBuf,
    /// As they were last read, whether they loaded or not.
    pub files: Snapshot,
    pub history: History,
    pub pinned: Option<Arc<Simulation>>,
    /// A sheet of real players, as the page sent it, and those of its curves that are laid over the model's.
    pub data: Arc<Vec<u8>>,
    pub players: Arc<Vec<PlayersCurve>>,
    saved: Option<Saved>,
}

/// A game to play or study. Making it takes a while, so that is left to the thread that wants it.
#[derive(Clone)]
pub struct State {
    pub saved: Arc<Simulation>,
    overrides: Vec<String>,
    pinned: Option<Arc<Simulation>>,
    /// With none, all.
    pub policies: Vec<String>,
    pub data: Arc<Vec<u8>>,
    pub players: Arc<Vec<PlayersCurve>>,
}

impl State {
    pub fn simulation(&self) -> Result<Arc<Simulation>, Error> {
        let overrides: Vec<&str> = self.overrides.iter().map(String::as_str).collect();
        if overrides.is_empty() { Ok(self.saved.clone()) } else { self.saved.with(&overrides).map(Arc::new) }
    }

    /// `None` where it is known to be the same game.
    pub fn baseline(&self) -> Option<&Arc<Simulation>> {
        self.pinned.as_ref().or((!self.overrides.is_empty()).then_some(&self.saved))
    }

    pub fn policies_in(&self, simulation: &Simulation) -> Result<Vec<PolicyId>, Error> {
        Ok(simulation.choose_policies(&self.policies)?)
    }
}

impl Saved {
    /// A move waits while its key is gone from the files, as it may be in the middle of an edit.
    fn takes(&self, key: &str, change: &Move) -> bool {
        match change {
            Move::Number { to, .. } => self.numbers.get(key).is_some_and(|number| in_full(number.value) != *to),
            Move::Policy(_) => self.simulation.scenario().game.policy_named(policy_name(key)).is_none(),
        }
    }

    /// Sets a number, or takes its move away if that is the files' own value.
    pub fn put(&self, moves: &mut Moves, key: &str, value: f64) {
        match self.numbers.get(key).filter(|number| number.value != value) {
            Some(number) => moves.insert(key.into(), Move::Number { from: in_full(number.value), to: in_full(value) }),
            None => moves.remove(key),
        };
    }

    pub fn check(&self, key: &str, value: f64) -> Result<(), Error> {
        let scale =
            self.numbers.get(key).ok_or_else(|| refusal(format!("`{key}` is no number of this scenario")))?.scale;
        let wanted = match value {
            _ if value < scale.min => format!("at least {}", exact(scale.min)),
            _ if value > scale.max => format!("at most {}", exact(scale.max)),
            _ if value.fract() != 0.0 && !scale.takes_fractions => "a whole number".into(),
            _ => return Ok(()),
        };
        Err(refusal(format!("`{key}` must be {wanted}")))
    }
}

fn policy_name(key: &str) -> &str {
    key.trim_start_matches("policies.")
}

impl Workspace {
    /// It has nothing to show until it is loaded.
    pub fn new(path: &Path, options: &Options) -> Self {
        let history = History::resume(path, options.folder.as_deref());
        Self {
            path: path.into(),
            files: Snapshot::default(),
            history,
            pinned: None,
            data: Arc::default(),
            players: Arc::default(),
            saved: None,
        }
    }

    /// Gives the sliders. After a mistake, the last good files still count.
    pub fn load(&mut self, options: &Options) -> Result<Value, Error> {
        self.files = Snapshot::default();
        let simulation = Arc::new(options.load(&self.path, &self.files)?);
        let (numbers, sliders) = sliders::of(simulation.scenario());
        let numbers = numbers.into_iter().map(|number| (number.key.clone(), number)).collect();
        self.saved = Some(Saved { simulation, files: self.files.clone(), numbers });
        Ok(sliders)
    }

    pub fn saved(&self) -> Result<&Saved, Error> {
        self.saved.as_ref().ok_or_else(|| refusal("the scenario has a mistake, which has to be mended first"))
    }

    /// Those that change the game as the files now have it.
    pub fn moves(&self) -> impl Iterator<Item = (&String, &Move)> {
        self.history.now().iter().filter(|(key, change)| self.saved.as_ref().is_some_and(|it| it.takes(key, change)))
    }

    pub fn put(&mut self, gesture: Option<String>, values: &[(String, f64)]) -> Result<(), Error> {
        values.iter().try_for_each(|(key, value)| self.saved()?.check(key, *value))?;
        if let Some(saved) = &self.saved {
            self.history.change(gesture, |moves| values.iter().for_each(|(key, value)| saved.put(moves, key, *value)));
        }
        Ok(())
    }

    /// After a save, Undo still leads through the same games, though they now differ from the files in other ways.
    pub fn restate_history(&mut self, written: &Moves) {
        let Some(saved) = &self.saved else { return };
        self.history.restate(|moves| {
            for (key, change) in written {
                match (moves.get(key).unwrap_or(change), change) {
                    (Move::Number { to, .. }, Move::Number { from, .. }) => {
                        let value = if moves.contains_key(key) { to } else { from };
                        value.parse().into_iter().for_each(|value| saved.put(moves, key, value));
                    }
                    _ => _ = moves.remove(key),
                }
            }
        });
    }

    pub fn state(&self, options: &Options) -> Result<State, Error> {
        let found =
            self.moves().filter(|(_, change)| matches!(change, Move::Policy(_)) && !options.policies.is_empty());
        Ok(State {
            saved: self.saved()?.simulation.clone(),
            overrides: self.moves().map(|(key, change)| format!("{key}={}", change.value())).collect(),
            pinned: self.pinned.clone(),
            data: self.data.clone(),
            players: self.players.clone(),
            policies: options.policies.iter().cloned().chain(found.map(|(key, _)| policy_name(key).into())).collect(),
        })
    }

    pub fn moves_as_json(&self, revision: u64) -> Value {
        let (numbers, policies): (Vec<_>, Vec<_>) = self.moves().partition(|(_, it)| matches!(it, Move::Number { .. }));
        let numbers: BTreeMap<_, _> =
            numbers.into_iter().map(|(key, it)| (key, it.value().parse::<f64>().ok())).collect();
        let [can_undo, can_redo] = self.history.can_undo_and_redo();
        json!({
            "revision": revision,
            "notice": self.history.trouble,
            "numbers": numbers,
            "policies": Vec::from_iter(policies.into_iter().map(|(key, _)| key)),
            "canUndo": can_undo,
            "canRedo": can_redo,
            "hasPlayers": !self.players.is_empty(),
            "isPinned": self.pinned.is_some(),
        })
    }
}
