//! An `exchange` line of step 9.

use super::*;
use crate::model::*;
use crate::play::state::Timed;

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn exchange(
        &mut self,
        line: &'g Line<Action>,
        id: ExchangeId,
        keep: &'g Value,
        max: &'g Option<Value>,
    ) -> Played {
        let Exchange { pay, get, every, .. } = &self.game.exchanges[id];
        let is_open = every.is_none() || self.state.agenda.is_due(Timed::Exchange(id));
        if !(is_open && self.state.allows(&line.condition)?) {
            return Ok(());
        }
        let (keep, max) = (self.value(keep)?, self.limit(max)?);
        self.with_amounts(
            pay,
            |it| &it.value,
            #[inline(always)]
            |player, pay, paid| {
                player.with_amounts(
                    get,
                    |it| &it.value,
                    #[inline(always)]
                    |player, get, got| player.trade(id, pay.iter().zip(paid), get.iter().zip(got), keep, max),
                )
            },
        )
    }

    /// As many whole times as it can, and never past a cap.
    #[inline(always)]
    fn trade<'a, Side>(&mut self, id: ExchangeId, pay: Side, get: Side, keep: f64, max: f64) -> Played
    where
        Side: Iterator<Item = (&'a Amount, &'a f64)> + Clone,
    {
        let mut trades = max;
        for (Amount { account, .. }, &each) in pay.clone() {
            trades = at_most(trades, self.state[Quantity::Stock(account.resource)] - keep, each);
        }
        for (&Amount { account: Account { resource, .. }, .. }, &each) in get.clone() {
            if self.game.resources[resource].store.is_some() {
                trades =
                    at_most(trades, self.state[Quantity::Cap(resource)] - self.state[Quantity::Stock(resource)], each);
            }
        }
        self.tell(Happening::Bought(Bought::Trades(id, trades)));
        for (amount, each) in pay {
            self.spend(amount.account, trades * each);
        }
        for (amount, each) in get {
            self.gain(amount.account, trades * each)?;
        }
        Ok(())
    }
}

/// No more `trades` than `each` goes into `amount`. Whole numbers up to 10^15 divide finely enough for this to be exact.
fn at_most(trades: f64, amount: f64, each: f64) -> f64 {
    let times = floor(if amount > 0.0 { amount } else { 0.0 } / each);
    if times < trades { times } else { trades }
}
