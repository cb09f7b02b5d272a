//! Following one player.

use super::{Error, Progress, Simulation};
use crate::model::{Fact, PolicyId, Series};
use crate::play::{Engine, State};
use crate::study::trace::{End, Outline, Passage, trace};
use crate::study::{pick, pick_nearest};

/// Replays single playthroughs of one policy.
pub(crate) struct Tracer<'a> {
    simulation: &'a Simulation,
    engine: Engine<'a>,
    policy: PolicyId,
}

impl Simulation {
    pub(crate) fn tracer(&self, policy: PolicyId) -> Tracer<'_> {
        Tracer { simulation: self, engine: self.engine(), policy }
    }
}

impl Tracer<'_> {
    /// The first playthrough that stands for a metric, and a sentence on why.
    pub fn pick(&self, metric: &str, progress: &Progress) -> Result<(u64, String), Error> {
        Ok(pick(self.simulation.scenario(), &self.engine, self.policy, metric, &progress.0)?)
    }

    /// Of the first playthroughs, the one that is nearest to a value, among those of which `fact` is true.
    pub fn nearest(
        &self,
        value: (Series, f64),
        fact: Option<Fact>,
        playthroughs: u64,
        progress: &Progress,
    ) -> Result<Option<u64>, Error> {
        pick_nearest(&self.engine, self.policy, value, fact, playthroughs, &progress.0)
            .map_err(|stop| self.simulation.explain(stop))
    }

    pub fn outline(&self, index: u64) -> Outline {
        Outline::of(&self.engine, self.policy, index)
    }

    /// Hands `reader` a passage at a time, as [`trace`] does.
    pub fn follow<'g>(
        &'g self,
        index: u64,
        reader: impl FnMut(&Passage<'g>, Option<&State<'g>>),
    ) -> Result<End<'g>, Error> {
        trace(&self.engine, self.policy, index, reader).map_err(|fault| {
            let mut error = self.simulation.scenario().explain(&fault);
            // The last help says how to trace it.
            error.help.pop();
            error.into()
        })
    }
}
