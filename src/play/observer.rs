//! What a playthrough tells whoever watches it.

use super::{Member, Roster, State};
use crate::model::{ExchangeId, HazardId, MilestoneId, ResourceId, StationId, TargetId};

/// Why a target was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// The policy's `raid` line at this place.
    Line(usize),
    RandomChance,
    NoLineApplied,
}

#[derive(Clone, Copy, Debug)]
pub struct Rolls {
    pub drawn: i64,
    pub extra: i64,
    /// `i64::MAX` without `max_rolls`.
    pub limit: i64,
    pub result: u64,
}

/// One encounter, as it went.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub hazard: HazardId,
    /// The tested stats summed over the crew, or `None` for an auto-pass.
    pub sum: Option<u64>,
    pub threshold: u64,
    pub passed: bool,
    pub rolls_left: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Purchase {
    /// The tier counts from 1.
    Upgrade(StationId, usize),
    /// By its place in the grid's sequence.
    Cell(usize),
    Trades(ExchangeId, i64),
}

/// Every method does nothing unless it is overridden, and then costs nothing.
#[allow(unused_variables)]
pub trait Observer {
    fn started(&mut self, state: &State, roster: &Roster) {}
    fn target_chosen(&mut self, target: TargetId, choice: Choice) {}
    /// `members` are places in the roster.
    fn crew_chosen(&mut self, roster: &Roster, members: &[usize]) {}
    fn rolls_drawn(&mut self, rolls: Rolls) {}
    fn met(&mut self, meeting: Meeting) {}
    /// The units of each entry in the target's loot table, before caps. Any beyond the table's length are not loot.
    fn looted(&mut self, target: TargetId, units: impl Iterator<Item = u64>) {}
    fn wasted(&mut self, resource: ResourceId, units: i64) {}
    /// The recruit is the roster's newest unit.
    fn recruited(&mut self, roster: &Roster) {}
    /// Told before anything is paid.
    fn upkeep_due(&mut self, state: &State) {}
    fn deserted(&mut self, member: Member) {}
    fn bought(&mut self, purchase: Purchase) {}
    fn reached(&mut self, milestone: MilestoneId) {}
    fn raid_ended(&mut self, state: &State) {}
}

pub struct Unobserved;

impl Observer for Unobserved {}
