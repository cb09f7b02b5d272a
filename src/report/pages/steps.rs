//! A distribution as the few points of its curve.

use crate::stats::Distribution;

const POINTS: f64 = 200.0;

/// The cumulative share up to `end`. Only a jump that is wide enough to see is drawn as a step.
pub fn steps(values: Distribution, end: f64) -> Vec<(f64, f64)> {
    let (mut points, mut so_far) = (vec![(0.0, 0.0)], 0);
    let mut previous = 0.0;
    for (value, count) in values.counts().take_while(|&(value, _)| value <= end) {
        let before = so_far as f64 / values.population() as f64;
        so_far += count;
        if value - previous > end / 100.0 || so_far == count {
            points.push((value, before));
        }
        previous = value;
        let point = (value, so_far as f64 / values.population() as f64);
        if let [.., kept, last] = &mut points[..]
            && last.0 < value
            && value - kept.0 < end / POINTS
        {
            *last = point;
        } else {
            points.push(point);
        }
    }
    points.extend((so_far == values.population()).then_some((end, 1.0)));
    if values.count() == 0 { vec![(0.0, 0.0)] } else { points }
}
