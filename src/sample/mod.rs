//! Random streams, and draws from ranges and weights. Knows no game.
//!
//! Every draw is a fixed function of 64 random bits, and grows with those bits. Two variants of a scenario that are
//! handed the same bits get the same or similar results, which makes paired comparisons narrow.

mod draw;
pub mod skewed;
mod stream;
mod sum;
mod table;

pub use draw::{FixedChance, Range, RangeOdds, bell, below, bits_for, fraction};
pub use stream::{Generator, Stream, StreamKey, any_count};
pub use sum::SumOf;
pub use table::{OddsTable, RunningTotals};
