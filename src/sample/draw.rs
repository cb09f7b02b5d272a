//! Uniform ranges and exact decimal shares.

/// A number below `count`. No result is favoured by more than 2^-64.
#[inline(always)]
pub fn below(count: u64, bits: u64) -> u64 {
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}

/// Whole numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    min: u64,
    count: u64,
}

impl Default for Range {
    fn default() -> Self {
        Self { min: 0, count: 1 }
    }
}

impl Range {
    pub const ONE: Self = Self { min: 1, count: 1 };

    pub fn new(min: u64, max: u64) -> Option<Self> {
        Some(Self { min, count: max.checked_sub(min)?.checked_add(1)? })
    }

    pub fn min(self) -> u64 {
        self.min
    }

    pub fn max(self) -> u64 {
        self.min + self.count - 1
    }

    #[inline(always)]
    pub fn draw(self, bits: u64) -> u64 {
        self.min + below(self.count, bits)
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

    #[inline(always)]
    pub fn happens(self, bits: u64) -> bool {
        below(Self::WHOLE, bits) < self.0
    }
}

/// Takes a share away from a count, rounding down exactly, with one multiplication.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// The share that is left, times 2^47, rounded up.
    kept: u64,
}

impl From<Share> for Cut {
    fn from(share: Share) -> Self {
        Self { kept: (u128::from(Share::WHOLE - share.0) << 47).div_ceil(Share::WHOLE.into()) as u64 }
    }
}

impl Cut {
    /// `count` is below 2^17. Rounding `kept` up then adds less than a billionth, too little to reach a whole number.
    #[inline(always)]
    pub fn leaves(self, count: u64) -> u64 {
        (count * self.kept) >> 47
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
        assert_eq!(Cut::from(Share::nearest(0.3)).leaves(10), 7);
        for billionths in [0, 1, 7, 100_000_000, 333_333_333, 900_000_000, 999_990_001, 999_999_999, 1_000_000_000] {
            let cut = Cut::from(Share(billionths));
            assert!((0..=100_000).all(|count| cut.leaves(count) == count * (Share::WHOLE - billionths) / Share::WHOLE));
        }
    }
}
