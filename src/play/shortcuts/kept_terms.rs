//! Keeps `extra_rolls` and `max_rolls` for each crew's readings, where those are all that they read.
//!
//! Many crews add up to the same, so the terms are kept from one playthrough to the next.

use rustc_hash::FxHashMap;

use crate::model::*;
use crate::play::broken::Played;
use crate::play::{Observer, Player};

/// More would not stay in the processor's cache.
const MOST_KEPT: usize = 2_048;

#[derive(Default)]
pub struct KeptTerms(FxHashMap<u64, RollTerms>);

/// The readings side by side in one number, if they fit.
fn key_of(readings: &[(Slot, f64)]) -> Option<u64> {
    readings.iter().try_fold(1_u64, |key, &(_, reading)| {
        let reading = as_count(reading);
        (key < 1 << 52 && reading < 1 << 12).then_some(key << 12 | reading)
    })
}

impl KeptTerms {
    #[inline(always)]
    pub(super) fn get(&self, readings: &[(Slot, f64)]) -> Option<RollTerms> {
        self.0.get(&key_of(readings)?).copied()
    }
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// For the crew that was just sent to this target.
    #[inline(always)]
    pub(super) fn roll_terms_of_crew(&mut self, id: TargetId) -> Played<RollTerms> {
        if let Some(terms) = self.kept_terms.get(&self.state.crews[id].readings) {
            return Ok(terms);
        }
        let (terms, kept) = (self.roll_terms()?, &mut self.kept_terms.0);
        if self.engine.shortcuts.keeps_terms && kept.len() < MOST_KEPT {
            kept.extend(key_of(&self.state.crews[id].readings).map(|key| (key, terms)));
        }
        Ok(terms)
    }
}
