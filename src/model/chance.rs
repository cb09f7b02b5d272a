//! Every way in which luck can send a playthrough one way or another. Each way is a branch, which is counted.

use std::sync::Arc;

use super::ids::*;
use super::{Fork, Game, Value};

/// The two branches of something that happens or does not. The second follows the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coin(pub BranchId);

impl Coin {
    #[inline]
    pub fn side(self, happened: bool) -> BranchId {
        self.0 + usize::from(!happened)
    }
}

#[derive(Clone, Debug)]
pub struct Chance {
    pub share: Value,
    pub stream: StreamId,
    pub coin: Coin,
}

/// The odds of some entries against each other. Their branches are in a row, from `first`.
#[derive(Debug)]
pub struct Weights {
    pub values: Vec<Value>,
    pub first: BranchId,
}

impl Weights {
    pub fn branches(&self) -> impl Iterator<Item = BranchId> + use<> {
        let first = self.first;
        (0..self.values.len()).map(move |place| first + place)
    }

    /// `None` if any of them is a formula.
    pub fn fixed(&self) -> Option<Vec<f64>> {
        self.values.iter().map(Value::fixed).collect()
    }
}

/// Where there is a `bool`, it says whether the thing happens.
#[derive(Clone, Debug)]
pub enum Branch {
    Loot(LootId),
    Encounter(EncounterId),
    EncounterComes(TargetId, bool),
    Passes(EncounterId, bool),
    Recruit(TargetId, bool),
    UnitType(UnitId),
    RandomRaid(PolicyId, bool),
    RandomTarget(TargetId),
    Happens(EventId, bool),
    /// A place in the event's `one_of`.
    Entry(EventId, usize),
    /// A `chance()` in the line at this key.
    Written(Arc<str>, bool),
    PlaysAs(PolicyId),
    Quits(bool),
}

/// A range that the rules draw from, or a choice among equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RangeOf {
    LootRolls(TargetId),
    Encounters(TargetId),
    Threshold(TargetId),
    /// A `per_roll`, by the flow that it adds to.
    Units(FlowId),
    Stat(UnitId, StatId),
    Sessions,
    SessionMinutes,
    RandomTarget,
}

impl Game {
    /// `key` is that of the line in which the fork is written, if it is.
    pub fn describe_side(&self, fork: Fork, key: &str, place: usize) -> String {
        let end = if place == 0 { "low" } else { "high" };
        match fork {
            Fork::Coin(Coin(first)) => self.describe(first + place),
            Fork::Weights(id) => self.describe(self.weights[id].first + place),
            Fork::Range(range) => format!("a very {end} draw for {}", self.describe_range(range)),
            Fork::Draw(_) => format!("a very {end} draw in `{key}`"),
            Fork::Condition(_) => {
                format!("the condition in `{key}` {}", if place == 0 { "holding" } else { "failing" })
            }
            Fork::Item(_) => format!("a seldom used item of the list in `{key}`"),
        }
    }

    fn describe_range(&self, range: RangeOf) -> String {
        let of_a_target = |id: TargetId, field: &str| format!("`targets.{}.{field}`", self.targets[id].name);
        match range {
            RangeOf::LootRolls(id) => of_a_target(id, "loot_rolls"),
            RangeOf::Encounters(id) => of_a_target(id, "encounter_count"),
            RangeOf::Threshold(id) => of_a_target(id, "threshold"),
            RangeOf::Units(id) => format!("the `per_roll` of `{}`", self.resources[self.flows[id].resource].name),
            RangeOf::Stat(unit, stat) => format!("`units.{}.stats.{}`", self.units[unit].name, self.stats[stat]),
            RangeOf::Sessions => "`sessions_per_day`".into(),
            RangeOf::SessionMinutes => "`session_minutes`".into(),
            RangeOf::RandomTarget => "the choice of a target".into(),
        }
    }

    /// Such as "`gem` in the loot of `mine`".
    fn describe(&self, branch: BranchId) -> String {
        let (target, raid) = (|id: TargetId| &self.targets[id].name, &self.words.raid);
        let encounter = |id: EncounterId| {
            format!(
                "`{}` at `{}`",
                self.encounter_kinds[self.encounters[id].kind].name,
                target(self.encounters[id].target)
            )
        };
        let either = |happens: bool, yes: &'static str, no: &'static str| if happens { yes } else { no };
        match self.branches[branch] {
            Branch::Loot(id) => {
                format!("`{}` in the loot of `{}`", self.prize_name(&self.loot[id].prize), target(self.loot[id].target))
            }
            Branch::Encounter(id) => format!("meeting {}", encounter(id)),
            Branch::EncounterComes(id, comes) => format!("{} encounter at `{}`", either(comes, "an", "no"), target(id)),
            Branch::Passes(id, passes) => format!("{} {}", either(passes, "passing", "failing"), encounter(id)),
            Branch::Recruit(id, comes) => format!("{} recruit at `{}`", either(comes, "a", "no"), target(id)),
            Branch::UnitType(id) => format!("recruiting `{}`", self.units[id].name),
            Branch::RandomRaid(id, is_random) => {
                format!("{} {raid} under `{}`", either(is_random, "a random", "a planned"), self.policies[id].name)
            }
            Branch::RandomTarget(id) => format!("`{}` as a random target", target(id)),
            Branch::Happens(id, happens) => {
                format!("the event `{}` {}", self.events[id].name, either(happens, "happening", "not happening"))
            }
            Branch::Entry(id, place) => {
                let event = &self.events[id];
                let entry = event.one_of.iter().flat_map(|one_of| one_of.prizes.get(place)).next();
                format!("`{}` from the event `{}`", entry.map_or("", |prize| self.prize_name(prize)), event.name)
            }
            Branch::Written(ref key, comes) => {
                format!("the chance in `{key}` {}", either(comes, "coming up", "failing"))
            }
            Branch::PlaysAs(id) => format!("a `{}` player", self.policies[id].name),
            Branch::Quits(quits) => format!("{} at the end of a day", either(quits, "quitting", "staying")),
        }
    }
}
