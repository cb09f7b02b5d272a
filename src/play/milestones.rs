//! Step 10: milestones and unlocks.

use super::fault::{Broken, Played};
use super::{Observer, Player};
use crate::model::{MilestoneId, MilestoneKind};

impl Player<'_> {
    pub(super) fn reach(&mut self, milestone: MilestoneId, observer: &mut impl Observer) {
        if self.state.reached[milestone].is_none() {
            self.state.reached[milestone] = Some(self.state.now());
            self.state[self.game.layout.reached(milestone)] = 1;
            observer.reached(milestone);
        }
    }

    #[inline(never)]
    pub(super) fn settle_milestones(&mut self, observer: &mut impl Observer) -> Played {
        loop {
            // All are tested against the same state before any is marked.
            self.watch.newly_reached.clear();
            for &id in &self.watch.pending {
                let Some(rule) = &self.game.milestones[id].condition else { continue };
                if rule.compiled.holds(&*self.state.slots).map_err(|why| Broken::undefined(&rule.key, why))? {
                    self.watch.newly_reached.push(id);
                }
            }
            if self.watch.newly_reached.is_empty() {
                self.watch.rearm(self.game, &*self.state.slots);
                return Ok(());
            }
            let mut opened_a_target = false;
            for place in 0..self.watch.newly_reached.len() {
                let id = self.watch.newly_reached[place];
                self.reach(id, observer);
                opened_a_target |= matches!(self.game.milestones[id].kind, MilestoneKind::UnlockTarget(_));
            }
            self.watch.pending.retain(|&id| self.state.reached[id].is_none());
            if opened_a_target {
                self.options.refresh(self.game, self.policy, &self.state);
            }
        }
    }
}
