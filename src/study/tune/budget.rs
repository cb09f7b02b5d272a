//! How much a tuning may play. It is counted here and not read off the progress, which a fault leaves to the threads.

use crate::scenario::{Diagnostic, Problems};
use crate::study::Failure;

/// Without `--budget`, about this many raids are played.
const USUAL_RAIDS: f64 = 600e6;
/// Starting and counting a playthrough takes about as long as this many raids.
const RAIDS_TO_START: f64 = 10.0;
/// However long a playthrough is, there is room for this many, and for this many times those of a run.
const FEWEST_PLAYTHROUGHS: u64 = 50_000;
const FEWEST_RUNS: u64 = 40;
/// `--fewest` makes several searches.
const MORE_FOR_FEWEST: u64 = 3;

/// Why a search ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    OutOfBudget,
    Interrupted,
}

/// Why a step of the search has no result.
#[derive(Debug)]
pub enum Halt {
    Cut(Cut),
    Input(Problems),
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(problems) => Self::Input(problems),
            Failure::Cancelled => Self::Cut(Cut::Interrupted),
        }
    }
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Self {
        Self::Input(error.into())
    }
}

/// It has run out once both the playthroughs and the raids are used.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    playthroughs: u64,
    raids: f64,
    played: u64,
    raided: f64,
    /// In the latest playthroughs, which is the best guess at the next.
    raids_each: f64,
}

impl Budget {
    pub fn of(playthroughs: u64) -> Self {
        Self { playthroughs, raids: 0.0, played: 0, raided: 0.0, raids_each: RAIDS_TO_START }
    }

    /// `run` is the playthroughs of one run of all the policies that are tuned for.
    pub fn usual(run: u64, wants_fewest: bool) -> Self {
        let times = if wants_fewest { MORE_FOR_FEWEST } else { 1 };
        Self { raids: USUAL_RAIDS * times as f64, ..Self::of(times * FEWEST_PLAYTHROUGHS.max(FEWEST_RUNS * run)) }
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    pub fn left(&self) -> u64 {
        self.playthroughs.saturating_sub(self.played).max(((self.raids - self.raided) / self.raids_each) as u64)
    }

    /// Without `raids_each`, they count as long as the latest.
    pub fn spend(&mut self, playthroughs: u64, raids_each: Option<f64>) {
        self.raids_each = raids_each.map_or(self.raids_each, |raids| raids + RAIDS_TO_START);
        self.played += playthroughs;
        self.raided += playthroughs as f64 * self.raids_each;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_budget_is_in_raids_but_leaves_a_long_game_room_to_confirm() {
        let total = |run, raids_each| {
            let mut budget = Budget::usual(run, false);
            budget.spend(1_000, Some(raids_each));
            budget.played() + budget.left()
        };
        assert_eq!([total(1_000, 290.0), total(1_000, 1e6), total(10_000, 1e6)], [2_000_000, 50_000, 400_000]);
    }
}
