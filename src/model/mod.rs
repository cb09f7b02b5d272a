//! The checked, immutable game: names resolved to indices, expressions compiled. Knows no file format.

mod bounds;
mod expression;
mod game;
mod grid;
mod ids;
pub mod limits;
mod metric;
mod metric_names;
mod milestone;
mod policy;
mod slots;
mod study_plan;

pub use bounds::Bounds;
pub use expression::{Arithmetic, Comparison, Condition, Number, Rule, Undefined, Within};
pub use game::{
    Amounts, CrewRules, Exchange, Game, Hazard, Loot, Resource, Seconds, Station, Target, Tier, Unit, Upkeep,
};
pub use grid::{Cell, Grid, Square};
pub use ids::*;
pub use metric::{Clock, Counter, Event, Ledger, Metric, Outcome, Rate, Series, Stat};
pub use metric_names::MetricNames;
pub use milestone::{Milestone, MilestoneKind};
pub use policy::{Action, CrewChoice, Line, Policy};
pub use slots::{Slot, SlotLayout, Slots, Variable};
pub use study_plan::{Check, RunSettings};
