//! Answers "who is the best crew here?" from the last ranking, against which only newcomers have to be set.

use index_vec::{IndexVec, index_vec};

use crate::model::*;
use crate::play::ranking::Ranking;
use crate::play::roster::Roster;

pub struct BestCrews {
    is_on: bool,
    ranked: IndexVec<TargetId, Ranked>,
}

#[derive(Clone, Default)]
struct Ranked {
    ranking: Ranking,
    /// Of the roster. It is never 0 in play.
    version: u64,
    size: usize,
}

impl BestCrews {
    pub fn new(game: &Game, is_on: bool) -> Self {
        Self { is_on, ranked: index_vec![Ranked::default(); game.targets.len()] }
    }

    /// `None` if the crew that went to this target last time is still the best.
    #[inline]
    pub fn changed(&mut self, id: TargetId, target: &Target, roster: &Roster, size: usize) -> Option<&Ranking> {
        let ranked = &mut self.ranked[id];
        if (ranked.version, ranked.size) == (roster.version(), size) {
            return None;
        }
        ranked.catch_up(target, roster, size, self.is_on)
    }
}

impl Ranked {
    fn catch_up(&mut self, target: &Target, roster: &Roster, size: usize, is_kept: bool) -> Option<&Ranking> {
        let has_changed = match roster.newcomers_since(self.version).filter(|_| size == self.size) {
            Some(newcomers) => self.ranking.enter(newcomers, target, roster, size),
            None => {
                self.ranking.clear();
                self.ranking.enter(roster.ready(), target, roster, size);
                true
            }
        };
        (self.version, self.size) = (if is_kept { roster.version() } else { 0 }, size);
        has_changed.then_some(&self.ranking)
    }
}
