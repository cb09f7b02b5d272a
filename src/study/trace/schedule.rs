//! The jobs and sessions of one playthrough, on the real clock.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::{Consequence, Names, News, Passage, Scene};
use crate::model::{Game, QueueId, Seconds};
use crate::play::{Job, State};

pub const MOST_JOBS: usize = 1_000;
pub const MOST_SESSIONS: usize = 2_000;

pub struct PlacedJob {
    /// With its end as it last stood.
    pub job: Job,
    pub queue: Option<QueueId>,
    /// The first of its queue that was free when it began, from 0.
    pub lane: usize,
    pub hurried_by: Seconds,
    pub has_ended: bool,
}

#[derive(Default)]
pub struct Schedule {
    /// In the order in which they began.
    pub jobs: Vec<PlacedJob>,
    /// How many began after those.
    pub later_jobs: u64,
    /// From when to when.
    pub sessions: Vec<(Seconds, Seconds)>,
    pub later_sessions: u64,
    /// The most that each queue has had.
    pub slots: BTreeMap<QueueId, f64>,
    /// Of what is in focus.
    pub start: Seconds,
    /// The same, or the beginning of the first job that is left out.
    pub end: Seconds,
    /// Whether any scene lay within the days and raids in focus, and whether one has come after them.
    has_started: bool,
    is_over: bool,
    taken_lanes: BTreeMap<Option<QueueId>, Vec<bool>>,
}

impl Schedule {
    /// `timing` says where the passage lies beside the days and raids in focus.
    pub fn read(&mut self, game: &Game, names: &Names, timing: Ordering, passage: &Passage, after: Option<&State>) {
        self.follow_the_focus(timing, passage.began.real_seconds);
        if self.is_drawing() {
            self.read_session(passage, after);
        }
        for entry in &passage.entries {
            match entry.news {
                News::JobBegan(job) if !self.is_over && names.cover_job(game, job) => self.begin(game, job),
                News::JobEnded(job, _) => self.end(job),
                News::Slots { queue, slots, .. }
                    if self.later_jobs == 0 && !self.is_over && names.cover(&game.queues[queue].name) =>
                {
                    let most = self.slots.entry(queue).or_default();
                    *most = most.max(slots);
                }
                _ => {}
            }
            for consequence in &entry.consequences {
                if let Consequence::Hurried(job, by) = *consequence
                    && let Some(placed) = self.placed(job)
                {
                    (placed.job, placed.hurried_by) = (job, placed.hurried_by + by);
                }
            }
        }
        if let Some(after) = after.filter(|_| self.is_drawing()) {
            self.end = after.real_clock;
        }
        if timing.is_lt() {
            self.jobs.retain(|placed| !placed.has_ended);
        }
    }

    fn follow_the_focus(&mut self, timing: Ordering, now: Seconds) {
        match timing {
            Ordering::Equal if !self.has_started => (self.has_started, self.start, self.end) = (true, now, now),
            Ordering::Greater if !self.is_over => {
                if self.is_drawing() {
                    self.end = self.end.max(now);
                }
                self.is_over = true;
            }
            _ => {}
        }
    }

    fn is_drawing(&self) -> bool {
        self.has_started && !self.is_over && self.later_jobs == 0
    }

    pub fn has_jobs(&self) -> bool {
        self.has_started && !self.jobs.is_empty()
    }

    fn read_session(&mut self, passage: &Passage, after: Option<&State>) {
        let began = passage.began.real_seconds;
        match passage.scene {
            Scene::Session { .. } if passage.opens_scene && self.sessions.len() == MOST_SESSIONS => {
                self.later_sessions += 1;
            }
            Scene::Session { .. } if passage.opens_scene => self.sessions.push((began, began)),
            Scene::Raid { .. } | Scene::Wait(_) if self.later_sessions == 0 => {
                if let Some(((_, end), after)) = self.sessions.last_mut().zip(after) {
                    *end = after.real_clock;
                }
            }
            _ => {}
        }
    }

    fn placed(&mut self, job: Job) -> Option<&mut PlacedJob> {
        let place = self.jobs.binary_search_by_key(&job.number, |placed| placed.job.number).ok()?;
        self.jobs.get_mut(place)
    }

    fn begin(&mut self, game: &Game, job: Job) {
        if self.is_drawing() {
            self.end = job.began;
        }
        if self.jobs.len() == MOST_JOBS {
            self.later_jobs += 1;
            return;
        }
        let queue = job.queue(game);
        let taken = self.taken_lanes.entry(queue).or_default();
        let lane = taken.iter().position(|&is_taken| !is_taken).unwrap_or(taken.len());
        taken.resize(taken.len().max(lane + 1), false);
        taken[lane] = true;
        self.jobs.push(PlacedJob { job, queue, lane, hurried_by: 0, has_ended: false });
    }

    fn end(&mut self, job: Job) {
        let Some(placed) = self.placed(job) else { return };
        placed.has_ended = true;
        let (queue, lane) = (placed.queue, placed.lane);
        self.taken_lanes.entry(queue).or_default()[lane] = false;
    }
}
