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
    pub places: Vec<(usize, u64)>,
    pub members: Vec<Member>,
    /// For each of the target's encounters: the tested stats together, or [`Test::AUTO_PASS`].
    pub brings: Vec<u64>,
    /// Each of the engine's `crew_slots`, and what it reads.
    pub readings: Vec<(Slot, f64)>,
    has_its_lists: bool,
    pub kept: Kept,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn pick_crew(&mut self, choice: CrewChoice, id: TargetId, target: &Target) -> Played {
        let size = self.count(&self.game.crew.size)? as usize;
        if !self.state.crews[id].still_stands(target, &self.state.roster, size) {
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
        if !crew.has_its_lists {
            crew.make_lists(target, &self.engine.crew_slots);
        }
        crew.add_up(self.game, target, roster);
        crew.kept = self.engine.shortcuts.keep(choice, size, roster);
    }
}

#[inline(always)]
pub(in crate::play) fn score(target: &Target, roster: &Roster, place: usize) -> u64 {
    target.scored.iter().map(|&stat| roster.stat(place, stat)).sum()
}

impl Crew {
    fn pick_best(&mut self, target: &Target, roster: &Roster, size: usize) {
        let (mut passer, places) = (None, &mut self.places);
        places.clear();
        // Of two equal units, the one that joined earlier goes, and so stays in front.
        for place in roster.ready() {
            let score = score(target, roster, place);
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
        self.places.extend((0..roster.members().len()).map(|place| (place, 0)));
        if roster.injured() > 0 {
            self.places.retain(|&(place, _)| roster.members()[place].sits_out == 0);
        }
        let ready = self.places.len();
        for at in 0..size.min(ready) {
            self.places.swap(at, at + below((ready - at) as u64, luck.bits()) as usize);
        }
        self.places.truncate(size);
    }

    fn add_up(&mut self, game: &Game, target: &Target, roster: &Roster) {
        let Self { places, members, brings, readings, .. } = self;
        members.clear();
        members.extend(places.iter().map(|&(place, _)| roster.members()[place]));
        let total = |stat: StatId| places.iter().map(|&(place, _)| roster.stat(place, stat)).sum::<u64>();
        let has_a_passer = members.iter().any(|member| target.passers.contains(&member.kind));
        for (brought, &id) in brings.iter_mut().zip(&target.encounters) {
            let Encounter { kind, tests, .. } = &game.encounters[id];
            let passes = has_a_passer && members.iter().any(|member| game.units[member.kind].auto_pass.contains(kind));
            *brought = if passes { Test::AUTO_PASS } else { tests.iter().map(|&stat| total(stat)).sum() };
        }
        for (slot, reading) in readings {
            *reading = match game.layout.quantity(*slot) {
                Quantity::CrewStat(stat) => total(stat) as i64 as f64,
                quantity => members.iter().filter(|it| quantity == Quantity::CrewOf(it.kind)).count() as i64 as f64,
            };
        }
    }

    /// Most targets of a large game are never raided, so this waits for the first raid.
    fn make_lists(&mut self, target: &Target, crew_slots: &[Slot]) {
        self.brings = vec![0; target.encounters.len()];
        self.readings = crew_slots.iter().map(|&slot| (slot, 0.0)).collect();
        self.has_its_lists = true;
    }
}
