//! The share of players who have got somewhere, against time, with checks as gates that a curve must pass through.

use super::steps::steps;
use crate::model::{Check, Clock, Fact, Game, Metric, Stat};
use crate::report::axis::Axis;
use crate::report::chart::{Chart, Dots, Line, Plot};
use crate::report::colour::Colour;
use crate::stats::Distribution;

/// The times of some players, with the name and the colour of their line.
pub type Times<'a> = (&'a str, Colour, Distribution<'a>);

/// The last few stragglers would squeeze everybody else into a corner. `None` if nobody got there.
pub fn latest(all: &[Times]) -> Option<f64> {
    all.iter().filter_map(|(.., times)| times.max_without_stragglers()).reduce(f64::max)
}

/// `None` if nobody got there.
pub fn curves(title: String, game: &Game, all: &[Times], clock: Clock, checks: &[&Check]) -> Option<Chart> {
    let latest = latest(all)?;
    let gates: Vec<Gate> = checks.iter().filter_map(|check| Gate::of(check, clock)).collect();
    let times = gates.iter().flat_map(Gate::times).flatten();
    let along = Axis::of_time(game, clock, 1.04 * times.filter(|&time| time < 3.0 * latest).fold(latest, f64::max));
    let line = |&(name, colour, times): &Times| {
        let dots = if times.count() < times.population() { Dots::Last } else { Dots::None };
        Line { dots, ..Line::through(name, colour, steps(times, along.to)) }
    };
    let (lines, bounds) = (all.iter().map(line).collect(), gates.iter().flat_map(|it| it.lines(along.to)).collect());
    Some(Chart { title, caption: String::new(), scale: Axis::of_players(), plot: Plot::Lines { along, lines, bounds } })
}

/// A check's bounds, in the units of a chart.
enum Gate {
    Times(Stat, [Option<f64>; 2]),
    /// By this time, or else in the end.
    Shares(Option<f64>, [Option<f64>; 2]),
}

impl Gate {
    /// `None` if the check is on another clock.
    fn of(check: &Check, clock: Clock) -> Option<Self> {
        let (own, bounds) = (check.metric.clock().unwrap_or(clock), [check.min, check.max]);
        let convert = |time: f64| time * own.per() as f64 / clock.per() as f64;
        (own.place() == clock.place()).then(|| match check.metric {
            Metric::Stat(_, stat) => Self::Times(stat, bounds.map(|bound| bound.map(convert))),
            Metric::Share(Fact::ReachedBy(.., by)) => Self::Shares(Some(convert(by as f64)), bounds),
            Metric::Share(_) | Metric::Rate(_) => Self::Shares(None, bounds),
        })
    }

    fn times(&self) -> [Option<f64>; 2] {
        match *self {
            Self::Times(_, bounds) => bounds,
            Self::Shares(by, _) => [by, None],
        }
    }

    fn lines(&self, end: f64) -> Vec<Vec<(f64, f64)>> {
        match *self {
            Self::Times(stat, bounds) => bracket(stat, bounds, end),
            Self::Shares(Some(by), [min, max]) if by <= end => {
                let post = |share| vec![((by - 0.025 * end).max(0.0), share), ((by + 0.025 * end).min(end), share)];
                let bar = vec![(by, min.unwrap_or(0.0)), (by, max.unwrap_or(1.0))];
                [min, max].into_iter().flatten().map(post).chain([bar]).collect()
            }
            // Past the end of the axis, the curves have all but stopped rising.
            Self::Shares(_, bounds) => {
                bounds.into_iter().flatten().map(|share| vec![(0.0, share), (end, share)]).collect()
            }
        }
    }
}

/// A percentile's bounds are a gate that its curve must pass through. Any other statistic's are upright lines.
fn bracket(stat: Stat, [min, max]: [Option<f64>; 2], end: f64) -> Vec<Vec<(f64, f64)>> {
    let posts = [min, max].into_iter().flatten().filter(|&bound| bound <= end);
    let Stat::Percentile(percent) = stat else { return posts.map(|bound| vec![(bound, 0.0), (bound, 1.0)]).collect() };
    let share = percent.share();
    let bar = vec![(min.unwrap_or(0.0).min(end), share), (max.unwrap_or(end).min(end), share)];
    posts.map(|bound| vec![(bound, (share - 0.04).max(0.0)), (bound, (share + 0.04).min(1.0))]).chain([bar]).collect()
}
