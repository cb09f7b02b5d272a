//! Counts values in memory that follows what was seen. Histograms merge to the same result in any order.

use super::bins::Bins;
use super::distribution::{Numbers, Sorted};
use super::{Observed, Sum};

const WIDEST_WINDOW: u64 = 4_096;
/// Of a float's 52 bits, this leaves 14, so that the middle of a bin is right to four digits.
const REAL_BIN_BITS: u32 = 38;

/// For whole numbers.
#[derive(Clone, Debug)]
pub struct Histogram {
    /// What is added is counted in steps of this size.
    step: u32,
    /// How often a value lay outside the window, which earns it the room to grow.
    misses: u32,
    first: u64,
    /// Counts from `first` on. They are small so that a tally fits the processor's cache, and a full one moves outside.
    window: Vec<u16>,
    outside: Option<Box<Scattered>>,
}

/// These may end up in bins, so their sums are kept apart and stay exact.
#[derive(Clone, Debug)]
struct Scattered {
    bins: Bins,
    sum: Sum,
    squares: Sum,
}

impl Scattered {
    fn new(widest: u32) -> Self {
        Self { bins: Bins::new(widest), sum: Sum::default(), squares: Sum::default() }
    }

    fn of_wholes() -> Box<Self> {
        Box::new(Self::new(u64::BITS - 1))
    }

    fn merge(&mut self, other: &Self) {
        self.bins.merge(&other.bins);
        self.sum.merge(&other.sum);
        self.squares.merge(&other.squares);
    }
}

impl Default for Histogram {
    fn default() -> Self {
        Self::in_steps_of(1)
    }
}

impl Histogram {
    /// For values that are all multiples of `step`. More of them then fit the window.
    pub fn in_steps_of(step: u32) -> Self {
        Self { step, misses: 0, first: 0, window: Vec::new(), outside: None }
    }

    #[inline]
    pub fn add(&mut self, steps: u64) {
        self.add_many(steps, 1);
    }

    #[inline]
    fn add_many(&mut self, steps: u64, times: u16) {
        match usize::try_from(steps.wrapping_sub(self.first)).ok().and_then(|place| self.window.get_mut(place)) {
            Some(count) => {
                let is_full;
                (*count, is_full) = count.overflowing_add(times);
                if is_full {
                    self.scatter(steps, 1 << u16::BITS);
                }
            }
            None => self.add_outside_window(steps, times),
        }
    }

    #[cold]
    fn add_outside_window(&mut self, steps: u64, times: u16) {
        self.misses = self.misses.saturating_add(1);
        if self.window.is_empty() {
            self.first = steps;
        }
        let (first, end) = (self.first.min(steps), (self.first + self.window.len() as u64).max(steps + 1));
        if end - first <= WIDEST_WINDOW.min(16 + 4 * u64::from(self.misses)) {
            self.window.reserve_exact((end - first) as usize - self.window.len());
            self.window.splice(0..0, std::iter::repeat_n(0, (self.first - first) as usize));
            self.window.resize((end - first) as usize, 0);
            (self.first, self.window[(steps - first) as usize]) = (first, times);
        } else {
            self.scatter(steps, times.into());
        }
    }

    #[cold]
    fn scatter(&mut self, steps: u64, times: u64) {
        let (value, outside) = (steps * u64::from(self.step), self.outside.get_or_insert_with(Scattered::of_wholes));
        outside.bins.add(value, times);
        outside.sum.add_product(value, times);
        outside.squares.add_squares(value, times);
    }

    /// Each number of steps that was seen there, and how often.
    fn in_window(&self) -> impl Iterator<Item = (u64, u16)> {
        (self.first..).zip(self.window.iter().copied()).filter(|&(_, count)| count > 0)
    }

    pub fn merge(&mut self, other: &Self) {
        other.in_window().for_each(|(steps, count)| self.add_many(steps, count));
        if let Some(outside) = &other.outside {
            self.outside.get_or_insert_with(Scattered::of_wholes).merge(outside);
        }
    }

    pub fn count(&self) -> u64 {
        self.window.iter().copied().map(u64::from).sum::<u64>()
            + self.outside.as_ref().map_or(0, |outside| outside.bins.total())
    }

    /// How many different values it holds, a bin counting as one.
    pub fn distinct(&self) -> usize {
        let is_in_window = |value: u64| {
            let place = (value / u64::from(self.step)).wrapping_sub(self.first);
            self.window.get(place as usize).is_some_and(|&count| count > 0)
        };
        let outside = self.outside.iter().flat_map(|outside| outside.bins.keys());
        self.in_window().count() + outside.filter(|&value| !is_in_window(value)).count()
    }

    /// The sorted result out of `population` trials. Those that added nothing count as later than any value.
    pub fn out_of(&self, population: u64) -> Sorted {
        self.sorted(0, population)
    }

    /// The sorted result out of `population` trials. Those that added nothing count as zero.
    pub fn padded_to(&self, population: u64) -> Sorted {
        self.sorted(population - self.count(), population)
    }

