//! What a search comes to, whether it ends or is cancelled.

use super::confirm::{Contrast, Worth};
use super::goal::Goal;
use super::guard::Lead;
use super::settle::{Ending, PassedOver};
use super::uses::Use;
use crate::model::{Fault, PolicyId};
use crate::scenario::Tactics;
use crate::stats::Estimate;
use crate::study::checks::Verdict;

pub struct Optimization {
    pub goal: Goal,
    pub ending: Ending,
    pub tactics: Tactics,
    pub start: PolicyId,
    pub start_was_named: bool,
    /// The seed of all the figures below, which the search never used.
    pub seed: u64,
    pub estimate: Estimate,
    /// Every written policy, the starting one first.
    pub written: Vec<(PolicyId, Contrast)>,
    pub worths: Vec<Worth>,
    pub uses: Vec<Use>,
    /// With [`Ending::NotConfirmed`], the best plan that did not hold up.
    pub unconfirmed: Option<PassedOver>,
    /// A much better plan, which is not the answer since it loses players.
    pub riskier: Option<PassedOver>,
    /// For each kind of player that was searched for. The first is the answer's, which is furthest ahead.
    pub leads: Vec<Lead>,
    /// A policy of each other kind.
    pub not_searched: Vec<PolicyId>,
    pub candidates: u64,
    pub playthroughs: u64,
    /// The first rule of the game that a candidate broke.
    pub fault: Option<Fault>,
}

impl Optimization {
    /// The worst of any kind of player.
    pub fn verdict(&self, most: f64) -> Verdict {
        self.leads.iter().map(|lead| lead.verdict(most)).fold(Verdict::Pass, Verdict::max)
    }
}

/// Where a search stood when it was cancelled.
pub struct Interruption {
    pub goal: Goal,
    /// For each search that was begun.
    pub standings: Vec<BestSoFar>,
    /// The starting policies of the others.
    pub not_searched: Vec<PolicyId>,
    pub candidates: u64,
    pub playthroughs: u64,
}

pub struct BestSoFar {
    pub start: PolicyId,
    /// `None` if nothing has beaten the starting policy.
    pub tactics: Option<Tactics>,
    /// The metric under the starting policy and under these tactics, each on luck of its own.
    pub values: [Option<f64>; 2],
    pub playthroughs: u64,
}
