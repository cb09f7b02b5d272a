//! Step 10: milestones, `when` events and measures.

use super::*;
use crate::model::*;
use crate::play::engine::Awaited;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Later lines see it at once. Its time is that of the next step 10.
    #[inline(always)]
    pub(super) fn reach(&mut self, milestone: MilestoneId) {
        if self.state[Quantity::Reached(milestone)] == 0.0 {
            self.reach_for_the_first_time(milestone);
        }
    }

    fn reach_for_the_first_time(&mut self, milestone: MilestoneId) {
        self.state.set(Quantity::Reached(milestone), 1.0);
        self.newly_reached.push(milestone);
        self.watch.hear_of(milestone, self.game);
        if self.lines.wakers[milestone] {
            self.alarms.wake();
        }
        self.tell(Happening::Reached(milestone));
    }

    #[inline(always)]
    pub(super) fn settle(&mut self) -> Played {
        if !self.watch.is_sound_asleep(self.state.frame()) {
            self.look_around()?;
        }
        self.deeds = 0;
        self.tell(Happening::Settled);
        Ok(())
    }

    #[inline(never)]
    fn look_around(&mut self) -> Played {
        if !self.watch.is_quiet(self.state.frame()) {
            self.test_conditions()?;
        } else if !self.newly_reached.is_empty() {
            self.close_step_10()?;
        }
        self.watch.settle();
        Ok(())
    }

    #[inline(never)]
    fn test_conditions(&mut self) -> Played {
        while self.find_what_is_due()? {
            // Milestones come first in the list, so a round's are marked before its events run.
            for place in 0..self.scratch.due.len() {
                match self.scratch.due[place] {
                    Awaited::Milestone(id, _) => self.reach(id),
                    Awaited::Event(id, _) => self.run(id)?,
                }
            }
        }
        let mut place = 0;
        while let Some(&(id, at)) = self.unmeasured.get(place) {
            if self.state.holds(at)? {
                self.measure(id)?;
                self.unmeasured.remove(place);
            } else {
                self.watch.failed(at);
                place += 1;
            }
        }
        self.close_step_10()?;
        self.game.run.until.iter().for_each(|until| self.watch.failed(until));
        self.engine.shortcuts.put_to_sleep(&mut self.watch, self.game, self.state.frame());
        Ok(())
    }

    #[inline(never)]
    fn close_step_10(&mut self) -> Played {
        self.note_times();
        // Step 1 comes next, and sees the same state.
        self.until_holds = self.game.run.until.as_ref().map_or(Ok(false), |until| self.state.holds(until))?;
        Ok(())
    }

    /// Tests everything against the same state, and moves what holds to the scratch. Returns whether there is any.
    fn find_what_is_due(&mut self) -> Played<bool> {
        self.scratch.due.clear();
        self.watch.wake();
        let mut still_awaited = 0;
        for place in 0..self.awaited.len() {
            let awaited = self.awaited[place];
            match self.condition_that_fails(awaited)? {
                None => self.scratch.due.push(awaited),
                Some(condition) => {
                    self.watch.failed(condition);
                    self.awaited[still_awaited] = awaited;
                    still_awaited += 1;
                }
            }
        }
        self.awaited.truncate(still_awaited);
        Ok(!self.scratch.due.is_empty())
    }

    fn condition_that_fails(&self, awaited: Awaited<'g>) -> Played<Option<&'g Rule<Condition>>> {
        let (condition, requires) = match awaited {
            Awaited::Milestone(_, condition) => (condition, &None),
            Awaited::Event(id, when) => (when, &self.game.events[id].requires),
        };
        if !self.state.holds(condition)? {
            return Ok(Some(condition));
        }
        Ok(if self.state.allows(requires)? { None } else { requires.as_ref() })
    }

    pub(super) fn measure(&mut self, id: MeasureId) -> Played {
        let value = self.value(&self.game.measures[id].value)?;
        self.state.measures[id] = Some(value);
        self.tell(Happening::Measured(id, value));
        Ok(())
    }

    fn note_times(&mut self) {
        let (state, game) = (&mut self.state, self.game);
        let now = state.now();
        self.newly_reached.iter().for_each(|&id| state.times[id] = Some(now));
        if let Some(progress) = self.newly_reached.drain(..).find(|&id| game.milestones[id].is_progress) {
            state.dry_spell.end(now, Some(progress));
            state.set(Quantity::DryMinutes, 0.0);
            state.set(Quantity::DryDays, 0.0);
        }
    }
}
