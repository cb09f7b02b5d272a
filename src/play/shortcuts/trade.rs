//! An `exchange` line that gives one fixed amount for another that has no cap, under no condition but milestones.

use crate::model::*;
use crate::play::rules::at_most;
use crate::play::state::Books;

pub struct Trade {
    pub every: Option<Seconds>,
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
        let mut conjuncts = line.condition.iter().flat_map(|rule| rule.tree.conjuncts());
        let is_plain = conjuncts.all(|part| matches!(part, Condition::Flag(_)));
        (is_plain && game.resources[get.account.resource].store.is_none()).then_some(Self {
            every: *every,
            pay: (pay.account, pay.value.fixed()?),
            get: (get.account, get.value.fixed()?),
            keep: keep.fixed()?,
            max: max.as_ref().map_or(Some(f64::INFINITY), Value::fixed)?,
        })
    }

    /// Returns false, having done nothing, if it might pass the limit on quantities, which is for the rules to say.
    #[inline(always)]
    pub fn make(&self, books: &mut Books) -> bool {
        let trades = |stock: f64| match self.pay {
            (_, 1.0) => (stock - self.keep).max(0.0).min(self.max),
            (_, each) => at_most(self.max, stock - self.keep, each),
        };
        books.swap(self.pay, self.get, trades)
    }
}
