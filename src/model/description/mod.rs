//! What each thing in a game needs, costs, reads, changes and runs, as plain data.
//!
//! The rules in `play/` carry these things out. Whatever reasons about a game without playing it reads this instead of
//! the game's fields, and a test holds the two together.

mod act;
mod describe;
mod input;
mod pity;
mod shape;
mod thing;

pub use act::*;
pub use describe::{Descriptions, describe};
pub use input::Input;
pub use pity::rolls_in_turn;
pub use shape::{Cue, Description, Role, Stage};
pub use thing::Thing;
