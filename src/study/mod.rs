//! The questions that can be put to a scenario. Each returns plain data.

mod change;
pub mod checks;
pub mod compare;
mod dead_ends;
pub mod fit;
pub mod funnel;
mod knob;
pub mod look;
pub mod money;
pub mod optimize;
mod pick;
pub mod queues;
mod run;
pub mod sensitivity;
mod span;
pub mod stocks;
pub mod sweep;
pub mod trace;
pub mod tune;

pub use change::{Change, Direction};
pub use dead_ends::warnings;
pub use pick::{pick, pick_nearest};
pub use run::{Run, choose_policies};

use crate::batch::Stop;
use crate::scenario::{Diagnostic, Origin, Problems, Scenario};

/// Why a study has no answer.
#[derive(Clone, Debug)]
pub enum Failure {
    Input(Problems),
    Cancelled,
}

impl Failure {
    pub fn of(stop: Stop, scenario: &Scenario) -> Self {
        match stop {
            Stop::Cancelled => Self::Cancelled,
            Stop::Fault(fault) => scenario.explain(&fault).into(),
            Stop::TooLarge(message) => Diagnostic::error(&Origin::Default, message)
                .help("play fewer policies at a time with --policy, play fewer playthroughs, or make the scenario smaller")
                .into(),
        }
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Input(error.into())
    }
}
