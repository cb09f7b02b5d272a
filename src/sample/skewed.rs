//! Draws with a long tail. Each inverts its distribution, so on the same bits it moves smoothly with its parameters.

use std::f64::consts::SQRT_2;

use libm::{exp, log, log1p};
use special::{Beta as _, Error as _};

/// With both shapes this large, a bell curve with a lean is right to five digits.
const BELL_FROM: f64 = 1e4;
/// Past this a shape only scales the draw, and the crates' functions lose their digits.
const LARGEST_SHAPE: f64 = 1e7;
/// The series of `special` grows with the ratio of the shapes. statrs takes over there, whose last bit is the platform's.
const LOPSIDED: f64 = 100.0;
/// Log odds beyond which a tail is a plain power, to the last bit, for any shapes up to the largest.
const FAR_OUT: f64 = 55.0;
const MOST_STEPS: usize = 100;

/// Strictly between 0 and 1, and as fine at one end as at the other.
fn inner_fraction(bits: u64) -> f64 {
    ((bits >> 12) as f64 + 0.5) / (1_u64 << 52) as f64
}

fn bell_at(share: f64) -> f64 {
    SQRT_2 * (2.0 * share - 1.0).inv_error()
}

/// Neither parameter is negative. The result may be infinite.
pub fn lognormal(median: f64, spread: f64, bits: u64) -> f64 {
    if median == 0.0 { 0.0 } else { median * exp(spread * bell_at(inner_fraction(bits))) }
}

pub fn exponential(mean: f64, bits: u64) -> f64 {
    mean * -log1p(-inner_fraction(bits))
}

/// Both shapes are above zero.
pub fn beta(a: f64, b: f64, bits: u64) -> f64 {
    // Only a lower tail keeps its digits, and the upper one is that of the mirror image.
    let share = inner_fraction(bits);
    share_for(if share < 0.5 { log_odds_at(share, a, b) } else { -log_odds_at(1.0 - share, b, a) })
}

fn share_for(log_odds: f64) -> f64 {
    let odds = exp(-log_odds.abs());
    (if log_odds < 0.0 { odds } else { 1.0 }) / (1.0 + odds)
}

/// Of the value that has this share of the draws below it.
fn log_odds_at(share: f64, a: f64, b: f64) -> f64 {
    if a.min(b) >= BELL_FROM {
        return leaning_bell(share, a, b);
    }
    let excess = |shape: f64| log((shape / LARGEST_SHAPE).max(1.0));
    Beta::new(a.min(LARGEST_SHAPE), b.min(LARGEST_SHAPE)).solve(share) + excess(a) - excess(b)
}

/// The same by formula 26.5.22 of Abramowitz and Stegun, for shapes above 1.
fn leaning_bell(share: f64, a: f64, b: f64) -> f64 {
    let (bell, [of_a, of_b]) = (bell_at(share), [a, b].map(|shape| 1.0 / (2.0 * shape - 1.0)));
    let (bend, mean) = ((bell * bell - 3.0) / 6.0, of_a.midpoint(of_b));
    let lean = (of_b - of_a) * (bend + 5.0 / 6.0 - 2.0 / 3.0 * mean);
    log(a) - log(b) + 2.0 * (bell * (mean + bend * mean * mean).sqrt() + lean)
}

struct Beta {
    a: f64,
    b: f64,
    ln_beta: f64,
}

impl Beta {
    fn new(a: f64, b: f64) -> Self {
        Self { a, b, ln_beta: a.ln_beta(b) }
    }

    /// The share of draws below `x`. `rest` is 1 − `x`, with the digits that this would lose.
    fn share_below(&self, x: f64, rest: f64) -> f64 {
        let below = |a: f64, b: f64, x: f64| match a.max(b) > LOPSIDED * a.min(b) {
            true => statrs::function::beta::checked_beta_reg(a, b, x).unwrap_or(0.0),
            false => x.inc_beta(a, b, self.ln_beta),
        };
        if rest * (self.a + 1.0) < 0.01 { 1.0 - below(self.b, self.a, rest) } else { below(self.a, self.b, x) }
    }

    /// Newton's method on logarithms, where the tail is nearly a straight line. It halves its bracket when a step leaves it.
    fn solve(&self, share: f64) -> f64 {
        let Self { a, b, ln_beta } = *self;
        let (mut low, mut high) = ((log(share) + log(a) + ln_beta) / a, -(log1p(-share) + log(b) + ln_beta) / b);
        if low < -FAR_OUT || high > FAR_OUT {
            return if low < -FAR_OUT { low } else { high };
        }
        let guess = if a.min(b) > 1.0 {
            leaning_bell(share, a, b)
        } else if a < b {
            low
        } else {
            log(a / b)
        };
        let mut log_odds = guess.max(low).min(high).clamp(-FAR_OUT, FAR_OUT);
        for _ in 0..MOST_STEPS {
            let (x, rest) = (share_for(log_odds), share_for(-log_odds));
            let below = self.share_below(x, rest);
            *(if below < share { &mut low } else { &mut high }) = log_odds;
            let step = log(share / below) * below / exp(a * log(x) + b * log(rest) - ln_beta);
            if step.abs() < 1e-7 {
                return log_odds + step;
            }
            if high - low < 1e-9 {
                break;
            }
            log_odds = Some(log_odds + step).filter(|&next| low < next && next < high).unwrap_or(low.midpoint(high));
        }
        log_odds
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_2, PI};

