//! Searches for the values nearest the current ones at which every check passes. `docs/statistics.md` has the method.

mod cost;
mod fewest;
mod knob;
mod probe;
mod search;
mod slack;
mod step;

pub use self::fewest::Fewest;
pub use self::knob::Knob;
use self::knob::changes;
use self::probe::Prober;
use self::search::{MOST_ROUGH_RAIDS, Search};
use super::Failure;
use super::checks::{Judgement, Trial, Verdict, left_out, unjudged};
use crate::batch::{Control, Stop};
use crate::model::PolicyId;
use crate::play::Engine;
use crate::sample::StreamKey;
use crate::scenario::{Diagnostic, Origin, Scenario};
use crate::stats::{Confidence, looks};
use crate::words::{counted, listed, quoted};

/// A later run passes 19 times in 20 if the truth lies this many standard errors further in than a pass needs.
const LATER_RUN_Z: f64 = 1.7;
/// A run of this many times the playthroughs without a counter-example leaves a later one a 1 in 20 chance of one.
const RARE_EVENT_RUNS: u64 = 20;
const MOST_CONFIRMATIONS: u64 = 6;
/// Checks that were not asked for get no more looks than this.
const LOOKS_AT_THE_REST: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    AlreadyPassing,
    Found,
    NotFound,
}

pub struct Tuning {
    pub ending: Ending,
    pub knobs: Vec<Knob>,
    /// For each knob: the answer, or else the closest candidate.
    pub values: Vec<f64>,
    /// The scenario with those values.
    pub tuned: Scenario,
    pub before: Vec<Judgement>,
    /// Judged on `seed`, which the search never used.
    pub after: Vec<Judgement>,
    pub seed: u64,
    /// The checks and policies that `--policy` kept out of the search.
    pub skipped: Vec<(usize, PolicyId)>,
    /// How those fare before and after, unless nothing was changed or their policies cannot be played.
    pub side_effects: Vec<[Judgement; 2]>,
    /// If that was asked for, and there was a search.
    pub fewest: Option<Fewest>,
    pub candidates: usize,
    pub playthroughs: u64,
}

pub fn tune(
    scenario: &Scenario,
    policies: &[PolicyId],
    arguments: &[String],
    wants_fewest: bool,
    control: &Control,
) -> Result<Tuning, Failure> {
    let game = &scenario.game;
    let knobs = Knob::parse_all(scenario, arguments)?;
    if unjudged(game, policies).iter().all(|judgement| judgement.verdict == Verdict::Skipped) {
        let error = Diagnostic::error(&Origin::Default, "there is no check to tune for");
        return Err(error
            .help("add a [checks.NAME] with a `metric` and a `min` or `max`, for a policy that is played")
            .into());
    }
    let (played_at_start, _) = control.progress();
    // While this engine lives, the candidates share those of its tables that they do not change.
    let engine = Engine::new(game);
    control.enter("judging the scenario as it stands".into());
    let before = Trial::as_written(game).until_a_failure().judge(&engine, policies, &[], control);
    let before = before.map_err(|stop| Failure::of(stop, scenario))?;
    let mut tuner = Tuner { scenario, knobs: &knobs, policies, control, candidates: 0, confirmations: 0 };
    let passes_already = Verdict::overall(&before) == Some(Verdict::Pass);
    let (Attempt { values, after, seed, is_confirmed }, fewest) = if passes_already {
        (Attempt { values: tuner.current(), after: before.clone(), seed: game.run.seed, is_confirmed: true }, None)
    } else if wants_fewest {
        fewest::fewest(&mut tuner).map(|(attempt, fewest)| (attempt, Some(fewest)))?
    } else {
        (tuner.attempt_with_all()?, None)
    };
    let ending = match is_confirmed {
        _ if passes_already => Ending::AlreadyPassing,
        true => Ending::Found,
        false => Ending::NotFound,
    };
    let (candidates, playthroughs) = (tuner.candidates, control.progress().0 - played_at_start);
    let (tuned, skipped) = (scenario.with_numbers(changes(&knobs, &values))?, left_out(game, policies));
    let side_effects = match ending {
        Ending::Found => side_effects([&engine, &Engine::new(&tuned.game)], &skipped, control)?,
        Ending::AlreadyPassing | Ending::NotFound => Vec::new(),
    };
    Ok(Tuning {
        ending,
        knobs,
        values,
        tuned,
        before,
        after,
        seed,
        skipped,
        side_effects,
        fewest,
        candidates,
        playthroughs,
    })
}

fn side_effects(
    sides: [&Engine; 2],
    skipped: &[(usize, PolicyId)],
    control: &Control,
) -> Result<Vec<[Judgement; 2]>, Failure> {
    control.enter("judging the checks that --policy leaves out".into());
    let policies: Vec<PolicyId> = skipped.iter().map(|&(_, policy)| policy).collect();
    let mut trial = Trial::as_written(sides[0].game);
    trial.looks.truncate(LOOKS_AT_THE_REST);
    match sides.map(|engine| trial.judge(engine, &policies, &[], control)) {
        [Ok(before), Ok(after)] => {
            let both = before.into_iter().zip(after).filter(|(before, _)| before.verdict != Verdict::Skipped);
            Ok(both.map(Into::into).collect())
        }
        [Err(Stop::Cancelled), _] | [_, Err(Stop::Cancelled)] => Err(Failure::Cancelled),
        // A policy that was not asked for may not cost the answer.
        _ => Ok(Vec::new()),
    }
}

