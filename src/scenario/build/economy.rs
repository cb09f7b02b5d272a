//! Resources, stations, upkeep and exchanges.

use index_vec::IndexVec;

use super::Builder;
use super::cursor::At;
use crate::model::*;
use crate::words::whole;

/// Tiers of all stations together. One ladder can be shared by many stations.
const MOST_UPGRADES: usize = 8 * limits::ENTRIES;

impl Builder<'_> {
    /// Leaves out amounts of zero.
    pub(super) fn amounts(&mut self, at: &At) -> Amounts {
        let entries = self.names.resources.keys(at, self.problems).into_iter();
        entries.map(|(resource, amount)| (resource, amount.quantity())).filter(|&(_, amount)| amount > 0).collect()
    }

    pub(super) fn resources(&mut self, stations: &IndexVec<StationId, Station>) -> IndexVec<ResourceId, Resource> {
        let resource =
            |(name, at): (&str, At)| Resource { name: name.into(), start: at.at("start").quantity(), station: None };
        let mut resources: IndexVec<ResourceId, Resource> = self.root.at("resources").named().map(resource).collect();
        for (id, (name, at)) in stations.indices().zip(self.root.at("stations").named()) {
            let Some(stored) = at.get("stores").text().and_then(|name| self.names.resources.get(name)) else {
                continue;
            };
            let resource = &mut resources[stored];
            if let Some(other) = resource.station.replace(id) {
                let does =
                    format!("names `{}`, which the station `{}` stores already", resource.name, stations[other].name);
                self.refuse_with(&at.at("stores"), &does, "a resource has one station at most");
            } else if let Some(cap) = at.get("cap").whole().filter(|&cap| resource.start as u64 > cap) {
                let does =
                    format!("is {}, above the cap of {} in `stations.{name}.cap`", whole(resource.start), whole(cap));
                let help = format!("lower the start, or raise the cap at {}", at.get("cap").origin.shown_place());
                self.refuse_with(&self.root.at("resources").at(&resource.name).at("start"), &does, help);
            }
        }
        resources
    }

    /// Also returns the milestone `all_upgrades`, where there are tiers.
    pub(super) fn stations(&mut self) -> (IndexVec<StationId, Station>, Option<MilestoneId>) {
        let shared = self.root.find("upgrades.tiers");
        let shared_ladder = self.ladder(&shared);
        let (mut stations, mut upgrades) = (IndexVec::<StationId, Station>::new(), 0);
        for (name, at) in self.root.at("stations").named() {
            let own = at.at("tiers");
            let (mut ladder, list) =
                if own.is_absent() { (shared_ladder.clone(), &shared) } else { (self.ladder(&own), &own) };
            upgrades += ladder.len();
            if upgrades > MOST_UPGRADES {
                self.refuse(
                    &at,
                    &format!("takes the tiers of all stations past the limit of {}", whole(MOST_UPGRADES as u64)),
                );
                (upgrades, self.has_gaps) = (upgrades - std::mem::take(&mut ladder).len(), true);
            }
            let id = stations.next_idx();
            let tier = |((cost, cap_increase), number)| {
                let milestone =
                    self.milestones.add(format!("upgrade.{name}.{number}"), MilestoneKind::Upgrade(id, number));
                Tier { cost, cap_increase, milestone }
            };
            let tiers = ladder.into_iter().zip(1..).map(tier).collect();
            let stores = self.names.resources.value(&at.at("stores"), self.problems);
            self.has_gaps |= stores.is_none();
            let (stores, cap) = (stores.unwrap_or(0.into()), at.at("cap").quantity());
            stations.push(Station { name: name.into(), stores, cap, tiers, tiers_key: list.key.clone() });
        }
        (stations, (upgrades > 0).then(|| self.milestones.add("all_upgrades".into(), MilestoneKind::AllUpgrades)))
    }

    fn ladder(&mut self, tiers: &At) -> Vec<(Amounts, i64)> {
        self.has_gaps |= tiers.is_invalid();
        tiers.listed().map(|tier| (self.amounts(&tier.at("cost")), tier.at("cap").quantity())).collect()
    }

    pub(super) fn upkeep(&mut self) -> Option<Upkeep> {
        let at = self.root.at("upkeep");
        let per_unit = self.amounts(&at.at("per_unit"));
        Some(Upkeep {
            every: at.at("every_minutes").seconds()?,
            per_unit,
            desert_after: at.get("desert_after").whole(),
        })
    }

    pub(super) fn exchanges(&mut self) -> IndexVec<ExchangeId, Exchange> {
        self.root.at("exchanges").named().map(|(name, at)| self.exchange(name, &at)).collect()
    }

    fn exchange(&mut self, name: &str, at: &At) -> Exchange {
        let (pay, get) = (at.at("pay"), at.at("get"));
        for side in [&pay, &get].into_iter().filter(|side| side.is_table() && side.entries().next().is_none()) {
            self.refuse(side, "needs at least one resource");
        }
        for (_, both) in get.named().filter(|(resource, _)| !pay.get(resource).is_absent()) {
            self.refuse_with(&both, "is in `pay` too", "write only what is gained or lost in all, on one side");
        }
        Exchange {
            name: name.into(),
            pay: self.amounts(&pay),
            get: self.amounts(&get),
            every: at.at("every_minutes").seconds(),
        }
    }
}
