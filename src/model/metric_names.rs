//! The names of a game's metrics, in both directions.

use rustc_hash::FxHashMap;

use super::{Clock, Counter, Event, Game, Ledger, Metric, Outcome, Rate, Series, Stat};

impl Game {
    pub fn counters(&self) -> impl Iterator<Item = Counter> + '_ {
        let per_resource = |resource| Ledger::ALL.map(|entry| Counter::Resource(entry, resource));
        std::iter::once(Counter::Raids)
            .chain(self.targets.indices().map(Counter::RaidsOn))
            .chain([Counter::Minutes, Counter::Recruits, Counter::Deserters, Counter::MissedUpkeeps])
            .chain(self.resources.indices().flat_map(per_resource))
    }

    /// Every series with one value for each playthrough. Hours are left out, being minutes again.
    pub fn playthrough_series(&self) -> impl Iterator<Item = Series> + '_ {
        let times = |id| [Clock::Raids, Clock::Minutes].map(|clock| Series::Time(id, clock));
        self.milestones.indices().flat_map(times).chain(self.counters().map(Series::Total))
    }

    /// Every metric that reports list, in their order.
    pub fn metrics(&self) -> impl Iterator<Item = Metric> + '_ {
        self.metrics_with(Stat::reported())
    }

    fn metrics_with(&self, stats: impl Iterator<Item = Stat> + Clone + 'static) -> impl Iterator<Item = Metric> + '_ {
        let stats_of = move |series| stats.clone().map(move |stat| Metric::Stat(series, stat));
        let (of_time, of_haul) = (stats_of.clone(), stats_of.clone());
        let milestones = self.milestones.indices().flat_map(move |id| {
            let times = Clock::ALL.map(|clock| of_time(Series::Time(id, clock))).into_iter().flatten();
            std::iter::once(Metric::Share(Event::Reached(id))).chain(times)
        });
        let loot = move |id| of_haul(Series::Haul(id)).chain([Metric::Rate(Rate::LootShare(id))]);
        milestones
            .chain(Outcome::ALL.map(|outcome| Metric::Share(Event::Ended(outcome))))
            .chain(self.counters().map(Series::Total).flat_map(stats_of))
            .chain(self.loot.indices().flat_map(loot))
            .chain(self.hazards.indices().map(|id| Metric::Rate(Rate::Pass(id))))
    }

    pub fn counter_name(&self, counter: Counter) -> String {
        match counter {
            Counter::Raids => "raids".into(),
            Counter::RaidsOn(target) => format!("raids.{}", self.targets[target].name),
            Counter::Minutes => "minutes".into(),
            Counter::Recruits => "recruits".into(),
            Counter::Deserters => "deserters".into(),
            Counter::MissedUpkeeps => "missed_upkeeps".into(),
            Counter::Resource(entry, resource) => format!("{}.{}", entry.name(), self.resources[resource].name),
        }
    }

    pub fn series_name(&self, series: Series) -> String {
        match series {
            Series::Time(milestone, clock) => format!("{}.{}", self.milestones[milestone].name, clock.name()),
            Series::Total(counter) => format!("total.{}", self.counter_name(counter)),
            Series::Haul(loot) => {
                let loot = &self.loot[loot];
                format!("loot.{}.{}", self.targets[loot.target].name, self.resources[loot.resource].name)
            }
        }
    }

    pub fn metric_name(&self, metric: Metric) -> String {
        match metric {
            Metric::Share(Event::Reached(milestone)) => format!("{}.reached", self.milestones[milestone].name),
            Metric::Share(Event::Ended(outcome)) => format!("outcome.{}", outcome.name()),
            Metric::Stat(series, stat) => format!("{}.{}", self.series_name(series), stat.name()),
            Metric::Rate(Rate::LootShare(loot)) => format!("{}.share", self.series_name(Series::Haul(loot))),
            Metric::Rate(Rate::Pass(hazard)) => {
                let hazard = &self.hazards[hazard];
                format!(
                    "encounter.{}.{}.pass_rate",
                    self.targets[hazard.target].name, self.encounters[hazard.encounter]
                )
            }
        }
    }
}

/// An index from names to metrics. It holds each series once, under its mean.
#[derive(Debug)]
pub struct MetricNames(FxHashMap<String, Metric>);

impl MetricNames {
    pub fn of(game: &Game) -> Self {
        Self(game.metrics_with([Stat::Mean].into_iter()).map(|metric| (game.metric_name(metric), metric)).collect())
    }

    pub fn find(&self, name: &str) -> Option<Metric> {
        self.0.get(name).copied().or_else(|| {
            let (series, stat) = name.rsplit_once('.')?;
            match self.0.get(&format!("{series}.mean"))? {
                Metric::Stat(series, _) => Some(Metric::Stat(*series, Stat::named(stat)?)),
                _ => None,
            }
        })
    }

    /// Valid names that are worth comparing with a wrong one: each series appears with the statistic that was meant.
    pub fn alternatives(&self, wrong: &str) -> Vec<String> {
        let last = wrong.rsplit('.').next().unwrap_or_default();
        let stat = match last {
            "median" => Stat::MEDIAN,
            "stdev" | "std" | "stddev" => Stat::Sd,
            "p0" => Stat::Min,
            "p100" => Stat::Max,
            other => Stat::named(other).unwrap_or(Stat::Mean),
        };
        let with_stat = |name: &String| match name.strip_suffix(".mean") {
            Some(series) => format!("{series}.{}", stat.name()),
            None => name.clone(),
        };
        self.0.keys().map(with_stat).collect()
    }
}
