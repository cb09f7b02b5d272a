//! The values of a scenario as a flat list, and which of them are numbers to tune.

use super::format::SCENARIO;
use super::leaf::number_in;
use super::names::normal;
use super::node::{Node, child_key};
use super::shape::{Leaf, Shape};
use super::{Diagnostic, Origin, Scenario, key_path};
use crate::model::limits;

/// The numbers that a key can take. This follows from the key, not from how its value was typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub whole: bool,
    pub min: f64,
    pub max: f64,
}

impl Scale {
    pub(super) fn of(shape: &Shape) -> Option<Self> {
        let most = limits::QUANTITY as f64;
        let (whole, min, max) = match *shape {
            Shape::Range(max) => (true, 0.0, max as f64),
            Shape::Leaf(Leaf::Whole { min, max }) => (true, min as f64, max as f64),
            Shape::Leaf(Leaf::Formula) => (true, -most, most),
            Shape::Leaf(Leaf::Share | Leaf::Confidence) => (false, 0.0, 1.0),
            Shape::Leaf(Leaf::Weight | Leaf::Bound) => (false, 0.0, most),
            Shape::Leaf(Leaf::Minutes) => (false, 1.0 / 60.0, limits::MINUTES),
            _ => return None,
        };
        Some(Self { whole, min, max })
    }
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
}

impl Scenario {
    /// Everything that the scenario says, defaults included, in the order of the format.
    pub fn inputs(&self) -> Vec<Input> {
        let mut inputs = Vec::new();
        list(&self.tree, &SCENARIO, String::new(), true, &mut inputs);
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
        let scale = Scale::of(spot.shape)
            .ok_or_else(|| refuse("it is no single number").help("`sim values` lists those that can"))?;
        if !spot.tunable {
            return Err(refuse("`run`, `checks` and the grid's geometry are no part of the balance"));
        }
        let value = spot.current.number().or_else(|| spot.current.text().and_then(number_in)).ok_or_else(|| {
            if spot.current.items().is_empty() {
                refuse("it has no number now").help(format!("give it one first, as in --set {key}=1"))
            } else {
                refuse("it is a range").help(format!("name one end: `{key}.min` or `{key}.max`"))
            }
        })?;
        Ok(Tunable { key, value, scale, origin: spot.current.origin })
    }

    /// The numbers that the key at a path can take, or `None` if it takes something else.
    pub fn scale_at(&self, key: &str, typed_at: &Origin) -> Result<Option<Scale>, Diagnostic> {
        Ok(Scale::of(key_path::look_up(&self.draft.tree, key, typed_at, false)?.shape))
    }
}

fn list(node: &Node, shape: &Shape, key: String, tunable: bool, inputs: &mut Vec<Input>) {
    match shape {
        _ if node.is_absent() => {}
        Shape::Record(fields) => fields.iter().for_each(|field| {
            list(node.get(field.key), &field.shape, child_key(&key, field.key), tunable && field.tunable, inputs);
        }),
        Shape::Definitions(_, _, entry) | Shape::Mapping(entry) => {
            node.entries().for_each(|(name, node)| list(node, entry, child_key(&key, name), tunable, inputs));
        }
        Shape::List(item @ Shape::Record(_)) => {
            node.items()
                .iter()
                .zip(1..)
                .for_each(|(node, place)| list(node, item, child_key(&key, place), tunable, inputs));
        }
        Shape::Range(_) if !node.items().is_empty() => {
            node.items()
                .iter()
                .zip(["min", "max"])
                .for_each(|(end, name)| list(end, shape, child_key(&key, name), tunable, inputs));
        }
        _ => inputs.push(Input {
            key,
            text: node.text().map_or_else(|| node.inline(), Into::into),
            origin: node.origin.clone(),
            tunable: node.number().zip(Scale::of(shape)).filter(|_| tunable),
        }),
    }
}
