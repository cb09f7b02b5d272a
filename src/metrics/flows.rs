//! Where each resource comes from and where it goes.

use super::Results;
use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Party {
    Start,
    Target(TargetId),
    Exchange(ExchangeId),
    Station(StationId),
    Grid,
    Upkeep,
    Waste,
}

impl Party {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Target(_) => "target",
            Self::Exchange(_) => "exchange",
            Self::Station(_) => "station",
            Self::Grid => "grid",
            Self::Upkeep => "upkeep",
            Self::Waste => "waste",
        }
    }

    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Target(id) => &game.targets[id].name,
            Self::Exchange(id) => &game.exchanges[id].name,
            Self::Station(id) => &game.stations[id].name,
            _ => self.kind(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub resource: ResourceId,
    pub is_source: bool,
    pub party: Party,
    /// Units in an average playthrough.
    pub mean: f64,
}

impl Results {
    /// Every flow that the game allows, by resource, sources first. Sources less sinks is the final stock.
    pub fn flows(&self, game: &Game) -> Vec<Flow> {
        let (tally, playthroughs) = (self.tally(), self.playthroughs() as f64);
        let total = |counter| self.distribution(Series::Total(counter)).total();
        let bought = |milestone| self.count(Event::Reached(milestone)) as f64;
        let mut flows: Vec<Flow> = Vec::new();
        let mut add = |is_source, party, amounts: &[(ResourceId, i64)], times: f64| {
            let mean = |each: i64| each as f64 * times / playthroughs;
            flows.extend(amounts.iter().map(|&(resource, each)| Flow { resource, is_source, party, mean: mean(each) }));
        };
        for (id, resource) in game.resources.iter_enumerated().filter(|(_, resource)| resource.start > 0) {
            add(true, Party::Start, &[(id, resource.start)], playthroughs);
        }
        for (id, loot) in game.loot.iter_enumerated() {
            add(true, Party::Target(loot.target), &[(loot.resource, 1)], tally.loot[id].per_raid.total());
        }
        for (id, target) in game.targets.iter_enumerated() {
            add(false, Party::Target(id), &target.cost, total(Counter::RaidsOn(id)));
        }
        for (id, exchange) in game.exchanges.iter_enumerated() {
            add(true, Party::Exchange(id), &exchange.get, tally.trades[id].approximate());
            add(false, Party::Exchange(id), &exchange.pay, tally.trades[id].approximate());
        }
        for (id, station) in game.stations.iter_enumerated() {
            station.tiers.iter().for_each(|tier| add(false, Party::Station(id), &tier.cost, bought(tier.milestone)));
        }
        if let Some(grid) = &game.grid {
            let paid = grid.for_sale().fold(0.0, |paid, cell| paid + cell.cost as f64 * bought(cell.milestone));
            add(false, Party::Grid, &[(grid.paid_in, 1)], paid);
        }
        for &(resource, _) in game.upkeep.iter().flat_map(|upkeep| &upkeep.per_unit) {
            add(false, Party::Upkeep, &[(resource, 1)], tally.upkeep[resource].approximate());
        }
        for station in &game.stations {
            add(false, Party::Waste, &[(station.stores, 1)], total(Counter::Resource(Ledger::Wasted, station.stores)));
        }

        flows.sort_by_key(|flow| (flow.resource, !flow.is_source));
        flows.dedup_by(|later, first| {
            let same = (later.resource, later.is_source, later.party) == (first.resource, first.is_source, first.party);
            first.mean += if same { later.mean } else { 0.0 };
            same
        });
        flows
    }
}
