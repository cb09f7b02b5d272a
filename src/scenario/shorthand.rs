//! Writes out entries that were given as a lone value, so that `skill = 1` and `skill.min = 0` can be merged.

use super::format::TOP_LEVEL;
use super::node::{Entries, Node, Value};
use super::shape::Shape;

pub fn expand(tree: &mut Node) {
    expand_sections(tree);
    if let Some(Value::Table(families)) = tree.get_mut("each").map(|each| &mut each.value) {
        families.values_mut().for_each(expand_sections);
    }
}

fn expand_sections(tree: &mut Node) {
    for field in TOP_LEVEL {
        if let Shape::Definitions(_, _, Shape::Short(key, _)) = field.shape
            && let Some(Value::Table(entries)) = tree.get_mut(field.key).map(|section| &mut section.value)
        {
            for entry in entries.values_mut().filter(|entry| !entry.is_table()) {
                *entry = entry.with(Value::Table(Entries::from([((*key).into(), entry.clone())])));
            }
        }
    }
}
