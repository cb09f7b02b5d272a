//! Answers "may any of this line's purchases be on offer?". None is while the queue that all of them need is full.

use super::for_sale::ForSale;
use crate::model::QueueId;
use crate::play::state::State;

/// By the places of the lines.
pub struct SharedQueues(Vec<Option<QueueId>>);

impl SharedQueues {
    pub fn of(lines: &[Vec<ForSale>]) -> Self {
        let shared = |all: &Vec<ForSale>| all.first()?.queue.filter(|&id| all.iter().all(|it| it.queue == Some(id)));
        Self(lines.iter().map(shared).collect())
    }

    pub fn is_full(&self, line: usize, state: &State) -> bool {
        self.0[line].is_some_and(|queue| state.free_slots(queue) == Ok(0.0))
    }
}
