//! The player's units, in the order in which they joined.

use crate::model::{Game, UnitId};
use crate::sample::Stream;

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub kind: UnitId,
    /// Counts every unit that ever joined, from 1.
    pub number: u64,
}

#[derive(Debug)]
pub struct Roster {
    members: Vec<Member>,
    /// Each member's stats, one member after another.
    stats: Vec<u64>,
    stats_each: usize,
    room: usize,
    joined: u64,
    changes: u64,
}

impl Roster {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            members: Vec::new(),
            stats: Vec::new(),
            stats_each: game.stats.len(),
            room: game.crew.max_roster,
            joined: 0,
            changes: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.stats.clear();
        (self.joined, self.changes) = (0, 0);
    }

    #[inline]
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    #[inline]
    pub fn stats_of(&self, place: usize) -> &[u64] {
        &self.stats[place * self.stats_each..][..self.stats_each]
    }

    #[inline]
    pub fn has_room(&self) -> bool {
        self.members.len() < self.room
    }

    /// Grows whenever a unit joins or leaves.
    #[inline]
    pub(super) fn changes(&self) -> u64 {
        self.changes
    }

    pub(super) fn join(&mut self, game: &Game, kind: UnitId, stream: &mut Stream) {
        self.joined += 1;
        self.changes += 1;
        self.members.push(Member { kind, number: self.joined });
        self.stats.extend(game.units[kind].stats.iter().map(|range| range.draw(stream.bits())));
    }

    pub(super) fn lose_newest(&mut self) -> Option<Member> {
        let member = self.members.pop()?;
        self.changes += 1;
        self.stats.truncate(self.members.len() * self.stats_each);
        Some(member)
    }
}
