//! Holds the evidence of one look against a check's bounds.

use super::evidence::{Evidence, Flat};
use super::judgement::Verdict;
use crate::batch::FarResult;
use crate::metrics::Results;
use crate::model::{Check, Game, Metric, Stat};
use crate::stats::{Confidence, Estimate};
use crate::words::{exact, percent, rounded, whole};

/// Such as `20 to 30`, `at least 5%` or `exactly 0`.
pub fn bounds_in_words(check: &Check) -> String {
    let bound = |bound| bound_in_words(check, bound);
    match (check.min, check.max) {
        (Some(min), Some(max)) if min == max => format!("exactly {}", bound(min)),
        (Some(min), Some(max)) => format!("{} to {}", bound(min), bound(max)),
        (Some(min), None) => format!("at least {}", bound(min)),
        (None, max) => format!("at most {}", bound(max.unwrap_or(f64::INFINITY))),
    }
}

fn bound_in_words(check: &Check, bound: f64) -> String {
    // Moving the point in the text keeps 0.07 from becoming 7.000000000000001.
    let hundredfold = format!("{bound}e2").parse().ok().filter(|_| check.is_of_a_percentage());
    hundredfold.map_or_else(|| exact(bound), |points| exact(points) + "%")
}

pub struct Assessment {
    pub verdict: Verdict,
    pub estimate: Estimate,
    pub reason: String,
    pub awaits_rare_luck: bool,
}

pub fn assess(
    game: &Game,
    check: &Check,
    own: &Results,
    divisor: Option<&Results>,
    confidence: Confidence,
    is_last_look: bool,
) -> Assessment {
    let played = whole(own.playthroughs());
    let evidence_with = |flat| {
        let evidence_in = |results, confidence| Evidence::of(game, check.metric, results, confidence, flat);
        let Some((policy, divisor)) = check.relative_to.zip(divisor) else { return evidence_in(own, confidence) };
        let each = confidence.shared_by(2);
        evidence_in(own, each).over(evidence_in(divisor, each), &game.policies[policy].name, is_last_look)
    };
    let mut evidence = evidence_with(Flat::MayDifferByAStep);
    // No interval can prove that a value never leaves its bound, so only known outcomes count against that.
    let is_on = |bound: f64| evidence.estimate().value.is_some_and(|value| (value - bound).abs() <= rounding_of(bound));
    if [check.min, check.max].into_iter().flatten().any(is_on) {
        evidence = evidence_with(Flat::StaysUnlessKnown);
    }
    let estimate = evidence.estimate();
    let (verdict, reason) = match evidence {
        Evidence::Void(_, why) => (Verdict::Fail, why),
        Evidence::MayNotExist(_, why) if is_last_look && estimate.n == 0 => (Verdict::Fail, why),
        Evidence::MayNotExist(_, why) => match against_bounds(check, estimate.low, estimate.high) {
            (Verdict::Fail, reason) => (Verdict::Fail, format!("{reason}; {why}")),
            _ => (Verdict::Unsure, why),
        },
        Evidence::Interval(_) => all_or_nothing(check, own, estimate, &played)
            .unwrap_or_else(|| against_bounds(check, estimate.low, estimate.high)),
    };
    if verdict != Verdict::Unsure {
        return Assessment { verdict, estimate, reason, awaits_rare_luck: false };
    }
    let awaited = [own].into_iter().chain(divisor).find_map(|results| awaited_by(check, results));
    let reason = match (awaited, check.metric) {
        (None, _) => format!("{reason} after {played} playthroughs"),
        (Some(FarResult { cause, value, .. }), Metric::Stat(series, _)) => format!(
            "{cause} is too rare to measure in {played} playthroughs, and can take `{}` to {}",
            game.series_name(series.tallied()),
            rounded(*value)
        ),
        (Some(FarResult { cause, .. }), _) => format!("{reason} in {played} playthroughs, but {cause} would break it"),
    };
    Assessment { verdict, estimate, reason, awaits_rare_luck: awaited.is_some() }
}

