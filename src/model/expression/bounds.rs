//! What an expression can come to while its slots stay inside bounds. Answers err towards "anything".

use super::arithmetic::HAIR;
use super::{Aggregate, Arithmetic, Comparison, Condition, Die, Function, Gather, Number, at_least, round_down};
use crate::model::{Layout, Slot};

/// The least and the greatest value. Either may be infinite.
pub type Bounds = (f64, f64);

pub const ANYTHING: Bounds = (f64::NEG_INFINITY, f64::INFINITY);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Possible {
    pub can_hold: bool,
    pub can_fail: bool,
}

impl Possible {
    /// Whether it holds, if it can go only one way.
    pub(super) fn decided(self) -> Option<bool> {
        (self.can_hold != self.can_fail).then_some(self.can_hold)
    }

    fn negated(self) -> Self {
        Self { can_hold: self.can_fail, can_fail: self.can_hold }
    }

    fn all(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self { can_hold: true, can_fail: false }, |all, part| Self {
            can_hold: all.can_hold && part.can_hold,
            can_fail: all.can_fail || part.can_fail,
        })
    }
}

/// A condition can hold only while this slot lies from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Within {
    pub slot: Slot,
    pub low: f64,
    pub high: f64,
}

fn hull(values: impl IntoIterator<Item = f64>) -> Bounds {
    let widen =
        |(low, high): Bounds, value: f64| if value.is_nan() { ANYTHING } else { (low.min(value), high.max(value)) };
    let (low, high) = values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen);
    // What is too large to hold may come back down, as by a division.
    (low.min(f64::MAX), high.max(f64::MIN))
}

/// Where a step is monotone in both sides, rounding included, its corners bound it.
pub(super) fn after_step((a, b): Bounds, step: Arithmetic, (c, d): Bounds) -> Bounds {
    let corners = |apply: fn(f64, f64) -> f64| hull([apply(a, c), apply(a, d), apply(b, c), apply(b, d)]);
    let at_the_ends = || step.apply(a, c).ok().zip(step.apply(b, c).ok()).filter(|(low, high)| c == d && low <= high);
    match step {
        Arithmetic::Mod | Arithmetic::Power
            if a == b
                && let Some(exact) = at_the_ends() =>
        {
            exact
        }
        Arithmetic::Mod
            if (a / c).floor() == (b / c).floor()
                && let Some(ends) = at_the_ends() =>
        {
            ends
        }
        Arithmetic::Round if let Some(ends) = at_the_ends() => ends,
        Arithmetic::Add => hull([a + c, b + d]),
        Arithmetic::Subtract => hull([a - d, b - c]),
        // An infinite bound is never reached, so zero times it is zero.
        Arithmetic::Multiply => corners(|left, right| if left == 0.0 || right == 0.0 { 0.0 } else { left * right }),
        Arithmetic::Divide | Arithmetic::Mod if c <= 0.0 && d >= 0.0 => ANYTHING,
        Arithmetic::Divide => corners(|left, right| if right.is_infinite() { 0.0 } else { left / right }),
        Arithmetic::Min => (a.min(c), b.min(d)),
        Arithmetic::Max => (a.max(c), b.max(d)),
        Arithmetic::Mod => hull([0.0, c, d]),
        Arithmetic::Power if a > 0.0 || a == 0.0 && c > 0.0 => {
            let (low, high) = corners(libm::pow);
            (low.next_down().max(0.0), high.next_up())
        }
        Arithmetic::Power | Arithmetic::Round => ANYTHING,
    }
}

