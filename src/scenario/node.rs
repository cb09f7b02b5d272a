//! A scenario as a tree of values, each of which remembers where it was written.

use std::collections::BTreeMap;
use std::fmt::Write;

use toml_writer::{ToTomlKey, ToTomlValue};

use super::Origin;
use super::numbers::number_in;

pub type Entries = BTreeMap<String, Node>;

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Absent,
    /// A mistake that was reported already.
    Invalid,
    Whole(i128),
    Fraction(f64),
    Text(String),
    List(Vec<Node>),
    Table(Entries),
    /// A date, or `true` or `false`, as it was written. No key takes these.
    Other(String),
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
    pub key_origin: Origin,
    /// Whether it took the place of a number with a decimal point.
    pub inherits_a_point: bool,
    /// Of a family's row, its place among the members from 1. With 0 it comes after them.
    pub rank: u32,
}

static ABSENT: Node = Node {
    value: Value::Absent,
    origin: Origin::Default,
    key_origin: Origin::Default,
    inherits_a_point: false,
    rank: 0,
};

impl Node {
    pub fn new(value: Value, origin: Origin) -> Self {
        Self { value, key_origin: origin.clone(), origin, inherits_a_point: false, rank: 0 }
    }

    pub fn empty_table() -> Self {
        Self::new(Value::Table(Entries::new()), Origin::Default)
    }

    /// Another value in the same place.
    pub fn with(&self, value: Value) -> Self {
        Self { value, origin: self.origin.clone(), key_origin: self.key_origin.clone(), ..*self }
    }

    /// A table's entry, or a list's item counted from 1.
    pub fn get(&self, key: &str) -> &Self {
        let found = match &self.value {
            Value::Table(table) => table.get(key),
            Value::List(items) => place_in_list(key).and_then(|place| items.get(place)),
            _ => None,
        };
        found.unwrap_or(&ABSENT)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        if let Value::Table(table) = &mut self.value { table.get_mut(key) } else { None }
    }

    /// The last key may have a dot of its own, as `"draw.aria"` has.
    pub fn find(&self, path: &str) -> &Self {
        match (self.get(path), path.split_once('.')) {
            (whole, Some((first, rest))) if whole.is_absent() => self.get(first).find(rest),
            (whole, _) => whole,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> + Clone {
        (if let Value::Table(table) = &self.value { Some(table) } else { None }).into_iter().flatten()
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.value, Value::Absent)
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self.value, Value::Invalid)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn whole(&self) -> Option<u64> {
        if let Value::Whole(whole) = self.value { whole.try_into().ok() } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Whole(whole) => Some(whole as f64),
            Value::Fraction(fraction) => Some(fraction),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Whether it is a number that was typed with a decimal point, as `4.0` is, or a change to such a number.
    pub fn has_a_point(&self) -> bool {
        let typed = self.text().or(self.origin.written()).unwrap_or_default().trim_matches(['"', '\'']);
        self.inherits_a_point || typed.contains('.') && number_in(typed).is_some()
    }

    /// Tables merge key by key. Any other value replaces the earlier one.
    pub fn merge(&mut self, later: Self) {
        match (&mut self.value, later) {
            (Value::Table(table), Self { value: Value::Table(more), .. }) => {
                more.into_iter().for_each(|(key, node)| table.entry(key).or_default().merge(node));
            }
            (_, later) => *self = later,
        }
    }

    /// As TOML on one line, leaving out what stands at its default.
    pub fn inline(&self) -> String {
        match &self.value {
            Value::Absent | Value::Invalid => "nothing".into(),
            Value::Whole(whole) if i64::try_from(*whole).is_err() => format!("\"{whole}\""),
            Value::Whole(whole) => whole.to_string(),
            Value::Fraction(fraction) if fraction.abs() >= 1e16 => format!("{fraction:e}"),
            Value::Fraction(fraction) if fraction.fract() == 0.0 && self.has_a_point() => format!("{fraction:.1}"),
            Value::Fraction(fraction) => fraction.to_string(),
            Value::Text(text) => toml_writer::TomlStringBuilder::new(text).as_basic().to_toml_value(),
            Value::Other(written) => written.clone(),
            Value::List(items) => format!("[{}]", items.iter().map(Self::inline).collect::<Vec<_>>().join(", ")),
            Value::Table(_) => {
                let entry = |(key, node): (&String, &Self)| format!("{} = {}", key.to_toml_key(), node.inline());
                let entries: Vec<String> = self.written_entries().map(entry).collect();
                if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
            }
        }
    }

    pub fn written_entries(&self) -> impl Iterator<Item = (&String, &Self)> + Clone {
        self.entries().filter(|(_, node)| !node.origin.is_default())
    }
}

pub fn place_in_list(key: &str) -> Option<usize> {
    key.parse::<usize>().ok()?.checked_sub(1)
}

pub fn child_key(parent: &str, child: impl std::fmt::Display) -> String {
    // With room to spare, since growing the text would take a good part of the time that a game takes to assemble.
    let mut key = String::with_capacity(parent.len() + 24);
    key.extend([parent, if parent.is_empty() { "" } else { "." }]);
    _ = write!(key, "{child}");
    key
}
