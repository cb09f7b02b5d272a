//! A rule that broke in play, such as by a division by zero.

use super::Undefined;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    pub key: String,
    /// Completes a sentence about the key.
    pub cause: String,
    /// Why an expression had no value, if that is what broke.
    pub undefined: Option<Undefined>,
    /// The formula as it was written, and each value that it read.
    pub details: Option<String>,
    pub policy: String,
    pub playthrough: u64,
    /// 0 before the first raid.
    pub raid: u64,
    /// With a calendar.
    pub day: Option<u64>,
}
