//! One playthrough, by the rules in `docs/rules.md`. No I/O and no threads.
//!
//! An [`Observer`] is told what happens, so tallies and traces share one set of rules.

mod books;
mod choice;
mod crew;
mod dice;
mod fault;
mod gate;
mod loot;
mod milestones;
mod observer;
mod odds;
mod player;
mod raid;
mod recruit;
mod roster;
mod site;
mod spend;
mod state;
mod trade;
mod upkeep;
mod watch;

pub use fault::Fault;
pub use observer::{Choice, Meeting, Observer, Purchase, Rolls, Unobserved};
pub use odds::Odds;
pub use player::Player;
pub use roster::{Member, Roster};
pub use state::State;
