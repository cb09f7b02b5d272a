//! Everything that is counted about one policy, in whole numbers, so that tallies merge exactly in any order.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::spread::share_out;
use super::{Control, Stop};
use crate::model::*;
use crate::play::{Observer, Odds, Player, State};
use crate::stats::{Histogram, RatioSums, Wide};

#[derive(Clone, Debug, Default)]
pub struct LootTally {
    pub per_raid: RatioSums,
    pub share: RatioSums,
}

/// Counts of zero are left out of `totals`, so that idle parts of a game cost next to nothing.
#[derive(Clone, Debug)]
pub struct Tally {
    pub playthroughs: u64,
    /// Every time on the clock is a multiple of this.
    tick: Seconds,
    /// By [`Outcome`].
    pub outcomes: [u64; 3],
    /// The first playthrough with each outcome.
    pub examples: [Option<u64>; 3],
    /// In raids, and in seconds.
    pub times: IndexVec<MilestoneId, [Histogram; 2]>,
    pub totals: Vec<(Counter, Histogram)>,
    /// Units in each raid, for each entry of each target's loot table.
    pub hauls: IndexVec<TargetId, Vec<Histogram>>,
    pub loot: IndexVec<LootId, LootTally>,
    pub passes: IndexVec<HazardId, RatioSums>,
    pub trades: IndexVec<ExchangeId, Wide>,
    pub upkeep: IndexVec<ResourceId, Wide>,
}

impl Observer for Tally {
    #[inline(always)]
    fn looted(&mut self, target: TargetId, units: impl Iterator<Item = u64>) {
        for (histogram, units) in self.hauls[target].iter_mut().zip(units) {
            histogram.add(units);
        }
    }
}

impl Tally {
    pub fn new(game: &Game) -> Self {
        let tick = game.targets.iter().fold(3_600, |tick, target| num_integer::gcd(tick, target.duration));
        let histogram_of = |counter| Histogram::in_steps_of(if counter == Counter::Minutes { tick } else { 1 });
        Self {
            playthroughs: 0,
            tick,
            outcomes: [0; 3],
            examples: [None; 3],
            times: index_vec![[Counter::Raids, Counter::Minutes].map(histogram_of); game.milestones.len()],
            totals: game.counters().map(|counter| (counter, histogram_of(counter))).collect(),
            hauls: game.targets.iter().map(|target| vec![Histogram::default(); target.loot.len()]).collect(),
            loot: index_vec![LootTally::default(); game.loot.len()],
            passes: index_vec![RatioSums::default(); game.hazards.len()],
            trades: index_vec![Wide::default(); game.exchanges.len()],
            upkeep: index_vec![Wide::default(); game.resources.len()],
        }
    }

    /// Adds a playthrough that this tally has watched. Indices come in rising order.
    pub(super) fn add(&mut self, game: &Game, index: u64, end: &State) {
        self.playthroughs += 1;
        self.outcomes[end.outcome as usize] += 1;
        self.examples[end.outcome as usize].get_or_insert(index);
        for ([raids, seconds], moment) in self.times.iter_mut().zip(&end.reached) {
            if let Some(moment) = moment {
                raids.add(moment.raids);
                seconds.add(moment.seconds / self.tick);
            }
        }
        for (counter, histogram) in &mut self.totals {
            match end.count(*counter) {
                0 => {}
                seconds if *counter == Counter::Minutes => histogram.add(seconds / self.tick),
                count => histogram.add(count),
            }
        }
        for (target, raids) in game.targets.indices().map(|id| (id, end.count(Counter::RaidsOn(id)))) {
            if raids == 0 {
                continue;
            }
            for &id in &game.targets[target].loot {
                self.loot[id].per_raid.add(end.takings[id].units, raids);
                self.loot[id].share.add(end.takings[id].rolls, end.rolls[target]);
            }
            for &id in game.targets[target].hazards.iter().filter(|&&id| end.attempts[id].met > 0) {
                self.passes[id].add(end.attempts[id].passed, end.attempts[id].met);
            }
        }
        self.trades.iter_mut().zip(&end.trades).for_each(|(sum, &times)| sum.add(times.into()));
        self.upkeep.iter_mut().zip(&end.accounts).for_each(|(sum, account)| sum.add(account.upkeep as u128));
    }

    pub fn merge(&mut self, other: &Self) {
        self.playthroughs += other.playthroughs;
        for outcome in 0..Outcome::ALL.len() {
            self.outcomes[outcome] += other.outcomes[outcome];
            self.examples[outcome] = self.examples[outcome].into_iter().chain(other.examples[outcome]).min();
        }
        self.times.iter_mut().flatten().zip(other.times.iter().flatten()).for_each(|(own, more)| own.merge(more));
        self.totals.iter_mut().zip(&other.totals).for_each(|(own, more)| own.1.merge(&more.1));
        self.hauls.iter_mut().flatten().zip(other.hauls.iter().flatten()).for_each(|(own, more)| own.merge(more));
        for (own, more) in self.loot.iter_mut().zip(&other.loot) {
            own.per_raid.merge(&more.per_raid);
            own.share.merge(&more.share);
        }
        self.passes.iter_mut().zip(&other.passes).for_each(|(own, more)| own.merge(more));
        self.trades.iter_mut().zip(&other.trades).for_each(|(own, more)| own.merge(more));
        self.upkeep.iter_mut().zip(&other.upkeep).for_each(|(own, more)| own.merge(more));
    }
}

pub fn tally(odds: &Odds, policy: PolicyId, seed: u64, indices: Range<u64>, control: &Control) -> Result<Tally, Stop> {
    let game = odds.game;
    let new_worker = || (Player::new(odds, policy), Tally::new(game));
    let workers = share_out(indices, control, new_worker, |(player, tally), index| {
        let end = player.play(seed, index, tally)?;
        tally.add(game, index, end);
        Ok(())
    })?;
    let merged = workers.into_iter().map(|(_, tally)| tally).reduce(|mut all, more| {
        all.merge(&more);
        all
    });
    Ok(merged.unwrap_or_else(|| Tally::new(game)))
}
