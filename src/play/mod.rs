//! One playthrough. No I/O and no threads.
//!
//! `rules/` follows the manual step by step. It asks for each value without knowing whether that is a formula, changes
//! stocks only through the ledger in `state/`, and tells an [`Observer`] what happens, so tallies and traces share it.
//! `shortcuts/` saves work, and changes no distribution.

mod awaited;
mod broken;
mod engine;
mod hauls;
mod observer;
mod on_offer;
mod player;
mod ranking;
mod rates;
mod roster;
mod rules;
mod shortcuts;
mod state;
mod values;

pub use engine::Engine;
pub use observer::*;
pub use player::Player;
pub use roster::Member;
pub use shortcuts::Shortcut;
pub use state::{Between, Job, Moment, State};
