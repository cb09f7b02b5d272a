//! Where the search begins: a first trial of the written policies, and the budget that suits their length.

use super::arena::Budget;
use super::confirm::lost_players;
use super::goal::Goal;
use super::numbers::to_digits;
use crate::batch::{Control, Stop, tally};
use crate::metrics::Results;
use crate::model::*;
use crate::play::Engine;
use crate::scenario::{Diagnostic, Origin, Problems};
use crate::study::choose_policies;
use crate::words::{quoted, some_of};

/// Without `--budget`, about this many raids are played, in no fewer and no more playthroughs than these.
const USUAL_RAIDS: f64 = 300e6;
const USUAL_PLAYTHROUGHS: (f64, f64) = (20_000.0, 1_000_000.0);
const TRIAL_PLAYTHROUGHS: u64 = 1_000;

pub struct Start {
    pub player: PolicyId,
    /// All but the mixes, the most promising first.
    pub written: Vec<PolicyId>,
    pub budget: Budget,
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

pub fn start(
    game: &Game,
    goal: Goal,
    named: Option<PolicyId>,
    budget: Option<u64>,
    control: &Control,
) -> Result<Start, Stop> {
    let (engine, mut tried) = (Engine::new(game), Vec::new());
    let policies: Vec<PolicyId> =
        game.policies.indices().filter(|&id| game.policies[id].strategy().is_some()).collect();
    let each =
        (budget.unwrap_or(USUAL_PLAYTHROUGHS.1 as u64) / (50 * policies.len() as u64)).clamp(2, TRIAL_PLAYTHROUGHS);
    let each = each.min(game.run.playthroughs.max(100));
    for &id in &policies {
        let results = Results::new(game, tally(&engine, id, game.run.seed, 0..each, control)?);
        let mean = |counter| results.value(Metric::Stat(Series::Total(counter), Stat::Mean)).unwrap_or(0.0);
        let length = 1.0 + mean(Counter::Raids) + game.calendar.as_ref().map_or(0.0, |_| mean(Counter::Sessions));
        let score = results.value(goal.metric).map_or(f64::NEG_INFINITY, |value| goal.sign() * value);
        tried.push((id, score, lost_players(goal, &results).into_iter().max().unwrap_or(0) as f64, length));
    }
    // A written policy cannot come first by dropping out either.
    let fewest = tried.iter().map(|&(_, _, lost, _)| lost).fold(f64::INFINITY, f64::min);
    let loses_more = |lost: f64| lost > fewest + 2.0 * (2.0 * fewest).sqrt();
    tried.sort_by(|a, b| loses_more(a.2).cmp(&loses_more(b.2)).then(b.1.total_cmp(&a.1)));

    let &(player, _, _, length) = tried.iter().find(|(id, ..)| Some(*id) == named).unwrap_or(&tried[0]);
    let usual = to_digits((USUAL_RAIDS / length).clamp(USUAL_PLAYTHROUGHS.0, USUAL_PLAYTHROUGHS.1), 1);
    let raids = if budget.is_some() { u64::MAX } else { (1.5 * USUAL_RAIDS.max(usual * length)) as u64 };
    let played = each * policies.len() as u64;
    let budget = Budget { playthroughs: budget.unwrap_or(usual as u64), raids, played, raided: 0 };
    Ok(Start { player, written: tried.into_iter().map(|(id, ..)| id).collect(), budget })
}
