//! How a policy line chooses among the members of a family.

use super::*;
use crate::model::*;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// `price` gives `None` for what is out of the question, and otherwise what its cost adds up to.
    pub(super) fn choose<T: Copy>(
        &mut self,
        choosing: &'g Choosing<T>,
        price: impl Fn(&mut Self, T) -> Played<Option<f64>>,
    ) -> Played<Option<T>> {
        let mut best: Option<(T, f64)> = None;
        for (place, &option) in choosing.among.iter().enumerate() {
            let Some(price) = price(self, option)? else { continue };
            if !choosing.conditions.get(place).map_or(Ok(true), |condition| self.state.holds(condition))? {
                continue;
            }
            let rank = match &choosing.prefers {
                Preference::First => return Ok(Some(option)),
                Preference::Cheapest => price,
                Preference::Lowest(scores) => self.value(&scores[place])?,
                Preference::Highest(scores) => -self.value(&scores[place])?,
            };
            if best.is_none_or(|(_, lowest)| !at_least(rank, lowest)) {
                best = Some((option, rank));
            }
        }
        Ok(best.map(|(option, _)| option))
    }

    pub(super) fn choose_among_targets(&mut self, choosing: &'g Choosing<TargetId>) -> Played<Option<TargetId>> {
        self.choose(choosing, |player, id| Ok(player.is_available(&player.game.targets[id])?.then_some(0.0)))
    }

    #[inline(never)]
    pub(super) fn buy_chosen(
        &mut self,
        choosing: &'g Choosing<PurchaseId>,
        line: usize,
        max: &'g Option<Value>,
    ) -> Played {
        let price = |player: &mut Self, id| match player.cost_on_offer(&id)? {
            Some(cost) => player.price_if_affordable(cost),
            None => Ok(None),
        };
        let mut left = self.limit(max)?;
        while left > 0.0
            && self.caches.may_be_on_offer(line, &self.state)
            && let Some(purchase) = self.choose(choosing, price)?
        {
            self.purchase(purchase)?;
            left -= 1.0;
        }
        Ok(())
    }

    /// Buys for as long as it can pay for its choice. Returns whether it then has a choice that it cannot pay for.
    #[inline(never)]
    pub(super) fn is_saving_for_chosen(&mut self, choosing: &'g Choosing<PurchaseId>, line: usize) -> Played<bool> {
        while self.caches.may_be_on_offer(line, &self.state)
            && let Some(purchase) = self.choose(choosing, |player, id| Ok(player.cost_on_offer(&id)?.map(|_| 0.0)))?
        {
            if !self.can_pay(&self.game.purchases[purchase].cost)? {
                self.tell(Happening::Saving(purchase));
                return Ok(true);
            }
            self.purchase(purchase)?;
        }
        Ok(false)
    }
}
