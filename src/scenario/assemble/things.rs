//! Builds each thing of a section, and blames a family's rule only once for its members' mistakes.

use super::builder::Builder;
use super::cursor::At;
use super::written::{Thing, things_in};
use crate::scenario::Problems;

impl<'a> Builder<'a> {
    pub(super) fn things(&self, section: &str) -> Vec<Thing<'a>> {
        things_in(&self.root, self.families, section)
    }

    /// `build` gets each thing's place, name and keys.
    pub(super) fn each_of<T, All: FromIterator<T>>(
        &mut self,
        section: &str,
        mut build: impl FnMut(&mut Self, usize, &str, &At<'a>) -> T,
    ) -> All {
        let things = self.things(section).into_iter().enumerate();
        things
            .map(|(place, (name, at))| self.for_its_member(&at, |builder| build(builder, place, &name, &at)))
            .collect()
    }

    /// Builds something of the innermost member of `at`. Its mistakes name the member, and once a rule has had any, those
    /// of later members are passed over.
    pub(super) fn for_its_member<T>(&mut self, at: &At, build: impl FnOnce(&mut Self) -> T) -> T {
        let Some(&member) = at.members.last() else { return build(self) };
        let rule = std::ptr::from_ref(at.node).addr();
        let own = if self.failed_rules.contains(&rule) { Problems::muted() } else { Problems::default() };
        let (outer, warnings) = (std::mem::replace(self.problems, own), self.pool.value_warnings.len());
        let built = build(self);
        let mut own = std::mem::replace(self.problems, outer);
        let blame = |found| self.families.blame(found, member, self.root.node);
        if !own.errors().is_empty() {
            own.change_since(0, blame);
            self.problems.absorb(own);
            self.failed_rules.insert(rule);
        }
        let warnings = self.pool.value_warnings.split_off(warnings);
        self.pool.value_warnings.extend(warnings.into_iter().map(blame));
        built
    }

    /// Counts rules that are about to be written out for so many members. False past the limit, which it reports.
    pub(super) fn has_room_for(&mut self, members: usize, at: &At) -> bool {
        self.problems.note(self.pool.write_out(members).map_err(|does| at.error(&does))).is_some()
    }
}
