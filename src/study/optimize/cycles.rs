//! What comes round again in a game: each `mod` in its rules, and each period.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::model::description::{Descriptions, Input, Thing};
use crate::model::*;

/// A longer one would make a policy hard to read.
const MOST_TERMS: usize = 4;

/// Formulas for how far a player is through each.
pub fn cycles(descriptions: &Descriptions) -> BTreeSet<String> {
    let layout = &descriptions.game.layout;
    let mut finder = Finder { layout, seen: FxHashSet::default(), found: BTreeSet::new() };
    // No choice of a policy's is better just before upkeep than just after.
    for it in descriptions.iter().filter(|it| it.thing != Thing::Upkeep) {
        for input in it.needs(layout).chain(it.inputs()) {
            input.values().iter().filter_map(Value::rule).for_each(|rule| finder.formula(rule));
            input.condition().into_iter().for_each(|rule| finder.condition(&rule.tree));
            if let Input::Period(period) = input {
                finder.found.insert(format!("mod(minutes, {})", period as f64 / 60.0));
            }
        }
    }
    finder.found
}

struct Finder<'g> {
    layout: &'g Layout,
    /// Many things may share one formula.
    seen: FxHashSet<*const Rule<Number>>,
    found: BTreeSet<String>,
}

impl Finder<'_> {
    fn formula(&mut self, rule: &Rule<Number>) {
        if self.seen.insert(rule) {
            self.number(&rule.tree);
        }
    }

    fn number(&mut self, tree: &Number) {
        match tree {
            Number::Chain(first, rest) => {
                if let [(Arithmetic::Mod, period)] = &rest[..] {
                    let sides = self.spelled(first).zip(self.spelled(period));
                    self.found.extend(sides.map(|(count, period)| format!("mod({count}, {period})")));
                }
                self.number(first);
                rest.iter().for_each(|(_, term)| self.number(term));
            }
            Number::Apply(_, inner) | Number::Item(_, inner) => self.number(inner),
            Number::If(condition, sides) => {
                self.condition(condition);
                sides.iter().for_each(|side| self.number(side));
            }
            Number::Draw(_, _, sides) => sides.iter().for_each(|side| self.number(side)),
            Number::Named(rule) => self.formula(rule),
            Number::Over(aggregate) => aggregate.terms.iter().for_each(|term| {
                self.condition(&term.condition);
                self.number(&term.value);
            }),
            Number::Constant(_) | Number::Slot(_) => {}
        }
    }

    fn condition(&mut self, tree: &Condition) {
        match tree {
            Condition::Compare(_, sides) => sides.iter().for_each(|side| self.number(side)),
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| self.condition(part)),
            Condition::Chance(_, _, share) => self.number(share),
            Condition::Named(rule) => self.condition(&rule.tree),
            Condition::Constant(_) | Condition::Flag(_) => {}
        }
    }

    /// `None` for anything but a short sum or product of names and numbers.
    fn spelled(&self, tree: &Number) -> Option<String> {
        let Number::Chain(first, rest) = tree else { return self.term(tree) };
        let step = |(step, term): &(Arithmetic, Number)| {
            let sign = match step {
                Arithmetic::Add => '+',
                Arithmetic::Subtract => '-',
                Arithmetic::Multiply if rest.len() == 1 => '*',
                Arithmetic::Divide if rest.len() == 1 => '/',
                _ => return None,
            };
            Some(format!(" {sign} {}", self.term(term)?))
        };
        let first = self.term(first).filter(|_| rest.len() < MOST_TERMS);
        [first].into_iter().chain(rest.iter().map(step)).collect()
    }

    fn term(&self, tree: &Number) -> Option<String> {
        match tree {
            Number::Constant(value) => Some(value.to_string()),
            Number::Slot(slot) => Some(self.layout.name(*slot).into()),
            Number::Named(rule) => rule.key.strip_prefix("formulas.").map(String::from),
            _ => None,
        }
    }
}
