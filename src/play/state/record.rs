//! What a finished playthrough adds to each metric.

use super::State;
use crate::model::*;
use crate::stats::Observed;

impl State<'_> {
    /// The clocks are counted in seconds.
    pub fn count(&self, counter: Counter) -> u64 {
        let count = match counter {
            Counter::Minutes => return self.play_clock,
            Counter::RealHours => return self.real_clock,
            Counter::Mishap(mishap) => return self.mishaps[mishap as usize],
            Counter::Raids => self[Quantity::Raids],
            Counter::RaidsOn(target) => self[Quantity::RaidsOn(target)],
            Counter::Days => self[Quantity::Day],
            Counter::Sessions => self[Quantity::Sessions],
            Counter::Recruits => self[Quantity::Recruits],
            Counter::Count(counted) => self[Quantity::Count(counted)],
            Counter::Resource(column, resource) => self.total(column, resource),
        };
        as_count(count)
    }

    pub fn is_true(&self, fact: Fact) -> bool {
        match fact {
            Fact::Reached(milestone) => self.times[milestone].is_some(),
            Fact::ReachedBy(milestone, clock, by) => {
                self.times[milestone].is_some_and(|moment| moment.on(clock) <= by.saturating_mul(clock.per()))
            }
            Fact::Measured(measure) => self.measures[measure].is_some(),
            Fact::Ended(outcome) => self.outcome == outcome,
        }
    }

    /// The units of a loot entry, over all raids.
    pub fn looted(&self, loot: &Loot) -> u64 {
        match loot.prize {
            Prize::Resource(account, _) => self.moved(account.flow),
            Prize::Event(_) | Prize::Nothing => self.dice().times(loot.branch),
        }
    }

    /// The loot rolls that were made at a target.
    pub fn rolls_at(&self, target: TargetId) -> u64 {
        self.game.loot_of(target).map(|(_, loot)| self.dice().times(loot.branch)).sum()
    }

    /// How often an encounter was passed, and how often met.
    pub fn passes(&self, encounter: &Encounter) -> (u64, u64) {
        let [passed, failed] = [true, false].map(|side| self.dice().times(encounter.passes.side(side)));
        (passed, passed + failed)
    }

    /// This playthrough's part in a metric: a sum, and how many observations or chances it holds.
    pub fn part_in(&self, metric: Metric) -> (Observed, u64) {
        let game = self.game;
        let (sum, count) = match metric {
            Metric::Share(fact) => (self.is_true(fact).into(), 1),
            Metric::Rate(Rate::LootShare(id)) => {
                (self.dice().times(game.loot[id].branch), self.rolls_at(game.loot[id].target))
            }
            Metric::Rate(Rate::Pass(id)) => self.passes(&game.encounters[id]),
            Metric::Stat(Series::Time(id, clock) | Series::ReachedTime(id, clock), _) => {
                self.times[id].map_or((0, 0), |moment| (moment.on(clock), 1))
            }
            Metric::Stat(Series::Total(counter), _) => (self.count(counter), 1),
            Metric::Stat(Series::Haul(id), _) => {
                (self.looted(&game.loot[id]), self.count(Counter::RaidsOn(game.loot[id].target)))
            }
            Metric::Stat(Series::DrySpell(clock), _) => (self.dry_spell.longest.on(clock), 1),
            Metric::Stat(Series::Idle(id), _) => return (Observed::Real(self.jobs.idle_share(id)), 1),
            Metric::Stat(Series::Measure(id) | Series::ReachedMeasure(id), _) => {
                return (Observed::Real(self.measures[id].unwrap_or(0.0)), self.measures[id].is_some().into());
            }
        };
        (sum.into(), count)
    }

    /// In its reported unit, for a series with at most one value in a playthrough.
    pub fn value_of(&self, series: Series) -> Option<f64> {
        let (value, count) = self.part_in(Metric::Stat(series, Stat::Mean));
        (count > 0).then(|| value.number() / series.per() as f64)
    }
}
