//! The one way to load and play a scenario, for other programs and for the command alike.
//!
//! What is `pub` here is the public library, which answers in names and numbers. What is `pub(crate)` gives the same work's
//! full results, which reports are made from.

mod error;
mod findings;
mod fit;
mod progress;
mod simulation;
mod source;
mod studies;
mod study_results;
mod trace;

pub use error::{Error, Place, Problem};
pub use findings::{CheckResult, Distribution, Findings};
pub use progress::Progress;
pub use simulation::{Number, Simulation};
pub(crate) use source::Source;
pub(crate) use studies::{LEAST_BUDGET, OptimizeRequest, SensitivityRequest, SweepRequest, TuneRequest};
pub use study_results::{BestPlay, Closest, Difference, Lever, SweepRow, Tuned};
