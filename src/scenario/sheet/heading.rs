//! Headings as key paths: `Loot Rolls`, `LootRollsMax` and `Loot.Food` under a target.

use rustc_hash::FxHashMap;

use super::compound::ENDS;
use super::kind::compound_form;
use crate::scenario::names::{continues_name, is_blank, name_from, normal};
use crate::scenario::node::place_in_list;
use crate::scenario::shape::{Presence, Shape};

/// Without case, spaces, `_` or `-`, so that every way to write a heading is one.
pub fn squashed(text: &str) -> String {
    normal(text).replace('_', "")
}

fn is_gap(letter: char) -> bool {
    matches!(letter, '_' | '-') || is_blank(letter)
}

/// Where a capital starts a new word, as in `LootRolls` and `XPGain`.
fn humps(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().zip(text.chars().skip(1)).filter_map(|((at, before), letter)| {
        let at = at + before.len_utf8();
        let ends_acronym = before.is_uppercase() && text[at + letter.len_utf8()..].starts_with(char::is_lowercase);
        (letter.is_uppercase() && (before.is_lowercase() || before.is_ascii_digit() || ends_acronym)).then_some(at)
    })
}

/// In lower case: `build`, `time` and `s` for `BuildTime (s)`.
pub fn words_of(text: &str) -> Vec<String> {
    let pieces = text.split(|letter| letter == '_' || !(continues_name(letter) || "'’".contains(letter)));
    let split = |piece: &str| {
        let cuts: Vec<usize> = [0].into_iter().chain(humps(piece)).chain([piece.len()]).collect();
        cuts.windows(2).map(|ends| normal(&piece[ends[0]..ends[1]])).collect::<Vec<_>>()
    };
    pieces.filter(|piece| !piece.is_empty()).flat_map(split).collect()
}

/// `list` has spaces between its words.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// The names that were met in CamelCase: `scrapmetal`, each with its other spelling, `scrap_metal`.
#[derive(Default)]
pub struct CamelCase(pub FxHashMap<String, String>);

impl CamelCase {
    /// A name in its normal form.
    pub fn name(&mut self, written: &str) -> String {
        let (name, mut split) = (normal(written), written.to_string());
        humps(written).enumerate().take(20).for_each(|(before, at)| split.insert(at + before, '_'));
        if split != written {
            self.0.insert(name.clone(), normal(&split));
        }
        name
    }

    /// The name of something that is defined elsewhere, perhaps by text such as `Miner's Lamp`.
    pub fn reference(&mut self, written: &str) -> String {
        let name = self.name(written);
        if name.starts_with(char::is_alphabetic) && !name.contains('.') { name_from(&name) } else { name }
    }
}

/// The parts of the key path that a heading stands for under `shape`, and the shape at its end.
pub fn key_path_of(
    heading: &str,
    shape: &'static Shape,
    camel: &mut CamelCase,
) -> Option<(Vec<String>, &'static Shape)> {
    let (mut rest, mut shape, mut parts) = (heading, shape, Vec::new());
    while !rest.is_empty() {
        let piece = rest.split('.').next().filter(|piece| piece.len() < 1_000)?;
        let (part, length) = match compound_form(shape)? {
            Shape::Record(fields) => {
                let keys = fields.iter().filter(|field| field.presence != Presence::Directive).map(|field| field.key);
                leading_key(piece, &keys.collect::<Vec<_>>())?
            }
            // A range in JSON is a list of two.
            Shape::Range(_) if rest == "1" && heading.ends_with(".1") => (ENDS[0].into(), 1),
            Shape::Range(_) if rest == "2" && heading.ends_with(".2") => (ENDS[1].into(), 1),
            Shape::Range(_) => leading_key(piece, &ENDS)?,
            Shape::List(_) => {
                let digits = &piece[..piece.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(piece.len())];
                ((place_in_list(digits)? + 1).to_string(), digits.len())
            }
            named => {
                let name = if let Shape::Mapping(_) = named { camel.reference(piece) } else { camel.name(piece) };
                let is_name = |name: &String| name.starts_with(char::is_alphabetic) && name.chars().all(continues_name);
                (Some(name).filter(is_name)?, piece.len())
            }
        };
        shape = shape.part(&part)?;
        parts.push(part);
        rest = rest[length..].trim_start_matches(|letter| letter == '.' || is_gap(letter));
    }
    (!parts.is_empty()).then_some((parts, shape))
}

/// The key that the piece is, or else the longest that its first words are, and how many bytes that takes.
fn leading_key(piece: &str, keys: &[&str]) -> Option<(String, usize)> {
    let key_up_to = |end: usize| {
        let written = squashed(&piece[..end]);
        let key = keys.iter().find(|key| key.bytes().filter(|&byte| byte != b'_').eq(written.bytes()))?;
        Some((key.to_string(), end))
    };
    key_up_to(piece.len()).or_else(|| {
        // `Loot Rols` is a typo, and not the loot called `rols`.
        let written = squashed(piece);
        let is_typo = |key: &&str| key.contains('_') && strsim::osa_distance(&written, &key.replace('_', "")) <= 1;
        let gaps = piece.match_indices(|letter: char| is_gap(letter) || letter.is_ascii_digit()).map(|(at, _)| at);
        let longest = gaps.chain(humps(piece)).take(20).filter_map(key_up_to).max_by_key(|(key, _)| key.len());
        longest.filter(|_| !keys.iter().any(is_typo))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::format::SCENARIO;

    fn under(entry: &str, heading: &str) -> Option<String> {
        let shape = key_path_of(entry, &SCENARIO, &mut CamelCase::default()).unwrap().1;
        key_path_of(heading, shape, &mut CamelCase::default()).map(|(parts, _)| parts.join("."))
    }

    #[test]
    fn a_heading_may_be_written_in_any_style() {
        for heading in ["loot_rolls.max", "Loot Rolls Max", "LootRolls.Max", "LootRollsMax", "LOOT-ROLLS . MAX"] {
            assert_eq!(under("targets.t", heading).as_deref(), Some("loot_rolls.max"), "{heading}");
        }
        assert_eq!(under("targets.t", "Loot Scrap Metal").as_deref(), Some("loot.scrap_metal"));
        assert_eq!(under("stations.s", "Tiers2CostGold").as_deref(), Some("tiers.2.cost.gold"));
    }

    #[test]
    fn a_typo_or_a_unit_makes_no_key() {
        for heading in ["Loot Rols", "Minutes (avg)", "Loot %", "minutes.max", "Icon", "."] {
            assert_eq!(under("targets.t", heading), None, "{heading}");
        }
    }
}
