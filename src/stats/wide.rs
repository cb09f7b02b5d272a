//! An integer sum that cannot overflow, so that totals do not depend on the order of adding.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// 192 bits: room for 2^64 products of two `u64`s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wide {
    low: u128,
    carries: u64,
}

impl Wide {
    #[inline]
    pub fn add(&mut self, amount: u128) {
        let (low, carry) = self.low.overflowing_add(amount);
        self.low = low;
        self.carries += u64::from(carry);
    }

    #[inline]
    pub fn add_product(&mut self, a: u64, b: u64) {
        self.add(u128::from(a) * u128::from(b));
    }

    pub fn merge(&mut self, other: &Self) {
        self.add(other.low);
        self.carries += other.carries;
    }

    pub fn exact(&self) -> BigInt {
        (BigInt::from(self.carries) << 128) + self.low
    }

    pub fn approximate(&self) -> f64 {
        to_float(&self.exact())
    }
}

pub fn to_float(number: &BigInt) -> f64 {
    number.to_f64().unwrap_or(f64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_squares_may_outgrow_128_bits() {
        let mut sum = Wide::default();
        for _ in 0..5 {
            sum.add_product(u64::MAX, u64::MAX);
        }
        let mut doubled = sum;
        doubled.merge(&sum);
        assert_eq!(doubled.exact(), BigInt::from(u64::MAX).pow(2) * 10);
    }
}
