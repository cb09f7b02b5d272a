//! The economy: resources, variables, stations, units, targets, upkeep and exchanges.

use std::sync::Arc;

use index_vec::IndexVec;

use super::*;
use crate::words::{counted, listed, readable, whole};

#[derive(Debug)]
pub struct Game {
    pub name: String,
    pub words: Words,
    pub run: RunSettings,
    pub layout: Layout,
    pub stats: IndexVec<StatId, String>,
    pub resources: IndexVec<ResourceId, Resource>,
    pub variables: IndexVec<VariableId, Variable>,
    pub incomes: Vec<Income>,
    pub stations: IndexVec<StationId, Station>,
    pub units: IndexVec<UnitId, Unit>,
    pub crew: CrewRules,
    pub encounter_kinds: IndexVec<EncounterKindId, EncounterKind>,
    pub targets: IndexVec<TargetId, Target>,
    pub loot: IndexVec<LootId, Loot>,
    pub encounters: IndexVec<EncounterId, Encounter>,
    pub upkeep: Option<Upkeep>,
    pub exchanges: IndexVec<ExchangeId, Exchange>,
    pub events: IndexVec<EventId, Event>,
    pub purchases: IndexVec<PurchaseId, Purchase>,
    pub queues: IndexVec<QueueId, Queue>,
    /// Whether a purchase takes time, or an effect runs an event later.
    pub can_have_jobs: bool,
    pub grid: Option<Grid>,
    pub calendar: Option<Calendar>,
    pub milestones: IndexVec<MilestoneId, Milestone>,
    pub all_upgrades: Option<MilestoneId>,
    /// `None` if nobody can quit, or the scenario has a milestone of its own by that name.
    pub quit: Option<MilestoneId>,
    pub measures: IndexVec<MeasureId, Measure>,
    pub policies: IndexVec<PolicyId, Policy>,
    pub checks: Vec<Check>,
    pub report: ReportPlan,
    pub families: IndexVec<FamilyId, Family>,
    pub random_target: RandomTarget,
    pub flows: IndexVec<FlowId, Flow>,
    /// Those that are the value of a field.
    pub formulas: IndexVec<FormulaId, Arc<Formula>>,
    pub aggregates: IndexVec<AggregateId, Arc<Aggregate>>,
    pub weights: IndexVec<WeightsId, Weights>,
    pub branches: IndexVec<BranchId, Branch>,
    /// What each stream's name comes to as a number.
    pub streams: IndexVec<StreamId, u64>,
    /// How often expressions name each slot, or a formula that reads it.
    pub mentions: IndexVec<Slot, usize>,
    /// The key of each expression that reads a list, with the place in it if that is fixed.
    pub list_reads: Vec<(String, Option<f64>)>,
}

impl Game {
    pub fn is_read(&self, slot: Slot) -> bool {
        self.mentions[slot] > 0
    }

    pub fn loot_of(&self, target: TargetId) -> impl Iterator<Item = (LootId, &Loot)> + Clone {
        self.targets[target].loot.iter().map(|&id| (id, &self.loot[id]))
    }

    /// A target's entries lie side by side.
    #[inline]
    pub fn loot_table(&self, target: &Target) -> &[Loot] {
        target.loot.first().map_or(&[], |first| &self.loot.raw[first.index()..][..target.loot.len()])
    }

    pub fn encounters_of(&self, target: TargetId) -> impl Iterator<Item = (EncounterId, &Encounter)> + Clone {
        self.targets[target].encounters.iter().map(|&id| (id, &self.encounters[id]))
    }

    pub fn encounter_name(&self, id: EncounterId) -> &str {
        &self.encounter_kinds[self.encounters[id].kind].name
    }

    pub fn policy_named(&self, name: &str) -> Option<PolicyId> {
        self.policies.binary_search_by(|policy| policy.name.as_str().cmp(name)).ok()
    }

    /// A mix's parts, or else the policy itself.
    pub fn strategies_of(&self, policy: PolicyId) -> impl Iterator<Item = (PolicyId, &Strategy)> {
        let ids = self.policies[policy].parts().iter().copied().chain([policy]);
        ids.filter_map(|id| Some((id, self.policies[id].strategy()?)))
    }

