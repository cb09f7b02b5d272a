//! Things that happen once in a playthrough, and whose time is measured.

use super::{Condition, Rule, Square, StationId, TargetId, UnitId};

#[derive(Debug)]
pub struct Milestone {
    pub name: String,
    pub kind: MilestoneKind,
    /// Only unlocks and the scenario's own milestones have one. The others are marked where they happen.
    pub condition: Option<Rule<Condition>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MilestoneKind {
    FullUnlock,
    Cell(Square),
    AllUpgrades,
    /// The tier counts from 1.
    Upgrade(StationId, usize),
    UnlockUnit(UnitId),
    UnlockTarget(TargetId),
    First(UnitId),
    Own,
}
