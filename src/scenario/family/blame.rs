//! Says of a mistake in a family's rule which member it is about, and where that member's cells are.

use rustc_hash::FxHashMap;

use super::SECTIONS;
use super::levels::EACH_LEVEL;
use super::members::{Bound, Families, MemberId, Unnamed};
use crate::scenario::names::{continues_name, normal};
use crate::scenario::node::Node;
use crate::scenario::{Diagnostic, Origin};
use crate::words::{counted, listed};

impl Families {
    /// For a key such as `events.draw.aria.chance`: the key at which that is written, and the member.
    /// `tree` is the scenario in normal form.
    pub fn rule_at(&self, key: &str, tree: &Node) -> Option<(String, MemberId)> {
        let mut parts = key.splitn(4, '.');
        let (section, thing, member) = (parts.next().filter(|it| SECTIONS.contains(it))?, parts.next()?, parts.next()?);
        let has_it = |name: &str| !tree.get("each").get(name).get(section).get(thing).is_absent();
        let family = self.all.position(|family| has_it(&family.data.name))?;
        let rest = parts.next().map(|rest| format!(".{rest}")).unwrap_or_default();
        let member = MemberId::new(family, self.all[family].place_of(member)?);
        Some((format!("each.{}.{section}.{thing}{rest}", self.all[family].data.name), member))
    }

    /// Puts the keys of rules in place of those of their written-out things, and names the member and its cells.
    pub fn blame(&self, mut found: Diagnostic, member: MemberId, tree: &Node) -> Diagnostic {
        let as_written = |piece: &str| self.rule_at(piece, tree).map_or(piece.into(), |(key, _)| key);
        found.message = found.message.split('`').map(as_written).collect::<Vec<String>>().join("`");
        let row = &self.row(member).origin;
        let row = if row.is_default() { String::new() } else { format!(" at {}", row.shown_place()) };
        let cells = self.cells_on_the_line(&found.origin, member);
        let cells = if cells.is_empty() { String::new() } else { format!(", where {}", listed(cells, "and")) };
        found.is_of_a_member = true;
        found.help.insert(0, format!("this is for {}{row}{cells}", self.describe(member)));
        found
    }

    fn cells_on_the_line(&self, origin: &Origin, member: MemberId) -> Vec<String> {
        const MOST_SHOWN: usize = 4;
        let bound = Bound::to(&[member]);
        let cell = |name: String| {
            let (family, column) = self.column_in(&name)?;
            let cells = self.row(self.at_hand(family, &bound).ok()?).cells(self.all[family].data.column(column)?)?;
            let content = cells.only.as_ref().map(|content| format!(" {}", content.text())).unwrap_or_default();
            Some(format!("`{name}` is{content} at {}", cells.origin.shown_place()))
        };
        let mut cells: Vec<String> = Vec::new();
        for name in origin.line().split(|letter| !continues_name(letter) && letter != '.').map(normal) {
            cells.extend(cell(name).filter(|cell| cells.len() < MOST_SHOWN && !cells.contains(cell)));
        }
        cells
    }

    /// A message that goes on with where it is written, and help.
    pub fn explain(&self, name: &str, why: Unnamed) -> (String, Option<String>) {
        match why {
            Unnamed::BadCell(message, help) => (message, help),
            Unnamed::NoMember(id) => {
                let (family, first) = (&self.all[id].data.name, self.all[id].members.first());
                let one = first.filter(|_| self.column_in(name).is_none());
                let one = one.map(|first| format!("name one, as in `{name}.{}`, or ", first.name)).unwrap_or_default();
                let all =
                    format!("go over them all with `for {family}`, as in `sum(X for {family})` or after an effect");
                (format!("each {family} has its own `{name}`, and there is no {family}"), Some(one + &all))
            }
            Unnamed::NoColumn(id, column) => {
                let data = &self.all[id].data;
                let nearest =
                    Diagnostic::error(&Origin::Default, "").suggest(&column, data.column_names().chain(["number"]));
                let help = match self.of_thing(&column) == Some(id) {
                    true => Some(format!("`{column}` is no cell, so write it without `{}.`", data.name)),
                    false if column.ends_with(']') => {
                        Some(format!("a key cannot name a level. With `{EACH_LEVEL}` it stands for each of them"))
                    }
                    false => nearest.help.into_iter().next(),
                };
                (format!("`each.{}` has no column `{column}` for `{name}`", data.name), help)
            }
        }
    }
}

/// Of the warnings that one rule gets for its members, keeps the first.
pub fn once_per_rule(warnings: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    let (mut kept, mut places) = (Vec::<(Diagnostic, usize)>::new(), FxHashMap::default());
    for found in warnings {
        let rule = found.is_of_a_member.then(|| (found.warning.map(|it| it.name()), found.origin.sort_key()));
        match rule.map_or(kept.len(), |rule| *places.entry(rule).or_insert(kept.len())) {
            new if new == kept.len() => kept.push((found, 0)),
            first => kept[first].1 += 1,
        }
    }
    let with_the_rest = |(found, more): (Diagnostic, usize)| match more {
        0 => found,
        _ => found.help(format!("the same goes for {}", counted(more, "more member"))),
    };
    kept.into_iter().map(with_the_rest).collect()
}
