//! What a name is, and which valid name a wrong one is nearest to.

use unicode_normalization::UnicodeNormalization;

const RESERVED: [&str; 25] = [
    "and",
    "or",
    "not",
    "if",
    "raids",
    "minutes",
    "hours",
    "recruits",
    "roster",
    "cells",
    "upgrades",
    "tier",
    "cap",
    "crew",
    "cell",
    "upgrade",
    "unlock",
    "first",
    "full_unlock",
    "all_upgrades",
    "outcome",
    "total",
    "loot",
    "encounter",
    "cheapest",
];
const LONGEST: usize = 200;

/// Spaces of any width, and the invisible marks that text picks up when it is pasted.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// With the full-width letters, digits and signs of East Asian keyboards as their ASCII twins.
pub fn narrow(text: &str) -> String {
    let is_full_width = |letter: char| ('\u{ff01}'..='\u{ff5e}').contains(&letter);
    text.chars()
        .map(|letter| if is_full_width(letter) { letter.nfkc().next().unwrap_or(letter) } else { letter })
        .collect()
}

/// The one form of a name or key path: lower case, composed accents, `_` for spaces and `-`.
pub fn normal(written: &str) -> String {
    let part = |part: &str| -> String {
        let lower = narrow(part.trim_matches(is_blank)).to_lowercase();
        lower.nfc().map(|letter| if letter == '-' || is_blank(letter) { '_' } else { letter }).collect()
    };
    written.split('.').map(part).collect::<Vec<_>>().join(".")
}

/// The name that any text makes: `miners_lamp_3` for `Miner's Lamp (3)`. It may be empty, or start with a digit.
pub fn name_from(label: &str) -> String {
    let name = normal(label);
    if name.chars().all(continues_name) {
        return name;
    }
    let name = name.replace(['\'', '’'], "");
    let words = name
        .split(|letter| letter == '_' || !continues_name(letter))
        .filter(|word| word.contains(char::is_alphanumeric));
    words.collect::<Vec<_>>().join("_")
}

pub fn continues_name(letter: char) -> bool {
    letter.is_alphanumeric() || unicode_ident::is_xid_continue(letter)
}

/// Why something cannot be given this name.
pub fn objection_to(name: &str) -> Option<String> {
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(continues_name) {
        Some("a name starts with a letter, followed by letters, digits and `_`".into())
    } else if name.chars().count() > LONGEST {
        Some(format!("it is longer than the limit of {LONGEST} letters"))
    } else {
        RESERVED.contains(&name).then(|| "that word is reserved, since it has a built-in meaning".into())
    }
}

/// A valid name that `wrong` may be a typo or a part of. The first of equally near ones wins.
pub fn nearest<'a>(wrong: &str, valid: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let length = wrong.chars().count();
    let distance = |name: &str| {
        let edits = (name.len().abs_diff(wrong.len()) <= LONGEST).then(|| strsim::osa_distance(wrong, name))?;
        let overlaps = length.min(name.len()) >= 3 && (name.contains(wrong) || wrong.contains(name));
        if edits <= (length + 1) / 3 || edits == 1 { Some(edits) } else { overlaps.then_some(LONGEST + edits) }
    };
    let near = valid.filter_map(|name| Some((distance(name)?, name)));
    near.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// The same for every way to write one column: `GoldRate`, `gold_rate` and `gold.rate`.
pub fn spelling(column: &str) -> String {
    column.replace(['_', '.'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_hyphens_and_accents_have_one_form() {
        assert_eq!(normal(" Targets . Rich Neighbor.loot-rolls\u{a0}"), "targets.rich_neighbor.loot_rolls");
        assert_eq!(normal("Ｇｅｍｓ２"), "gems2");
        assert_eq!(normal("CAFE\u{301}"), "caf\u{e9}");
    }

    #[test]
    fn any_text_makes_a_name() {
        let names = ["Miner's Lamp (3)", "Tonic(3)", "Target.Dump", "1001", "Épée +1", "???"].map(name_from);
        assert_eq!(names, ["miners_lamp_3", "tonic_3", "target_dump", "1001", "épée_1", ""]);
    }

    #[test]
    fn names_of_any_script_are_valid() {
        assert!(["еда", "食料", "पैसा", "gold_2"].iter().all(|name| objection_to(name).is_none()));
        assert!(["2nd", "_x", "a.b", "", "raids"].iter().all(|name| objection_to(name).is_some()));
    }

    #[test]
    fn a_typo_beats_a_part_and_a_stranger_has_no_match() {
        let valid = ["loot", "loot_rolls", "recruit_chance"];
        let found = ["loot_roll", "recruit", "banana"].map(|wrong| nearest(wrong, valid.into_iter()));
        assert_eq!(found, [Some("loot_rolls"), Some("recruit_chance"), None]);
    }
}
