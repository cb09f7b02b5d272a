//! The best way to play that a search can find, as a policy that a designer can read.
//!
//! `moves` and `pursuit` make rivals out of a `plan`, from what `links` and `gauges` know about the game. `search` lets
//! them `race` in the `arena`, `finals` cuts the winner down, and `confirm` measures it on luck of its own.

mod arena;
mod confirm;
mod finals;
mod gauges;
mod goal;
mod links;
mod moves;
mod numbers;
mod plan;
mod pursuit;
mod race;
mod search;
mod start;
mod touch;
mod uses;

use self::arena::Arena;
use self::confirm::Confirmation;
pub use self::confirm::{Contrast, Worth};
pub use self::goal::Goal;
use self::plan::Plan;
use self::search::Search;
pub use self::uses::{Subject, Use};
use super::Failure;
use crate::batch::{Control, Stop};
use crate::metrics::Results;
use crate::model::{Fault, MetricNames, PolicyId};
use crate::sample::StreamKey;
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
}

/// The name of the policy in `optimized.toml`.
pub const NAME: &str = "optimized";
pub const LEAST_BUDGET: u64 = 1_000;
/// Answers that are tried on a fresh seed, and plans that are looked at in order to get those.
const MOST_CONFIRMATIONS: u64 = 2;
const MOST_FINALISTS: usize = 8;

pub struct Request<'a> {
    pub metric: &'a str,
    pub maximize: bool,
    pub policies: &'a [String],
    pub budget: Option<u64>,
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
    pub candidates: u64,
    pub playthroughs: u64,
    /// The first rule of the game that a candidate broke.
    pub fault: Option<Fault>,
}

impl Optimization {
    /// By how much it surely beats every written policy, as a share, if that is more than `most`.
    pub fn gain_above(&self, most: f64) -> Option<f64> {
        let least = self.written.iter().try_fold(f64::INFINITY, |least, (_, it)| Some(least.min(it.sure_gain?)));
        least.filter(|&least| least > most + 1e-9)
    }
}

pub fn optimize(scenario: &Scenario, request: &Request, control: &Control) -> Result<Optimization, Failure> {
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
    let stopped = |stop| Failure::of(stop, scenario);
    let start = start::start(game, goal, named, request.budget, control).map_err(stopped)?;
    control.plan(start.budget.playthroughs);

    let plan_of = |&id: &PolicyId| game.policies[id].strategy().map(|strategy| Plan::of(game, strategy));
    let mut arena = Arena {
        scenario,
        goal,
        player: start.player,
        start: plan_of(&start.player).unwrap_or_default(),
        control,
        budget: start.budget,
        candidates: 0,
        fault: None,
        luck: 0,
    };
    let found = Search::new(&mut arena, start.written.iter().filter_map(plan_of).collect()).run();
    let answer = found.and_then(|(best, others)| settle(&mut arena, best, others)).map_err(stopped)?;
    let unplayable = || {
        let name = &game.policies[start.player].name;
        Diagnostic::error(
            scenario.origin_of(&format!("policies.{name}")),
            format!("the lines of `{name}` cannot be searched from"),
        )
    };
    explain(&mut arena, answer.ok_or_else(unplayable)?, named.is_some()).map_err(stopped)
}

struct Answer {
    plan: Plan,
    ending: Ending,
    seed: u64,
    contrast: Contrast,
    results: [Results; 2],
}

/// The first plan that stands up on a fresh seed, or else the starting one.
fn settle(arena: &mut Arena, best: Plan, mut others: Vec<Plan>) -> Result<Option<Answer>, Stop> {
    let (mut finalists, mut failed) = (vec![best], Vec::new());
    for _ in 0..MOST_FINALISTS {
        let Some(finalist) = finalists.pop() else { break };
        if arena.is_better(&finalist)? {
            let plan = arena.shortened(finalist)?;
            if plan != arena.start && !failed.contains(&plan) {
                let answer = confirmed(arena, plan.clone(), Ending::Better, failed.len() as u64)?;
                let holds = |it: &Answer| it.contrast.sure_gain.is_some() && !it.contrast.loses_more[1];
                if answer.as_ref().is_some_and(holds) {
                    return Ok(answer);
                }
                failed.push(plan);
                // Only lost players call for another try. Trying again for a gain would end in finding one by luck.
                if answer.is_some_and(|it| !it.contrast.loses_more[1]) || failed.len() as u64 == MOST_CONFIRMATIONS {
                    break;
                }
            }
        }
        if !others.is_empty() {
            finalists = arena.ranked(std::mem::take(&mut others))?.into_iter().rev().collect();
        }
    }
    let ending = if failed.is_empty() { Ending::NothingBetter } else { Ending::NotConfirmed };
    confirmed(arena, arena.start.clone(), ending, failed.len() as u64)
}

fn confirmed(arena: &mut Arena, plan: Plan, ending: Ending, attempt: u64) -> Result<Option<Answer>, Stop> {
    let key = StreamKey::new(arena.scenario.game.run.seed).then(StreamKey::part_for("confirm")).then(attempt);
    // Ten digits, which nobody picks by hand and anybody can type back.
    let (seed, player) = (2_000_000_000 + key.stream().bits() % 1_000_000_000, arena.player);
    let playthroughs = arena.budget.part(shares::START);
    let mut confirmation = Confirmation { arena, plan: &plan, seed };
    let against = confirmation.against(player, confirmation.pairs(playthroughs, 1))?;
    Ok(against.map(|(contrast, results)| Answer { plan, ending, seed, contrast, results }))
}

fn explain(arena: &mut Arena, answer: Answer, start_was_named: bool) -> Result<Optimization, Stop> {
    let Answer { plan, ending, seed, contrast, results } = answer;
    let (game, goal, start) = (&arena.scenario.game, arena.goal, arena.player);
    let playthroughs = arena.budget.part(shares::OTHERS);
    let mut confirmation = Confirmation { arena, plan: &plan, seed };
    let pairs = confirmation.pairs(playthroughs, game.policies.len() - 1).min(contrast.playthroughs);
    let mut written = vec![(start, contrast)];
    for id in game.policies.indices().filter(|&id| id != start) {
        written.extend(confirmation.against(id, pairs)?.map(|(contrast, _)| (id, contrast)));
    }
    Ok(Optimization {
        goal,
        ending,
        tactics: plan.tactics(),
        start,
        start_was_named,
        seed,
        estimate: results[1].estimate(goal.metric),
        written,
        worths: confirmation.worths(contrast.playthroughs)?,
        uses: uses::uses(game, &results),
        candidates: arena.candidates,
        playthroughs: arena.budget.played,
        fault: arena.fault.take(),
    })
}
