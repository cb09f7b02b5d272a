//! Step 9: going down the policy's `spend` list.

use super::*;
use crate::model::*;
use crate::play::shortcuts::Awake;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// After a raid that took this long.
    #[inline(always)]
    pub(super) fn go_down_spend_list(&mut self, strategy: &'g Strategy, seconds: Seconds) -> Played {
        match self.alarms.next_awake(None, &mut self.state, seconds) {
            Some(first) => self.take_lines_from(first, strategy, seconds),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn take_lines_from(&mut self, first: Awake, strategy: &'g Strategy, seconds: Seconds) -> Played {
        let mut next = Some(first);
        while let Some(mut awake @ Awake { place, .. }) = next {
            let line = &strategy.spend[place];
            match &line.does {
                Action::Exchange { exchange, keep, max } => self.exchange(line, *exchange, keep, max, seconds)?,
                Action::Upgrade(station) => self.buy_upgrades(line, station.index()..station.index() + 1)?,
                Action::UpgradeCheapest => self.buy_upgrades(line, 0..self.game.stations.len())?,
                Action::BuyCell => self.buy_cells(line)?,
                Action::Buy { among, max } => self.buy_purchases(line, among, max)?,
                Action::SaveFor(purchase) if self.is_saving(line, *purchase)? => break,
                Action::SaveFor(_) => {}
            }
            self.alarms.set::<O>(&mut awake, line, self.lines, &self.state, self.next_cell);
            next = self.alarms.next_awake(Some(awake), &mut self.state, seconds);
        }
        self.alarms.tidy();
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
        while let Some(cell) = grid.cells.get(self.next_cell) {
            if !cell.owned_at_start {
                let cost = &grid.tiers[cell.tier].cost;
                if !(self.can_pay(cost)? && self.state.allows(&line.condition)?) {
                    break;
                }
                self.tell(Happening::Bought(Bought::Cell(self.next_cell)));
                self.pay(cost)?;
                self.own(cell);
                self.note_full_unlock(grid);
            }
            self.next_cell += 1;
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
    fn cost_on_offer(&self, &id: &PurchaseId) -> Played<Option<&'g Cost>> {
        let purchase = &self.game.purchases[id];
        let is_on_offer = self.state.is_open(purchase.unlock)
            && self.state[Quantity::Count(Deed::Purchase(id))] < purchase.limit
            && self.state.allows(&purchase.requires)?;
        Ok(is_on_offer.then_some(&purchase.cost))
    }

    fn buy_purchases(&mut self, line: &'g Line<Action>, among: &[PurchaseId], max: &'g Option<Value>) -> Played {
        let mut left = self.limit(max)?;
        while left > 0.0
            && let Some(purchase) = self.cheapest(among.iter().copied(), Self::cost_on_offer)?
            && self.state.allows(&line.condition)?
        {
            self.purchase(purchase)?;
            left -= 1.0;
        }
        Ok(())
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

    fn purchase(&mut self, id: PurchaseId) -> Played {
        let purchase = &self.game.purchases[id];
        self.note_deed(Deed::Purchase(id))?;
        self.tell(Happening::Bought(Bought::Purchase(id)));
        self.pay(&purchase.cost)?;
        self.count_deed(Deed::Purchase(id));
        self.apply(&purchase.then)
    }
}
