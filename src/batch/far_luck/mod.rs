//! Finds what luck could bring that a sample may never see, by replays with rigged dice.
//!
//! `docs/statistics.md` has the method. Whatever it finds is a playthrough that the rules allow.

mod explore;
mod groups;
mod replay;
mod witness;
mod yardstick;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Control, Stop};
use crate::model::{Game, Metric, PolicyId, Stat};

/// A result that lies well outside those of ordinary playthroughs.
#[derive(Clone, Debug)]
pub struct FarResult {
    /// Such as "`gem` in the loot of `mine`".
    pub cause: Arc<str>,
    /// That a playthrough meets it, erring on the high side. It is 1 where nothing is known of that.
    pub chance: f64,
    pub value: f64,
    /// Whether it counts against "never". Some streak breaks nearly any such bound, so one counts only if a check could meet it.
    pub is_an_exception: bool,
}

/// The far results of one policy. By default, none are known.
#[derive(Debug, Default)]
pub struct FarLuck(FxHashMap<Metric, Vec<FarResult>>);

impl FarLuck {
    pub fn find(game: &Game, policy: PolicyId, seed: u64, control: &Control) -> Result<Self, Stop> {
        explore::far_results(game, policy, seed, control).map(Self)
    }

    /// Shares and rates have some only if they are checked.
    pub fn of(&self, metric: Metric) -> &[FarResult] {
        self.0.get(&as_watched(metric)).map_or(&[], Vec::as_slice)
    }
}

/// The statistics of one series share their far results.
fn as_watched(metric: Metric) -> Metric {
    if let Metric::Stat(series, _) = metric { Metric::Stat(series.tallied(), Stat::Mean) } else { metric }
}
