//! Random streams, and draws from ranges and weights. Knows no game.
//!
//! Every draw is a fixed function of 64 random bits, and all but handfuls grow with those bits. Two variants of a
//! scenario that are handed the same bits get the same or similar results, which makes paired comparisons narrow.

mod draw;
mod handful;
mod stream;
mod sum;
mod table;

pub use draw::{Cut, Range, Share, below};
pub use handful::{Handfuls, KINDS};
pub use stream::{Luck, Stream, StreamKey};
pub use sum::SumOf;
pub use table::{Table, pick_by_weight};
