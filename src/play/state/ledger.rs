//! The only code that changes a stock. It records the source or the sink as it does.

use super::State;
use super::loot_accounts::{LootAccounts, Overfull};
use crate::model::*;
use crate::play::broken::{Played, too_much};
use crate::play::{Happening, Observer, Player};

const MOST: f64 = limits::QUANTITY as f64;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Whatever does not fit under the cap is wasted.
    #[inline(always)]
    pub(in crate::play) fn gain(&mut self, account: Account, units: f64) -> Played {
        if self.enter(account, units, units) { Ok(()) } else { self.overflow(account) }
    }

    /// The stock holds at least this much.
    #[inline(always)]
    pub(in crate::play) fn spend(&mut self, account: Account, units: f64) {
        self.enter(account, units, -units);
    }

    pub(in crate::play) fn set_cap(&mut self, resource: ResourceId, cap: f64, key: impl FnOnce() -> String) -> Played {
        if cap > MOST {
            return Err(too_much(key(), "the cap"));
        }
        let slot = self.game.layout.slot(Quantity::Cap(resource));
        let from = std::mem::replace(&mut self.state.frame.slots[slot], cap);
        self.state.note_change(Quantity::Cap(resource));
        self.tell(Happening::Changed { slot, from, to: cap });
        self.waste_excess(resource);
        Ok(())
    }

    /// Returns whether the stock is within its cap.
    #[inline(always)]
    fn enter(&mut self, account: Account, units: f64, change: f64) -> bool {
        let (stock, cap) = Layout::stock_and_cap(&mut self.state.frame.slots.raw, account.resource);
        *stock += change;
        let fits = *stock <= cap;
        self.state.flows[account.flow] += units;
        self.state.note_change(Quantity::Stock(account.resource));
        self.tell(Happening::Moved(account.flow, units));
        fits
    }

    /// After a gain that took the stock past its cap.
    #[cold]
    pub(in crate::play) fn overflow(&mut self, Account { flow, resource }: Account) -> Played {
        let Resource { name, store, .. } = &self.game.resources[resource];
        if store.is_none() && self.state[Quantity::Stock(resource)] > MOST {
            return Err(too_much(source_key(self.game, self.game.flows[flow]), name));
        }
        self.waste_excess(resource);
        if self.state.flows[flow] > MOST { Err(total_too_large(self.game, self.game.flows[flow])) } else { Ok(()) }
    }

    #[inline(always)]
    fn waste_excess(&mut self, resource: ResourceId) {
        let excess = self.state[Quantity::Stock(resource)] - self.state[Quantity::Cap(resource)];
        if let Some(store) = self.game.resources[resource].store.filter(|_| excess > 0.0) {
            self.spend(Account { flow: store.waste, resource }, excess);
        }
    }
}

#[cold]
fn total_too_large(game: &Game, Flow { resource, column, .. }: Flow) -> Box<Fault> {
    let name = &game.resources[resource].name;
    too_much(format!("resources.{name}"), &format!("`total.{}.{name}`", column.name()))
}

/// Where a source is written, as nearly as its account says.
fn source_key(game: &Game, Flow { resource, party, column, .. }: Flow) -> String {
    let (resource, name) = (&game.resources[resource].name, party.name(game));
    match (party, column) {
        (Party::Target(_), Column::Looted) => format!("targets.{name}.loot.{resource}"),
        (Party::Exchange(_), _) => format!("exchanges.{name}.get.{resource}"),
        (Party::PerHour, _) => format!("resources.{resource}.per_hour"),
        _ => format!("{}s.{name}", party.kind()),
    }
}

impl State<'_> {
    /// A gain for each of the first accounts. What does not fit is left for [`Player::overflow`].
    #[inline(always)]
    pub(in crate::play) fn fill<const N: usize>(&mut self, accounts: &LootAccounts, units: [f64; N]) -> Overfull {
        let (first, mut overfull) = (accounts.first_flow.index(), Overfull(0));
        self.flows.raw[first..first + N].iter_mut().zip(units).for_each(|(flow, units)| *flow += units);
        for (place, (&resource, units)) in accounts.resources.iter().zip(units).enumerate() {
            let (stock, cap) = Layout::stock_and_cap(&mut self.frame.slots.raw, resource);
            *stock += units;
            if *stock > cap {
                std::hint::cold_path();
                overfull.0 |= 1 << place;
            }
        }
        if self.term_readers.are_any() {
            accounts.resources.iter().for_each(|&resource| self.note_change(Quantity::Stock(resource)));
        }
        overfull
    }

    /// Sums the flows into each resource's totals.
    pub(in crate::play) fn close_books(&mut self) -> Played {
        self.totals.raw.fill(Default::default());
        for (flow, units) in self.game.flows.iter().zip(&self.flows) {
            let total = &mut self.totals[flow.resource][flow.column as usize];
            *total += units;
            if *total > MOST {
                return Err(total_too_large(self.game, *flow));
            }
        }
        Ok(())
    }

    pub fn moved(&self, flow: FlowId) -> u64 {
        as_count(self.flows[flow])
    }

    /// Once the playthrough has ended.
    pub(super) fn total(&self, column: Column, resource: ResourceId) -> f64 {
        if column == Column::Final { self[Quantity::Stock(resource)] } else { self.totals[resource][column as usize] }
    }
}
