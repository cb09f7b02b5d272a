//! Step 9: going down the policy's `spend` list, and buying upgrades and cells.

use std::mem::discriminant;

use super::fault::{Broken, Played};
use super::gate::{Price, Test, Trigger};
use super::trade::Trade;
use super::{Observer, Player, Purchase, State};
use crate::model::limits::QUANTITY;
use crate::model::*;

#[derive(Clone, Copy)]
enum Want {
    Cell,
    /// `None` takes the cheapest.
    Upgrade(Option<StationId>),
}

enum Task<'g> {
    Trade(Trade<'g>),
    Buy(Want),
}

/// A `spend` line.
struct Errand<'g> {
    /// Until this is reached, the line surely does nothing. So most lines cost one comparison in most raids.
    trigger: Trigger,
    task: Task<'g>,
    /// `None` if there is no condition, or the trigger stands for it.
    test: Option<Test<'g>>,
}

#[derive(Default)]
pub(super) struct Shopping<'g> {
    errands: Vec<Errand<'g>>,
    /// The place in the grid's sequence of the only cell for sale.
    next_cell: usize,
}

#[inline(always)]
fn holds(test: &Option<Test>, state: &State) -> Played<bool> {
    match test {
        Some(test) => test.holds(&*state.slots),
        None => Ok(true),
    }
}

impl<'g> Player<'g> {
    pub(super) fn start_shopping(&mut self) {
        self.shopping.errands.clear();
        self.offer_cell_from(0);
        for line in &self.policy.spend {
            let mut test = line.condition.as_ref().map(|condition| Test::of(Some(condition), &line.key));
            let buying = |want| (self.trigger_for(want), Task::Buy(want));
            let (trigger, task) = match line.does {
                Action::BuyCell => buying(Want::Cell),
                Action::Upgrade(station) => buying(Want::Upgrade(Some(station))),
                Action::UpgradeCheapest => buying(Want::Upgrade(None)),
                Action::Exchange { exchange, keep, max } => {
                    let trade = Trade::new(self.game, exchange, keep, max);
                    let trigger = trade.next_opening().unwrap_or_else(|| {
                        let trigger = test.map_or(Trigger::ALWAYS, |test| test.trigger());
                        test.take_if(|test| test.is_only_a_trigger());
                        trigger
                    });
                    (trigger, Task::Trade(trade))
                }
            };
            self.shopping.errands.push(Errand { trigger, task, test });
        }
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, observer: &mut impl Observer) -> Played {
        let mut place = 0;
        while let Some(errand) = self.shopping.errands.get_mut(place) {
            if errand.trigger.is_reached(&*self.state.slots) {
                match &mut errand.task {
                    Task::Trade(trade) => {
                        trade.note_opening(&self.state, &mut errand.trigger);
                        if holds(&errand.test, &self.state)? {
                            trade.make(self.game, &mut self.state, observer)?;
                        }
                    }
                    &mut Task::Buy(want) => self.buy(place, want, observer)?,
                }
            }
            place += 1;
        }
        Ok(())
    }

    /// Buys while there is something affordable and the line's condition holds.
    #[inline(never)]
    fn buy(&mut self, place: usize, want: Want, observer: &mut impl Observer) -> Played {
        let holds = |player: &Self| holds(&player.shopping.errands[place].test, &player.state);
        loop {
            match want {
                Want::Cell => match self.affordable_cell() {
                    Some((grid, cell)) if holds(self)? => self.buy_cell(grid, cell, observer),
                    _ => return Ok(()),
                },
                Want::Upgrade(wanted) => match self.affordable_upgrade(wanted) {
                    Some((station, tier)) if holds(self)? => self.upgrade(station, tier, observer)?,
                    _ => return Ok(()),
                },
            }
            self.renew_triggers(want);
        }
    }

    /// After a purchase, for every line that buys the same kind of thing.
    fn renew_triggers(&mut self, bought: Want) {
        for place in 0..self.shopping.errands.len() {
            if let Task::Buy(want) = self.shopping.errands[place].task
                && discriminant(&want) == discriminant(&bought)
            {
                self.shopping.errands[place].trigger = self.trigger_for(want);
            }
        }
    }

