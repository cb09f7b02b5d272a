//! Judges checks, playing on only where a verdict is still open.

mod evidence;
mod judgement;
mod verdict;

use std::collections::BTreeMap;

pub use self::judgement::{Judgement, Verdict};
pub use self::verdict::bounds_in_words;
use self::verdict::{Assessment, assess};
use crate::batch::{Control, Stop, check_values};
use crate::metrics::Results;
use crate::model::{Check, Game, PolicyId, limits};
use crate::play::Engine;
use crate::stats::{Confidence, Estimate, looks};

/// The seed, and the sample sizes at which the data is looked at, each with its share of the confidence.
pub struct Trial {
    pub seed: u64,
    pub looks: Vec<(u64, Confidence)>,
    /// The looks after this many playthroughs are only for checks that await rare luck.
    pub patience: u64,
    /// For callers that need only the overall verdict.
    pub stops_at_a_failure: bool,
}

impl Trial {
    /// The chance of a wrong verdict is split evenly over the looks, so it holds for all of them together.
    pub fn as_written(game: &Game) -> Self {
        let sizes = looks(game.run.playthroughs, game.run.max_playthroughs);
        let confidence = Confidence::of(game.run.confidence).shared_by(sizes.len());
        Self {
            seed: game.run.seed,
            looks: sizes.into_iter().map(|size| (size, confidence)).collect(),
            patience: game.run.max_playthroughs,
            stops_at_a_failure: false,
        }
    }

    /// One look at a sample that is still growing. It plays nothing more, so what is open stays unsure.
    pub fn so_far(game: &Game, playthroughs: u64) -> Self {
        let mut trial = Self { patience: playthroughs, ..Self::as_written(game) };
        trial.looks = vec![(playthroughs, trial.looks[0].1), trial.looks[0]];
        trial
    }

    pub fn until_a_failure(self) -> Self {
        Self { stops_at_a_failure: true, ..self }
    }

    /// `played` holds the first look's results, for any policies that have them already.
    pub fn judge(
        &self,
        engine: &Engine,
        chosen: &[PolicyId],
        played: &[(PolicyId, Results)],
        control: &Control,
    ) -> Result<Vec<Judgement>, Stop> {
        let at_first = |policy| played.iter().find(|(own, _)| *own == policy).map(|(_, results)| results);
        self.judge_these(&engine.game.checks, engine, chosen, &at_first, control)
    }

    /// A judgement's `check` is a place in `checks`, which need not be the game's own.
    pub fn judge_these<'a>(
        &self,
        checks: &[Check],
        engine: &Engine,
        chosen: &[PolicyId],
        at_first: &dyn Fn(PolicyId) -> Option<&'a Results>,
        control: &Control,
    ) -> Result<Vec<Judgement>, Stop> {
        let (game, mut judgements) = (engine.game, unjudged(checks, chosen));
        let mut extended: BTreeMap<PolicyId, Results> = BTreeMap::new();
        for (look, &(size, confidence)) in self.looks.iter().enumerate() {
            let is_open = |judgement: &Judgement| {
                judgement.verdict == Verdict::Unsure && (size <= self.patience || judgement.awaits_rare_luck)
            };
            let open = judgements.iter().filter(|judgement| is_open(judgement));
            let mut needed: Vec<_> =
                open.flat_map(|open| [Some(open.policy), checks[open.check].relative_to]).flatten().collect();
            needed.sort_unstable();
            needed.dedup();
            extended.retain(|policy, _| needed.contains(policy));
            for policy in needed {
                let so_far = extended.get(&policy).or(at_first(policy));
                let missing = size.saturating_sub(so_far.map_or(0, Results::playthroughs));
                if missing > 0 {
                    control.plan(missing);
                    let results = match so_far {
                        Some(so_far) => so_far.played_on(engine, self.seed, size, control)?,
                        None => Results::play(engine, policy, self.seed, size, control)?,
                    };
                    extended.insert(policy, results);
                    let distinct = extended.values().map(|results| results.tally().distinct_values()).sum();
                    check_values(distinct, limits::VALUES_OF_A_RUN, "judging these checks")?;
                }
            }
            let results = |policy| extended.get(&policy).or(at_first(policy));
            for judgement in judgements.iter_mut().filter(|judgement| is_open(judgement)) {
                let (check, is_last) = (&checks[judgement.check], look + 1 == self.looks.len());
                let Some(own) = results(judgement.policy) else { continue };
                let Assessment { verdict, estimate, reason, awaits_rare_luck } =
                    assess(game, check, own, check.relative_to.and_then(results), confidence, is_last);
                *judgement =
                    Judgement { verdict, estimate, reason, awaits_rare_luck, playthroughs: size, ..*judgement };
            }
            if self.stops_at_a_failure && Verdict::overall(&judgements) == Some(Verdict::Fail) {
                break;
            }
        }
        Ok(judgements)
    }
}

/// The pairs of check and policy that would be judged if `--policy` did not leave them out.
pub fn left_out(game: &Game, chosen: &[PolicyId]) -> Vec<(usize, PolicyId)> {
    let all = unjudged(&game.checks, &game.policies.indices().collect::<Vec<_>>());
    let left_out = all.iter().filter(|it| it.verdict != Verdict::Skipped && !chosen.contains(&it.policy));
    left_out.map(|it| (it.check, it.policy)).collect()
}

/// Every pair of check and policy: `Unsure` if it is to be judged.
pub fn unjudged(checks: &[Check], chosen: &[PolicyId]) -> Vec<Judgement> {
    let pairs =
        checks.iter().enumerate().flat_map(|(place, check)| check.policies.iter().map(move |&policy| (place, policy)));
    let judgement = |(check, policy): (usize, PolicyId)| {
        let (verdict, reason) = match checks[check].relative_to {
            Some(other) if other == policy => (Verdict::Skipped, "the other policies are measured against this one"),
            _ if !chosen.contains(&policy) => (Verdict::Skipped, "--policy leaves this policy out"),
            _ => (Verdict::Unsure, ""),
        };
        Judgement {
            check,
            policy,
            verdict,
            estimate: Estimate::default(),
            playthroughs: 0,
            reason: reason.into(),
            awaits_rare_luck: false,
        }
    };
    pairs.map(judgement).collect()
}
