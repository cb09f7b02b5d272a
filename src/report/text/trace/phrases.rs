//! Phrases that several parts of a trace use.

use crate::model::{Game, MilestoneId, Named, PolicyId, Seconds, Slot};
use crate::play::Choice;
use crate::report::members;
use crate::words::{listed, readable, with_decimals};

pub fn chosen_by(game: &Game, played_as: PolicyId, choice: Choice) -> String {
    match choice {
        Choice::Line(place) => {
            let text = game.policies[played_as].strategy().map_or("", |strategy| &strategy.raid[place].text);
            format!("line {}: {text}", place + 1)
        }
        Choice::RandomChance => "chance: random_raid_chance came up".into(),
        Choice::NoLineApplied => "chance: no line applied".into(),
    }
}

pub fn minutes(seconds: Seconds) -> String {
    with_decimals(seconds as f64 / 60.0, 2)
}

/// Those of one family's thing share an item.
pub fn milestones(game: &Game, reached: &[MilestoneId]) -> Vec<String> {
    game.grouped(reached.iter().copied()).iter().map(members::in_words).collect()
}

/// Like [`Game::spell`], with members as they are written.
pub fn spell(game: &Game, amounts: impl IntoIterator<Item = (Slot, f64)>) -> String {
    let parts = amounts.into_iter().map(|(slot, amount)| format!("{} {}", readable(amount), slot.label_in(game)));
    Some(listed(parts, "and")).filter(|text| !text.is_empty()).unwrap_or("nothing".into())
}
