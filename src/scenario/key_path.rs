//! Key paths, such as `upgrades.tiers.3.cost.scrap`: changing and removing the value that one names.

use super::format::{SCENARIO, TOP_LEVEL};
use super::leaf::range_at;
use super::node::{Entries, Node, Value, child_key, place_in_list};
use super::shape::{END, Field, Leaf, NUMBER, NUMBERS, Presence, Shape};
use super::{Diagnostic, Origin, family, like, shorthand};
use crate::words::counted;

const ENDS: [&str; 2] = ["min", "max"];

/// What stands at a path in a tree that was not yet held against the format.
pub struct Spot {
    pub shape: &'static Shape,
    /// The written value, or the one that applies while none is written.
    pub current: Node,
    pub tunable: bool,
}

/// Follows a path without changing anything. Only `adds_entry` lets its last part name a new target, unit or the like.
pub fn look_up(tree: &Node, path: &str, origin: &Origin, adds_entry: bool) -> Result<Spot, Diagnostic> {
    if let Some(found) = family::look_up(tree, path, origin) {
        return found;
    }
    let (mut shape, mut node, mut tunable, mut so_far) = (&SCENARIO, tree, true, String::new());
    let mut default = None;
    for part in parts_of(path) {
        let here = child_key(&so_far, part);
        let error = |message: String| Diagnostic::error(origin, message);
        let mut child = node.get(part);
        shape = match shape {
            Shape::Short(_, record) => record,
            Shape::Constant if node.items().is_empty() => &NUMBER,
            Shape::Constant => &NUMBERS,
            other => other,
        };
        shape = match shape {
            Shape::Record(fields) => {
                let field = fields.iter().find(|field| field.key == part).ok_or_else(|| {
                    let suggestion = unknown_key(origin, &so_far, part, fields);
                    if suggestion.help.iter().any(|help| help.starts_with("did you")) {
                        suggestion
                    } else {
                        with_full_paths(suggestion, tree, path)
                    }
                })?;
                match field.presence {
                    Presence::Directive => {
                        let place = if so_far.is_empty() {
                            "at the top of a file"
                        } else {
                            "in a scenario file, under its heading"
                        };
                        return Err(error(format!("`{here}` can only be written {place}")));
                    }
                    Presence::Default(text) => default = Some(text),
                    _ => {}
                }
                tunable &= field.tunable;
                &field.shape
            }
            Shape::Definitions(noun, _, entry) => {
                if child.is_absent() && !(adds_entry && here == path) {
                    let names = node.entries().map(|(name, _)| name);
                    return Err(error(format!("`{path}` does not exist: there is no {noun} named `{part}`"))
                        .suggest(part, names));
                }
                entry
            }
            Shape::Mapping(entry) => entry,
            Shape::List(item) if part == "1" && node.text().is_some() => {
                child = node;
                item
            }
            Shape::List(_) if child.is_absent() => {
                let message =
                    format!("`{path}` does not exist: `{so_far}` has {}", counted(node.items().len(), "item"));
                return Err(error(message).help("the items of a list are numbered from 1"));
            }
            Shape::List(item) => item,
            Shape::Range(_) => {
                let message =
                    || error(format!("`{path}` does not exist: a range has a `min` and a `max`")).suggest(part, ENDS);
                let end = ENDS.iter().position(|&end| end == part).ok_or_else(message)?;
                if let Some(ends) = range_at(node).filter(|_| here == path) {
                    return Ok(Spot { shape: &END, current: ends.items()[end].clone(), tunable });
                }
                child = node.items().get(end).unwrap_or(node);
                &END
            }
            Shape::Leaf(_) | Shape::Value(..) | Shape::Short(..) | Shape::Constant | Shape::Rows => {
                return Err(error(format!("`{path}` does not exist: `{so_far}` is a single value")));
            }
        };
        node = child;
        if node.is_absent() {
            match inherited(tree, &here) {
                Inherited::From(other) => node = other,
                Inherited::Text(text) => default = Some(text),
                Inherited::Nothing => {}
            }
        }
        so_far = here;
    }
    if let (Shape::Short(key, _), false) = (shape, adds_entry) {
        return look_up(tree, &child_key(path, key), origin, false);
    }
    let current = match default {
        Some(text) if node.is_absent() => Node::new(Value::Text(text.into()), Origin::Default),
        _ => node.clone(),
    };
    Ok(Spot { shape, current, tunable })
}

