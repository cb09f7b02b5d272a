//! Ranges of playthroughs on rayon, merged into exact tallies. No result depends on the number of threads.

mod control;
mod pairs;
mod spread;
mod tally;

pub use control::{Control, Stop};
pub use pairs::{Detail, Link, Pairs, play_pairs};
pub use spread::{map_in_order, play_in_order};
pub use tally::{Tally, tally};
