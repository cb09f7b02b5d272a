//! Holds a merged tree against the format. The result has every value in its normal form, and defaults filled in.

use super::format::SCENARIO;
use super::key_path::{shape_at, unknown_key};
use super::leaf::{is_formula, mismatch, range_at};
use super::names::{nearest, objection_to};
use super::node::{Entries, Node, Value, child_key};
use super::shape::{Field, Leaf, NUMBER, Presence, Reads, Shape};
use super::{Diagnostic, Origin, Problems};
use crate::model::limits;
use crate::words::whole;

pub fn conform(tree: &Node, problems: &mut Problems) -> Node {
    let mut tree = Conformer { problems }.node(tree, &SCENARIO, "");
    add_defaults_that_depend_on_others(&mut tree);
    tree
}

/// The same for the section or the entry at a path, without the defaults that depend on others.
pub fn conform_part(tree: &Node, path: &[&str], problems: &mut Problems) -> Node {
    let (key, shape) = (path.join("."), shape_at(path));
    shape.map(|shape| Conformer { problems }.node(tree.find(&key), shape, &key)).unwrap_or_default()
}

struct Conformer<'a> {
    problems: &'a mut Problems,
}

impl Conformer<'_> {
    fn node(&mut self, node: &Node, shape: &Shape, key: &str) -> Node {
        let value = match shape {
            _ if node.is_invalid() => Ok(Value::Invalid),
            Shape::Leaf(leaf) => leaf.read(node, key),
            Shape::Value(..) if is_formula(node) => Ok(node.value.clone()),
            Shape::Value(leaf, _) => leaf.read(node, key).map_err(|error| with_quoted_key(error, node, key)),
            Shape::Range(limit) => self.range(range_at(node).as_ref().unwrap_or(node), *limit, key),
            Shape::Constant => self.constant(node, key),
            Shape::Rows => Ok(Value::Table(Entries::new())),
            Shape::Short(_, record) => return self.node(node, record, key),
            Shape::List(item) => self.list(node, item, key),
            _ if !node.is_table() => Err(mismatch(node, key, "a table, such as { name = value }")),
            Shape::Record(fields) => Ok(Value::Table(self.record(node, fields, key))),
            Shape::Definitions(noun, most, entry) => self.definitions(node, noun, *most, entry, key),
            Shape::Mapping(entry) => Ok(self.entries(node, entry, key)),
        };
        node.with(self.problems.note(value).unwrap_or(Value::Invalid))
    }

    fn range(&mut self, node: &Node, limit: u64, key: &str) -> Result<Value, Diagnostic> {
        const EXPECTED: &str = "a whole number, or a range such as [4, 8]";
        let end = Leaf::Whole { min: 0, max: limit };
        match &node.value {
            Value::List(ends) if ends.len() == 2 => {
                let [min, max] = [0, 1].map(|at| {
                    self.node(&ends[at], &Shape::Value(end, Reads::StateAndLuck), &child_key(key, ["min", "max"][at]))
                });
                match (min.whole(), max.whole()) {
                    (Some(low), Some(high)) if low > high => {
                        let moved = [&min, &max].into_iter().find(|end| end.origin.place() != node.origin.place());
                        let message = format!("`{key}` runs backwards: its min, {low}, is above its max, {high}");
                        Err(Diagnostic::error(&moved.unwrap_or(node).origin, message))
                    }
                    _ => Ok(Value::List(vec![min, max])),
                }
            }
            Value::Table(_) => {
                Err(mismatch(node, key, EXPECTED)
                    .help(format!("to change one end, write \"{key}.max\" = 9 under [set]")))
            }
            Value::List(_) => Err(mismatch(node, key, EXPECTED)),
            _ if is_formula(node) => Ok(node.value.clone()),
            _ => end.read(node, key),
        }
    }

    fn constant(&mut self, node: &Node, key: &str) -> Result<Value, Diagnostic> {
        match &node.value {
            Value::List(items) if items.is_empty() => Err(mismatch(node, key, "a number, or a list with at least one")),
            Value::List(_) => self.list(node, &NUMBER, key),
            _ if is_formula(node) => {
                Err(mismatch(node, key, "a number, or a list of numbers").help("a formula belongs under [formulas]"))
            }
            _ => Leaf::Number.read(node, key),
        }
    }

    fn list(&mut self, node: &Node, item: &Shape, key: &str) -> Result<Value, Diagnostic> {
        let items = match &node.value {
            Value::List(items) => items,
            Value::Text(_) if matches!(item, Shape::Leaf(_)) => std::slice::from_ref(node),
            _ => return Err(mismatch(node, key, "a list in square brackets")),
        };
        if items.len() > limits::ENTRIES && !matches!(item, Shape::Leaf(Leaf::CellKey)) {
            return Err(too_many(node, key, items.len(), limits::ENTRIES));
        }
        Ok(Value::List(
            items.iter().zip(1..).map(|(node, place)| self.node(node, item, &child_key(key, place))).collect(),
        ))
    }

    fn definitions(
        &mut self,
        node: &Node,
        noun: &str,
        most: usize,
        entry: &Shape,
        key: &str,
    ) -> Result<Value, Diagnostic> {
        if node.entries().count() > most {
            return Err(too_many(node, key, node.entries().count(), most));
        }
        for (name, node) in node.entries() {
            if let Some(objection) = objection_to(name) {
                self.problems.add(Diagnostic::error(
                    &node.key_origin,
                    format!("`{name}` cannot be this {noun}'s name: {objection}"),
                ));
            }
        }
        Ok(self.entries(node, entry, key))
    }

    fn entries(&mut self, node: &Node, entry: &Shape, key: &str) -> Value {
        Value::Table(
            node.entries().map(|(name, node)| (name.clone(), self.node(node, entry, &child_key(key, name)))).collect(),
        )
    }

    fn record(&mut self, node: &Node, fields: &[Field], key: &str) -> Entries {
        let keys = fields.iter().map(|field| field.key);
        let mut meant = Entries::new();
        for (name, entry) in node.entries().filter(|(name, _)| !keys.clone().any(|key| key == *name)) {
            self.problems.add_with(|| unknown_key(&entry.key_origin, key, name, fields));
            // Carrying on with the likely key keeps one typo from being reported as many.
            if let Some(likely) = nearest(name, keys.clone()) {
                meant.insert(
                    likely.into(),
                    if key.is_empty() && entry.is_table() { entry.clone() } else { entry.with(Value::Invalid) },
                );
            }
        }
        let mut table = Entries::new();
        for field in fields.iter().filter(|field| field.presence != Presence::Directive) {
            let field_key = child_key(key, field.key);
            let mut stand_in = meant.remove(field.key);
            let written = node.get(field.key);
            let value = match (&mut stand_in, field.presence) {
                (Some(both), _) if both.is_table() && written.is_table() => {
                    both.merge(written.clone());
                    &*both
                }
                _ if !written.is_absent() => written,
                (Some(likely), _) => &*likely,
                (None, Presence::Default(text)) => &Node::new(Value::Text(text.into()), Origin::Default),
                (None, Presence::Implied) => &Node::empty_table(),
                (None, Presence::Required) => {
                    let error = Diagnostic::error(&node.key_origin, format!("`{field_key}` is missing"));
                    self.problems.add(error.help(format!("add `{}`. {}", field.key, field.about)));
                    &node.with(Value::Invalid)
                }
                (None, _) => continue,
            };
            table.insert(field.key.into(), self.node(value, &field.shape, &field_key));
        }
        table
    }
}