/// Splits at the dots, but for those inside a name such as `draw.aria`, which may be a key of a cost or of weights.
fn parts_of(path: &str) -> Vec<&str> {
    let (mut parts, mut rest, mut shape) = (Vec::new(), path, Some(&SCENARIO));
    while let Some((first, later)) = rest.split_once('.') {
        let (part, later) = match (shape, rest.rsplit_once('.')) {
            (Some(Shape::Mapping(Shape::Range(_))), Some((name, end))) if ENDS.contains(&end) => (name, end),
            (Some(Shape::Mapping(_)), _) if !ENDS.contains(&later) => break,
            _ => (first, later),
        };
        parts.push(part);
        (rest, shape) = (later, shape.and_then(|shape| shape.part(part)));
    }
    parts.push(rest);
    parts
}

/// A path that starts in the wrong place, such as `dump.minutes`, is often the tail of a right one.
fn with_full_paths(error: Diagnostic, tree: &Node, path: &str) -> Diagnostic {
    let first = path.split('.').next().unwrap_or_default();
    match tree.entries().find(|(_, section)| section.is_table() && !section.get(first).is_absent()) {
        Some((section, _)) => Diagnostic { help: vec![format!("did you mean `{section}.{path}`?")], ..error },
        None => error,
    }
}

enum Inherited<'a> {
    From(&'a Node),
    Text(&'static str),
    Nothing,
}

/// The defaults that follow from other keys.
fn inherited<'a>(tree: &'a Node, path: &str) -> Inherited<'a> {
    if let Some(key) = like::written_at(tree, path) {
        return Inherited::From(tree.find(&key));
    }
    let parts = parts_of(path);
    match parts[if parts.len() > 2 && parts[0] == "each" { 2 } else { 0 }..] {
        ["stations", _, "tiers"] => Inherited::From(tree.find("upgrades.tiers")),
        ["targets", _, "per_roll", resource] => match tree.get("resources").get(resource).get("per_roll") {
            own if own.is_absent() => Inherited::Text("1"),
            own => Inherited::From(own),
        },
        ["policies", _, "variables", name] => match tree.get("variables").get(name).get("start") {
            own if own.is_absent() => Inherited::Text("0"),
            own => Inherited::From(own),
        },
        ["policies", _, "calendar", key] => match tree.get("calendar").get(key) {
            own if own.is_absent() => Inherited::Text(if key == "quit_chance" { "0" } else { "1" }),
            own => Inherited::From(own),
        },
        ["targets", _, "encounter_count" | "encounter_chance"] | ["purchases", _, "at_once"] => Inherited::Text("1"),
        ["units", _, "stats", _]
        | ["targets", _, "cost" | "loot" | "encounters", _]
        | ["resources" | "variables", _, "per_hour"]
        | ["events", _, "one_of", _]
        | ["purchases", _, "cost", _] => Inherited::Text("0"),
        _ => Inherited::Nothing,
    }
}

/// Puts `value` at `path`. Its `key_origin` is where the path was written.
pub fn set(tree: &mut Node, path: &str, value: Node) -> Result<(), Diagnostic> {
    look_up(tree, path, &value.key_origin, value.is_table())?;
    let Some(value) = family::set(tree, path, value)? else { return Ok(()) };
    let mut parts = parts_of(path);
    if let (Some(Shape::Short(key, _)), false) = (shape_at(&parts), value.is_table()) {
        parts.push(key);
    }
    // A spreadsheet writes 5.0 as 5, and so does `tune`. That must not make a fraction move in whole steps.
    let key = parts.join(".");
    let before = tree.find(&like::written_at(tree, &key).unwrap_or(key));
    let value = Node { inherits_a_point: before.has_a_point() && takes_any_number(&parts), ..value };
    let written_here = |value_: Value| Node::new(value_, value.key_origin.clone());
    for depth in 1..parts.len() {
        let parent = parts[..depth].join(".");
        if matches!(tree.find(&parent).value, Value::Table(_) | Value::List(_)) {
            continue;
        }
        // An item or an end can only be changed once its list stands in the tree, with its other parts as they were.
        let Spot { shape, current, .. } = look_up(tree, &parent, &value.key_origin, false)?;
        let current = range_at(&current).unwrap_or(current);
        let opened = match (shape, &current.value) {
            (Shape::Range(_) | Shape::List(_), Value::List(_)) => current,
            (Shape::Range(_), Value::Absent) => written_here(Value::List(vec![value.clone(); 2])),
            (Shape::Range(_), _) => written_here(Value::List(vec![current; 2])),
            (Shape::List(_), _) => written_here(Value::List(vec![current])),
            (_, Value::Absent) => written_here(Value::Table(Entries::new())),
            // What stands here is a mistake of its own, and will be reported as one.
            _ => return Ok(()),
        };
        place(tree, &parts[..depth], opened);
    }
    place(tree, &parts, value);
    if parts.len() == 1 || parts[0] == "each" {
        shorthand::expand(tree);
    }
    Ok(())
}

