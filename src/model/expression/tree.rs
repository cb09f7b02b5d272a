//! Expressions as trees. What is known without playing is worked out as they are built.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::frame::Code;
use super::{Arithmetic, Comparison, Die, Frame, Function, Gather, List};
use crate::model::{AggregateId, Coin, Slot, StreamId};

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

/// In the order in which they are visited, with each slot once.
pub(super) fn parts_of(visit_all: impl FnOnce(&mut dyn FnMut(Part))) -> Vec<Part> {
    let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
    visit_all(&mut |part| match part {
        Part::Slot(slot) if !seen.insert(slot) => {}
        _ => parts.push(part),
    });
    parts
}

impl Part {
    pub fn slot(&self) -> Option<Slot> {
        if let Self::Slot(slot) = self { Some(*slot) } else { None }
    }
}

/// A number or a condition.
pub trait Tree {
    type Output;
}

impl Tree for Number {
    type Output = f64;
}

impl Tree for Condition {
    type Output = bool;
}

/// An expression as the designer wrote it, ready to be worked out.
pub struct Rule<T: Tree> {
    pub(super) code: Code<T::Output>,
    pub key: String,
    pub text: String,
    pub tree: T,
    /// Each once, in the order in which they are written, those of named formulas too.
    pub parts: Vec<Part>,
    /// The constants that it names. The tree has only their values.
    pub constants: Vec<(String, f64)>,
}

impl<T: Tree> Rule<T> {
    pub fn slots(&self) -> impl Iterator<Item = Slot> + Clone {
        self.parts.iter().filter_map(Part::slot)
    }
}

impl<T: Tree> PartialEq for Rule<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<T: Tree> fmt::Debug for Rule<T> {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{} = {:?}", self.key, self.text)
    }
}

/// One member's part in it.
#[derive(Debug)]
pub struct Term {
    pub condition: Condition,
    pub value: Number,
}

impl Term {
    pub fn visit_parts(&self, visit: &mut dyn FnMut(Part)) {
        self.condition.visit_parts(visit);
        self.value.visit_parts(visit);
    }
}

/// A number that is gathered over the members of a family, as by `sum(power for hero if copies > 0)`.
pub struct Aggregate {
    pub id: AggregateId,
    pub gather: Gather,
    /// The `N` of `top`, and otherwise 1.
    pub takes: Number,
    pub terms: Vec<Term>,
    pub parts: Vec<Part>,
    pub(super) takes_code: Code<f64>,
    pub(super) term_code: Vec<Code<f64>>,
}

impl Aggregate {
    /// If it reads nothing, and has an answer.
    pub fn constant(&self) -> Option<f64> {
        let frame = self.parts.is_empty().then(Frame::default)?;
        Some(self.work_out(&frame)).filter(|_| !frame.has_failed())
    }

    pub(super) fn work_out(&self, frame: &Frame) -> f64 {
        let (takes, term) = ((self.takes_code)(frame), |place: usize| self.term_code[place](frame));
        frame.or_zero(match frame.kept_total(self.id) {
            Some(total) => total.borrow_mut().work_out(takes, term, || frame.has_failed()),
            None => self.gather.over(&mut (0..self.terms.len()).map(term).collect::<Vec<_>>(), takes),
        })
    }
}

impl PartialEq for Aggregate {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Aggregate {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{:?} {:?} of {:?}", self.gather, self.takes, self.terms)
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
