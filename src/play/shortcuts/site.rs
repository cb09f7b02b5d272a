//! What a player remembers of each target: how a raid is played there, for as long as the crew stays as it is.

use super::errand::Errand;
use super::random_crew::Muster;
use super::routine::{Notes, Routine};
use crate::model::*;
use crate::play::broken::Played;
use crate::play::state::Overfull;
use crate::play::{Observer, Player};

#[derive(Clone, Default)]
pub struct Site<'g> {
    /// The roster's version, which is never 0 in play.
    ready_for: u64,
    way: Way<'g>,
    pub(super) notes: Notes,
    pub(super) muster: Muster,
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
        self.go_through(routine, id)?;
        self.count_raid(id, seconds).map(|()| Some(seconds))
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
        let (Way::Routine(routine) | Way::Errand(routine, _)) = self.sites[id].way else { return Ok(false) };
        self.go_through(routine, id).map(|()| true)
    }

    #[inline(always)]
    fn go_through(&mut self, routine: &Routine, id: TargetId) -> Played {
        let (notes, has_a_recruit) = (&mut self.sites[id].notes, routine.finds_a_recruit(self.state.dice()));
        let overfull = routine.play(&mut self.state, notes, self.observer.hauls());
        if overfull != Overfull::NONE {
            routine.shelf.accounts(overfull).try_for_each(|account| self.overflow(account))?;
        }
        if has_a_recruit {
            self.sites[id].notes.recruits += 1;
            self.welcome_recruit()?;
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
