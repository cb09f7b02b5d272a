//! Counts whole numbers in bounded memory. Histograms merge to the same result in any order.

use rustc_hash::FxHashMap;

use super::distribution::{Bin, Distribution, Moments};
use super::wide::Wide;

/// Percentiles are exact up to this many distinct values.
pub const MAX_DISTINCT: usize = 65_536;
/// Values of fewer steps than this are counted in an array, which is the hot path.
const SMALL: u64 = 4_096;

#[derive(Clone, Debug)]
pub struct Histogram {
    /// What is added is counted in steps of this size.
    step: u64,
    small: Vec<u64>,
    large: Option<Box<Large>>,
}

/// Large values may end up in bins, so their moments are kept apart and stay exact.
#[derive(Clone, Debug)]
struct Large {
    counts: FxHashMap<u64, u64>,
    shift: u32,
    sum: Wide,
    squares: Wide,
    min: u64,
    max: u64,
}

impl Default for Large {
    fn default() -> Self {
        let (sum, squares) = Default::default();
        Self { counts: FxHashMap::default(), shift: 0, sum, squares, min: u64::MAX, max: 0 }
    }
}

impl Large {
    fn count(&mut self, value: u64, times: u64) {
        *self.counts.entry(value >> self.shift).or_default() += times;
        while self.counts.len() > MAX_DISTINCT {
            self.coarsen();
        }
    }

    fn coarsen(&mut self) {
        self.shift += 1;
        for (bin, count) in std::mem::take(&mut self.counts) {
            *self.counts.entry(bin >> 1).or_default() += count;
        }
    }

    fn merge(&mut self, other: &Self) {
        while self.shift < other.shift {
            self.coarsen();
        }
        for (&bin, &count) in &other.counts {
            self.count(bin << other.shift, count);
        }
        self.sum.merge(&other.sum);
        self.squares.merge(&other.squares);
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }
}

impl Default for Histogram {
    fn default() -> Self {
        Self::in_steps_of(1)
    }
}

impl Histogram {
    /// For values that are all multiples of `step`, which is below 2^20. More of them then fit the array.
    pub fn in_steps_of(step: u64) -> Self {
        Self { step, small: Vec::new(), large: None }
    }

    #[inline(always)]
    pub fn add(&mut self, steps: u64) {
        match usize::try_from(steps).ok().and_then(|index| self.small.get_mut(index)) {
            Some(count) => *count += 1,
            None => self.add_beyond_array(steps),
        }
    }

    #[cold]
    fn add_beyond_array(&mut self, steps: u64) {
        if steps < SMALL {
            self.small.resize((steps as usize + 1).next_power_of_two(), 0);
            self.small[steps as usize] += 1;
            return;
        }
        let value = steps * self.step;
        let large = self.large.get_or_insert_default();
        large.count(value, 1);
        large.sum.add(value.into());
        large.squares.add_product(value, value);
        large.min = large.min.min(value);
        large.max = large.max.max(value);
    }

    pub fn merge(&mut self, other: &Self) {
        self.small.resize(self.small.len().max(other.small.len()), 0);
        for (count, more) in self.small.iter_mut().zip(&other.small) {
            *count += more;
        }
        if let Some(large) = &other.large {
            self.large.get_or_insert_default().merge(large);
        }
    }

    pub fn count(&self) -> u64 {
        self.small.iter().chain(self.large.iter().flat_map(|large| large.counts.values())).sum()
    }

    /// The sorted result out of `population` trials. Those that added nothing count as later than any value.
    pub fn out_of(&self, population: u64) -> Distribution {
        self.finish(0, population)
    }

    /// The sorted result out of `population` trials. Those that added nothing count as zero.
    pub fn padded_to(&self, population: u64) -> Distribution {
        self.finish(population - self.count(), population)
    }

    fn finish(&self, zeros: u64, population: u64) -> Distribution {
        let large = self.large.as_deref().cloned().unwrap_or_default();
        let mut moments = Moments { sum: large.sum, squares: large.squares, min: large.min, max: large.max };
        let small =
            std::iter::once((0, zeros)).chain((0..).map(|steps| steps * self.step).zip(self.small.iter().copied()));
        let mut counts: Vec<(u64, u64)> = small.filter(|&(_, count)| count > 0).collect();
        for &(value, count) in &counts {
            moments.sum.add_product(value, count);
            moments.squares.add_product(value * value, count);
            moments.min = moments.min.min(value);
            moments.max = moments.max.max(value);
        }
        counts.extend(large.counts.iter().map(|(&bin, &count)| (bin << large.shift, count)));
        counts.sort_unstable();
        let mut shift = large.shift;
        loop {
            let bins = bins_of(&counts, shift);
            if bins.len() <= MAX_DISTINCT {
                return Distribution::new(bins, 1 << shift, moments, population);
            }
            shift += 1;
        }
    }
}

fn bins_of(sorted_counts: &[(u64, u64)], shift: u32) -> Vec<Bin> {
    let mut up_to = 0;
    let bin = |same: &[(u64, u64)]| {
        up_to += same.iter().map(|&(_, count)| count).sum::<u64>();
        Bin { start: same[0].0 >> shift << shift, up_to }
    };
    sorted_counts.chunk_by(|a, b| a.0 >> shift == b.0 >> shift).map(bin).collect()
}

impl FromIterator<u64> for Histogram {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut histogram = Self::default();
        values.into_iter().for_each(|value| histogram.add(value));
        histogram
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_stay_exact_up_to_the_limit_and_not_past_it() {
        let width = |distinct: u64| Histogram::from_iter(0..distinct).out_of(distinct).bin_width();
        assert_eq!((width(65_536), width(65_537), width(131_072), width(131_073)), (1, 2, 2, 4));
    }

    #[test]
    fn binned_results_do_not_depend_on_the_merge_order_and_keep_exact_means() {
        let parts = [0..10, 10..200_000, 200_000..300_001].map(|part| part.map(|i| i * 3).collect::<Histogram>());
        let merged = |order: [usize; 3]| {
            let mut all = Histogram::default();
            order.iter().for_each(|&part| all.merge(&parts[part]));
            all.out_of(300_001)
        };
        let result = merged([0, 1, 2]);
        assert_eq!(result, merged([2, 0, 1]));
        assert_eq!(result, merged([1, 2, 0]));
        assert_eq!(result.bin_width(), 16);
        assert_eq!(result.mean(1.0), Some(450_000.0));
        assert_eq!((result.min(), result.max()), (Some(0), Some(900_000)));
    }

    #[test]
    fn padding_adds_zeros() {
        let padded = Histogram::from_iter([0, 6]).padded_to(4);
        assert_eq!(padded.counts().collect::<Vec<_>>(), [(0, 3), (6, 1)]);
    }
}
