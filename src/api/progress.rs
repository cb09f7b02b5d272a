//! Following and cancelling work.

use super::Error;
use crate::batch::Control;

/// Share one by reference or in an `Arc`: one thread hands it to a job, and another watches or cancels.
#[derive(Debug, Default)]
pub struct Progress(pub(super) Control);

impl Progress {
    /// The playthroughs that were played, and that are planned in all. The plan grows when a check or a search needs more.
    pub fn played_and_planned(&self) -> (u64, u64) {
        self.0.progress()
    }

    /// Makes every job that has this, now or later, end soon with an error that [is cancelled](Error::is_cancelled).
    pub fn cancel(&self) {
        self.0.cancel();
    }

    pub(crate) fn go_on(&self) -> Result<(), Error> {
        self.0.go_on().map_err(|_| Error::CANCELLED)
    }

    /// Announces playthroughs that are still to come.
    pub(crate) fn plan(&self, playthroughs: u64) {
        self.0.plan(playthroughs);
    }

    #[cfg(test)]
    pub(crate) fn enter(&self, stage: String) {
        self.0.enter(stage);
    }

    /// What a search is doing now.
    pub(crate) fn stage(&self) -> Option<String> {
        self.0.stage()
    }
}
