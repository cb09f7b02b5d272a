//! One member's cells in one column, as they stand in the tree: one value, a list from level 1 on, or a table by level.

use std::collections::BTreeMap;

use crate::scenario::Origin;
use crate::scenario::node::{Node, Value};

/// After a cell that is a key, as in `"monster.item[*]"`, it makes an entry for each level.
pub const EACH_LEVEL: &str = "[*]";

/// Stands for an empty cell, which repeats the one above.
pub fn repeat() -> Node {
    Node::new(Value::Text(String::new()), Origin::Default)
}

pub fn is_a_repeat(cell: &Node) -> bool {
    cell.text().is_some_and(|text| text.trim().is_empty())
}

/// Lowest first. Keys that are no levels are left out.
pub fn levels_in(cells: &Node) -> Vec<(u64, &Node)> {
    match &cells.value {
        Value::Absent => Vec::new(),
        Value::List(items) => (1..).zip(items).collect(),
        Value::Table(table) => {
            let by_level = table.iter().filter_map(|(level, cell)| Some((level.parse().ok()?, cell)));
            BTreeMap::from_iter(by_level).into_iter().collect()
        }
        _ => vec![(1, cells)],
    }
}

/// Takes them lowest first.
pub fn from_levels(mut levels: Vec<(u64, Node)>) -> Node {
    let written = levels.iter().map(|(_, cell)| &cell.origin).find(|origin| !origin.is_default());
    let origin = written.cloned().unwrap_or_default();
    if !levels.iter().map(|&(level, _)| level).eq(1..=levels.len() as u64) {
        return Node::new(
            Value::Table(levels.into_iter().map(|(level, cell)| (level.to_string(), cell)).collect()),
            origin,
        );
    }
    if levels.len() == 1 {
        return levels.remove(0).1;
    }
    let mut items = Vec::with_capacity(levels.len());
    items.extend(levels.into_iter().map(|(_, cell)| cell));
    Node::new(Value::List(items), origin)
}

/// The level of the only cell that is filled in. It then goes by the name of its column.
pub fn lone_level(cells: &Node) -> Option<u64> {
    let mut filled = levels_in(cells).into_iter().filter(|(_, cell)| !is_a_repeat(cell));
    filled.next().filter(|_| filled.next().is_none()).map(|(level, _)| level)
}

/// A table changes the levels that it names, and a list takes the place of them all.
pub fn change(cells: &mut Node, new: Node) {
    let changed: Vec<(u64, Node)> = match (&new.value, lone_level(cells)) {
        (Value::Table(table), _) if table.len() == levels_in(&new).len() => {
            levels_in(&new).into_iter().map(|(level, cell)| (level, cell.clone())).collect()
        }
        (Value::List(_) | Value::Table(_), _) | (_, None) => return *cells = new,
        (_, Some(level)) => vec![(level, new)],
    };
    let mut all: BTreeMap<u64, Node> =
        levels_in(cells).into_iter().map(|(level, cell)| (level, cell.clone())).collect();
    for (level, cell) in changed {
        let inherits_a_point = all.get(&level).is_some_and(Node::has_a_point);
        all.insert(level, Node { inherits_a_point, ..cell });
    }
    *cells = from_levels(all.into_iter().collect());
}
