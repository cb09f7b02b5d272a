//! What a player remembers of each target: how a raid is played there, for as long as the crew stays as it is.

use super::errand::Errand;
use super::routine::{Notes, Routine, Sequel};
use crate::model::*;
use crate::play::broken::Played;
use crate::play::{Observer, Player};

#[derive(Clone, Default)]
pub struct Site<'g> {
    /// The roster's version, which is never 0 in play.
    ready_for: u64,
    way: Way<'g>,
    notes: Notes,
}

/// How steps 4 to 7 are played.
#[derive(Clone, Copy, Default)]
enum Way<'g> {
    #[default]
    ByTheRules,
    /// Nothing happens in them.
    Bare,
    Routine(&'g Routine),
    /// And there is nothing else to the raid but its errand.
    Errand(&'g Routine, Errand),
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// From paying for a raid to counting it. Returns how long it took, or `None` if it has done nothing.
    #[inline(always)]
    pub(in crate::play) fn run_errand(&mut self, strategy: &Strategy, id: TargetId) -> Played<Option<Seconds>> {
        let site = &self.sites[id];
        let Way::Errand(routine, Errand { fare, seconds }) = site.way else { return Ok(None) };
        let is_ready = site.ready_for == self.state.roster.version();
        if !(is_ready || strategy.crew == CrewChoice::Random && self.brief_a_random_crew(id, routine)) {
            return Ok(None);
        }
        if let Some((account, price)) = fare {
            self.state.books().enter(account, price, -price);
        }
        let sequel = routine.play(&mut self.state, &mut self.sites[id].notes, self.observer.hauls());
        self.follow_up(routine, sequel)?;
        self.count_raid(id, seconds).map(|()| Some(seconds))
    }

    /// Step 3 of an errand. Returns false, with the luck unspent, if the rules have to take it.
    #[inline(never)]
    fn brief_a_random_crew(&mut self, id: TargetId, routine: &Routine) -> bool {
        let (game, state) = (self.game, &mut self.state);
        let Some(size) = game.crew.size.fixed() else { return false };
        let luck = state.dice().peek(game.crew.random_crews).into();
        let crew = &mut state.crews[id];
        crew.pick_random(&state.roster, as_count(size) as usize, luck);
        crew.add_up(game, &game.targets[id], &state.roster);
        let terms = self.kept_terms.get(&crew.readings);
        let is_briefed = terms.is_some_and(|terms| routine.brief(&mut self.sites[id].notes, terms, &crew.brings));
        if is_briefed {
            state.dice().bits(game.crew.random_crews);
        }
        is_briefed
    }

    /// Whether steps 3 to 7 are known to do nothing.
    #[inline(always)]
    pub(in crate::play) fn is_bare(&self, id: TargetId) -> bool {
        matches!(self.sites[id].way, Way::Bare)
    }

    /// Whether step 3 is done by sending the crew that went last time.
    #[inline(always)]
    pub(in crate::play) fn sends_the_same_crew(&mut self, id: TargetId) -> bool {
        let is_ready = O::ONLY_COUNTS && self.sites[id].ready_for == self.state.roster.version();
        if is_ready && self.state.latest_target() != Some(id) {
            self.state.send_crew(id);
        }
        is_ready
    }

    /// The crew was just picked.
    #[inline(always)]
    pub(in crate::play) fn get_ready_for(&mut self, id: TargetId) -> Played {
        if O::ONLY_COUNTS && !std::mem::replace(&mut self.state.crews[id].kept.is_known, true) {
            self.sites[id].way = self.way_for_a_new_crew(id)?;
        }
        let roster = &self.state.roster;
        let is_lasting = self.game.crew.size.fixed().is_some() && self.state.crews[id].kept.lasts(roster);
        self.sites[id].ready_for = if is_lasting { roster.version() } else { 0 };
        Ok(())
    }

    fn way_for_a_new_crew(&mut self, id: TargetId) -> Played<Way<'g>> {
        let plan = self.engine.shortcuts.plan(self.game, id);
        let Some(routine) = &plan.routine else { return Ok(if plan.is_bare { Way::Bare } else { Way::ByTheRules }) };
        let (terms, state, notes) = (self.roll_terms_of_crew(id)?, &self.state, &mut self.sites[id].notes);
        if !routine.brief(notes, terms, &state.crews[id].brings) {
            return Ok(Way::ByTheRules);
        }
        Ok(plan.errand.map_or(Way::Routine(routine), |errand| Way::Errand(routine, errand)))
    }

    /// Steps 4 to 7. Returns false, having done nothing, if the rules have to play them.
    #[inline(always)]
    pub(in crate::play) fn follow_routine(&mut self, id: TargetId) -> Played<bool> {
        let site = &mut self.sites[id];
        let (Way::Routine(routine) | Way::Errand(routine, _)) = site.way else { return Ok(false) };
        let sequel = routine.play(&mut self.state, &mut site.notes, self.observer.hauls());
        self.follow_up(routine, sequel).map(|()| true)
    }

    #[inline(always)]
    fn follow_up(&mut self, routine: &Routine, sequel: Sequel) -> Played {
        if sequel.is_over_a_cap {
            self.waste_what_is_over(routine)?;
        }
        if sequel.has_a_recruit { self.welcome_recruit() } else { Ok(()) }
    }

    #[inline(never)]
    fn waste_what_is_over(&mut self, routine: &Routine) -> Played {
        for account in routine.accounts() {
            if self.state[Quantity::Stock(account.resource)] > self.state[Quantity::Cap(account.resource)] {
                self.overflow(account)?;
            }
        }
        Ok(())
    }

    /// Also after a fault, so that the next playthrough starts without any.
    pub(in crate::play) fn hand_in_notes(&mut self) {
        for (id, site) in self.sites.iter_mut_enumerated().filter(|(_, site)| !site.notes.are_blank()) {
            if let Some(routine) = &self.engine.shortcuts.plan(self.game, id).routine {
                routine.hand_in(&mut site.notes, self.state.dice());
            }
        }
    }
}
