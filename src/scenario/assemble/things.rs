//! The things of one section, with those of families written out for each member.

use std::borrow::Cow;

use super::builder::Builder;
use super::cursor::At;
use crate::model::FamilyId;
use crate::scenario::Problems;
use crate::scenario::family::{Families, MemberId, SECTIONS};

/// Its name, such as `draw.aria`, and where it is written.
pub type Thing<'a> = (Cow<'a, str>, At<'a>);

/// What is written in a section, at the top and in every family, in the order of the names.
pub fn rules_in<'a>(root: &At<'a>, section: &str) -> Vec<(&'a str, At<'a>, Option<FamilyId>)> {
    let mut rules: Vec<_> = root.at(section).named().map(|(name, at)| (name, at, None)).collect();
    for (id, (_, family)) in root.at("each").named().enumerate().filter(|_| SECTIONS.contains(&section)) {
        rules.extend(family.at(section).named().map(|(name, at)| (name, at, Some(id.into()))));
    }
    rules.sort_by_key(|&(name, ..)| name);
    rules
}

/// The one thing that is written here, or else that of each member.
pub fn written_out<'a>(
    families: &Families,
    section: &str,
    (name, at, family): (&'a str, At<'a>, Option<FamilyId>),
) -> Vec<Thing<'a>> {
    let Some(family) = family else { return vec![(name.into(), at)] };
    let thing = |place: usize| {
        let member = MemberId::new(family, place);
        let name = format!("{name}.{}", families.member(member).name);
        let at = At { key: format!("{section}.{name}"), ..at.of_member(member) };
        (name.into(), at)
    };
    (0..families.all[family].members.len()).map(thing).collect()
}

/// In the order of their ids.
pub fn things_in<'a>(root: &At<'a>, families: &Families, section: &str) -> Vec<Thing<'a>> {
    rules_in(root, section).into_iter().flat_map(|rule| written_out(families, section, rule)).collect()
}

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
