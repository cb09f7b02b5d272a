//! One policy's metric divided by another's, and how that ratio changes.
//!
//! Each interval is the range of its formula over the intervals of the parts. That adds their errors in full, which holds
//! however the two policies' luck goes together, and keeps the room that each leaves for rare outcomes.

use crate::batch::Link;
use crate::metrics::Results;
use crate::model::{Game, Metric, PolicyId};
use crate::scenario::{Diagnostic, Origin};
use crate::stats::{Confidence, Estimate};
use crate::study::change::{Change, Paired};
use crate::study::run::find_policy;

const FLAG: &str = "--relative-to";

/// The policy that is `written`, if some other is among those `chosen`.
pub fn reference(game: &Game, chosen: &[PolicyId], written: &str) -> Result<PolicyId, Diagnostic> {
    let reference = find_policy(game, FLAG, written)?;
    if chosen == [reference] {
        let message = format!("there is no other policy to set beside `{}`", game.policies[reference].name);
        let help = if game.policies.len() > 1 { "name the other one with --policy" } else { "add a second policy" };
        return Err(Diagnostic::error(&Origin::argument(FLAG, written), message).help(help));
    }
    Ok(reference)
}

pub fn check_the_divisor(game: &Game, metric: Metric, written: &str, results: &Results) -> Result<(), Diagnostic> {
    let what = match results.value(metric) {
        None => "does not exist",
        Some(0.0) => "is 0",
        Some(_) => return Ok(()),
    };
    let (name, policy) = (game.metric_name(metric), &game.policies[results.tally().policy].name);
    let message = format!("`{name}` {what} for `{policy}`, so nothing can be divided by it");
    Err(Diagnostic::error(&Origin::argument(FLAG, written), message)
        .help("swap the two policies, or take another metric"))
}

fn divide(own: Option<f64>, reference: Option<f64>) -> Option<f64> {
    Some(own? / reference?).filter(|ratio| ratio.is_finite())
}

/// Over every combination of the parts' ends. `None` if a part has an open end, or a divisor may be 0.
fn range<const N: usize>(
    parts: [(Option<f64>, Option<f64>); N],
    ratio_and_divisors: impl Fn([f64; N]) -> (f64, [f64; 2]),
) -> Option<(f64, f64)> {
    let ends = parts.into_iter().map(|(low, high)| Some([low?, high?])).collect::<Option<Vec<_>>>()?;
    let corner = |bits: usize| ratio_and_divisors(std::array::from_fn(|part| ends[part][bits >> part & 1]));
    let (ratios, divisors): (Vec<f64>, Vec<[f64; 2]>) = (0..1 << N).map(corner).unzip();
    let keep_their_sign = divisors.as_flattened().iter().all(|divisor| divisor * divisors[0][0].signum() > 0.0);
    (keep_their_sign && ratios.iter().all(|ratio| ratio.is_finite()))
        .then(|| ratios.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it))))
}

pub fn ratio(own: Estimate, reference: Estimate) -> Estimate {
    let (low, high) = range([own, reference].map(|it| (it.low, it.high)), |[a, b]| (a / b, [b; 2])).unzip();
    Estimate { value: divide(own.value, reference.value), low, high, n: own.n.min(reference.n) }
}

/// `pairs` are the policy's own and the reference's.
pub fn change(pairs: [Paired<&Results>; 2], metrics: Link, strict: Confidence) -> Change {
    let values = [0, 1].map(|side| {
        let [own, reference] = pairs.each_ref().map(|paired| paired.results[side].value(metrics[side]));
        divide(own, reference)
    });
    let ends = |confidence| {
        if values.contains(&None) || !metrics[0].has_interval() {
            return (None, None);
        }
        let [a, b] = pairs.each_ref().map(|paired| paired.results[0].estimate_at(metrics[0], confidence));
        let [a_moves, b_moves] = pairs.each_ref().map(|paired| paired.interval(0, metrics, confidence));
        let parts = [(a.low, a.high), (b.low, b.high), a_moves, b_moves];
        range(parts, |[a, b, a_moves, b_moves]| ((a + a_moves) / (b + b_moves) - a / b, [b, b + b_moves])).unzip()
    };
    Change::judged(values, ends, strict)
}
