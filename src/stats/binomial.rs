//! Intervals that rest on the binomial distribution: shares, and the ranks around a percentile.

use statrs::function::factorial::ln_binomial;

use super::Confidence;

/// The chance of at most `k` successes in `n` trials.
///
/// The terms are summed directly, away from the mean, because the incomplete beta function of statrs stops
/// converging at millions of trials.
fn at_most(k: u64, n: u64, p: f64) -> f64 {
    if k >= n || p <= 0.0 {
        return 1.0;
    }
    if p >= 1.0 {
        return 0.0;
    }
    let (ln_p, ln_q) = (p.ln(), (-p).ln_1p());
    if k as f64 <= n as f64 * p { short_tail(k, n, ln_p, ln_q) } else { 1.0 - short_tail(n - k - 1, n, ln_q, ln_p) }
}

/// Sums the terms from `k` down to 0, for a `k` that is not above the mean.
fn short_tail(k: u64, n: u64, ln_p: f64, ln_q: f64) -> f64 {
    let odds = (ln_q - ln_p).exp();
    let mut term = (ln_binomial(n, k) + k as f64 * ln_p + (n - k) as f64 * ln_q).exp();
    let mut sum = term;
    for successes in (1..=k).rev() {
        term *= odds * successes as f64 / (n - successes + 1) as f64;
        sum += term;
        if term <= sum * 1e-13 {
            break;
        }
    }
    sum
}

/// Wilson's interval for `k` successes in `n` trials, `n` above zero.
pub fn wilson(k: u64, n: u64, confidence: Confidence) -> (f64, f64) {
    let (z, trials) = (confidence.z(), n as f64);
    let centre = (k as f64 + z * z / 2.0) / (trials + z * z);
    let margin = z * (k as f64 * (n - k) as f64 / trials + z * z / 4.0).sqrt() / (trials + z * z);
    (if k == 0 { 0.0 } else { centre - margin }, if k == n { 1.0 } else { centre + margin })
}

/// The interval from exact binomial tails, which keeps its promise for rare events too.
pub fn clopper_pearson(k: u64, n: u64, confidence: Confidence) -> (f64, f64) {
    let highest = |k: u64| {
        let (mut low, mut high) = (k as f64 / n as f64, 1.0);
        for _ in 0..60 {
            let middle = (low + high) / 2.0;
            *(if at_most(k, n, middle) > confidence.tail() { &mut low } else { &mut high }) = middle;
        }
        high
    };
    (1.0 - highest(n - k), highest(k))
}

/// The ranks, from 1, that enclose the true quantile `p`. Rank 0 or `n + 1` means that the sample is too small.
pub fn ranks_around(p: f64, n: u64, confidence: Confidence) -> (u64, u64) {
    let lowest = |p: f64| {
        let guess = n as f64 * p - confidence.z() * (n as f64 * p * (1.0 - p)).sqrt();
        let safe = |rank: u64| rank == 0 || at_most(rank - 1, n, p) <= confidence.tail();
        let mut rank = guess.max(0.0) as u64;
        while !safe(rank) {
            rank -= 1;
        }
        while safe(rank + 1) {
            rank += 1;
        }
        rank
    };
    (lowest(p), n + 1 - lowest(1.0 - p))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near((low, high): (f64, f64), expected: (f64, f64), tolerance: f64) {
        assert!((low - expected.0).abs() <= tolerance && (high - expected.1).abs() <= tolerance, "{low} {high}");
    }

    #[test]
    fn tails_match_counted_coin_tosses() {
        assert!((at_most(2, 10, 0.5) - 56.0 / 1024.0).abs() < 1e-12);
        assert!((at_most(7, 10, 0.5) - 968.0 / 1024.0).abs() < 1e-12);
    }

    #[test]
    fn intervals_match_the_textbook_values_for_5_of_10() {
        assert_near(wilson(5, 10, Confidence::REPORTS), (0.2366, 0.7634), 1e-4);
        assert_near(clopper_pearson(5, 10, Confidence::REPORTS), (0.1871, 0.8129), 1e-4);
    }

    #[test]
    fn rare_events_in_a_hundred_million_trials_follow_the_poisson_limits() {
        let n = 100_000_000;
        assert_near(clopper_pearson(0, n, Confidence::REPORTS), (0.0, 3.6889e-8), 1e-12);
        assert_near(clopper_pearson(10, n, Confidence::REPORTS), (4.7954e-8, 18.3904e-8), 1e-11);
        assert_near(clopper_pearson(n - 10, n, Confidence::REPORTS), (1.0 - 18.3904e-8, 1.0 - 4.7954e-8), 1e-11);
    }

    #[test]
    fn common_events_in_a_hundred_million_trials_follow_the_normal_limits() {
        let (n, margin) = (100_000_000, 1.959_964 * 0.5e-4);
        assert_near(clopper_pearson(n / 2, n, Confidence::REPORTS), (0.5 - margin, 0.5 + margin), 1e-8);
        let (low, high) = ranks_around(0.5, n, Confidence::REPORTS);
        assert!(low.abs_diff(n / 2 - 9_800) <= 1 && high.abs_diff(n / 2 + 9_801) <= 1, "{low} {high}");
    }

    #[test]
    fn the_median_needs_six_values_for_an_interval() {
        assert_eq!(ranks_around(0.5, 5, Confidence::REPORTS), (0, 6));
        assert_eq!(ranks_around(0.5, 6, Confidence::REPORTS), (1, 6));
        assert_eq!(ranks_around(0.5, 100, Confidence::REPORTS), (40, 61));
    }
}
