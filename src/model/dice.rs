//! The random streams of one playthrough, and a count of how its luck went.
//!
//! Each purpose has its own stream, named after its place in the scenario. So the tenth visit to a target has the same
//! luck in two variants of a game, whatever else the player did in between.

use std::cell::{Cell, RefCell};

use index_vec::{IndexVec, index_vec};

use super::{BranchId, Coin, Fork, Rig, Shares, StreamId};
use crate::sample::{Stream, StreamKey, fraction};

/// Formulas draw while they only read the state, so this changes behind a shared reference.
#[derive(Clone, Debug, Default)]
pub struct Dice {
    streams: IndexVec<StreamId, RefCell<Stream>>,
    branches: IndexVec<BranchId, Uses>,
    rig: Option<Box<RefCell<Rig>>>,
}

/// How often a branch was taken, and in the top bit whether luck had the choice between it and another.
#[derive(Clone, Debug, Default)]
pub struct Uses(Cell<u64>);

impl Uses {
    #[inline]
    pub fn note(&self, more: u64) {
        self.0.update(|times| times + more);
    }
}

const OPEN: u64 = 1 << 63;

impl Dice {
    pub fn new(streams: usize, branches: usize) -> Self {
        Self {
            streams: index_vec![RefCell::default(); streams],
            branches: index_vec![Uses::default(); branches],
            rig: None,
        }
    }

    /// `names` has what each stream's name comes to.
    pub fn start(&mut self, names: &IndexVec<StreamId, u64>, seed: u64, playthrough: u64) {
        let own = StreamKey::new(seed).then(playthrough);
        self.streams.iter_mut().zip(names).for_each(|(stream, &part)| *stream.get_mut() = own.beside(part));
        self.branches.raw.fill(Uses::default());
    }

    #[inline]
    pub fn bits(&self, stream: StreamId) -> u64 {
        self.streams[stream].borrow_mut().bits()
    }

    /// Returns the rig that they had.
    pub fn change_rig(&mut self, rig: Option<Rig>) -> Option<Rig> {
        std::mem::replace(&mut self.rig, rig.map(|rig| Box::new(rig.into()))).map(|rig| rig.into_inner())
    }

    #[inline]
    pub fn rig(&self) -> Option<&RefCell<Rig>> {
        self.rig.as_deref()
    }

    /// The bits to draw with at a fork, which are these unless the dice are rigged.
    #[inline]
    pub fn at<'a>(&self, fork: Fork, shares: impl FnOnce() -> Shares<'a>, bits: u64) -> u64 {
        let Some(rig) = self.rig() else { return bits };
        std::hint::cold_path();
        rig.borrow_mut().draw(fork, "", shares(), bits)
    }

    #[inline]
    pub fn toss(&self, coin: Coin, chance: f64, bits: u64) -> bool {
        let happened = fraction(bits) < chance;
        self.note_side(coin, happened, chance * (1.0 - chance) > 0.0);
        happened
    }

    #[inline]
    pub fn note_side(&self, coin: Coin, happened: bool, could_go_either_way: bool) {
        self.note_side_times(coin, happened, 1, could_go_either_way);
    }

    /// How often it did not happen, and how often it did.
    pub fn note_sides(&self, coin: Coin, times: [u64; 2], could_go_either_way: bool) {
        for (happened, times) in [false, true].into_iter().zip(times) {
            self.note_side_times(coin, happened, times, could_go_either_way && times > 0);
        }
    }

    /// Only the side that came up is noted as open, which says as much of the other.
    #[inline]
    fn note_side_times(&self, coin: Coin, happened: bool, more: u64, was_open: bool) {
        self.branches[coin.side(happened)].0.update(|times| (times + more) | (OPEN * u64::from(was_open)));
    }

    #[inline]
    pub fn note(&self, branch: BranchId, more: u64) {
        self.branches[branch].note(more);
    }

    #[inline]
    pub fn branches_from(&self, first: BranchId) -> &[Uses] {
        &self.branches.raw[first.index()..]
    }

    /// Notes what luck could pick from, if that is more than one thing.
    pub fn offer(&self, branches: impl Iterator<Item = BranchId> + Clone) {
        if branches.clone().nth(1).is_some() {
            branches.for_each(|branch| self.open(branch));
        }
    }

    #[inline]
    pub fn open(&self, branch: BranchId) {
        self.branches[branch].0.update(|times| times | OPEN);
    }

    #[inline]
    pub fn times(&self, branch: BranchId) -> u64 {
        self.branches[branch].0.get() & !OPEN
    }

    #[inline]
    pub fn was_open(&self, branch: BranchId) -> bool {
        self.branches[branch].0.get() & OPEN != 0
    }
}