impl Number {
    /// Whether it surely comes to a whole number.
    pub fn is_whole(&self, layout: &Layout) -> bool {
        use Arithmetic::{Add, Max, Min, Multiply, Subtract};
        match self {
            Self::Constant(value) => value.fract() == 0.0,
            Self::Slot(slot) => layout.is_whole(*slot),
            Self::Chain(first, rest) => {
                let keeps_it_whole = |(step, term): &(_, Self)| {
                    matches!(step, Add | Subtract | Multiply | Min | Max) && term.is_whole(layout)
                };
                first.is_whole(layout) && rest.iter().all(keeps_it_whole)
            }
            Self::Apply(function, _) => matches!(function, Function::Floor | Function::Ceil | Function::Round),
            Self::If(_, sides) => sides.iter().all(|side| side.is_whole(layout)),
            Self::Item(list, _) => list.items().iter().all(|item| item.fract() == 0.0),
            Self::Over(aggregate) => aggregate.terms.iter().all(|term| term.value.is_whole(layout)),
            Self::Draw(die, ..) => *die == Die::Roll,
            Self::Named(rule) => rule.tree.is_whole(layout),
        }
    }

    pub fn bounds(&self, of_slot: &dyn Fn(Slot) -> Bounds) -> Bounds {
        match self {
            Self::Constant(value) => (*value, *value),
            Self::Slot(slot) => of_slot(*slot),
            Self::Chain(first, rest) => rest
                .iter()
                .fold(first.bounds(of_slot), |left, (step, term)| after_step(left, *step, term.bounds(of_slot))),
            Self::Apply(function, inner) => match (function, inner.bounds(of_slot)) {
                (Function::Abs, (low, high)) => (low.max(-high).max(0.0), high.max(-low)),
                (Function::Exp, (low, high)) => hull([low, high].map(libm::exp)),
                (_, (low, high)) => {
                    (function.apply(low).unwrap_or(f64::NEG_INFINITY), function.apply(high).unwrap_or(f64::INFINITY))
                }
            },
            Self::If(condition, sides) => {
                let Possible { can_hold, can_fail } = condition.possible(of_slot);
                let taken = sides.iter().zip([can_hold, can_fail || !can_hold]).filter(|&(_, is_taken)| is_taken);
                hull(taken.flat_map(|(side, _)| <[f64; 2]>::from(side.bounds(of_slot))))
            }
            Self::Item(list, index) => {
                let (low, high) = index.bounds(of_slot);
                hull(list.items()[list.place_of(low.min(high))..=list.place_of(high)].iter().copied())
            }
            Self::Over(aggregate) => aggregate.bounds(of_slot),
            Self::Draw(die, _, sides) => match (die, sides.each_ref().map(|side| side.bounds(of_slot))) {
                (Die::Roll, [(low, _), (_, high)]) => (round_down(low), round_down(high)),
                (Die::Uniform, [(low, _), (_, high)]) => (low, high),
                (Die::Normal, _) => ANYTHING,
                (Die::Beta, _) => (0.0, 1.0),
                (Die::Lognormal, [(low, high), (_, spread)]) if spread <= 0.0 => (low.max(0.0), high.max(0.0)),
                (Die::Lognormal | Die::Exponential, [(_, size), _]) => {
                    (0.0, if size > 0.0 { f64::INFINITY } else { 0.0 })
                }
            },
            Self::Named(rule) => rule.tree.bounds(of_slot),
        }
    }
}

impl Aggregate {
    fn bounds(&self, of_slot: &dyn Fn(Slot) -> Bounds) -> Bounds {
        // Each term that may count, with whether it may also be left out.
        let terms = self.terms.iter().filter_map(|term| {
            let Possible { can_hold, can_fail } = term.condition.possible(of_slot);
            can_hold.then(|| (term.value.bounds(of_slot), can_fail))
        });
        let terms: Vec<(Bounds, bool)> = terms.collect();
        if let (takes, most) = self.takes.bounds(of_slot)
            && takes == most
            && terms.iter().all(|&((low, high), is_optional)| !is_optional && low.is_finite() && high.is_finite())
        {
            let (mut lows, mut highs): (Vec<f64>, Vec<f64>) = terms.iter().map(|&(bounds, _)| bounds).unzip();
            return self
                .gather
                .over(&mut lows, takes)
                .ok()
                .zip(self.gather.over(&mut highs, takes).ok())
                .unwrap_or(ANYTHING);
        }
        let takes_one = self.gather != Gather::Sum && self.takes.constant() == Some(1.0);
        if takes_one {
            let none = terms.iter().all(|&(_, is_optional)| is_optional).then_some(0.0);
            return hull(terms.iter().flat_map(|&((low, high), _)| [low, high]).chain(none));
        }
        let or_nothing = |&((low, high), is_optional): &(Bounds, bool)| match is_optional || self.gather != Gather::Sum
        {
            true => (low.min(0.0), high.max(0.0)),
            false => (low, high),
        };
        let sum = terms.iter().map(or_nothing).fold((0.0, 0.0), |sum, term| after_step(sum, Arithmetic::Add, term));
        let greatest = terms.iter().map(|&((_, high), _)| high).fold(0.0, f64::max);
        let most = after_step((0.0, greatest), Arithmetic::Multiply, (0.0, self.takes.bounds(of_slot).1.max(0.0))).1;
        (sum.0, if self.gather == Gather::Sum { sum.1 } else { sum.1.min(most) })
    }
}

