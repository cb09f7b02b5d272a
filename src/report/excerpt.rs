//! Keeps what people read short, however large the scenario. The CSV files always hold everything.

use super::document::Block;
use crate::model::{Game, PolicyId};
use crate::model::{Group, Named};
use crate::words::{counted, one_line, quoted, some_of};
use rustc_hash::FxHashMap;

pub const MOST_POLICIES: usize = 16;
const MOST_NAMED: usize = 12;
const MOST_LETTERS: usize = 600;

/// The first `most` items, and a note such as "loot.csv has 3 more targets" if there are others.
pub fn excerpt<T>(items: impl IntoIterator<Item = T>, most: usize, noun: &str, file: &str) -> (Vec<T>, Option<Block>) {
    let mut items = items.into_iter();
    (items.by_ref().take(most).collect(), rest_note(items.count(), noun, file))
}

/// The same with a note that names the others.
pub fn named_excerpt<T>(
    items: impl IntoIterator<Item = T>,
    most: usize,
    name: impl Fn(T) -> String,
    file: &str,
) -> (Vec<T>, Option<Block>) {
    let mut items = items.into_iter();
    (items.by_ref().take(most).collect(), not_shown(items.map(|item| quoted(name(item))), file))
}

pub fn first_groups<'g, I: Named>(
    groups: impl IntoIterator<Item = Group<'g, I>>,
    most: usize,
    file: &str,
) -> (Vec<Group<'g, I>>, Option<Block>) {
    named_excerpt(groups, most, |group| group.name(), file)
}

pub fn not_shown(names: impl IntoIterator<Item = String>, file: &str) -> Option<Block> {
    let names = some_of(names, MOST_NAMED, "and");
    (!names.is_empty()).then(|| Block::Note(format!("Not shown: {names}. See {file}.")))
}

pub fn rest_note(count: usize, noun: &str, file: &str) -> Option<Block> {
    (count > 0).then(|| Block::Note(format!("{file} has {}.", counted(count, noun))))
}

/// The places among these of the policies to show: each mix, and then the others as they are written.
pub fn shown_policies(game: &Game, policies: impl IntoIterator<Item = PolicyId>) -> Vec<usize> {
    let places = FxHashMap::from_iter(policies.into_iter().zip(0..));
    game.report.policies.iter().filter_map(|id| places.get(id).copied()).take(MOST_POLICIES).collect()
}

/// Says that not all of these many policies are shown, if so.
pub fn policies_note(policies: usize, file: &str) -> Option<Block> {
    (policies > MOST_POLICIES).then(|| {
        let rest = counted(policies - MOST_POLICIES, "more policy");
        Block::Alert(format!(
            "The results below are for the first {MOST_POLICIES} policies. {file} has {rest}, and --policy picks which to play."
        ))
    })
}

/// For users' text that has no limit of its own, such as a title, a formula or a list.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => one_line(&text[..end]) + "…",
        None => one_line(text),
    }
}
