//! Phrases that several parts of a trace use.

use crate::model::{Game, PolicyId, Seconds};
use crate::play::Choice;
use crate::words::{readable, with_decimals};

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

pub fn variables(game: &Game, values: impl Iterator<Item = f64>) -> String {
    let each = game.variables.iter().zip(values).map(|(it, value)| format!("{} {}", it.name, readable(value)));
    each.collect::<Vec<_>>().join(", ")
}
