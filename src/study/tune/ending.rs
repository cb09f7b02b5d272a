//! How a search for values came out.

use super::budget::Cut;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    AlreadyPassing,
    Found {
        /// Of the confirmation. The search never used it.
        seed: u64,
        /// The `max_playthroughs` that a later run needs in order not to be unsure, if it has too few.
        playthroughs_to_tell: Option<u64>,
    },
    NotFound,
    /// The values are the best so far, and their verdicts say only how a sample looked.
    Unconfirmed(Cut),
}

impl Ending {
    /// Whether the values are known to pass.
    pub fn is_an_answer(self) -> bool {
        matches!(self, Self::AlreadyPassing | Self::Found { .. })
    }

    pub fn is_found(self) -> bool {
        matches!(self, Self::Found { .. })
    }
}
