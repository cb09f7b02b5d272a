//! Keeps `extra_rolls` and `max_rolls` for the crew's readings that each reads, where those are all that it reads.
//!
//! Many crews add up to the same, so the terms are kept from one playthrough to the next.

use crate::model::*;
use crate::play::broken::Played;
use crate::play::{Engine, Observer, Player};

/// A prime, so that every reading has a say in where a value is kept. More would not stay in the processor's cache.
const ROOM: usize = 127;
/// The bits of each reading in a key.
const WIDTH: usize = 12;
const MOST_READINGS: usize = 5;
const NO_KEY: u64 = u64::MAX;

pub struct KeptTerms {
    extra: Term,
    limit: Term,
}

/// For each term, the readings that it reads, side by side in one number.
#[derive(Clone, Copy, Default)]
pub struct Keys {
    extra: u64,
    limit: u64,
}

impl Keys {
    /// Those of two parts of a crew together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { extra: self.extra + other.extra, limit: self.limit + other.limit }
    }
}

struct Term {
    /// By their places in a crew's readings.
    reads: Vec<usize>,
    /// Each value with its key. A newer one takes the place of an older.
    values: [(u64, i64); ROOM],
}

impl Term {
    fn new(value: Option<&Value>, crew_slots: &[Slot]) -> Self {
        let slots = value.and_then(Value::rule).into_iter().flat_map(Rule::slots);
        let reads = slots.filter_map(|slot| crew_slots.binary_search(&slot).ok()).collect();
        Self { reads, values: [(NO_KEY, 0); ROOM] }
    }

    fn key_of(&self, readings: &[(Slot, f64)], parts: u64) -> Option<u64> {
        let mut reads = self.reads.iter().map(|&place| as_count(readings[place].1));
        let join =
            |key: u64, reading: u64| (reading.saturating_mul(parts) < 1 << WIDTH).then_some(key << WIDTH | reading);
        reads.try_fold(0, join).filter(|_| self.reads.len() <= MOST_READINGS)
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Option<i64> {
        let (kept_key, value) = self.values[(key % ROOM as u64) as usize];
        (kept_key == key).then_some(value)
    }

    fn keep(&mut self, key: u64, value: i64) {
        self.values[(key % ROOM as u64) as usize] = (key, value);
    }
}

impl KeptTerms {
    pub fn new(Engine { game, crew_slots, .. }: &Engine) -> Self {
        let CrewRules { extra_rolls, max_rolls, .. } = &game.crew;
        Self { extra: Term::new(Some(extra_rolls), crew_slots), limit: Term::new(max_rolls.as_ref(), crew_slots) }
    }

    /// `None` unless they fit, even with so many parts of a crew together.
    pub(super) fn keys_of(&self, readings: &[(Slot, f64)], parts: u64) -> Option<Keys> {
        Some(Keys { extra: self.extra.key_of(readings, parts)?, limit: self.limit.key_of(readings, parts)? })
    }

    #[inline(always)]
    pub(super) fn get(&self, keys: Keys) -> Option<RollTerms> {
        Some(RollTerms { extra: self.extra.get(keys.extra)?, limit: self.limit.get(keys.limit)? })
    }
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// For the crew that was just sent, in a game where they read nothing else.
    #[inline(always)]
    pub(super) fn roll_terms_of_crew(&mut self, id: TargetId) -> Played<RollTerms> {
        let keys = self.kept_terms.keys_of(&self.state.crews[id].readings, 1);
        if let Some(terms) = keys.and_then(|keys| self.kept_terms.get(keys)) {
            return Ok(terms);
        }
        let terms = self.roll_terms()?;
        if let Some(keys) = keys.filter(|_| self.engine.shortcuts.keeps_terms) {
            self.kept_terms.extra.keep(keys.extra, terms.extra);
            self.kept_terms.limit.keep(keys.limit, terms.limit);
        }
        Ok(terms)
    }
}
