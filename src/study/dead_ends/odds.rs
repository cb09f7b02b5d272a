//! Encounters that no crew can pass, and shares that look like a slip.

use super::Inspector;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::{exact, listed, percent, some_of, whole};

impl Inspector<'_> {
    pub(super) fn hopeless_encounters(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let hopeless = |hazard: &Hazard| {
            let target = &game.targets[hazard.target];
            let best = self.best_sum(hazard).filter(|&best| best < target.threshold.min())?;
            let tested = listed(hazard.tests.iter().map(|&stat| &game.stats[stat]), "and");
            let message = format!(
                "no crew can pass `{}` at `{}`: the threshold is {} or more, and the best crew has {}",
                game.encounters[hazard.encounter],
                target.name,
                whole(target.threshold.min()),
                whole(best),
            );
            let help = if tested.is_empty() {
                "it tests no stat".into()
            } else {
                format!("it tests {tested}, summed over the crew")
            };
            Some(
                self.warn(Warning::ImpossibleThreshold, &format!("targets.{}.threshold", target.name), message)
                    .help(help),
            )
        };
        let can_come_up =
            |hazard: &&Hazard| hazard.weight > 0.0 && game.targets[hazard.target].encounter_count.max() > 0;
        let counts_nothing = |target: &Target| {
            let key = format!("targets.{}.encounter_count", target.name);
            let count = self.scenario.tunable(&format!("{key}.max"), &Default::default()).ok()?;
            let message = format!("`{key}` has no effect, since `{}` has no `encounters`", target.name);
            (count.value > 0.0 && self.scenario.is_written(&key))
                .then(|| self.warn(Warning::NoEncounters, &key, message))
        };
        let without_encounters = game.targets.iter().filter(|target| target.hazards.is_empty());
        game.hazards
            .iter()
            .filter(can_come_up)
            .filter_map(hopeless)
            .chain(without_encounters.filter_map(counts_nothing))
            .collect()
    }

    /// The most that a crew can bring to an encounter. `None` if one can auto-pass it.
    fn best_sum(&self, hazard: &Hazard) -> Option<u64> {
        let game = self.game;
        let mut room = (game.crew.size as u64).min(self.reach.most(Slot::ROSTER) as u64);
        let mut kinds = Vec::new();
        for (id, unit) in game.units.iter_enumerated() {
            let count = self.reach.most(game.layout.roster_of(id)) as u64;
            if count.min(room) > 0 && unit.auto_pass.contains(&hazard.encounter) {
                return None;
            }
            kinds.push((hazard.tests.iter().map(|&stat| unit.stats[stat].max()).sum::<u64>(), count));
        }
        kinds.sort_unstable();
        let take = |(each, count): (u64, u64)| {
            let taken = count.min(room);
            room -= taken;
            each * taken
        };
        Some(kinds.into_iter().rev().map(take).sum())
    }

    /// A bound of 5 on a share was most likely meant as 5%, and as a `max` could never fail.
    pub(super) fn odd_bounds(&self) -> Vec<Diagnostic> {
        let on_shares = self.game.checks.iter().filter(|check| check.metric.is_share() && check.relative_to.is_none());
        let odd = |(check, end, bound): (&Check, &str, Option<f64>)| {
            let (key, bound) = (format!("checks.{}.{end}", check.name), bound.filter(|&bound| bound > 1.0)?);
            let message =
                format!("`{key}` is {bound}, but `{}` is a share from 0 to 1", self.game.metric_name(check.metric));
            Some(
                self.warn(Warning::ShareAboveOne, &key, message)
                    .help(format!("for {bound} percent, write \"{bound}%\"")),
            )
        };
        on_shares.flat_map(|check| [(check, "min", check.min), (check, "max", check.max)]).filter_map(odd).collect()
    }

    /// Weights of 1 or less that are not all whole read as shares, and shares are meant to total 1.
    pub(super) fn odd_weights(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let odd = |(id, target): (TargetId, &Target)| {
            let weights = game.loot_of(id).map(|(_, loot)| loot.weight);
            let total: f64 = weights.clone().sum();
            let read_as_shares =
                weights.clone().all(|weight| weight <= 1.0) && weights.clone().any(|weight| weight.fract() != 0.0);
            (read_as_shares && (total - 1.0).abs() > 1e-6).then(|| {
                let key = format!("targets.{}.loot", target.name);
                let shares = game.loot_of(id).map(|(_, loot)| {
                    format!("{} {}", game.resources[loot.resource].name, percent(loot.weight / total))
                });
                let warning = self.warn(
                    Warning::WeightsTotal,
                    &key,
                    format!("the weights in `{key}` total {}, not 1", exact(total)),
                );
                warning.help(format!("they count as odds, so the shares are {}", some_of(shares, 12, "and")))
            })
        };
        game.targets.iter_enumerated().filter_map(odd).collect()
    }
}
