//! Conditions that can never hold, for anybody or under one policy.

use rustc_hash::FxHashMap;

use super::Inspector;
use super::reach::{Abilities, Reach};
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::{some_of, whole};

/// Each kind of spender costs a pass over the whole scenario, so only this many are followed.
const MOST_SPENDERS: usize = 32;

impl Inspector<'_> {
    pub(super) fn empty_roster(&self) -> Option<Diagnostic> {
        let units = &self.game.units;
        let message = "no unit has a `start`, so every playthrough ends before its first raid".into();
        let warning = || self.warn(Warning::NoStartingUnit, "units", message).help("give one type of unit start = 1");
        (!units.is_empty() && units.iter().all(|unit| unit.start == 0)).then(warning)
    }

    pub(super) fn unreachable_conditions(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let unreached = game.milestones.iter_enumerated().filter(|(id, _)| !self.reach.can_reach(Some(*id)));
        let until = game.run.until.iter().filter(|until| !self.reach.can_hold(&until.compiled));
        let warn = |rule: &Rule<Condition>| {
            let warning = self.warn(
                Warning::Unreachable,
                self.key_of(rule),
                format!("`{}` can never hold: it is \"{}\"", rule.key, rule.text),
            );
            warning.help(self.obstacles(&self.reach, &rule.compiled))
        };
        unreached.filter_map(|(_, milestone)| milestone.condition.as_ref()).chain(until).map(warn).collect()
    }

    /// An `until` that stands at its default is written nowhere, so the grid that it comes from is shown.
    fn key_of<'r>(&self, rule: &'r Rule<Condition>) -> &'r str {
        if self.scenario.is_written(&rule.key) { &rule.key } else { "grid" }
    }

    pub(super) fn policies_that_cannot_finish(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let Some(until) = game.run.until.as_ref().filter(|until| self.reach.can_hold(&until.compiled)) else {
            return Vec::new();
        };
        let without_cells = Reach::of(game, &Abilities::all(game).without_cells());
        let needs_cells = !without_cells.can_hold(&until.compiled);
        let mut obstacles: FxHashMap<Abilities, Option<String>> = FxHashMap::default();
        let warn = |policy: &Policy| {
            let key = format!("policies.{}.spend", policy.name);
            // The first cell has to be bought without any bought before it.
            let can_apply = |line: &&Line<Action>| {
                let reach = if line.does == Action::BuyCell { &without_cells } else { &self.reach };
                line.condition.as_ref().is_none_or(|condition| reach.can_hold(condition))
            };
            let abilities = Abilities::of(policy.spend.iter().filter(can_apply));
            if needs_cells && !abilities.buys_cells {
                let message = format!(
                    "the policy `{}` never buys cells, but `until` needs them: it is \"{}\"",
                    policy.name, until.text
                );
                return Some(
                    self.warn(Warning::NeverBuysCells, &key, message)
                        .help("add \"buy cell\" to its `spend` list, with a condition that can hold or with none"),
                );
            }
            if obstacles.len() >= MOST_SPENDERS && !obstacles.contains_key(&abilities) {
                return None;
            }
            let found = obstacles.entry(abilities).or_insert_with_key(|abilities| {
                let reach = Reach::of(game, abilities);
                (!reach.can_hold(&until.compiled)).then(|| self.obstacles(&reach, &until.compiled))
            });
            let message = format!("the policy `{}` can never finish: `until` is \"{}\"", policy.name, until.text);
            let help = format!("with only the upgrades and exchanges in its `spend` list, {}", found.as_ref()?);
            Some(self.warn(Warning::Unreachable, &key, message).help(help))
        };
        game.policies.iter().filter_map(warn).collect()
    }

    /// The limits on the variables in the parts of a condition that cannot hold.
    fn obstacles(&self, reach: &Reach, condition: &Condition) -> String {
        let parts =
            if let Condition::All(parts) = condition { parts.as_slice() } else { std::slice::from_ref(condition) };
        let mut slots = Vec::new();
        parts
            .iter()
            .filter(|part| !reach.can_hold(part))
            .for_each(|part| part.for_each_slot(&mut |slot| slots.push(slot)));
        slots.sort_unstable();
        slots.dedup();
        let limits: Vec<String> = slots.into_iter().filter_map(|slot| self.limit_on(reach, slot)).collect();
        if limits.is_empty() { "no values satisfy it".into() } else { some_of(limits, 4, "and") }
    }

    fn limit_on(&self, reach: &Reach, slot: Slot) -> Option<String> {
        let (game, name, most) = (self.game, self.game.variable_name(slot), reach.most(slot));
        let because = match game.layout.variable(slot) {
            Variable::Reached(_) => return (most == 0).then(|| format!("`{name}` is never reached")),
            _ if most >= limits::QUANTITY => return None,
            Variable::Raids | Variable::Minutes => " (`run.max_raids` ends the playthrough)",
            Variable::Recruits
                if !reach.anybody_leaves() && reach.most(Slot::ROSTER) == game.crew.max_roster as i64 =>
            {
                " (`crew.max_roster` leaves no more room, and nobody leaves)"
            }
            Variable::Recruits if most == 0 => " (no raid can bring a recruit)",
            Variable::Stock(resource) if reach.has_source[resource] => " (its highest cap)",
            Variable::Stock(_) => " (it has no source)",
            _ => "",
        };
        Some(format!("`{name}` is {} at most{because}", whole(most)))
    }
}
