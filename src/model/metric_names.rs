//! The metrics that a game has, and their names, in both directions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

const DRY_SPELL: &str = "dry_spell";

impl Game {
    pub fn clocks(&self) -> &'static [Clock] {
        use Clock::*;
        match (self.calendar.is_some(), self.can_have_jobs) {
            (false, false) => &[Raids, Minutes, Hours],
            (false, true) => &[Raids, Minutes, Hours, RealHours],
            (true, false) => &[Raids, Minutes, Hours, Days],
            (true, true) => &[Raids, Minutes, Hours, Days, RealHours],
        }
    }

    /// Without hours, which are minutes again.
    pub fn stored_clocks(&self) -> impl Iterator<Item = Clock> + Clone + use<> {
        self.clocks().iter().copied().filter(|&clock| clock != Clock::Hours)
    }

    pub fn outcomes(&self) -> &'static [Outcome] {
        &Outcome::ALL[..if self.can_quit() { 4 } else { 3 }]
    }

    /// A milestone of the scenario's own by that name takes the place of the built-in metric.
    pub fn has_dry_spell(&self) -> bool {
        self.milestones.iter().all(|milestone| milestone.name != DRY_SPELL)
    }

    /// Those that every game has. They come first wherever counters are columns.
    fn basic_counters(&self) -> impl Iterator<Item = Counter> + '_ {
        let columns = Column::ALL.into_iter().filter(|&column| column != Column::Granted);
        std::iter::once(Counter::Raids)
            .chain(self.targets.indices().map(Counter::RaidsOn))
            .chain([Counter::Minutes, Counter::Recruits])
            .chain([Mishap::Deserter, Mishap::MissedUpkeep].map(Counter::Mishap))
            .chain(
                self.resources
                    .indices()
                    .flat_map(move |id| columns.clone().map(move |column| Counter::Resource(column, id))),
            )
    }

    /// Those of the mechanics that this game uses.
    fn further_counters(&self) -> impl Iterator<Item = Counter> + '_ {
        let applies = |mishap: &Mishap| match mishap {
            Mishap::Deserter | Mishap::MissedUpkeep => false,
            Mishap::TurnedAway => !self.units.is_empty(),
            Mishap::Injury => self.has_effect(|effect| matches!(effect, Effect::Injure(..))),
            Mishap::Removal => {
                self.has_effect(|effect| matches!(effect, Effect::Remove(_) | Effect::RemoveFromCrew(_)))
            }
            Mishap::Abort => self.has_effect(|effect| matches!(effect, Effect::Abort)),
        };
        let grants = self.grants_anything();
        let granted = self.resources.indices().filter(move |_| grants).map(|id| Counter::Resource(Column::Granted, id));
        (granted.chain(Mishap::ALL.into_iter().filter(applies).map(Counter::Mishap)))
            .chain(self.events_and_purchases().map(Counter::Count))
            .chain(self.calendar.iter().flat_map(|_| [Counter::Days, Counter::Sessions]))
            .chain(self.can_have_jobs.then_some(Counter::RealHours))
    }

    pub fn grants_anything(&self) -> bool {
        self.flows.iter().any(|flow| flow.column == Column::Granted)
    }

    pub fn counters(&self) -> impl Iterator<Item = Counter> + '_ {
        self.basic_counters().chain(self.further_counters())
    }

    /// Every series with at most one value for each playthrough, in the order of the columns of `playthroughs.csv`.
    pub fn playthrough_series(&self) -> impl Iterator<Item = Series> + '_ {
        let times = |id| [Clock::Raids, Clock::Minutes].map(|clock| Series::Time(id, clock));
        let days = self.calendar.iter().flat_map(|_| self.milestones.indices().map(|id| Series::Time(id, Clock::Days)));
        let has_dry_spell = self.has_dry_spell();
        (self.milestones.indices().flat_map(times))
            .chain(self.counters().map(Series::Total))
            .chain(days)
            .chain(self.stored_clocks().filter(move |_| has_dry_spell).map(Series::DrySpell))
            .chain(self.measures.indices().map(Series::Measure))
            .chain(
                self.milestones.indices().filter(|_| self.can_have_jobs).map(|id| Series::Time(id, Clock::RealHours)),
            )
            .chain(self.queues.indices().map(Series::Idle))
    }

    /// Every metric that reports list, in their order. Those that only a check names come last.
    pub fn metrics(&self) -> impl Iterator<Item = Metric> + '_ {
        let is_listed = |metric: &Metric| match metric {
            Metric::Share(Fact::ReachedBy(..)) => false,
            Metric::Stat(series, stat) => !series.is_among_reached() && Stat::reported().any(|listed| listed == *stat),
            Metric::Share(_) | Metric::Rate(_) => true,
        };
        let mut seen = FxHashSet::default();
        let checked = self.checks.iter().map(|check| check.metric);
        self.metrics_with(Stat::reported())
            .chain(checked.filter(move |metric| !is_listed(metric) && seen.insert(*metric)))
    }

    fn metrics_with(&self, stats: impl Iterator<Item = Stat> + Clone + 'static) -> impl Iterator<Item = Metric> + '_ {
        let stats_of = move |series| stats.clone().map(move |stat| Metric::Stat(series, stat));
        let [of_time, of_haul, of_measure, of_dry_spell, of_queue] = [(); 5].map(|()| stats_of.clone());
        let milestones = self.milestones.indices().flat_map(move |id| {
            let times = self.clocks().iter().map(move |&clock| Series::Time(id, clock));
            std::iter::once(Metric::Share(Fact::Reached(id))).chain(times.flat_map(of_time.clone()))
        });
        let loot = move |id| of_haul(Series::Haul(id)).chain([Metric::Rate(Rate::LootShare(id))]);
        let measure = move |(id, measure): (MeasureId, &Measure)| {
            let reached = measure.at.is_some().then_some(Metric::Share(Fact::Measured(id)));
            reached.into_iter().chain(of_measure(Series::Measure(id)))
        };
        let dry_clocks = if self.has_dry_spell() { self.clocks() } else { &[] };
        milestones
            .chain(self.outcomes().iter().map(|&outcome| Metric::Share(Fact::Ended(outcome))))
            .chain(self.counters().map(Series::Total).flat_map(stats_of))
            .chain(self.loot.indices().flat_map(loot))
            .chain(self.encounters.indices().map(|id| Metric::Rate(Rate::Pass(id))))
            .chain(dry_clocks.iter().map(|&clock| Series::DrySpell(clock)).flat_map(of_dry_spell))
            .chain(self.measures.iter_enumerated().flat_map(measure))
            .chain(self.queues.indices().map(Series::Idle).flat_map(of_queue))
    }

    pub fn counter_name(&self, counter: Counter) -> String {
        match counter {
            Counter::Raids => "raids".into(),
            Counter::RaidsOn(target) => format!("raids.{}", self.targets[target].name),
            Counter::Minutes => "minutes".into(),
            Counter::Days => "days".into(),
            Counter::RealHours => "real_hours".into(),
            Counter::Sessions => "sessions".into(),
            Counter::Recruits => "recruits".into(),
            Counter::Mishap(mishap) => mishap.name().into(),
            Counter::Count(counted) => format!("count.{}", self.name_of(counted)),
            Counter::Resource(column, resource) => format!("{}.{}", column.name(), self.resources[resource].name),
        }
    }

    pub fn series_name(&self, series: Series) -> String {
        match series {
            Series::Time(milestone, clock) => format!("{}.{}", self.milestones[milestone].name, clock.name()),
            Series::Total(counter) => format!("total.{}", self.counter_name(counter)),
            Series::Haul(id) => format!("loot.{}.{}", self.targets[self.loot[id].target].name, self.loot_name(id)),
            Series::DrySpell(clock) => format!("{DRY_SPELL}.{}", clock.name()),
            Series::Measure(id) => format!("measure.{}", self.measures[id].name),
            Series::Idle(id) => format!("queue.{}.idle", self.queues[id].name),
            Series::ReachedTime(id, clock) => format!("{}.reached.{}", self.milestones[id].name, clock.name()),
            Series::ReachedMeasure(id) => format!("measure.{}.reached", self.measures[id].name),
        }
    }

    pub fn metric_name(&self, metric: Metric) -> String {
        match metric {
            Metric::Share(Fact::Reached(milestone)) => format!("{}.reached", self.milestones[milestone].name),
            Metric::Share(Fact::ReachedBy(id, clock, by)) => {
                format!("{}.by_{by}", self.series_name(Series::Time(id, clock)))
            }
            Metric::Share(Fact::Measured(id)) => format!("{}.reached", self.series_name(Series::Measure(id))),
            Metric::Share(Fact::Ended(outcome)) => format!("outcome.{}", outcome.name()),
            Metric::Stat(series, stat) => format!("{}.{}", self.series_name(series), stat.name()),
            Metric::Rate(Rate::LootShare(loot)) => format!("{}.share", self.series_name(Series::Haul(loot))),
            Metric::Rate(Rate::Pass(id)) => {
                let target = &self.targets[self.encounters[id].target].name;
                format!("encounter.{target}.{}.pass_rate", self.encounter_name(id))
            }
        }
    }
}

