//! What a key's shape means for its cell. Nothing else in the reading of sheets knows one leaf from another.

use crate::scenario::shape::{Leaf, NUMBER, NUMBERS, Shape};

/// The kind of number that a key takes, which decides the notations that are clear for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NumberKind {
    Whole,
    /// A whole number, or two.
    Range,
    Share,
    Weight,
    Minutes,
    Real,
}

/// `None` for a key that takes no number.
pub fn number_kind(shape: &Shape) -> Option<NumberKind> {
    match shape.single()?.0 {
        _ if matches!(shape, Shape::Range(_)) => Some(NumberKind::Range),
        Leaf::Whole { .. } | Leaf::Price => Some(NumberKind::Whole),
        Leaf::Share | Leaf::Confidence => Some(NumberKind::Share),
        Leaf::Weight => Some(NumberKind::Weight),
        Leaf::Minutes | Leaf::Wait => Some(NumberKind::Minutes),
        Leaf::Number | Leaf::Rate | Leaf::Bound | Leaf::Rolls => Some(NumberKind::Real),
        Leaf::Condition | Leaf::Name | Leaf::Word(_) | Leaf::CellKey | Leaf::Text => None,
    }
}

/// Whether the key's cell may hold text that is no number, such as a formula. The text is passed on untouched.
pub fn takes_text(shape: &Shape) -> bool {
    matches!(shape.single(), Some((_, Some(_)))) || number_kind(shape).is_none()
}

/// Whether the key takes a name, which has no comma in it and may be written in CamelCase.
pub fn takes_name(shape: &Shape) -> bool {
    matches!(shape, Shape::Leaf(Leaf::Name | Leaf::Word(_)))
}

/// Whether the key takes any text at all, even text that starts like a spreadsheet's formula.
pub fn takes_prose(shape: &Shape) -> bool {
    matches!(shape, Shape::Leaf(Leaf::Text))
}

/// The shape of the key's value where that is one number or text. A range has both forms.
pub fn lone_form(shape: &'static Shape) -> Option<&'static Shape> {
    match shape {
        Shape::Short(key, record) => record.part(key),
        Shape::Constant => Some(&NUMBER),
        _ => shape.single().map(|_| shape),
    }
}

/// The shape of the key's value where that has parts: keys, names, items or ends.
pub fn compound_form(shape: &'static Shape) -> Option<&'static Shape> {
    match shape {
        Shape::Leaf(_) | Shape::Value(..) => None,
        Shape::Short(_, record) => Some(record),
        Shape::Constant => Some(&NUMBERS),
        _ => Some(shape),
    }
}

/// Whether an entry of 0 among others says only that it takes no part, as in a trade.
pub fn refuses_zero(shape: &Shape) -> bool {
    matches!(shape.single(), Some((Leaf::Whole { min: 1.., .. }, _)))
}
