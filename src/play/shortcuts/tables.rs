//! Weights without a formula are summed once, into a table.

use index_vec::IndexVec;

use crate::model::{BranchId, Dice, Game, Weights, WeightsId};
use crate::sample::OddsTable;

#[derive(Default)]
pub struct Tables(IndexVec<WeightsId, Option<(OddsTable, Choices)>>);

/// The branches of fixed weights between which luck chooses. Empty if there is only one.
pub(super) struct Choices(Vec<BranchId>);

impl Choices {
    pub fn of(weights: &Weights) -> Self {
        let possible = weights.branches().zip(&weights.values).filter(|(_, weight)| weight.fixed() != Some(0.0));
        Self(
            Some(possible.map(|(branch, _)| branch).collect()).filter(|all: &Vec<_>| all.len() > 1).unwrap_or_default(),
        )
    }

    /// They are always offered together, so once in a playthrough is enough.
    #[inline(always)]
    pub fn offer_if(&self, is_drawn: bool, dice: &Dice) {
        if self.0.first().is_some_and(|&first| !dice.was_open(first)) && is_drawn {
            std::hint::cold_path();
            self.0.iter().for_each(|&branch| dice.open(branch));
        }
    }
}

impl Tables {
    pub fn of(game: &Game) -> Self {
        let table = |weights: &Weights| {
            let fixed = weights.fixed().filter(|fixed| fixed.iter().any(|&weight| weight > 0.0))?;
            Some((OddsTable::new(&fixed), Choices::of(weights)))
        };
        Self(game.weights.iter().map(table).collect())
    }

    #[inline(always)]
    pub fn ready_to_draw(&self, weights: WeightsId, dice: &Dice) -> Option<&OddsTable> {
        let (table, choices) = self.0.get(weights)?.as_ref()?;
        choices.offer_if(true, dice);
        Some(table)
    }
}