/// An index from names to metrics. It holds each series once, under its mean.
#[derive(Debug)]
pub struct MetricNames(FxHashMap<String, Metric>);

/// The series and what follows it, which may have a point of its own, as `p99.9` does.
fn split(name: &str) -> Option<(&str, &str)> {
    let (series, last) = name.rsplit_once('.')?;
    let is_decimals = last.bytes().all(|byte| byte.is_ascii_digit());
    let point = if is_decimals { series.rfind('.')? } else { series.len() };
    Some((&name[..point], &name[point + 1..]))
}

impl MetricNames {
    pub fn of(game: &Game) -> Self {
        Self(game.metrics_with([Stat::Mean].into_iter()).map(|metric| (game.metric_name(metric), metric)).collect())
    }

    pub fn find(&self, name: &str) -> Option<Metric> {
        self.0.get(name).copied().or_else(|| {
            let (series, last) = split(name)?;
            match (self.series(series).or_else(|| self.among_reached(series))?, last.strip_prefix("by_")) {
                (Series::Time(milestone, clock), Some(by)) => {
                    Some(Metric::Share(Fact::ReachedBy(milestone, clock, by.replace('_', "").parse().ok()?)))
                }
                (series, _) => Some(Metric::Stat(series, Stat::named(last)?)),
            }
        })
    }

