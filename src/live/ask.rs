//! "What matters?", "Fix it", "Find an exploit" and "Real players": one study at a time, beside the play.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::board::{Board, Part};
use super::shared::{aside, locked, refusal};
use super::workspace::State;
use crate::api::{Error, OptimizeRequest, Progress, SensitivityRequest, Simulation, TuneRequest};
use crate::report::live::PlayersCurve;
use crate::report::live::studies::{self, Lever};
use crate::study::fit::FitRequest;
use crate::study::optimize::{Ending, NAME};

/// What the playthroughs of "What matters?" should take, though it plays no fewer than `FEWEST` for each move.
const SECONDS_FOR_RANKING: f64 = 8.0;
const FEWEST: u64 = 300;
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Question {
    Matters {
        metric: String,
        policy: String,
    },
    /// Each knob is written as for `--knob`.
    Fix {
        knobs: Vec<String>,
    },
    Exploit {
        metric: String,
        maximize: bool,
    },
    /// Of the sheet that the page has sent.
    Fit {
        policy: Option<String>,
        knobs: Vec<String>,
    },
}

#[derive(Clone)]
pub enum Offer {
    Numbers(Vec<(String, f64)>),
    Fit { values: Vec<(String, f64)>, players: Arc<Vec<PlayersCurve>> },
    Policy { key: String, table: String },
}

impl Offer {
    fn label(&self) -> &'static str {
        match self {
            Self::Fit { values, .. } if values.is_empty() => "Lay the players over the curves",
            Self::Numbers(_) | Self::Fit { .. } => "Apply these numbers",
            Self::Policy { .. } => "Add it as a policy",
        }
    }
}

#[derive(Default)]
struct Answer {
    html: String,
    offer: Option<Offer>,
    levers: Vec<Lever>,
}

/// A study that is under way or answered. Dropping it stops it, and takes it off the page.
pub struct Asking(Arc<Study>);

struct Study {
    kind: &'static str,
    board: Arc<Board>,
    progress: Progress,
    /// `None` once it was dropped.
    offer: Mutex<Option<Option<Offer>>>,
}

impl Asking {
    /// `pace` is in playthroughs a second.
    pub fn begin(question: Question, state: State, pace: f64, board: Arc<Board>) -> Result<Self, Error> {
        let kind = match question {
            Question::Matters { .. } => "matters",
            Question::Fix { .. } => "fix",
            Question::Exploit { .. } => "exploit",
            Question::Fit { .. } => "fit",
        };
        let study = Arc::new(Study { kind, board, progress: Progress::default(), offer: Mutex::new(Some(None)) });
        let asking = Self(study.clone());
        study.post_progress();
        let work = move || study.follow(|progress| aside(|| answer(&question, &state, pace, progress)));
        std::thread::Builder::new().spawn(work).map_err(|cause| refusal(format!("cannot start the study: {cause}")))?;
        Ok(asking)
    }

    pub fn stop(&self) {
        self.0.progress.cancel();
    }

    pub fn offer(&self) -> Option<Offer> {
        locked(&self.0.offer).clone().flatten()
    }
}

impl Drop for Asking {
    fn drop(&mut self) {
        self.stop();
        *locked(&self.0.offer) = None;
        self.0.board.post(Part::Ask, Value::Null);
    }
}

impl Study {
    fn follow(&self, work: impl FnOnce(&Progress) -> Result<Answer, Error>) {
        let (done, is_done) = channel::<()>();
        let answer = std::thread::scope(|scope| {
            scope.spawn(move || {
                while is_done.recv_timeout(BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout) {
                    self.post_progress();
                }
            });
            let _done = done;
            work(&self.progress)
        });
        match answer {
            Ok(Answer { html, offer, levers }) => {
                let lever = |it: Lever| json!({ "key": it.key, "strength": it.strength, "effect": it.effect });
                let levers = Vec::from_iter(levers.into_iter().map(lever));
                self.post(
                    json!({ "answer": { "html": html, "levers": levers, "offer": offer.as_ref().map(Offer::label) } }),
                    offer,
                );
            }
            Err(error) if error.is_cancelled() => {
                self.post(json!({ "failure": "Stopped before there was an answer." }), None)
            }
            Err(error) => self.post(json!({ "failure": error.in_a_sentence() }), None),
        }
    }

