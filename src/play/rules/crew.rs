//! Step 3: who goes on a raid, and what they add up to.

use super::*;
use crate::model::*;
use crate::play::Member;
use crate::play::roster::Roster;
use crate::play::shortcuts::Kept;
use crate::sample::{Luck, below};

/// The crew for one target, as it was when picked.
#[derive(Clone, Debug, Default)]
pub(in crate::play) struct Crew {
    /// Places in the roster, and each one's score.
    places: Vec<(usize, u64)>,
    pub members: Vec<Member>,
    /// For each of the target's encounters: the tested stats together, or [`Test::AUTO_PASS`].
    pub brings: Vec<u64>,
    /// Each of the engine's `crew_slots`, and what it reads.
    pub readings: Vec<(Slot, f64)>,
    pub kept: Kept,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn pick_crew(&mut self, choice: CrewChoice, id: TargetId, target: &Target) -> Played {
        let size = self.count(&self.game.crew.size)? as usize;
        if !self.state.crews[id].kept.is_for(size, &self.state.roster) {
            self.pick_crew_anew(choice, id, target, size);
        }
        self.state.send_crew(id);
        if self.state.roster.injured() > 0 {
            self.state.roster.sit_one_out();
            self.describe_roster();
        }
        self.tell(Happening::CrewPicked);
        Ok(())
    }

    #[inline(never)]
    fn pick_crew_anew(&mut self, choice: CrewChoice, id: TargetId, target: &Target, size: usize) {
        let luck = Luck::from(self.bits(self.game.crew.random_crews));
        let (roster, crew) = (&self.state.roster, &mut self.state.crews[id]);
        match choice {
            CrewChoice::Best => crew.pick_best(target, roster, size),
            CrewChoice::Random => crew.pick_random(roster, size, luck),
        }
        crew.add_up(self.game, id, roster, &self.engine.crew_slots);
        crew.kept = self.engine.shortcuts.keep(choice, size, roster);
    }
}

impl Crew {
    fn pick_best(&mut self, target: &Target, roster: &Roster, size: usize) {
        let (mut passer, places) = (None, &mut self.places);
        places.clear();
        // Of two equal units, the one that joined earlier goes, and so stays in front.
        for place in roster.ready() {
            let stats = roster.stats_of(place);
            let score = target.scored.iter().map(|stat| stats[stat.index()]).sum();
            if passer.is_none_or(|(_, best)| score > best) && target.passers.contains(&roster.members()[place].kind) {
                passer = Some((place, score));
            }
            if places.len() < size || places.last().is_some_and(|&(_, last)| score > last) {
                places.truncate(size - 1);
                places.insert(places.partition_point(|&(_, other)| other >= score), (place, score));
            }
        }
        if let Some((passer, last)) = passer.filter(|passer| !places.contains(passer)).zip(places.last_mut()) {
            *last = passer;
        }
    }

    /// The first steps of a shuffle, so that every set is equally likely.
    fn pick_random(&mut self, roster: &Roster, size: usize, mut luck: Luck) {
        self.places.clear();
        self.places.extend(roster.ready().map(|place| (place, 0)));
        let ready = self.places.len();
        for at in 0..size.min(ready) {
            self.places.swap(at, at + below((ready - at) as u64, luck.bits()) as usize);
        }
        self.places.truncate(size);
    }

    fn add_up(&mut self, game: &Game, target: TargetId, roster: &Roster, crew_slots: &[Slot]) {
        let Self { places, members, brings, readings, .. } = self;
        members.clear();
        members.extend(places.iter().map(|&(place, _)| roster.members()[place]));
        let total = |stat: &StatId| places.iter().map(|&(place, _)| roster.stats_of(place)[stat.index()]).sum::<u64>();
        brings.clear();
        brings.extend(game.encounters_of(target).map(|(_, encounter)| {
            let auto_passes = members.iter().any(|member| game.units[member.kind].auto_pass.contains(&encounter.kind));
            if auto_passes { Test::AUTO_PASS } else { encounter.tests.iter().map(total).sum() }
        }));
        readings.clear();
        readings.extend(crew_slots.iter().map(|&slot| {
            (
                slot,
                match game.layout.quantity(slot) {
                    Quantity::CrewStat(stat) => total(&stat) as f64,
                    quantity => {
                        members.iter().filter(|member| quantity == Quantity::CrewOf(member.kind)).count() as f64
                    }
                },
            )
        }));
    }
}
