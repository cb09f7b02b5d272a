//! The columns that lie inside a column: the ends of `900-1200`, and the fields of Unreal's structs.
//!
//! Only expressions see them, as `x.rolls.min` or `x.loot.weight[2]`. Sheets and overrides keep the cell as it is written.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::levels::{from_levels, is_a_repeat, levels_in};
use crate::scenario::names::name_from;
use crate::scenario::names::spelling;
use crate::scenario::node::{Node, Value};
use crate::scenario::sheet::{Cell, ENDS, range_in, structs_in, words_of};

/// The spellings of the columns in which some cell is a range or is in brackets.
#[derive(Default)]
pub struct Compounds {
    ranges: FxHashSet<String>,
    structs: FxHashSet<String>,
}

impl Compounds {
    pub fn among(rows: &Node) -> Self {
        let mut found = Self::default();
        for (column, cells) in rows.entries().flat_map(|(_, row)| row.entries()) {
            let all = [cells].into_iter().chain(cells.items()).chain(cells.entries().map(|(_, cell)| cell));
            for text in all.filter_map(Node::text) {
                if range_in(text).is_some() {
                    found.ranges.insert(spelling(column));
                } else if text.starts_with('(') {
                    found.structs.insert(spelling(column));
                }
            }
        }
        found
    }

    /// Each with its column's name. A column that the row has itself wins.
    pub fn parts_of(&self, row: &Node) -> Vec<(String, Node)> {
        let mut parts = Vec::new();
        for (column, cells) in row.entries().filter(|_| self.ranges.len() + self.structs.len() > 0) {
            let own = match spelling(column) {
                spelt if self.ranges.contains(&spelt) => ends(cells),
                spelt if self.structs.contains(&spelt) => fields(cells),
                _ => continue,
            };
            parts.extend(own.into_iter().map(|(part, cells)| (format!("{column}_{part}"), cells)));
        }
        parts.retain(|(part, _)| row.entries().all(|(column, _)| spelling(column) != spelling(part)));
        parts
    }
}

/// A cell that is no range is both of its ends.
fn ends(cells: &Node) -> Vec<(String, Node)> {
    let end = |(place, name): (usize, &str)| {
        let of = |cell: &Node| {
            cell.text().and_then(range_in).map_or(cell.clone(), |it| cell.with(Value::Fraction(it[place])))
        };
        (name.into(), from_levels(levels_in(cells).into_iter().map(|(level, cell)| (level, of(cell))).collect()))
    };
    ENDS.into_iter().enumerate().map(end).collect()
}

/// The items of an array are levels. Unreal leaves out a field that is 0.
fn fields(cells: &Node) -> Vec<(String, Node)> {
    let mut structs: Vec<(u64, &Node, BTreeMap<String, Value>)> = Vec::new();
    let filled: Vec<_> = levels_in(cells).into_iter().filter(|(_, cell)| !is_a_repeat(cell)).collect();
    for &(level, cell) in &filled {
        let text = cell.text().unwrap_or_default();
        let as_an_array = format!("({text})");
        let found = structs_in(text).filter(|_| filled.len() == 1).or_else(|| structs_in(&as_an_array));
        let value = |(name, cell): (&str, Cell)| {
            let value =
                if let Cell::Number(number) = cell { Value::Fraction(number) } else { Value::Text(cell.label().ok()?) };
            Some((name_from(&words_of(name).join("_")), value))
        };
        let each = (level..).zip(found.into_iter().flatten());
        structs.extend(each.map(|(level, fields)| (level, cell, fields.into_iter().filter_map(value).collect())));
    }
    let names: BTreeSet<&String> = structs.iter().flat_map(|(.., fields)| fields.keys()).collect();
    let column = |name: &String| {
        let at_its_level = |(level, cell, fields): &(u64, &Node, BTreeMap<String, Value>)| {
            (*level, cell.with(fields.get(name).cloned().unwrap_or(Value::Fraction(0.0))))
        };
        (name.clone(), from_levels(structs.iter().map(at_its_level).collect()))
    };
    names.into_iter().map(column).collect()
}
