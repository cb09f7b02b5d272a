//! What came of an entry, in words.

use super::jobs;
use super::phrases::spell;
use crate::model::*;
use crate::play::{Departure, Member};
use crate::study::trace::{Consequence, Entry};
use crate::words::{counted, listed, percent, readable, whole};

pub fn member(game: &Game, member: Member) -> String {
    format!("{} #{}", game.units[member.kind].name, member.number)
}

pub fn with_stats(game: &Game, unit: Member, stats: &[u64]) -> String {
    let stats: Vec<String> = game.stats.iter().zip(stats).map(|(stat, value)| format!("{stat} {value}")).collect();
    if stats.is_empty() { member(game, unit) } else { format!("{} ({})", member(game, unit), stats.join(", ")) }
}

fn in_stock(game: &Game, amounts: impl Iterator<Item = (ResourceId, f64)>) -> impl Iterator<Item = (Slot, f64)> {
    amounts.map(|(resource, units)| (game.layout.slot(Quantity::Stock(resource)), units))
}

pub fn moved(game: &Game, entry: &Entry, column: Column) -> String {
    spell(game, in_stock(game, entry.moved(column)))
}

/// In resources and variables.
pub fn paid(game: &Game, entry: &Entry) -> String {
    let variables = entry.changed().filter(|&(slot, ..)| !game.layout.is_whole(slot));
    spell(game, in_stock(game, entry.moved(Column::Spent)).chain(variables.map(|(slot, from, to)| (slot, from - to))))
}

pub fn loot(game: &Game, entry: &Entry) -> String {
    let item = |consequence: &Consequence| match *consequence {
        Consequence::Moved { flow, units, .. } if flow.column == Column::Looted => {
            Some(format!("{} {}", readable(units), flow.resource.label_in(game)))
        }
        Consequence::Rolled(loot, rolls) => Some(format!("{} of {}", counted(rolls, "roll"), loot.label_in(game))),
        _ => None,
    };
    let items = listed(entry.consequences.iter().filter_map(item), "and");
    if items.is_empty() { "nothing".into() } else { items }
}

pub fn upkeep(game: &Game, entry: &Entry) -> String {
    let owed = entry.consequences.iter().filter_map(|consequence| match *consequence {
        Consequence::Owed(resource, units) => Some((resource, units)),
        _ => None,
    });
    let payment = match entry.has(|it| matches!(it, Consequence::Missed)) {
        true => format!("missed: owed {}, had {}", spell(game, in_stock(game, owed)), paid(game, entry)),
        false => format!("paid {}", paid(game, entry)),
    };
    let leaving = entry.consequences.iter().filter(|it| matches!(it, Consequence::Left(..)));
    [payment].into_iter().chain(leaving.filter_map(|it| clause(game, it))).collect::<Vec<_>>().join("; ")
}

