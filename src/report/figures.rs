//! Estimates as people read them.

use super::PolicyResults;
use super::cell::{Cell, Tone};
use crate::model::{Game, Metric, Series, Stat};
use crate::stats::{Confidence, Distribution, Estimate, Percent};
use crate::words::{Number, Precision, decimals_for, is_extreme};

/// How the numbers of one estimate are written: all alike, and with enough digits to tell its ends apart.
#[derive(Clone, Copy)]
pub struct Figure {
    as_percent: bool,
    digits: i32,
    /// Of the interval.
    width: Option<f64>,
    missing: &'static str,
}

impl Figure {
    pub const TIME: Self = Self { as_percent: false, digits: 3, width: None, missing: "never" };
    pub const MEASURE: Self = Self { digits: 4, missing: "no data", ..Self::TIME };

    pub const RATIO: Self = Self { missing: "no data", ..Self::TIME };

    pub fn of(metric: Metric) -> Self {
        match metric {
            Metric::Stat(Series::Time(..) | Series::ReachedTime(..), _) => Self::TIME,
            Metric::Stat(Series::Measure(_) | Series::ReachedMeasure(_), _) => Self::MEASURE,
            _ => Self { as_percent: metric.is_a_percentage(), missing: "no data", ..Self::TIME },
        }
    }

    /// For a ratio of two shares.
    pub fn plain(self) -> Self {
        Self { as_percent: false, ..self }
    }

    /// For differences, which are known less exactly than the values themselves.
    pub fn brief(self) -> Self {
        Self { digits: 2, ..self }
    }

    pub fn resolving(self, low: Option<f64>, high: Option<f64>) -> Self {
        Self { width: low.zip(high).map(|(low, high)| high - low), ..self }
    }

    fn number(self, value: f64) -> Number {
        // Anything narrower is only the rounding of floats.
        let width = self.width.filter(|&width| width.is_finite() && width > 1e-11 * value.abs());
        if self.as_percent {
            let (usual, decimals) = (Number::percent(value), width.map_or(0, |width| decimals_for(100.0 * width, 1)));
            let needs_more = decimals > 1 && (0.001..0.999).contains(&value.abs());
            if needs_more { Number { precision: Precision::Decimals(decimals), ..usual } } else { usual }
        } else if is_extreme(value) {
            let power = |number: f64| number.abs().log10().floor() as i32;
            let digits = width.map_or(0, |width| 1 + power(value) - power(width));
            Number::new(value, Precision::Powers(digits.max(self.digits)))
        } else {
            let decimals = width.map_or(0, |width| decimals_for(width, 1));
            Number::new(value, Precision::Decimals(decimals.max(decimals_for(value, self.digits))))
        }
    }

    pub fn value(self, value: Option<f64>) -> Cell {
        value.map_or_else(|| self.missing.into(), |value| self.number(value).into())
    }

    /// Empty without a value.
    pub fn signed(self, value: Option<f64>) -> Cell {
        value.map(|value| Number { signed: true, ..self.number(value) }.into()).unwrap_or_default()
    }

    /// Such as `24.9 to 25.1`. Empty without an interval.
    pub fn interval(self, low: Option<f64>, high: Option<f64>) -> String {
        match (low, high) {
            (None, None) => String::new(),
            (_, None) => format!("{} or more", self.value(low)),
            (None, _) => format!("{} or less", self.value(high)),
            _ => format!("{} to {}", self.value(low), self.value(high)),
        }
    }
}

/// The value, and its interval.
pub fn value_and_interval(figure: Figure, estimate: Estimate) -> (Cell, String) {
    let figure = figure.resolving(estimate.low, estimate.high);
    (figure.value(estimate.value), figure.interval(estimate.low, estimate.high))
}

/// Such as `25 (24.9 to 25.1)`.
pub fn with_interval(figure: Figure, estimate: Estimate) -> Cell {
    let (value, interval) = value_and_interval(figure, estimate);
    if interval.is_empty() || estimate.value.is_none() { value } else { format!("{value} ({interval})").into() }
}

/// Whether every player has a value, and the same one.
pub fn is_constant(values: Distribution) -> bool {
    values.count() == values.population() && values.min() == values.max()
}

/// A percentile of times.
pub fn percentile_cell(times: Distribution, percent: u8) -> Cell {
    let value = times.percentile(Percent::whole(percent));
    // A median is shown beside its interval, and must not seem to lie outside it.
    let ends = (percent == 50).then(|| times.percentile_estimate(Percent::whole(50), Confidence::REPORTS));
    let figure = ends.map_or(Figure::TIME, |ends| Figure::TIME.resolving(ends.low, ends.high));
    Cell::toned(figure.value(value), if value.is_none() { Tone::Doubtful } else { Tone::Plain })
}

impl PolicyResults<'_> {
    pub(super) fn cell(self, game: &Game, metric: Metric) -> Cell {
        let (figure, value) = (Figure::of(metric), self.results.value(metric));
        let cell = match metric {
            Metric::Stat(series @ (Series::Time(..) | Series::ReachedTime(..)), Stat::MEDIAN) => {
                percentile_cell(self.results.distribution(series), 50)
            }
            Metric::Stat(Series::Time(..), _) if value.is_none() => Cell::toned(figure.value(None), Tone::Doubtful),
            Metric::Stat(Series::Measure(_), Stat::Mean) => value_and_interval(figure, self.results.estimate(metric)).0,
            _ => figure.value(value),
        };
        Cell { source: (!metric.is_among_reached()).then(|| (self.name.into(), game.metric_name(metric))), ..cell }
    }

    pub(super) fn interval(self, metric: Metric) -> String {
        let (_, interval) = value_and_interval(Figure::of(metric), self.results.estimate(metric));
        if self.results.value(metric).is_some() { interval } else { String::new() }
    }
}
