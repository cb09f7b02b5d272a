//! The course of a playthrough: its start, step 1, and its end.

use std::sync::atomic::Ordering::Relaxed;

use super::raid::Halt;
use super::*;
use crate::model::*;

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(in crate::play) fn play_through(&mut self) -> Played {
        let strategy = self.draw_strategy(self.policy)?;
        self.caches.start(self.state.played_as);
        self.start(strategy)?;
        let outcome = match self.game.calendar.as_ref().zip(strategy.habits.as_ref()) {
            Some((calendar, habits)) => self.play_days(strategy, calendar, habits)?,
            None => self.play_raids(strategy)?,
        };
        self.end(outcome)
    }

    fn draw_strategy(&mut self, policy: PolicyId) -> Played<&'g Strategy> {
        self.state.played_as = policy;
        match &self.game.policies[policy].plays {
            Plays::Itself(strategy) => Ok(strategy),
            Plays::Mix { parts, weights, stream } => {
                let place = self.pick(*weights, self.bits(*stream))?;
                self.draw_strategy(parts[place.unwrap_or(0)])
            }
        }
    }

    fn start(&mut self, strategy: &'g Strategy) -> Played {
        let game = self.game;
        for (id, start) in strategy.starts.iter_enumerated() {
            let value = game.variables[id].hold(self.value(start)?);
            self.state.set(Quantity::Variable(id), value);
        }
        self.tell(Happening::Started);
        if let Some(grid) = &game.grid {
            grid.cells.iter().filter(|cell| cell.owned_at_start).for_each(|cell| self.own(cell));
            self.note_full_unlock(grid);
        }
        for (kind, unit) in game.units.iter_enumerated() {
            for _ in 0..unit.start {
                self.join(kind, Arrival::Starter, self.bits(unit.stream).into())?;
            }
        }
        self.run_events_on(Occasion::Start)?;
        self.mark_milestones()
    }

    fn play_raids(&mut self, strategy: &'g Strategy) -> Played<Outcome> {
        if self.game.can_have_jobs {
            self.go_down_spend_list(strategy)?;
            self.mark_milestones()?;
        }
        if let Some(outcome) = self.is_it_over() {
            return Ok(outcome);
        }
        Ok(match self.raid_until(strategy, Seconds::MAX)? {
            Halt::Playthrough(outcome) => outcome,
            Halt::Session(_) => Outcome::Stuck,
        })
    }

    /// Step 1, but for the want of a target, which step 2 finds.
    #[inline(always)]
    pub(super) fn is_it_over(&self) -> Option<Outcome> {
        let game = self.game;
        if self.until_holds {
            Some(Outcome::Finished)
        } else if self.wants_to_quit {
            Some(Outcome::Quit)
        } else if self.raid.number.max(self.waits) >= self.engine.max_raids || self.is_cut_short() {
            Some(self.out_of_time())
        } else if self.state.roster.members().is_empty() && !game.units.is_empty() {
            Some(Outcome::Stuck)
        } else {
            None
        }
    }

    /// The day of the deadline is the calendar's to count.
    #[inline(always)]
    fn is_cut_short(&self) -> bool {
        self.breaks_off.load(Relaxed)
            | (self.raid.number >= self.deadline.raids)
            | (self.state.play_clock >= self.deadline.seconds)
            | (self.state.real_clock >= self.deadline.real_seconds)
    }

    pub(super) fn out_of_time(&self) -> Outcome {
        if self.game.run.until.is_some() { Outcome::TimedOut } else { Outcome::Finished }
    }

    fn end(&mut self, outcome: Outcome) -> Played {
        self.state.outcome = outcome;
        if let Some(quit) = self.game.quit.filter(|_| outcome == Outcome::Quit) {
            self.reach(quit);
            self.mark_last_milestones()?;
        }
        for (id, _) in self.game.measures.iter_enumerated().filter(|(_, measure)| measure.at.is_none()) {
            if self.state.measures[id].is_none() {
                self.measure(id)?;
            }
        }
        let now = self.state.now();
        self.state.dry_spell.end(now, None);
        self.state.close_books()
    }
}
