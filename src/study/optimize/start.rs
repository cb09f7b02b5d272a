//! Where the search begins: a first trial of the written policies, and the budget that suits their length.

use super::evaluator::Budget;
use super::goal::Goal;
use super::numbers::to_digits;
use crate::batch::{Control, Stop, tally};
use crate::metrics::Results;
use crate::model::*;
use crate::play::Engine;
use crate::scenario::{Diagnostic, Origin, Problems};
use crate::study::choose_policies;
use crate::words::{quoted, some_of};

pub const LEAST_BUDGET: u64 = 1_000;

/// Without `--budget`, about this many raids are played, in no fewer and no more playthroughs than these.
const USUAL_RAIDS: f64 = 300e6;
const USUAL_PLAYTHROUGHS: (f64, f64) = (20_000.0, 1_000_000.0);
const TRIAL_PLAYTHROUGHS: u64 = 1_000;

/// How a written policy did in the first trial.
#[derive(Clone, Copy)]
pub struct Tried {
    pub id: PolicyId,
    pub value: Option<f64>,
    pub playthroughs: u64,
    lost: f64,
    /// In raids and sessions.
    length: f64,
}

/// The policy that `--policy` names, if it does.
pub fn named_player(game: &Game, names: &[String]) -> Result<Option<PolicyId>, Problems> {
    let Some(last) = names.last() else { return Ok(None) };
    let refusal = |message: String| Diagnostic::error(&Origin::argument("--policy", last), message);
    let [id] = choose_policies(game, names)?[..] else {
        let help = "name the one whose calendar and variables it should keep. It learns from the others anyway";
        return Err(refusal("the search starts from one policy".into()).help(help).into());
    };
    let Policy { name, plays: Plays::Mix { parts, .. } } = &game.policies[id] else { return Ok(Some(id)) };
    let parts = some_of(parts.iter().map(|&part| quoted(&game.policies[part].name)), 20, "or");
    let error = refusal(format!("`{name}` is a mix, so it has no lines of its own to start from"));
    Err(error.help(format!("name one of its parts: {parts}")).into())
}

/// All but the mixes.
pub fn first_trial(game: &Game, goal: Goal, budget: Option<u64>, control: &Control) -> Result<Vec<Tried>, Stop> {
    let engine = Engine::new(game);
    let policies: Vec<PolicyId> =
        game.policies.indices().filter(|&id| game.policies[id].strategy().is_some()).collect();
    let each =
        (budget.unwrap_or(USUAL_PLAYTHROUGHS.1 as u64) / (50 * policies.len() as u64)).clamp(2, TRIAL_PLAYTHROUGHS);
    let playthroughs = each.min(game.run.playthroughs.max(100));
    let tried = policies.into_iter().map(|id| {
        let results = Results::new(game, tally(&engine, id, game.run.seed, 0..playthroughs, control)?);
        let mean = |counter| results.value(Metric::Stat(Series::Total(counter), Stat::Mean)).unwrap_or(0.0);
        let length = 1.0 + mean(Counter::Raids) + game.calendar.as_ref().map_or(0.0, |_| mean(Counter::Sessions));
        let lost = goal.lost_players(&results).into_iter().max().filter(|_| goal.is_guarded()).unwrap_or(0) as f64;
        Ok(Tried { id, value: results.value(goal.metric), playthroughs, lost, length })
    });
    tried.collect()
}

/// The most promising first. A written policy cannot come first by dropping out either.
pub fn ranked(goal: Goal, mut tried: Vec<Tried>) -> Vec<Tried> {
    let fewest = tried.iter().map(|it| it.lost).fold(f64::INFINITY, f64::min);
    let loses_more = |it: &Tried| it.lost > fewest + 2.0 * (2.0 * fewest).sqrt();
    let score = |it: &Tried| it.value.map_or(f64::NEG_INFINITY, |value| goal.sign() * value);
    tried.sort_by(|a, b| loses_more(a).cmp(&loses_more(b)).then(score(b).total_cmp(&score(a))));
    tried
}

/// What each of `searches` gets of the playthroughs that `--budget` gives.
pub fn shared_budget(given: Option<u64>, searches: usize) -> Result<Option<u64>, Diagnostic> {
    let least = LEAST_BUDGET * searches as u64;
    match given {
        Some(budget) if budget < least => Err(Diagnostic::error(
            &Origin::argument("--budget", &budget.to_string()),
            format!("is too small to search for each of {searches} kinds of player"),
        )
        .help(format!("give at least {least}, or choose one kind with --policy"))),
        _ => Ok(given.map(|budget| budget / searches as u64)),
    }
}

/// For a search from this policy, which has `played` some already.
pub fn budget(start: Tried, given: Option<u64>, played: u64) -> Budget {
    let usual = to_digits((USUAL_RAIDS / start.length).clamp(USUAL_PLAYTHROUGHS.0, USUAL_PLAYTHROUGHS.1), 1);
    let raids = if given.is_some() { u64::MAX } else { (1.5 * USUAL_RAIDS.max(usual * start.length)) as u64 };
    Budget { playthroughs: given.unwrap_or(usual as u64), raids, played, raided: 0 }
}
