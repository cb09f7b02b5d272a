//! Step 9: going down the policy's `spend` list.

use super::*;
use crate::model::*;

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline(always)]
    pub(super) fn go_down_spend_list(&mut self, strategy: &'g Strategy) -> Played {
        let mut next = self.caches.due_lines.first(&self.state);
        while let Some(place) = next {
            let line = &strategy.spend[place];
            match &line.does {
                Action::Exchange { exchange, keep, max } => self.exchange(line, *exchange, keep, max)?,
                Action::Upgrade(station) => self.buy_upgrades(line, station.index()..station.index() + 1)?,
                Action::UpgradeCheapest => self.buy_upgrades(line, 0..self.game.stations.len())?,
                Action::BuyCell => self.buy_cells(line)?,
                Action::Buy { max, .. } => self.buy_purchases(line, place, max)?,
                Action::SaveFor(purchase) if self.is_saving(line, *purchase)? => break,
                Action::BuyChosen { choosing, max } => self.buy_chosen(choosing, place, max)?,
                Action::SaveForChosen(choosing) if self.is_saving_for_chosen(choosing, place)? => break,
                Action::SaveFor(_) | Action::SaveForChosen(_) => {}
            }
            next = self.caches.due_lines.next(&strategy.spend, &self.state);
        }
        self.tell(Happening::DoneSpending);
        Ok(())
    }

    /// Of what is affordable, the one whose amounts add up to least, and on a tie the first.
    fn cheapest<T>(
        &mut self,
        offers: impl Iterator<Item = T>,
        cost: impl Fn(&Self, &T) -> Played<Option<&'g Cost>>,
    ) -> Played<Option<T>> {
        let mut cheapest: Option<(T, f64)> = None;
        for offer in offers {
            if let Some(cost) = cost(self, &offer)?
                && let Some(sum) = self.price_if_affordable(cost)?
                && cheapest.as_ref().is_none_or(|&(_, least)| sum < least)
            {
                cheapest = Some((offer, sum));
            }
        }
        Ok(cheapest.map(|(offer, _)| offer))
    }

    #[inline(never)]
    fn buy_upgrades(&mut self, line: &'g Line<Action>, stations: std::ops::Range<usize>) -> Played {
        let cost = |player: &Self, &id: &StationId| Ok(player.next_tier(id).map(|tier| &tier.cost));
        while let Some(station) = self.cheapest(stations.clone().map(StationId::from), cost)?
            && self.state.allows(&line.condition)?
        {
            self.upgrade(station)?;
        }
        Ok(())
    }

    fn next_tier(&self, station: StationId) -> Option<&'g Tier> {
        self.game.stations[station].tiers.get(as_count(self.state[Quantity::Tier(station)]) as usize)
    }

    fn upgrade(&mut self, id: StationId) -> Played {
        let (game, station) = (self.game, &self.game.stations[id]);
        let number = self.state[Quantity::Tier(id)] as usize + 1;
        let tier = &station.tiers[number - 1];
        self.tell(Happening::Bought(Bought::Upgrade(id, number)));
        self.pay(&tier.cost)?;
        self.state.add(Quantity::Upgrades, 1.0);
        self.state.add(Quantity::Tier(id), 1.0);
        let cap = self.state[Quantity::Cap(station.stores)] + tier.cap_increase;
        self.set_cap(station.stores, cap, || format!("{}.{number}.cap", station.tiers_key))?;
        self.reach(tier.milestone);
        let is_the_last =
            |_: &_| self.next_tier(id).is_none() && game.stations.indices().all(|id| self.next_tier(id).is_none());
        if let Some(all_upgrades) = game.all_upgrades.filter(is_the_last) {
            self.reach(all_upgrades);
        }
        Ok(())
    }

    #[inline(never)]
    fn buy_cells(&mut self, line: &'g Line<Action>) -> Played {
        let Some(grid) = &self.game.grid else { return Ok(()) };
        while let Some(cell) = grid.cells.get(self.state.next_cell) {
            if !cell.owned_at_start {
                let cost = &grid.tiers[cell.tier].cost;
                if !(self.can_pay(cost)? && self.state.allows(&line.condition)?) {
                    break;
                }
                self.tell(Happening::Bought(Bought::Cell(self.state.next_cell)));
                self.pay(cost)?;
                self.own(cell);
                self.note_full_unlock(grid);
            }
            self.state.next_cell += 1;
        }
        Ok(())
    }

    pub(super) fn own(&mut self, cell: &Cell) {
        self.state.add(Quantity::Cells, 1.0);
        self.reach(cell.milestone);
    }

    pub(super) fn note_full_unlock(&mut self, grid: &Grid) {
        if self.state[Quantity::Cells] as usize == grid.cells.len() {
            self.reach(grid.full_unlock);
        }
    }

    /// `None` unless it is on offer.
    pub(super) fn cost_on_offer(&self, &id: &PurchaseId) -> Played<Option<&'g Cost>> {
        Ok(self.state.is_on_offer(id)?.then_some(&self.game.purchases[id].cost))
    }

    #[inline(never)]
    fn buy_purchases(&mut self, line: &'g Line<Action>, place: usize, max: &'g Option<Value>) -> Played {
        let mut left = self.limit(max)?;
        while left > 0.0
            && self.caches.may_be_on_offer(place, &self.state)
            && let Some(purchase) = self.cheapest_purchase(line.does.purchases(), place)?
            && self.state.allows(&line.condition)?
        {
            self.purchase(purchase)?;
            left -= 1.0;
        }
        Ok(())
    }

    fn cheapest_purchase(&mut self, among: &[PurchaseId], line: usize) -> Played<Option<PurchaseId>> {
        match self.caches.offers.likely(line, &self.state) {
            Some(likely) => self.cheapest(likely.into_iter().map(|place| among[place]), Self::cost_on_offer),
            None => self.cheapest(among.iter().copied(), Self::cost_on_offer),
        }
    }

    /// Buys it once if it can. Returns whether it is wanted, on offer and not affordable.
    fn is_saving(&mut self, line: &'g Line<Action>, purchase: PurchaseId) -> Played<bool> {
        let Some(cost) = self.cost_on_offer(&purchase)? else { return Ok(false) };
        if !self.state.allows(&line.condition)? {
            Ok(false)
        } else if self.can_pay(cost)? {
            self.purchase(purchase).map(|()| false)
        } else {
            self.tell(Happening::Saving(purchase));
            Ok(true)
        }
    }

    pub(super) fn purchase(&mut self, id: PurchaseId) -> Played {
        let purchase = &self.game.purchases[id];
        self.guard_against_a_loop(EventOrPurchase::Purchase(id))?;
        let takes = purchase.timer.as_ref().map(|timer| self.value(&timer.takes)).transpose()?;
        self.tell(Happening::Bought(Bought::Purchase(id)));
        self.pay(&purchase.cost)?;
        match takes {
            Some(minutes) => self.begin_job(EventOrPurchase::Purchase(id), seconds_in(minutes)),
            None => self.complete(id),
        }
    }

    pub(super) fn complete(&mut self, id: PurchaseId) -> Played {
        self.add_to_count(EventOrPurchase::Purchase(id));
        self.apply(&self.game.purchases[id].then)
    }
}
