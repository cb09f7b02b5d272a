//! Skips the rest of step 8 until upkeep is due, in a game with no income and no event that a raid or the clock sets off.

use crate::model::*;
use crate::play::{Observer, Player};

pub(super) fn suits(game: &Game) -> bool {
    let runs_in_step_8 = |event: &Event| match event.trigger {
        Some(Trigger::Every(_)) => true,
        Some(Trigger::On(occasion)) => matches!(occasion, Occasion::Raid),
        Some(Trigger::When(_)) | None => false,
    };
    game.incomes.is_empty() && !game.events.iter().any(runs_in_step_8)
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline(always)]
    pub(in crate::play) fn may_have_something_due(&self) -> bool {
        !self.engine.shortcuts.waits_for_upkeep || self.state.play_clock >= self.next_upkeep
    }
}
