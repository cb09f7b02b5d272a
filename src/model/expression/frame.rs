//! Everything that an expression can read or draw from.

use std::cell::{Cell, RefCell};

use index_vec::IndexVec;

use super::{KeptTotal, Undefined};
use crate::model::{AggregateId, Dice, Slots};

pub type Code<T> = Box<dyn Fn(&Frame) -> T + Send + Sync>;

/// An aggregate without one is worked out afresh each time.
pub type KeptTotals = IndexVec<AggregateId, Option<RefCell<KeptTotal>>>;

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub slots: Slots,
    pub dice: Dice,
    pub memos: Vec<Memo>,
    kept_totals: KeptTotals,
    /// Closures note a failure here and carry on with 0, which spares each of them a `Result`.
    failure: Cell<Option<Undefined>>,
}

impl Frame {
    pub fn new(slots: Slots, dice: Dice, memos: usize, kept_totals: KeptTotals) -> Self {
        Self { slots, dice, memos: vec![Memo(Cell::new(f64::NAN)); memos], kept_totals, failure: Cell::new(None) }
    }

    /// Drops all that was worked out before.
    pub fn forget(&mut self) {
        self.memos.iter().for_each(Memo::forget);
        self.kept_totals.iter_mut().flatten().for_each(|total| total.get_mut().forget_all());
    }

    pub fn kept_total(&self, aggregate: AggregateId) -> Option<&RefCell<KeptTotal>> {
        self.kept_totals.get(aggregate)?.as_ref()
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    #[inline]
    pub(super) fn take_failure(&self) -> Option<Undefined> {
        self.failure.get().inspect(|_| self.failure.set(None))
    }

    #[inline(always)]
    pub(super) fn or_zero(&self, result: Result<f64, Undefined>) -> f64 {
        result.unwrap_or_else(|why| {
            std::hint::cold_path();
            self.failure.set(self.failure.get().or(Some(why)));
            0.0
        })
    }
}

/// A value that was worked out before. While there is none it holds not a number, which no formula comes to.
#[derive(Clone, Debug)]
pub struct Memo(Cell<f64>);

impl Memo {
    #[inline(always)]
    pub fn get(&self) -> Option<f64> {
        Some(self.0.get()).filter(|value| !value.is_nan())
    }

    #[inline(always)]
    pub fn set(&self, value: f64) {
        self.0.set(value);
    }

    #[inline(always)]
    pub fn forget(&self) {
        self.0.set(f64::NAN);
    }
}
