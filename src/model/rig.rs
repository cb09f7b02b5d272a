//! Rigged dice, for replays that find out what luck could bring.
//!
//! Every draw and every written condition of a rigged playthrough passes through here. The rig notes which ways each
//! could have gone, and sends a few of them the way that it was told to.

use std::collections::BTreeMap;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::ids::*;
use crate::sample::{RunningTotals, bits_for};

/// A range that the rules draw from, or a choice among equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RangeOf {
    LootRolls(TargetId),
    Encounters(TargetId),
    Threshold(TargetId),
    /// A `per_roll`, by the flow that it adds to.
    Units(FlowId),
    Stat(UnitId, StatId),
    Sessions,
    SessionMinutes,
    RandomTarget,
}

/// Somewhere that a playthrough can go several ways, which are called its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fork {
    /// It happens, or it does not.
    Coin(Coin),
    /// A side for each entry.
    Weights(WeightsId),
    /// Its low end and its high end.
    Range(RangeOf),
    /// A `roll`, a `normal` or the like, with the sides of a range.
    Draw(StreamId),
    /// It holds, or it fails. It is known by its address, like the next.
    Condition(usize),
    /// A side for each item of a list.
    Item(usize),
}

impl Fork {
    /// Whether dice decide it, and not the state of the playthrough.
    pub fn is_drawn(self) -> bool {
        !matches!(self, Self::Condition(_) | Self::Item(_))
    }

