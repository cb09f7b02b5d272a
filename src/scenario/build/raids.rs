//! Targets with their loot and encounters, units, and the crew.

use index_vec::{Idx, IndexVec, index_vec};

use super::Builder;
use super::catalogue::Names;
use super::cursor::At;
use crate::model::*;
use crate::sample::{Range, Share};
use crate::scenario::Diagnostic;
use crate::words::whole;

type Targets = (IndexVec<TargetId, Target>, IndexVec<LootId, Loot>, IndexVec<HazardId, Hazard>);

impl<'a> Builder<'a> {
    pub(super) fn targets(&mut self) -> Targets {
        let kind =
            |(_, at): (_, At)| (self.names.stats.items(&at.at("stats"), self.problems), at.at("loot_lost").share());
        let kinds: IndexVec<EncounterId, (Vec<StatId>, Share)> = self.root.at("encounters").named().map(kind).collect();
        let (mut targets, mut loot, mut hazards) = Targets::default();
        for (name, at) in self.root.at("targets").named() {
            let id = targets.next_idx();
            let hazards: Vec<_> =
                self.hazards(id, &at, &kinds).into_iter().map(|hazard| hazards.push(hazard)).collect();
            targets.push(Target {
                name: name.into(),
                duration: at.at("minutes").seconds().unwrap_or(1),
                cost: self.amounts(&at.at("cost")),
                unlock: self.milestones.add_unlock(name, &at, MilestoneKind::UnlockTarget(id)),
                loot: self.loot(id, &at).into_iter().map(|entry| loot.push(entry)).collect(),
                loot_rolls: self.loot_rolls(&at.at("loot_rolls")),
                encounter_count: at.at("encounter_count").range().filter(|_| !hazards.is_empty()).unwrap_or_default(),
                hazards,
                threshold: at.at("threshold").range().unwrap_or_default(),
                recruit_chance: at.at("recruit_chance").share(),
            });
        }
        (targets, loot, hazards)
    }

    fn weights<I: Idx>(&mut self, at: &At<'a>, names: &Names<I>) -> Vec<(I, f64, At<'a>)> {
        if at.entries().next().is_some() && at.entries().all(|(_, weight)| weight.number() == Some(0.0)) {
            self.refuse(at, "needs at least one weight above zero");
        }
        let weights: Vec<_> =
            names.keys(at, self.problems).into_iter().map(|(id, at)| (id, at.number().unwrap_or(0.0), at)).collect();
        self.has_gaps |= at.is_invalid();
        weights
    }

    fn loot(&mut self, target: TargetId, at: &At<'a>) -> Vec<Loot> {
        let own_amounts = at.at("per_roll");
        self.names.resources.keys(&own_amounts, self.problems);
        let resources = self.root.at("resources");
        let entry = |(resource, weight, entry): (ResourceId, f64, At)| {
            let name = entry.key.rsplit('.').next().unwrap_or_default();
            let per_roll = own_amounts.at(name).range().or_else(|| resources.at(name).at("per_roll").range());
            Loot { target, resource, weight, per_roll: per_roll.unwrap_or_default() }
        };
        self.weights(&at.at("loot"), &self.names.resources).into_iter().map(entry).collect()
    }

    /// A formula may still bring the rolls under the limit, so with one this is left to the run.
    fn loot_rolls(&mut self, at: &At) -> Range {
        let rolls = at.range().unwrap_or_default();
        let crew = self.root.get("crew");
        let may_shrink =
            !crew.get("max_rolls").is_absent() || crew.get("extra_rolls").number().is_none_or(|extra| extra < 0.0);
        if rolls.max() > limits::PER_RAID && !may_shrink {
            self.refuse(
                at,
                &format!(
                    "can be {}, past the limit of {} rolls in one raid",
                    whole(rolls.max()),
                    whole(limits::PER_RAID)
                ),
            );
        }
        rolls
    }

    fn hazards(
        &mut self,
        target: TargetId,
        at: &At<'a>,
        kinds: &IndexVec<EncounterId, (Vec<StatId>, Share)>,
    ) -> Vec<Hazard> {
        let stats = at.at("stats");
        let tested_here = (!stats.is_absent()).then(|| self.names.stats.items(&stats, self.problems));
        if at.get("encounters").entries().next().is_some() && at.get("threshold").is_absent() {
            let message = format!("`{}.threshold` is missing, and a target with encounters needs one", at.key);
            let help = "add what the crew's stats must reach, as in threshold = [12, 18]";
            self.problems.add(Diagnostic::error(&at.get("encounters").key_origin, message).help(help));
        }
        let hazard = |(encounter, weight, _): (EncounterId, f64, At)| {
            let (own_tests, loot_lost) = &kinds[encounter];
            Hazard {
                target,
                encounter,
                weight,
                tests: tested_here.as_ref().unwrap_or(own_tests).clone(),
                loot_lost: *loot_lost,
            }
        };
        self.weights(&at.at("encounters"), &self.names.encounters).into_iter().map(hazard).collect()
    }

    pub(super) fn units(&mut self) -> IndexVec<UnitId, Unit> {
        let mut units = IndexVec::new();
        let stat_count = self.names.stats.to_list().len();
        for (name, at) in self.root.at("units").named() {
            let mut stats = index_vec![Range::default(); stat_count];
            for (stat, range) in self.names.stats.keys(&at.at("stats"), self.problems) {
                stats[stat] = range.range().unwrap_or_default();
            }
            units.push(Unit {
                name: name.into(),
                stats,
                start: at.get("start").whole().unwrap_or(0),
                unlock: self.milestones.add_unlock(name, &at, MilestoneKind::UnlockUnit(units.next_idx())),
                first: self.milestones.add(format!("first.{name}"), MilestoneKind::First(units.next_idx())),
                recruit_weight: at.get("recruit_weight").number().unwrap_or(0.0),
                auto_pass: self.names.encounters.items(&at.at("auto_pass"), self.problems),
            });
        }
        units
    }

    pub(super) fn crew(&mut self, units: &IndexVec<UnitId, Unit>) -> CrewRules {
        let (size, room) = (self.root.find("crew.size"), self.root.find("crew.max_roster"));
        let starters: u64 = units.iter().map(|unit| unit.start).sum();
        if let Some(most) = room.whole().filter(|&most| starters > most)
            && let Some(largest) = units.iter().max_by_key(|unit| unit.start)
        {
            let start = self.root.at("units").at(&largest.name).at("start");
            let does =
                format!("makes {} starting units in all, but `crew.max_roster` is {}", whole(starters), whole(most));
            self.refuse_with(&start, &does, "start with fewer units, or raise `crew.max_roster`");
        }
        CrewRules {
            size: size.quantity() as usize,
            max_roster: room.quantity() as usize,
            extra_rolls: None,
            max_rolls: None,
        }
    }
}
