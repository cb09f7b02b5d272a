//! Loot rolls that do not work as they read.

use rustc_hash::FxHashSet;

use super::Inspector;
use super::amounts::*;
use crate::model::description::{Act, Role, Thing, rolls_in_turn};
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::{percent, quoted, some_of};

impl Inspector<'_> {
    pub(super) fn misleading_rolls(&self) -> Vec<Diagnostic> {
        let in_turn = rolls_in_turn(self.game);
        let warn = |id| [if in_turn[id] { None } else { self.stale_weights(id) }, self.all_loot_lost(id)];
        self.game.targets.indices().flat_map(warn).flatten().collect()
    }

    fn possible_loot(&self, id: TargetId) -> impl Iterator<Item = &Act<'_>> {
        let stages = self.descriptions[Thing::Target(id)].stages.iter().filter(move |it| it.role == Role::Loot(id));
        stages.flat_map(|stage| &stage.acts).filter(|act| act.can_come_up(self.game))
    }

    /// Resources are stored after all of a raid's rolls, unless those are made in turn.
    fn stale_weights(&self, id: TargetId) -> Option<Diagnostic> {
        let (game, crew, target) = (self.game, &self.game.crew, &self.game.targets[id]);
        let (least, most) = ends_of(game, &target.loot_rolls);
        let drawn = if target.loot_rolls.fixed().is_some() { most } else { least };
        let limit = crew.max_rolls.as_ref().map_or(f64::INFINITY, |limit| bounds_of(game, limit).0);
        let weights = game.weights[target.loot_weights].values.iter().filter_map(Value::rule);
        let mut read = weights.flat_map(Rule::slots).peekable();
        if read.peek().is_none() || (drawn + bounds_of(game, &crew.extra_rolls).0).min(limit) < 2.0 {
            return None;
        }
        let looted: FxHashSet<_> =
            self.possible_loot(id).filter_map(|act| act.supplies(game)).map(Quantity::Stock).collect();
        let name = game.layout.name(read.find(|&slot| looted.contains(&game.layout.quantity(slot)))?);
        let message = format!(
            "the weights in `targets.{}.loot` read `{name}` as it was before the raid's loot, so no roll sees what another gave",
            target.name
        );
        let help = format!(
            "for rolls that each see the last, move the weights to the `one_of` of an event such as `pull`, and give the target then = [\"do pull {drawn} times\"]"
        );
        Some(self.warn(Warning::StaleWeights, &format!("targets.{}.loot_rolls", target.name), message).help(help))
    }

    /// What is left of the rolls is rounded down.
    fn all_loot_lost(&self, id: TargetId) -> Option<Diagnostic> {
        let (game, target) = (self.game, &self.game.targets[id]);
        let can_be_failed = ends_of(game, &target.encounter_count).1 > 0.0
            && target.encounter_chance.as_ref().is_none_or(|chance| bounds_of(game, &chance.share).1 > 0.0)
            && ends_of(game, &target.threshold).1 > 0.0;
        let has_one_roll = most_rolls(game, target, &|slot| game.widest_bounds(slot)) == 1.0;
        self.possible_loot(id).next().filter(|_| can_be_failed && has_one_roll)?;
        let weighed = target.encounters.iter().zip(&game.weights[target.encounter_weights].values);
        let met = weighed.filter(|(_, weight)| bounds_of(game, weight).1 > 0.0);
        let takes_a_part = |kind: &&EncounterKind| {
            let (least, most) = bounds_of(game, &kind.loot_lost);
            least >= 1e-9 && most < 1.0
        };
        let kinds: Vec<_> =
            met.map(|(&id, _)| &game.encounter_kinds[game.encounters[id].kind]).filter(takes_a_part).collect();
        let share = kinds.first()?.loot_lost.fixed().filter(|_| kinds.len() == 1).map_or("a part".into(), percent);
        let message = format!(
            "failing {} at `{}` loses all of the loot, and not {share}: there is one roll, and what is left of it is rounded down",
            some_of(kinds.iter().map(|kind| quoted(&kind.name)), 4, "or"),
            target.name
        );
        let notice = self.warn(Warning::AllLootLost, &format!("encounters.{}.loot_lost", kinds[0].name), message);
        Some(notice.help("give the target more `loot_rolls`, or write loot_lost = 1 or loot_lost = 0"))
    }
}
