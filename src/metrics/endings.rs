//! How and when playthroughs ended.

use std::sync::OnceLock;

use crate::batch::Times;
use crate::model::{Clock, Outcome, PolicyId};
use crate::stats::{Distribution, Histogram, Sorted};

pub(super) type Lazy = OnceLock<Box<Sorted>>;

/// For each outcome and then for any, on each clock.
pub(super) type SortedEndings = [[Lazy; Clock::STORED]; Outcome::ALL.len() + 1];

/// Of a policy, or of those in a mix who played as one of its parts.
#[derive(Clone, Copy)]
pub struct Endings<'a> {
    pub(super) parts: &'a [(PolicyId, [Times; Outcome::ALL.len()])],
    pub(super) sorted: &'a SortedEndings,
}

impl<'a> Endings<'a> {
    pub fn count(self, outcome: Outcome) -> u64 {
        self.parts.iter().map(|(_, times)| times[outcome as usize][0].count()).sum()
    }

    pub fn playthroughs(self) -> u64 {
        Outcome::ALL.into_iter().map(|outcome| self.count(outcome)).sum()
    }

    pub fn share(self, outcome: Outcome) -> f64 {
        self.count(outcome) as f64 / self.playthroughs() as f64
    }

    /// When they ended like this. Those that ended otherwise count as later than any.
    pub fn times(self, outcome: Outcome, clock: Clock) -> Distribution<'a> {
        self.sort(outcome as usize, &[outcome], clock)
    }

    /// When they ended, in whatever way.
    pub fn lengths(self, clock: Clock) -> Distribution<'a> {
        self.sort(Outcome::ALL.len(), &Outcome::ALL, clock)
    }

    fn sort(self, place: usize, outcomes: &[Outcome], clock: Clock) -> Distribution<'a> {
        let merged = || {
            let of_part =
                |(_, times): &'a (_, [Times; _])| outcomes.iter().map(|&it| &times[it as usize][clock.place()]);
            let mut all = self.parts.iter().flat_map(of_part);
            let mut merged: Histogram = all.next().cloned().unwrap_or_default();
            all.for_each(|more| merged.merge(more));
            merged.out_of(self.playthroughs()).into()
        };
        self.sorted[place][clock.place()].get_or_init(merged).per(clock.per())
    }
}
