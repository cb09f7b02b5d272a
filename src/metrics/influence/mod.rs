//! What can change what, under one policy. It errs towards "it can".
//!
//! A node stands for something as it goes from raid to raid. So the number of raids so far depends on nothing, and a
//! total depends both on what adds to it and on when the playthrough ends.

mod cause;
mod course;
mod survey;
mod things;

use rustc_hash::FxHashMap;

use crate::graph::Graph;
use crate::model::description::Thing;
use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// Ranges, and other draws that have no branches.
    Luck,
    Branch(BranchId),
    Slot(Slot),
    /// Who is playing, and how days and sessions fall among the raids. Whatever changes depends on it.
    Course,
    Choice,
    End,
    Clock,
    Roster,
    Progress,
    /// Many things may share one, so what it reads is linked only once.
    Formula(FormulaId),
    /// Whether a thing could happen, and whether it does.
    Needs(Thing),
    Happens(Thing),
    /// An effect, a `spend` line or the like, numbered as it is found.
    Line(u32),
    Series(Series),
}

/// The most that one roll, trade, effect or raid can move a series by.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub largest_known: f64,
    /// Whether there is no larger one.
    pub is_bounded: bool,
}

impl Step {
    pub const ONE: Self = Self { largest_known: 1.0, is_bounded: true };
    const UNKNOWN: Self = Self { largest_known: 0.0, is_bounded: false };

    fn or(self, size: f64) -> Self {
        match size.is_finite() {
            true => Self { largest_known: self.largest_known.max(size), ..self },
            false => Self { is_bounded: false, ..self },
        }
    }
}

#[derive(Default)]
pub(super) struct Influence {
    pub graph: Graph<Node>,
    /// Where it is not one.
    pub steps: FxHashMap<Series, Step>,
}

impl Influence {
    pub fn of(game: &Game, policy: PolicyId) -> Self {
        survey::survey(game, policy)
    }
}
