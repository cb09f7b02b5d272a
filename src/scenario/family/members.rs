//! The members of all families, whom each belongs to, and what a name stands for where some of them are at hand.

use std::borrow::Cow;
use std::cell::Cell;

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::SECTIONS;
use super::data::{Cells, FamilyData, Row};
use super::levels::EACH_LEVEL;
use crate::model::{self, FamilyId, FamilyMember, FamilyThing};
use crate::scenario::names::spelling;
use crate::scenario::names::{name_from, normal};
use crate::scenario::node::Node;
use crate::scenario::{Diagnostic, Problems};

/// What can stand before the name of a thing in an expression.
const PREFIXES: [&str; 11] =
    ["busy", "left", "count", "first", "unlock", "raids", "cap", "collected", "roster", "crew", "tier"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MemberId {
    pub family: FamilyId,
    pub place: usize,
    /// In an entry that stands for each of its levels: the one at which its cells are read.
    pub(super) level: Option<u64>,
}

impl MemberId {
    pub fn new(family: FamilyId, place: usize) -> Self {
        Self { family, place, level: None }
    }
}

#[derive(Debug)]
pub struct Member {
    pub name: String,
    pub label: String,
    row: usize,
    /// From 1.
    pub copy: usize,
}

#[derive(Debug)]
pub struct Family {
    pub data: FamilyData,
    pub members: Vec<Member>,
    places: FxHashMap<String, usize>,
    /// Each family to which it belongs, directly or through another, with the place there of each member's owner.
    owners: Vec<(FamilyId, Vec<Option<usize>>)>,
}

#[derive(Debug, Default)]
pub struct Families {
    pub all: IndexVec<FamilyId, Family>,
    /// The family of each thing but the measures, which nothing can name.
    of_things: FxHashMap<String, FamilyId>,
    /// All that the text in a cell may name, and the same by its spelling.
    names: FxHashSet<String>,
    by_spelling: FxHashMap<String, String>,
    /// The columns that some rule reads.
    pub read: FxHashSet<(FamilyId, usize)>,
}

/// The members at hand, the outermost first.
pub struct Bound {
    pub members: Vec<MemberId>,
    /// The lowest place among them that has made a difference.
    pub outermost_used: Cell<usize>,
}

impl Bound {
    pub fn to(members: &[MemberId]) -> Self {
        Self { members: members.into(), outermost_used: Cell::new(usize::MAX) }
    }

    fn innermost<T>(&self, find: impl Fn(MemberId) -> Option<T>) -> Option<T> {
        let (place, found) = self.members.iter().enumerate().rev().find_map(|(place, &it)| Some((place, find(it)?)))?;
        self.outermost_used.update(|used| used.min(place));
        Some(found)
    }
}

/// Why a name stands for no one thing.
pub enum Unnamed {
    /// No member of this family is at hand.
    NoMember(FamilyId),
    NoColumn(FamilyId, String),
    /// The member's cell is of no use here: what is wrong with it, and where it is.
    BadCell(String, Option<String>),
}

impl Family {
    /// `copies` gives the number of members for each row.
    pub fn new(data: FamilyData, copies: &[usize], problems: &mut Problems) -> Self {
        let mut family = Self { data, members: Vec::new(), places: FxHashMap::default(), owners: Vec::new() };
        for (place, row) in family.data.rows.iter().enumerate() {
            let copies = copies.get(place).copied().unwrap_or(1);
            for copy in 1..=copies {
                let [name, label] = [(&row.name, '_'), (&row.label, ' ')]
                    .map(|(text, gap)| if copies == 1 { text.clone() } else { format!("{text}{gap}{copy}") });
                if family.places.insert(name.clone(), family.members.len()).is_some() {
                    let message =
                        format!("`each.{}` has two members called `{name}`, one of them a copy", family.data.name);
                    problems.add(Diagnostic::error(&row.origin, message));
                }
                family.members.push(Member { name, label, row: place, copy });
            }
        }
        family
    }

    pub fn place_of(&self, member: &str) -> Option<usize> {
        self.places.get(member).copied()
    }

    /// The owner of each member in `other`, if a column has that family's name and one cell for each member.
    fn owners_in(&self, other: &Self, problems: &mut Problems) -> Option<Vec<Option<usize>>> {
        let column = self.data.column(&other.data.name)?;
        let cells = self.members.iter().map(|member| self.data.rows[member.row].cells(column));
        if cells.clone().flatten().any(|cells| cells.only.is_none()) {
            return None;
        }
        let by_spelling: FxHashMap<String, usize> =
            other.members.iter().map(|it| spelling(&it.name)).zip(0..).collect();
        let mut wrong = FxHashSet::default();
        let mut owner = |cells: &Cells| {
            let name = name_from(&cells.only.as_ref()?.text());
            let found = other.place_of(&name).or_else(|| by_spelling.get(&spelling(&name)).copied());
            if found.is_none() && wrong.insert(name.clone()) {
                problems.add_with(|| {
                    let (own, owners) = (&self.data.name, &other.data.name);
                    Diagnostic::error(
                        &cells.origin,
                        format!("there is no {owners} named `{name}` for this {own} to belong to"),
                    )
                    .suggest(&name, other.members.iter().map(|it| &it.name))
                    .help(format!("if the column is not about `each.{owners}`, rename it under `columns`"))
                });
            }
            found
        };
        Some(cells.map(|cells| cells.and_then(&mut owner)).collect())
    }
}

impl Families {
    /// `tree` is the scenario in normal form.
    pub fn new(all: IndexVec<FamilyId, Family>, tree: &Node, problems: &mut Problems) -> Self {
        let mut families = Self { all, ..Self::default() };
        if families.all.is_empty() {
            return families;
        }
        for (id, family) in families.all.iter_enumerated() {
            let sections = SECTIONS.iter().filter(|&&section| section != "measures");
            let things = sections.flat_map(|section| tree.get("each").get(&family.data.name).get(section).entries());
            families.of_things.extend(things.map(|(name, _)| (name.clone(), id)));
        }
        let own = SECTIONS.iter().chain(&["constants", "units", "encounters", "stations", "queues"]);
        let own = own.flat_map(|section| tree.get(section).entries()).map(|(name, _)| name);
        families.names = own.chain(families.of_things.keys()).cloned().collect();
        let mut sorted: Vec<&String> = families.names.iter().collect();
        sorted.sort_unstable();
        families.by_spelling = sorted.into_iter().map(|name| (spelling(name), name.clone())).collect();
        families.find_owners(problems);
        families
    }

    fn find_owners(&mut self, problems: &mut Problems) {
        let mut direct_of = |own: &Family| -> Vec<_> {
            let others = self.all.iter_enumerated().filter(|(_, other)| other.data.name != own.data.name);
            others.filter_map(|(id, other)| Some((id, own.owners_in(other, problems)?))).collect()
        };
        let direct: IndexVec<FamilyId, _> = self.all.iter().map(&mut direct_of).collect();
        for (id, family) in self.all.iter_mut_enumerated() {
            family.owners = direct[id].clone();
            let mut next = 0;
            while let Some((owner, places)) = family.owners.get(next).cloned() {
                for (further, of_owner) in &direct[owner] {
                    if *further != id && family.owners.iter().all(|(known, _)| known != further) {
                        family.owners.push((*further, places.iter().map(|&place| of_owner[place?]).collect()));
                    }
                }
                next += 1;
            }
        }
    }

    pub fn named(&self, name: &str) -> Option<FamilyId> {
        self.all.binary_search_by(|family| family.data.name.as_str().cmp(name)).ok()
    }

    /// The family whose members each have a thing of this name.
    pub fn of_thing(&self, name: &str) -> Option<FamilyId> {
        self.of_things.get(name).copied()
    }

    /// The member in the name of a thing that is written out, such as `draw.aria`.
    pub fn member_in(&self, name: &str) -> Option<MemberId> {
        let (thing, member) = name.split_once('.')?;
        let family = self.of_thing(thing)?;
        Some(MemberId::new(family, self.all[family].place_of(member)?))
    }

    pub fn member(&self, id: MemberId) -> &Member {
        &self.all[id.family].members[id.place]
    }

    pub fn row(&self, id: MemberId) -> &Row {
        &self.all[id.family].data.rows[self.member(id).row]
    }

    /// Such as "the hero `Aria`".
    pub fn describe(&self, id: MemberId) -> String {
        format!("the {} `{}`", self.all[id.family].data.name, self.member(id).label)
    }

    /// The member of this family that is at hand, or else the one to which a member at hand belongs.
    pub fn at_hand(&self, family: FamilyId, bound: &Bound) -> Result<MemberId, Unnamed> {
        let through = |own: MemberId| match self.all[own.family].owners.iter().find(|(owner, _)| *owner == family) {
            _ if own.family == family => Some(Ok(own)),
            Some((_, places)) => Some(places[own.place].map(|place| MemberId::new(family, place)).ok_or(own)),
            None => None,
        };
        bound.innermost(through).ok_or(Unnamed::NoMember(family))?.map_err(|own| {
            let message = format!("{} belongs to no {}", self.describe(own), self.all[family].data.name);
            Unnamed::BadCell(message, self.place_of_row(own))
        })
    }

    /// All of them, but where a member that they can belong to is at hand, only its own.
    pub fn members_of(&self, family: FamilyId, bound: &Bound) -> Vec<MemberId> {
        let at_hand = |owner: FamilyId| bound.innermost(|member| (member.family == owner).then_some(member.place));
        let owners = self.all[family].owners.iter().filter_map(|(owner, places)| Some((at_hand(*owner)?, places)));
        let owners: Vec<_> = owners.collect();
        let belongs = |&place: &usize| owners.iter().all(|&(owner, places)| places[place] == Some(owner));
        (0..self.all[family].members.len()).filter(belongs).map(|place| MemberId::new(family, place)).collect()
    }

    /// The family and the column in a name such as `hero.attack`.
    pub fn column_in<'n>(&self, name: &'n str) -> Option<(FamilyId, &'n str)> {
        let (family, column) = name.split_once('.')?;
        Some((self.named(family)?, column))
    }

    /// The name that the text in a cell stands for.
    pub fn name_for(&self, text: &str) -> String {
        let name = normal(text);
        if name.contains('.') || self.names.contains(&name) {
            return name;
        }
        let name = name_from(text);
        self.by_spelling.get(&spelling(&name)).cloned().unwrap_or(name)
    }

    /// The name as it would be written outside any family: `count.draw.aria` for `count.draw`, or `gold` for a cell.
    pub fn spelt_out<'n>(&self, name: &'n str, bound: &Bound) -> Result<Cow<'n, str>, Unnamed> {
        if self.all.is_empty() {
            return Ok(name.into());
        }
        let (prefix, rest) = self.split_prefix(name);
        let Some((family, column)) = self.column_in(rest.trim_end_matches(EACH_LEVEL)) else {
            return self.of_member(name.into(), bound);
        };
        let place = self.all[family].data.column(column).ok_or_else(|| Unnamed::NoColumn(family, column.into()))?;
        let text = self.only_content(self.at_hand(family, bound)?, place)?.text();
        self.of_member(format!("{prefix}{}", self.name_for(&text)).into(), bound)
    }

    /// The same for a name that holds no cell.
    pub fn of_member<'n>(&self, name: Cow<'n, str>, bound: &Bound) -> Result<Cow<'n, str>, Unnamed> {
        let Some(family) = self.of_thing(self.split_prefix(&name).1) else { return Ok(name) };
        Ok(format!("{name}.{}", self.member(self.at_hand(family, bound)?).name).into())
    }

    /// The first part keeps its dot.
    pub fn split_prefix<'n>(&self, name: &'n str) -> (&'n str, &'n str) {
        let is_a_prefix = |first: &str| PREFIXES.contains(&first) && self.named(first).is_none();
        name.split_at(
            name.split_once('.').filter(|(first, _)| is_a_prefix(first)).map_or(0, |(first, _)| first.len() + 1),
        )
    }

    /// `tree` is the scenario in normal form.
    pub fn for_the_game(&self, tree: &Node) -> IndexVec<FamilyId, model::Family> {
        let family = |Family { data, members, places, .. }: &Family| {
            let things = SECTIONS.into_iter().flat_map(|section| {
                let things = tree.get("each").get(&data.name).get(section).entries();
                things.map(move |(name, _)| FamilyThing { section, name: name.clone() })
            });
            let members = members.iter().map(|it| FamilyMember { name: it.name.clone(), label: it.label.clone() });
            model::Family {
                name: data.name.clone(),
                members: members.collect(),
                places: places.clone(),
                things: things.collect(),
            }
        };
        self.all.iter().map(family).collect()
    }
}
