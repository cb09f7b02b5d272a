//! A finished histogram: percentiles, mean and spread, with their intervals.
//!
//! Methods that take `per` divide the stored whole numbers by it, such as seconds by 3,600 for hours.

use super::binomial::ranks_around;
use super::wide::{Wide, to_float};
use super::{Confidence, Estimate};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bin {
    pub start: u64,
    /// How many values lie in this bin or an earlier one.
    pub up_to: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Moments {
    pub sum: Wide,
    pub squares: Wide,
    pub min: u64,
    pub max: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    bins: Vec<Bin>,
    bin_width: u64,
    moments: Moments,
    population: u64,
}

impl Distribution {
    pub(super) fn new(bins: Vec<Bin>, bin_width: u64, moments: Moments, population: u64) -> Self {
        Self { bins, bin_width, moments, population }
    }

    /// The number of values.
    pub fn count(&self) -> u64 {
        self.bins.last().map_or(0, |bin| bin.up_to)
    }

    /// The number of trials, with those that gave no value.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// 1 while percentiles are exact.
    pub fn bin_width(&self) -> u64 {
        self.bin_width
    }

    /// Each value, or the start of its bin, and how often it was seen.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        let mut before = 0;
        self.bins.iter().map(move |bin| (bin.start, bin.up_to - std::mem::replace(&mut before, bin.up_to)))
    }

    pub fn min(&self) -> Option<u64> {
        (self.count() > 0).then_some(self.moments.min)
    }

    pub fn max(&self) -> Option<u64> {
        (self.count() > 0).then_some(self.moments.max)
    }

    pub fn total(&self) -> f64 {
        self.moments.sum.approximate()
    }

    pub fn mean(&self, per: f64) -> Option<f64> {
        (self.count() > 0).then(|| self.total() / (self.count() as f64 * per))
    }

    pub fn sd(&self, per: f64) -> Option<f64> {
        let n = self.count();
        let spread = || self.moments.squares.exact() * n - self.moments.sum.exact().pow(2);
        (n > 1).then(|| (to_float(&spread()) / (n as f64 * (n - 1) as f64)).sqrt() / per)
    }

    pub fn mean_estimate(&self, per: f64, confidence: Confidence) -> Estimate {
        let n = self.count();
        let margin = self.sd(per).zip(confidence.t(n)).map(|(sd, t)| t * sd / (n as f64).sqrt());
        self.mean(per).map_or_else(Estimate::default, |mean| Estimate::plus_or_minus(mean, margin, n))
    }

    /// The least and the greatest that the value of this rank, from 1, can be. They differ only in wide bins.
    pub fn at_rank(&self, rank: u64) -> Option<(u64, u64)> {
        let bin = self.bins.get(self.bin_of(rank)).filter(|_| rank > 0)?;
        Some((bin.start.max(self.moments.min), (bin.start + self.bin_width - 1).min(self.moments.max)))
    }

    /// The greatest value, leaving out the top thousandth.
    pub fn max_without_stragglers(&self) -> Option<u64> {
        self.at_rank((self.count() * 999).div_ceil(1_000)).map(|(_, greatest)| greatest)
    }

    fn bin_of(&self, rank: u64) -> usize {
        self.bins.partition_point(|bin| bin.up_to < rank)
    }

    /// The value of rank ⌈percent · population / 100⌉, or the middle of its bin.
    pub fn percentile(&self, percent: u8) -> Option<u64> {
        let rank = (u128::from(self.population) * u128::from(percent)).div_ceil(100);
        self.at_rank(rank as u64).map(|(least, greatest)| least.midpoint(greatest))
    }

    pub fn percentile_ranks(&self, percent: u8, confidence: Confidence) -> (u64, u64) {
        ranks_around(f64::from(percent) / 100.0, self.population, confidence)
    }

    pub fn percentile_estimate(&self, percent: u8, per: f64, confidence: Confidence) -> Estimate {
        let (low, high) = self.percentile_ranks(percent, confidence);
        Estimate {
            value: self.percentile(percent).map(|value| value as f64 / per),
            low: self.at_rank(low).map(|(least, _)| least as f64 / per),
            high: self.at_rank(high).map(|(_, greatest)| greatest as f64 / per),
            n: self.population,
        }
    }

    /// The quantile at `share` as two curves without steps, for a search to follow.
    ///
    /// The first climbs from the true quantile to the next value seen, and the second from the previous value seen to
    /// the true quantile. So the first passes a minimum, and the second a maximum, just when the quantile does.
    pub fn smooth_quantile(&self, share: f64) -> Option<(f64, f64)> {
        let rank = share.clamp(0.0, 1.0) * self.population as f64;
        let index = self.bin_of((rank.ceil() as u64).max(1));
        let bin = self.bins.get(index)?;
        let previous = index.checked_sub(1).map(|index| self.bins[index]);
        let before = previous.map_or(0, |previous| previous.up_to);
        let part = (rank - before as f64) / (bin.up_to - before) as f64;
        let value = bin.start as f64;
        let step_up = self.bins.get(index + 1).map_or(0.0, |next| next.start as f64 - value);
        let step_down = previous.map_or(0.0, |previous| value - previous.start as f64);
        Some((value + step_up * part, value - step_down * (1.0 - part)))
    }
}

#[cfg(test)]
mod tests {
    use crate::stats::{Confidence, Histogram};

    #[test]
    fn a_percentile_is_the_value_of_the_rank_rounded_up() {
        let tens = Histogram::from_iter((1..=10).map(|i| i * 10)).out_of(10);
        assert_eq!([1, 10, 11, 50, 99].map(|p| tens.percentile(p)), [10, 10, 20, 50, 100].map(Some));
    }

    #[test]
    fn missing_values_count_as_later_than_any_other() {
        let few = Histogram::from_iter([1, 2, 3, 4]).out_of(10);
        assert_eq!((few.percentile(40), few.percentile(41)), (Some(4), None));
        assert_eq!(few.mean(1.0), Some(2.5));
    }

    #[test]
    fn the_spread_of_huge_close_values_is_exact() {
        let base = 1_000_000_000_000_000;
        let close = Histogram::from_iter([base - 1, base, base + 1]).out_of(3);
        assert_eq!(close.sd(1.0), Some(1.0));
        let margin = close.mean_estimate(1.0, Confidence::REPORTS).high.unwrap() - base as f64;
        assert!((margin - 4.3027 / 3_f64.sqrt()).abs() < 0.125);
    }

    #[test]
    fn one_value_has_no_spread_and_no_interval() {
        let one = Histogram::from_iter([7]).out_of(1);
        let mean = one.mean_estimate(1.0, Confidence::REPORTS);
        let median = one.percentile_estimate(50, 1.0, Confidence::REPORTS);
        assert_eq!((one.sd(1.0), mean.value, mean.low), (None, Some(7.0), None));
        assert_eq!((median.value, median.low, median.high), (Some(7.0), None, None));
    }
}
