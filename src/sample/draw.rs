//! Single draws: from a range, from 0 to 1, and from a bell curve.

use super::Stream;

/// A number below `count`. No result is favoured by more than 2^-64.
#[inline]
pub fn below(count: u64, bits: u64) -> u64 {
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}

/// From 0 up to, and never reaching, 1.
#[inline]
pub fn fraction(bits: u64) -> f64 {
    (bits >> 11) as i64 as f64 / (1_u64 << 53) as f64
}

/// The bits that draw this fraction.
pub fn bits_for(fraction: f64) -> u64 {
    (fraction * 2_f64.powi(64)) as u64
}

/// A fixed chance, in parts of 2^63. It comes up for the lowest bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixedChance(u64);

impl FixedChance {
    /// For the very bits whose [`fraction`] is below the chance.
    pub fn of(chance: f64) -> Self {
        Self(((chance * (1_u64 << 53) as f64).ceil() as u64) << 10)
    }

    #[inline]
    pub fn come_up(self, bits: u64) -> bool {
        bits >> 1 < self.0
    }

    pub fn can_go_either_way(self) -> bool {
        (1..1 << 63).contains(&self.0)
    }
}

/// A bell curve with a mean of 0 and a spread of 1, by the method of Box and Muller.
pub fn bell(mut luck: Stream) -> f64 {
    (-2.0 * libm::log(1.0 - fraction(luck.bits()))).sqrt() * libm::cos(std::f64::consts::TAU * fraction(luck.bits()))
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
    pub fn only(value: u64) -> Self {
        Self { min: value, count: 1 }
    }

    pub fn new(min: u64, max: u64) -> Option<Self> {
        Some(Self { min, count: max.checked_sub(min)?.checked_add(1)? })
    }

    pub fn min(self) -> u64 {
        self.min
    }

    pub fn max(self) -> u64 {
        self.min + self.count - 1
    }

    pub fn count(self) -> u64 {
        self.count
    }

    /// Whether a draw may be above this value, and may be not.
    #[inline]
    pub fn can_be_either_side_of(self, value: u64) -> bool {
        value.wrapping_sub(self.min) < self.count - 1
    }

    #[inline]
    pub fn draw(self, bits: u64) -> u64 {
        self.min + below(self.count, bits)
    }
}

/// The odds that a draw from a range is no more than some value.
#[derive(Clone, Copy, Debug)]
pub struct RangeOdds {
    range: Range,
    /// The share of each number, in parts of 2^127.
    each: u128,
}

impl RangeOdds {
    pub fn of(range: Range) -> Self {
        Self { range, each: (1_u128 << 127).div_ceil(range.count.into()) }
    }

    /// They come up for the bits that draw such a number, but for one in 2^63.
    #[inline]
    pub fn at_most(self, value: u64) -> FixedChance {
        let numbers = value.saturating_add(1).saturating_sub(self.range.min).min(self.range.count);
        FixedChance(((u128::from(numbers) * self.each) >> 64) as u64)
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
    fn odds_come_up_for_the_bits_that_the_draw_would() {
        let (range, third) = (Range::new(3, 5).unwrap(), u64::MAX / 3);
        for bits in [0, third - 4, third + 4, 2 * third - 4, 2 * third + 4, u64::MAX] {
            for value in [0, 2, 3, 4, 5, 6, u64::MAX] {
                let odds = RangeOdds::of(range).at_most(value);
                assert_eq!(odds.come_up(bits), range.draw(bits) <= value, "{bits} {value}");
                assert_eq!(odds.can_go_either_way(), value == 3 || value == 4);
            }
            assert!(
                [0.0, 1e-30, 0.5, 1.0].iter().all(|&it| FixedChance::of(it).come_up(bits) == (fraction(bits) < it))
            );
        }
    }

    #[test]
    fn a_fraction_starts_at_0_and_stops_short_of_1() {
        assert_eq!([0, 1 << 62, u64::MAX].map(fraction), [0.0, 0.25, 1_f64.next_down()]);
    }
}
