//! Step 6: loot rolls become stock, and what exceeds a cap is wasted.

use super::fault::{Broken, Played};
use super::odds::TargetOdds;
use super::state::Takings;
use super::{Observer, State};
use crate::model::{Game, LootId, Slot, TargetId};
use crate::sample::{Handfuls, KINDS, Luck};

/// One entry of a target's loot table.
struct Pile {
    id: LootId,
    stock: Slot,
    cap: Slot,
}

/// A target's loot table, and what one playthrough has had from it.
pub(super) struct LootTable<'g> {
    target: TargetId,
    odds: &'g TargetOdds,
    piles: Vec<Pile>,
    handfuls: Option<&'g Handfuls>,
    /// Handfuls in a raid with the most rolls that the target itself gives.
    usual_handfuls: u64,
    largest_roll: u64,
    /// What came in handfuls, summed lane by lane. The most raids that there can be cannot overflow it.
    by_handful: [u32; 2 * KINDS],
    /// What was dealt entry by entry, in all and in the latest raid.
    by_entry: Vec<(Takings, u64)>,
}

impl<'g> LootTable<'g> {
    pub fn new(game: &Game, target: TargetId, odds: &'g TargetOdds) -> Self {
        let piles: Vec<Pile> = game
            .loot_of(target)
            .map(|(id, loot)| Pile { id, stock: Slot::stock(loot.resource), cap: Slot::cap(loot.resource) })
            .collect();
        let handfuls = odds.handfuls.as_deref();
        Self {
            target,
            odds,
            handfuls,
            usual_handfuls: handfuls
                .map_or(0, |handfuls| handfuls.needed_for(game.targets[target].loot_rolls.max()).min(4)),
            largest_roll: game.loot_of(target).map(|(_, loot)| loot.per_roll.max()).max().unwrap_or(0),
            by_handful: Default::default(),
            by_entry: vec![Default::default(); piles.len()],
            piles,
        }
    }

    pub fn clear(&mut self) {
        self.by_handful = Default::default();
        self.by_entry.fill(Default::default());
    }

    pub fn takings(&self) -> impl Iterator<Item = (LootId, Takings)> {
        self.piles.iter().zip(&self.by_entry).enumerate().map(|(place, (pile, (dealt, _)))| {
            let lane = |first: usize| if place < KINDS { self.by_handful[first + place].into() } else { 0 };
            (pile.id, Takings { units: dealt.units + lane(0), rolls: dealt.rolls + lane(KINDS) })
        })
    }

    /// Both ways of drawing give the same distribution. Handfuls are faster, but hold only small numbers.
    #[inline(always)]
    pub fn take(
        &mut self,
        rolls: u64,
        luck: Luck,
        game: &Game,
        state: &mut State,
        observer: &mut impl Observer,
    ) -> Played {
        let Some(handfuls) = self.handfuls.filter(|handfuls| handfuls.can_draw(rolls)) else {
            return self.take_by_entry(rolls, luck, game, state, observer);
        };
        let totals = handfuls.draw(rolls, self.usual_handfuls, luck);
        self.by_handful.iter_mut().zip(totals).for_each(|(sum, more)| *sum += u32::from(more));
        state.inflow += (rolls * self.largest_roll) as i64;
        self.store(totals.iter().map(|&units| units.into()), game, state, observer)
    }

    #[inline(never)]
    fn take_by_entry(
        &mut self,
        mut rolls_left: u64,
        mut luck: Luck,
        game: &Game,
        state: &mut State,
        observer: &mut impl Observer,
    ) -> Played {
        for (dealer, (takings, latest)) in self.odds.dealers(game, self.target).iter().zip(&mut self.by_entry) {
            let (rolls, units) = dealer.deal(rolls_left, luck.bits());
            rolls_left -= rolls;
            *takings = Takings { rolls: takings.rolls + rolls, units: takings.units + units };
            *latest = units;
            state.inflow += units as i64;
        }
        self.store(self.by_entry.iter().map(|&(_, latest)| latest), game, state, observer)
    }

    #[inline(always)]
    fn store(
        &self,
        hauls: impl Iterator<Item = u64> + Clone,
        game: &Game,
        state: &mut State,
        observer: &mut impl Observer,
    ) -> Played {
        let slots = &mut *state.slots;
        for (pile, units) in self.piles.iter().zip(hauls.clone()) {
            slots[pile.stock] += units as i64;
            let excess = slots[pile.stock] - slots[pile.cap];
            if excess > 0 {
                std::hint::cold_path();
                let resource = game.loot[pile.id].resource;
                // A resource without a station has the limit on quantities for its cap.
                if game.resources[resource].station.is_none() {
                    return Err(too_much(game, pile.id));
                }
                slots[pile.stock] -= excess;
                state.accounts[resource].wasted += excess;
                observer.wasted(resource, excess);
            }
        }
        observer.looted(self.target, hauls);
        Ok(())
    }
}

#[cold]
fn too_much(game: &Game, loot: LootId) -> Box<Broken> {
    let (target, resource) =
        (&game.targets[game.loot[loot].target].name, &game.resources[game.loot[loot].resource].name);
    Broken::too_much(format!("targets.{target}.loot.{resource}"), resource)
}
