//! How a kind of player chooses targets and crews, and what they spend on.

use super::{Condition, ExchangeId, StationId, TargetId};
use crate::sample::Share;

#[derive(Debug)]
pub struct Policy {
    pub name: String,
    pub raid: Vec<Line<TargetId>>,
    pub random_raid_chance: Share,
    pub crew: CrewChoice,
    pub spend: Vec<Line<Action>>,
}

/// One entry of a `raid` or `spend` list.
#[derive(Debug)]
pub struct Line<T> {
    pub key: String,
    pub text: String,
    pub does: T,
    pub condition: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrewChoice {
    Best,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Upgrade(StationId),
    UpgradeCheapest,
    BuyCell,
    Exchange { exchange: ExchangeId, keep: i64, max: Option<i64> },
}
