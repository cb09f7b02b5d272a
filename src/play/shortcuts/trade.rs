//! An `exchange` line that gives one fixed amount for another, under no condition or a plain one.

use super::gate::Gates;
use crate::model::*;
use crate::play::State;
use crate::play::rules::at_most;

pub struct Trade {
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
            every: *every,
            pay: (pay.account, pay.value.fixed()?),
            get: (get.account, get.value.fixed()?),
            keep: keep.fixed()?,
            max: max.as_ref().map_or(Some(f64::INFINITY), Value::fixed)?,
        })
    }

    /// After a raid that took this long. Returns the account that it took past its limit, if it did.
    #[inline(never)]
    pub fn make(&self, state: &mut State, seconds: Seconds) -> Option<Account> {
        let is_open = self.every.is_none_or(|period| state.multiples_reached(period, seconds) > 0);
        if !is_open || !self.gates.are_open(&state.frame().slots.raw) {
            return None;
        }
        let ((from, each), (to, got)) = (self.pay, self.get);
        let trades = at_most(self.max, state[Quantity::Stock(from.resource)] - self.keep, each);
        let mut books = state.books();
        books.enter(from, trades * each, -trades * each);
        (!books.enter(to, trades * got, trades * got)).then_some(to)
    }
}
