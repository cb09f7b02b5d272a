//! What a sample proves about a metric, at a check's confidence.

use crate::metrics::Results;
use crate::model::{Event, Game, Metric, MilestoneId, Series, Stat};
use crate::stats::{Confidence, Estimate, clopper_pearson};
use crate::words::{percent, whole};

/// Below this many values a mean's spread is itself a guess, so it waits for a later look.
const FEWEST_FOR_A_MEAN: u64 = 30;

pub enum Evidence {
    /// An end that is missing is unbounded.
    Interval(Estimate),
    /// A percentile of a milestone that so many miss that it may not exist.
    MayNotExist(Estimate, String),
    /// A metric without an interval.
    ValueAlone(Estimate),
    /// Nothing to judge, and why.
    Void(Estimate, String),
}

impl Evidence {
    pub fn estimate(&self) -> Estimate {
        match self {
            Self::Interval(estimate)
            | Self::MayNotExist(estimate, _)
            | Self::ValueAlone(estimate)
            | Self::Void(estimate, _) => *estimate,
        }
    }

    pub fn of(game: &Game, metric: Metric, results: &Results, confidence: Confidence, is_last_look: bool) -> Self {
        let (estimate, n) = (results.estimate_at(metric, confidence), results.playthroughs());
        let reach = |milestone: MilestoneId| {
            let (event, name) = (Event::Reached(milestone), &game.milestones[milestone].name);
            format!(
                "{} reached `{name}` ({} of {})",
                percent(results.share(event)),
                whole(results.count(event)),
                whole(n)
            )
        };
        let outside = "this rule is outside the stated confidence";
        match metric {
            Metric::Stat(series @ Series::Time(milestone, _), Stat::Percentile(percent)) => {
                let (values, (low_rank, _)) =
                    (results.distribution(series), results.distribution(series).percentile_ranks(percent, confidence));
                if low_rank > values.count() {
                    Self::Void(estimate, format!("p{percent} does not exist, since {}", reach(milestone)))
                } else if estimate.high.is_none() {
                    Self::MayNotExist(estimate, format!("p{percent} may not exist: {}", reach(milestone)))
                } else {
                    Self::Interval(estimate)
                }
            }
            Metric::Stat(Series::Time(milestone, _), _) if estimate.n == 0 => {
                Self::Void(estimate, format!("there is no data for it, since {}; {outside}", reach(milestone)))
            }
            Metric::Stat(Series::Time(milestone, _), stat) if stat != Stat::Min && estimate.n < n => Self::Void(
                estimate,
                format!("{}, and the {} would leave out the rest; {outside}", reach(milestone), stat.name()),
            ),
            _ if estimate.value.is_none() => {
                Self::Void(estimate, format!("there is no data for it in {} playthroughs; {outside}", whole(n)))
            }
            _ if !metric.has_interval() => Self::ValueAlone(estimate),
            Metric::Share(event) => {
                Self::Interval(with_ends(estimate, clopper_pearson(results.count(event), n, confidence)))
            }
            Metric::Rate(rate) => {
                // The spread between playthroughs is too bold for a rare event, so exact tails widen it.
                let sums = results.rate(rate);
                let (hits, chances) = match sums.total() as u64 {
                    0 => (0, sums.trials()),
                    all if all == estimate.n => (sums.trials(), sums.trials()),
                    some => (some, estimate.n),
                };
                let (low, high) = clopper_pearson(hits, chances, confidence);
                Self::Interval(with_ends(
                    estimate,
                    (low.min(estimate.low.unwrap_or(0.0)), high.max(estimate.high.unwrap_or(1.0))),
                ))
            }
            Metric::Stat(_, Stat::Mean) if n < FEWEST_FOR_A_MEAN && !is_last_look => {
                Self::Interval(Estimate::without_interval(estimate.value, estimate.n))
            }
            Metric::Stat(..) => Self::Interval(estimate),
        }
    }

    /// The evidence on `self` divided by `divisor`. It holds whenever both of their intervals do.
    pub fn over(self, divisor: Self, policy: &str, is_last_look: bool) -> Self {
        let (top, bottom) = (self.estimate(), divisor.estimate());
        let divide = |top: Option<f64>, bottom: Option<f64>| Some(top? / bottom.filter(|&bottom| bottom > 0.0)?);
        let (low, high) = (divide(top.low, bottom.high), divide(top.high, bottom.low));
        let ratio = Estimate { value: divide(top.value, bottom.value), low, high, n: top.n };
        let no_divisor = |why: &str| {
            Self::Void(
                Estimate::without_interval(ratio.value, top.n),
                format!("it cannot be divided by `{policy}`: {why}"),
            )
        };
        match (self, divisor) {
            (Self::Void(_, why), _) => Self::Void(ratio, why),
            (_, Self::Void(_, why)) => no_divisor(&why),
            _ if bottom.value == Some(0.0) => no_divisor("that value is zero"),
            (_, Self::MayNotExist(_, why)) if is_last_look && bottom.value.is_none() => no_divisor(&why),
            (Self::MayNotExist(_, why), _) => Self::MayNotExist(ratio, why),
            (_, Self::MayNotExist(_, why)) => Self::MayNotExist(ratio, format!("under `{policy}`, {why}")),
            (Self::ValueAlone(_), _) => Self::ValueAlone(ratio),
            (Self::Interval(_), _) => Self::Interval(ratio),
        }
    }
}

fn with_ends(estimate: Estimate, (low, high): (f64, f64)) -> Estimate {
    Estimate { low: Some(low), high: Some(high), ..estimate }
}
