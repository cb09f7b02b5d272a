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

// In the order in which data flows. Each module imports only from those above it.
mod words;

mod stats;

mod sample;

mod model;

mod play;

mod scenario;

mod batch;

mod metrics;

mod study;

mod report;

mod api;
mod cli;

pub use api::{CheckResult, Error, Findings, Simulation};
pub use cli::main;
pub use stats::Estimate;
pub use study::checks::Verdict;
