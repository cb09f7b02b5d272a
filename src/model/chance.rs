//! Every way in which luck can send a playthrough one way or another. Each way is a branch, which is counted.

use std::sync::Arc;

use super::ids::*;
use super::{Game, Value};

/// The two branches of something that happens or does not. The second follows the first.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// A `chance()` or a comparison with a draw, in the line at this key.
    Written(Arc<str>, bool),
    PlaysAs(PolicyId),
    Quits(bool),
}

impl Game {
    /// For a side of a [`Coin`].
    pub fn other_side(&self, branch: BranchId) -> Option<BranchId> {
        match self.branches[branch] {
            Branch::EncounterComes(_, first)
            | Branch::Passes(_, first)
            | Branch::Recruit(_, first)
            | Branch::RandomRaid(_, first)
            | Branch::Happens(_, first)
            | Branch::Written(_, first)
            | Branch::Quits(first) => Some(if first { branch + 1 } else { branch - 1 }),
            Branch::Loot(_)
            | Branch::Encounter(_)
            | Branch::UnitType(_)
            | Branch::RandomTarget(_)
            | Branch::Entry(..)
            | Branch::PlaysAs(_) => None,
        }
    }

    /// Such as "`gem` in the loot of `mine`".
    pub fn describe(&self, branch: BranchId) -> String {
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