fn takes_any_number(parts: &[&str]) -> bool {
    matches!(shape_at(parts).and_then(Shape::single), Some((Leaf::Number, _)))
}

pub fn shape_at(parts: &[&str]) -> Option<&'static Shape> {
    parts.iter().try_fold(&SCENARIO, |shape, part| shape.part(part))
}

pub fn place(tree: &mut Node, parts: &[&str], value: Node) {
    let mut node = tree;
    for part in parts {
        let child = match &mut node.value {
            Value::Table(table) => Some(table.entry((*part).into()).or_default()),
            Value::List(items) => {
                ENDS.iter().position(|end| end == part).or(place_in_list(part)).and_then(|at| items.get_mut(at))
            }
            _ => None,
        };
        let Some(child) = child else { return };
        node = child;
    }
    *node = value;
}

/// Drops every path at once, so that the number of a list's item is the one that it was inherited with.
pub fn remove(tree: &mut Node, paths: &[(String, &Origin)]) -> Vec<Diagnostic> {
    let missing = paths.iter().filter(|(path, _)| tree.find(path).is_absent());
    let errors = missing.take(100).map(|(path, origin)| cannot_remove(tree, path, origin)).collect();
    for (path, _) in paths {
        if !tree.find(path).is_absent() {
            place(tree, &parts_of(path), Node::default());
        }
    }
    sweep(tree);
    errors
}

fn cannot_remove(tree: &Node, path: &str, origin: &Origin) -> Diagnostic {
    let error = Diagnostic::error(origin, format!("`{path}` cannot be removed, since no extended file sets it"));
    let mut node = tree;
    for part in path.split('.') {
        if node.get(part).is_absent() {
            return error.suggest(part, node.entries().map(|(name, _)| name));
        }
        node = node.get(part);
    }
    error
}

fn sweep(node: &mut Node) {
    let keep = |child: &mut Node| {
        sweep(child);
        !child.is_absent()
    };
    match &mut node.value {
        Value::Table(table) => table.retain(|_, child| keep(child)),
        Value::List(items) => items.retain_mut(keep),
        _ => {}
    }
}

pub fn unknown_key(origin: &Origin, parent: &str, name: &str, fields: &[Field]) -> Diagnostic {
    let error = Diagnostic::error(origin, format!("unknown key `{}`", child_key(parent, name)));
    let is_plain = |field: &&Field| !matches!(field.shape, Shape::Record(_) | Shape::Definitions(..));
    if name.contains('.') {
        error.help("a key path in quotes belongs under [set]")
    } else if !parent.is_empty() && TOP_LEVEL.iter().filter(is_plain).any(|field| field.key == name) {
        error.help(format!("if this is the scenario's `{name}`, it belongs above the first [table] heading"))
    } else if name == "cap" && parent.starts_with("resources.") {
        let resource = parent.trim_start_matches("resources.");
        error.help(format!("a station gives a resource its cap: under [stations], write store = {{ stores = \"{resource}\", cap = 20 }}"))
    } else {
        let is_a_section = !parent.is_empty() && TOP_LEVEL.iter().any(|field| field.key == name);
        let section = is_a_section.then(|| {
            format!("a line belongs to the heading above it. For the scenario's own `{name}`, start a [{name}] heading")
        });
        section.into_iter().fold(error.suggest(name, fields.iter().map(|field| field.key)), Diagnostic::help)
    }
}
