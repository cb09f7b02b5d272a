//! What can change what, under one policy. It errs towards "it can".
//!
//! A node stands for something as it goes from raid to raid. So the number of raids so far depends on nothing, and a
//! total depends both on what adds to it and on when the playthrough ends.

mod cause;
mod events;
mod raids;
mod survey;

use rustc_hash::{FxHashMap, FxHashSet};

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
    /// How a raid there goes, up to the number of its loot rolls.
    Rolls(TargetId),
    Loot(TargetId),
    Encounter(EncounterKindId),
    EventOrPurchase(EventOrPurchase),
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
    /// For each node, its latest edge. Each edge has the node that it leads to, and the edge before it.
    latest: FxHashMap<Node, u32>,
    edges: Vec<(Node, Option<u32>)>,
    /// Where it is not one.
    pub steps: FxHashMap<Series, Step>,
}

impl Influence {
    pub fn of(game: &Game, policy: PolicyId) -> Self {
        survey::survey(game, policy)
    }

    fn link(&mut self, from: Node, to: Node) {
        self.edges.push((to, self.latest.insert(from, self.edges.len() as u32)));
    }

    fn after(&self, node: Node) -> impl Iterator<Item = Node> {
        let edge = |place: u32| self.edges[place as usize];
        std::iter::successors(self.latest.get(&node).copied().map(edge), move |(_, earlier)| earlier.map(edge))
            .map(|(to, _)| to)
    }

    /// With the sources themselves.
    pub fn downstream_of(&self, sources: impl IntoIterator<Item = Node>) -> FxHashSet<Node> {
        let mut waiting = Vec::from_iter(sources);
        let mut reached = FxHashSet::from_iter(waiting.iter().copied());
        while let Some(node) = waiting.pop() {
            waiting.extend(self.after(node).filter(|&next| reached.insert(next)));
        }
        reached
    }
}
