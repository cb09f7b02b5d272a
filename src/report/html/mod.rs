//! Offline pages: one file each, with no script. `maud` escapes all text.

mod answers;
mod axis;
mod bars;
mod chart;
mod compare;
mod curves;
mod economy;
mod follow;
mod inputs;
mod loot;
mod measures;
mod optimize;
mod pacing;
mod page;
mod population;
mod progress;
mod run;
mod sensitivity;
mod stocks;
mod sweep;
mod tune;

pub use compare::compare;
pub use optimize::optimize;
pub use run::run;
pub use sensitivity::sensitivity;
pub use sweep::sweep;
pub use tune::tune;
