//! Kinds of player. Policies with the same calendar and variables are one kind, and differ only in how they play.

use std::collections::BTreeMap;

use super::plan::value_text;
use super::start::Tried;
use crate::model::{Game, RangeValue, Strategy, Value};

/// These policies by their kind, in the order in which they come.
pub fn kinds(game: &Game, policies: &[Tried]) -> Vec<Vec<Tried>> {
    let (mut kinds, mut places) = (Vec::<Vec<Tried>>::new(), BTreeMap::new());
    for &tried in policies {
        if let Some(strategy) = game.policies[tried.id].strategy() {
            let place = *places.entry(traits(strategy)).or_insert(kinds.len());
            kinds.resize_with(places.len(), Vec::new);
            kinds[place].push(tried);
        }
    }
    kinds
}

/// The same text for two players who start alike and play at the same times, whether that is written out or inherited.
fn traits(strategy: &Strategy) -> String {
    let value = |value: &Value| match value {
        Value::Fixed(number) => number.to_string(),
        Value::Formula(_) => value_text(value).split_whitespace().collect(),
    };
    let range = |range: &RangeValue| match range {
        RangeValue::Fixed(fixed) => format!("{fixed:?}"),
        RangeValue::Single(single) => value(single),
        RangeValue::Ends(ends) => ends.0.each_ref().map(value).join(" to "),
    };
    let habits = strategy.habits.iter();
    let habits = habits.flat_map(|it| [range(&it.session_minutes), range(&it.sessions_per_day), value(&it.quit.share)]);
    strategy.starts.iter().map(value).chain(habits).collect::<Vec<_>>().join("\n")
}
