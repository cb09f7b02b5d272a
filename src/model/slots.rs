//! Where each number of a playthrough lives in one flat list, which is all that expressions read.

use index_vec::IndexVec;

use super::ids::*;

/// Whole numbers stay exact here, since none can pass 10^15.
pub type Slots = IndexVec<Slot, f64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Raids,
    Minutes,
    Recruits,
    Roster,
    Ready,
    Cells,
    Upgrades,
    DryMinutes,
    Day,
    Sessions,
    DryDays,
    RealHours,
    Busy(JobsOf),
    /// In minutes.
    Left(JobsOf),
    Stock(ResourceId),
    Cap(ResourceId),
    RaidsOn(TargetId),
    RosterOf(UnitId),
    CrewOf(UnitId),
    Tier(StationId),
    CrewStat(StatId),
    Highest(StatId),
    Lowest(StatId),
    Variable(VariableId),
    Count(EventOrPurchase),
    /// 1 once the milestone is reached.
    Reached(MilestoneId),
}

impl Quantity {
    pub fn is_of_the_crew(self) -> bool {
        matches!(self, Self::CrewStat(_) | Self::CrewOf(_))
    }
}

/// In the order of their slots.
const SINGLES: [(Quantity, &str); 12] = [
    (Quantity::Raids, "raids"),
    (Quantity::Minutes, "minutes"),
    (Quantity::Recruits, "recruits"),
    (Quantity::Roster, "roster"),
    (Quantity::Ready, "ready"),
    (Quantity::Cells, "cells"),
    (Quantity::Upgrades, "upgrades"),
    (Quantity::DryMinutes, "dry_minutes"),
    (Quantity::Day, "day"),
    (Quantity::Sessions, "sessions"),
    (Quantity::DryDays, "dry_days"),
    (Quantity::RealHours, "real_hours"),
];

/// A slot that each thing of one kind has: what goes before its name, and the quantity for its id.
type SlotOfEach = (&'static str, fn(usize) -> Quantity);

/// The names of everything that has slots, each kind in the order of its ids.
pub struct SlotNames<'a> {
    pub resources: &'a [String],
    pub targets: &'a [String],
    pub units: &'a [String],
    pub stations: &'a [String],
    pub stats: &'a [String],
    pub variables: &'a [String],
    pub events: &'a [String],
    pub purchases: &'a [String],
    pub queues: &'a [String],
    /// All purchases in a game that can have jobs, and otherwise none.
    pub jobs: &'a [String],
    pub milestones: &'a [String],
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    slots: IndexVec<Slot, (Quantity, String)>,
    /// The first slot of each kind whose place depends on the size of the game.
    targets: usize,
    units: usize,
    stations: usize,
    stats: usize,
    variables: usize,
    events: usize,
    purchases: usize,
    queues: usize,
    jobs: usize,
    milestones: usize,
}

impl Layout {
    pub fn new(names: &SlotNames) -> Self {
        use Quantity::*;
        let mut slots: IndexVec<Slot, _> = SINGLES.iter().map(|&(quantity, name)| (quantity, name.into())).collect();
        let mut add = |names: &[String], each: &[SlotOfEach]| {
            let first = slots.len();
            for (place, name) in names.iter().enumerate() {
                slots.extend(each.iter().map(|(prefix, quantity)| (quantity(place), format!("{prefix}{name}"))));
            }
            first
        };
        add(names.resources, &[("", |id| Stock(id.into())), ("cap.", |id| Cap(id.into()))]);
        Self {
            targets: add(names.targets, &[("raids.", |id| RaidsOn(id.into()))]),
            units: add(names.units, &[("roster.", |id| RosterOf(id.into())), ("crew.", |id| CrewOf(id.into()))]),
            stations: add(names.stations, &[("tier.", |id| Tier(id.into()))]),
            stats: add(
                names.stats,
                &[
                    ("crew.", |id| CrewStat(id.into())),
                    ("highest.", |id| Highest(id.into())),
                    ("lowest.", |id| Lowest(id.into())),
                ],
            ),
            variables: add(names.variables, &[("", |id| Variable(id.into()))]),
            events: add(names.events, &[("count.", |id| Count(EventOrPurchase::Event(id.into())))]),
            purchases: add(names.purchases, &[("count.", |id| Count(EventOrPurchase::Purchase(id.into())))]),
            queues: add(
                names.queues,
                &[("busy.", |id| Busy(JobsOf::Queue(id.into()))), ("left.", |id| Left(JobsOf::Queue(id.into())))],
            ),
            jobs: add(
                names.jobs,
                &[("busy.", |id| Busy(JobsOf::Purchase(id.into()))), ("left.", |id| Left(JobsOf::Purchase(id.into())))],
            ),
            milestones: add(names.milestones, &[("", |id| Reached(id.into()))]),
            slots,
        }
    }

