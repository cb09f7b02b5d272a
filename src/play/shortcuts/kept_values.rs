//! Keeps a formula's value until something that it reads changes.
//!
//! That is only for formulas without luck that read nothing which most raids change, since those changes go unwatched.

use std::cell::Cell;

use index_vec::{IndexVec, index_vec};

use crate::model::*;

/// Which formulas can be kept, and which of those read each slot.
#[derive(Debug)]
pub struct Readers {
    can_be_kept: IndexVec<FormulaId, bool>,
    of_slot: IndexVec<Slot, Vec<FormulaId>>,
}

#[derive(Clone, Debug)]
pub struct KeptValues<'g> {
    readers: &'g Readers,
    values: IndexVec<FormulaId, KeptValue>,
}

#[derive(Clone, Debug)]
struct KeptValue {
    /// Not a number, which no formula comes to, while it is not known.
    value: Cell<f64>,
    can_be_kept: bool,
}

#[inline(always)]
pub fn is_watched(quantity: Quantity) -> bool {
    use Quantity::*;
    match quantity {
        Raids | RaidsOn(_) | Minutes | DryMinutes | Stock(_) | Cap(_) | CrewOf(_) | CrewStat(_) => false,
        Day | Sessions | DryDays => false,
        Recruits | Roster | Ready | RosterOf(_) | Highest(_) | Lowest(_) => true,
        Cells | Upgrades | Tier(_) | Variable(_) | Count(_) | Reached(_) => true,
    }
}

impl Readers {
    pub(super) fn of(game: &Game, is_on: bool) -> Self {
        let is_watched = |part: &Part| matches!(*part, Part::Slot(slot) if is_watched(game.layout.quantity(slot)));
        let can_be_kept: IndexVec<FormulaId, _> =
            game.formulas.iter().map(|formula| is_on && formula.rule.parts.iter().all(is_watched)).collect();
        let mut of_slot = index_vec![Vec::new(); game.layout.slots().len()];
        for formula in game.formulas.iter().filter(|formula| can_be_kept[formula.id]) {
            formula.rule.slots().for_each(|slot| of_slot[slot].push(formula.id));
        }
        Self { can_be_kept, of_slot }
    }
}

impl<'g> KeptValues<'g> {
    pub fn new(readers: &'g Readers) -> Self {
        let unknown = |&can_be_kept: &bool| KeptValue { value: Cell::new(f64::NAN), can_be_kept };
        Self { readers, values: readers.can_be_kept.iter().map(unknown).collect() }
    }

    #[inline(always)]
    pub fn get_or<E>(&self, formula: FormulaId, work_out: impl FnOnce() -> Result<f64, E>) -> Result<f64, E> {
        let KeptValue { value, can_be_kept } = &self.values[formula];
        if !value.get().is_nan() {
            return Ok(value.get());
        }
        let result = work_out()?;
        if *can_be_kept {
            value.set(result);
        }
        Ok(result)
    }

    #[inline(always)]
    pub fn forget_readers_of(&self, slot: Slot) {
        for &formula in &self.readers.of_slot[slot] {
            self.values[formula].value.set(f64::NAN);
        }
    }

    pub fn forget_all(&self) {
        self.values.iter().for_each(|kept| kept.value.set(f64::NAN));
    }
}
