//! Where a player stands. At the end of a playthrough, this is its record.

use std::ops::{Index, IndexMut};

use index_vec::{IndexVec, index_vec};

use crate::model::*;

/// When something happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub raids: u64,
    pub seconds: Seconds,
}

impl Moment {
    /// In raids or in seconds. [`Series::per`] turns those into minutes or hours.
    pub fn on(self, clock: Clock) -> u64 {
        if clock == Clock::Raids { self.raids } else { self.seconds }
    }
}

/// The totals of one resource. `looted`, `traded` and `spent` are filled in when the playthrough ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Account {
    pub looted: i64,
    pub traded: i64,
    pub wasted: i64,
    pub spent: i64,
    /// The part of `spent` that went on upkeep.
    pub upkeep: i64,
    /// The part of `spent` that went on upgrades and cells.
    pub(super) purchases: i64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Takings {
    pub rolls: u64,
    pub units: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Attempts {
    pub met: u64,
    pub passed: u64,
}

#[derive(Clone, Debug)]
pub struct State {
    pub layout: SlotLayout,
    /// Everything that an expression can read.
    pub slots: Box<Slots>,
    /// The largest starting stock, and every unit of any resource that has come in since.
    pub(super) inflow: i64,
    pub outcome: Outcome,
    pub reached: IndexVec<MilestoneId, Option<Moment>>,
    pub accounts: IndexVec<ResourceId, Account>,
    pub takings: IndexVec<LootId, Takings>,
    /// Loot rolls made at each target.
    pub rolls: IndexVec<TargetId, u64>,
    pub attempts: IndexVec<HazardId, Attempts>,
    pub trades: IndexVec<ExchangeId, u64>,
    pub deserters: u64,
    pub missed_upkeeps: u64,
}

/// The part of a state that is not zero before the first raid.
#[derive(Default)]
pub(super) struct Opening {
    slots: Vec<i64>,
    reached: IndexVec<MilestoneId, Option<Moment>>,
    inflow: i64,
}

impl Index<Slot> for State {
    type Output = i64;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &i64 {
        &self.slots[slot]
    }
}

impl IndexMut<Slot> for State {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut i64 {
        &mut self.slots[slot]
    }
}

impl State {
    pub(super) fn new(game: &Game) -> Self {
        let mut state = Self {
            layout: game.layout,
            slots: bytemuck::zeroed_box(),
            inflow: game.resources.iter().map(|resource| resource.start).max().unwrap_or(0),
            outcome: Outcome::Finished,
            reached: index_vec![None; game.milestones.len()],
            accounts: index_vec![Account::default(); game.resources.len()],
            takings: index_vec![Takings::default(); game.loot.len()],
            rolls: index_vec![0; game.targets.len()],
            attempts: index_vec![Attempts::default(); game.hazards.len()],
            trades: index_vec![0; game.exchanges.len()],
            deserters: 0,
            missed_upkeeps: 0,
        };
        for (id, resource) in game.resources.iter_enumerated() {
            state[Slot::stock(id)] = resource.start;
            state[Slot::cap(id)] = resource.station.map_or(limits::QUANTITY, |station| game.stations[station].cap);
        }
        state
    }

    /// Call this before the first raid.
    pub(super) fn opening(&self) -> Opening {
        Opening {
            slots: self.slots[..self.layout.len(self.reached.len())].into(),
            reached: self.reached.clone(),
            inflow: self.inflow,
        }
    }

    pub(super) fn rewind_to(&mut self, opening: &Opening) {
        self.slots[..opening.slots.len()].copy_from_slice(&opening.slots);
        self.reached.raw.copy_from_slice(&opening.reached.raw);
        self.accounts.raw.fill(Account::default());
        self.takings.raw.fill(Takings::default());
        self.rolls.raw.fill(0);
        self.attempts.raw.fill(Attempts::default());
        self.trades.raw.fill(0);
        (self.inflow, self.deserters, self.missed_upkeeps) = (opening.inflow, 0, 0);
    }

    pub fn now(&self) -> Moment {
        Moment { raids: self[Slot::RAIDS] as u64, seconds: self.clock() }
    }

    /// Whether something with this `unlock` is open.
    pub fn is_open(&self, unlock: Option<MilestoneId>) -> bool {
        unlock.is_none_or(|milestone| self.reached[milestone].is_some())
    }

    pub fn can_pay(&self, cost: &[(ResourceId, i64)]) -> bool {
        cost.iter().all(|&(resource, amount)| self[Slot::stock(resource)] >= amount)
    }

    pub(super) fn purchase(&mut self, cost: &[(ResourceId, i64)]) {
        for &(resource, amount) in cost {
            self[Slot::stock(resource)] -= amount;
            self.accounts[resource].purchases += amount;
        }
    }

    #[inline(always)]
    pub fn clock(&self) -> Seconds {
        self[Slot::SECONDS] as Seconds
    }

    /// The clock is counted in seconds.
    pub fn count(&self, counter: Counter) -> u64 {
        match counter {
            Counter::Raids => self[Slot::RAIDS] as u64,
            Counter::RaidsOn(target) => self[self.layout.raids_on(target)] as u64,
            Counter::Minutes => self.clock(),
            Counter::Recruits => self[Slot::RECRUITS] as u64,
            Counter::Deserters => self.deserters,
            Counter::MissedUpkeeps => self.missed_upkeeps,
            Counter::Resource(Ledger::Looted, resource) => self.accounts[resource].looted as u64,
            Counter::Resource(Ledger::Traded, resource) => self.accounts[resource].traded as u64,
            Counter::Resource(Ledger::Wasted, resource) => self.accounts[resource].wasted as u64,
            Counter::Resource(Ledger::Spent, resource) => self.accounts[resource].spent as u64,
            Counter::Resource(Ledger::Final, resource) => self[Slot::stock(resource)] as u64,
        }
    }

    pub fn saw(&self, event: Event) -> bool {
        match event {
            Event::Reached(milestone) => self.reached[milestone].is_some(),
            Event::Ended(outcome) => self.outcome == outcome,
        }
    }

    /// This playthrough's part in a series: a sum, and how many observations it holds.
    pub fn part_in(&self, game: &Game, series: Series) -> (u64, u64) {
        match series {
            Series::Time(milestone, clock) => self.reached[milestone].map_or((0, 0), |moment| (moment.on(clock), 1)),
            Series::Total(counter) => (self.count(counter), 1),
            Series::Haul(loot) => (self.takings[loot].units, self.count(Counter::RaidsOn(game.loot[loot].target))),
        }
    }

    /// This playthrough's part in a rate: its hits, and its chances.
    pub fn hits_in(&self, game: &Game, rate: Rate) -> (u64, u64) {
        match rate {
            Rate::LootShare(loot) => (self.takings[loot].rolls, self.rolls[game.loot[loot].target]),
            Rate::Pass(hazard) => (self.attempts[hazard].passed, self.attempts[hazard].met),
        }
    }
}
