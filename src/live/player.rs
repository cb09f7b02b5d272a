//! Plays the newest state: a small sample at once, and then larger ones until the results are a run's.
//!
//! One state is played at a time, and only the newest waits, so a drag never queues. A move cancels the sharpening at once,
//! but lets a first look finish, or nothing would be drawn until the hand stood still.

use std::io;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::board::{Board, Part};
use super::shared::{locked, refusal};
use super::workspace::State;
use crate::api::{Error, Findings, Progress, Simulation};
use crate::report::live::{Aim, HeldAxes, LiveReport, aims, watched};
use crate::scenario::Diagnostic;
use crate::study::look::{Before, Request};

/// A sample that takes no longer than this will do for a first look, until it takes twice as long.
const FIRST_LOOK: Duration = Duration::from_millis(45);
/// A first look that takes longer than this is given up, for a newer state or for a smaller sample.
const PATIENCE: Duration = Duration::from_millis(500);
/// Each sample is this many times the one before.
const GROWTH: u64 = 4;
const FEWEST: u64 = 4;

pub struct Player {
    board: Arc<Board>,
    desk: Mutex<Desk>,
    has_work: Condvar,
}

#[derive(Default)]
struct Desk {
    next: Option<Job>,
    progress: Arc<Progress>,
    /// When the job began, until it has shown something.
    blank_since: Option<Instant>,
    can_be_smaller: bool,
    /// Playthroughs in a second. It is 0 while unknown.
    pace: f64,
    /// The playthroughs of a first look, over all policies and both sides.
    affordable: u64,
    shown: Option<Shown>,
    /// Counts the scenarios that were opened.
    scenario: u64,
}

impl Desk {
    fn note_time(&mut self, playthroughs: u64, took: Duration) {
        self.pace = playthroughs as f64 / took.as_secs_f64().max(1e-6);
        if took <= FIRST_LOOK {
            self.affordable = self.affordable.max(playthroughs);
        } else if took > 2 * FIRST_LOOK {
            self.affordable = self.affordable.min(playthroughs - 1);
        }
    }
}

struct Job {
    state: State,
    revision: u64,
    scenario: u64,
}

/// What the curves on the page are of.
#[derive(Clone)]
pub struct Shown {
    pub simulation: Arc<Simulation>,
    pub playthroughs: u64,
}

/// From the smallest to the whole run. They do not depend on the pace, so that moves are seen on the same luck.
fn sample_sizes(run: u64) -> Vec<u64> {
    let mut sizes =
        Vec::from_iter(std::iter::successors(Some(run), |size| Some(size / GROWTH).filter(|&it| it >= FEWEST)));
    sizes.reverse();
    sizes
}

