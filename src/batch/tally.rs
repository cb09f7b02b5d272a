//! Everything that is counted about one policy. Nothing here rounds, so tallies merge exactly in any order.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::model::*;
use crate::play::{Between, Happening, Moment, Observer, State};
use crate::stats::{Histogram, RatioSums, RealHistogram, Sum};

/// A length of time on each clock, by [`Clock::place`].
pub type Times = [Histogram; Clock::STORED];

#[derive(Clone, Debug, Default)]
pub struct LootTally {
    pub per_raid: RatioSums,
    pub share: RatioSums,
}

/// Counts of zero are left out of `totals`, so that idle parts of a game cost next to nothing.
#[derive(Clone, Debug)]
pub struct Tally {
    pub policy: PolicyId,
    pub playthroughs: u64,
    /// Every time on the play clock is a multiple of this.
    tick: Seconds,
    /// For each part of a mix, or else for the policy: when the playthroughs of each [`Outcome`] ended.
    pub endings: Vec<(PolicyId, [Times; Outcome::ALL.len()])>,
    pub times: IndexVec<MilestoneId, Times>,
    /// How many of those who reached it ended with each [`Outcome`].
    pub reached: IndexVec<MilestoneId, [u64; Outcome::ALL.len()]>,
    /// Playthroughs that never had the unit type, and turned away a recruit once it could have been one.
    pub shut_out: IndexVec<UnitId, u64>,
    /// In the playthrough that is being watched: the raids that were over when a recruit was last turned away.
    last_refusal: Option<u64>,
    pub totals: Vec<(Counter, Histogram)>,
    pub dry_spells: Times,
    /// How often the longest dry spell fell there.
    pub dry_between: FxHashMap<Between, u64>,
    pub measures: IndexVec<MeasureId, RealHistogram>,
    pub idle: IndexVec<QueueId, RealHistogram>,
    /// Units in each raid that got as far as its loot.
    pub hauls: IndexVec<LootId, Histogram>,
    /// `None` where the target was never raided.
    pub loot: IndexVec<LootId, Option<Box<LootTally>>>,
    pub passes: IndexVec<EncounterId, RatioSums>,
    pub flows: IndexVec<FlowId, Sum>,
    /// Whether luck ever had the choice between a branch and another. Of a coin, one side says it for both.
    pub was_open: IndexVec<BranchId, bool>,
}

impl<'g> Observer<'g> for Tally {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        match happening {
            Happening::Looted(loot, units) => self.hauls[loot].add(units),
            Happening::TurnedAway => self.last_refusal = Some(state[Quantity::Raids] as u64),
            _ => {}
        }
    }

    #[inline(always)]
    fn hauls(&mut self) -> &mut [Histogram] {
        &mut self.hauls.raw
    }
}

fn tick_of(game: &Game) -> Seconds {
    let step = |Target { minutes, .. }: &Target| match minutes {
        Value::Fixed(minutes) => seconds_in(*minutes),
        // A result below a minute may be raised to one second.
        Value::Formula(formula)
            if formula.rule.tree.is_whole(&game.layout)
                && minutes.bounds(&|slot| game.widest_bounds(slot)).0 >= 1.0 =>
        {
            60
        }
        Value::Formula(_) => 1,
    };
    game.targets.iter().map(step).fold(if game.can_have_jobs { 1 } else { 3_600 }, num_integer::gcd)
}

impl Tally {
    pub fn new(game: &Game, policy: PolicyId) -> Self {
        let tick = tick_of(game);
        let histogram_of = |counter| Histogram::in_steps_of(if counter == Counter::Minutes { tick as u32 } else { 1 });
        let times = [Counter::Raids, Counter::Minutes, Counter::Days, Counter::RealHours].map(histogram_of);
        Self {
            policy,
            playthroughs: 0,
            tick,
            endings: game.strategies_of(policy).map(|(id, _)| (id, Outcome::ALL.map(|_| times.clone()))).collect(),
            times: index_vec![times.clone(); game.milestones.len()],
            reached: index_vec![Default::default(); game.milestones.len()],
            shut_out: index_vec![0; game.units.len()],
            last_refusal: None,
            totals: game.counters().map(|counter| (counter, histogram_of(counter))).collect(),
            dry_spells: times,
            dry_between: FxHashMap::default(),
            measures: index_vec![RealHistogram::default(); game.measures.len()],
            idle: index_vec![RealHistogram::default(); game.queues.len()],
            hauls: index_vec![Histogram::default(); game.loot.len()],
            loot: index_vec![None; game.loot.len()],
            passes: index_vec![RatioSums::default(); game.encounters.len()],
            flows: index_vec![Sum::default(); game.flows.len()],
            was_open: index_vec![false; game.branches.len()],
        }
    }

