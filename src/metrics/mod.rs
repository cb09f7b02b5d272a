//! Tallies become named estimates.

mod flows;
mod results;

pub use flows::{Flow, Party};
pub use results::Results;
