//! The economy: resources, stations, units, targets, upkeep and exchanges.

use index_vec::IndexVec;

use super::ids::*;
use super::{Check, Grid, Milestone, Number, Policy, Rule, RunSettings, Slot, SlotLayout, Variable};
use crate::sample::{Range, Share};
use crate::words::{listed, whole};

/// The clock counts whole seconds.
pub type Seconds = u64;

/// Quantities that are paid, or given, all at once.
pub type Amounts = Vec<(ResourceId, i64)>;

#[derive(Debug)]
pub struct Game {
    pub name: String,
    pub run: RunSettings,
    pub layout: SlotLayout,
    pub stats: IndexVec<StatId, String>,
    pub resources: IndexVec<ResourceId, Resource>,
    pub stations: IndexVec<StationId, Station>,
    pub units: IndexVec<UnitId, Unit>,
    pub crew: CrewRules,
    pub encounters: IndexVec<EncounterId, String>,
    pub targets: IndexVec<TargetId, Target>,
    pub loot: IndexVec<LootId, Loot>,
    pub hazards: IndexVec<HazardId, Hazard>,
    pub upkeep: Option<Upkeep>,
    pub exchanges: IndexVec<ExchangeId, Exchange>,
    pub grid: Option<Grid>,
    pub milestones: IndexVec<MilestoneId, Milestone>,
    pub all_upgrades: Option<MilestoneId>,
    pub policies: IndexVec<PolicyId, Policy>,
    pub checks: Vec<Check>,
}

impl Game {
    pub fn loot_of(&self, target: TargetId) -> impl Iterator<Item = (LootId, &Loot)> + Clone {
        self.targets[target].loot.iter().map(|&id| (id, &self.loot[id]))
    }

    pub fn hazards_of(&self, target: TargetId) -> impl Iterator<Item = (HazardId, &Hazard)> + Clone {
        self.targets[target].hazards.iter().map(|&id| (id, &self.hazards[id]))
    }

    pub fn policy_named(&self, name: &str) -> Option<PolicyId> {
        self.policies.binary_search_by(|policy| policy.name.as_str().cmp(name)).ok()
    }

    /// The share of a target's rolls that this entry's weight stands for.
    pub fn configured_share(&self, loot: LootId) -> f64 {
        let entry = &self.loot[loot];
        entry.weight / self.loot_of(entry.target).map(|(_, other)| other.weight).sum::<f64>()
    }

    /// What expressions call a variable.
    pub fn variable_name(&self, slot: Slot) -> String {
        match self.layout.variable(slot) {
            Variable::Raids => "raids".into(),
            Variable::Minutes => "minutes".into(),
            Variable::Recruits => "recruits".into(),
            Variable::Roster => "roster".into(),
            Variable::Cells => "cells".into(),
            Variable::Upgrades => "upgrades".into(),
            Variable::Hidden => String::new(),
            Variable::Stock(resource) => self.resources[resource].name.clone(),
            Variable::Cap(resource) => format!("cap.{}", self.resources[resource].name),
            Variable::RaidsOn(target) => format!("raids.{}", self.targets[target].name),
            Variable::RosterOf(unit) => format!("roster.{}", self.units[unit].name),
            Variable::Tier(station) => format!("tier.{}", self.stations[station].name),
            Variable::Crew(stat) => format!("crew.{}", self.stats[stat]),
            Variable::Reached(milestone) => self.milestones[milestone].name.clone(),
        }
    }

    /// Such as `20 currency and 10 scrap`.
    pub fn spell(&self, amounts: &[(ResourceId, i64)]) -> String {
        let part =
            |&(resource, amount): &(ResourceId, i64)| format!("{} {}", whole(amount), self.resources[resource].name);
        if amounts.is_empty() { "nothing".into() } else { listed(amounts.iter().map(part), "and") }
    }
}

#[derive(Debug)]
pub struct Resource {
    pub name: String,
    pub start: i64,
    pub station: Option<StationId>,
}

#[derive(Debug)]
pub struct Station {
    pub name: String,
    pub stores: ResourceId,
    pub cap: i64,
    pub tiers: Vec<Tier>,
    /// The key path of the list that `tiers` came from.
    pub tiers_key: String,
}

#[derive(Clone, Debug)]
pub struct Tier {
    pub cost: Amounts,
    pub cap_increase: i64,
    pub milestone: MilestoneId,
}

#[derive(Debug)]
pub struct Unit {
    pub name: String,
    pub stats: IndexVec<StatId, Range>,
    pub start: u64,
    pub unlock: Option<MilestoneId>,
    pub first: MilestoneId,
    pub recruit_weight: f64,
    pub auto_pass: Vec<EncounterId>,
}

#[derive(Debug)]
pub struct CrewRules {
    pub size: usize,
    pub max_roster: usize,
    pub extra_rolls: Option<Rule<Number>>,
    pub max_rolls: Option<Rule<Number>>,
}

#[derive(Debug)]
pub struct Target {
    pub name: String,
    pub duration: Seconds,
    pub cost: Amounts,
    pub unlock: Option<MilestoneId>,
    pub loot: Vec<LootId>,
    pub loot_rolls: Range,
    pub hazards: Vec<HazardId>,
    pub encounter_count: Range,
    pub threshold: Range,
    pub recruit_chance: Share,
}

/// One resource in one target's loot table.
#[derive(Debug)]
pub struct Loot {
    pub target: TargetId,
    pub resource: ResourceId,
    pub weight: f64,
    pub per_roll: Range,
}

/// One kind of encounter, as it is met at one target.
#[derive(Debug)]
pub struct Hazard {
    pub target: TargetId,
    pub encounter: EncounterId,
    pub weight: f64,
    pub tests: Vec<StatId>,
    pub loot_lost: Share,
}

#[derive(Debug)]
pub struct Upkeep {
    pub every: Seconds,
    pub per_unit: Amounts,
    pub desert_after: Option<u64>,
}

#[derive(Debug)]
pub struct Exchange {
    pub name: String,
    pub pay: Amounts,
    pub get: Amounts,
    pub every: Option<Seconds>,
}
