//! Step 6: loot.

use super::*;
use crate::model::*;
use crate::play::values::Odds;
use crate::sample::Stream;

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn take_loot(&mut self, id: TargetId, target: &'g Target, rolls: u64, luck: Stream) -> Played {
        if self.engine.rolls_in_turn[id] {
            return self.take_loot_in_turn(target, rolls, luck);
        }
        let entries = self.game.loot_table(target);
        match self.engine.shortcuts.loot_sampler(id, rolls) {
            Some(sampler) => sampler.deal(rolls, luck, self.state.dice(), &mut self.scratch.hauls),
            None => self.roll_one_by_one(target, rolls, luck)?,
        }
        let mut has_events = false;
        for (place, (&id, loot)) in target.loot.iter().zip(entries).enumerate() {
            let units = self.scratch.hauls[place];
            self.tell(Happening::Rolled(id, units));
            self.tell(Happening::Looted(id, units));
            match loot.prize {
                Prize::Resource(account, _) => self.gain(account, units as i64 as f64)?,
                Prize::Event(_) | Prize::Nothing => has_events = true,
            }
        }
        if has_events { self.run_looted_events(entries) } else { Ok(()) }
    }

    #[inline(never)]
    fn run_looted_events(&mut self, entries: &[Loot]) -> Played {
        for (place, loot) in entries.iter().enumerate() {
            if let Prize::Event(event) = loot.prize {
                self.run_times(event, self.scratch.hauls[place])?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn roll_one_by_one(&mut self, target: &'g Target, rolls: u64, mut luck: Stream) -> Played {
        self.scratch.hauls[..target.loot.len()].fill(0);
        let Some(odds) = (if rolls > 0 { self.odds(target.loot_weights)? } else { None }) else { return Ok(()) };
        for _ in 0..rolls {
            self.roll(target, odds, &mut luck)?;
        }
        Ok(())
    }

    /// Each roll sees what the one before it gave and did.
    #[inline(never)]
    fn take_loot_in_turn(&mut self, target: &'g Target, rolls: u64, mut luck: Stream) -> Played {
        self.scratch.hauls[..target.loot.len()].fill(0);
        for _ in 0..rolls {
            let Some(odds) = self.odds(target.loot_weights)? else { break };
            let (id, units) = self.roll(target, odds, &mut luck)?;
            self.tell(Happening::Rolled(id, units));
            match self.game.loot[id].prize {
                Prize::Resource(account, _) => self.gain(account, units as f64)?,
                Prize::Event(event) => self.run(event)?,
                Prize::Nothing => {}
            }
        }
        for (place, &id) in target.loot.iter().enumerate() {
            self.tell(Happening::Looted(id, self.scratch.hauls[place]));
        }
        Ok(())
    }

    /// Picks an entry and its units, and adds them to the raid's haul.
    #[inline(always)]
    fn roll(&mut self, target: &'g Target, odds: Odds, luck: &mut Stream) -> Played<(LootId, u64)> {
        let (place, bits) = (self.pick_from(target.loot_weights, odds, luck.bits()), luck.bits());
        let units = match &self.game.loot[target.loot[place]].prize {
            Prize::Resource(account, per_roll) => self.draw_from(per_roll, RangeOf::Units(account.flow), bits)?,
            Prize::Event(_) | Prize::Nothing => 1,
        };
        // Anything this large is past the limit, which the ledger will say.
        self.scratch.hauls[place] = (self.scratch.hauls[place] + units).min(1 << 51);
        Ok((target.loot[place], units))
    }
}
