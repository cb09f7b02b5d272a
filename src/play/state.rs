//! Where a player stands. At the end of a playthrough, this is its record.

use std::ops::{Index, IndexMut};

use index_vec::{IndexVec, index_vec};

use super::fault::{Broken, Played};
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

/// Running totals of one resource.
#[derive(Clone, Copy, Debug, Default)]
pub struct Account {
    pub looted: i64,
    pub traded: i64,
    pub wasted: i64,
    pub spent: i64,
    /// The part of `spent` that went on upkeep.
    pub upkeep: i64,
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
    pub slots: Vec<i64>,
    pub clock: Seconds,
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

impl Index<Slot> for State {
    type Output = i64;

    #[inline]
    fn index(&self, slot: Slot) -> &i64 {
        &self.slots[slot.0]
    }
}

impl IndexMut<Slot> for State {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut i64 {
        &mut self.slots[slot.0]
    }
}

impl State {
    pub(super) fn new(game: &Game) -> Self {
        let mut state = Self {
            layout: game.layout,
            slots: vec![0; game.layout.len(game.milestones.len())],
            clock: 0,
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
            state[Slot::cap(id)] = resource.station.map_or(i64::MAX, |station| game.stations[station].cap);
        }
        state
    }

    /// Goes back to a state from before the first raid, without allocating.
    pub(super) fn rewind_to(&mut self, opening: &Self) {
        self.slots.copy_from_slice(&opening.slots);
        self.reached.raw.copy_from_slice(&opening.reached.raw);
        self.accounts.raw.fill(Account::default());
        self.takings.raw.fill(Takings::default());
        self.rolls.raw.fill(0);
        self.attempts.raw.fill(Attempts::default());
        self.trades.raw.fill(0);
        (self.clock, self.deserters, self.missed_upkeeps) = (0, 0, 0);
    }

    pub fn now(&self) -> Moment {
        Moment { raids: self[Slot::RAIDS] as u64, seconds: self.clock }
    }

    /// Whether something with this `unlock` is open.
    pub fn is_open(&self, unlock: Option<MilestoneId>) -> bool {
        unlock.is_none_or(|milestone| self.reached[milestone].is_some())
    }

    #[inline]
    pub fn can_pay(&self, cost: &[(ResourceId, i64)]) -> bool {
        cost.iter().all(|&(resource, amount)| self[Slot::stock(resource)] >= amount)
    }

    #[inline]
    pub(super) fn pay(&mut self, game: &Game, resource: ResourceId, amount: i64) -> Played {
        self[Slot::stock(resource)] -= amount;
        self.accounts[resource].spent += amount;
        if self.accounts[resource].spent > limits::QUANTITY {
            return Err(Broken::too_much(format!("resources.{}", game.resources[resource].name), "the total spent"));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn pay_all(&mut self, game: &Game, cost: &[(ResourceId, i64)]) -> Played {
        cost.iter().try_for_each(|&(resource, amount)| self.pay(game, resource, amount))
    }

    /// The clock is counted in seconds.
    pub fn count(&self, counter: Counter) -> u64 {
        match counter {
            Counter::Raids => self[Slot::RAIDS] as u64,
            Counter::RaidsOn(target) => self[self.layout.raids_on(target)] as u64,
            Counter::Minutes => self.clock,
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
