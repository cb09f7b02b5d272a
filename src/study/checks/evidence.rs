//! What a sample proves about a metric, at a check's confidence.

use crate::metrics::Results;
use crate::model::{Game, Metric, Series, Stat};
use crate::stats::{Confidence, Distribution, Estimate, clopper_pearson};
use crate::words::{percent, whole};

/// Of fewer players who got there, the spread and the extremes say little about others who would.
const ENOUGH_REACHED: u64 = 30;

pub enum Evidence {
    /// An end that is missing is unbounded.
    Interval(Estimate),
    /// A percentile of a milestone that so many miss that it may not exist, or a statistic of the few who got there.
    MayNotExist(Estimate, String),
    /// Nothing to judge, and why.
    Void(Estimate, String),
}

/// What is assumed of a mean that was the same in every playthrough, though luck can reach it.
#[derive(Clone, Copy, PartialEq)]
pub enum Flat {
    MayDifferByAStep,
    StaysUnlessKnown,
}

impl Evidence {
    pub fn estimate(&self) -> Estimate {
        match self {
            Self::Interval(estimate) | Self::MayNotExist(estimate, _) | Self::Void(estimate, _) => *estimate,
        }
    }

    pub fn of(game: &Game, metric: Metric, results: &Results, confidence: Confidence, flat: Flat) -> Self {
        let (estimate, n) = (results.estimate_at(metric, confidence), results.playthroughs());
        let reach = |series: Series| {
            let what = match series.tallied() {
                Series::Time(id, _) => format!("reached `{}`", game.milestones[id].name),
                _ => format!("had `{}` taken", game.series_name(series.tallied())),
            };
            let count = results.distribution(series).count();
            format!("{} {what} ({} of {})", percent(count as f64 / n as f64), whole(count), whole(n))
        };
        match metric {
            Metric::Stat(series @ Series::Time(..), Stat::Percentile(percent)) => {
                let values = results.distribution(series);
                if values.percentile_ranks(percent, confidence).0 > values.count() {
                    Self::Void(estimate, format!("p{percent} does not exist, since {}", reach(series)))
                } else if estimate.high.is_none() && values.count() < n {
                    Self::MayNotExist(estimate, format!("p{percent} may not exist: {}", reach(series)))
                } else if estimate.high.is_none() {
                    Self::MayNotExist(estimate, format!("p{percent} lies too far out to be judged"))
                } else {
                    Self::Interval(estimate)
                }
            }
            Metric::Stat(series, _) if series.is_among_reached() && estimate.n == 0 && results.can_vary(series) => {
                Self::MayNotExist(estimate, format!("there is no data for it, since {}", reach(series)))
            }
            Metric::Stat(series, stat @ (Stat::Mean | Stat::Sd | Stat::Min | Stat::Max))
                if series.is_among_reached() && (1..ENOUGH_REACHED.min(n)).contains(&estimate.n) =>
            {
                let [low, high] = [Stat::Max, Stat::Min].map(|extreme| estimate.value.filter(|_| stat == extreme));
                Self::MayNotExist(Estimate { low, high, ..estimate }, format!("only {}", reach(series)))
            }
            Metric::Stat(series, _) if series.needs().is_some() && estimate.n == 0 => {
                Self::Void(estimate, format!("there is no data for it, since {}", reach(series)))
            }
            // The earliest time is known whoever is missing, but the least value of a measure is not.
            Metric::Stat(series, stat)
                if series.needs().is_some()
                    && !series.is_among_reached()
                    && estimate.n < n
                    && !matches!((series, stat), (Series::Time(..), Stat::Min)) =>
            {
                Self::Void(estimate, format!("{}, and the {} would leave out the rest", reach(series), stat.name()))
            }
            _ if estimate.value.is_none() => {
                Self::Void(estimate, format!("there is no data for it in {} playthroughs", whole(n)))
            }
            Metric::Share(fact) => {
                Self::Interval(with_ends(estimate, clopper_pearson(results.count(fact), n, confidence)))
            }
            Metric::Rate(rate) => {
                // The spread between playthroughs is too bold for a rare fact, so exact tails widen it.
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
            Metric::Stat(series, Stat::Mean)
                if flat == Flat::StaysUnlessKnown
                    && results.is_flat(series)
                    && results.exceptions(metric).next().is_none() =>
            {
                Self::Interval(Estimate { low: estimate.value, high: estimate.value, ..estimate })
            }
            Metric::Stat(series, Stat::Mean) => {
                let may_step = flat == Flat::MayDifferByAStep && results.is_flat(series);
                let step = results.room_for_a_step(series, confidence).filter(|_| may_step).or(Some(0.0));
                let mean = results.mean_estimate(series, confidence).widened(step, step);
                let mean = leaning_with_the_skew(mean, results.distribution(series), confidence);
                Self::Interval(if metric.can_be_negative() { mean } else { mean.never_negative() })
            }
            Metric::Stat(series, Stat::Sd) => Self::Interval(results.sd_estimate(series, confidence)),
            Metric::Stat(_, stat @ (Stat::Min | Stat::Max)) => {
                let (seen, unseen) =
                    (estimate.value.unwrap_or(0.0), results.exceptions(metric).map(|result| result.value));
                let furthest = unseen.fold(seen, if stat == Stat::Min { f64::min } else { f64::max });
                Self::Interval(with_ends(estimate, (seen.min(furthest), seen.max(furthest))))
            }
            Metric::Stat(series @ Series::Haul(_), Stat::Percentile(percent)) => {
                // One player's raids are not independent, so they count as one for each playthrough.
                let hauls = results.distribution(series);
                let wider = Confidence::from_z(confidence.z() * (hauls.count() as f64 / n as f64).max(1.0).sqrt());
                Self::Interval(hauls.percentile_estimate(percent, wider))
            }
            Metric::Stat(_, Stat::Percentile(_)) => Self::Interval(estimate),
        }
    }

    /// The evidence on `self` divided by `divisor`. It holds whenever both of their intervals do.
    pub fn over(self, divisor: Self, policy: &str, is_last_look: bool) -> Self {
        let (top, bottom) = (self.estimate(), divisor.estimate());
        let divide = |top: Option<f64>, bottom: Option<f64>| Some(top? / bottom.filter(|&bottom| bottom > 0.0)?);
        // A number below zero is pulled further down by a small divisor, and not by a large one.
        let [near, far] = [bottom.low, bottom.high];
        let low = divide(top.low, if top.low < Some(0.0) { near } else { far });
        let high = divide(top.high, if top.high < Some(0.0) { far } else { near });
        let (low, high) = if near.is_some_and(|near| near < 0.0) { (None, None) } else { (low, high) };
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
            _ if bottom.value.is_some_and(|value| value < 0.0) => no_divisor("that value is below zero"),
            (_, Self::MayNotExist(_, why)) if is_last_look && bottom.value.is_none() => no_divisor(&why),
            (Self::MayNotExist(_, why), _) => Self::MayNotExist(ratio, why),
            (_, Self::MayNotExist(_, why)) => Self::MayNotExist(ratio, format!("under `{policy}`, {why}")),
            (Self::Interval(_), _) => Self::Interval(ratio),
        }
    }
}

/// A sample that happens to lack the far values has too small a spread as well, so the truth lies beyond that end more
/// often than Student's t says. This adds the first term of the Cornish–Fisher expansion there.
fn leaning_with_the_skew(estimate: Estimate, values: Distribution, confidence: Confidence) -> Estimate {
    let lean = values.skew() * values.sd().unwrap_or(0.0) * (2.0 * confidence.z().powi(2) + 1.0)
        / (6.0 * values.count() as f64);
    estimate.widened(Some((-lean).max(0.0)), Some(lean.max(0.0)))
}

fn with_ends(estimate: Estimate, (low, high): (f64, f64)) -> Estimate {
    Estimate { low: Some(low), high: Some(high), ..estimate }
}
