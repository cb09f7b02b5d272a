//! The passing of time: the clocks, what comes in `per_hour`, and what is due on the agenda.

use super::*;
use crate::model::*;
use crate::play::state::Timed;

#[derive(Clone, Copy)]
pub(super) enum Passing {
    /// In step 8, which counts the raid too.
    InARaid(TargetId),
    Away,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// No other rule moves a clock.
    #[inline(always)]
    pub(super) fn let_time_pass(&mut self, passing: Passing, seconds: Seconds) -> Played {
        match passing {
            Passing::InARaid(id) => {
                self.state.count_raid(id);
                self.state.move_clocks(seconds, seconds);
                if self.state.play_clock > 60 * limits::QUANTITY as u64 {
                    return Err(too_long(&self.game.targets[id]));
                }
                self.tell(Happening::RaidCounted);
            }
            Passing::Away if seconds == 0 => {
                // That still shuts the exchanges which the last raid opened.
                self.state.move_clocks(0, 0);
                return Ok(());
            }
            Passing::Away => {
                self.tell(Happening::WasAway(seconds));
                self.state.move_clocks(seconds, 0);
            }
        }
        if !self.game.incomes.is_empty() {
            self.earn(seconds)?;
        }
        (0..self.state.agenda.due().len()).try_for_each(|place| self.take_what_is_due(place))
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
        for (place, (income, rate)) in incomes.iter().zip(rates).enumerate() {
            let earned = rate * seconds as f64 / 3_600.0;
            match income.purse {
                Purse::Variable(id) => self.change_variable(id, |value| value + earned)?,
                Purse::Stock(account) => {
                    let units = round_down(self.carried[place] + earned).max(0.0);
                    self.carried[place] += earned - units;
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
