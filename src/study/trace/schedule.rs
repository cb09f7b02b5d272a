//! The jobs and sessions of one playthrough, on the real clock.

use std::collections::BTreeMap;

use super::{Consequence, News, Passage, Scene};
use crate::model::{EventOrPurchase, Game, QueueId, Seconds};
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
    /// That of the playthrough, or the beginning of the first job that is left out.
    pub end: Seconds,
    taken_lanes: BTreeMap<Option<QueueId>, Vec<bool>>,
}

impl Schedule {
    pub fn read(&mut self, game: &Game, passage: &Passage, after: Option<&State>) {
        if self.later_jobs == 0 {
            self.read_session(passage, after);
        }
        for entry in &passage.entries {
            match entry.news {
                News::JobBegan(job) => self.begin(game, job),
                News::JobEnded(job, _) => self.end(job),
                News::Slots { queue, slots, .. } if self.later_jobs == 0 => {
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
        if let Some(after) = after.filter(|_| self.later_jobs == 0) {
            self.end = after.real_clock;
        }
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
        self.jobs.get_mut(job.number as usize - 1)
    }

    fn begin(&mut self, game: &Game, job: Job) {
        if self.later_jobs == 0 {
            self.end = job.began;
        }
        if self.jobs.len() == MOST_JOBS {
            self.later_jobs += 1;
            return;
        }
        let queue = match job.what {
            EventOrPurchase::Purchase(id) => game.purchases[id].timer.as_ref().and_then(|timer| timer.queue),
            EventOrPurchase::Event(_) => None,
        };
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
