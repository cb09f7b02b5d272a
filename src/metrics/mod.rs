//! Tallies become named estimates, each with what is known about how far to trust it.

mod endings;
mod flows;
mod influence;
mod results;
mod unseen;
mod variation;

pub use endings::Endings;
pub use flows::MeanFlow;
pub use results::Results;
pub use unseen::Weighty;
