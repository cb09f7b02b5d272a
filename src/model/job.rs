//! Things that end at a set moment on the real clock.

use super::ids::*;
use super::{Game, Value};

/// Builders, furnaces or fields.
#[derive(Debug)]
pub struct Queue {
    pub name: String,
    pub slots: Value,
}

/// What makes a purchase a job.
#[derive(Debug)]
pub struct Timer {
    /// In minutes.
    pub takes: Value,
    pub queue: Option<QueueId>,
    pub at_once: Value,
}

impl Game {
    /// The purchase itself and its queue. Empty if it takes no time.
    pub fn owners_of_job(&self, id: PurchaseId) -> impl Iterator<Item = JobsOf> + use<> {
        let queue = self.purchases[id].timer.as_ref().map(|timer| timer.queue);
        queue.into_iter().flat_map(move |queue| [JobsOf::Purchase(id)].into_iter().chain(queue.map(JobsOf::Queue)))
    }

    pub fn name_of_jobs(&self, of: JobsOf) -> &str {
        match of {
            JobsOf::Queue(id) => &self.queues[id].name,
            JobsOf::Purchase(id) => &self.purchases[id].name,
        }
    }
}
