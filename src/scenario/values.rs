//! The values of a scenario as a flat list, and which of them are numbers to tune.

use super::family::{ListedCell, changed_rows};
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

impl Tunable {
    /// A column's factor stands for its cells, so it counts as written even while it is left at 1.
    pub fn is_written(&self) -> bool {
        !self.origin.is_default() || self.is_a_scale()
    }

    pub fn is_a_scale(&self) -> bool {
        matches!(Vec::from_iter(self.key.split('.'))[..], ["each", _, "scale", _])
    }

    pub fn is_a_cell(&self) -> bool {
        matches!(Vec::from_iter(self.key.split('.'))[..], ["each", _, "rows", ..])
    }
}

impl Input {
    pub fn number(&self) -> Option<f64> {
        self.tunable.map(|(value, _)| value)
    }
}

/// Gathers inputs. A family may have millions of cells, so only those that are wanted get a key and a text.
struct Listing<'a> {
    inputs: Vec<Input>,
    wants: Option<&'a dyn Fn(&ListedCell) -> bool>,
}

impl Scenario {
    /// Everything that the scenario says, defaults included, in the order of the format.
    pub fn inputs(&self) -> Vec<Input> {
        self.inputs_with_cells(|_| true)
    }

    pub fn inputs_with_cells(&self, wants: impl Fn(&ListedCell) -> bool) -> Vec<Input> {
        self.listed(Some(&wants))
    }

    pub fn inputs_but_cells(&self) -> Vec<Input> {
        self.listed(None)
    }

    pub fn tunables(&self) -> Vec<Tunable> {
        self.tunables_with_cells(|_| true)
    }

    /// Of the families' cells, only those that are wanted.
    pub fn tunables_with_cells(&self, wants: impl Fn(&ListedCell) -> bool) -> Vec<Tunable> {
        let tunable =
            |Input { key, origin, tunable, .. }| tunable.map(|(value, scale)| Tunable { key, value, scale, origin });
        self.listed(Some(&wants)).into_iter().filter_map(tunable).collect()
    }

    /// Keys, with what each holds here and in `other`. Many changed cells of one column share a key with a `*`.
    pub fn cells_that_differ(&self, other: &Self) -> Vec<(String, [Option<String>; 2])> {
        changed_rows([&self.draft.tree, &other.draft.tree])
    }

    fn listed(&self, wants: Option<&dyn Fn(&ListedCell) -> bool>) -> Vec<Input> {
        let mut listing = Listing { inputs: Vec::new(), wants };
        self.list(&self.tree, &SCENARIO, String::new(), true, &mut listing);
        listing.inputs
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
    fn list_cells(&self, key: &str, listing: &mut Listing) {
        let family = key.trim_end_matches(".rows");
        let (name, scale) = (family.trim_start_matches("each."), self.tree.find(family).get("scale"));
        for column in self.families.unscaled_columns(name, scale) {
            let unchanged = Node::new(Value::Fraction(1.0), Origin::Default);
            self.list(&unchanged, &FACTOR, format!("{family}.scale.{column}"), true, listing);
        }
        let Some(wants) = listing.wants else { return };
        self.families.cells_of(name, self.draft.tree.find(key), |cell| {
            if !wants(&cell) {
                return;
            }
            let number = cell.node.text().and_then(super::number_in).map(|it| cell.node.with(Value::Fraction(it)));
            let node = number.as_ref().unwrap_or(cell.node);
            self.list(node, &CELL, cell.key(), cell.is_read && node.number().is_some(), listing);
        });
    }

    fn list(&self, node: &Node, shape: &Shape, key: String, tunable: bool, listing: &mut Listing) {
        let mut each_item = |shape: &Shape, name: &dyn Fn(usize) -> String| {
            let items = node.items().iter().enumerate();
            items.for_each(|(place, item)| self.list(item, shape, child_key(&key, name(place)), tunable, listing));
        };
        let from_one = |place: usize| (place + 1).to_string();
        match shape {
            _ if node.is_absent() => {}
            Shape::Rows => self.list_cells(&key, listing),
            Shape::Short(only, _) if node.entries().count() == 1 => {
                self.list(node.get(only), shape.part(only).unwrap_or(shape), key, tunable, listing);
            }
            Shape::Short(_, record) => self.list(node, record, key, tunable, listing),
            Shape::Record(fields) => fields.iter().for_each(|field| {
                self.list(
                    node.get(field.key),
                    &field.shape,
                    child_key(&key, field.key),
                    tunable && field.tunable,
                    listing,
                );
            }),
            Shape::Definitions(_, _, entry) | Shape::Mapping(entry) => {
                node.entries().for_each(|(name, node)| self.list(node, entry, child_key(&key, name), tunable, listing));
            }
            Shape::List(item @ Shape::Record(_)) => each_item(item, &from_one),
            Shape::Constant if !node.items().is_empty() => each_item(&NUMBER, &from_one),
            Shape::Range(_) if !node.items().is_empty() => each_item(shape, &|end| ["min", "max"][end].into()),
            _ => {
                let scale = self.scale(&key, shape, node).filter(|_| tunable);
                listing.inputs.push(Input {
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
