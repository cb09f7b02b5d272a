//! What a player can do, what each of those things reads, and which bounds it widens.

use super::search::Search;
use super::{Abilities, Source};
use crate::model::*;
use crate::study::dead_ends::amounts::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    Raid(TargetId),
    Meet(EncounterKindId),
    Trade(ExchangeId),
    Upgrade(StationId),
    BuyCells,
    Buy(PurchaseId),
    Run(EventId),
    Recruit(UnitId),
    Settle(MilestoneId),
}

impl Step {
    /// All but `Meet`, which follows from a `Raid`.
    pub fn all(game: &Game, abilities: &Abilities) -> Vec<Self> {
        let stations = game.stations.indices().filter(|id| abilities.upgrades_all || abilities.stations.contains(id));
        (game.targets.indices().map(Self::Raid))
            .chain(abilities.exchanges.iter().copied().map(Self::Trade))
            .chain(stations.map(Self::Upgrade))
            .chain(abilities.buys_cells.then_some(Self::BuyCells))
            .chain(abilities.purchases.iter().copied().map(Self::Buy))
            .chain(game.events.indices().map(Self::Run))
            .chain(game.units.indices().map(Self::Recruit))
            .chain(game.milestones.indices().map(Self::Settle))
            .collect()
    }

    pub fn inputs(self, game: &Game) -> Vec<Slot> {
        let slot = |quantity| game.layout.slot(quantity);
        let flag = |unlock: Option<MilestoneId>| unlock.map(|milestone| slot(Quantity::Reached(milestone)));
        let offer = |cost: &Cost, unlock, requires: &Option<Rule<Condition>>| {
            let purses = cost.iter().map(|price| price.slot);
            purses.chain(flag(unlock)).chain(requires.iter().flat_map(Rule::slots)).collect()
        };
        let mut inputs: Vec<Slot> = match self {
            Self::Raid(id) => offer(&game.targets[id].cost, game.targets[id].unlock, &game.targets[id].requires),
            Self::Buy(id) => offer(&game.purchases[id].cost, game.purchases[id].unlock, &game.purchases[id].requires),
            Self::Meet(_) => Vec::new(),
            Self::Trade(id) => {
                let Exchange { pay, get, .. } = &game.exchanges[id];
                let caps = get.iter().map(|amount| slot(Quantity::Cap(amount.account.resource)));
                pay.iter().map(|amount| stock_of(game, amount.account)).chain(caps).collect()
            }
            Self::Upgrade(id) => game.stations[id].tiers.iter().flat_map(|it| &it.cost).map(|it| it.slot).collect(),
            Self::BuyCells => game.grid.iter().map(|grid| slot(Quantity::Stock(grid.paid_in))).collect(),
            Self::Run(id) => game.events[id].conditions().flat_map(Rule::slots).collect(),
            Self::Recruit(id) => flag(game.units[id].unlock).into_iter().collect(),
            Self::Settle(id) => game.milestones[id].condition.iter().flat_map(Rule::slots).collect(),
        };
        inputs.sort_unstable();
        inputs.dedup();
        inputs
    }
}

impl<'a> Search<'a> {
    pub fn open(&mut self) {
        let game = self.game;
        game.units.iter().filter(|unit| unit.start > 0).for_each(|unit| self.mark(unit.first));
        game.quit.into_iter().for_each(|quit| self.mark(quit));
        game.grid.iter().for_each(|grid| self.own_cells(grid, 0));
        game.incomes.iter().for_each(|income| self.allow_income(income));
    }

    /// Returns whether the step has given all that it ever can.
    pub fn take(&mut self, step: Step) -> bool {
        let game = self.game;
        match step {
            Step::Raid(id) => self.raid(id),
            Step::Meet(id) => {
                self.allow(&game.encounter_kinds[id].on_pass);
                self.allow(&game.encounter_kinds[id].on_fail);
                true
            }
            Step::Trade(id) => self.trade(&game.exchanges[id]),
            Step::Upgrade(id) => self.upgrade(id),
            Step::BuyCells => game.grid.as_ref().is_none_or(|grid| {
                let blocked = self.reach.unpayable_cell(grid);
                self.own_cells(grid, blocked.map_or(usize::MAX, |(place, _)| place));
                blocked.is_none()
            }),
            Step::Buy(id) => self.buy(id),
            Step::Run(id) => self.run(id),
            Step::Recruit(id) => {
                self.recruit(id);
                false
            }
            Step::Settle(id) => {
                let holds = game.milestones[id].condition.as_ref().is_some_and(|it| self.reach.can_hold(&it.tree));
                if holds {
                    self.mark(id);
                }
                holds
            }
        }
    }

    /// Marks the cells that are owned at the start, and the first `bought` others.
    fn own_cells(&mut self, grid: &Grid, bought: usize) {
        let owned = grid.cells.iter().filter(|cell| cell.owned_at_start).chain(grid.for_sale().take(bought));
        let count = owned.inspect(|cell| self.mark(cell.milestone)).count();
        self.raise(Quantity::Cells, count as f64);
        if count == grid.cells.len() {
            self.mark(grid.full_unlock);
        }
    }