    use super::*;
    use crate::sample::bits_for;

    /// Rising, from the least bits to the greatest.
    fn all_over() -> impl Iterator<Item = u64> + Clone {
        let shares = [1e-12, 1e-6, 0.001, 0.1, 0.3, 0.499, 0.501, 0.7, 0.9, 0.999, 1.0 - 1e-6, 1.0 - 1e-12];
        [0].into_iter().chain(shares.map(bits_for)).chain([u64::MAX])
    }

    #[track_caller]
    fn assert_close(found: f64, exact: f64, tolerance: f64) {
        assert!((found - exact).abs() <= tolerance * exact.abs() + 1e-300, "{found} is not {exact}");
    }

    #[test]
    fn a_lognormal_has_the_right_share_in_each_tail() {
        for bits in all_over() {
            let (share, bell) = (inner_fraction(bits), log(lognormal(3.0, 0.8, bits) / 3.0) / 0.8);
            assert_close(libm::erfc(bell.abs() / SQRT_2) / 2.0, share.min(1.0 - share), 1e-9);
            assert_eq!(bell < 0.0, share < 0.5);
        }
    }

    #[test]
    fn a_beta_matches_the_shapes_that_have_a_closed_form() {
        for bits in all_over() {
            let share = inner_fraction(bits);
            assert_close(beta(0.5, 0.5, bits), (FRAC_PI_2 * share).sin().powi(2), 1e-9);
            for shape in [1e-9, 0.001, 0.05, 0.6, 1.0, 15.0, 99.5, 300.5, 1e5, 1e9, 1e200] {
                let tolerance = if (0.01..1e3).contains(&shape) { 1e-9 } else { 1e-5 };
                assert_close(beta(shape, 1.0, bits), exp(log(share) / shape), tolerance);
                assert_close(beta(1.0, shape, bits), -libm::expm1(log1p(-share) / shape), tolerance);
            }
        }
    }

    #[test]
    fn a_beta_with_a_whole_shape_matches_its_finite_sum() {
        for (a, b) in [(0.6, 15), (0.02, 3), (7.5, 40), (2.5, 2_000), (900.0, 700)] {
            for bits in all_over().filter(|&bits| inner_fraction(bits) < 0.9999) {
                let x = beta(a, b.into(), bits);
                let next = |ln_term: &mut f64, k: i32| {
                    let term = exp(*ln_term);
                    *ln_term += log((a + f64::from(k)) / f64::from(k + 1)) + log1p(-x);
                    Some(term)
                };
                if x > 1e-300 {
                    assert_close((0..b).scan(a * log(x), next).sum(), inner_fraction(bits), 1e-8);
                }
            }
        }
    }

    #[test]
    fn a_beta_of_huge_shapes_is_a_narrow_bell() {
        // The variance is ab / (a + b)² (a + b + 1), and 97.5% lie below 1.959964 standard deviations.
        assert_close(beta(1e12, 3e12, bits_for(0.975)) - 0.25, 1.959_964 * (3.0 / 16.0 / 4e12_f64).sqrt(), 1e-4);
    }

    #[test]
    fn a_beta_has_no_jump_where_one_method_takes_over_from_another() {
        let seams = [(BELL_FROM, 2e4), (BELL_FROM, 5e6), (BELL_FROM, 1e9), (LARGEST_SHAPE, PI), (LOPSIDED * PI, PI)];
        for (a, b) in seams {
            for bits in all_over() {
                assert_close(beta(b, a * (1.0 - 1e-12), bits), beta(b, a * (1.0 + 1e-12), bits), 1e-4);
                assert_close(beta(a * (1.0 - 1e-12), b, bits), beta(a * (1.0 + 1e-12), b, bits), 1e-4);
            }
        }
    }

    #[test]
    fn a_beta_of_any_shapes_is_a_share_that_grows_with_its_bits() {
        let shapes = [5e-324, 1e-300, 1e-17, 1e-6, 0.01, 0.6, 1.0, 1.001, 15.0, 9_999.0, 1e4, 1e6, 1e15, f64::MAX];
        for (a, b) in shapes.into_iter().flat_map(|a| shapes.map(|b| (a, b))) {
            let drawn: Vec<f64> = all_over().map(|bits| beta(a, b, bits)).collect();
            assert!(drawn.iter().all(|x| (0.0..=1.0).contains(x)), "{a} {b}: {drawn:?}");
            assert!(drawn.is_sorted_by(|x, y| *x <= y * (1.0 + 1e-12) + 1e-300), "{a} {b}: {drawn:?}");
        }
    }
}
