//! The values of a scenario as a flat list, and which of them are numbers to tune.

use super::format::{CELL, FACTOR, SCENARIO};
use super::leaf::{is_formula, range_at};
use super::names::normal;
use super::node::{Node, Value, child_key};
use super::shape::{Leaf, NUMBER, Shape};
use super::{Diagnostic, Origin, Scenario, key_path};
use crate::model::limits;
use crate::words::in_full;

/// The numbers that a key can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub whole: bool,
    /// Whether it is whole only because it was typed without a point, so that a fraction may be asked for.
    pub takes_fractions: bool,
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Debug)]
pub struct Tunable {
    pub key: String,
    pub value: f64,
    pub scale: Scale,
    pub origin: Origin,
}

/// Any single value, or list of names or lines.
#[derive(Clone, Debug)]
pub struct Input {
    pub key: String,
    pub text: String,
    pub origin: Origin,
    /// For a number to tune.
    tunable: Option<(f64, Scale)>,
    /// A formula in place of such a number.
    pub is_formula: bool,
}

impl Input {
    pub fn number(&self) -> Option<f64> {
        self.tunable.map(|(value, _)| value)
    }
}

impl Scenario {
    /// Everything that the scenario says, defaults included, in the order of the format.
    pub fn inputs(&self) -> Vec<Input> {
        let mut inputs = Vec::new();
        self.list(&self.tree, &SCENARIO, String::new(), true, &mut inputs);
        inputs
    }

    pub fn tunables(&self) -> Vec<Tunable> {
        let tunable =
            |Input { key, origin, tunable, .. }| tunable.map(|(value, scale)| Tunable { key, value, scale, origin });
        self.inputs().into_iter().filter_map(tunable).collect()
    }

    /// The number at a path that a user typed, which may be one that is inherited or not yet written.
    pub fn tunable(&self, path: &str, typed_at: &Origin) -> Result<Tunable, Diagnostic> {
        let key = normal(path);
        let spot = key_path::look_up(&self.draft.tree, &key, typed_at, false)?;
        let refuse =
            |why: &str| Diagnostic::error(typed_at, format!("`{key}` is not a number that can be tuned: {why}"));
        let through_a_constant = |what: &str| {
            refuse(what).help(
                "name the number that should move under [constants], use that name here, and tune `constants.NAME`",
            )
        };
        let Some(scale) = self.scale(&key, spot.shape, &spot.current) else {
            return Err(match spot.shape.part("1").unwrap_or(spot.shape) {
                Shape::Leaf(Leaf::Condition) => through_a_constant("it is a condition"),
                Shape::Leaf(Leaf::Text) if key != "name" => through_a_constant("it is text"),
                _ if let Some((part, _)) = spot.current.written_entries().find(|(_, node)| node.number().is_some()) => {
                    refuse("it is no single number")
                        .help(format!("name one part, such as `{key}.{part}`. `sim values` lists them all"))
                }
                _ => refuse("it is no single number").help("`sim values` lists those that can"),
            });
        };
        if !spot.tunable {
            return Err(refuse("`run`, `checks`, `measures` and the grid's geometry are no part of the balance"));
        }
        let current = range_at(&spot.current).filter(|_| matches!(spot.shape, Shape::Range(_))).unwrap_or(spot.current);
        let value =
            current.number().or_else(|| current.text().and_then(super::number_in)).ok_or_else(|| match spot.shape {
                _ if is_formula(&current) => through_a_constant("it is a formula"),
                _ if current.items().is_empty() => {
                    refuse("it has no number now").help(format!("give it one first, as in --set {key}=1"))
                }
                Shape::Constant => refuse("it is a list").help(format!("name one item, as in `{key}.1`")),
                _ => refuse("it is a range").help(format!("name one end: `{key}.min` or `{key}.max`")),
            })?;
        Ok(Tunable { key, value, scale, origin: current.origin })
    }

    /// The numbers that the key at a path can take, or `None` if it takes something else.
    pub fn scale_at(&self, key: &str, typed_at: &Origin) -> Result<Option<Scale>, Diagnostic> {
        let spot = key_path::look_up(&self.draft.tree, key, typed_at, false)?;
        Ok(self.scale(key, spot.shape, &spot.current))
    }

