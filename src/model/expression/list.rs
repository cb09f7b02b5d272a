//! Numbers of which an expression picks one: a list of constants, or a member's cells by level.

use super::round_down;

#[derive(Debug, PartialEq)]
pub struct List {
    /// Never empty.
    items: Box<[f64]>,
    /// The level at which each item after the first begins.
    levels: Option<Box<[f64]>>,
}

impl List {
    /// Counted from 1. Past either end, that end counts.
    pub fn of_constants(items: Vec<f64>) -> Option<Self> {
        (!items.is_empty()).then(|| Self { items: items.into(), levels: None })
    }

    /// Takes each level with its cell, lowest first. Below the first level it is 0.
    pub fn by_level(cells: &[(f64, f64)]) -> Self {
        Self {
            items: [0.0].into_iter().chain(cells.iter().map(|&(_, cell)| cell)).collect(),
            levels: Some(cells.iter().map(|&(level, _)| level).collect()),
        }
    }

    pub fn items(&self) -> &[f64] {
        &self.items
    }

    /// Where among the items the one is that `[index]` asks for.
    #[inline]
    pub fn place_of(&self, index: f64) -> usize {
        let index = round_down(index);
        match &self.levels {
            Some(levels) => levels.partition_point(|&level| level <= index),
            None => (index as usize).clamp(1, self.items.len()) - 1,
        }
    }

    /// An index that asks for the item at this place.
    pub fn index_of(&self, place: usize) -> f64 {
        match (&self.levels, place.checked_sub(1)) {
            (None, _) => place as f64 + 1.0,
            (Some(levels), Some(level)) => levels[level],
            (Some(levels), None) => levels.first().map_or(0.0, |first| first - 1.0),
        }
    }

    #[inline]
    pub fn at(&self, index: f64) -> f64 {
        self.items[self.place_of(index)]
    }

    /// Whether this index gets the first constant only for want of an earlier one.
    pub fn is_before_the_first(&self, index: f64) -> bool {
        self.levels.is_none() && is_before_a_list(index)
    }
}

pub fn is_before_a_list(index: f64) -> bool {
    round_down(index) < 1.0
}
