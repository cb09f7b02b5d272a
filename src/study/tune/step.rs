//! One step of the search: the nearest values that pass, if every slack were a straight line.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::cost::PENALTY;
use super::probe::Probe;
use crate::study::knob::Knob;

/// The squared distance is cut into straight pieces at these shares of a knob's range.
/// The first piece is not flat, so a knob that barely helps is left alone.
const PIECES: [f64; 10] = [0.0, 0.03, 0.08, 0.15, 0.25, 0.35, 0.5, 0.7, 1.0, 1e9];

/// How each slack changes as each knob crosses its whole range.
pub struct Slopes(pub Vec<Vec<f64>>);

impl Slopes {
    /// Allowed values within `radius` of `from`. The coarsest knob is rounded first, and the finer ones make up for it.
    pub fn step(&self, knobs: &[Knob], from: &Probe, radius: f64) -> Option<Vec<f64>> {
        let near = |(knob, &value): (&Knob, &f64)| {
            let reach = (radius * knob.width()).max(knob.span.step);
            ((value - reach).max(knob.span.from), (value + reach).min(knob.span.to))
        };
        let mut limits: Vec<(f64, f64)> = knobs.iter().zip(&from.values).map(near).collect();
        let mut order: Vec<usize> = (0..knobs.len()).collect();
        order.sort_by(|&a, &b| (knobs[a].span.steps()).total_cmp(&knobs[b].span.steps()));
        let (_, mut values) = self.solve(knobs, from, &limits)?;
        for place in order {
            let options = knobs[place].around(values[place]).map(|value| {
                limits[place] = (value, value);
                self.solve(knobs, from, &limits).map(|(cost, values)| (cost, value, values))
            });
            let (_, value, best) = options.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))?;
            (limits[place], values) = ((value, value), best);
        }
        Some(limits.into_iter().map(|(value, _)| value).collect())
    }

    /// The least cost, and the values that have it, as a linear programme.
    fn solve(&self, knobs: &[Knob], from: &Probe, limits: &[(f64, f64)]) -> Option<(f64, Vec<f64>)> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let offset = |knob: &Knob, value: f64| (value - knob.current) / knob.width();
        let mut offsets = Vec::new();
        for (knob, &(low, high)) in knobs.iter().zip(limits) {
            let total = problem.add_var(0.0, (offset(knob, low), offset(knob, high)));
            let pieces = PIECES.windows(2).flat_map(|ends| [1.0, -1.0].map(|sign| (sign, ends[0], ends[1])));
            let mut terms: Vec<_> =
                pieces.map(|(sign, from, to)| (problem.add_var(from + to.min(2.0), (0.0, to - from)), sign)).collect();
            terms.push((total, -1.0));
            problem.add_constraint(terms, ComparisonOp::Eq, 0.0);
            offsets.push(total);
        }
        let worst = problem.add_var(PENALTY, (0.0, f64::INFINITY));
        for (bound, slack) in from.slacks.iter().enumerate() {
            let shortfall = problem.add_var(PENALTY, (0.0, f64::INFINITY));
            let at_from: f64 = knobs
                .iter()
                .zip(&from.values)
                .zip(&self.0)
                .map(|((knob, &value), slopes)| slopes[bound] * offset(knob, value))
                .sum();
            let terms = offsets
                .iter()
                .zip(&self.0)
                .map(|(&offset, slopes)| (offset, slopes[bound]))
                .filter(|(_, slope)| *slope != 0.0);
            problem.add_constraint(terms.chain([(shortfall, 1.0)]), ComparisonOp::Ge, at_from - slack);
            problem.add_constraint([(worst, 1.0), (shortfall, -1.0)], ComparisonOp::Ge, 0.0);
        }
        let solution = problem.solve().ok()?.into_solution().ok()?;
        let values =
            knobs.iter().zip(offsets).map(|(knob, offset)| knob.current + solution.var_value(offset) * knob.width());
        Some((solution.objective(), values.collect()))
    }
}
