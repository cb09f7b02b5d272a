//! Things that end at a set moment on the real clock.

use super::Value;
use super::ids::*;

/// Builders, furnaces or fields.
#[derive(Debug)]
pub struct Queue {
    pub name: String,
    pub slots: Value,
}

/// What makes a purchase a job.
#[derive(Debug)]
pub struct Timer {
    /// In minutes.
    pub takes: Value,
    pub queue: Option<QueueId>,
    pub at_once: Value,
}
