//! Histograms, intervals and sequential tests. Knows no game.

mod binomial;
mod confidence;
mod distribution;
mod histogram;
mod paired;
mod paired_percentile;
mod ratio;
mod wide;

pub use binomial::{clopper_pearson, wilson};
pub use confidence::{Confidence, looks};
pub use distribution::Distribution;
pub use histogram::{Histogram, MAX_DISTINCT};
pub use paired::PairedSums;
pub use paired_percentile::{MISSED, PairedSample};
pub use ratio::RatioSums;
pub use wide::Wide;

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

    /// An estimate of something that cannot be negative.
    pub(crate) fn plus_or_minus(value: f64, margin: Option<f64>, n: u64) -> Self {
        match margin {
            Some(margin) => Self::between(value, ((value - margin).max(0.0), value + margin), n),
            None => Self::without_interval(Some(value), n),
        }
    }
}
