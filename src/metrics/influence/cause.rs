//! The nodes behind each kind of thing that a rule can read.

use super::Node;
use crate::model::description::Input;
use crate::model::*;

pub trait Cause {
    fn nodes(&self, game: &Game, visit: &mut dyn FnMut(Node));
}

impl Cause for Node {
    fn nodes(&self, _: &Game, visit: &mut dyn FnMut(Node)) {
        visit(*self);
    }
}

impl Cause for Quantity {
    fn nodes(&self, game: &Game, visit: &mut dyn FnMut(Node)) {
        visit(Node::Slot(game.layout.slot(*self)));
    }
}

impl<T: Expression> Cause for Rule<T> {
    fn nodes(&self, game: &Game, visit: &mut dyn FnMut(Node)) {
        self.parts.iter().for_each(|part| match part {
            Part::Slot(slot) => visit(Node::Slot(*slot)),
            Part::Draw => visit(Node::Luck),
            Part::Chance(coin) => Input::Coin(*coin).nodes(game, visit),
        });
    }
}

impl Cause for Value {
    fn nodes(&self, _: &Game, visit: &mut dyn FnMut(Node)) {
        if let Self::Formula(formula) = self {
            visit(Node::Formula(formula.id));
        }
    }
}

impl Cause for Input<'_> {
    fn nodes(&self, game: &Game, visit: &mut dyn FnMut(Node)) {
        self.values().iter().for_each(|value| value.nodes(game, visit));
        match *self {
            Self::Value(_) => {}
            Self::Delay(_) => visit(Node::Clock),
            Self::Range(range) => range.is_wide().then_some(Node::Luck).nodes(game, visit),
            Self::Chance(&Chance { coin, .. }) | Self::Coin(coin) => {
                [true, false].into_iter().for_each(|side| visit(Node::Branch(coin.side(side))));
            }
            Self::Weights(weights) => weights.branches().map(Node::Branch).for_each(visit),
            Self::Condition(condition) => condition.nodes(game, visit),
            Self::Quantity(quantity) => quantity.nodes(game, visit),
            Self::Period(_) => visit(Node::Clock),
            Self::Roster => visit(Node::Roster),
            Self::Luck => visit(Node::Luck),
        }
    }
}

impl<T: Cause> Cause for Option<T> {
    fn nodes(&self, game: &Game, visit: &mut dyn FnMut(Node)) {
        self.iter().for_each(|cause| cause.nodes(game, visit));
    }
}

impl<T: Cause> Cause for Vec<T> {
    fn nodes(&self, game: &Game, visit: &mut dyn FnMut(Node)) {
        self.iter().for_each(|cause| cause.nodes(game, visit));
    }
}
