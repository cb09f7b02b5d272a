//! Finds rows that add a thing whose name is nearly that of another, which they were probably meant to change.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Placed;
use super::spelling::mentions;
use crate::model::limits;
use crate::scenario::disk::Disk;
use crate::scenario::key_path::shape_at;
use crate::scenario::node::Node;
use crate::scenario::shape::Shape;
use crate::scenario::{Diagnostic, Origin, Warning};

/// Letters that no accent explains, and those of other alphabets that look Latin, each with what it passes for.
const LOOKALIKES: [(&str, &str); 3] = [("ıøłđ", "iold"), ("аеорсухкмтвні", "aeopcyxkmtbhi"), ("αορτ", "aopt")];
/// From here on, one letter is a word.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

/// The things that one table was the first to speak of.
pub struct NewThings {
    section: String,
    noun: &'static str,
    new: Vec<(String, Origin)>,
    /// The names of all its rows. Two rows of one table are meant to be two things.
    listed: FxHashSet<String>,
    /// Whether it was not UTF-8, and no name that was known shows that its letters came through.
    may_be_garbled: bool,
}

impl NewThings {
    /// `known` is everything that was read before the table, and the file that names it.
    pub fn of(table: &Placed, known: [&Node; 3], disk: &Disk) -> Option<Self> {
        let shape = shape_at(&table.into.iter().map(String::as_str).collect::<Vec<_>>())?;
        let Shape::Definitions(noun, ..) = shape else { return None };
        let (section, rows) = (table.into.join("."), &table.rows);
        let sections = known.map(|tree| tree.find(&section));
        let (old, new): (Vec<_>, Vec<_>) =
            rows.entries().partition(|(name, _)| sections.iter().any(|section| !section.get(name).is_absent()));
        let may_be_garbled =
            disk.is_not_utf8(new.first()?.1.key_origin.shown_source()) && old.iter().all(|(name, _)| name.is_ascii());
        let new = new.into_iter().map(|(name, entry)| (name.clone(), entry.key_origin.clone())).collect();
        Some(Self {
            section,
            noun,
            new,
            listed: rows.entries().map(|(name, _)| name.clone()).collect(),
            may_be_garbled,
        })
    }

    pub fn has_row_at(&self, origin: &Origin) -> bool {
        self.new.iter().any(|(_, row)| row.cell() == origin.cell())
    }
}

/// `tree` is the whole scenario.
pub fn doubts(tables: &[NewThings], tree: &Node) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for NewThings { section, noun, new, listed, may_be_garbled } in tables {
        let all = tree.find(section);
        if all.entries().count() > limits::ENTRIES {
            continue;
        }
        let others: Vec<_> =
            all.entries().filter(|(name, _)| !listed.contains(*name)).map(|(name, _)| Name::of(name)).collect();
        for (name, origin) in new.iter().filter(|(name, _)| !all.get(name).is_absent()) {
            let own = Name::of(name);
            let near = others.iter().filter_map(|other| Some((own.likeness(other, *may_be_garbled)?, other.text)));
            let Some((likeness, other)) = near.min() else { continue };
            let cause = match likeness {
                Likeness::Marks => "they differ only in accents, dots, spaces or letters that look alike",
                Likeness::Garbled => "they differ only in letters that depend on how the file was saved",
                Likeness::Typo | Likeness::ShortWord => "they differ by one letter",
            };
            let message = format!("`{name}` can mean a new {noun}, or the {noun} `{other}`: {cause}");
            let help = format!(
                "write `{other}` here to change that one. For a new one, add \"{name}\" under [{section}] in the scenario"
            );
            let warning = Diagnostic::warning(Warning::SimilarName, origin, message).help(help);
            found.push((name, likeness, Diagnostic { is_doubt: likeness != Likeness::ShortWord, ..warning }));
        }
    }
    // A typo is not made twice, but `İnci` in a policy may well stand for `inci`.
    let mentions = mentions(found.iter().map(|&(name, ..)| name.as_str()), [tree]);
    found.retain(|(name, likeness, _)| *likeness == Likeness::Marks || mentions[name.as_str()] == 1);
    found.into_iter().map(|(.., doubt)| doubt).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Marks,
    Garbled,
    Typo,
    /// As `bear` and `boar` are, which is as often two things as a typo.
    ShortWord,
}

