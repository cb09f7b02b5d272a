//! What a scenario has written, before any of it is built: each section's things, with those of families for each member.

use std::borrow::Cow;

use super::cursor::At;
use super::language::{Token, tokens};
use crate::model::FamilyId;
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

/// Whether a purchase takes time, or an effect runs an event later.
pub fn can_have_jobs(root: &At) -> bool {
    let is_later = |line: &str| {
        let words = tokens(line).unwrap_or_default();
        matches!(&words[..], [(Token::Word(verb), _), (Token::Word(_), _), (Token::Word(after), _), next, ..]
            if verb == "do" && after == "after" && next.0 != Token::Word("times".into()))
    };
    rules_in(root, "purchases").iter().any(|(_, at, _)| !at.get("takes").is_absent())
        || effect_lines(root).any(is_later)
}

/// Of all targets, encounters, events and purchases, as they are written.
pub fn effect_lines<'a>(root: &At<'a>) -> impl Iterator<Item = &'a str> {
    let owners =
        ["targets", "encounters", "events", "purchases"].into_iter().flat_map(|section| rules_in(root, section));
    let lists = owners.flat_map(|(_, owner, _)| ["then", "else", "on_pass", "on_fail"].map(|key| owner.node.get(key)));
    lists.flat_map(|list| list.items()).filter_map(|line| line.text())
}
