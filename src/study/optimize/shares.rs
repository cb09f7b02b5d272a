//! How much of the budget may be used by the end of each stage. Confirming and explaining have the rest.

pub const EXPLORED: f64 = 0.62;
pub const REFINED: f64 = 0.76;
pub const SHORTENED: f64 = 0.84;
/// For one confirmation against the starting policy, and for all the other written policies together.
pub const START: f64 = 0.05;
pub const OTHERS: f64 = 0.05;
/// For confirming a plan that was refused for losing players.
pub const RISKIER: f64 = 0.03;
