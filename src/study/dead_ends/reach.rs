//! An upper bound on every variable, over all playthroughs. What lies beyond it surely cannot happen.
//!
//! Bounds start at the opening state and only rise. Each rule is tried again when something that it reads has risen.

use std::collections::{BTreeSet, VecDeque};

use index_vec::{IndexVec, index_vec};

use crate::model::*;

/// The purchases that a player is willing to make.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Abilities {
    pub buys_cells: bool,
    upgrades_all: bool,
    stations: BTreeSet<StationId>,
    exchanges: BTreeSet<ExchangeId>,
}

impl Abilities {
    pub fn all(game: &Game) -> Self {
        Self {
            buys_cells: true,
            upgrades_all: true,
            stations: BTreeSet::new(),
            exchanges: game.exchanges.indices().collect(),
        }
    }

    pub fn without_cells(self) -> Self {
        Self { buys_cells: false, ..self }
    }

    pub fn of<'a>(lines: impl Iterator<Item = &'a Line<Action>>) -> Self {
        let mut abilities = Self::default();
        for line in lines {
            match line.does {
                Action::BuyCell => abilities.buys_cells = true,
                Action::UpgradeCheapest => abilities.upgrades_all = true,
                Action::Upgrade(station) => _ = abilities.stations.insert(station),
                Action::Exchange { max: Some(0), .. } => {}
                Action::Exchange { exchange, .. } => _ = abilities.exchanges.insert(exchange),
            }
        }
        abilities
    }
}

#[derive(Clone, Copy)]
enum Step {
    Raid(TargetId),
    Trade(ExchangeId),
    Upgrade(StationId),
    BuyCells,
    Recruit(UnitId),
    Settle(MilestoneId),
}

pub struct Reach<'a> {
    game: &'a Game,
    most: Vec<i64>,
    /// Whether something that can happen gives the resource.
    pub has_source: IndexVec<ResourceId, bool>,
    risen: Vec<Slot>,
    /// Stands for "a raid can bring a recruit".
    recruiting: Slot,
}

impl<'a> Reach<'a> {
    pub fn of(game: &'a Game, abilities: &Abilities) -> Self {
        let recruiting = Slot::at(game.layout.len(game.milestones.len()));
        let has_source = index_vec![false; game.resources.len()];
        let mut reach = Self { game, most: vec![0; recruiting.place() + 1], has_source, risen: Vec::new(), recruiting };
        reach.open();
        let stations = game.stations.indices().filter(|id| abilities.upgrades_all || abilities.stations.contains(id));
        let steps: Vec<Step> = (game.targets.indices().map(Step::Raid))
            .chain(abilities.exchanges.iter().copied().map(Step::Trade))
            .chain(stations.map(Step::Upgrade))
            .chain(abilities.buys_cells.then_some(Step::BuyCells))
            .chain(game.units.indices().map(Step::Recruit))
            .chain(game.milestones.indices().map(Step::Settle))
            .collect();
        let mut readers = vec![Vec::new(); reach.most.len()];
        steps
            .iter()
            .enumerate()
            .for_each(|(place, &step)| reach.for_each_input(step, &mut |slot| readers[slot.place()].push(place)));
        let (mut queue, mut queued): (VecDeque<usize>, _) = ((0..steps.len()).collect(), vec![true; steps.len()]);
        while let Some(place) = queue.pop_front() {
            queued[place] = false;
            reach.take(steps[place]);
            for slot in std::mem::take(&mut reach.risen) {
                queue.extend(
                    readers[slot.place()].iter().filter(|&&reader| !std::mem::replace(&mut queued[reader], true)),
                );
            }
        }
        reach
    }

    pub fn most(&self, slot: Slot) -> i64 {
        self.most[slot.place()]
    }

    fn bounds(&self, slot: Slot) -> Bounds {
        match self.game.layout.variable(slot) {
            Variable::Cap(resource) => {
                (self.game.resources[resource].station.map_or(0, |id| self.game.stations[id].cap), self.most(slot))
            }
            _ => (0, self.most(slot)),
        }
    }

    /// A variable's bounds while all of `given` hold. Only the first few count, which keeps a long `and` quick.
    pub fn bounds_given(&self, given: &[Condition], slot: Slot) -> Bounds {
        given.iter().take(16).fold(self.bounds(slot), |(low, high), part| match part {
            Condition::Within(within) if within.slot == slot => (low.max(within.low), high.min(within.high)),
            _ => (low, high),
        })
    }

    /// The parts of an `and` narrow each other, so `raids > 5 and raids < 3` cannot hold.
    pub fn can_hold(&self, condition: &Condition) -> bool {
        let parts = if let Condition::All(parts) = condition { parts.as_slice() } else { &[] };
        condition.possible(&|slot| self.bounds_given(parts, slot)).can_hold
    }