impl Condition {
    pub fn possible(&self, of_slot: &dyn Fn(Slot) -> Bounds) -> Possible {
        let (can_hold, can_fail) = match self {
            Self::Constant(truth) => (*truth, !truth),
            Self::Flag(slot) => (of_slot(*slot).1 > 0.0, of_slot(*slot).0 <= 0.0),
            Self::Compare(comparison, sides) => {
                let [(a, b), (c, d)] = sides.each_ref().map(|side| side.bounds(of_slot));
                // Two infinite bounds of one sign have no difference, and settle nothing.
                let can_be_less = |low: f64, high: f64| !at_least(low, high);
                let can_reach = |high: f64, low: f64| high == low || at_least(high, low);
                match comparison {
                    Comparison::Less => (can_be_less(a, d), can_reach(b, c)),
                    Comparison::AtMost => (can_reach(d, a), can_be_less(c, b)),
                    Comparison::Equal => (can_reach(d, a) && can_reach(b, c), can_be_less(a, d) || can_be_less(c, b)),
                }
            }
            Self::Not(inner) => return inner.possible(of_slot).negated(),
            Self::All(parts) => return Possible::all(parts.iter().map(|part| part.possible(of_slot))),
            Self::Any(parts) => {
                return Possible::all(parts.iter().map(|part| part.possible(of_slot).negated())).negated();
            }
            Self::Chance(_, _, share) => (share.bounds(of_slot).1 > 0.0, share.bounds(of_slot).0 < 1.0),
            Self::Named(rule) => return rule.tree.possible(of_slot),
        };
        Possible { can_hold, can_fail }
    }

    /// For a milestone, or a comparison of one slot with a constant.
    pub fn within(&self, layout: &Layout) -> Option<Within> {
        let (comparison, slot, bound, slot_is_left) = match self {
            Self::Flag(slot) => return Some(Within { slot: *slot, low: 1.0, high: 1.0 }),
            Self::Not(inner) => {
                return if let Self::Flag(slot) = **inner { Some(Within { slot, low: 0.0, high: 0.0 }) } else { None };
            }
            Self::Compare(comparison, sides) => match **sides {
                [Number::Slot(slot), Number::Constant(bound)] => (*comparison, slot, bound, true),
                [Number::Constant(bound), Number::Slot(slot)] => (*comparison, slot, bound, false),
                _ => return None,
            },
            _ => return None,
        };
        let holds =
            |value: f64| if slot_is_left { comparison.holds(value, bound) } else { comparison.holds(bound, value) };
        // The last value that can hold, going up from the bound or down from it.
        let end = |outwards: f64| match outwards * round_down(outwards * bound) {
            _ if !layout.is_whole(slot) => bound + outwards * HAIR,
            whole if holds(whole) => whole,
            whole => whole - outwards,
        };
        let is_equality = comparison == Comparison::Equal;
        let low = if is_equality || !slot_is_left { end(-1.0) } else { f64::NEG_INFINITY };
        Some(Within { slot, low, high: if is_equality || slot_is_left { end(1.0) } else { f64::INFINITY } })
    }
}
