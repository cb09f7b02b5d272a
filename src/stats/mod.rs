//! Histograms, intervals and sequential tests. Knows no game.

mod binomial;
mod bins;
mod concentration;
mod confidence;
mod distribution;
mod exact;
mod histogram;
pub mod linear;
mod paired;
mod paired_percentile;
mod percent;
mod ratio;
mod sum;

pub use binomial::{clopper_pearson, wilson};
pub use bins::MAX_DISTINCT;
pub use confidence::{Confidence, looks};
pub use distribution::{Distribution, Sorted};
pub use histogram::{Histogram, RealHistogram};
pub use paired::PairedSums;
pub use paired_percentile::{MISSED, PairedSample};
pub use percent::Percent;
pub use ratio::RatioSums;
pub use sum::{Observed, Sum};

/// A measured number and how far off it may be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// `None` when the number does not exist, such as the median time of a milestone that most players miss.
    pub value: Option<f64>,
    /// The lower end of the interval, if there is one.
    pub low: Option<f64>,
    /// The upper end of the interval, if there is one.
    pub high: Option<f64>,
    /// How many observations the number rests on.
    pub n: u64,
}

impl Estimate {
    pub(crate) fn without_interval(value: Option<f64>, n: u64) -> Self {
        Self { value, low: None, high: None, n }
    }

    pub(crate) fn between(value: f64, (low, high): (f64, f64), n: u64) -> Self {
        Self { value: Some(value), low: Some(low), high: Some(high), n }
    }

    pub(crate) fn plus_or_minus(value: f64, margin: Option<f64>, n: u64) -> Self {
        Self::between(value, (value, value), n).widened(margin, margin)
    }

    /// Moves each end outwards, or drops it where the distance is unknown.
    pub(crate) fn widened(self, down: Option<f64>, up: Option<f64>) -> Self {
        let moved = |end: Option<f64>, by: Option<f64>| Some(end? + by?).filter(|end| end.is_finite());
        Self { low: moved(self.low, down.map(|down| -down)), high: moved(self.high, up), ..self }
    }

    pub(crate) fn never_negative(self) -> Self {
        Self { low: self.low.map(|low| low.max(0.0)), ..self }
    }
}