    #[inline(always)]
    pub fn slot(&self, quantity: Quantity) -> Slot {
        Slot::from_usize(match quantity {
            Quantity::Raids => 0,
            Quantity::Minutes => 1,
            Quantity::Recruits => 2,
            Quantity::Roster => 3,
            Quantity::Ready => 4,
            Quantity::Cells => 5,
            Quantity::Upgrades => 6,
            Quantity::DryMinutes => 7,
            Quantity::Day => 8,
            Quantity::Sessions => 9,
            Quantity::DryDays => 10,
            Quantity::RealHours => 11,
            Quantity::Busy(JobsOf::Queue(id)) => self.queues + 2 * id.index(),
            Quantity::Left(JobsOf::Queue(id)) => self.queues + 2 * id.index() + 1,
            Quantity::Busy(JobsOf::Purchase(id)) => self.jobs + 2 * id.index(),
            Quantity::Left(JobsOf::Purchase(id)) => self.jobs + 2 * id.index() + 1,
            Quantity::Stock(id) => SINGLES.len() + 2 * id.index(),
            Quantity::Cap(id) => SINGLES.len() + 2 * id.index() + 1,
            Quantity::RaidsOn(id) => self.targets + id.index(),
            Quantity::RosterOf(id) => self.units + 2 * id.index(),
            Quantity::CrewOf(id) => self.units + 2 * id.index() + 1,
            Quantity::Tier(id) => self.stations + id.index(),
            Quantity::CrewStat(id) => self.stats + 3 * id.index(),
            Quantity::Highest(id) => self.stats + 3 * id.index() + 1,
            Quantity::Lowest(id) => self.stats + 3 * id.index() + 2,
            Quantity::Variable(id) => self.variables + id.index(),
            Quantity::Count(EventOrPurchase::Event(id)) => self.events + id.index(),
            Quantity::Count(EventOrPurchase::Purchase(id)) => self.purchases + id.index(),
            Quantity::Reached(id) => self.milestones + id.index(),
        })
    }

    #[inline(always)]
    pub fn stock_and_cap(slots: &mut [f64], resource: ResourceId) -> (&mut f64, f64) {
        let stock = SINGLES.len() + 2 * resource.index();
        let cap = slots[stock + 1];
        (&mut slots[stock], cap)
    }

    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot> + use<> {
        (0..self.slots.len()).map(Slot::from_usize)
    }

    pub fn quantity(&self, slot: Slot) -> Quantity {
        self.slots[slot].0
    }

    /// What expressions call it.
    pub fn name(&self, slot: Slot) -> &str {
        &self.slots[slot].1
    }

    pub fn is_whole(&self, slot: Slot) -> bool {
        !matches!(self.quantity(slot), Quantity::Variable(_) | Quantity::RealHours | Quantity::Left(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_quantity_is_found_at_its_own_slot() {
        let names = &["a".to_string(), "b".into()];
        let [resources, targets, units, stations, stats, variables, events, purchases, queues, jobs, milestones] =
            [&names[..]; 11];
        let layout = Layout::new(&SlotNames {
            resources,
            targets,
            units,
            stations,
            stats,
            variables,
            events,
            purchases,
            queues,
            jobs,
            milestones,
        });
        assert!(layout.slots().all(|slot| layout.slot(layout.quantity(slot)) == slot));
        assert_eq!(layout.name(layout.slot(Quantity::Lowest(1.into()))), "lowest.b");
    }
}
