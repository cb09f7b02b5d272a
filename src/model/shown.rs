//! Which things a report lists, and in what order.

use super::*;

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
