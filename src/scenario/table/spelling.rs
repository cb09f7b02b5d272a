//! Which names the scenario uses, so that a table's `ScrapMetal` finds the scenario's `scrap_metal`.

use rustc_hash::FxHashMap;

use super::Placed;
use crate::scenario::Problems;
use crate::scenario::key_path::shape_at;
use crate::scenario::names::{continues_name, normal};
use crate::scenario::node::{Node, Value, child_key};
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{CamelCase, insert_once};

/// How often each of these names stands in the trees, as a key or as a word of some text.
pub fn mentions<'a, 'b>(
    names: impl Iterator<Item = &'a str>,
    trees: impl IntoIterator<Item = &'b Node>,
) -> FxHashMap<&'a str, usize> {
    fn count(node: &Node, counts: &mut FxHashMap<&str, usize>) {
        let words = node.text().into_iter().flat_map(|text| text.split(|letter| !continues_name(letter)).chain([text]));
        let mut words: Vec<String> = words.map(normal).collect();
        words.dedup();
        for word in words.iter().chain(node.entries().map(|(key, _)| key)) {
            counts.get_mut(word.as_str()).into_iter().for_each(|count| *count += 1);
        }
        // To be given a label is not to be spoken of.
        let inner = node.entries().filter(|(key, child)| *key != "words" || child.get("names").is_absent());
        inner.map(|(_, child)| child).chain(node.items()).for_each(|child| count(child, counts));
    }
    let mut counts: FxHashMap<_, _> = names.map(|name| (name, 0)).collect();
    if !counts.is_empty() {
        trees.into_iter().for_each(|tree| count(tree, &mut counts));
    }
    counts
}

/// Case never matters, so `ScrapMetal` is `scrapmetal`, unless the scenario knows only `scrap_metal`.
pub fn follow_the_scenario(
    CamelCase(mut names): CamelCase,
    tables: &mut [Placed],
    files: [&Node; 2],
    problems: &mut Problems,
) {
    let joined = mentions(names.keys().map(String::as_str), files);
    let split = mentions(
        names.values().map(String::as_str),
        tables.iter().filter(|table| table.into[0] != "words").map(|table| &table.rows).chain(files),
    );
    let kept: Vec<String> = names
        .iter()
        .filter(|(name, other)| joined[name.as_str()] > 0 || split[other.as_str()] == 0)
        .map(|(name, _)| name.clone())
        .collect();
    kept.iter().for_each(|name| _ = names.remove(name));
    rename(&names, tables, problems);
}

/// Wherever the tables have one of the names as a key or as a whole text.
pub fn rename(names: &FxHashMap<String, String>, tables: &mut [Placed], problems: &mut Problems) {
    for Placed { into, rows, .. } in tables.iter_mut().filter(|_| !names.is_empty()) {
        into.iter_mut().for_each(|part| respell(part, names));
        if let Some(shape) = shape_at(&into.iter().map(String::as_str).collect::<Vec<_>>()) {
            respell_all(rows, shape, &into.join("."), names, problems);
        }
    }
}

fn respell(name: &mut String, names: &FxHashMap<String, String>) {
    if let Some(other) = names.get(name) {
        name.clone_from(other);
    }
}

fn respell_all(
    node: &mut Node,
    shape: &'static Shape,
    key: &str,
    names: &FxHashMap<String, String>,
    problems: &mut Problems,
) {
    match &mut node.value {
        Value::Text(text) => respell(text, names),
        Value::List(items) => {
            items.iter_mut().for_each(|item| respell_all(item, shape.part("1").unwrap_or(shape), key, names, problems));
        }
        Value::Table(table) => {
            for (mut part, mut child) in std::mem::take(table) {
                respell(&mut part, names);
                respell_all(&mut child, shape.part(&part).unwrap_or(shape), &child_key(key, &part), names, problems);
                problems.note(insert_once(node, shape, key, &[part], child));
            }
        }
        _ => {}
    }
}
