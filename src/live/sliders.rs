//! Every number of the balance as the page lays it out: in groups, with a range and a comment, and families as grids.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::scenario::{Origin, Scenario, Tunable};

/// Of all families together. A browser could not hold the millions that there may be.
const MOST_CELLS: usize = 50_000;
/// Each entry of these has several numbers, and so a heading of its own.
const SECTIONS_OF_THINGS: [&str; 8] =
    ["stations", "units", "targets", "exchanges", "events", "purchases", "each", "policies"];

/// Also gives the numbers themselves.
pub fn of(scenario: &Scenario) -> (Vec<Tunable>, Value) {
    let cells = Cell::new(0);
    let numbers = scenario.tunables_with_cells(|_| cells.replace(cells.get() + 1) < MOST_CELLS);
    let mut groups = groups(&numbers);
    let sections: Vec<&str> = groups.iter().map(|(path, _)| section_of(path)).collect();
    // Constants come first and families next. Otherwise sections keep the format's order, and things the file's.
    groups.sort_by_cached_key(|(path, own)| {
        let (section, first) = (section_of(path), own.iter().map(|it| place(it)).min());
        (section != "constants", section != "each", sections.iter().position(|&it| it == section), first)
    });
    let sliders = json!({
        "name": scenario.game.name,
        "groups": Vec::from_iter(groups.into_iter().map(|(path, numbers)| group(scenario, path, numbers))),
        "cellsLeftOut": cells.get().saturating_sub(MOST_CELLS),
    });
    (numbers, sliders)
}

fn section_of(key: &str) -> &str {
    key.split('.').next().unwrap_or(key)
}

fn groups(numbers: &[Tunable]) -> Vec<(&str, Vec<&Tunable>)> {
    let path_of = |number: &Tunable| {
        let depth = usize::from(SECTIONS_OF_THINGS.contains(&section_of(&number.key)));
        number.key.match_indices('.').nth(depth).map_or(number.key.len(), |(end, _)| end)
    };
    let alike = numbers.chunk_by(|one, next| one.key[..path_of(one)] == next.key[..path_of(next)]);
    alike.map(|own| (&own[0].key[..path_of(&own[0])], own.iter().collect())).collect()
}

/// Orders numbers as they are written, and defaults last.
fn place(number: &Tunable) -> (bool, &str, usize, usize) {
    let (row, column) = match &number.origin {
        Origin::Cell(_, cell) => (cell.row, cell.column),
        origin => (0, origin.offset()),
    };
    (!number.is_written(), number.origin.source_name(), row, column)
}

fn group(scenario: &Scenario, path: &str, numbers: Vec<&Tunable>) -> Value {
    let (cells, mut plain): (Vec<&Tunable>, _) = numbers.into_iter().partition(|number| number.is_a_cell());
    plain.sort_by_key(|number| place(number));
    let heading = scenario.origin_of(path);
    let mut last = heading.comment().filter(|_| scenario.is_written(path));
    let comment = last.clone();
    // Numbers that share a line share its comment, which is told once.
    let own_comment = |number: &&Tunable| {
        let comment = number.origin.comment();
        slider(number, comment.clone().filter(|_| std::mem::replace(&mut last, comment.clone()) != comment))
    };
    json!({
        "path": path,
        "comment": comment,
        "sliders": Vec::from_iter(plain.iter().map(own_comment)),
        "grid": (!cells.is_empty()).then(|| grid(&cells)),
    })
}

/// `cells` come member by member. A row is a member at one level.
fn grid(cells: &[&Tunable]) -> Value {
    let part = |cell: &Tunable, place: usize| cell.key.split('.').nth(place).unwrap_or_default().to_string();
    let mut places = BTreeMap::new();
    cells.iter().for_each(|cell| _ = places.entry(part(cell, 4)).or_insert_with(|| place(cell)));
    let mut columns: Vec<&String> = places.keys().collect();
    columns.sort_by_key(|column| (places[*column].1, places[*column].3));
    let mut rows = Vec::new();
    for own in cells.chunk_by(|one, next| part(one, 3) == part(next, 3)) {
        let level_of = |cell: &Tunable| part(cell, 5).parse::<u64>().ok();
        let lowest = own.iter().filter_map(|cell| level_of(cell)).min();
        let mut levels: BTreeMap<Option<u64>, Vec<Value>> = BTreeMap::new();
        for cell in own {
            let row = levels.entry(level_of(cell).or(lowest)).or_insert_with(|| vec![Value::Null; columns.len()]);
            let column = part(cell, 4);
            columns.iter().position(|it| **it == column).into_iter().for_each(|at| row[at] = slider(cell, None));
        }
        let member = part(own[0], 3);
        rows.extend(
            levels.into_iter().map(|(level, cells)| json!({ "member": member, "level": level, "cells": cells })),
        );
    }
    json!({ "columns": columns, "rows": rows })
}

fn slider(number: &Tunable, comment: Option<String>) -> Value {
    let [min, max, step] = range(number);
    json!({
        "key": number.key,
        "value": number.value,
        "min": min,
        "max": max,
        "step": step,
        "isPercent": number.origin.written().is_some_and(|written| written.contains('%')),
        "place": (!number.origin.is_default()).then(|| number.origin.place()),
        "comment": comment,
    })
}

/// From zero to a round number at about three times the value, in a hundred round steps or more.
fn range(Tunable { value, scale, .. }: &Tunable) -> [f64; 3] {
    let usual = if scale.max <= 1.0 { 1.0 } else { 10.0 };
    let least = if scale.whole { 5.0 } else { 1e-300 };
    let wanted = if *value == 0.0 { usual } else { (3.0 * value.abs()).clamp(least, 1e300) };
    // Parsing gives the very number that a designer would type, where multiplying would leave noise.
    let round = |digits: u8, power: f64| format!("{digits}e{power}").parse().unwrap_or(wanted);
    let power = wanted.log10().floor();
    let reach = [1, 2, 3, 4, 5, 6, 8, 10]
        .map(|it| round(it, power))
        .into_iter()
        .find(|&it: &f64| it >= wanted)
        .unwrap_or(wanted);
    let step = round(1, reach.min(scale.max).log10().floor() - 2.0).max(if scale.whole { 1.0 } else { 0.0 });
    let min = if *value < 0.0 { (-reach).max(scale.min) } else { (scale.min.max(0.0) / step).ceil() / step.recip() };
    [min, reach.min(scale.max).max(*value), step]
}