/// `draw.aria = 3` is a table to TOML.
fn with_quoted_key(error: Diagnostic, node: &Node, key: &str) -> Diagnostic {
    let name = key.rsplit('.').next().unwrap_or(key);
    let help = |(rest, value): (&String, &Node)| {
        format!("a name with a dot needs quotes: \"{name}.{rest}\" = {}", value.inline())
    };
    node.entries().take(1).map(help).fold(error, Diagnostic::help)
}

fn too_many(node: &Node, key: &str, count: usize, most: usize) -> Diagnostic {
    let message = format!("`{key}` has {} entries, past the limit of {}", whole(count as u64), whole(most as u64));
    Diagnostic::error(&node.key_origin, message)
}

pub fn add_defaults_that_depend_on_others(tree: &mut Node) {
    let default = |whole| Node::new(Value::Whole(whole), Origin::Default);
    let stats: Vec<String> = tree.get("stats").items().iter().filter_map(Node::text).map(Into::into).collect();
    for unit in entries_of(tree, "units") {
        if let Some(Value::Table(rolled)) = unit.get_mut("stats").map(|stats| &mut stats.value) {
            stats.iter().take(limits::STATS).for_each(|stat| _ = rolled.entry(stat.clone()).or_insert(default(0)));
        }
    }
    if !tree.get("calendar").is_absent()
        && tree.find("run.max_raids").origin.is_default()
        && let Some(most) = tree.get_mut("run").and_then(|run| run.get_mut("max_raids"))
    {
        *most = default(limits::RAIDS.into());
    }
    for policy in entries_of(tree, "policies").filter(|it| it.contains_key("mix") || it.contains_key("like")) {
        policy.retain(|_, node| !node.origin.is_default());
    }
    add_encounter_counts(tree);
    if let Some(Value::Table(families)) = tree.get_mut("each").map(|each| &mut each.value) {
        families.values_mut().for_each(add_encounter_counts);
    }
}

fn add_encounter_counts(owner: &mut Node) {
    for target in entries_of(owner, "targets") {
        if target.get("encounters").is_some_and(|kinds| kinds.entries().next().is_some()) {
            target.entry("encounter_count".into()).or_insert(Node::new(Value::Whole(1), Origin::Default));
        }
    }
}

fn entries_of<'a>(tree: &'a mut Node, section: &str) -> impl Iterator<Item = &'a mut Entries> {
    let table_of = |node: &'a mut Node| if let Value::Table(table) = &mut node.value { Some(table) } else { None };
    let section = table_of(tree).and_then(|sections| sections.get_mut(section)).and_then(table_of);
    section.into_iter().flat_map(Entries::values_mut).filter_map(table_of)
}
