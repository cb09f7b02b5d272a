//! The main job: play each policy, and judge the checks.

use std::collections::BTreeMap;

use super::checks::{Judgement, Trial};
use super::funnel::Funnel;
use super::money::MoneyFlows;
use super::queues::QueueUse;
use crate::batch::{Control, Stop, check_tallies, check_values};
use crate::metrics::Results;
use crate::model::{Game, PolicyId, limits};
use crate::play::Engine;
use crate::scenario::{Diagnostic, Origin, Problems, normal};

#[derive(Debug)]
pub struct Run {
    pub results: Vec<(PolicyId, Results)>,
    /// Empty until the checks are judged.
    pub judgements: Vec<Judgement>,
    /// These two are empty until samples are watched.
    pub queues: BTreeMap<PolicyId, QueueUse>,
    pub money: BTreeMap<PolicyId, MoneyFlows>,
    /// Empty until they are looked for.
    pub funnels: Vec<Funnel>,
}

impl Run {
    pub fn play(engine: &Engine, policies: &[PolicyId], control: &Control) -> Result<Self, Stop> {
        Self::play_first(engine, policies, engine.game.run.playthroughs, control)
    }

    pub fn play_first(
        engine: &Engine,
        policies: &[PolicyId],
        playthroughs: u64,
        control: &Control,
    ) -> Result<Self, Stop> {
        check_tallies(engine.game, policies.len())?;
        let play = |&policy| Results::play(engine, policy, engine.game.run.seed, playthroughs, control);
        Self::gather(policies.iter().map(play))
    }

    /// With the playthroughs up to this many added.
    pub fn played_on(&self, engine: &Engine, playthroughs: u64, control: &Control) -> Result<Self, Stop> {
        Self::gather(
            self.results
                .iter()
                .map(|(_, so_far)| so_far.played_on(engine, engine.game.run.seed, playthroughs, control)),
        )
    }

    /// Stops at the first policy with which the run would take too much memory.
    pub(super) fn gather(each_policy: impl Iterator<Item = Result<Results, Stop>>) -> Result<Self, Stop> {
        let (mut results, mut distinct) = (Vec::new(), 0);
        for played in each_policy {
            let played = played?;
            distinct += played.tally().distinct_values();
            check_values(distinct, limits::VALUES_OF_A_RUN, "this run")?;
            results.push((played.tally().policy, played));
        }
        Ok(Self {
            results,
            judgements: Vec::new(),
            queues: BTreeMap::new(),
            money: BTreeMap::new(),
            funnels: Vec::new(),
        })
    }

    pub fn judge(&self, engine: &Engine, control: &Control) -> Result<Vec<Judgement>, Stop> {
        Trial::as_written(engine.game).judge(engine, &self.policies(), &self.results, control)
    }

    pub fn policies(&self) -> Vec<PolicyId> {
        self.results.iter().map(|&(policy, _)| policy).collect()
    }
}

/// The policies that `--policy` names, or all of them, in the order of their names.
pub fn choose_policies(game: &Game, names: &[String]) -> Result<Vec<PolicyId>, Problems> {
    let mut problems = Problems::default();
    let find = |written: &String| problems.note(find_policy(game, "--policy", written));
    let mut chosen: Vec<PolicyId> = names.iter().filter_map(find).collect();
    chosen.sort_unstable();
    chosen.dedup();
    problems.or(if names.is_empty() { game.policies.indices().collect() } else { chosen })
}

pub(super) fn find_policy(game: &Game, flag: &str, written: &str) -> Result<PolicyId, Diagnostic> {
    let name = normal(written);
    let unknown = || Diagnostic::error(&Origin::argument(flag, written), format!("unknown policy `{name}`"));
    game.policy_named(&name).ok_or_else(|| unknown().suggest(&name, game.policies.iter().map(|policy| &policy.name)))
}