    pub fn prize_name(&self, prize: &Prize) -> &str {
        match prize {
            Prize::Resource(account, _) => &self.resources[account.resource].name,
            Prize::Event(id) => &self.events[*id].name,
            Prize::Nothing => "nothing",
        }
    }

    pub fn loot_name(&self, id: LootId) -> &str {
        self.prize_name(&self.loot[id].prize)
    }

    /// Events, then purchases.
    pub fn events_and_purchases(&self) -> impl Iterator<Item = EventOrPurchase> + use<> {
        let events = (0..self.events.len()).map(|place| EventOrPurchase::Event(place.into()));
        events.chain((0..self.purchases.len()).map(|place| EventOrPurchase::Purchase(place.into())))
    }

    pub fn name_of(&self, named: EventOrPurchase) -> &str {
        match named {
            EventOrPurchase::Event(id) => &self.events[id].name,
            EventOrPurchase::Purchase(id) => &self.purchases[id].name,
        }
    }

    /// The milestone `first.NAME`.
    pub fn first_of(&self, named: EventOrPurchase) -> MilestoneId {
        match named {
            EventOrPurchase::Event(id) => self.events[id].first,
            EventOrPurchase::Purchase(id) => self.purchases[id].first,
        }
    }

    pub fn has_effect(&self, is_wanted: impl Fn(&Effect) -> bool) -> bool {
        let lists = (self.targets.iter().map(|target| &target.then))
            .chain(self.encounter_kinds.iter().flat_map(|kind| [&kind.on_pass, &kind.on_fail]))
            .chain(self.events.iter().flat_map(|event| [&event.then, &event.otherwise]))
            .chain(self.purchases.iter().map(|purchase| &purchase.then));
        lists.flatten().any(|line| is_wanted(&line.does))
    }

    pub fn can_quit(&self) -> bool {
        self.calendar.is_some() || self.has_effect(|effect| matches!(effect, Effect::Quit))
    }

    /// What a slot can hold in any game, however it is played.
    pub fn widest_bounds(&self, slot: Slot) -> Bounds {
        match self.layout.quantity(slot) {
            Quantity::Variable(id) => (self.variables[id].min, self.variables[id].max),
            Quantity::Reached(_) => (0.0, 1.0),
            _ => (0.0, f64::INFINITY),
        }
    }

    /// Such as `20 currency and 10 scrap`.
    pub fn spell(&self, amounts: impl IntoIterator<Item = (Slot, f64)>) -> String {
        let parts = amounts
            .into_iter()
            .map(|(slot, amount)| format!("{} {}", readable(amount), self.words.shown(self.layout.name(slot))));
        Some(listed(parts, "and")).filter(|text| !text.is_empty()).unwrap_or("nothing".into())
    }

    /// The purchase itself and its queue. Empty if it takes no time.
    pub fn owners_of_job(&self, id: PurchaseId) -> impl Iterator<Item = JobsOf> + use<> {
        let queue = self.purchases[id].timer.as_ref().map(|timer| timer.queue);
        queue.into_iter().flat_map(move |queue| [JobsOf::Purchase(id)].into_iter().chain(queue.map(JobsOf::Queue)))
    }

    pub fn name_of_jobs(&self, of: JobsOf) -> &str {
        match of {
            JobsOf::Queue(id) => &self.queues[id].name,
            JobsOf::Purchase(id) => &self.purchases[id].name,
        }
    }
}

impl Party {
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Target(id) => &game.targets[id].name,
            Self::Exchange(id) => &game.exchanges[id].name,
            Self::Station(id) => &game.stations[id].name,
            Self::Encounter(id) => &game.encounter_kinds[id].name,
            Self::Event(id) => &game.events[id].name,
            Self::Purchase(id) => &game.purchases[id].name,
            Self::Grid | Self::Upkeep | Self::PerHour | Self::Waste => self.kind(),
        }
    }
}

/// What people read in place of "raid", "raids" and the names of things.
#[derive(Debug)]
pub struct Words {
    pub raid: String,
    pub raids: String,
    /// Such as `Miner's Lamp` for `miners_lamp`.
    pub names: std::collections::BTreeMap<String, String>,
}

impl Words {
    /// A thing's name as people read it. Files and metrics keep the name itself.
    pub fn shown<'a>(&'a self, name: &'a str) -> &'a str {
        self.names.get(name).map_or(name, String::as_str)
    }

