//! A family's cells as values of the scenario: in the list of its inputs, and in `resolved.toml`.

use toml_writer::ToTomlKey;

use super::data::rows_in_order;
use super::levels::{is_a_repeat, levels_in, lone_level};
use super::members::Families;
use crate::scenario::Origin;
use crate::scenario::names::spelling;
use crate::scenario::node::{Node, child_key};

/// A cell that is filled in.
pub struct ListedCell<'a> {
    pub family: &'a str,
    pub member: &'a str,
    pub column: &'a str,
    /// `None` for the member's only cell in that column.
    pub level: Option<u64>,
    pub(in crate::scenario) node: &'a Node,
    pub(in crate::scenario) is_read: bool,
}

impl ListedCell<'_> {
    pub fn key(&self) -> String {
        let key = format!("each.{}.rows.{}.{}", self.family, self.member, self.column);
        if let Some(level) = self.level { child_key(&key, level) } else { key }
    }

    pub fn origin(&self) -> &Origin {
        &self.node.origin
    }

    /// Whether its key is this path or lies under it, however the column is spelt. A `*` stands for any member.
    pub fn is_under(&self, path: &str) -> bool {
        path.split('.').enumerate().all(|(place, part)| match place {
            0 => part == "each",
            1 => part == self.family,
            2 => part == "rows",
            3 => part == self.member || part == "*",
            4 => part == self.column || spelling(part) == spelling(self.column),
            5 => self.level.is_some_and(|level| part.parse() == Ok(level)),
            _ => false,
        })
    }
}

impl Families {
    /// Member by member, without their names. `rows` are the family's as they were written.
    pub fn cells_of<'a>(&self, name: &'a str, rows: &'a Node, mut take: impl FnMut(ListedCell<'a>)) {
        let Some(id) = self.named(name) else { return };
        let data = &self.all[id].data;
        for (member, row) in rows_in_order(rows) {
            for (column, cells) in row.entries().filter(|(column, _)| data.column(column) != data.label_column) {
                let is_read = data.column(column).is_some_and(|column| self.read.contains(&(id, column)));
                let is_alone = lone_level(cells).is_some();
                for (level, node) in levels_in(cells).into_iter().filter(|(_, cell)| !is_a_repeat(cell)) {
                    take(ListedCell {
                        family: name,
                        member,
                        column,
                        level: (!is_alone).then_some(level),
                        node,
                        is_read,
                    });
                }
            }
        }
    }

    /// The columns of numbers that some rule reads, and that have no factor in the family's `scale`.
    pub fn unscaled_columns(&self, name: &str, scale: &Node) -> Vec<&str> {
        let columns = self.named(name).into_iter().flat_map(|id| {
            let columns = self.all[id].data.columns.iter().enumerate();
            columns.filter(move |&(place, column)| column.has_numbers && self.read.contains(&(id, place)))
        });
        let is_unscaled = |column: &&str| scale.entries().all(|(scaled, _)| spelling(scaled) != spelling(column));
        columns.map(|(_, column)| column.name.as_str()).filter(is_unscaled).collect()
    }
}

/// A line for each member, in their order.
pub fn rows_toml(rows: &Node) -> String {
    let line = |(member, row): (&String, &Node)| {
        let cells: Vec<String> =
            row.entries().map(|(key, cells)| format!("{} = {}", key.to_toml_key(), inline(cells))).collect();
        format!("{} = {{ {} }}\n", member.to_toml_key(), cells.join(", "))
    };
    rows_in_order(rows).into_iter().map(line).collect()
}

/// Unlike [`Node::inline`], it keeps a table's empty cells, the last of which may be the member's last level.
pub fn inline(cells: &Node) -> String {
    let level = |(level, cell): (u64, &Node)| format!("{level} = {}", cell.inline());
    match cells.is_table() {
        true => format!("{{ {} }}", levels_in(cells).into_iter().map(level).collect::<Vec<_>>().join(", ")),
        false => cells.inline(),
    }
}
