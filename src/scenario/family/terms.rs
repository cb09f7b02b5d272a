//! What can be said of a family's member, as the texts that a search may put into a policy line.

use super::data::{Cells, Column, Content, Row};
use super::members::{Bound, Families, MemberId, Unnamed};
use crate::model::FamilyId;
use crate::scenario::names::{continues_name, normal};
use crate::scenario::node::Node;

/// Of each kind, since a search finds little among many more.
const MOST_TERMS: usize = 16;
/// Each costs an assembly of the game or two, to tell a number from a condition.
const MOST_FORMULAS: usize = 8;
const MOST_LEVEL_COUNTERS: usize = 2;

/// It needs a member at hand, and may yet be refused when it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct MemberTerm {
    pub text: String,
    pub kind: TermKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TermKind {
    /// A number that is not known to be 0 at any time.
    Number,
    MayBeZero,
    /// A stock, variable or count, which adds up over the members.
    Tally,
    Test,
}

impl Families {
    /// `rules` are the family's in normal form. A formula comes both as a number and as a test.
    pub fn terms(&self, id: FamilyId, rules: &Node) -> Vec<MemberTerm> {
        let (data, term) = (&self.all[id].data, |text: String, kind| MemberTerm { text, kind });
        let names = |section: &str, prefix: &str| {
            Vec::from_iter(rules.get(section).entries().map(|(name, _)| format!("{prefix}{name}")))
        };
        let tallies = [
            ("purchases", "count."),
            ("variables", ""),
            ("resources", ""),
            ("targets", "raids."),
            ("events", "count."),
        ];
        let tallies = tallies.into_iter().flat_map(|(section, prefix)| names(section, prefix)).take(MOST_TERMS);
        let mut terms: Vec<MemberTerm> = tallies.map(|name| term(name, TermKind::Tally)).collect();
        for name in names("formulas", "").into_iter().take(MOST_FORMULAS) {
            terms.extend([TermKind::Number, TermKind::Test].map(|kind| term(name.clone(), kind)));
        }
        let prices = ["purchases", "targets"].into_iter().flat_map(|section| rules.get(section).entries());
        let prices = prices.filter_map(|(_, thing)| price_in(thing)).take(MOST_TERMS);
        terms.extend(prices.map(|price| term(price, TermKind::Number)));

        let mut columns: Vec<usize> = (0..data.columns.len()).filter(|&it| Some(it) != data.label_column).collect();
        columns.sort_by_key(|&column| !self.read.contains(&(id, column)));
        let levels = level_counters(&data.name, rules);
        let of_column = |&place: &usize| {
            let name = format!("{}.{}", data.name, data.columns[place].name);
            column_terms(&name, &data.columns[place], data.rows.iter().map(|row: &Row| row.cells(place)), &levels)
        };
        let (tests, numbers): (Vec<_>, Vec<_>) =
            columns.iter().flat_map(of_column).partition(|term| term.kind == TermKind::Test);
        terms.extend(numbers.into_iter().take(2 * MOST_TERMS).chain(tests.into_iter().take(MOST_TERMS)));
        let milestones = names("milestones", "").into_iter().take(MOST_TERMS);
        terms.extend(milestones.map(|name| term(name, TermKind::Test)));
        terms.push(term(format!("{}.number", data.name), TermKind::Number));

        let mut distinct = Vec::new();
        terms.into_iter().for_each(|term| distinct.extend((!distinct.contains(&term)).then_some(term)));
        distinct
    }

    /// A test as it can stand in a line that names these things. `None` if it needs a member that the line lacks.
    pub fn fitted_to(&self, things: &[&str], test: &str) -> Option<String> {
        if self.all.is_empty() {
            return Some(test.into());
        }
        let chosen = things.first().and_then(|first| self.of_thing(first));
        let chosen = chosen.filter(|_| things.iter().all(|thing| self.of_thing(thing) == chosen));
        let gone_over = names_in(test).filter_map(|(_, name)| self.named(&name));
        let at_hand = chosen.into_iter().chain(gone_over).filter(|&family| !self.all[family].members.is_empty());
        let bound = Bound::to(&Vec::from_iter(at_hand.map(|family| MemberId::new(family, 0))));
        let only = if let [only] = things { self.member_in(only) } else { None };

        let mut fitted = test.to_string();
        for (span, name) in names_in(test).collect::<Vec<_>>().into_iter().rev() {
            let rest = self.split_prefix(&name).1;
            let family = self.column_in(rest).map(|(family, _)| family).or_else(|| self.of_thing(rest));
            if family.is_some_and(|family| matches!(self.at_hand(family, &bound), Err(Unnamed::NoMember(_)))) {
                self.of_thing(rest)?;
                fitted.replace_range(span, &self.of_member(name.as_str().into(), &Bound::to(&[only?])).ok()?);
            }
        }
        Some(fitted)
    }
}

