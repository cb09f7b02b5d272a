//! What a table can say and a scenario file cannot: one end of a range, and zeros that only fill a column.

use crate::scenario::format::SCENARIO;
use crate::scenario::node::{Node, Value, child_key};
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{ENDS, NumberKind, compound_form, lone_form, number_kind, refuses_zero};

/// Drops the zeros from `tables`, and takes out the lone ends, to be set once the other end is known.
pub fn take(tables: &mut Node, base: &Node, own: &Node) -> Vec<(String, Node)> {
    let mut lone_ends = Vec::new();
    walk(tables, &SCENARIO, "", [base, own], &mut lone_ends);
    lone_ends
}

/// Whether the node stays.
fn walk(
    node: &mut Node,
    shape: &'static Shape,
    key: &str,
    [base, own]: [&Node; 2],
    ends: &mut Vec<(String, Node)>,
) -> bool {
    let Value::Table(table) = &mut node.value else { return true };
    let is_zero = |node: &Node| node.number() == Some(0.0);
    match compound_form(shape) {
        Some(Shape::Range(_)) if table.keys().all(|end| ENDS.contains(&end.as_str())) => {
            let lone = std::mem::take(table).into_iter().map(|(end, value)| (child_key(key, end), value));
            ends.extend(lone.filter(|_| own.is_absent()));
            return false;
        }
        Some(Shape::Mapping(entry)) if lone_form(entry).and_then(number_kind) == Some(NumberKind::Weight) => {
            return !(table.values().all(is_zero) && base.is_absent() && own.is_absent());
        }
        Some(Shape::Mapping(entry)) if lone_form(entry).is_some_and(refuses_zero) => {
            table.retain(|name, amount| !is_zero(amount) || !base.get(name).is_absent());
        }
        _ => {}
    }
    table.retain(|part, child| match shape.part(part) {
        Some(shape) if child.is_table() => {
            walk(child, shape, &child_key(key, part), [base.get(part), own.get(part)], ends)
        }
        _ => true,
    });
    true
}
