//! The jobs that are under way, and how much of each queue's time has gone unused.

use std::collections::BTreeMap;

use index_vec::{IndexVec, index_vec};

use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Job {
    /// From 1, in the order in which they began.
    pub number: u64,
    /// The purchase that it makes, or the event that it runs.
    pub what: EventOrPurchase,
    /// On the real clock.
    pub began: Seconds,
    pub ends: Seconds,
}

impl Job {
    pub fn queue(self, game: &Game) -> Option<QueueId> {
        match self.what {
            EventOrPurchase::Purchase(id) => game.purchases[id].timer.as_ref()?.queue,
            EventOrPurchase::Event(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Jobs {
    /// By their end, and then by their number.
    pub(super) under_way: BTreeMap<(Seconds, u64), Job>,
    pub(super) begun: u64,
    /// The end of the first, which every raid asks for. `Seconds::MAX` without any.
    pub(super) next_end: Seconds,
    /// For each queue, the seconds that its slots have had, and those of them that went unused.
    pub(super) slot_time: IndexVec<QueueId, [f64; 2]>,
    /// Whether an expression reads some `left`.
    pub(super) counts_what_is_left: bool,
}

impl Jobs {
    pub(super) fn of(game: &Game) -> Self {
        let is_left = |slot| game.is_read(slot) && matches!(game.layout.quantity(slot), Quantity::Left(_));
        Self {
            under_way: BTreeMap::new(),
            begun: 0,
            next_end: Seconds::MAX,
            slot_time: index_vec![[0.0; 2]; game.queues.len()],
            counts_what_is_left: game.layout.slots().any(is_left),
        }
    }

    pub(super) fn rewind(&mut self) {
        self.under_way.clear();
        (self.begun, self.next_end) = (0, Seconds::MAX);
        self.slot_time.raw.fill([0.0; 2]);
    }

    #[inline]
    pub fn next_end(&self) -> Option<Seconds> {
        (self.next_end < Seconds::MAX).then_some(self.next_end)
    }

    pub fn first(&self) -> Option<Job> {
        self.iter().next().copied()
    }

    /// In the order in which they will end.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Job> {
        self.under_way.values()
    }

    /// 0 for a queue that never had a slot while time passed.
    pub fn idle_share(&self, queue: QueueId) -> f64 {
        let [all, unused] = self.slot_time[queue];
        if all > 0.0 { unused / all } else { 0.0 }
    }
}
