//! A list takes its rows from the top. This finds tables whose labels say otherwise.

use rustc_hash::FxHashSet;

use super::block::Block;
use super::declaration::Declaration;
use crate::scenario::names::{narrow, normal};
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{Row, Sheet, squashed};
use crate::scenario::{Diagnostic, Origin, Warning};

/// Headings of a column that numbers the rows, even if it is not the first.
const LEVELS: [&str; 4] = ["level", "lvl", "tier", "rank"];
/// Rows of tiers that count from here have ids, and no levels.
const LEAST_ID: u64 = 100;

struct Item {
    label: Option<String>,
    origin: Origin,
}

pub fn doubt(table: &Declaration, sheet: &Sheet, blocks: &[Block]) -> Option<Diagnostic> {
    let key = &table.into.join(".");
    let items_by = |column_of: &dyn Fn(&Block) -> Option<usize>| -> Vec<Item> {
        let item = |block: &Block, row: &Row| {
            let column = column_of(block);
            let label = column.and_then(|column| row.get(column)?.label().ok());
            Item { label, origin: sheet.origin(row, column.unwrap_or(0)) }
        };
        // Levels that are numbered ahead and not yet filled in are no items.
        let is_filled = |block: &Block, row: &Row| row.cells.iter().any(|&(at, _)| block.columns.key(at).is_some());
        let rows = blocks.iter().flat_map(|block| block.entries.iter().map(move |row| (block, *row)));
        rows.filter(|(block, row)| is_filled(block, row)).map(|(block, row)| item(block, row)).collect()
    };
    let by_name = items_by(&|block| block.columns.name);
    let by_level = items_by(&|block| {
        let is_level = |text: &str| LEVELS.contains(&squashed(text).as_str());
        let mut headings = block.header.cells.iter().filter(|(at, _)| block.columns.key(*at).is_none());
        headings.find(|(_, cell)| cell.text().is_some_and(is_level)).map(|&(at, _)| at)
    });
    // A game has one grid and one list of stats, so there a label can only be a note.
    let may_be_several = !["grid", "stats"].contains(&table.into[0].as_str());
    let several = second_list(&by_name).or_else(|| second_title(sheet, blocks)).filter(|_| may_be_several);
    several.map(|(first, second, origin)| several_lists(key, &first, &second, &origin)).or_else(|| {
        [by_name, by_level]
            .iter()
            .find_map(|items| Some((items, numbers_of(items)?)))
            .and_then(|(items, numbers)| misnumbered(table, key, items, &numbers))
    })
}

/// The number in a label such as `3`, `Lv3` or `Level 3`. Unreal's `NewRow_0` is no level.
pub fn number_in_label(label: &str) -> Option<u64> {
    let label = narrow(label);
    let mut digits = label.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
    digits.next().filter(|_| !label.starts_with("NewRow"))?.parse().ok()
}

/// Each item's number, if at least half of them have one.
fn numbers_of(items: &[Item]) -> Option<Vec<Option<u64>>> {
    let numbers: Vec<_> = items.iter().map(|item| number_in_label(item.label.as_deref()?)).collect();
    (2 * numbers.iter().flatten().count() >= items.len()).then_some(numbers)
}

/// Two names, where a name stands for several rows: by coming again, or above rows that have none.
fn second_list(items: &[Item]) -> Option<(String, String, Origin)> {
    let named = || items.iter().filter_map(|item| Some((item.label.as_deref()?, &item.origin)));
    let names: FxHashSet<_> = named().map(|(label, _)| normal(label)).collect();
    let first =
        items.first()?.label.as_deref().filter(|first| first.parse::<f64>().is_err() && names.len() < items.len())?;
    let (second, origin) = named().find(|(label, _)| normal(label) != normal(first))?;
    let is_counted_through = items
        .iter()
        .zip(1..)
        .all(|(item, place)| item.label.as_deref().is_none_or(|label| number_in_label(label) == Some(place)));
    (!is_counted_through).then(|| (first.into(), second.into(), origin.clone()))
}

/// Two names, where each stands at the start of its own row of headings.
fn second_title(sheet: &Sheet, blocks: &[Block]) -> Option<(String, String, Origin)> {
    let title =
        |block: &Block| Some((block.columns.label(block.header)?, sheet.origin(block.header, block.columns.name?)));
    let mut titles = blocks.iter().filter_map(title);
    let (first, _) = titles.next()?;
    titles.find(|(title, _)| normal(title) != normal(&first)).map(|(second, origin)| (first, second, origin))
}

fn several_lists(key: &str, first: &str, second: &str, origin: &Origin) -> Diagnostic {
    let message = format!("`{second}` can mean more items of `{key}` after those of `{first}`, or a list of its own");
    Diagnostic::doubt(Warning::SeveralLists, origin, message)
        .help("for one list, number its rows 1, 2, 3 in the first column")
        .help("for a list each, give each its own file or sheet, and its own `into`, such as \"stations.NAME.tiers\"")
}

fn misnumbered(table: &Declaration, key: &str, items: &[Item], numbers: &[Option<u64>]) -> Option<Diagnostic> {
    let numbered =
        || numbers.iter().zip(items).zip(1..).filter_map(|((number, item), place)| Some(((*number)?, item, place)));
    let is_falling = |((above, ..), (below, ..)): &((u64, _, _), (u64, _, _))| above > below;
    if let Some(((above, ..), (number, item, place))) = numbered().zip(numbered().skip(1)).find(is_falling) {
        let message =
            format!("this row stands below {above}, so it can mean item {place} of `{key}`, or item {number}");
        let doubt = Diagnostic::doubt(Warning::RowsOutOfOrder, &item.origin, message);
        return Some(doubt.help("sort the table by its numbers, or number it again from the top. If it holds two lists, give each its own table"));
    }
    let is_used_by_number = match table.entry {
        Shape::Record(_) => numbered().next()?.0 < LEAST_ID,
        _ => matches!(table.shape, Shape::Constant),
    };
    let (number, item, place) = numbered().find(|&(number, _, place)| number != place).filter(|_| is_used_by_number)?;
    let message =
        format!("the row numbered {number} can mean item {place} of `{key}`, counted from the top, or item {number}");
    Some(Diagnostic::doubt(Warning::RowNumbers, &item.origin, message).help(
        "a list counts 1, 2, 3 with no gaps. Number the rows that way, or add a row for each number that is missing, \
         and start any row 0 with //",
    ))
}
