//! The terms of which each statistic is taken to be a sum, near the settings that were tried.
//!
//! They are the knobs, their products and their logarithms, so that sums, products and ratios of knobs all come out
//! exactly. A knob with only a few steps in play gives each step its own slopes.

use super::space::{Dimension, Space};
use crate::stats::linear::{Cholesky, Symmetric, squared};

/// The steps in play, up to which a knob is not treated as smooth.
const FEW_STEPS: f64 = 5.0;
/// Over a narrower factor, a square does all that a logarithm would.
const FACTOR_FOR_A_LOGARITHM: f64 = 1.6;
/// A setting is trusted up to this many times the leverage of the most outlying trial.
const REACH: f64 = 3.0;

pub struct Axis<'a> {
    pub dimension: Dimension<'a>,
    /// The least and the greatest place that was tried.
    pub tried: [f64; 2],
    pub is_coarse: bool,
    middle: f64,
    half: f64,
    /// What is added to a value before its logarithm is taken.
    offset: Option<f64>,
}

pub struct Terms<'a> {
    pub axes: Vec<Axis<'a>>,
    /// Makes them uncorrelated over the trials.
    basis: Cholesky,
    /// How many there are, but for those that the trials cannot tell apart.
    pub count: f64,
    most_leverage: f64,
}

impl<'a> Axis<'a> {
    fn of(dimension: Dimension<'a>, places: impl Iterator<Item = f64>) -> Self {
        let tried = places.fold([1.0, 0.0], |[least, greatest], place| [place.min(least), place.max(greatest)]);
        let ([least, greatest], [from, to]) = (tried.map(|place| dimension.value_at(place)), dimension.ends());
        let steps = dimension.step().map(|step| ((greatest - least) / step).round());
        let offset = if least > 0.0 { 0.0 } else { 0.02 * greatest };
        let has_a_logarithm =
            from >= 0.0 && greatest > FACTOR_FOR_A_LOGARITHM * least && steps.is_none_or(|it| it > 2.0);
        Self {
            dimension,
            tried,
            is_coarse: steps.is_some_and(|steps| steps <= FEW_STEPS),
            middle: least.midpoint(greatest),
            half: ((greatest - least) / 2.0).max(dimension.step().unwrap_or(1e-9 * (to - from))),
            offset: has_a_logarithm.then_some(offset.max(1e-3 * least)),
        }
    }

    pub fn has_tried(&self, place: f64) -> bool {
        (self.tried[0] - 1e-12..=self.tried[1] + 1e-12).contains(&place)
    }

    /// A distance that is neither small nor large among the places that were tried.
    pub fn scale(&self) -> f64 {
        ((self.tried[1] - self.tried[0]) / 4.0).max(1e-9)
    }
}

fn plain_terms(axes: &[Axis], place: &[f64]) -> Vec<f64> {
    let mut terms = Vec::with_capacity(2 + axes.len() * (axes.len() + 3));
    terms.push(1.0);
    terms.extend(
        axes.iter().zip(place).map(|(axis, &place)| (axis.dimension.value_at(place) - axis.middle) / axis.half),
    );
    for (one, axis) in axes.iter().enumerate() {
        let own = terms[1 + one];
        terms.extend(
            axis.offset.map(|offset| libm::log((axis.middle + own * axis.half + offset).max(1e-300) / axis.middle)),
        );
        for other in 0..axes.len() {
            let product = own * terms[1 + other];
            terms.extend((other <= one).then_some(product));
            terms.extend((axis.is_coarse && other != one).then_some(own * product));
        }
    }
    terms
}

impl<'a> Terms<'a> {
    /// Each trial is a place and its playthroughs.
    pub fn of(space: &Space<'a>, trials: &[(&[f64], f64)]) -> Self {
        let axis = |(number, &dimension)| Axis::of(dimension, trials.iter().map(move |(place, _)| place[number]));
        let axes: Vec<Axis> = space.dimensions.iter().enumerate().map(axis).collect();
        let rows: Vec<Vec<f64>> = trials.iter().map(|(place, _)| plain_terms(&axes, place)).collect();
        let all: f64 = trials.iter().map(|(_, playthroughs)| playthroughs).sum();
        let mut products = Symmetric::diagonal(rows[0].iter().map(|_| 1e-8));
        rows.iter().zip(trials).for_each(|(row, (_, playthroughs))| products.add_outer(playthroughs / all, row));
        let mut terms = Self { axes, basis: products.factor(), count: 0.0, most_leverage: 0.0 };
        for (place, playthroughs) in trials {
            let leverage = squared(&terms.at(place));
            terms.count += leverage * playthroughs / all;
            terms.most_leverage = terms.most_leverage.max(REACH * leverage);
        }
        terms
    }

    /// The first is always 1.
    pub fn at(&self, place: &[f64]) -> Vec<f64> {
        let mut terms = plain_terms(&self.axes, place);
        self.basis.whiten(&mut terms);
        terms
    }

    /// 0 where there were trials enough around, and from there rising as a gap does.
    pub fn distrust(&self, terms: &[f64]) -> f64 {
        8.0 * libm::log(squared(terms) / self.most_leverage).max(0.0)
    }
}
