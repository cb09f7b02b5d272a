//! A histogram for values that are mostly small and come very often, such as the loot of one raid.

use super::Histogram;

/// It fills one line of the processor's cache.
const SMALL: usize = 64;

#[derive(Clone, Debug)]
pub struct SmallHistogram {
    /// By value. A count that is full moves to the rest.
    small: [u8; SMALL],
    rest: Histogram,
}

impl Default for SmallHistogram {
    fn default() -> Self {
        Self { small: [0; SMALL], rest: Histogram::default() }
    }
}

impl SmallHistogram {
    #[inline(always)]
    pub fn add(&mut self, value: u64) {
        if let Some(count) = usize::try_from(value).ok().and_then(|place| self.small.get_mut(place)) {
            *count = count.wrapping_add(1);
            if *count != 0 {
                return;
            }
        }
        self.add_to_rest(value);
    }

    #[cold]
    #[inline(never)]
    fn add_to_rest(&mut self, value: u64) {
        self.rest.add_many(value, if value < SMALL as u64 { 1 << u8::BITS } else { 1 });
    }

    pub fn merge(&mut self, other: &Self) {
        other.add_into(&mut self.rest);
    }

    pub fn whole(&self) -> Histogram {
        let mut whole = Histogram::default();
        self.add_into(&mut whole);
        whole
    }

    fn add_into(&self, all: &mut Histogram) {
        all.merge(&self.rest);
        (0..)
            .zip(self.small)
            .filter(|&(_, count)| count > 0)
            .for_each(|(value, count)| all.add_many(value, count.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_count_is_lost_when_it_is_full_or_merged() {
        let counts = [(0, 255), (1, 256), (2, 257), (63, 70_000), (64, 70_000), (9_000, 1)];
        let mut histogram = SmallHistogram::default();
        for (value, times) in counts {
            (0..times).for_each(|_| histogram.add(value));
        }
        histogram.merge(&histogram.clone());
        let sorted = histogram.whole().out_of(2 * 140_769);
        assert!(sorted.per(1).counts().eq(counts.map(|(value, times)| (value as f64, 2 * times))));
        assert_eq!(sorted.per(1).mean(), Some((256.0 + 514.0 + 127.0 * 70_000.0 + 9_000.0) / 140_769.0));
    }
}
