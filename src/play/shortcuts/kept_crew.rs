//! Keeps a target's best crew until the roster changes in a way that could change it.

use crate::model::{CrewChoice, Target};
use crate::play::roster::Roster;
use crate::play::rules::{Crew, score};

/// What a crew was picked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kept {
    /// Of the roster. It is never 0 in play.
    version: u64,
    size: usize,
    /// Whether the target's site knows of this crew.
    pub(super) is_known: bool,
}

impl Kept {
    /// For a crew that was just picked. A random one is picked anew for every raid.
    pub(super) fn new(choice: CrewChoice, size: usize, roster: &Roster) -> Self {
        Self { version: if choice == CrewChoice::Best { roster.version() } else { 0 }, size, is_known: false }
    }

    /// Whether step 3 leaves the crew and the roster as they are, until something else changes the roster.
    pub(super) fn lasts(&self, roster: &Roster) -> bool {
        self.version == roster.version() && roster.injured() == 0
    }
}

impl Crew {
    /// Whether it is the crew that would be picked now. If so, it counts as picked now.
    #[inline(always)]
    pub(in crate::play) fn still_stands(&mut self, target: &Target, roster: &Roster, size: usize) -> bool {
        let newcomers = roster.newcomers_since(self.kept.version).filter(|_| size == self.kept.size);
        let stands = newcomers.is_some_and(|mut places| places.all(|place| self.leaves_out(place, target, roster)));
        if stands {
            self.kept.version = roster.version();
        }
        stands
    }

    fn leaves_out(&self, newcomer: usize, target: &Target, roster: &Roster) -> bool {
        let passes = |place: usize| target.passers.contains(&roster.members()[place].kind);
        let own = score(target, roster, newcomer);
        self.places.len() == self.kept.size
            && self.places.iter().all(|&(_, score)| score >= own)
            && (!passes(newcomer) || self.places.iter().any(|&(place, _)| passes(place)))
    }
}