impl Player {
    pub fn start(board: Arc<Board>) -> io::Result<Arc<Self>> {
        let player = Arc::new(Self { board, desk: Mutex::default(), has_work: Condvar::new() });
        let own = player.clone();
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || own.work())?;
        Ok(player)
    }

    pub fn play(&self, state: State, revision: u64) {
        let mut desk = locked(&self.desk);
        desk.next = Some(Job { state, revision, scenario: desk.scenario });
        if desk.blank_since.is_none() {
            desk.progress.cancel();
        }
        self.has_work.notify_one();
    }

    /// To be called now and then.
    pub fn drop_what_is_overtaken(&self) {
        let desk = locked(&self.desk);
        if desk.blank_since.is_some_and(|since| since.elapsed() > PATIENCE)
            && (desk.next.is_some() || desk.can_be_smaller)
        {
            desk.progress.cancel();
        }
    }

    /// For another scenario.
    pub fn clear(&self) {
        let mut desk = locked(&self.desk);
        desk.progress.cancel();
        *desk = Desk { scenario: desk.scenario + 1, ..Desk::default() };
        self.board.post_together([Part::Results, Part::PlayMistake].map(|part| (part, Value::Null)));
    }

    pub fn shown(&self) -> Result<Shown, Error> {
        locked(&self.desk).shown.clone().ok_or_else(|| refusal("nothing has been played yet"))
    }

    pub fn pace(&self) -> f64 {
        locked(&self.desk).pace
    }

    fn work(&self) {
        let (mut axes, mut scenario) = (HeldAxes::default(), 0);
        loop {
            let waited = self.has_work.wait_while(locked(&self.desk), |desk| desk.next.is_none());
            let mut desk = waited.unwrap_or_else(PoisonError::into_inner);
            let Some(job) = desk.next.take() else { continue };
            let progress = Arc::<Progress>::default();
            (desk.progress, desk.blank_since, desk.can_be_smaller) = (progress.clone(), Some(Instant::now()), false);
            drop(desk);
            if std::mem::replace(&mut scenario, job.scenario) != job.scenario {
                axes = HeldAxes::default();
            }
            let outcome = self.sharpen(&job, &mut axes, &progress);
            let mut desk = locked(&self.desk);
            let was_blank = desk.blank_since.take().is_some();
            match outcome {
                Err(error) if error.is_cancelled() && was_blank => {
                    desk.affordable = 0;
                    desk.next.get_or_insert(job);
                }
                Err(error) if !error.is_cancelled() && desk.scenario == job.scenario => {
                    self.board.post(Part::PlayMistake, json!({ "revision": job.revision, "text": error.to_string() }));
                }
                _ => {}
            }
        }
    }

    fn sharpen(&self, job: &Job, axes: &mut HeldAxes, progress: &Progress) -> Result<(), Error> {
        let simulation = job.state.simulation()?;
        let (game, policies) = (&simulation.scenario().game, job.state.policies_in(&simulation)?);
        let (baseline, watched) = (job.state.baseline().map(|it| it.scenario()), watched(game));
        let sizes = sample_sizes(game.run.playthroughs);
        let cost = |playthroughs: u64| policies.len() as u64 * playthroughs * if baseline.is_some() { 2 } else { 1 };
        // The whole run is never the first look, since it also searches for rare luck.
        let (affordable, rough) = (locked(&self.desk).affordable, &sizes[..sizes.len() - 1]);
        let first = rough.iter().rposition(|&size| cost(size) <= affordable).unwrap_or(0);
        locked(&self.desk).can_be_smaller = first > 0;
        let mut frames = Frames { player: self, job, simulation: &simulation, axes, warnings: Vec::new() };
        for (place, &playthroughs) in sizes.iter().enumerate().skip(first) {
            let began = Instant::now();
            let request = Request { baseline, policies: &policies, watched: &watched, playthroughs };
            let (mut findings, before) = simulation.look(&request, progress)?;
            findings.watch_samples(progress)?;
            findings.find_funnels(progress)?;
            if place < rough.len() {
                locked(&self.desk).note_time(cost(playthroughs), began.elapsed());
            }
            frames.post(&findings, before.as_ref(), false, progress)?;
            if place == rough.len() {
                frames.warnings = simulation.diagnostics();
                findings.judge(progress)?;
                frames.post(&findings, before.as_ref(), true, progress)?;
            }
        }
        Ok(())
    }
}

/// Puts one job's results on the board.
struct Frames<'a> {
    player: &'a Player,
    job: &'a Job,
    simulation: &'a Arc<Simulation>,
    axes: &'a mut HeldAxes,
    warnings: Vec<Diagnostic>,
}

impl Frames<'_> {
    fn post(
        &mut self,
        findings: &Findings,
        before: Option<&Before>,
        is_settled: bool,
        progress: &Progress,
    ) -> Result<(), Error> {
        progress.go_on()?;
        let (report, playthroughs) = (findings.report(), findings.playthroughs());
        let live = LiveReport::new(report, before, &self.job.state.players, is_settled);
        let aim = |it: Aim| json!({ "title": it.title, "metric": it.metric, "isBetterHigh": it.is_better_high });
        let results = json!({
            "revision": self.job.revision,
            "playthroughs": playthroughs,
            "of": report.game.run.playthroughs,
            "isSettled": is_settled,
            "cards": live.cards(&self.warnings, self.axes),
            "verdicts": live.verdicts(),
            "aims": Vec::from_iter(aims(report.game).into_iter().map(aim)),
            "policies": Vec::from_iter(report.abridged().policies().map(|policy| policy.name)),
        });
        let mut desk = locked(&self.player.desk);
        if desk.scenario == self.job.scenario {
            (desk.shown, desk.blank_since) = (Some(Shown { simulation: self.simulation.clone(), playthroughs }), None);
            self.player.board.post_together([(Part::Results, results), (Part::PlayMistake, Value::Null)]);
        }
        if desk.next.is_some() { Err(Error::CANCELLED) } else { Ok(()) }
    }
}
