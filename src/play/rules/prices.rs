//! Costs: whether they can be paid, and paying them.

use super::*;
use crate::model::*;

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline(always)]
    pub(super) fn can_pay(&mut self, cost: &'g [Price]) -> Played<bool> {
        Ok(self.price_if_affordable(cost)?.is_some())
    }

    /// What its amounts add up to.
    #[inline(always)]
    pub(super) fn price_if_affordable(&mut self, cost: &'g [Price]) -> Played<Option<f64>> {
        let mut sum = 0.0;
        for price in cost {
            let amount = self.value(&price.value)?;
            if !at_least(self.state[price.slot] - price.floor, amount) {
                return Ok(None);
            }
            sum += amount;
        }
        Ok(Some(sum))
    }

    /// The caller has checked that the player can afford it.
    #[inline(always)]
    pub(super) fn pay(&mut self, cost: &'g [Price]) -> Played {
        self.with_amounts(
            cost,
            |price| &price.value,
            #[inline(always)]
            |player, cost, amounts| {
                for (price, &amount) in cost.iter().zip(amounts) {
                    match price.purse {
                        // A replay that forces a condition in a price may find it dearer now.
                        Purse::Stock(account) => player.spend(account, amount.min(player.state[price.slot])),
                        Purse::Variable(id) => player.change_variable(id, |value| (value - amount).max(price.floor))?,
                    }
                }
                Ok(())
            },
        )
    }
}
