//! Tells the kept totals of large aggregates which of their terms read a slot that has changed.

use std::cell::RefCell;

use index_vec::IndexVec;

use crate::model::*;

/// Fewer terms than this are quicker to work out afresh.
const MANY_TERMS: usize = 8;

#[derive(Debug, Default)]
pub struct TermReaders {
    /// Empty where no aggregate has a kept total.
    readers: IndexVec<Slot, Vec<(AggregateId, usize)>>,
    has_a_total: IndexVec<AggregateId, bool>,
}

/// The others change in nearly every raid, and the state does not tell of that.
fn is_told_of(quantity: Quantity) -> bool {
    !(matches!(quantity, Quantity::Raids | Quantity::Minutes | Quantity::DryMinutes) || quantity.is_of_the_crew())
}

impl TermReaders {
    pub fn of(game: &Game) -> Self {
        let can_be_kept = |part: &Part| part.slot().is_some_and(|slot| is_told_of(game.layout.quantity(slot)));
        let mut all = Self::default();
        for aggregate in &game.aggregates {
            let has_a_total = aggregate.terms.len() >= MANY_TERMS && aggregate.parts.iter().all(can_be_kept);
            all.has_a_total.push(has_a_total);
            for (place, term) in aggregate.terms.iter().enumerate().filter(|_| has_a_total) {
                all.readers.resize(game.layout.slots().len(), Vec::new());
                term.visit_parts(&mut |part| {
                    part.slot().into_iter().for_each(|slot| all.readers[slot].push((aggregate.id, place)));
                });
            }
        }
        all
    }

    pub fn kept_totals(&self, game: &Game) -> KeptTotals {
        let total = |aggregate: &Aggregate| RefCell::new(KeptTotal::new(aggregate.gather, aggregate.terms.len()));
        game.aggregates.iter().zip(&self.has_a_total).map(|(aggregate, has)| has.then(|| total(aggregate))).collect()
    }

    #[inline(always)]
    pub fn are_any(&self) -> bool {
        !self.readers.is_empty()
    }

    #[inline(always)]
    pub fn forget_readers_of(&self, slot: Slot, frame: &Frame) {
        if self.are_any() {
            self.forget(slot, frame);
        }
    }

    #[inline(never)]
    fn forget(&self, slot: Slot, frame: &Frame) {
        for &(aggregate, term) in &self.readers[slot] {
            frame.kept_total(aggregate).into_iter().for_each(|total| total.borrow_mut().forget(term));
        }
    }
}
