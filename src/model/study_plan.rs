//! How a game is to be studied: how much to play, and what counts as balanced.

use super::{Condition, Metric, PolicyId, Rule};

#[derive(Debug)]
pub struct RunSettings {
    pub playthroughs: u64,
    pub seed: u64,
    pub max_raids: u64,
    pub until: Option<Rule<Condition>>,
    /// Never below `playthroughs`.
    pub max_playthroughs: u64,
    pub confidence: f64,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub name: String,
    pub metric: Metric,
    pub policies: Vec<PolicyId>,
    pub relative_to: Option<PolicyId>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Check {
    /// A ratio of two shares is none.
    pub fn is_of_a_percentage(&self) -> bool {
        self.metric.is_a_percentage() && self.relative_to.is_none()
    }
}
