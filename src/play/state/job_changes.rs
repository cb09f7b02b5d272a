//! Puts jobs under way and takes them off, and keeps `busy` and `left` in step.

use super::{Job, State};
use crate::model::*;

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
    pub(super) fn count_what_is_left(&mut self) {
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
