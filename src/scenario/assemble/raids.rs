//! Targets, with their loot and encounters.

use index_vec::IndexVec;

use super::builder::Builder;
use super::cursor::At;
use crate::model::*;
use crate::scenario::Diagnostic;
use crate::words::whole;

#[derive(Default)]
pub struct Raids {
    pub kinds: IndexVec<EncounterKindId, EncounterKind>,
    pub targets: IndexVec<TargetId, Target>,
    pub loot: IndexVec<LootId, Loot>,
    pub encounters: IndexVec<EncounterId, Encounter>,
    /// The stats that each kind tests, unless a target says otherwise.
    tests: IndexVec<EncounterKindId, Vec<StatId>>,
}

impl Builder<'_> {
    pub(super) fn raids(&mut self, units: &IndexVec<UnitId, Unit>, crew: &CrewRules) -> Raids {
        let mut raids = Raids::default();
        for (name, at) in self.root.at("encounters").named() {
            let party = Party::Encounter(raids.tests.push(self.names.stats.items(&at.at("stats"), self.problems)));
            raids.kinds.push(EncounterKind {
                name: name.into(),
                loot_lost: self.value_or(&at.at("loot_lost"), 0.0),
                on_pass: self.effects(&at.at("on_pass"), party),
                on_fail: self.effects(&at.at("on_fail"), party),
            });
        }
        // One stream for all targets, so that the same raids of a playthrough bring recruits wherever they go.
        let recruit_stream = self.pool.stream("recruit_chance");
        for (name, at) in self.root.at("targets").named() {
            let id = raids.targets.next_idx();
            let (loot, loot_weights) = self.loot(id, &at, &mut raids.loot);
            let (encounters, encounter_weights) = self.encounters(id, &at, &mut raids);
            let weights = encounters.iter().zip(&self.pool.weights[encounter_weights].values);
            let possible: Vec<&Encounter> = weights
                .filter(|(_, weight)| weight.fixed() != Some(0.0))
                .map(|(&id, _)| &raids.encounters[id])
                .collect();
            let mut scored: Vec<StatId> =
                possible.iter().flat_map(|encounter| encounter.tests.iter().copied()).collect();
            scored.sort_unstable();
            scored.dedup();
            let passes =
                |unit: &UnitId| units[*unit].auto_pass.iter().any(|&kind| possible.iter().any(|it| it.kind == kind));
            raids.targets.push(Target {
                name: name.into(),
                minutes: self.value_or(&at.at("minutes"), 1.0),
                cost: self.cost(&at.at("cost"), Party::Target(id)),
                unlock: self.milestones.find(MilestoneKind::UnlockTarget(id)),
                requires: self.condition(&at.at("requires")),
                loot,
                loot_weights,
                loot_rolls: self.loot_rolls(&at.at("loot_rolls"), crew),
                stream: self.pool.stream(&at.at("loot").key),
                encounter_count: self.range(&at.at("encounter_count")).unwrap_or_default(),
                encounters,
                encounter_weights,
                encounter_chance: self
                    .unusual_chance(&at.at("encounter_chance"), 1.0, |comes| Branch::EncounterComes(id, comes)),
                threshold: self.range(&at.at("threshold")).unwrap_or_default(),
                scored,
                passers: units.indices().filter(passes).collect(),
                recruit: Chance {
                    share: self.value_or(&at.at("recruit_chance"), 0.0),
                    stream: recruit_stream,
                    coin: self.pool.coin(|comes| Branch::Recruit(id, comes)),
                },
                then: self.effects(&at.at("then"), Party::Target(id)),
            });
        }
        raids
    }

    /// One for each entry of a `loot` or a `one_of`, in order. What is unknown stands as nothing.
    pub(super) fn prizes(&mut self, table: &At, party: Party, column: Column) -> Vec<Prize> {
        let prize = |(name, at): (&str, At)| {
            if let Some(resource) = self.names.resources.get(name) {
                return Prize::Resource(self.pool.account(resource, party, column), self.per_roll[resource].clone());
            }
            let event = self.names.events.get(name);
            if event.is_none() && name != "nothing" {
                let valid = [self.names.resources.all(), self.names.events.all(), &["nothing".into()]].concat();
                let noun = if self.names.events.all().is_empty() { "resource" } else { "resource or event" };
                self.refuse_unknown(name, &at, table, noun, valid);
            }
            event.map_or(Prize::Nothing, Prize::Event)
        };
        table.named().map(prize).collect()
    }

    fn loot(&mut self, target: TargetId, at: &At, all: &mut IndexVec<LootId, Loot>) -> (Vec<LootId>, WeightsId) {
        let table = at.at("loot");
        let mut prizes = self.prizes(&table, Party::Target(target), Column::Looted);
        for (resource, own) in self.names.resources.keys(&at.at("per_roll"), self.problems) {
            let own = self.range(&own).unwrap_or_default();
            if let Some(Prize::Resource(_, per_roll)) = prizes
                .iter_mut()
                .find(|prize| matches!(prize, Prize::Resource(account, _) if account.resource == resource))
            {
                *per_roll = own;
            }
        }
        let (values, first) = (self.weights(&table), all.next_idx());
        let id = self.pool.weights(values, |place| Branch::Loot(first + place));
        let weights = &self.pool.weights[id];
        let total = weights.fixed().map(|fixed| fixed.iter().sum::<f64>());
        let entry = |((prize, branch), weight): ((Prize, BranchId), &Value)| {
            all.push(Loot {
                target,
                prize,
                branch,
                configured_share: weight.fixed().zip(total).map(|(own, total)| own / total),
            })
        };
        (prizes.into_iter().zip(weights.branches()).zip(&weights.values).map(entry).collect(), id)
    }

    /// A formula may still bring the rolls under the limit, so with one this is left to the run.
    fn loot_rolls(&mut self, at: &At, crew: &CrewRules) -> RangeValue {
        let rolls = self.range(at).unwrap_or_default();
        let may_shrink = crew.max_rolls.is_some() || crew.extra_rolls.fixed().is_none_or(|extra| extra < 0.0);
        if let Some(most) =
            rolls.fixed().map(|range| range.max()).filter(|&most| most > limits::PER_RAID && !may_shrink)
        {
            self.refuse(
                at,
                &format!("can be {}, past the limit of {} rolls in one raid", whole(most), whole(limits::PER_RAID)),
            );
        }
        rolls
    }

    fn encounters(&mut self, target: TargetId, at: &At, raids: &mut Raids) -> (Vec<EncounterId>, WeightsId) {
        let (stats, table) = (at.at("stats"), at.at("encounters"));
        let tested_here = (!stats.is_absent()).then(|| self.names.stats.items(&stats, self.problems));
        if table.entries().next().is_some() && at.get("threshold").is_absent() {
            let message = format!("`{}.threshold` is missing, and a target with encounters needs one", at.key);
            let help = "add what the crew's stats must reach, as in threshold = [12, 18]";
            self.problems.add(Diagnostic::error(&table.key_origin, message).help(help));
        }
        let mut ids = Vec::new();
        for (kind, _) in self.names.encounters.keys(&table, self.problems) {
            let (id, tests) = (raids.encounters.next_idx(), tested_here.as_ref().unwrap_or(&raids.tests[kind]).clone());
            ids.push(raids.encounters.push(Encounter {
                target,
                kind,
                tests,
                passes: self.pool.coin(|passes| Branch::Passes(id, passes)),
            }));
        }
        let mut values = self.weights(&table);
        values.truncate(ids.len());
        let weights = self.pool.weights(values, |place| Branch::Encounter(ids[place]));
        (ids, weights)
    }
}