    fn post_progress(&self) {
        let (played, planned) = self.progress.played_and_planned();
        self.post(
            json!({ "progress": { "played": played, "planned": planned, "stage": self.progress.stage() } }),
            None,
        );
    }

    fn post(&self, mut content: Value, offer: Option<Offer>) {
        if let Some(own) = locked(&self.offer).as_mut() {
            (*own, content["kind"]) = (offer, self.kind.into());
            self.board.post(Part::Ask, content);
        }
    }
}

fn answer(question: &Question, state: &State, pace: f64, progress: &Progress) -> Result<Answer, Error> {
    let simulation = state.simulation()?;
    match question {
        Question::Matters { metric, policy } => what_matters(&simulation, metric, policy, pace, progress),
        Question::Fix { knobs } if knobs.is_empty() => Err(refusal("tick at least one number that may change")),
        Question::Fix { knobs } => {
            let request = TuneRequest { knobs, wants_fewest: false, budget: None };
            let tuning = simulation.tune_in_full(&state.policies_in(&simulation)?, &request, progress)?;
            let values = tuning.knobs.iter().zip(&tuning.values).map(|(knob, &value)| (knob.key.clone(), value));
            let offer = tuning.ending.is_found().then(|| Offer::Numbers(values.collect()));
            Ok(Answer { html: studies::tuning(&tuning), offer, levers: Vec::new() })
        }
        Question::Fit { policy, knobs } => {
            let (contents, policies) = (Some(state.data.to_vec()), Vec::from_iter(policy.clone()));
            let request = FitRequest { contents, policies, knobs: knobs.clone(), ..FitRequest::of("your sheet") };
            let (game, fit) = (&simulation.scenario().game, simulation.fit(&request, progress)?);
            let values = Vec::from_iter(fit.knobs.iter().map(|knob| (knob.key.clone(), knob.value)));
            let players = Arc::new(PlayersCurve::all_of(game, &fit));
            let offer = (!values.is_empty() || !players.is_empty()).then_some(Offer::Fit { values, players });
            Ok(Answer { html: studies::fit(game, &fit), offer, levers: Vec::new() })
        }
        Question::Exploit { metric, maximize } => {
            let policies = if state.policies.len() == 1 { &state.policies[..] } else { &[] };
            let request =
                OptimizeRequest { metric, maximize: *maximize, policies, budget: None, seeks_exploits: false };
            let (scenario, found) = (simulation.scenario(), simulation.optimize_in_full(&request, progress)?);
            let mut names = [NAME.into()].into_iter().chain((2..).map(|number| format!("{NAME}_{number}")));
            let name: String =
                names.find(|name: &String| scenario.game.policy_named(name).is_none()).unwrap_or_default();
            let offer = found.as_ref().ok().filter(|found| found.ending == Ending::Better).map(|found| Offer::Policy {
                key: format!("policies.{name}"),
                table: scenario.policy_inline(found.start, &found.tactics),
            });
            Ok(Answer { html: studies::best_play(&scenario.game, &found), offer, levers: Vec::new() })
        }
    }
}

fn what_matters(
    simulation: &Simulation,
    metric: &str,
    policy: &str,
    pace: f64,
    progress: &Progress,
) -> Result<Answer, Error> {
    let numbers = simulation.scenario().tunables_with_cells(|_| false);
    let games = 1 + 2 * numbers.iter().filter(|number| number.is_written()).count();
    let affordable = ((pace * SECONDS_FOR_RANKING / games as f64) as u64).next_multiple_of(100).max(FEWEST);
    let playthroughs = affordable.min(simulation.scenario().game.run.playthroughs);
    let smaller = simulation.with(&[&format!("run.playthroughs={playthroughs}")])?;
    let policies = smaller.choose_policies(&[policy.into()])?;
    let request = SensitivityRequest { metric, only: &[], from: &[], defaults: false, by: 0.1, relative_to: None };
    let found = smaller.sensitivity_in_full(&policies, &request, progress)?;
    let (levers, html) = studies::what_matters(&smaller.scenario().game, &found, policies[0]);
    Ok(Answer { html, levers, ..Answer::default() })
}
