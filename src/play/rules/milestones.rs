//! Step 10: milestones, `when` events and measures.

use std::ops::Range;

use super::*;
use crate::model::*;
use crate::play::awaited::Awaited;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Later lines see it at once. Its time is that of the next step 10.
    #[inline]
    pub(super) fn reach(&mut self, milestone: MilestoneId) {
        if self.state[Quantity::Reached(milestone)] == 0.0 {
            self.state.reach(milestone);
            self.tell(Happening::Reached(milestone));
        }
    }

    #[inline]
    pub(super) fn mark_milestones(&mut self) -> Played {
        self.take_step_10(&self.engine.waiting.milestones_and_events)
    }

    /// Conditions that mention `quit` have their turn, but nothing more happens to a player who has left.
    pub(super) fn mark_last_milestones(&mut self) -> Played {
        self.take_step_10(&self.engine.waiting.milestones)
    }

    #[inline(always)]
    fn take_step_10(&mut self, in_rounds: &Range<usize>) -> Played {
        if self.caches.due_conditions.any_may_hold(&self.state) || self.state.has_untimed_milestones() {
            self.test_conditions(in_rounds)?;
        }
        self.events_and_purchases = 0;
        self.tell(Happening::Settled);
        Ok(())
    }

    #[inline(never)]
    fn test_conditions(&mut self, in_rounds: &Range<usize>) -> Played {
        while self.take_what_holds(in_rounds)? {}
        self.take_what_holds(&self.engine.waiting.measures)?;
        self.state.time_milestones();
        // Step 1 comes next, and sees the same state.
        self.take_what_holds(&self.engine.waiting.until).map(|_| ())
    }

    /// Tests these against the same state, and then takes those that hold in their order. Returns whether any did.
    fn take_what_holds(&mut self, among: &Range<usize>) -> Played<bool> {
        self.scratch.due.clear();
        let mut next = self.caches.due_conditions.first_in(among.clone(), &self.state);
        while let Some(place) = next {
            let awaited = self.engine.waiting.all[place];
            if self.all_hold(awaited)? {
                self.scratch.due.push(awaited);
                self.caches.due_conditions.forget(place);
            }
            next = self.caches.due_conditions.next_in(place + 1..among.end);
        }
        for place in 0..self.scratch.due.len() {
            match self.scratch.due[place] {
                Awaited::Milestone(id, _) => self.reach(id),
                Awaited::Event(id, _) => self.run(id)?,
                Awaited::Measure(id, _) => self.measure(id)?,
                Awaited::Until(_) => self.until_holds = true,
            }
        }
        Ok(!self.scratch.due.is_empty())
    }

    fn all_hold(&self, awaited: Awaited) -> Played<bool> {
        awaited.conditions().try_fold(true, |so_far, condition| Ok(so_far && self.state.holds(condition)?))
    }

    pub(super) fn measure(&mut self, id: MeasureId) -> Played {
        let value = self.value(&self.game.measures[id].value)?;
        self.state.measures[id] = Some(value);
        self.tell(Happening::Measured(id, value));
        Ok(())
    }
}
