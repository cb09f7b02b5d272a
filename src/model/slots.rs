//! Where each variable of a playthrough lives in one flat list of numbers, which is all that expressions read.

use std::ops::{Index, IndexMut};

use super::{MilestoneId, ResourceId, StatId, StationId, TargetId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u16);

/// Has room for any [`Slot`], so reading one needs no bounds check. Memory that is never touched costs nothing.
pub type Slots = [i64; Slot::MOST + 1];

impl Index<Slot> for [i64] {
    type Output = i64;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &i64 {
        &self[slot.place()]
    }
}

impl IndexMut<Slot> for [i64] {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut i64 {
        &mut self[slot.place()]
    }
}

impl Slot {
    pub const RAIDS: Self = Self(0);
    pub const MINUTES: Self = Self(1);
    pub const RECRUITS: Self = Self(2);
    pub const ROSTER: Self = Self(3);
    pub const CELLS: Self = Self(4);
    pub const UPGRADES: Self = Self(5);
    /// Always 0, so that a test of one variable can be written as a test of a difference.
    pub const ZERO: Self = Self(6);
    /// The clock, which expressions see only as `MINUTES`.
    pub const SECONDS: Self = Self(7);
    const FIXED: usize = 8;
    /// A scenario that needs more is refused.
    pub const MOST: usize = u16::MAX as usize;

    #[inline(always)]
    pub fn at(place: usize) -> Self {
        Self(place as u16)
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn stock(resource: ResourceId) -> Self {
        Self::at(Self::FIXED + 2 * resource.index())
    }

    #[inline(always)]
    pub fn cap(resource: ResourceId) -> Self {
        Self::at(Self::FIXED + 2 * resource.index() + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Raids,
    Minutes,
    Recruits,
    Roster,
    Cells,
    Upgrades,
    /// One that expressions have no name for.
    Hidden,
    Stock(ResourceId),
    Cap(ResourceId),
    RaidsOn(TargetId),
    RosterOf(UnitId),
    Tier(StationId),
    Crew(StatId),
    Reached(MilestoneId),
}

/// The first slot of each kind whose place depends on the size of the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct SlotLayout {
    raids_on: usize,
    roster_of: usize,
    tier: usize,
    crew: usize,
    reached: usize,
}

impl SlotLayout {
    pub fn new(resources: usize, targets: usize, units: usize, stations: usize, stats: usize) -> Self {
        let raids_on = Slot::FIXED + 2 * resources;
        let roster_of = raids_on + targets;
        let tier = roster_of + units;
        let crew = tier + stations;
        Self { raids_on, roster_of, tier, crew, reached: crew + stats }
    }

    pub fn len(self, milestones: usize) -> usize {
        self.reached + milestones
    }

    #[inline(always)]
    pub fn raids_on(self, target: TargetId) -> Slot {
        Slot::at(self.raids_on + target.index())
    }

    pub fn roster_of(self, unit: UnitId) -> Slot {
        Slot::at(self.roster_of + unit.index())
    }

    #[inline(always)]
    pub fn tier(self, station: StationId) -> Slot {
        Slot::at(self.tier + station.index())
    }

    pub fn crew(self, stat: StatId) -> Slot {
        Slot::at(self.crew + stat.index())
    }

    /// Holds 1 once the milestone is reached.
    pub fn reached(self, milestone: MilestoneId) -> Slot {
        Slot::at(self.reached + milestone.index())
    }

    pub fn variable(self, slot: Slot) -> Variable {
        let at = slot.place();
        match slot {
            Slot::RAIDS => Variable::Raids,
            Slot::MINUTES => Variable::Minutes,
            Slot::RECRUITS => Variable::Recruits,
            Slot::ROSTER => Variable::Roster,
            Slot::CELLS => Variable::Cells,
            Slot::UPGRADES => Variable::Upgrades,
            Slot::ZERO | Slot::SECONDS => Variable::Hidden,
            _ if at >= self.reached => Variable::Reached((at - self.reached).into()),
            _ if at >= self.crew => Variable::Crew((at - self.crew).into()),
            _ if at >= self.tier => Variable::Tier((at - self.tier).into()),
            _ if at >= self.roster_of => Variable::RosterOf((at - self.roster_of).into()),
            _ if at >= self.raids_on => Variable::RaidsOn((at - self.raids_on).into()),
            _ if (at - Slot::FIXED).is_multiple_of(2) => Variable::Stock(((at - Slot::FIXED) / 2).into()),
            _ => Variable::Cap(((at - Slot::FIXED) / 2).into()),
        }
    }
}
