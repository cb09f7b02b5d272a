//! The change in one metric between two sides that were played in pairs.

use std::sync::OnceLock;

use crate::batch::{Link, Pairs};
use crate::metrics::Results;
use crate::model::{Metric, Stat};
use crate::stats::{Confidence, PairedSample, PairedSums};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
    Unclear,
}

impl Direction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Unclear => "unclear",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// The ends of the 95% interval on the difference.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// After allowing for how many changes were looked at. `None` without an interval.
    pub direction: Option<Direction>,
}

impl Change {
    pub fn difference(&self) -> Option<f64> {
        Some(self.after? - self.before?)
    }

    pub fn is_clear(&self) -> bool {
        matches!(self.direction, Some(Direction::Up | Direction::Down))
    }
}

/// Finished pairs, ready to be asked about any statistic of any link.
pub(super) struct Paired {
    pub results: [Results; 2],
    sums: Vec<PairedSums>,
    kept: Vec<(Vec<[u64; 2]>, OnceLock<PairedSample>)>,
}

impl From<Pairs> for Paired {
    fn from(pairs: Pairs) -> Self {
        let kept = pairs.kept.into_iter().map(|values| (values, OnceLock::new())).collect();
        Self { results: pairs.tallies.map(Results::from), sums: pairs.sums, kept }
    }
}

impl Paired {
    /// `metrics` are of the link at `place`. `strict` is the confidence that a direction needs.
    pub fn change(&self, place: usize, metrics: Link, strict: Confidence, inputs_differ: bool) -> Change {
        let [before, after] = [0, 1].map(|side| self.results[side].value(metrics[side]));
        let ends = |confidence| match before.zip(after) {
            Some(_) if !metrics[0].has_interval() => (None, None),
            Some(_) if !inputs_differ => (Some(0.0), Some(0.0)),
            Some(_) => self.interval(place, metrics, confidence),
            None => (None, None),
        };
        let (low, high) = ends(Confidence::REPORTS);
        let excludes_zero = |(low, high): (Option<f64>, Option<f64>)| match (low, high) {
            (Some(low), _) if low > 0.0 => Some(Direction::Up),
            (_, Some(high)) if high < 0.0 => Some(Direction::Down),
            _ => None,
        };
        let direction =
            || excludes_zero((low, high)).and_then(|_| excludes_zero(ends(strict))).unwrap_or(Direction::Unclear);
        Change { before, after, low, high, direction: low.or(high).map(|_| direction()) }
    }

    fn interval(&self, place: usize, metrics: Link, confidence: Confidence) -> (Option<f64>, Option<f64>) {
        let sums = &self.sums[place];
        let per = if let Metric::Stat(series, _) = metrics[0] { series.per() } else { 1.0 };
        let (low, high) = match metrics {
            [Metric::Share(_), _] => sums.of_shares().and_then(|change| change.interval(confidence)).unzip(),
            [Metric::Stat(_, Stat::Percentile(_)), _] if sums.all_equal() => (Some(0.0), Some(0.0)),
            [Metric::Stat(before, Stat::Percentile(percent)), Metric::Stat(after, _)] => {
                let (values, sample) = &self.kept[place];
                let shift = sample.get_or_init(|| PairedSample::new(values)).shift_at(percent);
                shift.interval(self.results[0].distribution(before), self.results[1].distribution(after), confidence)
            }
            _ => sums.of_ratios().and_then(|change| change.interval(confidence)).unzip(),
        };
        let most = if metrics[0].is_share() { 1.0 } else { f64::INFINITY };
        (low.map(|low| (low / per).max(-most)), high.map(|high| (high / per).min(most)))
    }
}