/// `None` if nothing came in.
pub fn income(game: &Game, entry: &Entry) -> Option<String> {
    let resources = entry.moved(Column::Granted).next().map(|_| moved(game, entry, Column::Granted) + " came in");
    let variables =
        entry.changed().filter(|(_, from, to)| from != to).map(|(slot, from, to)| change(game, slot, from, to));
    Some(resources.into_iter().chain(variables).collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
}

pub fn event(game: &Game, entry: &Entry) -> impl Iterator<Item = String> {
    entry.consequences.iter().filter_map(|consequence| clause(game, consequence))
}

pub fn effect(game: &Game, entry: &Entry, line: &Line<Effect>) -> String {
    let is_told = |it: &&Consequence| !matches!(it, Consequence::CameTo(value) if is_evident(entry, line, *value));
    let mut clauses: Vec<String> =
        entry.consequences.iter().filter(is_told).filter_map(|it| clause(game, it)).collect();
    if !entry.has(|it| !matches!(it, Consequence::CameTo(_))) {
        clauses.extend(without_consequence(&line.does).map(String::from));
    }
    let outcome = if clauses.is_empty() { String::new() } else { format!(": {}", clauses.join("; ")) };
    format!("\"{}\"{outcome}", line.text)
}

/// Whether what a formula came to can be read off the change that it made.
fn is_evident(entry: &Entry, line: &Line<Effect>, value: f64) -> bool {
    let Effect::Change(_, assignment, _) = line.does else { return false };
    entry.has(|consequence| match *consequence {
        Consequence::Changed { from, to, .. } => assignment.apply(from, value) == to,
        Consequence::Moved { units, stock, .. } => value == if assignment == Assignment::Set { stock } else { units },
        _ => false,
    })
}

fn without_consequence(effect: &Effect) -> Option<&'static str> {
    match effect {
        Effect::Change(..) => Some("nothing changes"),
        Effect::DoLater(..) | Effect::Do(..) => None,
        Effect::Hurry(..) => Some("no such job is under way"),
        Effect::Add(_) => Some("nobody joins, since the roster is full"),
        Effect::Remove(_) | Effect::RemoveFromCrew(_) | Effect::Injure(..) => Some("there is nobody to pick"),
        Effect::Train { .. } => Some("there is nobody left to train"),
        Effect::Abort => Some("there is no encounter to break off"),
        Effect::Quit => Some("the player is about to leave"),
    }
}

/// `None` for what has a line of its own, or is told only as part of one.
fn clause(game: &Game, consequence: &Consequence) -> Option<String> {
    Some(match *consequence {
        Consequence::Moved { flow, .. } if flow.column == Column::Wasted => return None,
        Consequence::Moved { flow, units, stock } => format!(
            "{} {} {}, which makes {}",
            if flow.column.is_source() { "gains" } else { "loses" },
            readable(units),
            flow.resource.label_in(game),
            readable(stock)
        ),
        Consequence::Changed { slot, from, to } => change(game, slot, from, to),
        Consequence::Picked(event, place) => picked(game, game.events[event].one_of.as_ref()?, place),
        Consequence::Hurried(job, by) => jobs::hurried(game, job, by),
        Consequence::CameTo(value) => format!("it comes to {}", readable(value)),
        Consequence::Joined(unit, ref stats) => format!("{} joins", with_stats(game, unit, stats)),
        Consequence::Left(unit, Departure::Deserted) => format!("{} deserts", member(game, unit)),
        Consequence::Left(unit, Departure::Removed) => format!("{} leaves the roster", member(game, unit)),
        Consequence::Injured(unit) => format!("{} sits out {}", member(game, unit), game.words.counted(unit.sits_out)),
        Consequence::Trained { unit, stat, from, to } => {
            format!("the {} of {} goes from {} to {}", game.stats[stat], member(game, unit), whole(from), whole(to))
        }
        Consequence::Broke => "a rule breaks here".into(),
        Consequence::Aborted => format!("the {} is broken off, with no loot and no recruit", game.words.raid),
        Consequence::Rolled(..)
        | Consequence::Counted(_)
        | Consequence::Owed(..)
        | Consequence::Missed
        | Consequence::FilledTheRoster => {
            return None;
        }
    })
}

fn change(game: &Game, slot: Slot, from: f64, to: f64) -> String {
    let (name, before, after) = (slot.label_in(game), readable(from), readable(to));
    match (from == to, before == after) {
        (true, _) => format!("{name} stays {after}"),
        (false, true) => format!("{name} changes by {}, and is still about {after}", readable(to - from)),
        (false, false) => format!("{name} goes from {before} to {after}"),
    }
}

fn picked(game: &Game, one_of: &OneOf, place: usize) -> String {
    let share = game.weights[one_of.weights].fixed().map(|weights| weights[place] / weights.iter().sum::<f64>());
    let odds = share.map(|share| format!(", which had a chance of {}", percent(share))).unwrap_or_default();
    format!("picks {}{odds}", one_of.prizes[place].label_in(game))
}
