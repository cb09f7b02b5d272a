//! Keeps the value of a formula, or of a part of one, until something that it reads changes.
//!
//! That is only for what is stable: it has no luck, and reads nothing which most raids change, since those changes go
//! unwatched.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use crate::model::*;

/// A formula's value is the frame's memo at the place of its id. The memos of parts follow.
#[derive(Debug)]
pub struct KeptValues {
    keeping: IndexVec<FormulaId, Keeping>,
    memos: usize,
    /// The memos that read each slot.
    readers: IndexVec<Slot, Vec<usize>>,
}

#[derive(Debug, Default)]
struct Keeping {
    is_whole: bool,
    /// The same formula, with a memo for each stable part.
    in_parts: Option<Box<Rule<Number>>>,
}

#[inline(always)]
pub fn is_watched(quantity: Quantity) -> bool {
    use Quantity::*;
    match quantity {
        Raids | RaidsOn(_) | Minutes | DryMinutes | Stock(_) | Cap(_) | CrewOf(_) | CrewStat(_) => false,
        Day | Sessions | DryDays => false,
        Recruits | Roster | Ready | RosterOf(_) | Highest(_) | Lowest(_) => true,
        RealHours | Busy(_) | Left(_) => true,
        Cells | Upgrades | Tier(_) | Variable(_) | Count(_) | Reached(_) => true,
    }
}

fn is_stable(tree: &Number, layout: &Layout) -> bool {
    let mut is_stable = true;
    tree.for_each_part(&mut |part| is_stable &= part.slot().is_some_and(|slot| is_watched(layout.quantity(slot))));
    is_stable
}

impl KeptValues {
    pub fn of(game: &Game, is_on: bool) -> Self {
        let readers = index_vec![Vec::new(); game.layout.slots().len()];
        let mut kept = Self { keeping: IndexVec::new(), memos: game.formulas.len(), readers };
        for Formula { id, rule, .. } in game.formulas.iter().map(Arc::as_ref) {
            let keeping = if !is_on {
                Keeping::default()
            } else if is_stable(&rule.tree, &game.layout) {
                rule.slots().for_each(|slot| kept.readers[slot].push(id.index()));
                Keeping { is_whole: true, in_parts: None }
            } else {
                let (before, tree) = (kept.memos, kept.with_memos(&rule.tree, &game.layout));
                Keeping { is_whole: false, in_parts: (kept.memos > before).then(|| Box::new(Rule::unwritten(tree))) }
            };
            kept.keeping.push(keeping);
        }
        kept
    }

    fn with_memos(&mut self, tree: &Number, layout: &Layout) -> Number {
        match tree {
            Number::Constant(_) | Number::Slot(_) => tree.clone(),
            _ if is_stable(tree, layout) => self.memo(tree.clone()),
            Number::Chain(first, rest) => {
                let stable_terms = rest.iter().take_while(|(_, term)| is_stable(term, layout));
                let (first, rest) = match rest.split_at(if is_stable(first, layout) { stable_terms.count() } else { 0 })
                {
                    ([], rest) => (self.with_memos(first, layout), rest),
                    (stable, rest) => (self.memo(Number::Chain(first.clone(), stable.into())), rest),
                };
                Number::chain(first, rest.iter().map(|(step, term)| (*step, self.with_memos(term, layout))))
            }
            Number::Apply(function, inner) => Number::Apply(*function, Box::new(self.with_memos(inner, layout))),
            Number::If(..) | Number::Item(..) | Number::Over(_) | Number::Draw(..) | Number::Named(_) => tree.clone(),
        }
    }

    fn memo(&mut self, tree: Number) -> Number {
        let rule = Rule::unwritten(tree).remembered_in(self.memos);
        rule.slots().for_each(|slot| self.readers[slot].push(self.memos));
        self.memos += 1;
        Number::Named(Arc::new(rule))
    }

    pub fn memos(&self) -> usize {
        self.memos
    }

    /// `work_out` gets a rule that comes to the same as the formula's own.
    #[inline(always)]
    pub fn get_or<E>(
        &self,
        formula: &Formula,
        frame: &Frame,
        work_out: impl FnOnce(&Rule<Number>) -> Result<f64, E>,
    ) -> Result<f64, E> {
        let memo = &frame.memos[formula.id.index()];
        if let Some(value) = memo.get() {
            return Ok(value);
        }
        let keeping = &self.keeping[formula.id];
        let value = work_out(keeping.in_parts.as_deref().unwrap_or(&formula.rule))?;
        if keeping.is_whole {
            memo.set(value);
        }
        Ok(value)
    }

    #[inline(always)]
    pub fn forget_readers_of(&self, slot: Slot, frame: &Frame) {
        self.readers[slot].iter().for_each(|&memo| frame.memos[memo].forget());
    }
}