    /// Such as `1 pull` or `2,000 pulls`.
    pub fn counted(&self, raids: u64) -> String {
        if raids == 1 { counted(1, &self.raid) } else { format!("{} {}", whole(raids), self.raids) }
    }
}

#[derive(Debug)]
pub struct Resource {
    pub name: String,
    pub start: f64,
    pub store: Option<Store>,
}

/// What caps a resource, and where its excess is counted.
#[derive(Clone, Copy, Debug)]
pub struct Store {
    pub station: StationId,
    pub waste: FlowId,
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    /// Either may be infinite.
    pub min: f64,
    pub max: f64,
}

impl Variable {
    /// Between its `min` and `max`.
    #[inline]
    pub fn hold(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }
}

/// A `per_hour`.
#[derive(Debug)]
pub struct Income {
    pub purse: Purse,
    pub per_hour: Value,
}

#[derive(Debug)]
pub struct Station {
    pub name: String,
    pub stores: ResourceId,
    pub cap: f64,
    pub tiers: Vec<Tier>,
    /// The key path of the list that `tiers` came from.
    pub tiers_key: String,
}

#[derive(Debug)]
pub struct Tier {
    pub cost: Cost,
    pub cap_increase: f64,
    pub milestone: MilestoneId,
}

#[derive(Debug)]
pub struct Unit {
    pub name: String,
    pub stats: IndexVec<StatId, RangeValue>,
    pub start: u64,
    pub unlock: Option<MilestoneId>,
    pub first: MilestoneId,
    pub auto_pass: Vec<EncounterKindId>,
    /// For the stats of those who are not recruits.
    pub stream: StreamId,
}

#[derive(Debug)]
pub struct CrewRules {
    pub size: Value,
    pub max_roster: Value,
    pub extra_rolls: Value,
    pub max_rolls: Option<Value>,
    /// Each unit type's `recruit_weight`.
    pub recruit_weights: WeightsId,
    /// For the type and the stats of each recruit.
    pub recruits: StreamId,
    pub random_crews: StreamId,
}

#[derive(Debug)]
pub struct RandomTarget {
    pub stream: StreamId,
    /// The branch of the first target. The others follow it.
    pub first: BranchId,
}

#[derive(Debug)]
pub struct Target {
    pub name: String,
    pub minutes: Value,
    pub cost: Cost,
    pub unlock: Option<MilestoneId>,
    pub requires: Option<Rule<Condition>>,
    pub loot: Vec<LootId>,
    pub loot_weights: WeightsId,
    pub loot_rolls: RangeValue,
    /// One draw for each visit gives its rolls, its encounters and its loot.
    pub stream: StreamId,
    pub encounters: Vec<EncounterId>,
    pub encounter_weights: WeightsId,
    pub encounter_count: RangeValue,
    /// `None` if it is always 1.
    pub encounter_chance: Option<Chance>,
    pub threshold: RangeValue,
    /// The stats that the `best` crew is scored by here, and the unit types that auto-pass something.
    pub scored: Vec<StatId>,
    pub passers: Vec<UnitId>,
    pub recruit: Chance,
    pub then: Effects,
}

/// One entry of one target's loot table.
#[derive(Debug)]
pub struct Loot {
    pub target: TargetId,
    pub prize: Prize,
    pub branch: BranchId,
    /// The share of the rolls that its weight stands for. `None` if the weights change in play.
    pub configured_share: Option<f64>,
}

#[derive(Debug)]
pub struct EncounterKind {
    pub name: String,
    pub loot_lost: Value,
    pub on_pass: Effects,
    pub on_fail: Effects,
}

/// One kind of encounter, as it is met at one target.
#[derive(Debug)]
pub struct Encounter {
    pub target: TargetId,
    pub kind: EncounterKindId,
    pub tests: Vec<StatId>,
    pub passes: Coin,
}

#[derive(Debug)]
pub struct Upkeep {
    pub every: Seconds,
    pub per_unit: Vec<Amount>,
    pub desert_after: Option<u64>,
}

#[derive(Debug)]
pub struct Exchange {
    pub name: String,
    pub pay: Vec<Amount>,
    pub get: Vec<Amount>,
    pub every: Option<Seconds>,
}
