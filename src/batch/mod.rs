//! Ranges of playthroughs on rayon, merged into exact tallies. No result depends on the number of threads.

mod around;
mod control;
mod far_luck;
mod pairs;
mod size;
mod spread;
mod tally;

pub use around::{Around, Centre, WAYS};
pub use control::{Control, Stop};
pub use far_luck::{FarLuck, FarResult};
pub use pairs::{Link, Pairs, play_pairs};
pub use size::{check_rows, check_tallies, check_values};
pub use spread::{map_in_order, play_in_order, tally};
pub use tally::{LootTally, Tally, Times};
