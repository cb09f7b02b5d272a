//! Knows when no pending condition can have come true, so that step 10 is skipped after most raids.

use crate::model::{Bounds, Condition, Game, MilestoneId, Slot, Variable, Within};

#[derive(Debug, Default)]
pub(super) struct Watch {
    /// Milestones with a condition that are not yet reached.
    pub pending: Vec<MilestoneId>,
    /// Scratch space for step 10.
    pub newly_reached: Vec<MilestoneId>,
    /// While every variable stays inside these, only a `restless` condition can come true.
    quiet: Vec<Within>,
    restless: Vec<MilestoneId>,
}

pub(super) fn condition_of(game: &Game, milestone: MilestoneId) -> Option<&Condition> {
    game.milestones[milestone].condition.as_ref().map(|rule| &rule.compiled)
}

impl Watch {
    pub fn copy_from(&mut self, other: &Self) {
        self.pending.clone_from(&other.pending);
        self.quiet.clone_from(&other.quiet);
        self.restless.clone_from(&other.restless);
    }

    #[inline(always)]
    pub fn is_quiet(&self, game: &Game, slots: &[i64]) -> bool {
        for within in &self.quiet {
            if !within.holds(slots) {
                return false;
            }
        }
        self.restless.is_empty() || self.restless_still_fail(game, slots)
    }

    #[inline(never)]
    fn restless_still_fail(&self, game: &Game, slots: &[i64]) -> bool {
        let still_fails = |&id: &MilestoneId| condition_of(game, id).is_none_or(|test| test.holds(slots) == Ok(false));
        self.restless.iter().all(still_fails)
    }

    /// Call this when every pending condition has just failed.
    pub fn rearm(&mut self, game: &Game, slots: &[i64]) {
        self.quiet.clear();
        self.restless.clear();
        let roomy = |slot: Slot| -> Bounds {
            let value = slots[slot];
            let is_flag = matches!(game.layout.variable(slot), Variable::Reached(_));
            if is_flag { (value, value) } else { (0, value.saturating_mul(16).saturating_add(1_024)) }
        };
        for &id in &self.pending {
            match condition_of(game, id) {
                Some(&Condition::Within(Within { slot, low, high })) => {
                    let outside = if slots[slot] < low { (0, low - 1) } else { (high + 1, i64::MAX) };
                    narrow(&mut self.quiet, slot, outside);
                }
                Some(condition) => {
                    let possible = condition.possible(&roomy);
                    if possible.can_hold || possible.can_be_undefined {
                        self.restless.push(id);
                    } else {
                        condition.for_each_slot(&mut |slot| narrow(&mut self.quiet, slot, roomy(slot)));
                    }
                }
                None => {}
            }
        }
    }
}

fn narrow(quiet: &mut Vec<Within>, slot: Slot, (low, high): Bounds) {
    match quiet.binary_search_by_key(&slot, |within| within.slot) {
        Ok(place) => quiet[place] = Within { slot, low: low.max(quiet[place].low), high: high.min(quiet[place].high) },
        Err(place) => quiet.insert(place, Within { slot, low, high }),
    }
}