    pub fn has_ends(self) -> bool {
        matches!(self, Self::Range(_) | Self::Draw(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub fork: ForkId,
    pub place: usize,
}

/// How a draw shares out the numbers from 0 to 1 among its sides.
#[derive(Clone, Copy)]
pub enum Shares<'a> {
    Chance(f64),
    Weights(&'a RunningTotals),
    /// Values that each have this chance.
    Even(f64),
}

impl Shares<'_> {
    /// It divides here, since the compiler would do that for `Weights` too, by an address, which stalls the processor.
    pub fn even(count: f64) -> Self {
        Self::Even(1.0 / count)
    }

    fn sides(self) -> usize {
        if let Self::Weights(weights) = self { weights.count() } else { 2 }
    }

    /// Where its part starts, and how wide that is.
    fn of(self, place: usize) -> (f64, f64) {
        match (self, place) {
            (Self::Chance(chance), 0) => (0.0, chance),
            (Self::Chance(chance), _) => (chance, 1.0 - chance),
            (Self::Weights(weights), _) => weights.part_of(place),
            (Self::Even(each), 0) => (0.0, each),
            (Self::Even(each), _) => (1.0 - each, each),
        }
    }
}

/// A change to the luck of one playthrough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub side: Side,
    /// The visit to the fork at which it starts, from 0. It waits there for one at which the side is possible.
    pub from: u64,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum How {
    /// Takes the side. Towards the end of a range, it goes no further than has this chance.
    Once(f64),
    /// Takes the side time after time, until all that has no more than this chance.
    Streak(f64),
    /// Adds to the bits that were drawn, whatever the side.
    Shift(u64),
}

/// What a push did.
#[derive(Clone, Copy, Debug)]
pub struct Pushed {
    pub times: u64,
    /// That luck does as much by itself, at those very visits.
    pub chance: f64,
    is_over: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Visits {
    pub count: u64,
    /// The step of the last one.
    pub latest: u64,
    pub sides: Vec<SideSeen>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SideSeen {
    /// The chances that it had, added up. Above zero if it was ever open.
    pub chances: f64,
    pub was_taken: bool,
}

/// Gaps of any size can be added, and none is 0.
pub fn gap_between(left: f64, right: f64) -> f64 {
    1.0 + libm::log1p((left - right).abs())
}

/// Between two numbers with this gap.
pub fn distance_for(gap: f64) -> f64 {
    libm::expm1(gap - 1.0)
}

/// The moment at which a playthrough came nearest to the side that it was aimed at.
#[derive(Clone, Debug)]
pub struct Approach {
    /// Zero if it got there.
    pub gap: f64,
    /// The forks that were drawn until then, the latest first, each with its number of visits.
    pub drawn: Vec<(ForkId, u64)>,
}

/// What a rig noted in one playthrough.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// Visits to all forks together.
    pub steps: u64,
    pub forks: IndexVec<ForkId, Visits>,
    /// For each push.
    pub pushed: Vec<Pushed>,
    pub approach: Option<Approach>,
    /// The keys that asked a list for an item before its first, each with the place that it asked for.
    pub before_lists: BTreeMap<String, f64>,
}

/// It keeps the ids of forks from one playthrough to the next.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    ids: FxHashMap<Fork, ForkId>,
    /// Each with the key of the line that it is written in, if any.
    pub forks: IndexVec<ForkId, (Fork, String)>,
    pushes: Vec<Push>,
    aim: Option<Side>,
    pub log: Log,
}

impl Rig {
    /// For the next playthrough.
    pub fn load(&mut self, pushes: &[Push], aim: Option<Side>) {
        let pushed = vec![Pushed { times: 0, chance: 1.0, is_over: false }; pushes.len()];
        (self.pushes, self.aim, self.log) = (pushes.into(), aim, Log { pushed, ..Log::default() });
    }

    /// Gaps are slow to work out, and of use only then.
    pub fn has_an_aim(&self) -> bool {
        self.aim.is_some()
    }

    #[cold]
    fn add(&mut self, fork: Fork, key: &str) -> ForkId {
        self.ids.insert(fork, self.forks.next_idx());
        self.forks.push((fork, key.into()))
    }

    /// Returns the fork's id, and how often it was visited before.
    fn visit(&mut self, fork: Fork, key: &str, sides: usize) -> (ForkId, u64) {
        let id = self.ids.get(&fork).copied().unwrap_or_else(|| self.add(fork, key));
        self.log.forks.resize_with(self.forks.len(), Visits::default);
        self.log.steps += 1;
        let visits = &mut self.log.forks[id];
        visits.sides.resize(sides, SideSeen::default());
        (visits.count, visits.latest) = (visits.count + 1, self.log.steps);
        (id, visits.count - 1)
    }

    /// Returns the bits to draw with.
    pub fn draw(&mut self, fork: Fork, key: &str, shares: Shares, mut bits: u64) -> u64 {
        let (id, visit) = self.visit(fork, key, shares.sides());
        // A long table is read anew for each draw.
        self.log.steps += shares.sides() as u64 / 16;
        for (push, pushed) in self.pushes.iter().zip(&mut self.log.pushed) {
            if push.side.fork == id && visit >= push.from && !pushed.is_over {
                bits = push.apply(shares, bits, pushed).unwrap_or(bits);
            }
        }
        let drawn = crate::sample::fraction(bits);
        for (place, side) in self.log.forks[id].sides.iter_mut().enumerate() {
            let (start, width) = shares.of(place);
            side.chances += if width < 1.0 { width } else { 0.0 };
            side.was_taken |= (start..start + width).contains(&drawn);
        }
        bits
    }

    /// For a fork that is not drawn: returns the side to take in place of `own`. Only the `open` ones are of interest.
    /// `gap` says how far the playthrough is from taking another.
    pub fn decide(
        &mut self,
        (fork, key): (Fork, &str),
        (own, sides): (usize, usize),
        open: impl FnOnce() -> [usize; 2],
        gap: impl FnOnce(usize) -> f64,
    ) -> usize {
        let (id, visit) = self.visit(fork, key, sides);
        let seen = &mut self.log.forks[id].sides;
        if visit == 0 {
            open().into_iter().for_each(|place| seen[place].chances = 1.0);
        }
        seen[own].was_taken = true;
        if let Some(aim) = self.aim.filter(|aim| aim.fork == id) {
            self.note_approach(if own == aim.place { 0.0 } else { gap(aim.place) });
        }
        let mut pushes = self.pushes.iter().zip(&mut self.log.pushed);
        let Some((push, pushed)) = pushes.find(|(push, _)| push.side.fork == id && push.from == visit) else {
            return own;
        };
        pushed.times = 1;
        push.side.place
    }

    fn note_approach(&mut self, gap: f64) {
        if self.log.approach.as_ref().is_some_and(|nearest| nearest.gap <= gap) {
            return;
        }
        let has_luck = |visits: &Visits| visits.sides.iter().any(|side| side.chances > 0.0);
        let forks = self.log.forks.iter_enumerated();
        let mut drawn: Vec<_> = forks.filter(|&(id, visits)| self.forks[id].0.is_drawn() && has_luck(visits)).collect();
        drawn.sort_by_key(|(_, visits)| std::cmp::Reverse(visits.latest));
        let drawn = drawn.into_iter().map(|(id, visits)| (id, visits.count)).collect();
        self.log.approach = Some(Approach { gap, drawn });
    }
}

impl Push {
    /// `None` where it leaves the bits alone.
    fn apply(&self, shares: Shares, bits: u64, pushed: &mut Pushed) -> Option<u64> {
        let (start, width) = shares.of(self.side.place);
        let least_chance = match self.how {
            How::Shift(by) => {
                (pushed.times, pushed.is_over) = (1, true);
                return Some(bits.wrapping_add(by));
            }
            _ if width <= 0.0 || width >= 1.0 => return None,
            How::Once(chance) | How::Streak(chance) => chance / pushed.chance,
        };
        pushed.is_over = width <= least_chance || matches!(self.how, How::Once(_));
        let (drawn, chance) = match shares {
            Shares::Even(_) if width < least_chance => {
                (if self.side.place == 0 { least_chance } else { 1.0 - least_chance }, least_chance)
            }
            _ if width < least_chance && pushed.times > 0 => return None,
            _ => (start + width / 2.0, width),
        };
        (pushed.times, pushed.chance) = (pushed.times + 1, pushed.chance * chance);
        Some(bits_for(drawn))
    }
}
