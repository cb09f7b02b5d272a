//! Numbers and conditions that depend on the state of a playthrough.
//!
//! An expression is kept twice: as a tree, to reason about, and as closures, to run.

mod arithmetic;
mod bounds;
mod compile;
mod frame;
mod gather;
mod kept_total;
mod list;
mod rigged;
mod rule;
mod smoothness;
mod tree;

pub use arithmetic::{Arithmetic, Comparison, Die, Function, Undefined, as_count, at_least, floor, round_down};
pub use bounds::{ANYTHING, Bounds, Within};
pub use frame::{Frame, KeptTotals};
pub use gather::Gather;
pub use kept_total::KeptTotal;
pub use list::{List, is_before_a_list};
pub use rule::Expression;
pub use tree::{Aggregate, Condition, Number, Part, Rule, Term};
