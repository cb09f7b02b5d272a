//! The estimates for one policy.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::endings::{Endings, Lazy, SortedEndings};
use super::variation::Variation;
use crate::batch::{Control, FarLuck, LootTally, Stop, Tally, tally};
use crate::model::*;
use crate::play::Engine;
use crate::stats::{Confidence, Distribution, Estimate, RatioSums, wilson};

static NEVER_RAIDED: LazyLock<LootTally> = LazyLock::new(LootTally::default);

/// A finished tally. Each distribution is sorted when it is first asked for.
#[derive(Debug)]
pub struct Results {
    tally: Tally,
    pub(super) variation: Variation,
    pub(super) far_luck: Arc<FarLuck>,
    times: Vec<[Lazy; Clock::STORED]>,
    /// Of the whole, and then of each part.
    endings: Vec<SortedEndings>,
    totals: FxHashMap<Counter, (usize, Lazy)>,
    dry_spells: [Lazy; Clock::STORED],
    measures: Vec<Lazy>,
    idle: Vec<Lazy>,
    /// Each with its target.
    hauls: Vec<(TargetId, Lazy)>,
}

impl Results {
    /// Plays the first so many playthroughs, and beside them looks for what they may miss.
    pub fn play(engine: &Engine, policy: PolicyId, seed: u64, count: u64, control: &Control) -> Result<Self, Stop> {
        let (far_luck, tally) = rayon::join(
            || FarLuck::find(engine.game, policy, seed, control),
            || tally(engine, policy, seed, 0..count, control),
        );
        Ok(Self::new(engine.game, tally?).knowing(far_luck?.into()))
    }

    /// With the playthroughs up to this many added.
    pub fn played_on(&self, engine: &Engine, seed: u64, count: u64, control: &Control) -> Result<Self, Stop> {
        let mut all = tally(engine, self.tally.policy, seed, self.playthroughs()..count, control)?;
        all.merge(&self.tally);
        Ok(Self::new(engine.game, all).knowing(self.far_luck.clone()))
    }

    /// With what luck could bring beyond a tally that was played with the game's own seed.
    pub fn with_far_luck(game: &Game, tally: Tally, control: &Control) -> Result<Self, Stop> {
        let far_luck = FarLuck::find(game, tally.policy, game.run.seed, control)?;
        Ok(Self::new(game, tally).knowing(far_luck.into()))
    }

    fn knowing(self, far_luck: Arc<FarLuck>) -> Self {
        Self { far_luck, ..self }
    }

    /// Its intervals know only the sample. That is enough to search with, and not to report.
    pub fn new(game: &Game, tally: Tally) -> Self {
        Self {
            variation: Variation::new(game, &tally),
            far_luck: Arc::default(),
            times: vec![Default::default(); tally.times.len()],
            endings: vec![Default::default(); 1 + tally.endings.len()],
            totals: tally
                .totals
                .iter()
                .enumerate()
                .map(|(place, &(counter, _))| (counter, (place, Lazy::new())))
                .collect(),
            dry_spells: Default::default(),
            measures: vec![Lazy::new(); tally.measures.len()],
            idle: vec![Lazy::new(); tally.idle.len()],
            hauls: game.loot.iter().map(|loot| (loot.target, Lazy::new())).collect(),
            tally,
        }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn playthroughs(&self) -> u64 {
        self.tally.playthroughs
    }

    pub fn endings(&self) -> Endings<'_> {
        Endings { parts: &self.tally.endings, sorted: &self.endings[0] }
    }

    /// Each part of a mix that was drawn at all.
    pub fn endings_by_part(&self) -> impl Iterator<Item = (PolicyId, Endings<'_>)> {
        let parts = self.tally().endings.chunks(1).zip(&self.endings[1..]);
        parts.map(|(parts, sorted)| (parts[0].0, Endings { parts, sorted })).filter(|(_, part)| part.playthroughs() > 0)
    }

    /// How many playthroughs ended like this without having reached the milestone.
    pub fn missed(&self, milestone: MilestoneId, outcome: Outcome) -> u64 {
        self.endings().count(outcome) - self.tally().reached[milestone][outcome as usize]
    }

