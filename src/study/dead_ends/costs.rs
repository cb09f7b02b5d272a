//! Prices that can never be paid, and trades that can never fit.

use super::Inspector;
use super::amounts::*;
use crate::model::description::Thing;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::readable;

impl Inspector<'_> {
    pub(super) fn unpayable_costs(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let tiers = game.stations.indices().filter_map(|station| self.blocked_tier(station));
        let targets = game.targets.iter().filter_map(|Target { name, cost, .. }| {
            self.blocked(&self.raid_on(name), &format!("targets.{name}.cost"), least_cost(game, cost))
        });
        let purchases = game.purchases.iter().filter_map(|Purchase { name, cost, .. }| {
            self.blocked(&format!("the purchase `{name}`"), &format!("purchases.{name}.cost"), least_cost(game, cost))
        });
        let exchanges = game.exchanges.iter().filter_map(|exchange| self.blocked_exchange(exchange));
        tiers.chain(self.blocked_cell()).chain(targets).chain(exchanges).chain(purchases).collect()
    }

    pub(super) fn raid_on(&self, target: &str) -> String {
        let raid = &self.game.words.raid;
        format!("{} {raid} on `{target}`", if raid.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
    }

    /// `table` is where the cost is written.
    pub(super) fn blocked(&self, what: &str, table: &str, cost: Vec<Due>) -> Option<Diagnostic> {
        self.reach.shortfall(cost).map(|due| self.too_dear(what, &self.key_in(table, due), due))
    }

    pub(super) fn key_in(&self, table: &str, due: Due) -> String {
        format!("{table}.{}", self.game.layout.name(due.slot))
    }

    /// `what` needs more of something than there can ever be. `key` is where that amount is written.
    fn too_dear(&self, what: &str, key: &str, due: Due) -> Diagnostic {
        let (game, name) = (self.game, self.game.layout.name(due.slot));
        let needs =
            format!("{what} needs {}{} {name}", if due.is_fixed { "" } else { "at least " }, readable(due.amount));
        let most = (self.reach.bounds(due.slot).1 - due.floor).max(0.0);
        if !self.reach.has_source(due.slot) {
            let message = match most {
                0.0 => format!("{needs}, but {name} has no source"),
                _ => format!("{needs} in all, but {name} has no source beyond the {} at the start", readable(most)),
            };
            return self.no_source(key, due.slot, message);
        }
        let store =
            if let Quantity::Stock(id) = game.layout.quantity(due.slot) { game.resources[id].store } else { None };
        let (limit, remedy) = match store.map(|store| &game.stations[store.station].name) {
            Some(station) => (
                format!("{name} is capped at {} by then", readable(most)),
                format!("raise `stations.{station}.cap` or what its tiers add"),
            ),
            None => (format!("there is never more than {} to spend", readable(most)), format!("let {name} go higher")),
        };
        self.warn(Warning::CostAboveCap, key, format!("{needs}, but {limit}"))
            .help(format!("lower the cost, or {remedy}"))
    }

    pub(super) fn no_source(&self, key: &str, slot: Slot, message: String) -> Diagnostic {
        let name = self.game.layout.name(slot);
        let places = if self.game.layout.is_whole(slot) { "a `loot`, a `get`, an effect" } else { "an effect" };
        let help = format!(
            "nothing that can happen gives {name}. Give it in {places} or `per_hour`, or see what blocks those that do"
        );
        self.warn(Warning::NoSource, key, message).help(help)
    }

    fn blocked_tier(&self, id: StationId) -> Option<Diagnostic> {
        let station = &self.game.stations[id];
        let (place, due) = self.reach.unpayable_stage(&self.descriptions[Thing::Station(id)])?;
        let key = self.key_in(&format!("{}.{}.cost", station.tiers_key, place + 1), due);
        Some(self.too_dear(&format!("tier {} of `{}`", place + 1, station.name), &key, due))
    }

    fn blocked_cell(&self) -> Option<Diagnostic> {
        let grid = self.game.grid.as_ref()?;
        let (place, due) = self.reach.unpayable_stage(&self.descriptions[Thing::Grid])?;
        let cell = grid.for_sale().nth(place)?;
        let key = format!("grid.tiers.{}.cost", grid.tiers[cell.tier].name);
        Some(self.too_dear(&format!("cell {}", cell.square.label()), &key, due))
    }

    fn blocked_exchange(&self, exchange: &Exchange) -> Option<Diagnostic> {
        let (what, table) = (format!("the exchange `{}`", exchange.name), format!("exchanges.{}", exchange.name));
        let Some((given, cap)) = self.reach.overfilled_by(exchange) else {
            return self.blocked(&what, &format!("{table}.pay"), least_amounts(self.game, &exchange.pay));
        };
        let amount = self.game.spell([(given.slot, given.amount)]);
        let at_least = if given.is_fixed { "" } else { "at least " };
        let message =
            format!("{what} gives {at_least}{amount}, which can never fit under the cap of {}", readable(cap));
        let warning = self.warn(Warning::ExchangeNeverFits, &self.key_in(&format!("{table}.get"), given), message);
        Some(warning.help("make one trade smaller, or raise the cap"))
    }
}
