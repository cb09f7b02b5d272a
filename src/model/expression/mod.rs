//! Numbers and conditions that depend on the state of a playthrough.
//!
//! An expression is kept twice: as a tree, to reason about, and as closures, to run.

mod arithmetic;
mod bounds;
mod compile;
mod frame;
mod rigged;
mod rule;
mod tree;

pub use arithmetic::{Arithmetic, Comparison, Die, Function, Undefined, as_count, at_least, floor, round_down};
pub use bounds::{ANYTHING, Bounds, Within};
pub use frame::{Frame, Memo};
pub use rule::{Expression, Rule};
pub use tree::{Condition, Number, Part, is_before_a_list};
