//! Step 9: upgrades, cells and exchanges.

use super::fault::{Broken, Played};
use super::upkeep::Timer;
use super::{Observer, Player, Purchase};
use crate::model::limits::QUANTITY;
use crate::model::*;

/// A `spend` line, and for an exchange with opening times, when it next opens.
struct Errand<'g> {
    line: &'g Line<Action>,
    opens: Option<Timer>,
}

#[derive(Default)]
pub(super) struct Shopping<'g> {
    /// The policy's `spend` lines that may still buy something.
    errands: Vec<Errand<'g>>,
    /// The place in the grid's sequence of the only cell for sale.
    next_cell: usize,
    /// Whether a line may have run out of things to buy during this raid.
    bought_out: bool,
}

impl<'g> Player<'g> {
    pub(super) fn start_shopping(&mut self) {
        let errand = |line: &'g Line<Action>| match line.does {
            Action::Exchange { exchange, .. } => {
                Errand { line, opens: self.game.exchanges[exchange].every.map(Timer::every) }
            }
            _ => Errand { line, opens: None },
        };
        self.shopping.errands.clear();
        self.shopping.errands.extend(self.policy.spend.iter().map(errand));
        self.shopping.next_cell = 0;
        self.skip_owned_cells();
    }

    #[inline]
    pub(super) fn spend(&mut self, observer: &mut impl Observer) -> Played {
        for place in 0..self.shopping.errands.len() {
            let Errand { line, ref mut opens } = self.shopping.errands[place];
            match line.does {
                Action::Exchange { exchange, keep, max } => {
                    let is_open = opens.as_mut().is_none_or(|timer| timer.times_due(self.state.clock) > 0);
                    if is_open && self.applies(line)? {
                        self.trade(exchange, keep, max, observer)?;
                    }
                }
                Action::BuyCell => {
                    while let Some((grid, cell)) = self.affordable_cell()
                        && self.applies(line)?
                    {
                        self.buy_cell(grid, cell, observer)?;
                    }
                }
                Action::Upgrade(station) => {
                    while let Some(tier) = self.affordable_tier(station)
                        && self.applies(line)?
                    {
                        self.upgrade(station, tier, observer)?;
                    }
                }
                Action::UpgradeCheapest => {
                    while let Some((station, tier)) = self.cheapest_affordable_tier()
                        && self.applies(line)?
                    {
                        self.upgrade(station, tier, observer)?;
                    }
                }
            }
        }
        if self.shopping.bought_out {
            self.drop_finished_errands();
        }
        Ok(())
    }

    fn drop_finished_errands(&mut self) {
        let (game, state) = (self.game, &self.state);
        self.shopping.bought_out = false;
        self.shopping.errands.retain(|errand| match errand.line.does {
            Action::Upgrade(station) => {
                (state[game.layout.tier(station)] as usize) < game.stations[station].tiers.len()
            }
            Action::UpgradeCheapest => !state.is_open(game.all_upgrades),
            Action::BuyCell | Action::Exchange { .. } => true,
        });
    }

    #[inline]
    fn affordable_tier(&self, station: StationId) -> Option<&'g Tier> {
        let next = self.game.stations[station].tiers.get(self.state[self.game.layout.tier(station)] as usize);
        next.filter(|tier| self.state.can_pay(&tier.cost))
    }

    /// The first of equally cheap ones wins, and stations are in the order of their names.
    #[inline]
    fn cheapest_affordable_tier(&self) -> Option<(StationId, &'g Tier)> {
        let affordable = self.game.stations.indices().filter_map(|id| Some((id, self.affordable_tier(id)?)));
        affordable.min_by_key(|(_, tier)| tier.cost.iter().map(|&(_, amount)| amount).sum::<i64>())
    }

    #[inline(never)]
    fn upgrade(&mut self, id: StationId, tier: &Tier, observer: &mut impl Observer) -> Played {
        let (game, station) = (self.game, &self.game.stations[id]);
        self.state.pay_all(game, &tier.cost)?;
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
            self.shopping.bought_out = true;
            let all: usize = game.stations.iter().map(|station| station.tiers.len()).sum();
            if let Some(milestone) = game.all_upgrades.filter(|_| self.state[Slot::UPGRADES] as usize == all) {
                self.reach(milestone, observer);
            }
        }
        Ok(())
    }

    #[inline]
    fn affordable_cell(&self) -> Option<(&'g Grid, &'g Cell)> {
        let grid = self.game.grid.as_ref()?;
        let cell = grid.cells.get(self.shopping.next_cell)?;
        (self.state[Slot::stock(grid.paid_in)] >= cell.cost).then_some((grid, cell))
    }

    #[inline(never)]
    fn buy_cell(&mut self, grid: &Grid, cell: &Cell, observer: &mut impl Observer) -> Played {
        self.state.pay(self.game, grid.paid_in, cell.cost)?;
        observer.bought(Purchase::Cell(self.shopping.next_cell));
        self.own(grid, cell, observer);
        self.shopping.next_cell += 1;
        self.skip_owned_cells();
        Ok(())
    }

    fn skip_owned_cells(&mut self) {
        let later = self.game.grid.iter().flat_map(|grid| &grid.cells[self.shopping.next_cell..]);
        self.shopping.next_cell += later.take_while(|cell| cell.owned_at_start).count();
    }

    pub(super) fn own(&mut self, grid: &Grid, cell: &Cell, observer: &mut impl Observer) {
        self.state[Slot::CELLS] += 1;
        self.reach(cell.milestone, observer);
        if self.state[Slot::CELLS] as usize == grid.cells.len() {
            self.reach(grid.full_unlock, observer);
        }
    }

    #[inline]
    fn trade(&mut self, id: ExchangeId, keep: i64, max: Option<i64>, observer: &mut impl Observer) -> Played {
        let (game, exchange) = (self.game, &self.game.exchanges[id]);
        let mut times = max.unwrap_or(i64::MAX);
        for &(resource, each) in &exchange.pay {
            times = times.min(whole_times(self.state[Slot::stock(resource)] - keep, each));
        }
        for &(resource, each) in &exchange.get {
            let cap = self.state[Slot::cap(resource)];
            if cap <= QUANTITY {
                times = times.min(whole_times(cap - self.state[Slot::stock(resource)], each));
            }
        }
        for &(resource, each) in &exchange.pay {
            self.state.pay(game, resource, times * each)?;
        }
        for &(resource, each) in &exchange.get {
            let gain = times.saturating_mul(each).min(QUANTITY + 1);
            self.state[Slot::stock(resource)] += gain;
            self.state.accounts[resource].traded += gain;
            if self.state.accounts[resource].traded.max(self.state[Slot::stock(resource)]) > QUANTITY {
                let name = &game.resources[resource].name;
                return Err(Broken::too_much(format!("exchanges.{}.get.{name}", exchange.name), name));
            }
        }
        self.state.trades[id] += times as u64;
        if times > 0 {
            observer.bought(Purchase::Trades(id, times));
        }
        Ok(())
    }
}

/// How often `each`, which is above zero, goes into `amount`.
#[inline]
fn whole_times(amount: i64, each: i64) -> i64 {
    if each == 1 { amount.max(0) } else { amount.max(0) / each }
}
