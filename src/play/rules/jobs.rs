//! Beginning, hurrying and ending jobs.

use super::*;
use crate::model::*;
use crate::play::state::Job;
use crate::words::whole;

/// What the limits on jobs are held against.
#[derive(Clone, Copy, Default)]
pub(in crate::play) struct JobCounts {
    /// Those whose effects are being run, one inside the other.
    ending: usize,
    begun_by_jobs: u64,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn begin_job(&mut self, what: EventOrPurchase, seconds: Seconds) -> Played {
        self.job_counts.begun_by_jobs += u64::from(self.job_counts.ending > 0);
        if self.job_counts.begun_by_jobs > limits::JOBS_BEGUN_BY_JOBS {
            let limit = whole(limits::JOBS_BEGUN_BY_JOBS);
            return Err(self.runaway(
                what,
                format!("is started by job after job, past the limit of {limit} such jobs in a playthrough"),
            ));
        }
        if self.state.jobs.iter().len() >= limits::JOBS_UNDER_WAY {
            let limit = whole(limits::JOBS_UNDER_WAY as u64);
            return Err(
                self.runaway(what, format!("is started over and over, past the limit of {limit} jobs under way"))
            );
        }
        if self.state.real_clock + seconds > 60 * limits::QUANTITY as u64 {
            return Err(self.runaway(what, "takes the clock past the limit of 10^15".into()));
        }
        let job = self.state.begin_job(what, seconds);
        self.tell(Happening::JobBegan(job));
        if seconds == 0 { self.end_job(job) } else { Ok(()) }
    }

    pub(super) fn hurry(&mut self, owner: JobsOf, seconds: Seconds) -> Played {
        let Some(job) = self.state.first_job_of(owner) else { return Ok(()) };
        let sooner = Job { ends: job.ends.saturating_sub(seconds).max(self.state.real_clock), ..job };
        self.state.take_job(job);
        self.state.put_job(sooner);
        self.tell(Happening::JobHurried { job: sooner, by: job.ends - sooner.ends });
        if sooner.ends == self.state.real_clock { self.end_job(sooner) } else { Ok(()) }
    }

    /// In the order in which they began.
    pub(super) fn end_jobs_that_are_due(&mut self) -> Played {
        while let Some(job) = self.state.jobs.first().filter(|job| job.ends <= self.state.real_clock) {
            self.end_job(job)?;
        }
        Ok(())
    }

    fn end_job(&mut self, job: Job) -> Played {
        if self.job_counts.ending == limits::NESTING {
            let cause = format!(
                "is hurried to its end by other jobs, past the limit of {} inside one another",
                limits::NESTING
            );
            return Err(self.runaway(job.what, cause));
        }
        self.job_counts.ending += 1;
        self.state.take_job(job);
        self.tell(Happening::JobEnded(job));
        match job.what {
            EventOrPurchase::Purchase(id) => self.complete(id)?,
            EventOrPurchase::Event(id) => self.run(id)?,
        }
        self.tell(Happening::JobDone);
        self.job_counts.ending -= 1;
        Ok(())
    }

    #[cold]
    fn runaway(&self, what: EventOrPurchase, cause: String) -> Box<Fault> {
        let section = if matches!(what, EventOrPurchase::Event(_)) { "events" } else { "purchases" };
        broken(format!("{section}.{}", self.game.name_of(what)), cause)
    }
}
