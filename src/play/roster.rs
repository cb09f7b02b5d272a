//! The player's units, in the order in which they joined.

use std::ops::Range;

use crate::model::{StatId, UnitId};

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub kind: UnitId,
    /// Counts every unit that ever joined, from 1.
    pub number: u64,
    /// The raids that it has yet to miss.
    pub sits_out: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    members: Vec<Member>,
    /// Each member's stats, one member after another.
    stats: Vec<u64>,
    stats_each: usize,
    joined: u64,
    injured: usize,
    /// Grows with every change to who can go on a raid, or to their stats. It is not reset between playthroughs.
    version: u64,
    /// The version after the last change that was not somebody joining.
    last_upheaval: u64,
}

impl Roster {
    pub(super) fn new(stats_each: usize) -> Self {
        Self { stats_each, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.stats.clear();
        (self.joined, self.injured) = (0, 0);
        self.note_upheaval();
    }

    #[inline]
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    #[inline]
    pub fn stats_of(&self, place: usize) -> &[u64] {
        &self.stats[place * self.stats_each..][..self.stats_each]
    }

    #[inline(always)]
    pub(super) fn stat(&self, place: usize, stat: StatId) -> u64 {
        self.stats[place * self.stats_each + stat.index()]
    }

    pub fn place_of(&self, member: Member) -> Option<usize> {
        self.members.binary_search_by_key(&member.number, |own| own.number).ok()
    }

    pub(super) fn each_units(&self, stat: StatId) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        (0..self.members.len()).map(move |place| (place, self.stat(place, stat)))
    }

    /// The places of those who are not sitting out.
    #[inline]
    pub(super) fn ready(&self) -> impl Iterator<Item = usize> {
        self.members.iter().enumerate().filter(|(_, member)| member.sits_out == 0).map(|(place, _)| place)
    }

    #[inline]
    pub(super) fn injured(&self) -> usize {
        self.injured
    }

    #[inline]
    pub(super) fn version(&self) -> u64 {
        self.version
    }

    /// The places of those who joined since that version, if nothing else has changed.
    pub(super) fn newcomers_since(&self, version: u64) -> Option<Range<usize>> {
        (version >= self.last_upheaval)
            .then(|| self.members.len() - (self.version - version) as usize..self.members.len())
    }

    pub(super) fn join(&mut self, kind: UnitId, stats: impl Iterator<Item = u64>) -> Member {
        (self.joined, self.version) = (self.joined + 1, self.version + 1);
        self.stats.extend(stats);
        *self.members.push_mut(Member { kind, number: self.joined, sits_out: 0 })
    }

    pub(super) fn leave(&mut self, place: usize) -> Member {
        let member = self.members.remove(place);
        self.stats.drain(place * self.stats_each..(place + 1) * self.stats_each);
        self.injured -= usize::from(member.sits_out > 0);
        self.note_upheaval();
        member
    }

    pub(super) fn injure(&mut self, place: usize, raids: u64) -> Member {
        let member = &mut self.members[place];
        self.injured += usize::from(member.sits_out == 0 && raids > 0);
        member.sits_out = member.sits_out.max(raids);
        self.note_upheaval();
        self.members[place]
    }

    /// Counts a raid as missed by all who are sitting out.
    pub(super) fn sit_one_out(&mut self) {
        let injured = self.injured;
        for member in self.members.iter_mut().filter(|member| member.sits_out > 0) {
            member.sits_out -= 1;
            self.injured -= usize::from(member.sits_out == 0);
        }
        if self.injured < injured {
            self.note_upheaval();
        }
    }

    fn note_upheaval(&mut self) {
        self.version += 1;
        self.last_upheaval = self.version;
    }

    pub(super) fn set_stat(&mut self, place: usize, stat: StatId, value: u64) {
        self.stats[place * self.stats_each + stat.index()] = value;
        self.note_upheaval();
    }
}
