//! The words in which `format` describes what a scenario may hold.

#[derive(Debug)]
pub enum Shape {
    Leaf(Leaf),
    /// A whole number, or a list of two, up to this limit.
    Range(u64),
    /// A table with fixed keys.
    Record(&'static [Field]),
    /// A table whose keys give new things their names, with the noun for one and the most that there may be.
    Definitions(&'static str, usize, &'static Shape),
    /// A table whose keys name things that are defined elsewhere.
    Mapping(&'static Shape),
    /// A lone item stands for a list of one.
    List(&'static Shape),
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
    /// Any number that is not negative.
    Bound,
    Confidence,
    /// An expression that gives a number.
    Formula,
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
