//! The one kind of value that every field has: a fixed number, or a formula.

use std::sync::Arc;

use super::{Bounds, FormulaId, Number, Rule, Slot, as_count, limits, round_down};
use crate::sample::Range;

/// Always inside what its field takes. A fixed one was checked when it was read, and a formula's result is fitted.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Fixed(f64),
    Formula(Arc<Formula>),
}

#[derive(Debug, PartialEq)]
pub struct Formula {
    pub id: FormulaId,
    pub rule: Rule<Number>,
    pub fit: Fit,
}

/// What a field makes of a formula's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub rounds_down: bool,
    /// A result is held between these.
    pub least: f64,
    pub most: f64,
    /// A result past this stops the run.
    pub limit: f64,
}

impl Fit {
    pub const ANY: Self = Self { rounds_down: false, least: f64::MIN, most: f64::MAX, limit: f64::MAX };
    pub const SHARE: Self = Self { least: 0.0, most: 1.0, ..Self::ANY };
    pub const WEIGHT: Self = Self { least: 0.0, limit: limits::QUANTITY as f64, ..Self::ANY };
    pub const MINUTES: Self = Self { least: 1.0 / 60.0, limit: limits::MINUTES, ..Self::ANY };
    pub const WAIT: Self = Self { least: 0.0, ..Self::MINUTES };

    pub const fn whole(least: f64, limit: f64) -> Self {
        Self { rounds_down: true, least, limit, ..Self::ANY }
    }

    #[inline]
    pub fn apply(self, result: f64) -> f64 {
        let result = if self.rounds_down { round_down(result) } else { result };
        let result = if result < self.least { self.least } else { result };
        if result > self.most { self.most } else { result }
    }
}

impl Value {
    pub fn fixed(&self) -> Option<f64> {
        if let Self::Fixed(value) = self { Some(*value) } else { None }
    }

    pub fn rule(&self) -> Option<&Rule<Number>> {
        if let Self::Formula(formula) = self { Some(&formula.rule) } else { None }
    }

    pub fn bounds(&self, of_slot: &dyn Fn(Slot) -> Bounds) -> Bounds {
        match self {
            Self::Fixed(value) => (*value, *value),
            Self::Formula(formula) => {
                let ((low, high), fit) = (formula.rule.tree.bounds(of_slot), formula.fit);
                (fit.apply(low), if high == f64::INFINITY && fit.most == f64::MAX { high } else { fit.apply(high) })
            }
        }
    }
}

/// The clock counts whole seconds.
pub type Seconds = u64;

/// Halves round up, even where a float falls just short of one. Less than nothing is 0.
#[inline]
pub fn seconds_in(minutes: f64) -> Seconds {
    as_count(minutes.max(0.0) * 60_f64.next_up() + 1e-9)
}

/// A field that takes a range of whole numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum RangeValue {
    Fixed(Range),
    /// One formula in place of a range.
    Single(Value),
    /// At least one end is a formula. The key is the range's own.
    Ends(Box<([Value; 2], String)>),
}

impl Default for RangeValue {
    fn default() -> Self {
        Self::Fixed(Range::default())
    }
}

impl RangeValue {
    pub fn fixed(&self) -> Option<Range> {
        if let Self::Fixed(range) = self { Some(*range) } else { None }
    }

    pub fn values(&self) -> &[Value] {
        match self {
            Self::Fixed(_) => &[],
            Self::Single(value) => std::slice::from_ref(value),
            Self::Ends(ends) => &ends.0,
        }
    }

    /// Whether it may hold more than one number at a time.
    pub fn is_wide(&self) -> bool {
        match self {
            Self::Fixed(range) => range.min() < range.max(),
            Self::Single(_) => false,
            Self::Ends(_) => true,
        }
    }

    pub fn bounds(&self, of_slot: &dyn Fn(Slot) -> Bounds) -> Bounds {
        match self {
            Self::Fixed(range) => (range.min() as f64, range.max() as f64),
            Self::Single(value) => value.bounds(of_slot),
            Self::Ends(ends) => (ends.0[0].bounds(of_slot).0, ends.0[1].bounds(of_slot).1),
        }
    }
}

/// What `extra_rolls` and `max_rolls` come to.
#[derive(Clone, Copy, Debug, Default)]
pub struct RollTerms {
    pub extra: i64,
    /// `i64::MAX` without `max_rolls`.
    pub limit: i64,
}

impl RollTerms {
    #[inline]
    pub fn rolls(self, drawn: u64) -> u64 {
        (drawn as i64 + self.extra).min(self.limit).max(0) as u64
    }
}

/// Takes a share away from some rolls. The share is kept to nine decimals, so that losing 30% of 10 leaves exactly 7.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    /// The share that is left, times 2^47, rounded up.
    kept: u64,
}

impl Cut {
    pub fn of(share: f64) -> Self {
        let left = 1_000_000_000 - (share * 1e9 + 0.5) as u128;
        Self { kept: (left << 47).div_ceil(1_000_000_000) as u64 }
    }

    /// `rolls` is below 2^17. Rounding `kept` up then adds less than a billionth, too little to reach a whole number.
    #[inline]
    pub fn leaves(self, rolls: u64) -> u64 {
        (rolls * self.kept) >> 47
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_seconds_round_up_at_every_size() {
        let minutes = [0.025, 0.175, 0.04, 1e9 + 0.125, 1e9 + 0.375, 1e12];
        assert_eq!(minutes.map(seconds_in), [2, 11, 2, 60_000_000_008, 60_000_000_023, 60_000_000_000_000]);
    }

    #[test]
    fn cuts_round_down_in_exact_decimals() {
        for billionths in [0, 1, 7, 300_000_000, 333_333_333, 710_000_000, 999_990_001, 999_999_999, 1_000_000_000] {
            let cut = Cut::of(billionths as f64 / 1e9);
            assert!(
                (0..=100_000).all(|rolls| cut.leaves(rolls) == rolls * (1_000_000_000 - billionths) / 1_000_000_000)
            );
        }
    }
}
