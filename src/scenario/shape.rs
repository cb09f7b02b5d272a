//! The words in which `format` describes what a scenario may hold.

use crate::model::limits;

#[derive(Debug)]
pub enum Shape {
    Leaf(Leaf),
    /// A number of this kind, or a formula in quotes.
    Value(Leaf, Reads),
    /// A whole number, or a list of two, up to this limit. Each may be a formula.
    Range(u64),
    /// A table with fixed keys.
    Record(&'static [Field]),
    /// A table whose keys give new things their names, with the noun for one and the most that there may be.
    Definitions(&'static str, usize, &'static Shape),
    /// A table whose keys name things that are defined elsewhere.
    Mapping(&'static Shape),
    /// A lone item stands for a list of one.
    List(&'static Shape),
    /// A record for which a lone value stands for this one key.
    Short(&'static str, &'static Shape),
    /// A number, or a list of numbers.
    Constant,
    /// A family's members with their cells, which `family` reads. They are left out of the tree in normal form.
    Rows,
}

/// What a formula may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reads {
    Constants,
    ConstantsAndLuck,
    State,
    StateAndLuck,
}

impl Reads {
    pub fn state(self) -> bool {
        matches!(self, Self::State | Self::StateAndLuck)
    }

    pub fn luck(self) -> bool {
        matches!(self, Self::ConstantsAndLuck | Self::StateAndLuck)
    }
}

pub static NUMBER: Shape = Shape::Leaf(Leaf::Number);
pub static NUMBERS: Shape = Shape::List(&NUMBER);
/// A range checks the limit of its ends itself.
pub static END: Shape = Shape::Value(Leaf::Whole { min: 0, max: limits::QUANTITY as u64 }, Reads::StateAndLuck);

impl Shape {
    /// The shape of one of its keys, names, items or ends.
    pub fn part(&self, part: &str) -> Option<&'static Self> {
        match self {
            Self::Record(fields) => fields.iter().find(|field| field.key == part).map(|field| &field.shape),
            Self::Definitions(_, _, entry) | Self::Mapping(entry) | Self::List(entry) => Some(entry),
            Self::Short(_, record) => record.part(part),
            Self::Range(_) => Some(&END),
            Self::Constant => Some(&NUMBER),
            Self::Leaf(_) | Self::Value(..) | Self::Rows => None,
        }
    }

    /// The kind of a single value here, and what it may use if it can be a formula.
    pub fn single(&self) -> Option<(Leaf, Option<Reads>)> {
        match *self {
            Self::Leaf(leaf) => Some((leaf, None)),
            Self::Value(leaf, reads) => Some((leaf, Some(reads))),
            Self::Range(max) => Some((Leaf::Whole { min: 0, max }, Some(Reads::StateAndLuck))),
            Self::Constant => Some((Leaf::Number, None)),
            Self::Short(key, record) => record.part(key)?.single(),
            Self::Record(_) | Self::Definitions(..) | Self::Mapping(_) | Self::List(_) | Self::Rows => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaf {
    Whole {
        min: u64,
        max: u64,
    },
    Share,
    Weight,
    Minutes,
    /// Minutes, which may be 0.
    Wait,
    /// Of any size and sign. It stays whole if it was typed without a point.
    Number,
    /// A part of a `cost`: whole for a resource, and of any size for a variable.
    Price,
    /// Any number that is not negative.
    Rate,
    Bound,
    Confidence,
    /// Loot rolls. A fraction is rounded down, `1-3` is a range and `9-1` a subtraction.
    Rolls,
    Condition,
    Name,
    Word(&'static [&'static str]),
    CellKey,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// Stands at this value when it is left out.
    Default(&'static str),
    /// A table that is always there, with its own defaults.
    Implied,
    /// Tells the loader what to do, and is no part of the merged scenario.
    Directive,
}

#[derive(Debug)]
pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
    pub presence: Presence,
    /// Whether its numbers belong to the game's balance, rather than its frame.
    pub tunable: bool,
    pub about: &'static str,
}

impl Field {
    pub const fn new(key: &'static str, shape: Shape, presence: Presence, about: &'static str) -> Self {
        Self { key, shape, presence, tunable: true, about }
    }

    pub const fn fixed(mut self) -> Self {
        self.tunable = false;
        self
    }
}