    pub fn can_reach(&self, milestone: Option<MilestoneId>) -> bool {
        milestone.is_none_or(|milestone| self.most(self.game.layout.reached(milestone)) > 0)
    }

    /// The first resource of which the last of these costs needs too much, if all of them are paid in turn.
    pub fn shortfall<'c>(
        &self,
        costs: impl DoubleEndedIterator<Item = &'c Amounts> + Clone,
    ) -> Option<(ResourceId, i64)> {
        let in_all = |resource| {
            let amounts = costs.clone().flatten().filter(|(paid, _)| *paid == resource);
            amounts.fold(0_i64, |sum, &(_, amount)| sum.saturating_add(amount))
        };
        let needed = |&(resource, amount): &(ResourceId, i64)| {
            (resource, if self.has_source[resource] { amount } else { in_all(resource) })
        };
        costs
            .clone()
            .next_back()?
            .iter()
            .map(needed)
            .find(|&(resource, amount)| amount > self.most(Slot::stock(resource)))
    }

    /// The first cell that cannot be bought, and the amount that it needs.
    pub fn unaffordable_cell(&self) -> Option<(&'a Cell, i64)> {
        let grid = self.game.grid.as_ref()?;
        let mut needed = grid.for_sale().scan(0_i64, |total, cell| {
            *total = total.saturating_add(cell.cost);
            Some((cell, if self.has_source[grid.paid_in] { cell.cost } else { *total }))
        });
        needed.find(|&(_, amount)| amount > self.most(Slot::stock(grid.paid_in)))
    }

    pub fn anybody_leaves(&self) -> bool {
        self.game.upkeep.as_ref().is_some_and(|upkeep| upkeep.desert_after.is_some() && !upkeep.per_unit.is_empty())
    }

    fn raise(&mut self, slot: Slot, to: i64) {
        if to > self.most[slot.place()] {
            self.most[slot.place()] = to;
            self.risen.push(slot);
        }
    }

    fn mark(&mut self, milestone: MilestoneId) {
        self.raise(self.game.layout.reached(milestone), 1);
    }

    fn supply(&mut self, resource: ResourceId) {
        // A source also lifts the limit on the total that can be paid, even where the most in stock stays the same.
        if !std::mem::replace(&mut self.has_source[resource], true) {
            self.risen.push(Slot::stock(resource));
        }
        self.raise(Slot::stock(resource), self.most(Slot::cap(resource)));
    }

    fn open(&mut self) {
        let game = self.game;
        self.raise(Slot::RAIDS, game.run.max_raids as i64);
        for (id, resource) in game.resources.iter_enumerated() {
            self.raise(Slot::stock(id), resource.start);
            self.raise(Slot::cap(id), resource.station.map_or(limits::QUANTITY, |station| game.stations[station].cap));
        }
        for (id, unit) in game.units.iter_enumerated().filter(|(_, unit)| unit.start > 0) {
            self.raise(Slot::ROSTER, self.most(Slot::ROSTER) + unit.start as i64);
            self.raise(game.layout.roster_of(id), unit.start as i64);
            self.mark(unit.first);
        }
        self.own_cells(0);
    }

    /// Marks the cells that are owned at the start, and the first `bought` others.
    fn own_cells(&mut self, bought: usize) {
        let Some(grid) = &self.game.grid else { return };
        let owned = grid.cells.iter().filter(|cell| cell.owned_at_start).chain(grid.for_sale().take(bought));
        let count = owned.inspect(|cell| self.mark(cell.milestone)).count();
        self.raise(Slot::CELLS, count as i64);
        if count == grid.cells.len() {
            self.mark(grid.full_unlock);
        }
    }

    fn for_each_input(&self, step: Step, visit: &mut impl FnMut(Slot)) {
        let game = self.game;
        let stocks = |amounts: &'a Amounts| amounts.iter().map(|&(resource, _)| Slot::stock(resource));
        let flag = |unlock: Option<MilestoneId>| unlock.map(|milestone| game.layout.reached(milestone));
        match step {
            Step::Raid(id) => stocks(&game.targets[id].cost).chain(flag(game.targets[id].unlock)).for_each(visit),
            Step::Trade(id) => {
                let caps = game.exchanges[id].get.iter().map(|&(resource, _)| Slot::cap(resource));
                stocks(&game.exchanges[id].pay).chain(caps).for_each(visit);
            }
            Step::Upgrade(id) => game.stations[id].tiers.iter().flat_map(|tier| stocks(&tier.cost)).for_each(visit),
            Step::BuyCells => game.grid.iter().for_each(|grid| visit(Slot::stock(grid.paid_in))),
            Step::Recruit(id) => flag(game.units[id].unlock).into_iter().chain([self.recruiting]).for_each(visit),
            Step::Settle(id) => {
                game.milestones[id].condition.iter().for_each(|rule| rule.compiled.for_each_slot(visit))
            }
        }
    }

    fn take(&mut self, step: Step) {
        let game = self.game;
        match step {
            Step::Raid(id) => self.raid(id),
            Step::Trade(id) => {
                let exchange = &game.exchanges[id];
                let fits = exchange.get.iter().all(|&(resource, amount)| amount <= self.most(Slot::cap(resource)));
                if fits && self.shortfall([&exchange.pay].into_iter()).is_none() {
                    exchange.get.iter().for_each(|&(resource, _)| self.supply(resource));
                }
            }
            Step::Upgrade(id) => self.upgrade(id),
            Step::BuyCells => {
                let blocked = self.unaffordable_cell().map(|(cell, _)| cell.square);
                self.own_cells(
                    game.grid.iter().flat_map(Grid::for_sale).take_while(|cell| Some(cell.square) != blocked).count(),
                );
            }
            Step::Recruit(id) => self.recruit(id),
            Step::Settle(id) => {
                if !self.can_reach(Some(id))
                    && game.milestones[id].condition.as_ref().is_some_and(|rule| self.can_hold(&rule.compiled))
                {
                    self.mark(id);
                }
            }
        }
    }

    fn raid(&mut self, id: TargetId) {
        let (game, target) = (self.game, &self.game.targets[id]);
        if !self.can_reach(target.unlock) || self.shortfall([&target.cost].into_iter()).is_some() {
            return;
        }
        let raids = self.most(Slot::RAIDS);
        self.raise(game.layout.raids_on(id), raids);
        self.raise(
            Slot::MINUTES,
            (i128::from(raids) * i128::from(target.duration) / 60).min(limits::QUANTITY.into()) as i64,
        );
        self.raise(self.recruiting, i64::from(!target.recruit_chance.is_zero()));
        let no_extra = game.crew.extra_rolls.as_ref().is_none_or(|rule| rule.compiled == Number::Constant(0.0));
        let no_rolls = game.crew.max_rolls.as_ref().is_some_and(|rule| rule.compiled == Number::Constant(0.0));
        if !no_rolls && (target.loot_rolls.max() > 0 || !no_extra) {
            let given = game.loot_of(id).filter(|(_, loot)| loot.weight > 0.0 && loot.per_roll.max() > 0);
            given.for_each(|(_, loot)| self.supply(loot.resource));
        }
    }

    fn upgrade(&mut self, id: StationId) {
        let (game, station) = (self.game, &self.game.stations[id]);
        for (place, tier) in station.tiers.iter().enumerate().skip(self.most(game.layout.tier(id)) as usize) {
            if self.shortfall(station.tiers[..=place].iter().map(|tier| &tier.cost)).is_some() {
                return;
            }
            self.mark(tier.milestone);
            self.raise(game.layout.tier(id), place as i64 + 1);
            self.raise(Slot::UPGRADES, self.most(Slot::UPGRADES) + 1);
            self.raise(
                Slot::cap(station.stores),
                self.most(Slot::cap(station.stores)).saturating_add(tier.cap_increase),
            );
            if self.has_source[station.stores] {
                self.supply(station.stores);
            }
            let is_last = || {
                self.most(Slot::UPGRADES) as usize
                    == game.stations.iter().map(|station| station.tiers.len()).sum::<usize>()
            };
            if let Some(all) = game.all_upgrades.filter(|_| place + 1 == station.tiers.len() && is_last()) {
                self.mark(all);
            }
        }
    }

    fn recruit(&mut self, id: UnitId) {
        let (game, unit) = (self.game, &self.game.units[id]);
        if self.most(self.recruiting) == 0 || unit.recruit_weight == 0.0 || !self.can_reach(unit.unlock) {
            return;
        }
        let (room, starters) =
            (game.crew.max_roster as i64, game.units.iter().map(|unit| unit.start as i64).sum::<i64>());
        let recruits = self.most(Slot::RAIDS).min(if self.anybody_leaves() { i64::MAX } else { room - starters });
        if recruits > 0 {
            self.raise(Slot::RECRUITS, recruits);
            self.raise(Slot::ROSTER, room.min(starters + recruits));
            self.raise(game.layout.roster_of(id), room.min(unit.start as i64 + recruits));
            self.mark(unit.first);
        }
    }
}
