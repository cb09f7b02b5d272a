//! Resources, variables, stations, upkeep and exchanges.

use index_vec::IndexVec;

use super::builder::Builder;
use super::cursor::At;
use crate::model::*;
use crate::words::exact;

/// Each tier's cost, and what it adds to the cap.
type Ladder = Vec<(Vec<(ResourceId, Value)>, f64)>;

impl<'a> Builder<'a> {
    pub(super) fn variables(&mut self) -> IndexVec<VariableId, Variable> {
        self.each_of("variables", |builder, _, name, at| {
            let min = builder.setting(&at.at("min")).unwrap_or(f64::NEG_INFINITY);
            let max = builder.setting(&at.at("max")).unwrap_or(f64::INFINITY);
            if min > max {
                builder.refuse(&at.at("min"), &format!("is {}, above the `max` of {}", exact(min), exact(max)));
            }
            Variable { name: name.into(), min, max }
        })
    }

    pub(super) fn resources(&mut self, stations: &IndexVec<StationId, Station>) -> IndexVec<ResourceId, Resource> {
        let mut resources: IndexVec<ResourceId, Resource> = self.each_of("resources", |builder, _, name, at| {
            let start = builder.setting(&at.at("start")).unwrap_or(0.0);
            let per_roll = builder.range(&at.at("per_roll")).unwrap_or_default();
            builder.per_roll.push(per_roll);
            Resource { name: name.into(), start, store: None }
        });
        for (id, (name, at)) in stations.indices().zip(self.root.at("stations").named()) {
            let Some(stored) = at.get("stores").text().and_then(|name| self.names.resources.get(name)) else {
                continue;
            };
            let (resource, waste) =
                (&mut resources[stored], self.pool.account(stored, Party::Waste, Column::Wasted).flow);
            if let Some(other) = resource.store.replace(Store { station: id, waste }) {
                let does = format!(
                    "names `{}`, which the station `{}` stores already",
                    resource.name, stations[other.station].name
                );
                self.refuse_with(&at.at("stores"), &does, "a resource has one station at most");
            } else if resource.start > stations[id].cap {
                let does = format!(
                    "is {}, above the cap of {} in `stations.{name}.cap`",
                    exact(resource.start),
                    exact(stations[id].cap)
                );
                let help = format!("lower the start, or raise the cap at {}", at.get("cap").origin.shown_place());
                self.refuse_with(&self.things("resources")[stored.index()].1.at("start"), &does, help);
            }
        }
        resources
    }

    pub(super) fn incomes(&mut self) -> Vec<Income> {
        let mut incomes = Vec::new();
        for section in ["resources", "variables"] {
            let rates: Vec<_> = self.each_of(section, |builder, _, _, at| builder.value(&at.at("per_hour")));
            for (place, per_hour) in rates.into_iter().enumerate() {
                let Some(per_hour) = per_hour else { continue };
                let purse = match section {
                    "resources" => Purse::Stock(self.pool.account(place.into(), Party::PerHour, Column::Granted)),
                    _ => Purse::Variable(place.into()),
                };
                incomes.push(Income { purse, per_hour });
            }
        }
        incomes
    }

    pub(super) fn stations(&mut self) -> IndexVec<StationId, Station> {
        let shared = self.ladder(&self.root.find("upgrades.tiers"));
        let mut stations = IndexVec::<StationId, Station>::new();
        for (name, at) in self.root.at("stations").named() {
            let (id, list) = (stations.next_idx(), self.ladder_of(&at));
            let own = (!at.get("tiers").is_absent()).then(|| self.ladder(&list));
            let tier = |((cost, cap_increase), number): (&(Vec<(_, Value)>, _), usize)| {
                let milestone = self.milestones.find(MilestoneKind::Upgrade(id, number))?;
                let cost =
                    cost.iter().map(|(resource, value)| self.price_in(*resource, Party::Station(id), value.clone()));
                Some(Tier { cost: cost.collect(), cap_increase: *cap_increase, milestone })
            };
            let tiers = own.as_ref().unwrap_or(&shared).iter().zip(1..).map_while(tier).collect();
            let stores = self.names.resources.value(&at.at("stores"), self.problems).unwrap_or(0.into());
            let cap = self.setting(&at.at("cap")).unwrap_or(f64::INFINITY);
            stations.push(Station { name: name.into(), stores, cap, tiers, tiers_key: list.key });
        }
        stations
    }

    fn ladder(&mut self, tiers: &At) -> Ladder {
        tiers
            .listed()
            .map(|tier| (self.resource_values(&tier.at("cost")), self.setting(&tier.at("cap")).unwrap_or(0.0)))
            .collect()
    }

    pub(super) fn upkeep(&mut self) -> Option<Upkeep> {
        let at = self.root.at("upkeep");
        let per_unit = self.amounts(&at.at("per_unit"), Party::Upkeep, Column::Spent);
        let desert_after = self.setting(&at.at("desert_after")).map(|misses| misses as u64);
        Some(Upkeep { every: self.period(&at.at("every_minutes"))?, per_unit, desert_after })
    }

    pub(super) fn exchanges(&mut self) -> IndexVec<ExchangeId, Exchange> {
        self.root
            .at("exchanges")
            .named()
            .enumerate()
            .map(|(id, (name, at))| self.exchange(id.into(), name, &at))
            .collect()
    }

    fn exchange(&mut self, id: ExchangeId, name: &str, at: &At) -> Exchange {
        let (pay, get) = (at.at("pay"), at.at("get"));
        for side in [&pay, &get].into_iter().filter(|side| side.is_table() && side.entries().next().is_none()) {
            self.refuse(side, "needs at least one resource");
        }
        for (_, both) in get.named().filter(|(resource, _)| !pay.get(resource).is_absent()) {
            self.refuse_with(&both, "is in `pay` too", "write only what is gained or lost in all, on one side");
        }
        Exchange {
            name: name.into(),
            pay: self.amounts(&pay, Party::Exchange(id), Column::Spent),
            get: self.amounts(&get, Party::Exchange(id), Column::Traded),
            every: self.period(&at.at("every_minutes")),
        }
    }
}
