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

/// The id of something that is written in a section of its own.
pub trait Written: Named {
    fn section(self) -> &'static str;
}

macro_rules! written {
    ($($id:ident in $section:ident),*) => {$(
        impl Written for $id {
            fn section(self) -> &'static str {
                stringify!($section)
            }
        }
    )*};
}

written!(ResourceId in resources, VariableId in variables, TargetId in targets);
written!(MeasureId in measures, MilestoneId in milestones);

impl Written for EventOrPurchase {
    fn section(self) -> &'static str {
        if let Self::Event(_) = self { "events" } else { "purchases" }
    }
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

impl Game {
    /// Those that are not hidden, with each family's together, in the order in which they are written.
    pub fn shown<I: Written>(&self, ids: impl IntoIterator<Item = I>) -> Vec<Group<'_, I>> {
        let mut groups = self.grouped(ids.into_iter().filter(|id| !self.report.hides(id.name_in(self))));
        groups.sort_by_key(|group| self.report.place_of(group.ids[0].section(), group.ids[0].name_in(self)));
        groups
    }

    /// In the order in which they are written.
    pub fn written_checks(&self) -> Vec<&Check> {
        let mut checks: Vec<&Check> = self.checks.iter().collect();
        checks.sort_by_key(|check| self.report.place_of("checks", &check.name));
        checks
    }
}
