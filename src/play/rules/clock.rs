//! Step 8: the clock, and what comes in `per_hour`.

use super::*;
use crate::model::*;

impl State<'_> {
    /// How many multiples of `period` the play clock reached in its last `seconds`.
    pub(in crate::play) fn multiples_reached(&self, period: Seconds, seconds: Seconds) -> u64 {
        match seconds.checked_sub(self.play_clock % period + 1) {
            None => 0,
            Some(before_the_last) if before_the_last < period => 1,
            Some(before_the_last) => 1 + before_the_last / period,
        }
    }
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline(always)]
    pub(in crate::play) fn count_raid(&mut self, id: TargetId, seconds: Seconds) -> Played {
        self.state.count_raid(id, seconds);
        if self.state.play_clock > 60 * limits::QUANTITY as u64 {
            return Err(too_long(&self.game.targets[id]));
        }
        self.tell(Happening::RaidCounted);
        Ok(())
    }

    /// In a raid, or away.
    #[inline(always)]
    pub(super) fn earn(&mut self, seconds: Seconds) -> Played {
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
