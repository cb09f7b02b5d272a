//! Who went on a raid, and what they add up to.

use crate::model::*;
use crate::play::roster::{Member, Roster};

/// Stands for the tested stats where a member auto-passes. It meets any threshold.
pub const AUTO_PASS: u64 = u64::MAX;

/// The crew for one target, as it was when picked.
#[derive(Clone, Debug, Default)]
pub struct Crew {
    /// Grows each time that another is picked. It is not reset between playthroughs.
    pub version: u64,
    pub members: Vec<Member>,
    /// For each of the target's encounters: the tested stats together, or [`AUTO_PASS`].
    pub brings: Vec<u64>,
    /// What each slot about the crew reads.
    pub(super) readings: Vec<(Slot, f64)>,
}

impl Crew {
    /// `places` are in the roster. `slots` are those about the crew that some expression reads.
    pub fn become_of(&mut self, places: &[usize], roster: &Roster, game: &Game, target: &Target, slots: &[Slot]) {
        let Self { version, members, brings, readings } = self;
        *version += 1;
        members.clear();
        members.extend(places.iter().map(|&place| roster.members()[place]));
        let total = |stat: StatId| places.iter().map(|&place| roster.stat(place, stat)).sum::<u64>();
        let has_a_passer = members.iter().any(|member| target.passers.contains(&member.kind));
        brings.clear();
        brings.extend(target.encounters.iter().map(|&id| {
            let Encounter { kind, tests, .. } = &game.encounters[id];
            let passes = has_a_passer && members.iter().any(|member| game.units[member.kind].auto_pass.contains(kind));
            if passes { AUTO_PASS } else { tests.iter().map(|&stat| total(stat)).sum() }
        }));
        readings.clear();
        readings.extend(slots.iter().map(|&slot| match game.layout.quantity(slot) {
            Quantity::CrewStat(stat) => (slot, total(stat) as i64 as f64),
            quantity => (slot, members.iter().filter(|it| quantity == Quantity::CrewOf(it.kind)).count() as f64),
        }));
    }
}