    fn trigger_for(&self, want: Want) -> Trigger {
        let of_station =
            |station| self.next_tier(station).map_or(Trigger::NEVER, |tier| Price::of(&tier.cost).trigger());
        let of_cell = |(grid, cell): (&Grid, &Cell)| Trigger { slot: Slot::stock(grid.paid_in), at_least: cell.cost };
        match want {
            Want::Cell => self.next_cell().map_or(Trigger::NEVER, of_cell),
            Want::Upgrade(Some(station)) => of_station(station),
            Want::Upgrade(None) => self.game.stations.indices().map(of_station).fold(Trigger::NEVER, Trigger::or),
        }
    }

    fn next_tier(&self, station: StationId) -> Option<&'g Tier> {
        self.game.stations[station].tiers.get(self.state[self.game.layout.tier(station)] as usize)
    }

    /// The first of equally cheap ones wins, and stations are in the order of their names.
    fn affordable_upgrade(&self, wanted: Option<StationId>) -> Option<(StationId, &'g Tier)> {
        let offer = |station| Some((station, self.next_tier(station).filter(|tier| self.state.can_pay(&tier.cost))?));
        let sum = |(_, tier): &(_, &Tier)| tier.cost.iter().map(|&(_, amount)| amount).sum::<i64>();
        wanted.map_or_else(|| self.game.stations.indices().filter_map(offer).min_by_key(sum), offer)
    }

    fn upgrade(&mut self, id: StationId, tier: &Tier, observer: &mut impl Observer) -> Played {
        let (game, station) = (self.game, &self.game.stations[id]);
        self.state.purchase(&tier.cost);
        self.state[Slot::UPGRADES] += 1;
        self.state[game.layout.tier(id)] += 1;
        self.state[Slot::cap(station.stores)] += tier.cap_increase;
        let number = self.state[game.layout.tier(id)] as usize;
        if self.state[Slot::cap(station.stores)] > QUANTITY {
            return Err(Broken::too_much(format!("{}.{number}.cap", station.tiers_key), "the cap"));
        }
        observer.bought(Purchase::Upgrade(id, number));
        self.reach(tier.milestone, observer);
        if number == station.tiers.len() {
            let all: usize = game.stations.iter().map(|station| station.tiers.len()).sum();
            if let Some(milestone) = game.all_upgrades.filter(|_| self.state[Slot::UPGRADES] as usize == all) {
                self.reach(milestone, observer);
            }
        }
        Ok(())
    }

    /// Puts up for sale the first cell, from this place in the sequence on, that is not owned.
    fn offer_cell_from(&mut self, place: usize) {
        let later = self.game.grid.iter().flat_map(|grid| &grid.cells[place..]);
        self.shopping.next_cell = place + later.take_while(|cell| cell.owned_at_start).count();
    }

    fn next_cell(&self) -> Option<(&'g Grid, &'g Cell)> {
        let grid = self.game.grid.as_ref()?;
        Some((grid, grid.cells.get(self.shopping.next_cell)?))
    }

    fn affordable_cell(&self) -> Option<(&'g Grid, &'g Cell)> {
        self.next_cell().filter(|(grid, cell)| self.state[Slot::stock(grid.paid_in)] >= cell.cost)
    }

    fn buy_cell(&mut self, grid: &Grid, cell: &Cell, observer: &mut impl Observer) {
        self.state.purchase(&[(grid.paid_in, cell.cost)]);
        observer.bought(Purchase::Cell(self.shopping.next_cell));
        self.own(grid, cell, observer);
        self.offer_cell_from(self.shopping.next_cell + 1);
    }

    pub(super) fn own(&mut self, grid: &Grid, cell: &Cell, observer: &mut impl Observer) {
        self.state[Slot::CELLS] += 1;
        self.reach(cell.milestone, observer);
        if self.state[Slot::CELLS] as usize == grid.cells.len() {
            self.reach(grid.full_unlock, observer);
        }
    }
}
