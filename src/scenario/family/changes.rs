//! How the rows of two scenarios' families differ, in few lines however many cells changed.

use std::collections::{BTreeMap, BTreeSet};

use super::data::{label_key, rows_in_order};
use super::inputs::inline;
use super::levels::{is_a_repeat, levels_in, lone_level};
use crate::scenario::names::spelling;
use crate::scenario::node::Node;
use crate::scenario::number_in;
use crate::words::{counted, in_full};

/// A column with more changed cells than this gets one line for them all.
const MOST_SINGLE_CELLS: usize = 3;

/// A key, with what it holds on each side that has it.
pub type Difference = (String, [Option<String>; 2]);

#[derive(Default)]
struct ChangedColumn {
    name: String,
    first: Vec<Difference>,
    sides: [Summary; 2],
}

/// Of the changed cells of one column on one side.
#[derive(Default)]
struct Summary {
    cells: usize,
    range: Option<(f64, f64)>,
}

/// `trees` are the scenarios as they were written.
pub fn changed_rows(trees: [&Node; 2]) -> Vec<Difference> {
    let names: BTreeSet<&String> = trees.iter().flat_map(|it| it.get("each").entries()).map(|(name, _)| name).collect();
    let of_family = |name: &String| {
        let (key, families) = (format!("each.{name}.rows"), trees.map(|tree| tree.get("each").get(name)));
        let members = changed_members(families.map(|family| family.get("rows"))).map(|sides| (key.clone(), sides));
        members.into_iter().chain(changed_cells(&key, families))
    };
    names.into_iter().flat_map(of_family).collect()
}

fn changed_members(rows: [&Node; 2]) -> Option<[Option<String>; 2]> {
    let [before, after] = rows.map(|rows| Vec::from_iter(rows_in_order(rows).into_iter().map(|(name, _)| name)));
    let how = match before.len() == after.len() {
        _ if before == after => return None,
        true if after.iter().all(|name| !rows[0].get(name).is_absent()) => ", in another order",
        true => ", not all the same",
        false => "",
    };
    let side = |count: usize, how: &str| (count > 0).then(|| counted(count, "row") + how);
    Some([side(before.len(), ""), side(after.len(), how)])
}

/// Of the members that both sides have.
fn changed_cells(key: &str, families: [&Node; 2]) -> Vec<Difference> {
    let labels = families.map(|family| spelling(&label_key(family)));
    let mut columns: BTreeMap<String, ChangedColumn> = BTreeMap::new();
    for (member, before) in rows_in_order(families[0].get("rows")) {
        let after = families[1].get("rows").get(member);
        if after.is_absent() {
            continue;
        }
        let mut pairs: BTreeMap<String, (&String, [Option<&Node>; 2])> = BTreeMap::new();
        for (side, row) in [before, after].into_iter().enumerate() {
            for (name, cells) in row.entries().filter(|(name, _)| spelling(name) != labels[side]) {
                pairs.entry(spelling(name)).or_insert((name, [None; 2])).1[side] = Some(cells);
            }
        }
        pairs.retain(|_, (_, [before, after])| before.map(inline) != after.map(inline));
        for (spelt, (name, cells)) in pairs {
            let column = columns.entry(spelt).or_insert_with(|| ChangedColumn { name: name.clone(), ..<_>::default() });
            column.add(&format!("{key}.{member}.{name}"), cells);
        }
    }
    columns.into_values().flat_map(|column| column.lines(key)).collect()
}

impl ChangedColumn {
    fn add(&mut self, key: &str, cells: [Option<&Node>; 2]) {
        let sides = cells.map(|cells| cells.map(texts_by_level).unwrap_or_default());
        let lone_levels: Vec<Option<u64>> = cells.into_iter().flatten().map(lone_level).collect();
        for &level in sides.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
            let both = sides.each_ref().map(|side| side.get(&level));
            let texts = both.map(|cell| cell.map(|(text, _)| text.clone()));
            if texts[0] == texts[1] || both.iter().all(|cell| cell.is_some_and(|&(_, repeats)| repeats)) {
                continue;
            }
            self.sides.iter_mut().zip(&texts).for_each(|(side, text)| text.iter().for_each(|text| side.add(text)));
            if self.first.len() <= MOST_SINGLE_CELLS {
                let is_alone = lone_levels.iter().all(|&lone| lone == Some(level));
                self.first.push((if is_alone { key.into() } else { format!("{key}.{level}") }, texts));
            }
        }
    }

    fn lines(self, rows_key: &str) -> Vec<Difference> {
        if self.first.len() <= MOST_SINGLE_CELLS {
            return self.first;
        }
        vec![(format!("{rows_key}.*.{}", self.name), self.sides.map(Summary::text))]
    }
}

impl Summary {
    fn add(&mut self, text: &str) {
        self.cells += 1;
        if let Some(number) = number_in(text) {
            self.range = Some(self.range.map_or((number, number), |(low, high)| (low.min(number), high.max(number))));
        }
    }

    fn text(self) -> Option<String> {
        let range = self.range.map(|(low, high)| format!(", {} to {}", in_full(low), in_full(high)));
        (self.cells > 0).then(|| counted(self.cells, "cell") + &range.unwrap_or_default())
    }
}

/// Each with whether it only repeats the one above. A number reads the same however it was written.
fn texts_by_level(cells: &Node) -> BTreeMap<u64, (String, bool)> {
    let mut above = None;
    let with_text = |(level, cell): (u64, &Node)| {
        if !is_a_repeat(cell) {
            let number = cell.number().or_else(|| cell.text().and_then(number_in)).map(in_full);
            above = number.or_else(|| cell.text().map(String::from)).or_else(|| Some(cell.inline()));
        }
        Some((level, (above.clone()?, is_a_repeat(cell))))
    };
    levels_in(cells).into_iter().filter_map(with_text).collect()
}
