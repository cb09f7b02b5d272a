//! Tells the results of a replay from those of ordinary playthroughs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::as_watched;
use super::replay::{NO_VALUE, Replay, hull};
use crate::model::*;

/// How many times the span of ordinary results one has to lie beyond them to be worth more replays, unless it is checked.
const ALARMING_SPANS: f64 = 12.0;
/// Stands in for the span of a value that never varied, in multiples of the value.
const FLAT_SPAN: f64 = 4.0;

fn checks_on(game: &Game, policy: PolicyId) -> impl Iterator<Item = &Check> {
    // No far result moves a percentile.
    let can_be_moved = |check: &&Check| !matches!(check.metric, Metric::Stat(_, Stat::Percentile(_)));
    let is_about = move |check: &&Check| check.policies.contains(&policy) || check.relative_to == Some(policy);
    game.checks.iter().filter(is_about).filter(can_be_moved)
}

/// A share has an exact interval, so only "never" and "always" are at the mercy of a far result.
fn is_at_stake(check: &Check) -> bool {
    !check.metric.is_share() || check.max == Some(0.0) || check.min == Some(1.0)
}

pub fn watched_metrics(game: &Game, policy: PolicyId) -> Vec<Metric> {
    let means = game.metrics().filter(|metric| matches!(metric, Metric::Stat(_, Stat::Mean))).map(as_watched);
    let checked = checks_on(game, policy).filter(|check| is_at_stake(check)).map(|check| as_watched(check.metric));
    let mut listed = FxHashSet::default();
    means.chain(checked).filter(|&metric| listed.insert(metric)).collect()
}

/// From the least pressing to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    None,
    ForAReport,
    ForACheck,
}

struct Limits {
    /// A value outside these is a far result.
    ordinary: Bounds,
    /// One outside these raises the alarm.
    harmless: Bounds,
    alarm: Alarm,
}

/// For each watched metric.
pub struct Yardstick(Vec<Limits>);

fn outside((low, high): Bounds, (least, most): Bounds) -> impl Iterator<Item = f64> {
    [(least < low).then_some(least), (most > high).then_some(most)].into_iter().flatten()
}

/// How many of some ordinary playthroughs may have had rare luck.
pub fn outliers_among(replays: &[Replay]) -> usize {
    replays.len() / 12
}

/// Without the outliers at either end.
fn usual_bounds(replays: &[Replay], metric: usize) -> Bounds {
    let (mut lows, mut highs): (Vec<f64>, Vec<f64>) = replays.iter().map(|replay| replay.values[metric]).unzip();
    lows.sort_by(f64::total_cmp);
    highs.sort_by(|a, b| b.total_cmp(a));
    lows.into_iter().zip(highs).nth(outliers_among(replays)).filter(|(low, high)| low <= high).unwrap_or(NO_VALUE)
}

impl Yardstick {
    pub fn new(game: &Game, policy: PolicyId, metrics: &[Metric], ordinary: &[Replay]) -> Self {
        let mut checks = FxHashMap::<Metric, Vec<&Check>>::default();
        for check in checks_on(game, policy).filter(|check| is_at_stake(check)) {
            checks.entry(as_watched(check.metric)).or_default().push(check);
        }
        let limits = |(place, metric): (usize, &Metric)| {
            let seen @ (low, high) = usual_bounds(ordinary, place);
            let span = (high - low).max(0.0);
            let ordinary = (low - span, high + span);
            let Some(checks) = checks.get(metric) else {
                let far = ALARMING_SPANS * if span > 0.0 { span } else { FLAT_SPAN * high.abs().max(1.0) };
                let harmless = if low <= high { (low - far, high + far) } else { ANYTHING };
                return Limits { ordinary, harmless, alarm: Alarm::ForAReport };
            };
            let ordinary = checks.iter().fold(ordinary, |limits, check| narrowed(limits, seen, check));
            Limits { ordinary, harmless: ordinary, alarm: Alarm::ForACheck }
        };
        Self(metrics.iter().enumerate().map(limits).collect())
    }

    /// The furthest values of these replays on either side, each with the place of its metric.
    pub fn far_values(&self, replays: &[Replay]) -> Vec<(usize, f64)> {
        let far = self.0.iter().enumerate().flat_map(|(place, limits)| {
            let values = replays.iter().map(|replay| replay.values[place]).fold(NO_VALUE, hull);
            outside(limits.ordinary, values).map(move |value| (place, value))
        });
        far.collect()
    }

    pub fn alarm(&self, far_values: &[(usize, f64)]) -> Alarm {
        let alarms = far_values.iter().filter_map(|&(place, value)| {
            outside(self.0[place].harmless, (value, value)).next().map(|_| self.0[place].alarm)
        });
        alarms.max().unwrap_or(Alarm::None)
    }
}

/// One value just past its bound settles a check on a `min` or a `max`, however ordinary it looks.
fn narrowed((low, high): Bounds, (least, most): Bounds, check: &Check) -> Bounds {
    let bounds = [check.min, check.max].into_iter().flatten();
    match check.metric {
        Metric::Stat(_, Stat::Min | Stat::Max) if check.relative_to.is_some() => (least, most),
        Metric::Stat(_, Stat::Max) => (low, bounds.map(|it| it.next_down().max(most)).fold(high, f64::min)),
        Metric::Stat(_, Stat::Min) => (bounds.map(|it| it.next_up().min(least)).fold(low, f64::max), high),
        _ => (low, high),
    }
}
