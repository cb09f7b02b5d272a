//! The one place at which a player enters a [plain raid](super::plain_raid), and hands in its notes.

use super::plain_raid::{PlainRaid, Visits};
use crate::model::*;
use crate::play::broken::Played;
use crate::play::{Observer, Player};

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Returns false, having done nothing, if the rules have to play the steps.
    #[inline]
    pub(in crate::play) fn play_if_plain(&mut self, id: TargetId) -> Played<bool> {
        if O::ONLY_COUNTS && self.caches.plain_raids[id].crew_version != self.state.crews[id].version {
            self.prepare_for_the_crew(id)?;
        }
        let Visits { raid, notes, .. } = &mut self.caches.plain_raids[id];
        let Some(PlainRaid::Looting(looting)) = *raid else { return Ok(raid.is_some()) };
        let has_a_recruit =
            looting.recruit.is_some_and(|(odds, stream, _)| odds.come_up(self.state.dice().bits(stream)));
        notes.recruits += u64::from(has_a_recruit);
        let overfull = (looting.play)(looting, &mut self.state, notes, self.observer.hauls());
        looting.accounts.those(overfull).try_for_each(|account| self.overflow(account))?;
        if has_a_recruit {
            self.welcome_recruit()?;
        }
        Ok(true)
    }

    fn prepare_for_the_crew(&mut self, id: TargetId) -> Played {
        let mut raid = self.engine.shortcuts.plain_raid(id);
        if let Some(PlainRaid::Looting(looting)) = raid {
            let (terms, notes) = (self.roll_terms()?, &mut self.caches.plain_raids[id].notes);
            notes.roll_terms = terms;
            looting.encounters.iter().for_each(|it| it.brief(&mut notes.odds, &self.state.crews[id].brings));
            raid = raid.filter(|_| terms.rolls(looting.rolls.max()) <= limits::PER_RAID);
        }
        let visits = &mut self.caches.plain_raids[id];
        (visits.raid, visits.crew_version) = (raid, self.state.crews[id].version);
        Ok(())
    }

    /// Also after a fault, so that the next playthrough starts without any.
    pub(in crate::play) fn hand_in_notes(&mut self) {
        for (id, visits) in self.caches.plain_raids.iter_mut_enumerated().filter(|(_, it)| it.notes.raids > 0) {
            if let Some(PlainRaid::Looting(looting)) = self.engine.shortcuts.plain_raid(id) {
                looting.hand_in(&mut visits.notes, self.state.dice());
            }
        }
    }
}
