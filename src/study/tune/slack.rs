//! How far inside or outside a bound a sample lies, as a smooth number that a search can follow.
//!
//! Slack is positive inside. It is roughly the log of a ratio, so checks in any unit can be weighed together.

use crate::metrics::Results;
use crate::model::{Check, Metric, PolicyId, Series, Stat};
use crate::scenario::Scenario;
use crate::stats::Confidence;
use crate::study::checks::Trial;

/// A later run passes 19 times in 20 if the truth lies this many standard errors further in than a pass needs.
const LATER_RUN_Z: f64 = 1.7;
/// The slack of a metric that does not exist. It is worse than any real one.
const VOID: f64 = -8.0;

/// The standard errors, at the most playthroughs that a later run may use, by which a value must clear its bound.
pub fn later_run_margin(scenario: &Scenario) -> (f64, f64) {
    let z = Trial::as_written(&scenario.game).looks.first().map_or(0.0, |(_, confidence)| confidence.z());
    (z, (z + LATER_RUN_Z) / (scenario.game.run.max_playthroughs as f64).sqrt())
}

/// One bound of one check, for one policy.
#[derive(Clone, Copy)]
pub struct Bound<'a> {
    pub check: &'a Check,
    pub place: usize,
    pub policy: PolicyId,
    pub limit: f64,
    pub is_max: bool,
    /// By how much the search's luck is known to overstate the metric.
    pub bias: f64,
}

impl Bound<'_> {
    /// Whether one playthrough can break it, so that no interval says how safe it is.
    pub fn is_brittle(&self) -> bool {
        match self.check.metric {
            Metric::Stat(_, Stat::Max) => self.is_max,
            Metric::Stat(_, Stat::Min) => !self.is_max,
            metric if metric.can_be_negative() => false,
            metric => self.limit == if self.is_max || !metric.is_share() { 0.0 } else { 1.0 },
        }
    }

    /// The number that is checked, moved by `lean` standard deviations of one playthrough.
    pub fn value(&self, own: &Results, divisor: Option<&Results>, lean: f64) -> Option<f64> {
        let value = leaning(self.check.metric, own, lean)?;
        match divisor {
            Some(divisor) => leaning(self.check.metric, divisor, -lean).filter(|&it| it > 0.0).map(|it| value / it),
            None => Some(value),
        }
    }

    /// `caution` is how many standard deviations of one playthrough the value must keep from the bound.
    pub fn slack(&self, own: &Results, divisor: Option<&Results>, caution: f64) -> f64 {
        let (metric, side) = (self.check.metric, if self.is_max { 1.0 } else { -1.0 });
        let missed = [Some(own), divisor]
            .into_iter()
            .flatten()
            .map(|results| missing(metric, results, caution))
            .fold(0.0, f64::max);
        let Some(value) = self.value(own, divisor, side * caution).map(|value| value - self.bias) else { return VOID };
        let scaled = |number: f64| match self.limit {
            _ if metric.is_share() && divisor.is_none() => number.clamp(0.0, 1.0).sqrt().asin(),
            // A measure may cross zero, near which this is a straight line. A bound of 0 says nothing of its size.
            limit if metric.can_be_negative() => (number / if limit == 0.0 { 1.0 } else { limit.abs() / 2.0 }).asinh(),
            0.0 => number.max(0.0).sqrt().ln_1p(),
            limit => (number.max(0.0) + 0.02 * limit).ln(),
        };
        let slack = (side * (scaled(self.limit) - scaled(value))).max(VOID);
        if missed > 0.0 { slack.min(0.0) - missed } else { slack }
    }
}

/// Above zero if too few reached the metric's milestone for it to pass, and the more so the fewer did.
fn missing(metric: Metric, results: &Results, caution: f64) -> f64 {
    let Metric::Stat(series, stat) = metric else { return 0.0 };
    let needed = match (series, stat) {
        (Series::Time(..), Stat::Percentile(percent)) => leaning_share(percent.share(), caution),
        (Series::Time(..), Stat::Min) | (Series::ReachedTime(..) | Series::ReachedMeasure(_), _) => 0.0,
        _ => 1.0,
    };
    series.needs().map_or(0.0, |fact| (needed.sqrt().asin() - results.share(fact).sqrt().asin()).max(0.0))
}

fn leaning_share(share: f64, lean: f64) -> f64 {
    (share + lean * (share * (1.0 - share)).sqrt()).clamp(0.0, 1.0)
}

/// The metric, moved by `lean` standard deviations of one playthrough.
fn leaning(metric: Metric, results: &Results, lean: f64) -> Option<f64> {
    // The fewer got there, the less sure a statistic of them alone is.
    let lean_among = |series: Series| match series.is_among_reached() {
        true => lean * (results.playthroughs() as f64 / results.distribution(series).count().max(1) as f64).sqrt(),
        false => lean,
    };
    match metric {
        Metric::Share(fact) => Some(leaning_share(results.share(fact), lean)),
        Metric::Stat(series, Stat::Percentile(percent)) => {
            let values = results.distribution(series);
            let smooth = values.smooth_quantile(leaning_share(percent.share(), lean_among(series)));
            let value = smooth.map(|(for_min, for_max)| if lean.is_sign_positive() { for_max } else { for_min });
            value.or(values.max())
        }
        Metric::Stat(series, Stat::Sd) => Some(results.value(metric)? * (1.0 + lean_among(series))),
        _ => {
            let estimate = results.estimate_at(metric, Confidence::from_z(1.0));
            let value = estimate.value?;
            let is_at_an_end = metric.is_share() && (value == 0.0 || value == 1.0);
            let error = estimate.high.filter(|_| !is_at_an_end).map_or(0.0, |high| high - value);
            Some(value + lean * error * (results.playthroughs() as f64).sqrt())
        }
    }
}
