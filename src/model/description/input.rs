//! What a rule can read.

use crate::model::*;

#[derive(Clone, Copy)]
pub enum Input<'g> {
    Value(&'g Value),
    /// The minutes of real time until a job ends, or by which that is brought forward.
    Delay(&'g Value),
    Range(&'g RangeValue),
    Chance(&'g Chance),
    Weights(&'g Weights),
    Condition(&'g Rule<Condition>),
    /// One that the rules read, with no expression.
    Quantity(Quantity),
    /// Whether the play clock has reached a multiple of this.
    Period(Seconds),
    /// Whether an encounter is passed.
    Coin(Coin),
    /// Who is in the roster, and in the crew.
    Roster,
    /// A draw that has no branches.
    Luck,
}

impl<'g> Input<'g> {
    pub fn values(self) -> &'g [Value] {
        match self {
            Self::Value(value) | Self::Delay(value) | Self::Chance(Chance { share: value, .. }) => {
                std::slice::from_ref(value)
            }
            Self::Range(range) => range.values(),
            Self::Weights(weights) => &weights.values,
            Self::Condition(_) | Self::Quantity(_) | Self::Period(_) | Self::Coin(_) | Self::Roster | Self::Luck => &[],
        }
    }

    pub fn condition(self) -> Option<&'g Rule<Condition>> {
        if let Self::Condition(condition) = self { Some(condition) } else { None }
    }

    pub fn slots(self, layout: &Layout) -> impl Iterator<Item = Slot> {
        let own = if let Self::Quantity(quantity) = self { Some(layout.slot(quantity)) } else { None };
        let formulas = self.values().iter().filter_map(Value::rule).flat_map(Rule::slots);
        formulas.chain(self.condition().into_iter().flat_map(Rule::slots)).chain(own)
    }
}