struct Name<'a> {
    text: &'a str,
    /// Without accents and `_`.
    letters: Vec<char>,
    /// What any encoding leaves as it is, unless that is all of it.
    ascii: Option<String>,
    /// These tell the members of a series apart.
    numbers: Vec<&'a str>,
    /// So do words such as `b` and `iii`.
    serials: Vec<&'a str>,
}

impl<'a> Name<'a> {
    fn of(text: &'a str) -> Self {
        let plain = |letter: char| {
            let twin =
                LOOKALIKES.iter().find_map(|(from, to)| from.chars().zip(to.chars()).find(|pair| pair.0 == letter));
            twin.map_or(letter, |(_, latin)| latin)
        };
        // In other scripts, such as Japanese and Hindi, a mark makes another letter.
        let is_accent = |letter: char| is_combining_mark(letter) && letter < '\u{370}';
        let letters =
            text.replace('ß', "ss").nfkd().filter(|&letter| letter != '_' && !is_accent(letter)).map(plain).collect();
        let is_serial = |word: &&str| word.chars().count() == 1 || word.chars().all(|letter| "ivx".contains(letter));
        let numbers = text.split(|letter: char| !letter.is_numeric()).filter(|digits| !digits.is_empty()).collect();
        let serials = text.split('_').filter(is_serial).collect();
        Self {
            text,
            letters,
            ascii: (!text.is_ascii()).then(|| text.chars().filter(char::is_ascii).collect()),
            numbers,
            serials,
        }
    }

    fn likeness(&self, other: &Self, may_be_garbled: bool) -> Option<Likeness> {
        if self.letters == other.letters && self.numbers == other.numbers {
            return Some(Likeness::Marks);
        }
        if may_be_garbled && self.ascii.is_some() && self.ascii == other.ascii {
            return Some(Likeness::Garbled);
        }
        let (mut own, mut others) = (&self.letters[..], &other.letters[..]);
        let length = own.len().max(others.len());
        if length < 4
            || own.len().abs_diff(others.len()) > 1
            || self.numbers != other.numbers
            || self.serials != other.serials
        {
            return None;
        }
        while let ([a, rest @ ..], [b, other_rest @ ..]) = (own, others)
            && a == b
        {
            (own, others) = (rest, other_rest);
        }
        while let ([rest @ .., a], [other_rest @ .., b]) = (own, others)
            && a == b
        {
            (own, others) = (rest, other_rest);
        }
        match (own, others) {
            _ if self.text.contains(|letter| letter >= FIRST_IDEOGRAPH) => None,
            ([a, b], [c, d]) if (a, b) == (d, c) => Some(Likeness::Typo),
            ([_], [_] | []) | ([], [_]) => Some(if length == 4 { Likeness::ShortWord } else { Likeness::Typo }),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Likeness::*;
    use super::*;
    use crate::scenario::normal;

    fn likeness(names: [&str; 2], may_be_garbled: bool) -> Option<Likeness> {
        let names = names.map(normal);
        Name::of(&names[0]).likeness(&Name::of(&names[1]), may_be_garbled)
    }

    #[test]
    fn names_that_are_nearly_one_are_found() {
        for names in [
            ["İnci", "inci"],
            ["ALTIN", "altın"],
            ["cafe", "café"],
            ["oldmill", "old_mill"],
            ["cave1", "cave_1"],
            ["STRASSE", "straße"],
            ["сave", "cave"],
        ] {
            assert_eq!(likeness(names, false), Some(Marks), "{names:?}");
        }
        for names in [["markte", "market"], ["palce", "palace"], ["caves", "cave"], ["forrest_2", "forest_2"]] {
            assert_eq!(likeness(names, false), Some(Typo), "{names:?}");
        }
        assert_eq!(likeness(["boar", "bear"], false), Some(ShortWord));
        assert_eq!([true, false].map(|garbled| likeness(["åäà", "еда"], garbled)), [Some(Garbled), None]);
    }

    #[test]
    fn the_members_of_a_series_are_no_twins() {
        for names in [
            ["cave_1", "cave_2"],
            ["wolf", "wolf2"],
            ["gate_a", "gate_b"],
            ["sword_ii", "sword_iii"],
            ["stage_1_11", "stage_11_1"],
            ["bat", "rat"],
            ["north_gate", "south_gate"],
            ["火焰山洞窟", "火焰山洞口"],
        ] {
            assert_eq!(likeness(names, false), None, "{names:?}");
        }
    }
}
