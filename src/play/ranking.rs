//! Which units make the best crew for a target.

use super::roster::Roster;
use crate::model::Target;

/// The best of the units that were entered, each with its place in the roster and its score.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    /// As many as fit the crew, the best first.
    best: Vec<(usize, u64)>,
    /// The best of those who pass one of the target's encounters outright.
    passer: Option<(usize, u64)>,
}

impl Ranking {
    pub fn clear(&mut self) {
        self.best.clear();
        self.passer = None;
    }

    /// Returns whether any of them got in. Of two equal units, the one that was entered earlier stays in front.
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

    /// The highest scorers, with the best passer in place of the last if it is not among them.
    pub fn write_places(&self, places: &mut Vec<usize>) {
        places.clear();
        places.extend(self.best.iter().map(|&(place, _)| place));
        if let Some(((passer, _), last)) = self.passer.filter(|it| !self.best.contains(it)).zip(places.last_mut()) {
            *last = passer;
        }
    }
}
