//! The passing of time: the clocks, what comes in `per_hour`, the jobs that end, and what is due on the agenda.

use super::*;
use crate::model::*;
use crate::play::state::Timed;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    /// In step 8, which counts the raid too.
    InARaid(TargetId),
    Waiting,
    Away,
    /// The jobs that are due at its very end are left for the new day.
    AwayUntilMidnight,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// No other rule moves a clock. Time away is cut short if the playthrough ends in it.
    #[inline(always)]
    pub(super) fn let_time_pass(&mut self, passing: Passing, seconds: Seconds) -> Played {
        match passing {
            Passing::InARaid(id) => {
                self.state.count_raid(id);
                self.state.move_play_clock(seconds);
                if self.state.play_clock > 60 * limits::QUANTITY as u64 {
                    return Err(too_long(&self.game.targets[id]));
                }
                self.tell(Happening::RaidCounted);
            }
            Passing::Waiting => {
                self.state.move_play_clock(seconds);
                self.tell(Happening::Waited(seconds));
            }
            // That shuts the exchanges which the last raid opened.
            Passing::Away | Passing::AwayUntilMidnight => self.state.move_play_clock(0),
        }
        let until = self.state.real_clock + seconds;
        if self.state.jobs.next_end().is_some_and(|end| end <= until) && self.stop_for_jobs(passing, until)? {
            return Ok(());
        }
        self.pass_stretch(passing, until)?;
        for place in 0..self.state.agenda.due().len() {
            self.take_what_is_due(place)?;
        }
        Ok(())
    }

    /// At each moment at which any end. Returns whether the playthrough is over.
    #[inline(never)]
    fn stop_for_jobs(&mut self, passing: Passing, until: Seconds) -> Played<bool> {
        let is_in_time = |&end: &Seconds| end < until || end == until && passing != Passing::AwayUntilMidnight;
        while let Some(end) = self.state.jobs.next_end().filter(is_in_time) {
            self.pass_stretch(passing, end)?;
            self.end_jobs_that_are_due()?;
            if matches!(passing, Passing::Away | Passing::AwayUntilMidnight) {
                self.mark_milestones()?;
                if self.is_it_over().is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Real time in which no job ends.
    #[inline(always)]
    fn pass_stretch(&mut self, passing: Passing, until: Seconds) -> Played {
        let seconds = until - self.state.real_clock;
        if seconds == 0 {
            return Ok(());
        }
        if matches!(passing, Passing::Away | Passing::AwayUntilMidnight) {
            self.tell(Happening::WasAway(seconds));
        }
        for (queue, Queue { slots, .. }) in self.game.queues.iter_enumerated() {
            let slots = self.state.value(slots)?;
            self.state.note_slot_time(queue, slots, seconds);
            self.tell(Happening::SlotsRead { queue, slots, seconds });
        }
        if !self.game.incomes.is_empty() {
            self.earn(seconds)?;
        }
        self.state.move_real_clock(seconds);
        Ok(())
    }

    fn take_what_is_due(&mut self, place: usize) -> Played {
        match self.state.agenda.due()[place] {
            (Timed::Upkeep, times) => self.pay_upkeep(times),
            (Timed::Event(event), times) => self.run_times(event, times),
            (Timed::Exchange(_), _) => Ok(()),
        }
    }

    fn earn(&mut self, seconds: Seconds) -> Played {
        self.with_amounts(
            &self.game.incomes,
            |income| &income.per_hour,
            |player, incomes, rates| player.pay_incomes(incomes, rates, seconds),
        )
    }

    fn pay_incomes(&mut self, incomes: &[Income], rates: &[f64], seconds: Seconds) -> Played {
        if let Some(stretch) = &mut self.stretch {
            stretch.begin(&self.state, rates, &self.carried);
            stretch.run(seconds)?;
        }
        for (place, (income, rate)) in incomes.iter().zip(rates).enumerate() {
            let followed = self.stretch.as_ref().map(|stretch| stretch.amount(place));
            let added_to = |before: f64| followed.unwrap_or(before + rate * seconds as f64 / 3_600.0);
            match income.purse {
                Purse::Variable(id) => self.change_variable(id, added_to)?,
                Purse::Stock(account) => {
                    let earned = added_to(self.carried[place]);
                    let units = round_down(earned).max(0.0);
                    self.carried[place] = earned - units;
                    self.gain(account, units)?;
                }
            }
        }
        Ok(())
    }
}

#[cold]
fn too_long(target: &Target) -> Box<Fault> {
    too_much(format!("targets.{}.minutes", target.name), "the clock")
}