/// How one search ended.
struct Attempt {
    /// For every knob.
    values: Vec<f64>,
    after: Vec<Judgement>,
    seed: u64,
    is_confirmed: bool,
}

struct Tuner<'a> {
    scenario: &'a Scenario,
    knobs: &'a [Knob],
    policies: &'a [PolicyId],
    control: &'a Control,
    candidates: usize,
    confirmations: u64,
}

impl Tuner<'_> {
    fn current(&self) -> Vec<f64> {
        self.knobs.iter().map(|knob| knob.current).collect()
    }

    fn attempt_with_all(&mut self) -> Result<Attempt, Failure> {
        self.attempt_with(&(0..self.knobs.len()).collect::<Vec<_>>())
    }

    /// Some knobs may be valid only together with others, so that a part of them gives nothing to play.
    fn answer_with(&mut self, free: &[usize]) -> Result<Option<Attempt>, Failure> {
        match self.attempt_with(free) {
            Err(Failure::Input(_)) => Ok(None),
            attempt => attempt.map(|attempt| attempt.is_confirmed.then_some(attempt)),
        }
    }

    /// Searches with the knobs at these places, and leaves the others as they are.
    fn attempt_with(&mut self, free: &[usize]) -> Result<Attempt, Failure> {
        let (attempt, is_in_doubt) = self.search(free, MOST_ROUGH_RAIDS[0])?;
        Ok(if is_in_doubt && !attempt.is_confirmed { self.search(free, MOST_ROUGH_RAIDS[1])?.0 } else { attempt })
    }

    /// Also says whether a larger sample might have shown more. After all rounds, it has had one.
    fn search(&mut self, free: &[usize], most_raids: f64) -> Result<(Attempt, bool), Failure> {
        let (scenario, control, run) = (self.scenario, self.control, &self.scenario.game.run);
        let knobs: Vec<Knob> = free.iter().map(|&place| self.knobs[place].clone()).collect();
        let names = match knobs.len() {
            count @ 3.. => counted(count, "knob"),
            _ => listed(knobs.iter().map(|knob| quoted(&knob.key)), "and"),
        };
        control.enter(format!("searching with {names}"));
        let mut prober = Prober::new(scenario, &knobs, self.policies, control);
        let (mut search, mut round) = (Search::start(&mut prober, most_raids)?, 0);
        loop {
            (round, self.confirmations) = (round + 1, self.confirmations + 1);
            control.enter(format!("confirming values for {names}, round {round} of {MOST_CONFIRMATIONS} at most"));
            let candidate = search.next_candidate(&mut prober)?;
            let variant = scenario.with_numbers(changes(&knobs, &candidate.values))?;
            let seed = fresh_seed(run.seed, self.confirmations);
            let after =
                confirmation(scenario, seed, &prober).judge(&Engine::new(&variant.game), self.policies, &[], control);
            let after = after.map_err(|stop| Failure::of(stop, &variant))?;
            let is_confirmed = Verdict::overall(&after) == Some(Verdict::Pass);
            if is_confirmed || round == MOST_CONFIRMATIONS || !search.learn_from(&mut prober, &candidate, &after) {
                let mut values = self.current();
                free.iter().zip(candidate.values).for_each(|(&place, value)| values[place] = value);
                self.candidates += prober.candidates();
                return Ok((
                    Attempt { values, after, seed, is_confirmed },
                    search.is_in_doubt && round < MOST_CONFIRMATIONS,
                ));
            }
        }
    }
}

/// Far from the small seeds that people type, and short enough to type back.
fn fresh_seed(seed: u64, attempt: u64) -> u64 {
    1_000_000_000 + StreamKey::new(seed).then(attempt).stream().bits() % 1_000_000_000
}

/// The standard errors, at the most playthroughs that a later run may use, by which a value must clear its bound.
fn later_run_margin(scenario: &Scenario) -> (f64, f64) {
    let z = Trial::as_written(&scenario.game).looks.first().map_or(0.0, |(_, confidence)| confidence.z());
    (z, (z + LATER_RUN_Z) / (scenario.game.run.max_playthroughs as f64).sqrt())
}

/// Stricter than a run's own trial: a pass here also proves the margin that a later run needs.
fn confirmation(scenario: &Scenario, seed: u64, prober: &Prober) -> Trial {
    let (run, (z, margin)) = (&scenario.game.run, later_run_margin(scenario));
    let first = run.playthroughs * if prober.met_a_brittle_bound() { RARE_EVENT_RUNS } else { 1 };
    let most = first.max(16 * run.playthroughs).max(16 * prober.playthroughs());
    let look = |size: u64| (size, Confidence::from_z(z + margin * (size as f64).sqrt()));
    let mut sizes = looks(first, most);
    sizes.extend(looks(most, run.max_playthroughs).into_iter().skip(1));
    Trial { seed, looks: sizes.into_iter().map(look).collect(), patience: most, stops_at_a_failure: true }
}
