//! Following and cancelling work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::model::{Fault, PolicyId};
use crate::play::{Engine, Observer, Player};

#[derive(Debug, Default)]
pub struct Control {
    planned: AtomicU64,
    played: AtomicU64,
    cancelled: Arc<AtomicBool>,
    stage: Mutex<Option<String>>,
}

impl Control {
    /// Announces playthroughs that are about to be played.
    pub fn plan(&self, playthroughs: u64) {
        self.planned.fetch_add(playthroughs, Relaxed);
    }

    pub(super) fn count(&self, playthroughs: u64) {
        self.played.fetch_add(playthroughs, Relaxed);
    }

    /// The playthroughs that were played, and that are planned in all.
    pub fn progress(&self) -> (u64, u64) {
        let played = self.played.load(Relaxed);
        (played, self.planned.load(Relaxed).max(played))
    }

    /// Says what a search is doing now, since it cannot plan its playthroughs ahead.
    pub fn enter(&self, stage: String) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Some(stage);
    }

    pub fn stage(&self) -> Option<String> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// One that breaks off its playthrough on a cancel, however long that would go on. For `share_out`, which then gives no result.
    pub fn player<'g, O: Observer<'g>>(&self, engine: &'g Engine<'g>, policy: PolicyId, observer: O) -> Player<'g, O> {
        Player::new(engine, policy, observer).breaking_off_on(self.cancelled.clone())
    }

    pub fn go_on(&self) -> Result<(), Stop> {
        if self.cancelled.load(Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

/// Why work ended without a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Cancelled,
    Fault(Box<Fault>),
    /// Says which limit on memory it would pass.
    TooLarge(String),
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}
