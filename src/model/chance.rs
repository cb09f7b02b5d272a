//! Every way in which luck can send a playthrough one way or another. Each way is a branch, which is counted.

use std::sync::Arc;

use super::Value;
use super::ids::*;

#[derive(Clone, Debug)]
pub struct Chance {
    pub share: Value,
    pub stream: StreamId,
    pub coin: Coin,
}

/// The odds of some entries against each other. Their branches are in a row, from `first`.
#[derive(Debug)]
pub struct Weights {
    pub values: Vec<Value>,
    pub first: BranchId,
}

impl Weights {
    pub fn branches(&self) -> impl Iterator<Item = BranchId> + use<> {
        let first = self.first;
        (0..self.values.len()).map(move |place| first + place)
    }

    /// `None` if any of them is a formula.
    pub fn fixed(&self) -> Option<Vec<f64>> {
        self.values.iter().map(Value::fixed).collect()
    }
}

/// Where there is a `bool`, it says whether the thing happens.
#[derive(Clone, Debug)]
pub enum Branch {
    Loot(LootId),
    Encounter(EncounterId),
    EncounterComes(TargetId, bool),
    Passes(EncounterId, bool),
    Recruit(TargetId, bool),
    UnitType(UnitId),
    RandomRaid(PolicyId, bool),
    RandomTarget(TargetId),
    Happens(EventId, bool),
    /// A place in the event's `one_of`.
    Entry(EventId, usize),
    /// A `chance()` in the line at this key.
    Written(Arc<str>, bool),
    PlaysAs(PolicyId),
    Quits(bool),
}