/// What a purchase's or a target's `cost` adds up to, unless that is a plain number.
pub fn price_in(thing: &Node) -> Option<String> {
    let amounts = || thing.get("cost").entries().map(|(_, amount)| amount);
    let text = |amount: &Node| amount.text().map_or_else(|| amount.inline(), |text| text.trim().into());
    amounts().any(|amount| amount.text().is_some()).then(|| amounts().map(text).collect::<Vec<_>>().join(" + "))
}

/// None for a column that tells no two members apart.
fn column_terms<'a>(
    name: &str,
    column: &Column,
    cells: impl Iterator<Item = Option<&'a Cells>> + Clone,
    level_counters: &[String],
) -> Vec<MemberTerm> {
    let contents: Option<Vec<&Content>> = cells.clone().map(|cells| cells?.only.as_ref()).collect();
    if contents.as_ref().is_some_and(|all| all.iter().all(|content| *content == all[0])) {
        return Vec::new();
    }
    if !column.words.is_empty() {
        let mut words: Vec<&String> = column.words.values().filter(|word| !word.is_empty()).collect();
        words.sort_unstable();
        words.retain(|_| contents.is_some() && column.words.len() <= MOST_TERMS);
        let test = |word| MemberTerm { text: format!("{name} == '{word}'"), kind: TermKind::Test };
        return words.into_iter().map(test).collect();
    }
    let has_a_zero = cells.clone().any(|cells| cells.is_none_or(|it| it.numbers.items()[1..].contains(&0.0)));
    let number = |text| MemberTerm { text, kind: if has_a_zero { TermKind::MayBeZero } else { TermKind::Number } };
    if contents.is_some() {
        return vec![number(name.into())];
    }
    if level_counters.is_empty() || cells.flatten().all(|cells| cells.only.is_some()) {
        return vec![number(format!("{name}[1]"))];
    }
    let at_the_next_level = |level: &String| {
        let step = format!("{name}[{level} + 1] - {name}[{level}]");
        [number(format!("{name}[{level} + 1]")), MemberTerm { text: step, kind: TermKind::MayBeZero }]
    };
    level_counters.iter().flat_map(at_the_next_level).collect()
}

/// What the rules take for a member's level: `level` in `building.cost[level + 1]`.
fn level_counters(family: &str, rules: &Node) -> Vec<String> {
    let costs = rules.get("purchases").entries().map(|(_, purchase)| purchase.get("cost"));
    let mut counters: Vec<String> = Vec::new();
    for text in costs.chain(["purchases", "targets", "formulas"].map(|section| rules.get(section))).map(Node::inline) {
        for (span, _) in names_in(&text).filter(|(_, name)| name.split_once('.').is_some_and(|it| it.0 == family)) {
            let Some(index) = in_square_brackets(&text[span.end..]) else { continue };
            let before_one = index.strip_suffix('1').and_then(|rest| rest.trim_end().strip_suffix(['+', '-']));
            let counter = before_one.unwrap_or(index).trim().to_string();
            if counter.contains(char::is_alphabetic) && !counters.contains(&counter) {
                counters.push(counter);
            }
        }
    }
    counters.truncate(MOST_LEVEL_COUNTERS);
    counters
}

fn in_square_brackets(text: &str) -> Option<&str> {
    let (inside, mut depth) = (text.trim_start().strip_prefix('[')?, 1);
    let closes = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    };
    inside.find(closes).map(|end| inside[..end].trim())
}

/// In normal form, each with its bytes. Functions and text in single quotes are left out.
fn names_in(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, String)> {
    let words = text.split(|letter| !continues_name(letter) && letter != '.');
    words.filter(|word| word.starts_with(char::is_alphabetic)).filter_map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let span = start..start + word.len();
        (!text[..start].ends_with('\'') && !text[span.end..].starts_with('(')).then(|| (span, normal(word)))
    })
}
