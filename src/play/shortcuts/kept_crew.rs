//! Keeps a target's best crew until the roster changes in a way that could change it. A newcomer is set against the
//! ranking that it was picked from.

use crate::model::{CrewChoice, Target};
use crate::play::roster::Roster;
use crate::play::rules::Crew;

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

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It is the crew that would be picked now, and counts as picked now.
    Stands,
    /// Its ranking is up to date, and has a newcomer in it.
    Outranked,
    Unknown,
}

impl Crew {
    /// Ranks those who joined since it was picked, if nothing else has changed.
    #[inline(always)]
    pub(in crate::play) fn catch_up(&mut self, target: &Target, roster: &Roster, size: usize) -> Standing {
        let Some(newcomers) = roster.newcomers_since(self.kept.version).filter(|_| size == self.kept.size) else {
            return Standing::Unknown;
        };
        self.kept.version = roster.version();
        if self.ranking.enter(newcomers, target, roster, size) { Standing::Outranked } else { Standing::Stands }
    }
}
