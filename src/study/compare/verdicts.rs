//! Each check's verdict on both sides of a comparison.

use std::collections::BTreeMap;

use super::ComparedPolicy;
use crate::batch::Control;
use crate::model::{Check, Game, MetricNames, PolicyId};
use crate::play::Engine;
use crate::scenario::Scenario;
use crate::study::Failure;
use crate::study::checks::{Judgement, Trial, Verdict};

/// Of one check under one policy.
pub struct Verdicts {
    pub check: String,
    pub policy: String,
    /// `None` where it was not judged: that side lacks the metric, or its own check leaves the policy out.
    pub sides: [Option<(Check, Judgement)>; 2],
}

impl Verdicts {
    pub fn on(&self, side: usize) -> Option<Verdict> {
        self.sides[side].as_ref().map(|(_, judgement)| judgement.verdict)
    }
}

/// Each side is judged as a run of it would be. A check that only one side has is put to the other too.
pub fn verdicts(
    sides: [&Scenario; 2],
    policies: &[ComparedPolicy],
    control: &Control,
) -> Result<Vec<Verdicts>, Failure> {
    let (games, mut all) = (sides.map(|scenario| &scenario.game), BTreeMap::new());
    for (side, game) in games.into_iter().enumerate() {
        let (checks, chosen) =
            (checks_for(game, games[1 - side]), Vec::from_iter(policies.iter().map(|it| it.ids[side])));
        let was_played_so = (game.run.seed, game.run.playthroughs) == (games[1].run.seed, games[1].run.playthroughs);
        let played =
            |id: PolicyId| Some(&policies.iter().find(|it| was_played_so && it.ids[side] == id)?.results[side]);
        let judged = Trial::as_written(game).judge_these(&checks, &Engine::new(game), &chosen, &played, control);
        let judged = judged.map_err(|stop| Failure::of(stop, sides[side]))?;
        for judgement in judged.into_iter().filter(|judgement| judgement.verdict != Verdict::Skipped) {
            let check = checks[judgement.check].clone();
            let both: &mut [_; 2] = all.entry((check.name.clone(), &game.policies[judgement.policy].name)).or_default();
            both[side] = Some((check, judgement));
        }
    }
    Ok(all.into_iter().map(|((check, policy), sides)| Verdicts { check, policy: policy.clone(), sides }).collect())
}

fn checks_for(game: &Game, other: &Game) -> Vec<Check> {
    let (names, own_policy) = (MetricNames::of(game), |&id: &PolicyId| game.policy_named(&other.policies[id].name));
    let borrowed = |check: &Check| {
        let relative_to = if let Some(id) = &check.relative_to { Some(own_policy(id)?) } else { None };
        let policies = check.policies.iter().filter_map(own_policy).collect();
        Some(Check { metric: names.find(&other.metric_name(check.metric))?, policies, relative_to, ..check.clone() })
    };
    let only_there = other.checks.iter().filter(|check| game.checks.iter().all(|own| own.name != check.name));
    game.checks.iter().cloned().chain(only_there.filter_map(borrowed)).collect()
}
