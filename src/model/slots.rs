//! Where each variable of a playthrough lives in one flat list of numbers, which is all that expressions read.

use super::{MilestoneId, ResourceId, StatId, StationId, TargetId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub usize);

impl Slot {
    pub const RAIDS: Self = Self(0);
    pub const MINUTES: Self = Self(1);
    pub const RECRUITS: Self = Self(2);
    pub const ROSTER: Self = Self(3);
    pub const CELLS: Self = Self(4);
    pub const UPGRADES: Self = Self(5);
    const FIXED: usize = 6;

    #[inline]
    pub fn stock(resource: ResourceId) -> Self {
        Self(Self::FIXED + 2 * resource.index())
    }

    #[inline]
    pub fn cap(resource: ResourceId) -> Self {
        Self(Self::FIXED + 2 * resource.index() + 1)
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

    #[inline]
    pub fn raids_on(self, target: TargetId) -> Slot {
        Slot(self.raids_on + target.index())
    }

    pub fn roster_of(self, unit: UnitId) -> Slot {
        Slot(self.roster_of + unit.index())
    }

    #[inline]
    pub fn tier(self, station: StationId) -> Slot {
        Slot(self.tier + station.index())
    }

    pub fn crew(self, stat: StatId) -> Slot {
        Slot(self.crew + stat.index())
    }

    /// Holds 1 once the milestone is reached.
    pub fn reached(self, milestone: MilestoneId) -> Slot {
        Slot(self.reached + milestone.index())
    }

    pub fn variable(self, slot: Slot) -> Variable {
        match slot {
            Slot::RAIDS => Variable::Raids,
            Slot::MINUTES => Variable::Minutes,
            Slot::RECRUITS => Variable::Recruits,
            Slot::ROSTER => Variable::Roster,
            Slot::CELLS => Variable::Cells,
            Slot::UPGRADES => Variable::Upgrades,
            Slot(at) if at >= self.reached => Variable::Reached((at - self.reached).into()),
            Slot(at) if at >= self.crew => Variable::Crew((at - self.crew).into()),
            Slot(at) if at >= self.tier => Variable::Tier((at - self.tier).into()),
            Slot(at) if at >= self.roster_of => Variable::RosterOf((at - self.roster_of).into()),
            Slot(at) if at >= self.raids_on => Variable::RaidsOn((at - self.raids_on).into()),
            Slot(at) if (at - Slot::FIXED).is_multiple_of(2) => Variable::Stock(((at - Slot::FIXED) / 2).into()),
            Slot(at) => Variable::Cap(((at - Slot::FIXED) / 2).into()),
        }
    }
}
