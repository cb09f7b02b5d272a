//! Conditions and prices as plain data, for those that are tested in every raid.

use super::fault::{Broken, Played};
use crate::model::{Condition, ResourceId, Slot, Within};

/// One variable less another lies in a range. Most conditions are just that, and it is tested without a branch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    plus: Slot,
    minus: Slot,
    low: i64,
    spread: u64,
}

impl Gate {
    const OPEN: Self = Self::within(Slot::ZERO, Slot::ZERO, 0, 0);
    const SHUT: Self = Self::within(Slot::ZERO, Slot::ZERO, 1, 1);

    const fn within(plus: Slot, minus: Slot, low: i64, high: i64) -> Self {
        Self { plus, minus, low, spread: high.abs_diff(low) }
    }

    fn equal_to(condition: &Condition) -> Option<Self> {
        match *condition {
            Condition::Within(Within { low, high, .. }) if low > high => Some(Self::SHUT),
            Condition::Within(Within { slot, low, high }) => Some(Self::within(slot, Slot::ZERO, low, high)),
            Condition::Below(left, right) => Some(Self::within(right, left, 1, i64::MAX)),
            _ => None,
        }
    }

    #[inline(always)]
    fn is_open(&self, slots: &[i64]) -> bool {
        (slots[self.plus] - slots[self.minus]).wrapping_sub(self.low) as u64 <= self.spread
    }
}

/// A condition behind a gate that is shut whenever the condition plainly fails.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test<'g> {
    gate: Gate,
    /// The whole condition, unless the gate says it all.
    rest: Option<&'g Condition>,
    key: &'g str,
}

impl<'g> Test<'g> {
    pub const NEVER: Self = Self { gate: Gate::SHUT, rest: None, key: "" };

    /// No condition always holds.
    pub fn of(condition: Option<&'g Condition>, key: &'g str) -> Self {
        let first_part = if let Some(Condition::All(parts)) = condition { parts.first() } else { None };
        match condition.and_then(Gate::equal_to) {
            Some(gate) => Self { gate, rest: None, key },
            None => Self { gate: first_part.and_then(Gate::equal_to).unwrap_or(Gate::OPEN), rest: condition, key },
        }
    }

    #[inline(always)]
    pub fn holds(&self, slots: &[i64]) -> Played<bool> {
        Ok(self.gate.is_open(slots) && self.rest_holds(slots)?)
    }

    /// Whether it holds just when its trigger is reached.
    pub fn is_only_a_trigger(&self) -> bool {
        let has_no_ceiling = self.gate.low.checked_add_unsigned(self.gate.spread) == Some(i64::MAX);
        self.rest.is_none() && self.gate.minus == Slot::ZERO && has_no_ceiling
    }

    /// Reached whenever this holds.
    pub fn trigger(&self) -> Trigger {
        if self.gate.minus == Slot::ZERO {
            Trigger { slot: self.gate.plus, at_least: self.gate.low }
        } else {
            Trigger::ALWAYS
        }
    }

    /// Whether a price can be paid and this holds, with one branch for both in the usual case.
    #[inline(always)]
    pub fn holds_with(&self, price: &Price, slots: &[i64]) -> Played<bool> {
        Ok((price.first_can_be_paid(slots) & self.gate.is_open(slots))
            && price.rest_can_be_paid(slots)
            && self.rest_holds(slots)?)
    }

    #[inline(always)]
    fn rest_holds(&self, slots: &[i64]) -> Played<bool> {
        match self.rest {
            None => Ok(true),
            Some(condition) => condition.holds(slots).map_err(|why| Broken::undefined(self.key, why)),
        }
    }
}

/// Until one variable reaches a value, something is not worth a closer look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trigger {
    pub slot: Slot,
    pub at_least: i64,
}

impl Trigger {
    pub const ALWAYS: Self = Self { slot: Slot::ZERO, at_least: 0 };
    pub const NEVER: Self = Self { slot: Slot::ZERO, at_least: 1 };

    #[inline(always)]
    pub fn is_reached(&self, slots: &[i64]) -> bool {
        slots[self.slot] >= self.at_least
    }

    /// Reached whenever either is.
    pub fn or(self, other: Self) -> Self {
        match [self, other].map(|trigger| trigger.slot == Slot::ZERO && trigger.at_least > 0) {
            [true, _] => other,
            [_, true] => self,
            _ if self.slot == other.slot => Self { at_least: self.at_least.min(other.at_least), ..self },
            _ => Self::ALWAYS,
        }
    }
}

/// A cost whose first amount, mostly its only one, is at hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Price<'g> {
    stock: Slot,
    amount: i64,
    rest: &'g [(ResourceId, i64)],
}

impl<'g> Price<'g> {
    const FREE: Self = Self { stock: Slot::ZERO, amount: 0, rest: &[] };

    pub fn of(cost: &'g [(ResourceId, i64)]) -> Self {
        cost.split_first().map_or(Self::FREE, |(&(resource, amount), rest)| Self {
            stock: Slot::stock(resource),
            amount,
            rest,
        })
    }

    #[inline(always)]
    pub fn can_be_paid(&self, slots: &[i64]) -> bool {
        self.first_can_be_paid(slots) && self.rest_can_be_paid(slots)
    }

    #[inline(always)]
    pub fn pay(&self, slots: &mut [i64]) {
        slots[self.stock] -= self.amount;
        self.rest.iter().for_each(|&(resource, amount)| slots[Slot::stock(resource)] -= amount);
    }

    /// Reached whenever this can be paid.
    pub fn trigger(&self) -> Trigger {
        Trigger { slot: self.stock, at_least: self.amount }
    }

    #[inline(always)]
    fn first_can_be_paid(&self, slots: &[i64]) -> bool {
        slots[self.stock] >= self.amount
    }

    #[inline(always)]
    fn rest_can_be_paid(&self, slots: &[i64]) -> bool {
        self.rest.is_empty() || self.rest.iter().all(|&(resource, amount)| slots[Slot::stock(resource)] >= amount)
    }
}
