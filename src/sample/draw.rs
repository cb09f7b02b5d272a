//! Uniform ranges and exact decimal shares.

/// A number below `count`. No result is favoured by more than 2^-64.
#[inline]
pub fn below(count: u64, bits: u64) -> u64 {
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}

/// Whole numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Range {
    min: u64,
    spread: u64,
}

impl Range {
    pub fn new(min: u64, max: u64) -> Option<Self> {
        Some(Self { min, spread: max.checked_sub(min)? })
    }

    pub fn min(self) -> u64 {
        self.min
    }

    pub fn max(self) -> u64 {
        self.min + self.spread
    }

    #[inline]
    pub fn draw(self, bits: u64) -> u64 {
        self.min + below(self.spread + 1, bits)
    }
}

/// A share from 0 to 1, in billionths, so that 30% of 10 is exactly 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(u64);

impl Share {
    const WHOLE: u64 = 1_000_000_000;

    pub fn nearest(share: f64) -> Self {
        Self((share.clamp(0.0, 1.0) * Self::WHOLE as f64).round() as u64)
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn happens(self, bits: u64) -> bool {
        below(Self::WHOLE, bits) < self.0
    }

    /// What is left of `count`, rounded down, when this share is taken away. `count` is below 2^34.
    #[inline]
    pub fn taken_from(self, count: u64) -> u64 {
        count * (Self::WHOLE - self.0) / Self::WHOLE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_both_ends_in_equal_parts() {
        let range = Range::new(3, 6).unwrap();
        let quarter = 1 << 62;
        assert_eq!([0, quarter - 1, quarter, 3 * quarter, u64::MAX].map(|bits| range.draw(bits)), [3, 3, 4, 6, 6]);
    }

    #[test]
    fn certain_and_impossible_shares_ignore_the_bits() {
        assert!(Share::nearest(1.0).happens(u64::MAX));
        assert!(!Share::nearest(0.0).happens(0));
    }

    #[test]
    fn cuts_round_down_in_exact_decimals() {
        assert_eq!(Share::nearest(0.3).taken_from(10), 7);
        assert_eq!(Share::nearest(0.9).taken_from(10), 1);
        assert_eq!(Share::nearest(0.25).taken_from(7), 5);
    }
}
