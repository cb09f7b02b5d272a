//! Unit types and the crew.

use index_vec::{IndexVec, index_vec};

use super::builder::Builder;
use crate::model::*;
use crate::words::{exact, whole};

impl Builder<'_> {
    pub(super) fn units(&mut self) -> IndexVec<UnitId, Unit> {
        let mut units = IndexVec::new();
        for (name, at) in self.root.at("units").named() {
            let (id, mut stats) = (units.next_idx(), index_vec![RangeValue::default(); self.names.stats.all().len()]);
            for (stat, range) in self.names.stats.keys(&at.at("stats"), self.problems) {
                stats[stat] = self.range(&range).unwrap_or_default();
            }
            units.push(Unit {
                name: name.into(),
                stats,
                start: self.setting(&at.at("start")).unwrap_or(0.0) as u64,
                unlock: self.milestones.find(MilestoneKind::UnlockUnit(id)),
                first: self.milestones.of(MilestoneKind::FirstUnit(id)),
                auto_pass: self.names.encounters.items(&at.at("auto_pass"), self.problems),
                stream: self.pool.stream(&at.key),
            });
        }
        units
    }

    pub(super) fn crew(&mut self, units: &IndexVec<UnitId, Unit>) -> CrewRules {
        let at = self.root.at("crew");
        let max_roster = self.value_or(&at.at("max_roster"), limits::ROSTER as f64);
        let (starters, room) =
            (units.iter().map(|unit| unit.start).sum::<u64>(), max_roster.fixed().unwrap_or(limits::ROSTER as f64));
        if let Some(largest) = units.iter().max_by_key(|unit| unit.start).filter(|_| starters as f64 > room) {
            let start = self.root.at("units").at(&largest.name).at("start");
            let does =
                format!("makes {} starting units in all, but `crew.max_roster` is {}", whole(starters), exact(room));
            self.refuse_with(&start, &does, "start with fewer units, or raise `crew.max_roster`");
        }
        let weights =
            self.root.at("units").named().map(|(_, unit)| self.value_or(&unit.at("recruit_weight"), 0.0)).collect();
        CrewRules {
            size: self.value_or(&at.at("size"), 0.0),
            max_roster,
            extra_rolls: self.value_or(&at.at("extra_rolls"), 0.0),
            max_rolls: self.value(&at.at("max_rolls")),
            recruit_weights: self.pool.weights(weights, |place| Branch::UnitType(place.into())),
            recruits: self.pool.stream("recruits"),
            random_crews: self.pool.stream("crews"),
        }
    }
}
