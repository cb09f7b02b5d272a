//! A finished histogram: percentiles, mean and spread, with their intervals.

use super::binomial::ranks_around;
use super::bins::{Bin, SortedBins};
use super::exact::Exact;
use super::{Confidence, Estimate, Observed, Percent, Sum};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Numbers {
    Whole,
    Real,
}

/// Values as they were stored, such as times in seconds.
#[derive(Clone, Debug)]
pub struct Sorted {
    numbers: Numbers,
    keys: SortedBins,
    sum: Sum,
    squares: Sum,
    population: u64,
}

impl Sorted {
    pub(super) fn new(numbers: Numbers, keys: SortedBins, [sum, squares]: [Sum; 2], population: u64) -> Self {
        Self { numbers, keys, sum, squares, population }
    }

    /// In a unit of this many stored ones, such as 3,600 for hours.
    pub fn per(&self, per: u64) -> Distribution<'_> {
        Distribution { sorted: self, per, population: self.population }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Distribution<'a> {
    sorted: &'a Sorted,
    per: u64,
    population: u64,
}

impl<'a> Distribution<'a> {
    fn bins(self) -> &'a [Bin] {
        &self.sorted.keys.bins
    }

    fn value_of(self, key: u64) -> f64 {
        match self.sorted.numbers {
            Numbers::Whole => key as f64 / self.per as f64,
            Numbers::Real => Observed::real_of(key),
        }
    }

    fn keys_in(self, bin: &Bin) -> (u64, u64) {
        let keys = &self.sorted.keys;
        (bin.start.max(keys.least), (bin.start + ((1 << keys.shift) - 1)).min(keys.greatest))
    }

    /// The least and the greatest that a bin's values can be. They differ only in wide bins.
    fn ends_of(self, bin: &Bin) -> (f64, f64) {
        let (least, greatest) = self.keys_in(bin);
        (self.value_of(least), self.value_of(greatest))
    }

    fn middle_of(self, bin: &Bin) -> f64 {
        let (least, greatest) = self.keys_in(bin);
        self.value_of(least.midpoint(greatest))
    }

    /// The number of values.
    pub fn count(self) -> u64 {
        self.bins().last().map_or(0, |bin| bin.up_to)
    }

    /// The number of trials, with those that gave no value.
    pub fn population(self) -> u64 {
        self.population
    }

    /// Without the trials that gave no value.
    pub fn of_those_with_a_value(self) -> Self {
        Self { population: self.count(), ..self }
    }

    /// `None` unless whole numbers were merged into bins.
    pub fn bin_width(self) -> Option<f64> {
        let shift = self.sorted.keys.shift;
        (shift > 0 && self.sorted.numbers == Numbers::Whole).then(|| self.value_of(1 << shift))
    }

    /// Each value, or the start of its bin, and how often it was seen.
    pub fn counts(self) -> impl Iterator<Item = (f64, u64)> + 'a {
        let mut before = 0;
        self.bins()
            .iter()
            .map(move |bin| (self.value_of(bin.start), bin.up_to - std::mem::replace(&mut before, bin.up_to)))
    }

    /// How many values are no greater than this. A bin counts by its middle.
    pub fn at_most(self, value: f64) -> u64 {
        let bins = self.bins().partition_point(|bin| self.middle_of(bin) <= value);
        self.bins()[..bins].last().map_or(0, |bin| bin.up_to)
    }

    /// The ends of the value, or of the bin, that is nearest to this.
    pub fn nearest(self, value: f64) -> Option<(f64, f64)> {
        let distance = |&(least, greatest): &(f64, f64)| (least - value).max(value - greatest).max(0.0);
        self.bins().iter().map(|bin| self.ends_of(bin)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn min(self) -> Option<f64> {
        (self.count() > 0).then(|| self.value_of(self.sorted.keys.least))
    }

    pub fn max(self) -> Option<f64> {
        (self.count() > 0).then(|| self.value_of(self.sorted.keys.greatest))
    }

    pub fn total(self) -> f64 {
        self.sorted.sum.approximate() / self.per as f64
    }

    pub fn mean(self) -> Option<f64> {
        (self.count() > 0)
            .then(|| self.sorted.sum.exact().over(&(Exact::whole(self.count()) * &Exact::whole(self.per))))
    }

    pub fn sd(self) -> Option<f64> {
        let n = Some(self.count()).filter(|&n| n > 1)?;
        let spread = self.sorted.squares.exact() * &Exact::whole(n) - self.sorted.sum.exact().squared();
        let pairs = (Exact::whole(n) * &Exact::whole(n - 1)).root();
        Some(spread.root().over(&(pairs * &Exact::whole(self.per))))
    }

    /// Above zero if the long tail is the upper one. Zero without any spread.
    pub fn skew(self) -> f64 {
        self.moment(|distance| distance * distance * distance)
    }

    /// The mean of some power of each value's distance from the mean, in standard deviations.
    fn moment(self, power: impl Fn(f64) -> f64) -> f64 {
        let Some((mean, sd)) = self.mean().zip(self.sd()).filter(|&(_, sd)| sd > 0.0) else { return 0.0 };
        let powers = self.bins().iter().zip(self.counts());
        let powers = powers.map(|(bin, (_, count))| count as f64 * power(self.middle_of(bin) / sd - mean / sd));
        powers.sum::<f64>() / self.count() as f64
    }

    /// As if from this many independent values. Its error follows the kurtosis, and so holds for any shape.
    pub fn sd_estimate(self, independent: u64, confidence: Confidence) -> Estimate {
        let (n, kurtosis) = (independent as f64, self.moment(|distance| (distance * distance).powi(2)).max(1.0));
        // As a share of the variance. Its errors lean upwards, so the upper end takes it as a logarithm.
        let margin = confidence.t(independent).map(|t| t * ((kurtosis - (n - 3.0) / (n - 1.0)) / n).sqrt());
        let Some((sd, margin)) = self.sd().zip(margin) else {
            return Estimate::without_interval(self.sd(), self.count());
        };
        let high = if sd > 0.0 { sd * libm::exp(margin / 2.0) } else { 0.0 };
        Estimate::between(sd, (sd * (1.0 - margin).max(0.0).sqrt(), high), self.count())
    }

    pub fn mean_estimate(self, confidence: Confidence) -> Estimate {
        let n = self.count();
        let margin = self.sd().zip(confidence.t(n)).map(|(sd, t)| t * (sd / (n as f64).sqrt()));
        self.mean().map_or_else(Estimate::default, |mean| Estimate::plus_or_minus(mean, margin, n))
    }

    /// The least and the greatest that the value of this rank, from 1, can be.
    pub fn at_rank(self, rank: u64) -> Option<(f64, f64)> {
        self.bin_of(rank).map(|bin| self.ends_of(bin))
    }

    /// The greatest value, leaving out the top thousandth.
    pub fn max_without_stragglers(self) -> Option<f64> {
        self.at_rank((self.count() * 999).div_ceil(1_000)).map(|(_, greatest)| greatest)
    }

    fn place_of(self, rank: u64) -> usize {
        self.bins().partition_point(|bin| bin.up_to < rank)
    }

    fn bin_of(self, rank: u64) -> Option<&'a Bin> {
        self.bins().get(self.place_of(rank)).filter(|_| rank > 0)
    }

    /// The value of rank ⌈percent · population / 100⌉, or the middle of its bin.
    pub fn percentile(self, percent: Percent) -> Option<f64> {
        self.bin_of(percent.rank_in(self.population())).map(|bin| self.middle_of(bin))
    }

    pub fn percentile_ranks(self, percent: Percent, confidence: Confidence) -> (u64, u64) {
        ranks_around(percent.share(), self.population(), confidence)
    }

    pub fn percentile_estimate(self, percent: Percent, confidence: Confidence) -> Estimate {
        let (low, high) = self.percentile_ranks(percent, confidence);
        Estimate {
            value: self.percentile(percent),
            low: self.at_rank(low).map(|(least, _)| least),
            high: self.at_rank(high).map(|(_, greatest)| greatest),
            n: self.population(),
        }
    }

    /// The quantile at `share` as two curves without steps, for a search to follow.
    ///
    /// The first climbs from the true quantile to the next value seen, and the second from the previous value seen to
    /// the true quantile. So the first passes a minimum, and the second a maximum, just when the quantile does.
    pub fn smooth_quantile(self, share: f64) -> Option<(f64, f64)> {
        let rank = share.clamp(0.0, 1.0) * self.population() as f64;
        let place = self.place_of((rank.ceil() as u64).max(1));
        let bin = self.bins().get(place)?;
        let previous = self.bins()[..place].last();
        let before = previous.map_or(0, |previous| previous.up_to);
        let part = (rank - before as f64) / (bin.up_to - before) as f64;
        let value = self.middle_of(bin);
        let step_up = self.bins().get(place + 1).map_or(0.0, |next| self.middle_of(next) - value);
        let step_down = previous.map_or(0.0, |previous| value - self.middle_of(previous));
        Some((value + step_up * part, value - step_down * (1.0 - part)))
    }
}

