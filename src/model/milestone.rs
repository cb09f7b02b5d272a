//! Things that happen once in a playthrough, and whose time or value is measured.

use super::ids::*;
use super::{Condition, Rule, Square, Value};

#[derive(Debug)]
pub struct Milestone {
    pub name: String,
    pub kind: MilestoneKind,
    /// Only unlocks and the scenario's own milestones have one. The others are marked where they happen.
    pub condition: Option<Rule<Condition>>,
    /// Whether it ends a dry spell.
    pub is_progress: bool,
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
    UnlockPurchase(PurchaseId),
    FirstUnit(UnitId),
    First(EventOrPurchase),
    Quit,
    Own,
}

/// A metric of the designer's own.
#[derive(Debug)]
pub struct Measure {
    pub name: String,
    pub value: Value,
    /// Without one, everybody has it taken.
    pub at: Option<Rule<Condition>>,
    /// The day at whose end it is taken, unless the playthrough ends sooner. Never beside `at`.
    pub by_day: Option<u64>,
}
