//! Judges a candidate on luck that the search never used.

use std::collections::BTreeMap;

use super::budget::{Cut, Halt};
use super::probe::Prober;
use super::slack::later_run_margin;
use crate::model::Game;
use crate::play::Engine;
use crate::sample::StreamKey;
use crate::stats::{Confidence, looks};
use crate::study::Failure;
use crate::study::checks::{Judgement, Trial, Verdict};
use crate::study::knob::changes;

/// A run of this many times the playthroughs without a counter-example leaves a later one a 1 in 20 chance of one.
const RARE_EVENT_RUNS: u64 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    /// A pass also proves the room that a later run needs. Its intervals are far wider than the stated confidence.
    WithRoom,
    /// At the confidence of a run.
    Plain,
}

/// Far from the small seeds that people type, and short enough to type back.
pub fn fresh_seed(seed: u64, attempt: u64) -> u64 {
    1_000_000_000 + StreamKey::new(seed).then(attempt).stream().bits() % 1_000_000_000
}

/// The `max_playthroughs` at which a run can tell that values pass, where only the plain test could.
pub fn playthroughs_to_tell(game: &Game, plain: &[Judgement]) -> u64 {
    // Four times the playthroughs that just sufficed halve the interval.
    plain.iter().map(|judgement| 4 * judgement.playthroughs).fold(2 * game.run.max_playthroughs, u64::max)
}

impl Prober<'_> {
    fn trial(&self, test: Test, seed: u64) -> Trial {
        let (run, (z, margin)) = (&self.scenario.game.run, later_run_margin(self.scenario));
        let first = run.playthroughs * if self.met_a_brittle_bound() { RARE_EVENT_RUNS } else { 1 };
        let most = first.max(16 * run.playthroughs).max(16 * self.playthroughs());
        let mut sizes = looks(first, most);
        sizes.extend(looks(most, run.max_playthroughs).into_iter().skip(1));
        let look = |&size: &u64| match test {
            Test::WithRoom => (size, Confidence::from_z(z + margin * (size as f64).sqrt())),
            Test::Plain => (size, Confidence::of(run.confidence).shared_by(sizes.len())),
        };
        Trial { seed, looks: sizes.iter().map(look).collect(), patience: most, stops_at_a_failure: true }
    }

    /// Where the budget ends the trial before its verdict, that is a halt, and never a verdict on less.
    pub fn confirm(&mut self, values: &[f64], test: Test, seed: u64) -> Result<Vec<Judgement>, Halt> {
        let variant = self.scenario.with_numbers(changes(self.knobs, values)).map_err(Halt::Input)?;
        let (game, mut trial) = (&variant.game, self.trial(test, seed));
        let affordable = trial.looks.partition_point(|&(size, _)| size * self.policies_played() <= self.budget.left());
        let next_look = trial.looks.split_off(affordable).first().map(|&(size, _)| size);
        let &(last_look, _) = trial.looks.last().ok_or(Halt::Cut(Cut::OutOfBudget))?;
        let judged = trial.judge(&Engine::new(game), self.policies, &[], self.control);
        let judged = judged.map_err(|stop| Failure::of(stop, &variant))?;
        self.budget.spend(playthroughs_behind(game, &judged), None);
        self.last_confirmation = Some((values.into(), judged.clone()));

        let has_failed = judged.iter().any(|it| it.verdict == Verdict::Fail);
        let would_play_on = |it: &Judgement, size: u64| {
            it.playthroughs == last_look
                && (it.awaits_rare_luck || it.verdict == Verdict::Unsure && size <= trial.patience)
        };
        match next_look {
            Some(size) if !has_failed && judged.iter().any(|it| would_play_on(it, size)) => {
                Err(Halt::Cut(Cut::OutOfBudget))
            }
            _ => Ok(judged),
        }
    }
}

/// The checks of one policy share its playthroughs.
fn playthroughs_behind(game: &Game, judgements: &[Judgement]) -> u64 {
    let mut played = BTreeMap::new();
    for judgement in judgements {
        for policy in [Some(judgement.policy), game.checks[judgement.check].relative_to].into_iter().flatten() {
            let most = played.entry(policy).or_insert(0);
            *most = judgement.playthroughs.max(*most);
        }
    }
    played.values().sum()
}
