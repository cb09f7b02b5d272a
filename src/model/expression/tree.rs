//! Expressions as trees. What is known without playing is worked out as they are built.

use std::sync::Arc;

use super::{Aggregate, Arithmetic, Comparison, Die, Function, List, Rule};
use crate::model::{Coin, Slot, StreamId};

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Constant(f64),
    Slot(Slot),
    /// Worked from left to right. A flat list keeps a long sum from becoming a deep tree.
    Chain(Box<Number>, Vec<(Arithmetic, Number)>),
    Apply(Function, Box<Number>),
    If(Box<Condition>, Box<[Number; 2]>),
    Item(Arc<List>, Box<Number>),
    Over(Arc<Aggregate>),
    Draw(Die, StreamId, Box<[Number; 2]>),
    /// An entry of `[formulas]`.
    Named(Arc<Rule<Number>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Constant(bool),
    /// A milestone's slot.
    Flag(Slot),
    Compare(Comparison, Box<[Number; 2]>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Chance(StreamId, Coin, Box<Number>),
    Named(Arc<Rule<Condition>>),
}

/// Something outside an expression on which its value depends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Slot(Slot),
    /// A `roll`, a `normal` or the like.
    Draw,
    Chance(Coin),
}

impl Part {
    pub fn slot(&self) -> Option<Slot> {
        if let Self::Slot(slot) = self { Some(*slot) } else { None }
    }
}

impl Number {
    pub fn constant(&self) -> Option<f64> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }

    pub fn chain(mut first: Self, rest: impl IntoIterator<Item = (Arithmetic, Self)>) -> Self {
        let mut rest = rest.into_iter().peekable();
        while let Some(value) =
            rest.peek().and_then(|(step, term)| step.apply(first.constant()?, term.constant()?).ok())
        {
            (first, _) = (Self::Constant(value), rest.next());
        }
        if rest.peek().is_none() { first } else { Self::Chain(Box::new(first), rest.collect()) }
    }

    pub fn apply(function: Function, inner: Self) -> Self {
        let known = inner.constant().and_then(|value| function.apply(value).ok());
        known.map_or_else(|| Self::Apply(function, Box::new(inner)), Self::Constant)
    }

    pub fn either(condition: Condition, then: Self, otherwise: Self) -> Self {
        match condition {
            Condition::Constant(true) => then,
            Condition::Constant(false) => otherwise,
            _ => Self::If(Box::new(condition), Box::new([then, otherwise])),
        }
    }

    pub fn item(list: Arc<List>, place: Self) -> Self {
        match place {
            Self::Constant(place) => Self::Constant(list.at(place)),
            _ => Self::Item(list, Box::new(place)),
        }
    }

    pub(super) fn visit_parts(&self, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Constant(_) => {}
            Self::Slot(slot) => visit(Part::Slot(*slot)),
            Self::Chain(first, rest) => {
                first.visit_parts(visit);
                rest.iter().for_each(|(_, term)| term.visit_parts(visit));
            }
            Self::Apply(_, inner) | Self::Item(_, inner) => inner.visit_parts(visit),
            Self::If(condition, sides) => {
                condition.visit_parts(visit);
                sides.iter().for_each(|side| side.visit_parts(visit));
            }
            Self::Over(aggregate) => aggregate.parts.iter().copied().for_each(visit),
            Self::Draw(_, _, sides) => {
                visit(Part::Draw);
                sides.iter().for_each(|side| side.visit_parts(visit));
            }
            Self::Named(rule) => rule.parts.iter().copied().for_each(visit),
        }
    }
}

impl Condition {
    pub fn compare(left: Number, comparison: Comparison, right: Number) -> Self {
        match (&left, &right) {
            (Number::Constant(left), Number::Constant(right)) => Self::Constant(comparison.holds(*left, *right)),
            _ => Self::Compare(comparison, Box::new([left, right])),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(!truth),
            Self::Compare(comparison @ (Comparison::Less | Comparison::AtMost), mut sides) => {
                sides.reverse();
                Self::Compare(if comparison == Comparison::Less { Comparison::AtMost } else { Comparison::Less }, sides)
            }
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    /// Whether it holds, if that is the same in every state.
    pub fn known(&self) -> Option<bool> {
        let unless_one_is = |decisive: bool, parts: &[Self]| {
            let known: Vec<Option<bool>> = parts.iter().map(Self::known).collect();
            if known.contains(&Some(decisive)) { Some(decisive) } else { (!known.contains(&None)).then_some(!decisive) }
        };
        match self {
            Self::Constant(truth) => Some(*truth),
            Self::Not(inner) => inner.known().map(|truth| !truth),
            Self::All(parts) => unless_one_is(false, parts),
            Self::Any(parts) => unless_one_is(true, parts),
            Self::Named(rule) => rule.tree.known(),
            Self::Flag(_) | Self::Compare(..) | Self::Chance(..) => None,
        }
    }

    /// Its parts if it is an `and`, or else itself.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            Self::Named(rule) => rule.tree.conjuncts(),
            _ => std::slice::from_ref(self),
        }
    }

    pub fn visit_parts(&self, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Constant(_) => {}
            Self::Flag(slot) => visit(Part::Slot(*slot)),
            Self::Compare(_, sides) => sides.iter().for_each(|side| side.visit_parts(visit)),
            Self::Not(inner) => inner.visit_parts(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.visit_parts(visit)),
            Self::Chance(_, coin, share) => {
                visit(Part::Chance(*coin));
                share.visit_parts(visit);
            }
            Self::Named(rule) => rule.parts.iter().copied().for_each(visit),
        }
    }
}
