//! The key paths of cells, such as `each.building.rows.cannon.cost.3`, and of a column's `scale`.

use super::data::rows_in_order;
use super::levels::{change, is_a_repeat, levels_in, lone_level};
use crate::scenario::format::{CELL, FACTOR};
use crate::scenario::key_path::Spot;
use crate::scenario::names::nearest;
use crate::scenario::names::spelling;
use crate::scenario::node::{Entries, Node, Value};
use crate::scenario::shape::Shape;
use crate::scenario::{Diagnostic, Origin};

/// How some row spells this column, this row's own spelling first.
pub fn column_key<'a>(rows: &'a Node, row: &'a Node, column: &str) -> Option<&'a String> {
    let wanted = spelling(column);
    let mut keys = [row].into_iter().chain(rows.entries().map(|(_, row)| row)).flat_map(Node::entries);
    keys.find(|(key, _)| spelling(key) == wanted).map(|(key, _)| key)
}

pub fn column_names(rows: &Node) -> std::collections::BTreeSet<&str> {
    rows.entries().flat_map(|(_, row)| row.entries()).map(|(key, _)| key.as_str()).collect()
}

/// `None` for a path that leads to no row, cell or scale.
pub fn look_up(tree: &Node, path: &str, origin: &Origin) -> Option<Result<Spot, Diagnostic>> {
    let ["each", name, part @ ("rows" | "scale"), first, ref rest @ ..] = path.split('.').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let family = Some(tree.get("each").get(name)).filter(|family| !family.is_absent())?;
    let (rows, spot) =
        (family.get("rows"), |shape, current: &Node| Spot { shape, current: current.clone(), tunable: true });
    let missing = |what: String| Diagnostic::error(origin, format!("`{path}` does not exist: {what}"));
    let column_of = |row, column: &str| {
        let unknown = || missing(format!("`each.{name}` has no column `{column}`")).suggest(column, column_names(rows));
        column_key(rows, row, column).ok_or_else(unknown)
    };
    let row = rows.get(first);
    Some(match (part, rest) {
        ("scale", []) => column_of(row, first).map(|_| match family.get("scale").get(first) {
            own if own.is_absent() => spot(&FACTOR, &Node::new(Value::Text("1.0".into()), Origin::Default)),
            own => spot(&FACTOR, own),
        }),
        ("rows", _) if row.is_absent() => {
            let members = rows_in_order(rows).into_iter().map(|(name, _)| name);
            Err(missing(format!("there is no {name} named `{first}`")).suggest(first, members))
        }
        ("rows", []) => Ok(spot(&Shape::Mapping(&CELL), row)),
        ("rows", [column]) => column_of(row, column).map(|key| match lone_level(row.get(key)) {
            Some(level) => spot(&CELL, at_level(row.get(key), level)),
            None => spot(&CELL, row.get(key)),
        }),
        ("rows", [column, level]) => column_of(row, column).and_then(|key| {
            let levels = levels_in(row.get(key));
            let (lowest, highest) = levels.first().zip(levels.last()).map_or((1, 0), |(first, last)| (first.0, last.0));
            let level = level.parse().ok().filter(|level| (lowest..=highest + 1).contains(level));
            let level = level.ok_or_else(|| missing(format!("its levels run from {lowest} to {highest}")))?;
            Ok(spot(&CELL, at_level(row.get(key), level)))
        }),
        _ => Err(missing("it goes on past a single value".into())),
    })
}

/// The cell that counts at a level.
pub fn at_level(cells: &Node, level: u64) -> &Node {
    let mut filled = levels_in(cells).into_iter().filter(|&(own, cell)| own <= level && !is_a_repeat(cell));
    filled.next_back().map_or(cells.get(""), |(_, cell)| cell)
}

/// Changes a row or a cell, at a path that [`look_up`] has accepted. Gives the value back if the path is another.
pub fn set(tree: &mut Node, path: &str, value: Node) -> Result<Option<Node>, Diagnostic> {
    let ["each", name, "rows", member, ref rest @ ..] = path.split('.').collect::<Vec<_>>()[..] else {
        return Ok(Some(value));
    };
    let inside = |value: Node, part: &&str| value.with(Value::Table(Entries::from([((*part).into(), value.clone())])));
    let rows = tree.get_mut("each").and_then(|each| each.get_mut(name)).and_then(|family| family.get_mut("rows"));
    rows.map_or(Ok(()), |rows| change_row(rows, member, rest.iter().rev().fold(value, inside), false)).map(|()| None)
}

/// Changes the cells that `changes` has. In a family from a file, a new column must not look like a typo.
pub fn change_row(rows: &mut Node, member: &str, changes: Node, has_a_file: bool) -> Result<(), Diagnostic> {
    let Value::Table(cells) = changes.value else {
        return Err(Diagnostic::error(
            &changes.origin,
            format!("the row `{member}` must be a table, such as {{ attack = 9 }}"),
        ));
    };
    for (column, new) in cells {
        let known = column_key(rows, rows.get(member), &column).cloned();
        if let Some(meant) =
            (has_a_file && known.is_none()).then(|| nearest(&column, column_names(rows).into_iter())).flatten()
            && !(meant.contains(&column) || column.contains(meant))
        {
            let error =
                Diagnostic::error(&new.key_origin, format!("the family's file has no column `{column}` to change"));
            return Err(error.help(format!("did you mean `{meant}`?")));
        }
        if let Some(Value::Table(row)) = rows.get_mut(member).map(|row| &mut row.value) {
            change(row.entry(known.unwrap_or(column)).or_default(), new);
        }
    }
    Ok(())
}
