//! The totals of each resource. They follow from counts that are kept anyway, so raids do not have to update them.

use super::Player;
use super::fault::{Broken, Played};
use super::state::Account;
use crate::model::ResourceId;
use crate::model::limits::QUANTITY;

impl Player<'_> {
    /// Brings the totals in the state up to date.
    pub(super) fn close_books(&mut self) {
        let (game, state) = (self.game, &mut self.state);
        for account in &mut state.accounts {
            (account.looted, account.traded, account.spent) = (0, 0, account.upkeep + account.purchases);
        }
        let add =
            |total: &mut i64, each: i64, times: u64| *total = total.saturating_add(each.saturating_mul(times as i64));
        for site in self.sites.iter().flatten() {
            let visits = state[site.visits] as u64;
            if visits > 0 {
                site.record(state);
                game.loot_of(site.id)
                    .for_each(|(id, loot)| add(&mut state.accounts[loot.resource].looted, 1, state.takings[id].units));
                site.target
                    .cost
                    .iter()
                    .for_each(|&(resource, each)| add(&mut state.accounts[resource].spent, each, visits));
            }
        }
        for (exchange, &times) in game.exchanges.iter().zip(&state.trades).filter(|(_, times)| **times > 0) {
            exchange.pay.iter().for_each(|&(resource, each)| add(&mut state.accounts[resource].spent, each, times));
            exchange.get.iter().for_each(|&(resource, each)| add(&mut state.accounts[resource].traded, each, times));
        }
    }

    /// No total can pass the limit before all inflows together do, so until then one test stands for all.
    #[inline(always)]
    pub(super) fn check_totals(&mut self) -> Played {
        if self.state.inflow > QUANTITY { self.audit() } else { Ok(()) }
    }

    #[cold]
    fn audit(&mut self) -> Played {
        self.state.inflow = QUANTITY + 1;
        self.close_books();
        let too_much = |(id, account): (ResourceId, &Account)| {
            let totals = [("looted", account.looted), ("traded", account.traded), ("spent", account.spent)];
            let (total, _) = totals.into_iter().find(|&(_, amount)| amount > QUANTITY)?;
            let name = &self.game.resources[id].name;
            Some(Broken::too_much(format!("resources.{name}"), &format!("`total.{total}.{name}`")))
        };
        self.state.accounts.iter_enumerated().find_map(too_much).map_or(Ok(()), Err)
    }
}
