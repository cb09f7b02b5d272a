//! An `exchange` line that gives one fixed amount for another, under no condition or a plain one.

use super::gate::Gates;
use crate::model::*;
use crate::play::broken::Played;
use crate::play::rules::at_most;
use crate::play::{Bought, Happening, Observer, Player};

pub struct Trade {
    id: ExchangeId,
    gates: Gates,
    every: Option<Seconds>,
    pay: (Account, f64),
    get: (Account, f64),
    keep: f64,
    max: f64,
}

impl Trade {
    pub(super) fn of(game: &Game, line: &Line<Action>) -> Option<Self> {
        let Action::Exchange { exchange, keep, max } = &line.does else { return None };
        let Exchange { pay, get, every, .. } = &game.exchanges[*exchange];
        let ([pay], [get]) = (&pay[..], &get[..]) else { return None };
        Some(Self {
            gates: Gates::of_condition(game, &line.condition)
                .filter(|_| game.resources[get.account.resource].store.is_none())?,
            id: *exchange,
            every: *every,
            pay: (pay.account, pay.value.fixed()?),
            get: (get.account, get.value.fixed()?),
            keep: keep.fixed()?,
            max: max.as_ref().map_or(Some(f64::INFINITY), Value::fixed)?,
        })
    }
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// After a raid that took this long.
    #[inline(always)]
    pub(in crate::play) fn make(&mut self, trade: &Trade, seconds: Seconds) -> Played {
        let is_open = trade.every.is_none_or(|period| self.state.multiples_reached(period, seconds) > 0);
        if !(is_open && trade.gates.are_open(&self.state.frame().slots.raw)) {
            return Ok(());
        }
        let ((from, each), (to, got)) = (trade.pay, trade.get);
        let trades = at_most(trade.max, self.state[Quantity::Stock(from.resource)] - trade.keep, each);
        self.tell(Happening::Bought(Bought::Trades(trade.id, trades)));
        self.spend(from, trades * each);
        self.gain(to, trades * got)
    }
}
