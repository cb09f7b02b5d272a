//! Draws an index by weight, by inverting the cumulative distribution.

const GUIDE_BITS: u32 = 7;
/// Marks a slice of the guide in which more than one outcome can come up.
const SPLIT: u16 = 1 << 15;

/// Probabilities are as fine as an `f64`, and an outcome of weight zero never comes up.
#[derive(Clone, Debug)]
pub struct OddsTable {
    /// For each value of a draw's top bits, the outcome from which to look. Mostly that is the only one.
    guide: [u16; 1 << GUIDE_BITS],
    ends: Box<[u64]>,
}

impl OddsTable {
    pub fn new(weights: &[f64]) -> Self {
        let total: f64 = weights.iter().sum();
        let mut so_far = 0.0;
        let end = |weight: &f64| {
            so_far += weight;
            if so_far < total { (so_far / total * 2_f64.powi(63)) as u64 } else { u64::MAX }
        };
        let ends: Box<[u64]> = weights.iter().map(end).collect();
        let mut outcome = 0;
        let guide = std::array::from_fn(|slice| {
            let [from, to] = [slice, slice + 1].map(|edge| (edge as u64) << (63 - GUIDE_BITS));
            outcome += ends[outcome..].iter().take_while(|&&end| end <= from).count();
            let first = outcome.min(usize::from(!SPLIT));
            first as u16 | if ends.get(first).is_some_and(|&end| end < to) { SPLIT } else { 0 }
        });
        Self { guide, ends }
    }

    /// For each outcome, the 63-bit draw at which the next one starts.
    pub(super) fn ends(&self) -> &[u64] {
        &self.ends
    }

    #[inline]
    pub fn draw(&self, bits: u64) -> usize {
        let first = self.guide[(bits >> (64 - GUIDE_BITS)) as usize];
        if first & SPLIT == 0 { first.into() } else { self.search(usize::from(first & !SPLIT), bits >> 1) }
    }

    #[cold]
    fn search(&self, first: usize, draw: u64) -> usize {
        first + self.ends[first..].partition_point(|&end| end <= draw)
    }
}

/// Weights that change too often to deserve a table. It draws as a table of them would.
#[derive(Debug, Default)]
pub struct RunningTotals(Vec<f64>);

impl RunningTotals {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, weight: f64) {
        self.0.push(self.total() + weight);
    }

    pub fn total(&self) -> f64 {
        self.0.last().copied().unwrap_or(0.0)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Where an outcome's part of the draws starts, and how wide it is, as shares of them all.
    pub fn part_of(&self, place: usize) -> (f64, f64) {
        let start = self.0[..place].last().copied().unwrap_or(0.0);
        (start / self.total(), (self.0[place] - start) / self.total())
    }

    /// The total is above zero.
    pub fn draw(&self, bits: u64) -> usize {
        let drawn = (super::fraction(bits) * self.total()).min(self.total().next_down());
        self.0.partition_point(|&end| end <= drawn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_outcome_owns_its_share_of_the_draws() {
        let weights = [0.0, 1.0, 0.0, 2.0, 7.0, 0.0];
        let (table, mut totals) = (OddsTable::new(&weights), RunningTotals::default());
        weights.into_iter().for_each(|weight| totals.push(weight));
        let at = |share: f64| (share * 2_f64.powi(64)) as u64;
        for (bits, expected) in
            [(0, 1), (at(0.099_999), 1), (at(0.100_001), 3), (at(0.299_999), 3), (at(0.300_001), 4), (u64::MAX, 4)]
        {
            assert_eq!(table.draw(bits), expected);
            assert_eq!(totals.draw(bits), expected);
        }
    }

    #[test]
    fn a_one_in_a_trillion_outcome_keeps_its_odds() {
        let table = OddsTable::new(&[1e-12, 1.0]);
        assert_eq!((table.draw(18_446_000), table.draw(18_447_000)), (0, 1));
    }
}
