//! Confidence levels, their normal and t quantiles, and the schedule of a sequential test.

use statrs::distribution::{ContinuousCDF, Normal};
use statrs::function::beta::beta_reg;
use statrs::function::gamma::ln_gamma;

/// From here on a series gives the t quantile. statrs is wrong, then hangs, at millions of degrees of freedom.
const SERIES_FROM: u64 = 1_000;

/// How sure a two-sided interval is, held as the chance of missing on one given side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    tail: f64,
}

impl Confidence {
    /// The level of every interval in the reports.
    pub const REPORTS: Self = Self { tail: 0.025 };

    pub fn of(level: f64) -> Self {
        Self { tail: ((1.0 - level) / 2.0).clamp(f64::MIN_POSITIVE, 0.5) }
    }

    pub fn from_z(z: f64) -> Self {
        Self { tail: Normal::standard().cdf(-z).max(f64::MIN_POSITIVE) }
    }

    /// The level that each of `count` intervals needs for all to hold together (Bonferroni).
    pub fn shared_by(self, count: usize) -> Self {
        Self { tail: self.tail / count.max(1) as f64 }
    }

    pub fn tail(self) -> f64 {
        self.tail
    }

    /// The largest share of trials that something can have, if this many trials never showed it.
    pub fn unseen_share(self, trials: u64) -> f64 {
        (-libm::log(self.tail) / trials as f64).min(1.0)
    }

    pub fn z(self) -> f64 {
        -Normal::standard().inverse_cdf(self.tail)
    }

    /// Student's t for a sample of this size, which must hold two values to have a spread.
    pub fn t(self, sample: u64) -> Option<f64> {
        let freedom = sample.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let (z, v) = (self.z(), freedom as f64);
        let first = (z.powi(3) + z) / 4.0;
        let second = (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0;
        let third = (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / 384.0;
        let mut t = z + (first + (second + third / v) / v) / v;
        if freedom >= SERIES_FROM || t <= 0.0 {
            return Some(t);
        }
        // Newton's method on logarithms, where the tail is nearly a straight line.
        let log_peak = ln_gamma((v + 1.0) / 2.0) - ln_gamma(v / 2.0) - libm::log(v * std::f64::consts::PI) / 2.0;
        for _ in 0..100 {
            let beyond = (beta_reg(v / 2.0, 0.5, v / (v + t * t)) / 2.0).max(f64::MIN_POSITIVE / 2.0);
            let density = libm::exp(log_peak - (v + 1.0) / 2.0 * libm::log1p(t * t / v)).max(f64::MIN_POSITIVE);
            let step = (libm::log(beyond / self.tail) * beyond / (t * density)).clamp(-3.0, 3.0);
            t = (t * libm::exp(step)).min(1e100);
            if step.abs() < 1e-7 {
                break;
            }
        }
        Some(t)
    }
}

/// The sample sizes at which a sequential test looks at its data: doubling from `first`, ending at `most`.
pub fn looks(first: u64, most: u64) -> Vec<u64> {
    let next = |&size: &u64| (size < most).then(|| size.saturating_mul(2).min(most));
    std::iter::successors(Some(first.max(1)), next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_matches_the_printed_tables() {
        for (sample, expected) in [(2, 12.7062), (3, 4.3027), (11, 2.2281), (101, 1.9840), (1_001, 1.9623)] {
            let t = Confidence::REPORTS.t(sample).unwrap();
            assert!((t - expected).abs() < 1e-4, "{sample}: {t}");
        }
        assert_eq!(Confidence::REPORTS.t(1), None);
    }

    #[test]
    fn t_of_two_values_is_cauchys_quantile_however_far_out() {
        for tail in [0.4, 0.025, 1e-6, 1e-40] {
            let (t, exact) = (Confidence { tail }.t(2).unwrap(), 1.0 / (std::f64::consts::PI * tail).tan());
            assert!((t / exact - 1.0).abs() < 1e-6, "{t} {exact}");
        }
    }

    #[test]
    fn t_is_the_normal_quantile_at_a_hundred_million() {
        for sample in [10_000_000, 100_000_000] {
            assert!((Confidence::REPORTS.t(sample).unwrap() - 1.959_964).abs() < 1e-6);
        }
    }

    #[test]
    fn t_has_no_jump_where_the_series_takes_over() {
        let strict = Confidence::from_z(6.0);
        let (before, after) = (strict.t(SERIES_FROM).unwrap(), strict.t(SERIES_FROM + 1).unwrap());
        assert!(before > after && before - after < 1e-4, "{before} {after}");
    }

    #[test]
    fn looks_double_and_end_at_the_most_allowed() {
        assert_eq!(looks(10, 100), [10, 20, 40, 80, 100]);
        assert_eq!(looks(10, 10), [10]);
        assert_eq!(looks(10, 3), [10]);
    }
}
