//! Random streams, and draws from ranges and weights. Knows no game.
//!
//! Every draw turns 64 random bits into a result that grows with those bits. Two variants of a scenario that are
//! handed the same bits therefore get similar results, which is what makes paired comparisons narrow.

mod draw;
mod stream;
mod sum;
mod table;

pub use draw::{Range, Share, below};
pub use stream::{Luck, Stream, StreamKey};
pub use sum::SumOf;
pub use table::{Table, pick_by_weight};
