//! A Monte Carlo balance simulator for game economies.
//!
//! This is the library behind the `sim` command. It loads a scenario file, plays it, and answers by the same metric
//! names as the command's reports.
//!
//! ```
//! use balance_sim::{Simulation, Verdict};
//!
//! let simulation = Simulation::load("scenarios/expansion.toml", &["run.playthroughs=200"])?;
//! let findings = simulation.run()?;
//! let hours = findings.metric("balanced", "full_unlock.hours.p50")?;
//! println!("median {:?}, between {:?} and {:?}", hours.value, hours.low, hours.high);
//! assert!(findings.checks()?.iter().all(|check| check.verdict != Verdict::Fail));
//! # Ok::<(), balance_sim::Error>(())
//! ```
//!
//! For an editor there is [`Simulation::from_text`], mistakes as data in [`Error::problems`], and [`Progress`] to follow
//! and cancel work; `examples/editor.rs` uses them. With `default-features = false`, the command and its reports are left
//! out, along with the crates that only they need.

// The modules below serve the reports too.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// In the order in which data flows. Each module imports only from those above it.
mod file_system;
mod graph;
#[cfg(feature = "cli")]
mod in_use;
mod screen;
mod words;

mod stats;

mod sample;

mod model;

mod play;

mod scenario;

mod batch;

mod metrics;

mod study;

#[cfg(feature = "cli")]
mod report;

mod api;

#[cfg(feature = "cli")]
mod live;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
#[path = "../tests/inside/description.rs"]
mod description_test;

pub use api::{
    BestPlay, CheckResult, Closest, Difference, Distribution, Error, Findings, Lever, Number, Place, Problem, Progress,
    Simulation, SweepRow, Tuned,
};
#[cfg(feature = "cli")]
pub use cli::main;
pub use stats::Estimate;
pub use study::checks::Verdict;
pub use study::fit::{
    Agreement, ColumnFit, CurvePoint, Fit, FitRequest, FittedKnob, Forecast, KnobVerdict, Recording, Stretch,
};
