//! Compiled expressions and their evaluation. Common comparisons become plain data.

use super::{Slot, limits};

/// Added before rounding down, so that `0.1 * 30` counts as 3.
pub(super) const NUDGE: f64 = 1e-9;

/// An expression, with the key and the words under which the designer wrote it.
#[derive(Clone, Debug)]
pub struct Rule<T> {
    pub key: String,
    pub text: String,
    pub compiled: T,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Undefined {
    DivisionByZero,
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Arithmetic {
    pub(super) fn apply(self, left: f64, right: f64) -> Result<f64, Undefined> {
        let value = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => return Err(Undefined::DivisionByZero),
            Self::Divide => left / right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        };
        if value.is_finite() { Ok(value) } else { Err(Undefined::TooLarge) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Constant(f64),
    Variable(Slot),
    Floor(Box<Number>),
    /// Worked from left to right. A flat list keeps a long sum from becoming a deep tree.
    Chain(Box<Number>, Vec<(Arithmetic, Number)>),
}

impl Number {
    pub fn chain(first: Self, rest: Vec<(Arithmetic, Self)>) -> Self {
        if rest.is_empty() {
            return first;
        }
        let constant = std::iter::once(&first).chain(rest.iter().map(|(_, term)| term)).all(Self::is_constant);
        let chain = Self::Chain(Box::new(first), rest);
        constant.then(|| chain.value(&[]).ok()).flatten().map_or(chain, Self::Constant)
    }

    fn is_constant(&self) -> bool {
        matches!(self, Self::Constant(_))
    }

    pub fn value(&self, slots: &[i64]) -> Result<f64, Undefined> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Variable(slot) => Ok(slots[*slot] as f64),
            Self::Floor(inner) => Ok((inner.value(slots)? + NUDGE).floor()),
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.value(slots)?, |left, (step, right)| step.apply(left, right.value(slots)?))
            }
        }
    }

    pub fn whole(&self, slots: &[i64]) -> Result<i64, Undefined> {
        let value = self.value(slots)? + NUDGE;
        if value.abs() > limits::QUANTITY as f64 {
            return Err(Undefined::TooLarge);
        }
        let towards_zero = value as i64;
        Ok(towards_zero - i64::from(towards_zero as f64 > value))
    }

    pub fn for_each_slot(&self, visit: &mut impl FnMut(Slot)) {
        match self {
            Self::Constant(_) => {}
            Self::Variable(slot) => visit(*slot),
            Self::Floor(inner) => inner.for_each_slot(visit),
            Self::Chain(first, rest) => {
                first.for_each_slot(visit);
                rest.iter().for_each(|(_, term)| term.for_each_slot(visit));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
}

/// A variable lies from `low` to `high`. No variable is ever negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Within {
    pub slot: Slot,
    pub low: i64,
    pub high: i64,
}

impl Within {
    #[inline]
    pub fn holds(&self, slots: &[i64]) -> bool {
        let value = slots[self.slot];
        (self.low <= value) & (value <= self.high)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Within(Within),
    /// One variable is less than another.
    Below(Slot, Slot),
    Compare(Box<(Number, Comparison, Number)>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn flag(slot: Slot) -> Self {
        Self::Within(Within { slot, low: 1, high: i64::MAX })
    }

    pub fn compare(left: Number, comparison: Comparison, right: Number) -> Self {
        use {Comparison::*, Number::*};
        let within = |slot, low: f64, high: f64| Self::Within(Within { slot, low: low as i64, high: high as i64 });
        match (left, comparison, right) {
            (Variable(slot), Less, Constant(bound)) => within(slot, 0.0, bound.ceil() - 1.0),
            (Variable(slot), AtMost, Constant(bound)) => within(slot, 0.0, bound.floor()),
            (Constant(bound), Less, Variable(slot)) => within(slot, bound.floor() + 1.0, f64::INFINITY),
            (Constant(bound), AtMost, Variable(slot)) => within(slot, bound.ceil(), f64::INFINITY),
            (Variable(slot), Equal, Constant(value)) | (Constant(value), Equal, Variable(slot)) => {
                within(slot, value.ceil(), value.floor())
            }
            (Variable(left), Less, Variable(right)) => Self::Below(left, right),
            parts => Self::Compare(Box::new(parts)),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Within(Within { slot, low, high: i64::MAX }) => {
                Self::Within(Within { slot, low: 0, high: low.saturating_sub(1) })
            }
            Self::Within(Within { slot, low: ..=0, high }) => {
                Self::Within(Within { slot, low: high + 1, high: i64::MAX })
            }
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    #[inline]
    pub fn holds(&self, slots: &[i64]) -> Result<bool, Undefined> {
        match self {
            Self::Within(within) => Ok(within.holds(slots)),
            Self::Below(left, right) => Ok(slots[*left] < slots[*right]),
            _ => self.compound_holds(slots),
        }
    }

    fn compound_holds(&self, slots: &[i64]) -> Result<bool, Undefined> {
        let any_is = |parts: &[Self], wanted: bool| {
            for part in parts {
                if part.holds(slots)? == wanted {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        match self {
            Self::Within(_) | Self::Below(..) => self.holds(slots),
            Self::Not(inner) => Ok(!inner.holds(slots)?),
            Self::All(parts) => Ok(!any_is(parts, false)?),
            Self::Any(parts) => any_is(parts, true),
            Self::Compare(parts) => {
                let (left, right) = (parts.0.value(slots)?, parts.2.value(slots)?);
                Ok(match parts.1 {
                    Comparison::Less => left < right,
                    Comparison::AtMost => left <= right,
                    Comparison::Equal => left == right,
                })
            }
        }
    }

    pub fn for_each_slot(&self, visit: &mut impl FnMut(Slot)) {
        match self {
            Self::Within(within) => visit(within.slot),
            Self::Below(left, right) => [*left, *right].into_iter().for_each(visit),
            Self::Compare(parts) => [&parts.0, &parts.2].into_iter().for_each(|side| side.for_each_slot(visit)),
            Self::Not(inner) => inner.for_each_slot(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.for_each_slot(visit)),
        }
    }
}
