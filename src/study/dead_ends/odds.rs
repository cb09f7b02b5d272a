//! Encounters that no crew can pass, and shares that look like a typing mistake.

use super::Inspector;
use super::amounts::*;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::{exact, listed, percent, some_of, whole};

impl Inspector<'_> {
    pub(super) fn hopeless_encounters(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let hopeless = |encounter: &Encounter| {
            let target = &game.targets[encounter.target];
            let least = ends_of(game, &target.threshold).0 as u64;
            let best = self.best_sum(encounter).filter(|&best| best < least)?;
            let tested = listed(encounter.tests.iter().map(|&stat| &game.stats[stat]), "and");
            let message = format!(
                "no crew can pass `{}` at `{}`: the threshold is {} or more, and the best crew has {}",
                game.encounter_kinds[encounter.kind].name,
                target.name,
                whole(least),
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
        let can_come_up = |target: &&Target| ends_of(game, &target.encounter_count).1 > 0.0;
        let weighed = game
            .targets
            .iter()
            .filter(can_come_up)
            .flat_map(|target| target.encounters.iter().zip(&game.weights[target.encounter_weights].values));
        let counts_nothing = |target: &Target| {
            let key = format!("targets.{}.encounter_count", target.name);
            let count = self.scenario.tunable(&format!("{key}.max"), &Default::default()).ok()?;
            let message = format!("`{key}` has no effect, since `{}` has no `encounters`", target.name);
            (count.value > 0.0 && self.scenario.is_written(&key))
                .then(|| self.warn(Warning::NoEncounters, &key, message))
        };
        let without_encounters = game.targets.iter().filter(|target| target.encounters.is_empty());
        weighed
            .filter(|(_, weight)| weight.fixed() != Some(0.0))
            .filter_map(|(&id, _)| hopeless(&game.encounters[id]))
            .chain(without_encounters.filter_map(counts_nothing))
            .collect()
    }

    /// The most that a crew can bring to an encounter. `None` if one can auto-pass it.
    fn best_sum(&self, encounter: &Encounter) -> Option<u64> {
        let game = Some(self.game).filter(|_| !self.reach.anybody_is_trained)?;
        let mut room =
            (bounds_of(game, &game.crew.size).1.min(self.reach.most(Quantity::Roster)) as u64).min(limits::ROSTER);
        let mut kinds = Vec::new();
        for (id, unit) in game.units.iter_enumerated() {
            let count = self.reach.most(Quantity::RosterOf(id)) as u64;
            if count.min(room) > 0 && unit.auto_pass.contains(&encounter.kind) {
                return None;
            }
            kinds.push((
                encounter
                    .tests
                    .iter()
                    .map(|&stat| ends_of(game, &unit.stats[stat]).1.min(limits::STAT as f64) as u64)
                    .sum::<u64>(),
                count,
            ));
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

    /// Weights of 1 or less that are not all whole read as shares, which are meant to total 1. Two of 1 are plainly odds.
    pub(super) fn odd_weights(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let odd = |(id, target): (TargetId, &Target)| {
            let fixed = game.weights[target.loot_weights].fixed()?;
            let weights = fixed.iter().copied();
            let total: f64 = weights.clone().sum();
            let read_as_shares = weights.clone().filter(|&weight| weight == 1.0).count() < 2
                && weights.clone().all(|weight| weight <= 1.0)
                && weights.clone().any(|weight| weight.fract() != 0.0);
            (read_as_shares && (total - 1.0).abs() > 1e-6).then(|| {
                let key = format!("targets.{}.loot", target.name);
                let shares = game
                    .loot_of(id)
                    .zip(weights)
                    .map(|((id, _), weight)| format!("{} {}", game.loot_name(id), percent(weight / total)));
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