    fn series(&self, name: &str) -> Option<Series> {
        if let Metric::Stat(series, _) = *self.0.get(&format!("{name}.mean"))? { Some(series) } else { None }
    }

    /// For `MILESTONE.reached.CLOCK` and `measure.NAME.reached`.
    fn among_reached(&self, name: &str) -> Option<Series> {
        let (subject, clock) = name.rsplit_once(".reached")?;
        match (self.series(&format!("{subject}{clock}"))?, clock.rfind('.')) {
            (Series::Time(milestone, clock), Some(0)) => Some(Series::ReachedTime(milestone, clock)),
            (Series::Measure(measure), _) if clock.is_empty() => Some(Series::ReachedMeasure(measure)),
            _ => None,
        }
    }

    /// Valid names that are worth comparing with a wrong one: each series appears with the statistic that was meant.
    pub fn alternatives(&self, wrong: &str) -> Vec<String> {
        let last = split(wrong).map_or("", |(_, last)| last);
        let by = last.strip_prefix("by").and_then(|by| by.trim_start_matches('_').parse::<u64>().ok());
        let stat = match last {
            "median" => Stat::MEDIAN,
            "stdev" | "std" | "stddev" => Stat::Sd,
            "p0" => Stat::Min,
            "p100" => Stat::Max,
            other => Stat::named(&other.replace(['_', ','], ".")).unwrap_or(Stat::Mean),
        };
        let among_reached = wrong.contains(".reached.");
        let meant = |(name, metric): (&String, &Metric)| match (name.strip_suffix(".mean"), metric, by) {
            (Some(series), Metric::Stat(Series::Time(_, clock), _), None) if among_reached => {
                format!("{}reached.{}.{}", series.trim_end_matches(clock.name()), clock.name(), stat.name())
            }
            (Some(series), Metric::Stat(Series::Measure(_), _), _) if among_reached => {
                format!("{series}.reached.{}", stat.name())
            }
            (Some(series), Metric::Stat(Series::Time(..), _), Some(by)) => format!("{series}.by_{by}"),
            (Some(series), ..) => format!("{series}.{}", stat.name()),
            (None, ..) => name.clone(),
        };
        self.0.iter().map(meant).collect()
    }
}
