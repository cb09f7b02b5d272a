//! The public library: a thin front on the modules that the command uses.

mod error;
mod findings;
mod progress;
mod simulation;
mod studies;

pub use error::{Error, Place, Problem};
pub use findings::{CheckResult, Distribution, Findings};
pub use progress::Progress;
pub use simulation::Simulation;
pub use studies::{BestPlay, Closest, Difference, Lever, SweepRow, Tuned};
