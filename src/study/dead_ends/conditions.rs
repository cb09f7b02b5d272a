//! Conditions that can never hold, for anybody or under one policy.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Inspector;
use super::amounts::bounds_of;
use super::reach::Reach;
use crate::model::description::Thing;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::{readable, some_of};

/// Each kind of spender costs a pass over the whole scenario, so only this many are followed.
const MOST_SPENDERS: usize = 32;

impl Inspector<'_> {
    pub(super) fn empty_roster(&self) -> Option<Diagnostic> {
        let units = &self.game.units;
        let message =
            format!("no unit has a `start`, so every playthrough ends before its first {}", self.game.words.raid);
        let warning = || self.warn(Warning::NoStartingUnit, "units", message).help("give one type of unit start = 1");
        (units.iter().all(|unit| unit.start == 0)
            && !units.is_empty()
            && !self.game.has_effect(|effect| matches!(effect, Effect::Add(_))))
        .then(warning)
    }

    pub(super) fn unreachable_conditions(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let unreached = game.milestones.iter_enumerated().filter(|(id, _)| !self.reach.can_reach(Some(*id)));
        let until = game.run.until.iter().filter(|until| !self.reach.can_hold(&until.tree));
        let offers = game.targets.iter().map(|it| &it.requires).chain(game.purchases.iter().map(|it| &it.requires));
        // Some members of a family may well have nothing left to do.
        let for_some_member = offers.clone().flatten().filter(|rule| self.reach.can_hold(&rule.tree));
        let for_some_member: BTreeSet<String> =
            for_some_member.map(|rule| self.scenario.as_written(&rule.key)).collect();
        let offers = offers.flatten().filter(|rule| !for_some_member.contains(&self.scenario.as_written(&rule.key)));
        // One that constants or a member's cells decide is a switch, and off on purpose.
        let unmet = (offers.chain(game.events.iter().flat_map(Event::conditions)))
            .filter(|rule| !rule.parts.is_empty() && rule.tree.known().is_none() && !self.reach.can_hold(&rule.tree));
        let warn = |rule: &Rule<Condition>| {
            let warning = self.warn(
                Warning::Unreachable,
                self.key_of(rule),
                format!("`{}` can never hold: it is \"{}\"", rule.key, rule.text),
            );
            warning.help(self.obstacles(&self.reach, &rule.tree))
        };
        unreached
            .filter_map(|(_, milestone)| milestone.condition.as_ref())
            .chain(unmet)
            .chain(until)
            .map(warn)
            .collect()
    }

    /// An `until` that stands at its default is written nowhere, so the grid that it comes from is shown.
    fn key_of<'r>(&self, rule: &'r Rule<Condition>) -> &'r str {
        if self.scenario.is_written(&rule.key) { &rule.key } else { "grid" }
    }

    pub(super) fn policies_that_cannot_finish(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let Some(until) = game.run.until.as_ref().filter(|until| self.reach.can_hold(&until.tree)) else {
            return Vec::new();
        };
        let without_cells = Reach::of(&self.descriptions, &|thing| thing != Thing::Grid);
        let needs_cells = !without_cells.can_hold(&until.tree);
        let mut obstacles: FxHashMap<BTreeSet<Thing>, Option<String>> = FxHashMap::default();
        let warn = |policy: &Policy| {
            let strategy = policy.strategy()?;
            let key = format!("policies.{}.spend", policy.name);
            // The first cell has to be bought without any bought before it.
            let can_apply = |line: &&Line<Action>| {
                let reach = if line.does == Action::BuyCell { &without_cells } else { &self.reach };
                let is_off = matches!(
                    line.does,
                    Action::Exchange { max: Some(Value::Fixed(0.0)), .. }
                        | Action::Buy { max: Some(Value::Fixed(0.0)), .. }
                );
                !is_off && reach.can_allow(&line.condition)
            };
            let lines = strategy.spend.iter().filter(can_apply);
            let bought: BTreeSet<Thing> = lines.flat_map(|line| Thing::bought_by(game, &line.does)).collect();
            if needs_cells && !bought.contains(&Thing::Grid) {
                let message = format!(
                    "the policy `{}` never buys cells, but `until` needs them: it is \"{}\"",
                    policy.name, until.text
                );
                return Some(
                    self.warn(Warning::NeverBuysCells, &key, message)
                        .help("add \"buy cell\" to its `spend` list, with a condition that can hold or with none"),
                );
            }
            if obstacles.len() >= MOST_SPENDERS && !obstacles.contains_key(&bought) {
                return None;
            }
            let found = obstacles.entry(bought).or_insert_with_key(|bought| {
                let reach = Reach::of(&self.descriptions, &|thing| bought.contains(&thing));
                (!reach.can_hold(&until.tree)).then(|| self.obstacles(&reach, &until.tree))
            });
            let message = format!("the policy `{}` can never finish: `until` is \"{}\"", policy.name, until.text);
            let help = format!("with only what is in its `spend` list, {}", found.as_ref()?);
            Some(self.warn(Warning::Unreachable, &key, message).help(help))
        };
        game.policies.iter().filter_map(warn).collect()
    }

    /// The limits on the variables in the parts of a condition that cannot hold.
    fn obstacles(&self, reach: &Reach, condition: &Condition) -> String {
        let parts = condition.conjuncts();
        let mut slots = Vec::new();
        parts.iter().filter(|part| !reach.can_hold(part)).for_each(|part| {
            part.visit_parts(&mut |part| {
                if let Part::Slot(slot) = part {
                    slots.push(slot)
                }
            })
        });
        slots.sort_unstable();
        slots.dedup();
        let limits: Vec<String> = slots.into_iter().filter_map(|slot| self.limit_on(reach, slot)).collect();
        if limits.is_empty() { "no values satisfy it".into() } else { some_of(limits, 4, "and") }
    }

    fn limit_on(&self, reach: &Reach, slot: Slot) -> Option<String> {
        let (game, name, (least, most)) = (self.game, self.game.layout.name(slot), reach.bounds(slot));
        let because = match game.layout.quantity(slot) {
            Quantity::Reached(_) => return (most == 0.0).then(|| format!("`{name}` is never reached")),
            Quantity::Variable(_) => return limits_of_a_variable(name, least, most),
            _ if most >= limits::QUANTITY as f64 => return None,
            Quantity::Raids | Quantity::Minutes => " (`run.max_raids` ends the playthrough)",
            Quantity::Recruits
                if !reach.anybody_leaves()
                    && reach.most(Quantity::Roster) == bounds_of(game, &game.crew.max_roster).1 =>
            {
                " (`crew.max_roster` leaves no more room, and nobody leaves)"
            }
            Quantity::Recruits if most == 0.0 => " (nothing can bring a recruit)",
            Quantity::Day => " (`calendar.max_days` ends the playthrough)",
            Quantity::Count(_) if most > 0.0 => " (its `limit`)",
            Quantity::Stock(_) if reach.has_source(slot) => " (its highest cap)",
            Quantity::Stock(_) => " (it has no source)",
            _ => "",
        };
        Some(format!("`{name}` is {} at most{because}", readable(most)))
    }
}

fn limits_of_a_variable(name: &str, least: f64, most: f64) -> Option<String> {
    let [from, to] = [least, most].map(|end| (end.abs() < f64::MAX).then(|| readable(end)));
    let limits = match (from, to) {
        (Some(only), _) if least == most => format!("always {only}"),
        (Some(from), Some(to)) => format!("between {from} and {to}"),
        (Some(from), None) => format!("{from} at least"),
        (None, to) => format!("{} at most", to?),
    };
    Some(format!("`{name}` is {limits}"))
}
