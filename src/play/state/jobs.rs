//! The jobs that are under way, and how much of each queue's time has gone unused.

use std::collections::BTreeMap;

use index_vec::{IndexVec, index_vec};

use super::State;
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
    under_way: BTreeMap<(Seconds, u64), Job>,
    begun: u64,
    /// The end of the first, which every raid asks for. `Seconds::MAX` without any.
    next_end: Seconds,
    /// For each queue, the seconds that its slots have had, and those of them that went unused.
    slot_time: IndexVec<QueueId, [f64; 2]>,
    /// Whether an expression reads some `left`.
    counts_what_is_left: bool,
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

impl State<'_> {
    pub(in crate::play) fn begin_job(&mut self, what: EventOrPurchase, seconds: Seconds) -> Job {
        self.jobs.begun += 1;
        let job = Job { number: self.jobs.begun, what, began: self.real_clock, ends: self.real_clock + seconds };
        self.put_job(job);
        job
    }

    pub(in crate::play) fn put_job(&mut self, job: Job) {
        self.jobs.under_way.insert((job.ends, job.number), job);
        self.note_jobs(job, 1.0);
    }

    pub(in crate::play) fn take_job(&mut self, job: Job) {
        self.jobs.under_way.remove(&(job.ends, job.number));
        self.note_jobs(job, -1.0);
    }

    fn note_jobs(&mut self, job: Job, change: f64) {
        self.jobs.next_end = self.jobs.under_way.first_key_value().map_or(Seconds::MAX, |(&(ends, _), _)| ends);
        let EventOrPurchase::Purchase(id) = job.what else { return };
        for owner in self.game.owners_of_job(id) {
            self.add(Quantity::Busy(owner), change);
            if self.jobs.counts_what_is_left {
                let left = self.first_job_of(owner).map_or(0.0, |first| self.minutes_left(first));
                self.set(Quantity::Left(owner), left);
            }
        }
    }

    fn minutes_left(&self, job: Job) -> f64 {
        (job.ends - self.real_clock) as f64 / 60.0
    }

    pub fn first_job_of(&self, owner: JobsOf) -> Option<Job> {
        let is_its_own = |job: &&Job| matches!(job.what, EventOrPurchase::Purchase(id) if self.game.owners_of_job(id).any(|it| it == owner));
        (self[Quantity::Busy(owner)] > 0.0).then(|| self.jobs.iter().find(is_its_own).copied())?
    }

    /// After the real clock has moved. The latest jobs go first, so that each owner is left with its earliest.
    #[inline]
    pub(super) fn count_what_is_left(&mut self) {
        if !self.jobs.counts_what_is_left {
            return;
        }
        let under_way = std::mem::take(&mut self.jobs.under_way);
        for &job in under_way.values().rev() {
            if let EventOrPurchase::Purchase(id) = job.what {
                self.game.owners_of_job(id).for_each(|owner| self.set(Quantity::Left(owner), self.minutes_left(job)));
            }
        }
        self.jobs.under_way = under_way;
    }

    pub(in crate::play) fn note_slot_time(&mut self, queue: QueueId, slots: f64, seconds: Seconds) {
        let free = (slots - self[Quantity::Busy(JobsOf::Queue(queue))]).max(0.0);
        let [all, unused] = &mut self.jobs.slot_time[queue];
        (*all, *unused) = (*all + slots * seconds as f64, *unused + free * seconds as f64);
    }
}
