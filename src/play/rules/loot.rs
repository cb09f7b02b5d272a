//! Step 6: loot.

use super::*;
use crate::model::*;
use crate::play::values::Odds;
use crate::sample::Stream;

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn take_loot(&mut self, id: TargetId, target: &'g Target, rolls: u64, luck: Stream) -> Played {
        self.scratch.hauls.clear();
        if self.engine.rolls_in_turn[id] {
            return self.take_loot_in_turn(target, rolls, luck);
        }
        match self.engine.shortcuts.loot_sampler(id, rolls) {
            Some(sampler) => sampler.deal(rolls, luck, self.state.dice(), &mut self.scratch.hauls),
            None => self.roll_one_by_one(target, rolls, luck)?,
        }
        let mut has_events = false;
        self.for_each_haul(target, |player, id, units| {
            player.tell(Happening::Rolled(id, units));
            player.tell(Happening::Looted(id, units));
            match player.game.loot[id].prize {
                Prize::Resource(account, _) => return player.gain(account, units as i64 as f64),
                Prize::Event(_) => has_events = true,
                Prize::Nothing => {}
            }
            Ok(())
        })?;
        if has_events { self.run_looted_events(target) } else { Ok(()) }
    }

    #[inline(always)]
    fn for_each_haul(&mut self, target: &Target, mut take: impl FnMut(&mut Self, LootId, u64) -> Played) -> Played {
        let mut taken = 0;
        while let Some((place, units)) = self.scratch.hauls.get(taken) {
            take(self, target.loot[place], units)?;
            taken += 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn run_looted_events(&mut self, target: &Target) -> Played {
        self.for_each_haul(target, |player, id, times| match player.game.loot[id].prize {
            Prize::Event(event) => player.run_times(event, times),
            Prize::Resource(..) | Prize::Nothing => Ok(()),
        })
    }

    #[inline(never)]
    fn roll_one_by_one(&mut self, target: &'g Target, rolls: u64, mut luck: Stream) -> Played {
        let Some(odds) = (if rolls > 0 { self.odds(target.loot_weights)? } else { None }) else { return Ok(()) };
        for _ in 0..rolls {
            self.roll(target, odds, &mut luck)?;
        }
        self.scratch.hauls.put_in_order();
        Ok(())
    }

    /// Each roll sees what the one before it gave and did.
    #[inline(never)]
    fn take_loot_in_turn(&mut self, target: &'g Target, rolls: u64, mut luck: Stream) -> Played {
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
        self.for_each_haul(target, |player, id, units| {
            player.tell(Happening::Looted(id, units));
            Ok(())
        })
    }

    /// Picks an entry and its units, and adds them to the raid's haul.
    #[inline(always)]
    fn roll(&mut self, target: &'g Target, odds: Odds, luck: &mut Stream) -> Played<(LootId, u64)> {
        let (place, bits) = (self.pick_from(target.loot_weights, odds, luck.bits()), luck.bits());
        let units = match &self.game.loot[target.loot[place]].prize {
            Prize::Resource(account, per_roll) => self.draw_from(per_roll, RangeOf::Units(account.flow), bits)?,
            Prize::Event(_) | Prize::Nothing => 1,
        };
        self.scratch.hauls.add(place, units);
        Ok((target.loot[place], units))
    }
}
