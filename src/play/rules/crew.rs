//! Step 3: who goes on a raid, and what they add up to.

use super::*;
use crate::model::*;
use crate::play::Member;
use crate::play::roster::Roster;
use crate::play::shortcuts::{Kept, Standing};
use crate::sample::{Luck, below};

/// The crew for one target, as it was when picked.
#[derive(Clone, Debug, Default)]
pub(in crate::play) struct Crew {
    /// In the roster.
    places: Vec<usize>,
    pub ranking: Ranking,
    pub members: Vec<Member>,
    /// For each of the target's encounters: the tested stats together, or [`Test::AUTO_PASS`].
    pub brings: Vec<u64>,
    /// Each of the engine's `crew_slots`, and what it reads.
    pub readings: Vec<(Slot, f64)>,
    has_its_lists: bool,
    pub kept: Kept,
}

/// The best units for a target, of those that were entered, each with its place in the roster and its score.
#[derive(Clone, Debug, Default)]
pub(in crate::play) struct Ranking {
    /// As many as fit the crew, the best first.
    best: Vec<(usize, u64)>,
    /// The best of those who pass one of its encounters outright.
    passer: Option<(usize, u64)>,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn pick_crew(&mut self, choice: CrewChoice, id: TargetId, target: &Target) -> Played {
        let size = self.count(&self.game.crew.size)? as usize;
        let standing = self.state.crews[id].catch_up(target, &self.state.roster, size);
        if standing != Standing::Stands {
            self.pick_crew_anew(choice, id, target, size, standing);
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
    fn pick_crew_anew(&mut self, choice: CrewChoice, id: TargetId, target: &Target, size: usize, standing: Standing) {
        let luck = Luck::from(self.bits(self.game.crew.random_crews));
        let (roster, crew) = (&self.state.roster, &mut self.state.crews[id]);
        match choice {
            CrewChoice::Best if standing == Standing::Outranked => crew.take_the_best(),
            CrewChoice::Best => crew.pick_best(target, roster, size),
            CrewChoice::Random => draw_places(&mut crew.places, roster, size, luck),
        }
        if !crew.has_its_lists {
            crew.make_lists(target, &self.engine.crew_slots);
        }
        crew.add_up(self.game, target, roster);
        crew.kept = self.engine.shortcuts.keep(choice, size, roster);
    }
}

impl Ranking {
    fn clear(&mut self) {
        self.best.clear();
        self.passer = None;
    }

    /// Returns whether any of them got in. Of two equal units, the one that was entered earlier stays in front.
    #[inline]
    pub fn enter(
        &mut self,
        places: impl Iterator<Item = usize>,
        target: &Target,
        roster: &Roster,
        size: usize,
    ) -> bool {
        let mut got_in = false;
        for place in places {
            let unit @ (_, score) = (place, target.scored.iter().map(|&stat| roster.stat(place, stat)).sum());
            if target.passers.contains(&roster.members()[place].kind)
                && self.passer.is_none_or(|(_, best)| score > best)
            {
                (self.passer, got_in) = (Some(unit), true);
            }
            if self.best.len() < size || self.best.last().is_some_and(|&(_, last)| score > last) {
                self.best.truncate(size - 1);
                self.best.insert(self.best.partition_point(|&(_, other)| other >= score), unit);
                got_in = true;
            }
        }
        got_in
    }
}

impl Crew {
    fn pick_best(&mut self, target: &Target, roster: &Roster, size: usize) {
        self.ranking.clear();
        self.ranking.enter(roster.ready(), target, roster, size);
        self.take_the_best();
    }

    fn take_the_best(&mut self) {
        let Self { places, ranking: Ranking { best, passer }, .. } = self;
        places.clear();
        places.extend(best.iter().map(|&(place, _)| place));
        if let Some(((passer, _), last)) = passer.filter(|passer| !best.contains(passer)).zip(places.last_mut()) {
            *last = passer;
        }
    }

    pub fn send_alone(&mut self, place: usize, game: &Game, target: &Target, roster: &Roster) {
        self.places.clear();
        self.places.push(place);
        self.add_up(game, target, roster);
    }

    fn add_up(&mut self, game: &Game, target: &Target, roster: &Roster) {
        let Self { places, members, brings, readings, .. } = self;
        members.clear();
        members.extend(places.iter().map(|&place| roster.members()[place]));
        let total = |stat: StatId| places.iter().map(|&place| roster.stat(place, stat)).sum::<u64>();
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

/// Those of a random crew. These are the first steps of a shuffle, so that every set is equally likely.
#[inline]
pub(in crate::play) fn draw_places(places: &mut Vec<usize>, roster: &Roster, size: usize, mut luck: Luck) {
    places.clear();
    places.extend(0..roster.members().len());
    if roster.injured() > 0 {
        places.retain(|&place| roster.members()[place].sits_out == 0);
    }
    let ready = places.len();
    for at in 0..size.min(ready) {
        places.swap(at, at + below((ready - at) as u64, luck.bits()) as usize);
    }
    places.truncate(size);
}
