//! What comes before and after a routine, where that is fixed too: one price at most, no `then`, and the `minutes`.

use crate::model::*;

#[derive(Clone, Copy)]
pub struct Errand {
    pub fare: Option<(Account, f64)>,
    pub seconds: Seconds,
}

impl Errand {
    pub fn of(target: &Target) -> Option<Self> {
        let fare = match &target.cost[..] {
            [] => None,
            [Price { purse: Purse::Stock(account), value, .. }] => Some((*account, value.fixed()?)),
            _ => return None,
        };
        target.then.is_empty().then_some(Self { fare, seconds: seconds_in(target.minutes.fixed()?) })
    }

    /// An errand does not say which crew went, so no effect may pick from the crew, and no expression may read it but
    /// `extra_rolls` and `max_rolls`.
    pub fn suits(game: &Game) -> bool {
        let is_read_elsewhere = |slot: Slot| {
            let roll_formulas = game.crew.roll_formulas().filter(|rule| rule.slots().any(|own| own == slot));
            game.layout.quantity(slot).is_of_the_crew() && game.mentions[slot] > roll_formulas.count()
        };
        !game.layout.slots().any(is_read_elsewhere)
            && !game.has_effect(|effect| matches!(effect, Effect::RemoveFromCrew(_) | Effect::Injure(..)))
    }
}
