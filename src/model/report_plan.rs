//! What reports put first, draw and leave out. None of it changes a result.

use rustc_hash::FxHashMap;

use super::*;

#[derive(Debug, Default)]
pub struct ReportPlan {
    pub note: Option<String>,
    /// Empty where the designer leaves it to [`Game::headline`].
    pub headline: Vec<Topic>,
    pub follow: Vec<Followed>,
    pub hide: Vec<String>,
    /// Each mix before the others, and then as they are written.
    pub policies: Vec<PolicyId>,
    /// By section and name, the order in which things are written. A family's rule stands for its members' things.
    pub written: FxHashMap<&'static str, FxHashMap<String, usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    /// When `until` holds.
    Finish,
    /// One, or all that a name stands for. The same goes for measures.
    Milestones(Vec<MilestoneId>),
    Measures(Vec<MeasureId>),
    Queue(QueueId),
    Metric(Metric),
}

/// A stock, a variable or a formula that is drawn over time.
#[derive(Debug)]
pub struct Followed {
    pub label: String,
    pub value: Rule<Number>,
}

/// Whether the name is `start`, or continues it after a dot.
pub fn begins_with(name: &str, start: &str) -> bool {
    name.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl ReportPlan {
    /// What is not written there comes after all that is.
    pub fn place_of(&self, section: &str, name: &str) -> usize {
        let rule = name.split('.').next().unwrap_or(name);
        self.written.get(section).and_then(|places| places.get(rule)).copied().unwrap_or(usize::MAX)
    }

    /// To hide a thing is to hide its milestones too.
    pub fn hides(&self, name: &str) -> bool {
        let thing = name.strip_prefix("first.").or(name.strip_prefix("unlock.")).unwrap_or(name);
        self.hide.iter().any(|start| begins_with(name, start) || begins_with(thing, start))
    }
}
