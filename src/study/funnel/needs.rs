//! The numbers of which an expression wants more.

use crate::model::*;

#[derive(Clone, Copy)]
pub enum Need<'g> {
    Slot(Slot),
    Formula(&'g Rule<Number>),
}

/// It takes the terms of a product for positive, as they are in nearly any game.
#[derive(Default)]
pub struct Needs<'g>(pub Vec<Need<'g>>);

impl<'g> Needs<'g> {
    /// What makes the number greater. One that is only a formula's name is looked into.
    pub fn to_raise(mut number: &'g Number) -> Self {
        while let Number::Named(formula) = number {
            number = &formula.tree;
        }
        let mut needs = Self::default();
        needs.number(number, true);
        needs
    }

    pub fn to_meet(condition: &'g Condition) -> Self {
        let mut needs = Self::default();
        needs.condition(condition, true);
        needs
    }

    fn number(&mut self, number: &'g Number, is_more_better: bool) {
        match number {
            Number::Slot(slot) if is_more_better => self.0.push(Need::Slot(*slot)),
            Number::Named(formula) if is_more_better => self.0.push(Need::Formula(formula)),
            Number::Named(formula) => self.number(&formula.tree, false),
            Number::Chain(first, rest) => {
                self.number(first, is_more_better);
                for (arithmetic, term) in rest {
                    let is_against = matches!(arithmetic, Arithmetic::Subtract | Arithmetic::Divide);
                    self.number(term, is_more_better != is_against);
                }
            }
            Number::Apply(_, inner) | Number::Item(_, inner) => self.number(inner, is_more_better),
            Number::If(condition, sides) => {
                if let [Some(then), Some(otherwise)] = sides.each_ref().map(Number::constant) {
                    self.condition(condition, (then > otherwise) == is_more_better);
                }
                sides.iter().for_each(|side| self.number(side, is_more_better));
            }
            Number::Draw(_, _, sides) => sides.iter().for_each(|side| self.number(side, is_more_better)),
            Number::Slot(_) | Number::Constant(_) | Number::Over(_) => {}
        }
    }

    fn condition(&mut self, condition: &'g Condition, is_wanted: bool) {
        match condition {
            Condition::Flag(slot) => self.0.extend(is_wanted.then_some(Need::Slot(*slot))),
            Condition::Compare(comparison, sides) => {
                // A count that has to equal something rises to it.
                self.number(&sides[0], (*comparison == Comparison::Equal) == is_wanted);
                self.number(&sides[1], is_wanted);
            }
            Condition::Not(inner) => self.condition(inner, !is_wanted),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|it| self.condition(it, is_wanted)),
            Condition::Chance(_, _, share) if is_wanted => self.0.extend(Self::to_raise(share).0),
            Condition::Named(formula) => self.condition(&formula.tree, is_wanted),
            Condition::Chance(..) | Condition::Constant(_) => {}
        }
    }
}
