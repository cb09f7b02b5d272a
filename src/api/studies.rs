//! The studies, each with every option of its command and its full result.

use super::{Error, Progress, Simulation};
use crate::model::PolicyId;
use crate::study::compare::{Comparison, compare, verdicts};
use crate::study::optimize::{Interruption, Optimization, optimize};
pub(crate) use crate::study::optimize::{LEAST_BUDGET, Request as OptimizeRequest};
pub(crate) use crate::study::sensitivity::Request as SensitivityRequest;
use crate::study::sensitivity::{Sensitivity, sensitivity};
pub(crate) use crate::study::sweep::Request as SweepRequest;
use crate::study::sweep::{Sweep, sweep};
pub(crate) use crate::study::tune::Request as TuneRequest;
use crate::study::tune::{Tuning, tune};

impl Simulation {
    /// The names of the metrics that stand for the scenario's headline, the leading one first. There is always one.
    pub fn headline_metrics(&self) -> Vec<String> {
        let game = &self.scenario().game;
        game.headline_metrics().into_iter().map(|metric| game.metric_name(metric)).collect()
    }

    pub(crate) fn metric_or_headline(&self, metric: Option<&str>) -> String {
        metric.map(String::from).or_else(|| self.headline_metrics().into_iter().next()).unwrap_or_default()
    }

    pub(crate) fn compare_in_full(
        &self,
        after: &Self,
        policies: &[String],
        progress: &Progress,
    ) -> Result<Comparison, Error> {
        Ok(compare([self.scenario(), after.scenario()], policies, &progress.0)?)
    }

    /// Adds each check's verdict on both sides.
    pub(crate) fn judge_both_sides(
        &self,
        after: &Self,
        comparison: Comparison,
        progress: &Progress,
    ) -> Result<Comparison, Error> {
        let verdicts = verdicts([self.scenario(), after.scenario()], &comparison.policies, &progress.0)?;
        Ok(Comparison { verdicts, ..comparison })
    }

    pub(crate) fn sweep_in_full(&self, request: &SweepRequest, progress: &Progress) -> Result<Sweep, Error> {
        Ok(sweep(self.scenario(), request, &progress.0)?)
    }

    pub(crate) fn sensitivity_in_full(
        &self,
        policies: &[PolicyId],
        request: &SensitivityRequest,
        progress: &Progress,
    ) -> Result<Sensitivity, Error> {
        Ok(sensitivity(self.scenario(), policies, request, &progress.0)?)
    }

    /// A search that is cancelled gives its best so far.
    pub(crate) fn tune_in_full(
        &self,
        policies: &[PolicyId],
        request: &TuneRequest,
        progress: &Progress,
    ) -> Result<Tuning, Error> {
        Ok(tune(self.scenario(), policies, request, &progress.0)?)
    }

    /// A search that is cancelled gives its best so far, as the inner error.
    pub(crate) fn optimize_in_full(
        &self,
        request: &OptimizeRequest,
        progress: &Progress,
    ) -> Result<Result<Optimization, Interruption>, Error> {
        Ok(optimize(self.scenario(), request, &progress.0)?)
    }
}