    fn scale(&self, key: &str, shape: &Shape, current: &Node) -> Option<Scale> {
        let (most, (leaf, _)) = (limits::QUANTITY as f64, shape.single()?);
        let names_a_variable =
            || key.rsplit('.').next().is_some_and(|name| !self.tree.get("variables").get(name).is_absent());
        let as_typed = |min: f64| {
            let whole = matches!(Leaf::Number.read(current, key), Ok(Value::Whole(_)));
            Some(Scale { whole, takes_fractions: true, min, max: f64::MAX })
        };
        let (whole, min, max) = match leaf {
            Leaf::Number => return as_typed(f64::MIN),
            Leaf::Price if names_a_variable() => return as_typed(0.0),
            Leaf::Price => (true, 0.0, most),
            Leaf::Whole { min, max } => (true, min as f64, max as f64),
            Leaf::Rolls => (true, -most, most),
            Leaf::Share | Leaf::Confidence => (false, 0.0, 1.0),
            Leaf::Weight | Leaf::Rate => (false, 0.0, most),
            Leaf::Bound => (false, f64::MIN, f64::MAX),
            Leaf::Wait => (false, 0.0, limits::MINUTES),
            Leaf::Minutes => (false, 1.0 / 60.0, limits::MINUTES),
            Leaf::Condition | Leaf::Name | Leaf::Word(_) | Leaf::CellKey | Leaf::Text => return None,
        };
        Some(Scale { whole, takes_fractions: !whole, min, max })
    }

    /// `key` is that of a family's `rows`. Each column that can be scaled has a factor, written or not.
    fn list_cells(&self, key: &str, inputs: &mut Vec<Input>) {
        let family = key.trim_end_matches(".rows");
        let (name, scale) = (family.trim_start_matches("each."), self.tree.find(family).get("scale"));
        for column in self.families.columns_to_scale(name).into_iter().filter(|column| scale.get(column).is_absent()) {
            let unchanged = Node::new(Value::Fraction(1.0), Origin::Default);
            self.list(&unchanged, &FACTOR, format!("{family}.scale.{column}"), true, inputs);
        }
        self.families.cells_of(name, self.draft.tree.find(key), |cell| {
            let number = cell.node.text().and_then(super::number_in).map(|it| cell.node.with(Value::Fraction(it)));
            let node = number.as_ref().unwrap_or(cell.node);
            self.list(node, &CELL, child_key(key, cell.key), cell.is_read && node.number().is_some(), inputs);
        });
    }

    fn list(&self, node: &Node, shape: &Shape, key: String, tunable: bool, inputs: &mut Vec<Input>) {
        let mut each_item = |shape: &Shape, name: &dyn Fn(usize) -> String| {
            let items = node.items().iter().enumerate();
            items.for_each(|(place, item)| self.list(item, shape, child_key(&key, name(place)), tunable, inputs));
        };
        let from_one = |place: usize| (place + 1).to_string();
        match shape {
            _ if node.is_absent() => {}
            Shape::Rows => self.list_cells(&key, inputs),
            Shape::Short(only, _) if node.entries().count() == 1 => {
                self.list(node.get(only), shape.part(only).unwrap_or(shape), key, tunable, inputs);
            }
            Shape::Short(_, record) => self.list(node, record, key, tunable, inputs),
            Shape::Record(fields) => fields.iter().for_each(|field| {
                self.list(
                    node.get(field.key),
                    &field.shape,
                    child_key(&key, field.key),
                    tunable && field.tunable,
                    inputs,
                );
            }),
            Shape::Definitions(_, _, entry) | Shape::Mapping(entry) => {
                node.entries().for_each(|(name, node)| self.list(node, entry, child_key(&key, name), tunable, inputs));
            }
            Shape::List(item @ Shape::Record(_)) => each_item(item, &from_one),
            Shape::Constant if !node.items().is_empty() => each_item(&NUMBER, &from_one),
            Shape::Range(_) if !node.items().is_empty() => each_item(shape, &|end| ["min", "max"][end].into()),
            _ => {
                let scale = self.scale(&key, shape, node).filter(|_| tunable);
                inputs.push(Input {
                    key,
                    text: match node.value {
                        Value::Text(ref text) => text.clone(),
                        Value::Fraction(fraction) => in_full(fraction),
                        _ => node.inline(),
                    },
                    origin: node.origin.clone(),
                    tunable: node.number().zip(scale),
                    is_formula: scale.is_some() && node.text().is_some(),
                });
            }
        }
    }
}