    fn sorted(&self, zeros: u64, population: u64) -> Sorted {
        let none = Scattered::of_wholes();
        let outside = self.outside.as_ref().unwrap_or(&none);
        let (mut sum, mut squares) = (outside.sum.clone(), outside.squares.clone());
        let in_window = self.in_window().map(|(steps, count)| (steps * u64::from(self.step), count.into()));
        let counts: Vec<(u64, u64)> = in_window.chain((zeros > 0).then_some((0, zeros))).collect();
        for &(value, count) in &counts {
            sum.add_product(value, count);
            squares.add_squares(value, count);
        }
        Sorted::new(Numbers::Whole, outside.bins.sorted_with(counts), [sum, squares], population)
    }
}

impl FromIterator<u64> for Histogram {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut histogram = Self::default();
        values.into_iter().for_each(|value| histogram.add(value));
        histogram
    }
}

/// For finite numbers of any size and sign. Its bins are as wide as a share of their values.
#[derive(Clone, Debug)]
pub struct RealHistogram(Scattered);

impl Default for RealHistogram {
    fn default() -> Self {
        Self(Scattered::new(REAL_BIN_BITS))
    }
}

impl RealHistogram {
    pub fn add(&mut self, value: f64) {
        let value = Observed::Real(value);
        self.0.bins.add(value.key(), 1);
        self.0.sum.add(value);
        self.0.squares.add_product(value, value);
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    pub fn distinct(&self) -> usize {
        self.0.bins.keys().len()
    }

    pub fn sorted(&self) -> Sorted {
        let Scattered { bins, sum, squares } = &self.0;
        Sorted::new(Numbers::Real, bins.sorted_with(Vec::new()), [sum.clone(), squares.clone()], bins.total())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Percent;

    #[test]
    fn values_stay_exact_up_to_the_limit_and_not_past_it() {
        let width = |distinct: u64| Histogram::from_iter(0..distinct).out_of(distinct).per(1).bin_width();
        assert_eq!([65_536, 65_537, 131_072, 131_073].map(width), [None, Some(2.0), Some(2.0), Some(4.0)]);
    }

    #[test]
    fn binned_results_do_not_depend_on_the_merge_order_and_keep_exact_means() {
        let parts = [0..10, 10..200_000, 200_000..300_001].map(|part| part.map(|i| i * 3).collect::<Histogram>());
        let merged = [[0, 1, 2], [2, 0, 1], [1, 2, 0]].map(|order| {
            let mut all = Histogram::default();
            order.iter().for_each(|&part: &usize| all.merge(&parts[part]));
            all.out_of(300_001)
        });
        for result in merged.iter().map(|sorted| sorted.per(1)) {
            assert!(result.counts().eq(merged[0].per(1).counts()));
            let found = [result.bin_width(), result.mean(), result.min(), result.max()];
            assert_eq!(found, [16.0, 450_000.0, 0.0, 900_000.0].map(Some));
        }
    }

    #[test]
    fn no_count_is_lost_when_it_is_full_or_merged() {
        let counts = [(0, 65_535), (1, 65_536), (2, 65_537), (9_000, 70_000)];
        let mut histogram: Histogram =
            counts.iter().flat_map(|&(value, times)| std::iter::repeat_n(value, times as usize)).collect();
        histogram.merge(&histogram.clone());
        let sorted = histogram.out_of(2 * 266_608);
        assert!(sorted.per(1).counts().eq(counts.map(|(value, times)| (value as f64, 2 * times))));
        assert_eq!(sorted.per(1).mean(), Some((65_536.0 + 2.0 * 65_537.0 + 9_000.0 * 70_000.0) / 266_608.0));
    }

    #[test]
    fn padding_adds_zeros() {
        let padded = Histogram::from_iter([0, 6]).padded_to(4);
        assert_eq!(padded.per(1).counts().collect::<Vec<_>>(), [(0.0, 3), (6.0, 1)]);
    }

    #[test]
    fn the_window_is_as_wide_as_the_values_lie_apart_and_not_as_they_are_large() {
        let histogram = Histogram::from_iter([4_000, 4_002, 3_999, 4_000, 9]);
        assert_eq!((histogram.window.len(), histogram.distinct(), histogram.count()), (4, 4, 5));
    }

    #[test]
    fn binned_reals_keep_four_digits_at_every_size_and_sign() {
        let nth = |i: i32| f64::from(i.signum()) * 1.0003_f64.powi(i.abs()) * 1e-9;
        let mut histogram = RealHistogram::default();
        (-99_999..=100_000).for_each(|i| histogram.add(nth(i)));
        let sorted = histogram.sorted();
        for percent in [1, 30, 49, 51, 99] {
            let exact = nth(i32::from(percent) * 2_000 - 100_000);
            let found = sorted.per(1).percentile(Percent::whole(percent)).unwrap();
            assert!((found / exact - 1.0).abs() < 5e-5, "{found} {exact}");
        }
        assert_eq!(sorted.per(1).mean(), Some(nth(100_000) / 200_000.0));
    }
}