    /// Adds a playthrough that this tally has watched.
    pub(super) fn add(&mut self, end: &State) {
        self.playthroughs += 1;
        self.add_times(end);
        self.add_refusals(end);
        for (counter, histogram) in &mut self.totals {
            match end.count(*counter) {
                0 => {}
                seconds if *counter == Counter::Minutes => histogram.add(seconds / self.tick),
                count => histogram.add(count),
            }
        }
        for (histogram, value) in self.measures.iter_mut().zip(&end.measures) {
            value.iter().for_each(|&value| histogram.add(value));
        }
        self.idle.iter_mut_enumerated().for_each(|(queue, idle)| idle.add(end.jobs.idle_share(queue)));
        end.game.targets.indices().for_each(|target| self.add_raids(end, target));
        self.flows.iter_mut_enumerated().for_each(|(flow, sum)| sum.add(end.moved(flow)));
        self.was_open.iter_mut_enumerated().for_each(|(branch, was_open)| *was_open |= end.dice().was_open(branch));
    }

    fn add_times(&mut self, end: &State) {
        let add = |[raids, seconds, days, real_seconds]: &mut Times, moment: Moment| {
            raids.add(moment.raids);
            seconds.add(moment.seconds / self.tick);
            if end.game.calendar.is_some() {
                days.add(moment.day);
            }
            if end.game.can_have_jobs {
                real_seconds.add(moment.real_seconds);
            }
        };
        for ((times, reached), moment) in self.times.iter_mut().zip(&mut self.reached).zip(&end.times) {
            moment.iter().for_each(|&moment| add(times, moment));
            reached[end.outcome as usize] += u64::from(moment.is_some());
        }
        let part = self.endings.partition_point(|&(part, _)| part < end.played_as);
        add(&mut self.endings[part].1[end.outcome as usize], end.now());
        add(&mut self.dry_spells, end.dry_spell.longest);
        *self.dry_between.entry(end.dry_spell.between).or_default() += 1;
    }

    fn add_refusals(&mut self, end: &State) {
        let Some(refusal) = self.last_refusal.take() else { return };
        let weights = &end.game.weights[end.game.crew.recruit_weights];
        let units = end.game.units.iter().zip(weights.values.iter().zip(weights.branches()));
        for ((unit, (weight, branch)), shut_out) in units.zip(&mut self.shut_out) {
            let was_open = unit.unlock.is_none_or(|id| end.times[id].is_some_and(|since| since.raids <= refusal));
            // A formula's weight counts if it is never 0, or if this very playthrough could have drawn the type.
            let has_weight =
                || end.dice().was_open(branch) || weight.bounds(&|slot| end.game.widest_bounds(slot)).0 > 0.0;
            *shut_out += u64::from(end.times[unit.first].is_none() && was_open && has_weight());
        }
    }

    fn add_raids(&mut self, end: &State, target: TargetId) {
        let raids = end.count(Counter::RaidsOn(target));
        if raids == 0 {
            return;
        }
        let rolls = end.rolls_at(target);
        for (id, loot) in end.game.loot_of(target) {
            let sums = self.loot[id].get_or_insert_default();
            sums.per_raid.add(end.looted(loot), raids);
            sums.share.add(end.dice().times(loot.branch), rolls);
        }
        for (id, encounter) in end.game.encounters_of(target) {
            let (passed, met) = end.passes(encounter);
            self.passes[id].add(passed, met);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.playthroughs += other.playthroughs;
        self.histograms_mut().zip(other.histograms()).for_each(|(own, more)| own.merge(more));
        let counts = self.reached.iter_mut().flatten().chain(&mut self.shut_out);
        counts.zip(other.reached.iter().flatten().chain(&other.shut_out)).for_each(|(own, more)| *own += more);
        other.dry_between.iter().for_each(|(&between, count)| *self.dry_between.entry(between).or_default() += count);
        self.measures.iter_mut().zip(&other.measures).for_each(|(own, more)| own.merge(more));
        self.idle.iter_mut().zip(&other.idle).for_each(|(own, more)| own.merge(more));
        for (own, more) in self.loot.iter_mut().zip(&other.loot).filter_map(|(own, more)| Some((own, more.as_ref()?))) {
            let own = own.get_or_insert_default();
            own.per_raid.merge(&more.per_raid);
            own.share.merge(&more.share);
        }
        self.passes.iter_mut().zip(&other.passes).for_each(|(own, more)| own.merge(more));
        self.flows.iter_mut().zip(&other.flows).for_each(|(own, more)| own.merge(more));
        self.was_open.iter_mut().zip(&other.was_open).for_each(|(own, more)| *own |= more);
    }

    fn histograms(&self) -> impl Iterator<Item = &Histogram> {
        let times = self.endings.iter().flat_map(|(_, times)| times).chain(&self.times).chain([&self.dry_spells]);
        times.flatten().chain(self.totals.iter().map(|(_, histogram)| histogram)).chain(&self.hauls)
    }

    /// In the same order.
    fn histograms_mut(&mut self) -> impl Iterator<Item = &mut Histogram> {
        let times =
            self.endings.iter_mut().flat_map(|(_, times)| times).chain(&mut self.times).chain([&mut self.dry_spells]);
        times.flatten().chain(self.totals.iter_mut().map(|(_, histogram)| histogram)).chain(&mut self.hauls)
    }

    /// Over all metrics. Memory follows this.
    pub fn distinct_values(&self) -> usize {
        self.histograms()
            .map(Histogram::distinct)
            .chain(self.measures.iter().chain(&self.idle).map(RealHistogram::distinct))
            .sum()
    }
}
