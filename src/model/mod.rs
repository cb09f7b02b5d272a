//! The checked, immutable game: names resolved to indices, expressions compiled. Knows no file format.

pub mod calls;
mod chance;
mod dice;
mod event;
mod expression;
mod fault;
mod flow;
mod game;
mod grid;
mod ids;
pub mod limits;
mod metric;
mod metric_names;
mod milestone;
mod policy;
mod rig;
mod slots;
mod study_plan;
mod value;

pub use chance::*;
pub use dice::Dice;
pub use event::*;
pub use expression::*;
pub use fault::Fault;
pub use flow::*;
pub use game::*;
pub use grid::*;
pub use ids::*;
pub use metric::*;
pub use metric_names::MetricNames;
pub use milestone::*;
pub use policy::*;
pub use rig::*;
pub use slots::*;
pub use study_plan::*;
pub use value::*;
