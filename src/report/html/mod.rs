//! Offline pages: one file each, with no script. `maud` escapes all text.

mod bars;
mod chart;
mod compare;
mod curves;
mod economy;
mod inputs;
mod loot;
mod pacing;
mod page;
mod run;
mod sensitivity;
mod sweep;
mod tune;

pub use compare::compare;
pub use run::run;
pub use sensitivity::sensitivity;
pub use sweep::sweep;
pub use tune::tune;