    pub fn distribution(&self, series: Series) -> Distribution<'_> {
        let (tally, n) = (&self.tally, self.playthroughs());
        let sorted = match series {
            Series::Time(id, clock) => {
                self.times[id.index()][clock.place()].get_or_init(|| tally.times[id][clock.place()].out_of(n).into())
            }
            Series::Total(counter) => {
                let (place, sorted) = &self.totals[&counter];
                sorted.get_or_init(|| tally.totals[*place].1.padded_to(n).into())
            }
            Series::Haul(id) => {
                let (target, sorted) = &self.hauls[id.index()];
                let raids = || self.distribution(Series::Total(Counter::RaidsOn(*target))).total() as u64;
                sorted.get_or_init(|| tally.hauls[id].padded_to(raids()).into())
            }
            Series::DrySpell(clock) => {
                self.dry_spells[clock.place()].get_or_init(|| tally.dry_spells[clock.place()].out_of(n).into())
            }
            Series::Measure(id) => self.measures[id.index()].get_or_init(|| tally.measures[id].sorted().into()),
            Series::Idle(id) => self.idle[id.index()].get_or_init(|| tally.idle[id].sorted().into()),
            Series::ReachedTime(..) | Series::ReachedMeasure(_) => {
                return self.distribution(series.tallied()).of_those_with_a_value();
            }
        };
        sorted.per(series.per())
    }

    /// Of how many playthroughs it is true.
    pub fn count(&self, fact: Fact) -> u64 {
        match fact {
            Fact::Reached(milestone) => self.distribution(Series::Time(milestone, Clock::Raids)).count(),
            Fact::ReachedBy(milestone, clock, by) => {
                self.distribution(Series::Time(milestone, clock)).at_most(by as f64)
            }
            Fact::Measured(measure) => self.distribution(Series::Measure(measure)).count(),
            Fact::Ended(outcome) => self.endings().count(outcome),
        }
    }

    /// From the count, so that it rounds as the same players' share does under another name.
    pub fn share_without(&self, fact: Fact) -> f64 {
        (self.playthroughs() - self.count(fact)) as f64 / self.playthroughs() as f64
    }

    pub fn share(&self, fact: Fact) -> f64 {
        self.count(fact) as f64 / self.playthroughs() as f64
    }

    fn loot(&self, id: LootId) -> &LootTally {
        self.tally.loot[id].as_deref().unwrap_or(&NEVER_RAIDED)
    }

    pub fn rate(&self, rate: Rate) -> &RatioSums {
        match rate {
            Rate::LootShare(loot) => &self.loot(loot).share,
            Rate::Pass(encounter) => &self.tally.passes[encounter],
        }
    }

    pub fn value(&self, metric: Metric) -> Option<f64> {
        match metric {
            Metric::Share(fact) => Some(self.share(fact)),
            Metric::Rate(rate) => self.rate(rate).ratio(),
            Metric::Stat(series, Stat::Mean) => self.distribution(series).mean(),
            Metric::Stat(series, Stat::Sd) => self.distribution(series).sd(),
            Metric::Stat(series, Stat::Min) => self.distribution(series).min(),
            Metric::Stat(series, Stat::Max) => self.distribution(series).max(),
            Metric::Stat(series, Stat::Percentile(percent)) => self.distribution(series).percentile(percent),
        }
    }

    /// With the 95% interval of the reports.
    pub fn estimate(&self, metric: Metric) -> Estimate {
        self.estimate_at(metric, Confidence::REPORTS)
    }

    pub fn estimate_at(&self, metric: Metric, confidence: Confidence) -> Estimate {
        let n = self.playthroughs();
        match metric {
            Metric::Share(fact) => Estimate::between(self.share(fact), wilson(self.count(fact), n, confidence), n),
            Metric::Rate(rate) => self.rate(rate).share_estimate(confidence),
            Metric::Stat(series, Stat::Mean) => {
                let step = if self.is_flat(series) { self.room_for_a_step(series, confidence) } else { Some(0.0) };
                let estimate = self.mean_estimate(series, confidence).widened(step, step);
                if metric.can_be_negative() { estimate } else { estimate.never_negative() }
            }
            Metric::Stat(series, Stat::Percentile(percent)) if metric.has_interval() => {
                self.distribution(series).percentile_estimate(percent, confidence)
            }
            Metric::Stat(series, _) => {
                Estimate::without_interval(self.value(metric), self.distribution(series).count())
            }
        }
    }

    /// Whether the sample gives its mean no spread.
    pub fn is_flat(&self, series: Series) -> bool {
        match series {
            Series::Haul(loot) => {
                let Estimate { low, high, .. } = self.loot(loot).per_raid.estimate(Confidence::REPORTS);
                low == high
            }
            _ => self.distribution(series).min() == self.distribution(series).max(),
        }
    }

    /// With the interval that the spread of the sample alone gives.
    pub(super) fn mean_as_seen(&self, series: Series, confidence: Confidence) -> Estimate {
        match series {
            Series::Haul(loot) => self.loot(loot).per_raid.estimate(confidence),
            _ => self.distribution(series).mean_estimate(confidence),
        }
    }
}
