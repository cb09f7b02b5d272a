//! Searches for the values nearest the current ones at which every check passes. `docs/statistics.md` has the method.

mod attempt;
mod budget;
mod confirm;
mod cost;
mod ending;
mod fewest;
mod probe;
mod search;
mod slack;
mod step;

use self::attempt::{Attempt, Tuner};
use self::budget::Budget;
pub use self::budget::Cut;
pub use self::ending::Ending;
pub use self::fewest::Fewest;
use super::Failure;
use super::checks::{Judgement, Trial, Verdict, left_out, unjudged};
pub use super::knob::Knob;
use super::knob::changes;
use crate::batch::{Control, check_tallies};
use crate::model::PolicyId;
use crate::play::Engine;
use crate::scenario::{Diagnostic, Origin, Scenario};

/// Checks that were not asked for get no more looks than this.
const LOOKS_AT_THE_REST: usize = 3;

pub struct Request<'a> {
    pub knobs: &'a [String],
    pub wants_fewest: bool,
    /// In playthroughs, for the search and its confirmations.
    pub budget: Option<u64>,
}

pub struct Tuning {
    pub ending: Ending,
    pub knobs: Vec<Knob>,
    /// For each knob: the answer, or else the closest candidate.
    pub values: Vec<f64>,
    /// The scenario with those values.
    pub tuned: Scenario,
    pub before: Vec<Judgement>,
    pub after: Vec<Judgement>,
    /// The checks and policies that `--policy` kept out of the search.
    pub skipped: Vec<(usize, PolicyId)>,
    /// How those fare before and after, unless nothing was changed or their policies cannot be played.
    pub side_effects: Vec<[Judgement; 2]>,
    /// If that was asked for, and there was a search.
    pub fewest: Option<Fewest>,
    /// What ended the search early, even if it has an answer.
    pub cut: Option<Cut>,
    pub candidates: usize,
    /// Those that count against the budget.
    pub playthroughs: u64,
}

impl Tuning {
    /// Judging stops at the first failure, so beside one, a check that is still open may be no obstacle.
    pub fn in_the_way(&self) -> impl Iterator<Item = &Judgement> {
        let worst = Verdict::overall(&self.after);
        self.after.iter().filter(move |it| it.verdict > Verdict::Pass && Some(it.verdict) == worst)
    }
}

/// Once the search has begun, cancelling it gives the best so far.
pub fn tune(
    scenario: &Scenario,
    policies: &[PolicyId],
    request: &Request,
    control: &Control,
) -> Result<Tuning, Failure> {
    let game = &scenario.game;
    let knobs = Knob::parse_all(scenario, request.knobs)?;
    if unjudged(&game.checks, policies).iter().all(|judgement| judgement.verdict == Verdict::Skipped) {
        let error = Diagnostic::error(&Origin::Default, "there is no check to tune for");
        return Err(error
            .help("add a [checks.NAME] with a `metric` and a `min` or `max`, for a policy that is played")
            .into());
    }
    check_tallies(game, policies.len()).map_err(|stop| Failure::of(stop, scenario))?;
    // While this engine lives, the candidates share those of its tables that they do not change.
    let engine = Engine::new(game);
    control.enter("judging the scenario as it stands".into());
    let before = Trial::as_written(game).until_a_failure().judge(&engine, policies, &[], control);
    let before = before.map_err(|stop| Failure::of(stop, scenario))?;
    let usual = || Budget::usual(game.run.playthroughs * policies.len() as u64, request.wants_fewest);
    let mut tuner = Tuner {
        scenario,
        knobs: &knobs,
        policies,
        before: &before,
        control,
        budget: request.budget.map_or_else(usual, Budget::of),
        cut: None,
        candidates: 0,
        confirmations: 0,
    };
    let (Attempt { ending, values, after, .. }, fewest) = if Verdict::overall(&before) == Some(Verdict::Pass) {
        (Attempt::of_current_values(Ending::AlreadyPassing, &knobs, &before), None)
    } else if request.wants_fewest {
        fewest::fewest(&mut tuner).map(|(attempt, fewest)| (attempt, Some(fewest)))?
    } else {
        (tuner.attempt_with_all()?, None)
    };
    let (cut, candidates, playthroughs) = (tuner.cut, tuner.candidates, tuner.budget.played());
    let (tuned, skipped) = (scenario.with_numbers(changes(&knobs, &values))?, left_out(game, policies));
    let side_effects = match ending.is_found() {
        true => side_effects([&engine, &Engine::new(&tuned.game)], &skipped, control),
        false => Vec::new(),
    };
    Ok(Tuning {
        ending,
        knobs,
        values,
        tuned,
        before,
        after,
        skipped,
        side_effects,
        fewest,
        cut,
        candidates,
        playthroughs,
    })
}

fn side_effects(sides: [&Engine; 2], skipped: &[(usize, PolicyId)], control: &Control) -> Vec<[Judgement; 2]> {
    control.enter("judging the checks that --policy leaves out".into());
    let policies: Vec<PolicyId> = skipped.iter().map(|&(_, policy)| policy).collect();
    let mut trial = Trial::as_written(sides[0].game);
    trial.looks.truncate(LOOKS_AT_THE_REST);
    match sides.map(|engine| trial.judge(engine, &policies, &[], control)) {
        [Ok(before), Ok(after)] => {
            let both = before.into_iter().zip(after).filter(|(before, _)| before.verdict != Verdict::Skipped);
            both.map(Into::into).collect()
        }
        // A policy that was not asked for may not cost the answer.
        _ => Vec::new(),
    }
}
