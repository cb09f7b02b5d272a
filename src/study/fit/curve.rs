//! The players' curve and the model's, by Kaplan and Meier's estimate.

use std::f64::consts::FRAC_PI_2;

use super::data::{self, Column, Form, Ratio, Sight};
use super::{CurvePoint, Subject};
use crate::model::Series;
use crate::stats::Confidence;

const POINTS: f64 = 120.0;

/// Empty for a figure. `model` has the sights of its playthroughs.
pub fn of(column: &Column, model: &[Sight]) -> Vec<CurvePoint> {
    let Form::Values { sights } = &column.form else { return Vec::new() };
    let places = places(sights, matches!(column.subject, Subject::Values(Series::Time(..))));
    let [seen, model] = [sights, model].map(|sights| data::read(&places, sights.iter().copied()));
    // For the model's own luck beside that of a playtest.
    let worth = 1.0 + model[0].trials / column.players;
    let (mut left, mut greenwood, mut curve) = ([Some(1.0); 2], 0.0, Vec::new());
    for ((&at, seen), model) in places.iter().zip(seen).zip(model) {
        let after = |left: Option<f64>, bin: Ratio| match left? {
            0.0 => Some(0.0),
            left => (bin.trials > 0.0).then(|| left * (1.0 - bin.value())),
        };
        left = [after(left[0], seen), after(left[1], model)];
        if model.sum < model.trials {
            greenwood += worth * model.sum / (model.trials * (model.trials - model.sum));
        }
        let [players, model] = left.map(|left| left.map(|left| 1.0 - left));
        curve.push(CurvePoint { at, players, model, by_luck: model.map(|share| band(share, greenwood)) });
    }
    curve
}

/// On the arcsine scale, which keeps it between 0 and 1.
fn band(share: f64, greenwood: f64) -> (f64, f64) {
    let error = if share > 0.0 { (greenwood * (1.0 - share) / share).sqrt() / 2.0 } else { 0.0 };
    let end = |side: f64| {
        let angle = libm::asin(share.sqrt()) + side * Confidence::REPORTS.z() * error;
        libm::sin(angle.clamp(0.0, FRAC_PI_2)).powi(2)
    };
    (end(-1.0), end(1.0))
}

/// Evenly spaced, and set by the players alone, so that two models can be laid over each other.
fn places(sights: &[Sight], is_a_time: bool) -> Vec<f64> {
    let from = data::place_of(0.005, sights).unwrap_or(0.0);
    let waits = sights.iter().filter(|it| it.value.is_infinite() && it.until.is_finite()).map(|it| it.until);
    let to = match (data::place_of(0.995, sights), waits.reduce(f64::max)) {
        (Some(last), Some(longest)) => last.max(longest.min(2.0 * last)),
        (Some(last), None) => last + 0.1 * (last - from).max(0.1 * last.abs()),
        (None, longest) => longest.unwrap_or(1.0),
    };
    let from = if is_a_time && from < 0.5 * to { 0.0 } else { from - 0.1 * (to - from).max(0.1 * from.abs()) };
    let from = if sights.first().is_some_and(|least| least.value >= 0.0) { from.max(0.0) } else { from };
    let step = if to > from { (to - from) / POINTS } else { 1.0 };
    let (from, step) = if data::is_whole(sights) { (from.floor(), step.ceil()) } else { (from, step) };
    (0..=((to - from) / step - 1e-9).ceil().clamp(1.0, POINTS + 1.0) as u32)
        .map(|it| from + f64::from(it) * step)
        .collect()
}
