//! What an expression can come to while its variables stay inside bounds. Answers err towards "anything".

use super::expression::NUDGE;
use super::{Arithmetic, Comparison, Condition, Number, Slot};

/// The least and the greatest value of a variable.
pub type Bounds = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Possible {
    pub can_hold: bool,
    pub can_fail: bool,
    /// The expression may have no value, as with a divisor that can be zero.
    pub can_be_undefined: bool,
}

impl Possible {
    fn defined(can_hold: bool, can_fail: bool) -> Self {
        Self { can_hold, can_fail, can_be_undefined: false }
    }

    fn negated(self) -> Self {
        Self { can_hold: self.can_fail, can_fail: self.can_hold, ..self }
    }

    fn all(parts: impl Iterator<Item = Self>) -> Self {
        let mut whole = Self::defined(true, false);
        for part in parts {
            whole.can_be_undefined |= whole.can_hold && part.can_be_undefined;
            whole.can_fail |= part.can_fail;
            whole.can_hold &= part.can_hold;
        }
        whole
    }
}

impl Number {
    /// `None` if it may be undefined. Each step is monotone in both sides, rounding included, so corners bound it.
    pub fn span(&self, bounds: &impl Fn(Slot) -> Bounds) -> Option<(f64, f64)> {
        match self {
            Self::Constant(value) => Some((*value, *value)),
            Self::Variable(slot) => Some((bounds(*slot).0 as f64, bounds(*slot).1 as f64)),
            Self::Floor(inner) => inner.span(bounds).map(|(low, high)| ((low + NUDGE).floor(), (high + NUDGE).floor())),
            Self::Chain(first, rest) => rest.iter().try_fold(first.span(bounds)?, |(a, b), (step, term)| {
                let (c, d) = term.span(bounds)?;
                if *step == Arithmetic::Divide && c <= 0.0 && d >= 0.0 {
                    return None;
                }
                let empty = (f64::INFINITY, f64::NEG_INFINITY);
                [(a, c), (a, d), (b, c), (b, d)].into_iter().try_fold(empty, |(low, high), (left, right)| {
                    step.apply(left, right).ok().map(|corner| (low.min(corner), high.max(corner)))
                })
            }),
        }
    }
}

impl Condition {
    pub fn possible(&self, bounds: &impl Fn(Slot) -> Bounds) -> Possible {
        match self {
            Self::Within(within) => {
                let (low, high) = bounds(within.slot);
                Possible::defined(low.max(within.low) <= high.min(within.high), low < within.low || high > within.high)
            }
            Self::Below(left, right) => {
                let ((a, b), (c, d)) = (bounds(*left), bounds(*right));
                Possible::defined(a < d, b >= c)
            }
            Self::Compare(parts) => match (parts.0.span(bounds), parts.1, parts.2.span(bounds)) {
                (Some((a, b)), Comparison::Less, Some((c, d))) => Possible::defined(a < d, b >= c),
                (Some((a, b)), Comparison::AtMost, Some((c, d))) => Possible::defined(a <= d, b > c),
                (Some((a, b)), Comparison::Equal, Some((c, d))) => {
                    Possible::defined(a <= d && c <= b, a != d || b != c)
                }
                _ => Possible { can_hold: true, can_fail: true, can_be_undefined: true },
            },
            Self::Not(inner) => inner.possible(bounds).negated(),
            Self::All(parts) => Possible::all(parts.iter().map(|part| part.possible(bounds))),
            Self::Any(parts) => Possible::all(parts.iter().map(|part| part.possible(bounds).negated())).negated(),
        }
    }
}
