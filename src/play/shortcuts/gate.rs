//! Decides a line by comparing whole numbers, as far as its condition and its target's unlock and prices allow that.

use crate::model::*;

/// All that are known of one line.
#[derive(Default)]
pub struct Gates {
    each: Vec<Gate>,
    /// Whether the line applies whenever they are all open.
    are_enough: bool,
}

/// Open while `plus - times * minus` is at least a number.
#[derive(Clone, Copy)]
struct Gate {
    plus: Slot,
    minus: Slot,
    times: f64,
    least: f64,
}

impl Gates {
    /// They end at the first part that is not plain, since the rule may break there, or draw.
    pub fn of(game: &Game, line: &Line<Move>) -> Self {
        let mut parts = Vec::new();
        if let Move::Raid(id) = line.does {
            let Target { unlock, requires, cost, .. } = &game.targets[id];
            parts.extend(unlock.map(|id| Some(Gate::from(game.layout.slot(Quantity::Reached(id)), 1.0))));
            parts.extend(Gate::of_each(game, requires));
            parts.extend(cost.iter().map(Gate::of_price));
        }
        let available = parts.len();
        parts.extend(Gate::of_each(game, &line.condition));
        let mut each: Vec<Gate> = parts.iter().map_while(|&gate| gate).collect();
        // A target is mostly available, so the line's own condition goes first.
        let of_the_target = available.min(each.len());
        each.rotate_left(of_the_target);
        Self { are_enough: each.len() == parts.len(), each }
    }

    /// `None` unless all of it is plain.
    pub fn of_condition(game: &Game, condition: &Option<Rule<Condition>>) -> Option<Self> {
        Some(Self { each: Gate::of_each(game, condition).collect::<Option<_>>()?, are_enough: true })
    }

    /// The first line from this place on that the gates do not rule out, and whether it surely applies.
    #[inline(always)]
    pub fn first_open(lines: &[Self], from: usize, slots: &[f64]) -> Option<(usize, bool)> {
        let place = from + lines[from..].iter().position(|gates| gates.are_open(slots))?;
        Some((place, lines[place].are_enough))
    }

    #[inline(always)]
    pub fn are_open(&self, slots: &[f64]) -> bool {
        self.each.iter().all(|gate| slots[gate.plus.index()] - gate.times * slots[gate.minus.index()] >= gate.least)
    }
}

impl Gate {
    fn from(slot: Slot, least: f64) -> Self {
        Self { plus: slot, minus: slot, times: 0.0, least }
    }

    fn of_price(price: &Price) -> Option<Self> {
        let amount = price.value.fixed().filter(|_| matches!(price.purse, Purse::Stock(_)))?;
        Some(Self::from(price.slot, amount))
    }

    fn of_each(game: &Game, rule: &Option<Rule<Condition>>) -> impl Iterator<Item = Option<Self>> {
        rule.iter().flat_map(|rule| rule.tree.conjuncts()).map(|part| Self::of(part, &game.layout))
    }

    /// Only whole numbers are compared here, so that no rounding can tell a gate from the rule.
    fn of(condition: &Condition, layout: &Layout) -> Option<Self> {
        match (condition, condition.within(layout).filter(|within| layout.is_whole(within.slot))) {
            (&Condition::Flag(slot), _) => Some(Self::from(slot, 1.0)),
            (_, Some(Within { slot, low, high })) if high == f64::INFINITY => Some(Self::from(slot, low)),
            (_, Some(Within { slot, low, high })) if low <= 0.0 => Some(Self { times: 2.0, ..Self::from(slot, -high) }),
            (Condition::Compare(comparison @ (Comparison::Less | Comparison::AtMost), sides), _) => match **sides {
                [Number::Slot(minus), Number::Slot(plus)] if layout.is_whole(minus) && layout.is_whole(plus) => {
                    Some(Self { plus, minus, times: 1.0, least: f64::from(*comparison == Comparison::Less) })
                }
                _ => None,
            },
            _ => None,
        }
    }
}
