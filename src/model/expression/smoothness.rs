//! Whether a number changes without jumps and corners while its slots stay inside bounds. Answers err towards "no".

use super::bounds::after_step;
use super::{Arithmetic, Bounds, Function, Gather, Number};
use crate::model::Slot;

fn is_one_value((low, high): Bounds) -> bool {
    low == high
}

impl Number {
    /// The slots that it moves along with. The others can only make it switch from one value to another.
    pub fn visit_slopes(&self, visit: &mut dyn FnMut(Slot)) {
        match self {
            Self::Slot(slot) => visit(*slot),
            Self::Chain(first, rest) => {
                [&**first]
                    .into_iter()
                    .chain(rest.iter().map(|(_, term)| term))
                    .for_each(|term| term.visit_slopes(visit));
            }
            Self::Constant(_) | Self::Item(..) | Self::Draw(..) => {}
            Self::Apply(Function::Floor | Function::Ceil | Function::Round, _) => {}
            Self::Apply(_, inner) => inner.visit_slopes(visit),
            Self::If(_, sides) => sides.iter().for_each(|side| side.visit_slopes(visit)),
            Self::Over(aggregate) => aggregate.terms.iter().for_each(|term| term.value.visit_slopes(visit)),
            Self::Named(rule) => rule.tree.visit_slopes(visit),
        }
    }

    pub fn is_smooth(&self, of_slot: &dyn Fn(Slot) -> Bounds) -> bool {
        self.smooth_bounds(of_slot).is_some()
    }

    fn smooth_bounds(&self, of_slot: &dyn Fn(Slot) -> Bounds) -> Option<Bounds> {
        let if_unchanging = || Some(self.bounds(of_slot)).filter(|&bounds| is_one_value(bounds));
        match self {
            Self::Constant(_) | Self::Slot(_) => Some(self.bounds(of_slot)),
            Self::Chain(first, rest) => {
                let step = |left @ (a, b): Bounds, (step, term): &(Arithmetic, Self)| {
                    let right @ (c, d) = term.smooth_bounds(of_slot)?;
                    let is_smooth = match step {
                        Arithmetic::Min | Arithmetic::Max => b <= c || d <= a,
                        Arithmetic::Mod => c == d && (a / c).floor() == (b / c).floor(),
                        Arithmetic::Round => is_one_value(after_step(left, *step, right)),
                        _ => true,
                    };
                    is_smooth.then(|| after_step(left, *step, right))
                };
                first.smooth_bounds(of_slot).and_then(|first| rest.iter().try_fold(first, step)).or_else(if_unchanging)
            }
            Self::Apply(Function::Floor | Function::Ceil | Function::Round, _) | Self::Item(..) | Self::Draw(..) => {
                if_unchanging()
            }
            Self::Apply(function, inner) => {
                let (low, high) = inner.smooth_bounds(of_slot)?;
                (*function != Function::Abs || low >= 0.0 || high <= 0.0).then(|| self.bounds(of_slot))
            }
            Self::If(condition, sides) => match condition.possible(of_slot).decided() {
                Some(holds) => sides[usize::from(!holds)].smooth_bounds(of_slot),
                None => if_unchanging(),
            },
            Self::Over(aggregate) => {
                let is_smooth = aggregate.terms.iter().all(|term| match term.condition.possible(of_slot).decided() {
                    Some(holds) => !holds || term.value.is_smooth(of_slot),
                    None => false,
                });
                let takes_as_many = aggregate.gather == Gather::Sum || is_one_value(aggregate.takes.bounds(of_slot));
                (is_smooth && takes_as_many).then(|| self.bounds(of_slot))
            }
            Self::Named(rule) => rule.tree.smooth_bounds(of_slot),
        }
    }
}
