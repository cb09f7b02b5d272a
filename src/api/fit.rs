//! Holding a scenario to real players.

use super::{Error, Progress, Simulation};
use crate::study::fit::{Fit, FitRequest, fit};

impl Simulation {
    /// As `sim fit`. Without knobs it only lays the data over the model, which is quick. To take the fitted values, hand
    /// [`Fit::changes`] to [`Simulation::with`].
    pub fn fit(&self, request: &FitRequest, progress: &Progress) -> Result<Fit, Error> {
        Ok(fit(self.scenario(), request, &progress.0)?)
    }
}
