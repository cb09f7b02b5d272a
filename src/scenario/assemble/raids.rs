//! Targets, with their loot and encounters.

use index_vec::IndexVec;

use super::builder::Builder;
use super::cursor::At;
use super::entries::Entry;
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

impl<'a> Builder<'a> {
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
        raids.targets = self.each_of("targets", |builder, id, name, at| {
            builder.target((id.into(), name, at), (units, crew), recruit_stream, &mut raids)
        });
        raids
    }

    fn target(
        &mut self,
        (id, name, at): (TargetId, &str, &At<'a>),
        (units, crew): (&IndexVec<UnitId, Unit>, &CrewRules),
        recruit_stream: StreamId,
        raids: &mut Raids,
    ) -> Target {
        let (loot, loot_weights) = self.loot(id, at, &mut raids.loot);
        let (encounters, encounter_weights) = self.encounters(id, at, raids);
        let weights = encounters.iter().zip(&self.pool.weights[encounter_weights].values);
        let possible: Vec<&Encounter> =
            weights.filter(|(_, weight)| weight.fixed() != Some(0.0)).map(|(&id, _)| &raids.encounters[id]).collect();
        let mut scored: Vec<StatId> = possible.iter().flat_map(|encounter| encounter.tests.iter().copied()).collect();
        scored.sort_unstable();
        scored.dedup();
        let passes =
            |unit: &UnitId| units[*unit].auto_pass.iter().any(|&kind| possible.iter().any(|it| it.kind == kind));
        Target {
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
        }
    }

    /// One for each entry of a `loot` or a `one_of`, in order. What is unknown stands as nothing.
    pub(super) fn prizes(&mut self, table: &At, entries: &[Entry], party: Party, column: Column) -> Vec<Prize> {
        let prize = |entry: &Entry| {
            if let Some(resource) = self.names.resources.get(&entry.name) {
                return Prize::Resource(self.pool.account(resource, party, column), self.per_roll[resource].clone());
            }
            let event = self.names.events.get(&entry.name);
            if event.is_none() && entry.name != "nothing" {
                let noun = if self.names.events.all().is_empty() { "resource" } else { "resource or event" };
                self.refuse_unknown(entry, table, noun, |names| {
                    [names.resources.all(), names.events.all(), &["nothing".into()]].concat()
                });
            }
            event.map_or(Prize::Nothing, Prize::Event)
        };
        entries.iter().map(prize).collect()
    }

    fn loot(&mut self, target: TargetId, at: &At<'a>, all: &mut IndexVec<LootId, Loot>) -> (Vec<LootId>, WeightsId) {
        let (table, first) = (at.at("loot"), all.next_idx());
        let (entries, values) = self.weights(&table);
        let mut prizes = self.prizes(&table, &entries, Party::Target(target), Column::Looted);
        let own_ranges = self.overrides(&at.at("per_roll"), &self.names.resources, Self::range);
        let mut own_ranges = rustc_hash::FxHashMap::from_iter(own_ranges);
        for prize in &mut prizes {
            if let Prize::Resource(account, per_roll) = prize
                && let Some(own) = own_ranges.remove(&account.resource)
            {
                *per_roll = own;
            }
        }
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

    fn encounters(&mut self, target: TargetId, at: &At<'a>, raids: &mut Raids) -> (Vec<EncounterId>, WeightsId) {
        let (stats, table) = (at.at("stats"), at.at("encounters"));
        let tested_here = (!stats.is_absent()).then(|| self.names.stats.items(&stats, self.problems));
        if table.entries().next().is_some() && at.get("threshold").is_absent() {
            let message = format!("`{}.threshold` is missing, and a target with encounters needs one", at.key);
            let help = "add what the crew's stats must reach, as in threshold = [12, 18]";
            self.problems.add(Diagnostic::error(&table.key_origin, message).help(help));
        }
        let (mut ids, (entries, mut values)) = (Vec::new(), self.weights(&table));
        for Entry { name, at, .. } in &entries {
            let Some(kind) = self.names.encounters.resolve(name, &table.key, &at.key_origin, self.problems) else {
                continue;
            };
            let (id, tests) = (raids.encounters.next_idx(), tested_here.as_ref().unwrap_or(&raids.tests[kind]).clone());
            ids.push(raids.encounters.push(Encounter {
                target,
                kind,
                tests,
                passes: self.pool.coin(|passes| Branch::Passes(id, passes)),
            }));
        }
        values.truncate(ids.len());
        let weights = self.pool.weights(values, |place| Branch::Encounter(ids[place]));
        (ids, weights)
    }
}
