//! A number that is gathered over the members of a family, as by `sum(power for hero if copies > 0)`.

use std::fmt;
use std::sync::Arc;

use super::compile::{self, Code};
use super::rule::parts_of;
use super::{Condition, Frame, Number, Part, Undefined, round_down};
use crate::model::AggregateId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gather {
    Sum,
    Least,
    /// The sum of as many of the greatest as the aggregate takes.
    Greatest,
}

impl Gather {
    /// Stands for a member whose condition fails, since it changes nothing.
    pub(super) fn left_out(self) -> f64 {
        match self {
            Self::Sum => 0.0,
            Self::Least => f64::INFINITY,
            Self::Greatest => f64::NEG_INFINITY,
        }
    }

    pub(super) fn combine(self, first: f64, second: f64) -> f64 {
        match self {
            Self::Sum => first + second,
            Self::Least => first.min(second),
            Self::Greatest => first.max(second),
        }
    }

    /// What the aggregate is where its members combine to this.
    pub(super) fn result(self, combined: f64) -> Result<f64, Undefined> {
        match combined {
            _ if combined == self.left_out() => Ok(0.0),
            _ if combined.is_finite() => Ok(combined),
            _ => Err(Undefined::Overflow),
        }
    }

    /// From the value of every member. `takes` matters only for the greatest.
    pub(super) fn over(self, values: &mut [f64], takes: f64) -> Result<f64, Undefined> {
        if self != Self::Greatest {
            return self.result(self.in_pairs(values));
        }
        values.sort_unstable_by(|a, b| b.total_cmp(a));
        Self::Sum.result(values.iter().take(round_down(takes) as usize).filter(|value| value.is_finite()).sum())
    }

    /// In the order in which a [`KeptTotal`](super::KeptTotal) adds, so that both round alike.
    fn in_pairs(self, values: &[f64]) -> f64 {
        match values {
            [] => self.left_out(),
            [only] => *only,
            _ => {
                let (first, second) = values.split_at(values.len().next_power_of_two() / 2);
                self.combine(self.in_pairs(first), self.in_pairs(second))
            }
        }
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

pub struct Aggregate {
    pub id: AggregateId,
    pub gather: Gather,
    /// The `N` of `top`, and otherwise 1.
    pub takes: Number,
    pub terms: Vec<Term>,
    pub parts: Vec<Part>,
    takes_code: Code<f64>,
    term_code: Vec<Code<f64>>,
}

impl Aggregate {
    pub fn new(id: AggregateId, gather: Gather, takes: Number, terms: Vec<Term>) -> Arc<Self> {
        let code = |Term { condition, value }: &Term| {
            compile::number(&Number::either(condition.clone(), value.clone(), Number::Constant(gather.left_out())))
        };
        let parts = parts_of(|visit| {
            takes.visit_parts(visit);
            terms.iter().for_each(|term| term.visit_parts(visit));
        });
        let (takes_code, term_code) = (compile::number(&takes), terms.iter().map(code).collect());
        Arc::new(Self { id, gather, takes, terms, parts, takes_code, term_code })
    }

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
