//! The first playthroughs of a run, in pairs with a baseline, for a page that redraws as they grow.

use rustc_hash::FxHashMap;

use super::change::Paired;
use super::checks::Trial;
use super::funnel::funnels;
use super::{Change, Run};
use crate::batch::{Control, Link, Stop, check_tallies, play_pairs, tally};
use crate::metrics::Results;
use crate::model::{Game, Metric, MetricNames, PolicyId};
use crate::play::Engine;
use crate::scenario::Scenario;
use crate::stats::Confidence;

/// Each look before the last is another chance for luck to seem like a change. There are seldom more than this.
const ROUGH_LOOKS: usize = 4;

pub struct Request<'a> {
    pub baseline: Option<&'a Scenario>,
    pub policies: &'a [PolicyId],
    /// The metrics whose change is wanted.
    pub watched: &'a [Metric],
    pub playthroughs: u64,
}

/// The baseline, on the same luck. It has only the policies and metrics that both games have.
pub struct Before<'a> {
    pub scenario: &'a Scenario,
    pub run: Run,
    /// Under the ids of the game as it is now.
    pub changes: FxHashMap<(PolicyId, Metric), Change>,
}

/// With all of the game's playthroughs, the results are exactly a run's. With fewer, rare luck is not looked for, since
/// that takes as long as a small run.
pub fn look<'a>(engine: &Engine, request: &Request<'a>, control: &Control) -> Result<(Run, Option<Before<'a>>), Stop> {
    check_tallies(engine.game, request.policies.len())?;
    let paired = request.baseline.map(|baseline| in_pairs(engine, baseline, request, control));
    let (mut run, before) = match paired {
        Some(Ok((run, before))) => (run, Some(before)),
        // The trouble may be the baseline's alone, and a move is how it gets mended.
        None | Some(Err(_)) => {
            (Run::gather(request.policies.iter().map(|&it| alone(engine, it, request.playthroughs, control)))?, None)
        }
    };
    let trial = Trial::so_far(engine.game, request.playthroughs);
    run.judgements = trial.judge(engine, request.policies, &run.results, control)?;
    Ok((run, before))
}

fn is_rough(game: &Game, playthroughs: u64) -> bool {
    playthroughs < game.run.playthroughs
}

fn alone(engine: &Engine, policy: PolicyId, playthroughs: u64, control: &Control) -> Result<Results, Stop> {
    let game = engine.game;
    match is_rough(game, playthroughs) {
        true => Ok(Results::new(game, tally(engine, policy, game.run.seed, 0..playthroughs, control)?)),
        false => Results::play(engine, policy, game.run.seed, playthroughs, control),
    }
}

fn in_pairs<'a>(
    engine: &Engine,
    baseline: &'a Scenario,
    request: &Request,
    control: &Control,
) -> Result<(Run, Before<'a>), Stop> {
    let (games, playthroughs) = ([&baseline.game, engine.game], request.playthroughs);
    check_tallies(games[0], 2 * request.policies.len())?;
    let (old_engine, old_names) = (Engine::new(games[0]), MetricNames::of(games[0]));
    let link = |&metric: &Metric| Some([old_names.find(&games[1].metric_name(metric))?, metric]);
    let links: Vec<Link> = request.watched.iter().filter_map(link).collect();
    let is_rough = is_rough(games[1], playthroughs);
    let tests = (links.len() * request.policies.len()).max(1) * if is_rough { ROUGH_LOOKS } else { 1 };
    let (mut sides, mut changes) = ([Vec::new(), Vec::new()], FxHashMap::default());
    for &policy in request.policies {
        let Some(old_policy) = games[0].policy_named(&games[1].policies[policy].name) else {
            sides[1].push(alone(engine, policy, playthroughs, control));
            continue;
        };
        let pairs = play_pairs([(&old_engine, old_policy), (engine, policy)], &links, playthroughs, control)?;
        let paired = if is_rough { Paired::rough(games, pairs) } else { Paired::new(games, pairs, control)? };
        for (place, &link) in links.iter().enumerate() {
            changes.insert((policy, link[1]), paired.change(place, link, Confidence::REPORTS.shared_by(tests), true));
        }
        sides.iter_mut().zip(paired.results).for_each(|(side, results)| side.push(Ok(results)));
    }
    let [before, now] = sides.map(|side| Run::gather(side.into_iter()));
    let mut run = before?;
    run.funnels = funnels(&old_engine, &Vec::from_iter(run.results.iter().map(|(_, results)| results)), control)?;
    Ok((now?, Before { scenario: baseline, run, changes }))
}
