//! What a rule reads, where that may be the same thing of a whole family.

use crate::model::*;
use crate::play::State;
use crate::words::{readable, some_of, whole};

/// Of more members than this, only the range is told.
const MOST_MEMBERS: usize = 4;
const MOST_READINGS: usize = 12;

/// Like [`State::readings`], but such as "`copies` is 0 to 3 for 60 members".
pub fn readings<T: Expression>(state: &State, rule: &Rule<T>) -> String {
    let (game, groups) = (state.game, state.game.grouped(rule.slots()));
    if groups.iter().all(|group| group.ids.len() <= MOST_MEMBERS) {
        return state.readings(rule);
    }
    let of_group = |group: &Group<Slot>| {
        if group.ids.len() <= MOST_MEMBERS {
            return group.ids.iter().map(|&slot| state.reading(slot)).collect();
        }
        let (values, members) = (group.ids.iter().map(|&slot| state[slot]), whole(group.ids.len() as u64));
        let [least, greatest] = [values.clone().fold(f64::MAX, f64::min), values.clone().fold(f64::MIN, f64::max)];
        let value = match game.layout.quantity(group.ids[0]) {
            Quantity::Reached(_) => format!("reached for {} of", readable(values.sum())),
            _ if least == greatest => format!("{} for", readable(least)),
            _ => format!("{} to {} for", readable(least), readable(greatest)),
        };
        vec![format!("`{}` is {value} {members} members", group.name())]
    };
    // A column's cells all go by the column's name.
    let mut columns: Vec<(&str, [f64; 2])> = Vec::new();
    for (name, value) in &rule.constants {
        match columns.iter_mut().find(|(known, _)| known == name) {
            Some((_, [least, greatest])) => (*least, *greatest) = (least.min(*value), greatest.max(*value)),
            None => columns.push((name, [*value; 2])),
        }
    }
    let constants = columns.into_iter().map(|(name, ends)| match ends.map(readable) {
        [least, greatest] if least == greatest => format!("`{name}` is {least}"),
        [least, greatest] => format!("`{name}` is {least} to {greatest}"),
    });
    some_of(groups.iter().flat_map(of_group).chain(constants), MOST_READINGS, "and")
}

/// Its text, with its [`readings`].
pub fn quote<T: Expression>(state: &State, rule: &Rule<T>) -> String {
    match readings(state, rule) {
        nothing if nothing.is_empty() => format!("\"{}\"", rule.text),
        readings => format!("\"{}\", where {readings}", rule.text),
    }
}