/// The rare outcome that does most to keep a check open.
fn awaited_by<'a>(check: &Check, results: &'a Results) -> Option<&'a FarResult> {
    let exceptions = results.exceptions(check.metric);
    match check.metric {
        Metric::Stat(_, Stat::Percentile(_)) => None,
        Metric::Stat(series, Stat::Mean) => results.weighty(series).first().map(|weighty| weighty.result),
        Metric::Stat(series, Stat::Sd) => {
            let mean = results.distribution(series).mean()?;
            let spread = |result: &FarResult| result.chance * (result.value - mean).powi(2);
            results.unseen(check.metric).max_by(|a, b| spread(a).total_cmp(&spread(b)))
        }
        Metric::Stat(_, Stat::Max) => exceptions.max_by(|a, b| a.value.total_cmp(&b.value)),
        Metric::Stat(_, Stat::Min) => exceptions.min_by(|a, b| a.value.total_cmp(&b.value)),
        Metric::Share(_) | Metric::Rate(_) => exceptions.max_by(|a, b| a.chance.total_cmp(&b.chance)),
    }
}

/// A value that equals a bound but for float rounding lies on it. Whole numbers up to 10^15 stay apart.
fn rounding_of(bound: f64) -> f64 {
    (1e-12 * bound.abs()).min(1e-9).max(2.0 * f64::EPSILON * bound.abs())
}

fn against_bounds(check: &Check, low: Option<f64>, high: Option<f64>) -> (Verdict, String) {
    let least = if check.metric.can_be_negative() { f64::NEG_INFINITY } else { 0.0 };
    let (low, high) = (low.unwrap_or(least), high.unwrap_or(f64::INFINITY));
    let in_words = |bound| bound_in_words(check, bound);
    let min_above = |end: f64| check.min.filter(|&min| min - end > rounding_of(min)).map(in_words);
    let max_below = |end: f64| check.max.filter(|&max| end - max > rounding_of(max)).map(in_words);
    if let Some(min) = min_above(high) {
        (Verdict::Fail, format!("below the min of {min}"))
    } else if let Some(max) = max_below(low) {
        (Verdict::Fail, format!("above the max of {max}"))
    } else if let Some(min) = min_above(low) {
        (Verdict::Unsure, format!("too close to the min of {min} to call"))
    } else if let Some(max) = max_below(high) {
        (Verdict::Unsure, format!("too close to the max of {max} to call"))
    } else {
        (Verdict::Pass, "inside the bounds".into())
    }
}

/// No interval can prove that something never or always happens, so such a bound is judged on what was seen, and on what
/// luck is known to be able to bring.
fn all_or_nothing(check: &Check, own: &Results, estimate: Estimate, played: &str) -> Option<(Verdict, String)> {
    let value = estimate.value.filter(|_| check.relative_to.is_none())?;
    let is_share = check.metric.is_share();
    let unbroken = |seen: &str, ruled_out: String| match own.exceptions(check.metric).next() {
        Some(_) => (Verdict::Unsure, format!("{seen} seen")),
        None => (Verdict::Pass, format!("{seen} seen in {played} playthroughs, which rules out a rate {ruled_out}")),
    };
    Some(match (check.min, check.max) {
        (_, Some(0.0)) if is_share && value == 0.0 => unbroken("never", format!("above {}", percent(estimate.high?))),
        (Some(1.0), _) if is_share && value == 1.0 => unbroken("always", format!("below {}", percent(estimate.low?))),
        (_, Some(0.0))
            if value > 0.0
                && !check.metric.can_be_negative()
                && (is_share || matches!(check.metric, Metric::Stat(_, Stat::Mean))) =>
        {
            (Verdict::Fail, "above the max of 0, which one counter-example fails".into())
        }
        (Some(1.0), _) if is_share => (Verdict::Fail, "below the min of 1, which one counter-example fails".into()),
        _ => return None,
    })
}
