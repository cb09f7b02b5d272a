//! `playthroughs.csv`: a row for each playthrough.

use super::Field::{self, Count, Value};
use crate::model::{Game, PolicyId, Series};
use crate::play::State;

pub fn header(game: &Game) -> impl Iterator<Item = String> {
    ["policy", "playthrough", "outcome"]
        .map(String::from)
        .into_iter()
        .chain(game.playthrough_series().map(|series| game.series_name(series)))
}

pub fn row(game: &Game, policy: PolicyId, index: u64, end: &State) -> Vec<Field> {
    let value = |series: Series| {
        let (value, observations) = end.part_in(game, series);
        Value((observations > 0).then(|| value as f64 / series.per()))
    };
    let leading = [game.policies[policy].name.as_str().into(), Count(index), end.outcome.name().into()];
    leading.into_iter().chain(game.playthrough_series().map(value)).collect()
}
