//! A family's cells as values of the scenario: in the list of its inputs, and in `resolved.toml`.

use toml_writer::ToTomlKey;

use super::data::rows_in_order;
use super::levels::{is_a_repeat, levels_in, lone_level};
use super::members::Families;
use crate::scenario::node::{Node, child_key};

/// A cell that is filled in.
pub struct ListedCell<'a> {
    /// Under the family's `rows`.
    pub key: String,
    pub node: &'a Node,
    pub is_read: bool,
}

impl Families {
    /// Member by member, without their names. `rows` are the family's as they were written.
    pub fn cells_of<'a>(&self, name: &str, rows: &'a Node, mut take: impl FnMut(ListedCell<'a>)) {
        let Some(id) = self.named(name) else { return };
        let data = &self.all[id].data;
        for (member, row) in rows_in_order(rows) {
            for (column, cells) in row.entries().filter(|(column, _)| data.column(column) != data.label_column) {
                let is_read = data.column(column).is_some_and(|column| self.read.contains(&(id, column)));
                let (key, is_alone) = (child_key(member, column), lone_level(cells).is_some());
                for (level, node) in levels_in(cells).into_iter().filter(|(_, cell)| !is_a_repeat(cell)) {
                    take(ListedCell {
                        key: if is_alone { key.clone() } else { child_key(&key, level) },
                        node,
                        is_read,
                    });
                }
            }
        }
    }

    /// The columns of numbers that some rule reads.
    pub fn columns_to_scale(&self, name: &str) -> Vec<&str> {
        let columns = self.named(name).into_iter().flat_map(|id| {
            let columns = self.all[id].data.columns.iter().enumerate();
            columns.filter(move |&(place, column)| column.has_numbers && self.read.contains(&(id, place)))
        });
        columns.map(|(_, column)| column.name.as_str()).collect()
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
fn inline(cells: &Node) -> String {
    let level = |(level, cell): (u64, &Node)| format!("{level} = {}", cell.inline());
    match cells.is_table() {
        true => format!("{{ {} }}", levels_in(cells).into_iter().map(level).collect::<Vec<_>>().join(", ")),
        false => cells.inline(),
    }
}
