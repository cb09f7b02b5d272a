//! Step 8: upkeep and desertion.

use super::*;
use crate::model::*;

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn pay_upkeep(&mut self, times: u64) -> Played {
        let Some(upkeep) = &self.game.upkeep else { return Ok(()) };
        if times > limits::PER_RAID {
            return Err(too_many("upkeep.every_minutes".into(), times, "upkeeps"));
        }
        for _ in 0..times {
            if self.pay_each_unit(upkeep)? {
                self.misses_in_a_row = 0;
            } else {
                self.miss_upkeep(upkeep);
            }
        }
        Ok(())
    }

    /// A player who is short pays what they have. Returns whether that was all of it.
    fn pay_each_unit(&mut self, upkeep: &'g Upkeep) -> Played<bool> {
        self.tell(Happening::UpkeepDue);
        self.with_amounts(
            &upkeep.per_unit,
            |amount| &amount.value,
            #[inline(always)]
            |player, per_unit, amounts| {
                let mut paid_in_full = true;
                for (&Amount { account, .. }, each) in per_unit.iter().zip(amounts) {
                    let (owed, stock) =
                        (each * player.state[Quantity::Roster], player.state[Quantity::Stock(account.resource)]);
                    if owed > limits::QUANTITY as f64 {
                        let key = format!("upkeep.per_unit.{}", player.game.resources[account.resource].name);
                        return Err(too_much(key, "the upkeep"));
                    }
                    player.tell(Happening::Owed(account.resource, owed));
                    player.spend(account, owed.min(stock));
                    paid_in_full &= stock >= owed;
                }
                Ok(paid_in_full)
            },
        )
    }

    fn miss_upkeep(&mut self, upkeep: &Upkeep) {
        self.state.suffer(Mishap::MissedUpkeep);
        self.misses_in_a_row += 1;
        self.tell(Happening::UpkeepMissed);
        if Some(self.misses_in_a_row) == upkeep.desert_after {
            self.misses_in_a_row = 0;
            self.lose(self.state.roster.members().len().checked_sub(1), Departure::Deserted);
        }
    }
}
