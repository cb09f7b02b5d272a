//! What a playthrough tells whoever watches it.

use super::{Member, Roster, State};
use crate::model::{ExchangeId, HazardId, LootId, MilestoneId, StationId, TargetId};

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
    pub limit: Option<i64>,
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

/// What came of a successful recruit roll.
#[derive(Clone, Copy, Debug)]
pub enum Recruitment {
    /// The newest unit of the roster.
    Joined,
    RosterFull,
    NoTypeOpen,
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
    /// Told for every entry of the target's loot table, even one that gave nothing. `units` includes `wasted`.
    fn looted(&mut self, loot: LootId, units: u64, wasted: u64) {}
    fn recruited(&mut self, roster: &Roster, recruitment: Recruitment) {}
    /// Told before anything is paid.
    fn upkeep_due(&mut self, state: &State) {}
    fn deserted(&mut self, member: Member) {}
    fn bought(&mut self, purchase: Purchase) {}
    fn reached(&mut self, milestone: MilestoneId) {}
    fn raid_ended(&mut self, state: &State) {}
}

pub struct Unobserved;

impl Observer for Unobserved {}
