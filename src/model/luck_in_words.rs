//! Names the ways that luck can go, for reports of rare outcomes.

use super::*;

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
