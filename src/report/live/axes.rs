//! Keeps each chart's axes where they were, so that what moves is the game.

use std::collections::BTreeMap;

use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Line, Plot};

/// An axis that has to grow takes this much more, so that it seldom has to.
const ROOM: f64 = 1.25;
/// Settled results that fill less of their axis than this would be hard to read.
const LEAST_FILLED: f64 = 0.35;

/// By the chart's title and the axis's.
#[derive(Default)]
pub struct HeldAxes(BTreeMap<[String; 2], (f64, f64)>);

impl HeldAxes {
    pub(super) fn hold(&mut self, chart: &mut Chart, ghosts: &mut [Line], is_settled: bool) {
        if chart.scale.numbers != Numbers::Shares {
            self.hold_axis(&chart.title, &mut chart.scale, is_settled);
        }
        if let Plot::Lines { along, lines, bounds } = &mut chart.plot {
            let end = along.to;
            self.hold_axis(&chart.title, along, is_settled);
            // What ran to the edge still does.
            let points = lines.iter_mut().chain(ghosts).flat_map(|line| &mut line.points).map(|point| &mut point.x);
            let corners = bounds.iter_mut().flatten().map(|(x, _)| x);
            points.chain(corners).filter(|x| **x == end).for_each(|x| *x = along.to);
        }
    }

    fn hold_axis(&mut self, chart: &str, axis: &mut Axis, is_settled: bool) {
        let wide = Axis::new("", axis.from.min(ROOM * axis.from), axis.to.max(ROOM * axis.to), axis.numbers);
        let (from, to) = self.0.entry([chart.into(), axis.title.clone()]).or_insert((wide.from, wide.to));
        let is_too_wide = is_settled && axis.to - axis.from < LEAST_FILLED * (*to - *from);
        if is_too_wide || axis.from < *from {
            *from = wide.from;
        }
        if is_too_wide || axis.to > *to {
            *to = wide.to;
        }
        (axis.from, axis.to) = (*from, *to);
    }
}
