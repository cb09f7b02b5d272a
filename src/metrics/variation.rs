//! Which series luck can reach under one policy, and by what steps they move.

use rustc_hash::{FxHashMap, FxHashSet};

use super::influence::{Influence, Node, Step};
use crate::batch::Tally;
use crate::model::*;

#[derive(Debug)]
pub(super) struct Variation {
    pub can_vary: FxHashSet<Series>,
    pub steps: FxHashMap<Series, Step>,
}

impl Variation {
    pub fn new(game: &Game, tally: &Tally) -> Self {
        let influence = Influence::of(game, tally.policy);
        // A branch that was never open can open only if something before it varies, which is then found instead.
        let open = tally.was_open.iter_enumerated().filter(|(_, was_open)| **was_open).map(|(id, _)| Node::Branch(id));
        let series = |node| if let Node::Series(series) = node { Some(series) } else { None };
        let can_vary = influence.graph.downstream_of(open.chain([Node::Luck])).into_iter().filter_map(series).collect();
        Self { can_vary, steps: influence.steps }
    }
}
