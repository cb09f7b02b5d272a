//! How the members' numbers in an aggregate become one.

use super::{Undefined, round_down};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gather {
    Sum,
    Least,
    /// The sum of as many of the greatest as the aggregate takes.
    Greatest,
}

impl Gather {
    /// Stands for a member whose condition fails, since it changes nothing.
    pub(super) fn left_out(self) -> f64 {
        match self {
            Self::Sum => 0.0,
            Self::Least => f64::INFINITY,
            Self::Greatest => f64::NEG_INFINITY,
        }
    }

    pub(super) fn combine(self, first: f64, second: f64) -> f64 {
        match self {
            Self::Sum => first + second,
            Self::Least => first.min(second),
            Self::Greatest => first.max(second),
        }
    }

    /// What the aggregate is where its members combine to this.
    pub(super) fn result(self, combined: f64) -> Result<f64, Undefined> {
        match combined {
            _ if combined == self.left_out() => Ok(0.0),
            _ if combined.is_finite() => Ok(combined),
            _ => Err(Undefined::Overflow),
        }
    }

    /// From the value of every member. `takes` matters only for the greatest.
    pub(super) fn over(self, values: &mut [f64], takes: f64) -> Result<f64, Undefined> {
        if self != Self::Greatest {
            return self.result(self.in_pairs(values));
        }
        values.sort_unstable_by(|a, b| b.total_cmp(a));
        Self::Sum.result(values.iter().take(round_down(takes) as usize).filter(|value| value.is_finite()).sum())
    }

    /// In the order in which a [`KeptTotal`](super::KeptTotal) adds, so that both round alike.
    fn in_pairs(self, values: &[f64]) -> f64 {
        match values {
            [] => self.left_out(),
            [only] => *only,
            _ => {
                let (first, second) = values.split_at(values.len().next_power_of_two() / 2);
                self.combine(self.in_pairs(first), self.in_pairs(second))
            }
        }
    }
}