    /// Pays for a target or a purchase, if that can be had.
    fn get(&mut self, cost: &Cost, unlock: Option<MilestoneId>, requires: &Option<Rule<Condition>>) -> bool {
        let reach = &self.reach;
        let can_be_had = reach.can_reach(unlock)
            && reach.can_allow(requires)
            && reach.shortfall(least_cost(self.game, cost)).is_none();
        if can_be_had {
            cost.iter().for_each(|price| self.widen(price.slot, (price.floor, f64::NEG_INFINITY)));
        }
        can_be_had
    }

    fn raid(&mut self, id: TargetId) -> bool {
        let (game, target) = (self.game, &self.game.targets[id]);
        if !(self.has_room_for(Quantity::RaidsOn(id)) && self.get(&target.cost, target.unlock, &target.requires)) {
            return false;
        }
        self.reach.raided.insert(id);
        let raids = self.reach.most(Quantity::Raids);
        self.raise(Quantity::RaidsOn(id), raids);
        let minutes = raids as u128 * length_of(game, target).1 as u128 / 60;
        self.raise(Quantity::Minutes, minutes.min(limits::QUANTITY as u128) as f64);
        game.encounters_of(id).for_each(|(_, encounter)| self.try_again(Step::Meet(encounter.kind)));
        if most_rolls(game, target, &|slot| game.widest_bounds(slot)) > 0.0 {
            possible_loot(game, target).for_each(|prize| self.win(prize));
        }
        if bounds_of(game, &target.recruit.share).1 > 0.0 && !std::mem::replace(&mut self.can_recruit, true) {
            self.recruit_again();
        }
        self.allow(&target.then);
        true
    }

    fn trade(&mut self, exchange: &Exchange) -> bool {
        let is_possible = self.reach.overfilled_by(exchange).is_none()
            && self.reach.shortfall(least_amounts(self.game, &exchange.pay)).is_none();
        if is_possible {
            exchange.get.iter().for_each(|amount| self.supply(amount.account.resource, Source::Play));
        }
        is_possible
    }

    fn upgrade(&mut self, id: StationId) -> bool {
        let (game, station) = (self.game, &self.game.stations[id]);
        let owned = self.reach.most(Quantity::Tier(id)) as usize;
        let payable = self.reach.unpayable_tier(station).map_or(station.tiers.len(), |(place, _)| place);
        for tier in station.tiers.iter().take(payable).skip(owned) {
            self.mark(tier.milestone);
            for count in [Quantity::Tier(id), Quantity::Upgrades] {
                self.raise(count, self.reach.most(count) + 1.0);
            }
            self.raise_cap(station.stores, self.reach.most(Quantity::Cap(station.stores)) + tier.cap_increase);
        }
        let is_complete = payable == station.tiers.len();
        let tiers = || game.stations.iter().map(|station| station.tiers.len()).sum::<usize>();
        if is_complete && self.reach.most(Quantity::Upgrades) as usize == tiers() {
            game.all_upgrades.into_iter().for_each(|all| self.mark(all));
        }
        is_complete
    }

    fn buy(&mut self, id: PurchaseId) -> bool {
        let (purchase, count) = (&self.game.purchases[id], Quantity::Count(EventOrPurchase::Purchase(id)));
        let is_possible = purchase.limit > 0.0
            && self.has_room_for(count)
            && self.get(&purchase.cost, purchase.unlock, &purchase.requires);
        if is_possible {
            self.raise(count, purchase.limit);
            self.mark(purchase.first);
            self.allow(&purchase.then);
        }
        is_possible
    }

    fn run(&mut self, id: EventId) -> bool {
        let (game, event, count) = (self.game, &self.game.events[id], Quantity::Count(EventOrPurchase::Event(id)));
        let is_triggered = event.trigger.as_ref().is_some_and(|trigger| match trigger {
            Trigger::On(_) | Trigger::Every(_) => true,
            Trigger::When(when) => self.reach.can_hold(&when.tree),
        });
        if !((is_triggered || self.called.contains(&id)) && event.limit > 0.0 && self.reach.can_allow(&event.requires))
        {
            return false;
        }
        let (least, most) = bounds_of(game, &event.chance.share);
        if most > 0.0 && self.has_room_for(count) {
            self.raise(count, event.limit);
            self.mark(event.first);
            possible_picks(game, event).for_each(|prize| self.win(prize));
            self.allow(&event.then);
        }
        if least < 1.0 {
            self.allow(&event.otherwise);
        }
        true
    }

    pub fn recruit_again(&mut self) {
        self.game.units.indices().for_each(|id| self.try_again(Step::Recruit(id)));
    }

    fn recruit(&mut self, id: UnitId) {
        let (game, unit) = (self.game, &self.game.units[id]);
        let weight = &game.weights[game.crew.recruit_weights].values[id.index()];
        if !(self.can_recruit && bounds_of(game, weight).1 > 0.0 && self.reach.can_reach(unit.unlock)) {
            return;
        }
        let room = bounds_of(game, &game.crew.max_roster).1;
        let starters: f64 = game.units.iter().map(|unit| unit.start as f64).sum();
        let places = if self.reach.anybody_leaves() { f64::INFINITY } else { room - starters };
        let recruits = self.reach.most(Quantity::Raids).min(places);
        if recruits > 0.0 {
            self.raise(Quantity::Recruits, recruits);
            self.raise(Quantity::Roster, room.min(starters + recruits));
            self.raise(Quantity::RosterOf(id), room.min(unit.start as f64 + recruits));
            self.mark(unit.first);
        }
    }
}
