//! The estimates for one policy.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::batch::Tally;
use crate::model::{Clock, Counter, Event, Metric, Rate, Series, Stat, TargetId};
use crate::stats::{Confidence, Distribution, Estimate, RatioSums, wilson};

/// A finished tally. Each distribution is sorted when it is first asked for.
#[derive(Debug)]
pub struct Results {
    tally: Tally,
    times: Vec<[OnceLock<Distribution>; 2]>,
    totals: FxHashMap<Counter, (usize, OnceLock<Distribution>)>,
    /// Each with its target, and its place in that target's table.
    hauls: Vec<(TargetId, usize, OnceLock<Distribution>)>,
}

impl From<Tally> for Results {
    fn from(tally: Tally) -> Self {
        let total = |(place, &(counter, _))| (counter, (place, OnceLock::new()));
        Self {
            times: vec![Default::default(); tally.times.len()],
            totals: tally.totals.iter().enumerate().map(total).collect(),
            hauls: tally
                .hauls
                .iter_enumerated()
                .flat_map(|(target, table)| (0..table.len()).map(move |place| (target, place, OnceLock::new())))
                .collect(),
            tally,
        }
    }
}

impl Results {
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn playthroughs(&self) -> u64 {
        self.tally.playthroughs
    }

    /// In stored whole numbers: see [`Series::per`].
    pub fn distribution(&self, series: Series) -> &Distribution {
        match series {
            Series::Time(milestone, clock) => {
                let unit = usize::from(clock != Clock::Raids);
                let sort = || self.tally.times[milestone][unit].out_of(self.playthroughs());
                self.times[milestone.index()][unit].get_or_init(sort)
            }
            Series::Total(counter) => {
                let (place, sorted) = &self.totals[&counter];
                sorted.get_or_init(|| self.tally.totals[*place].1.padded_to(self.playthroughs()))
            }
            Series::Haul(loot) => {
                let (target, place, sorted) = &self.hauls[loot.index()];
                let hauls = &self.tally.hauls[*target][*place];
                sorted.get_or_init(|| hauls.out_of(hauls.count()))
            }
        }
    }

    /// In how many playthroughs it happened.
    pub fn count(&self, event: Event) -> u64 {
        match event {
            Event::Reached(milestone) => self.distribution(Series::Time(milestone, Clock::Raids)).count(),
            Event::Ended(outcome) => self.tally.outcomes[outcome as usize],
        }
    }

    pub fn share(&self, event: Event) -> f64 {
        self.count(event) as f64 / self.playthroughs() as f64
    }

    pub fn rate(&self, rate: Rate) -> &RatioSums {
        match rate {
            Rate::LootShare(loot) => &self.tally.loot[loot].share,
            Rate::Pass(hazard) => &self.tally.passes[hazard],
        }
    }

    pub fn value(&self, metric: Metric) -> Option<f64> {
        let (series, stat) = match metric {
            Metric::Share(event) => return Some(self.share(event)),
            Metric::Rate(rate) => return self.rate(rate).ratio(),
            Metric::Stat(series, stat) => (series, stat),
        };
        let (values, per) = (self.distribution(series), series.per());
        let scaled = |value: u64| value as f64 / per;
        match stat {
            Stat::Mean => values.mean(per),
            Stat::Sd => values.sd(per),
            Stat::Min => values.min().map(scaled),
            Stat::Max => values.max().map(scaled),
            Stat::Percentile(percent) => values.percentile(percent).map(scaled),
        }
    }

    /// With the 95% interval of the reports.
    pub fn estimate(&self, metric: Metric) -> Estimate {
        self.estimate_at(metric, Confidence::REPORTS)
    }

    pub fn estimate_at(&self, metric: Metric, confidence: Confidence) -> Estimate {
        let n = self.playthroughs();
        match metric {
            Metric::Share(event) => Estimate::between(self.share(event), wilson(self.count(event), n, confidence), n),
            Metric::Rate(rate) => self.rate(rate).share_estimate(confidence),
            Metric::Stat(Series::Haul(loot), Stat::Mean) => self.tally.loot[loot].per_raid.estimate(confidence),
            Metric::Stat(series, Stat::Mean) => self.distribution(series).mean_estimate(series.per(), confidence),
            Metric::Stat(series, Stat::Percentile(percent)) if metric.has_interval() => {
                self.distribution(series).percentile_estimate(percent, series.per(), confidence)
            }
            Metric::Stat(series, _) => {
                Estimate::without_interval(self.value(metric), self.distribution(series).count())
            }
        }
    }
}
