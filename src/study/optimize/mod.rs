//! The best way to play that a search can find, as a policy that a designer can read.
//!
//! `moves` and `pursuit` make rivals out of a `plan`, from what `links` and `indicators` know about the game. `search` lets
//! them `race` in the `evaluator`, `finals` cuts the winner down, `confirm` measures it on luck of its own, and `settle` takes
//! it or not. For `--max-gain`, `course` does that for each of the `kinds` of player, and `guard` judges the answers.

mod confirm;
mod course;
mod cycles;
mod evaluator;
mod finals;
mod goal;
mod guard;
mod indicators;
mod kinds;
mod links;
mod losses;
mod moves;
mod numbers;
mod plan;
mod pursuit;
mod race;
mod search;
mod settle;
mod start;
mod uses;

pub use self::confirm::{Contrast, Worth};
use self::course::Course;
pub use self::goal::Goal;
pub use self::guard::Lead;
pub use self::losses::GAIN_FOR_A_LOSS;
pub use self::uses::{Subject, Use};
use super::Failure;
use crate::batch::Control;
use crate::model::{Fault, MetricNames, PolicyId};
use crate::scenario::{Diagnostic, Origin, Scenario, Tactics, find_metric};
use crate::stats::Estimate;

/// How much of the budget may be used by the end of each stage. Confirming and explaining have the rest.
mod shares {
    pub const EXPLORED: f64 = 0.62;
    pub const REFINED: f64 = 0.76;
    pub const SHORTENED: f64 = 0.84;
    /// For one confirmation against the starting policy, and for all the other written policies together.
    pub const START: f64 = 0.05;
    pub const OTHERS: f64 = 0.05;
    /// For confirming a plan that was refused for losing players.
    pub const RISKIER: f64 = 0.03;
}

/// The name of the policy in `optimized.toml`.
pub const NAME: &str = "optimized";
pub const LEAST_BUDGET: u64 = 1_000;

pub struct Request<'a> {
    pub metric: &'a str,
    pub maximize: bool,
    pub policies: &'a [String],
    pub budget: Option<u64>,
    /// Searches for each kind of player unless a policy is named, and takes plans that are worth the players they lose.
    pub seeks_exploits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Better,
    /// The answer is the starting policy as it is written, in these two.
    NothingBetter,
    NotConfirmed,
}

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

/// A plan that was passed over, beside the starting policy on a fresh seed.
pub struct PassedOver {
    pub tactics: Tactics,
    pub contrast: Contrast,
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

/// Once the search has begun, cancelling it gives the best so far as the inner error.
pub fn optimize(
    scenario: &Scenario,
    request: &Request,
    control: &Control,
) -> Result<Result<Optimization, Interruption>, Failure> {
    let (game, origin) = (&scenario.game, Origin::argument("--metric", request.metric));
    let metric = find_metric(&MetricNames::of(game), request.metric, &origin)?;
    if !metric.has_interval() {
        let message =
            format!("`{}` has no interval, so a gain in it could not be told from luck", game.metric_name(metric));
        let help =
            "use a mean, a share, or a percentile of a time, a total or a measure, such as p1 or p99 for an extreme";
        return Err(Diagnostic::error(&origin, message).help(help).into());
    }
    let (goal, named) = (Goal::new(metric, request.maximize), start::named_player(game, request.policies)?);
    let goal = if request.seeks_exploits { goal.taking_risks() } else { goal };
    let tried = start::first_trial(game, goal, request.budget, control).map_err(|stop| Failure::of(stop, scenario))?;
    let mut course = Course::new(scenario, goal, tried, named, request.budget, control)?;
    match course.run(named.is_some()) {
        Ok(found) => Ok(Ok(found)),
        Err(Failure::Cancelled) => Ok(Err(course.interruption(goal))),
        Err(failure) => Err(failure),
    }
}