#[cfg(test)]
mod tests {
    use crate::stats::{Confidence, Histogram, Percent, RealHistogram};

    #[test]
    fn a_percentile_is_the_value_of_the_rank_rounded_up() {
        let tens = Histogram::from_iter((1..=10).map(|i| i * 10)).out_of(10);
        let found = [1, 10, 11, 50, 99].map(|percent| tens.per(1).percentile(Percent::whole(percent)));
        assert_eq!(found, [10.0, 10.0, 20.0, 50.0, 100.0].map(Some));
    }

    #[test]
    fn missing_values_count_as_later_than_any_other() {
        let few = Histogram::from_iter([1, 2, 3, 4]).out_of(10);
        assert_eq!([40, 41].map(|percent| few.per(1).percentile(Percent::whole(percent))), [Some(4.0), None]);
        assert_eq!(few.per(1).mean(), Some(2.5));
    }

    #[test]
    fn the_spread_of_huge_close_values_is_exact() {
        let base = 1_000_000_000_000_000;
        let close = Histogram::from_iter([base - 1, base, base + 1]).out_of(3);
        assert_eq!(close.per(1).sd(), Some(1.0));
        let margin = close.per(1).mean_estimate(Confidence::REPORTS).high.unwrap() - base as f64;
        assert!((margin - 4.3027 / 3_f64.sqrt()).abs() < 0.125);
    }

    #[test]
    fn reals_whose_squares_no_float_can_hold_have_a_spread() {
        let mut huge = RealHistogram::default();
        [-1e300, 0.0, 1e300].into_iter().for_each(|value| huge.add(value));
        assert_eq!([huge.sorted().per(1).mean(), huge.sorted().per(1).sd()], [Some(0.0), Some(1e300)]);
    }

    #[test]
    fn one_value_has_no_spread_and_no_interval() {
        let one = Histogram::from_iter([7]).out_of(1);
        let mean = one.per(1).mean_estimate(Confidence::REPORTS);
        let median = one.per(1).percentile_estimate(Percent::whole(50), Confidence::REPORTS);
        assert_eq!((one.per(1).sd(), mean.value, mean.low), (None, Some(7.0), None));
        assert_eq!((median.value, median.low, median.high), (Some(7.0), None, None));
    }

    #[test]
    fn one_in_a_hundred_has_the_skew_of_a_coin() {
        let rare = Histogram::from_iter([1; 100]).padded_to(10_000);
        assert!((rare.per(1).skew() - 0.98 / 0.0099_f64.sqrt()).abs() < 0.01);
    }
}
