//! Policies that are `like` another, and so are its heirs.
//!
//! A scenario's trees hold only what each policy says itself, so a change to one reaches its heirs. The rest is filled in
//! when a game is assembled.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::names::normal;
use super::node::{Node, Value};
use super::{Diagnostic, Problems};
use crate::model::limits;

/// The policy that this one is like, the one which that is like, and so on. It ends one past the limit, even in a circle.
pub fn ancestors<'a>(tree: &'a Node, name: &str) -> impl Iterator<Item = String> + use<'a> {
    let parent = move |name: &str| tree.get("policies").get(name).get("like").text().map(normal);
    std::iter::successors(parent(name), move |name| parent(name)).take(limits::LIKE_DEPTH + 1)
}

/// For a key that its policy only inherits, the one where the value is written. Tables merge, so none is inherited whole.
pub fn written_at(tree: &Node, key: &str) -> Option<String> {
    let (name, rest) = key.strip_prefix("policies.")?.split_once('.')?;
    // A list or a range comes whole from one policy, which so has the last word on its parts.
    let says = |name: &str| {
        let policy = tree.get("policies").get(name);
        let mut ends = rest.match_indices('.').map(|(end, _)| end).chain([rest.len()]);
        ends.any(|end| Some(policy.find(&rest[..end])).is_some_and(|node| !node.is_absent() && !node.is_table()))
    };
    let owner = ancestors(tree, name).find(|name| says(name)).filter(|_| !says(name))?;
    Some(format!("policies.{owner}.{rest}"))
}

/// A policy of a tree in normal form, with all that it inherits.
pub fn in_full(tree: &Node, name: &str) -> Node {
    let (policies, ancestors) = (tree.get("policies"), ancestors(tree, name).collect::<Vec<_>>());
    let own = policies.get(name);
    let mut full = own.with(Value::Table(Default::default()));
    let line = ancestors.iter().rev().map(|name| policies.get(name)).filter(|policy| policy.is_table());
    line.chain([own]).for_each(|policy| full.merge(policy.clone()));
    if let Value::Table(keys) = &mut full.value
        && keys.contains_key("mix")
    {
        keys.retain(|_, node| !node.origin.is_default());
    }
    full
}

/// The same for a tree that will not have the policy's ancestors.
pub fn on_its_own(tree: &Node, name: &str) -> Node {
    let mut full = in_full(tree, name);
    if let Value::Table(keys) = &mut full.value {
        keys.remove("like");
    }
    full
}

/// The tree with every heir in full.
pub fn written_out<'a>(tree: &'a Node, problems: &mut Problems) -> Cow<'a, Node> {
    let (mut full_tree, mut bytes) = (Cow::Borrowed(tree), 0);
    for (name, policy) in tree.get("policies").entries().filter(|(_, policy)| policy.get("like").text().is_some()) {
        problems.note(check_ancestors(tree, name));
        let full = in_full(tree, name);
        bytes += full.inline().len() as u64;
        if bytes > limits::SCENARIO_BYTES {
            let most = limits::SCENARIO_BYTES >> 20;
            let message = format!("with what `like` gives them, the policies are past the limit of {most} MB");
            problems.add(Diagnostic::error(&policy.get("like").origin, message));
            break;
        }
        if let Value::Table(sections) = &mut full_tree.to_mut().value
            && let Some(Node { value: Value::Table(policies), .. }) = sections.get_mut("policies")
        {
            policies.insert(name.into(), full);
        }
    }
    full_tree
}

/// Each mistake is laid to one policy only.
fn check_ancestors(tree: &Node, name: &str) -> Result<(), Diagnostic> {
    let (policies, ancestors) = (tree.get("policies"), ancestors(tree, name).collect::<Vec<_>>());
    let error = |message: String| Diagnostic::error(&policies.get(name).get("like").origin, message);
    if let Some(unknown) = ancestors.first().filter(|parent| policies.get(parent).is_absent()) {
        let others = policies.entries().map(|(other, _)| other).filter(|other| *other != name);
        return Err(error(format!("unknown policy `{unknown}` in `policies.{name}.like`")).suggest(unknown, others));
    }
    let has_no_circle = || ancestors.iter().collect::<FxHashSet<_>>().len() == ancestors.len();
    match ancestors.iter().position(|other| other == name).map(|end| &ancestors[..=end]) {
        Some(circle) if circle.iter().all(|other| other.as_str() >= name) => {
            Err(error(format!("`like` goes round in a circle: {name} is like {}", circle.join(", which is like "))))
        }
        None if ancestors.len() > limits::LIKE_DEPTH && has_no_circle() => {
            Err(error(format!("`policies.{name}.like` goes deeper than the limit of {} policies", limits::LIKE_DEPTH)))
        }
        _ => Ok(()),
    }
}

/// Of the warnings that one line gets under its own policy and under the heirs, keeps the first.
pub fn once_per_line(mut warnings: Vec<Diagnostic>, tree: &Node) -> Vec<Diagnostic> {
    let is_inherited = |found: &Diagnostic| found.message.split('`').any(|key| written_at(tree, key).is_some());
    let place = |found: &Diagnostic| (found.warning.map(|it| it.name()), found.origin.sort_key());
    let mut told: FxHashSet<_> = warnings.iter().filter(|found| !is_inherited(found)).map(place).collect();
    warnings.retain(|found| !is_inherited(found) || told.insert(place(found)));
    warnings
}

/// Adds the mistakes that were found in heirs, but for those in lines that have been blamed already.
pub fn add_new_mistakes(problems: &mut Problems, mut of_heirs: Vec<(&str, Problems)>, tree: &Node) {
    of_heirs.sort_by_cached_key(|(name, _)| ancestors(tree, name).count());
    for (_, found) in of_heirs {
        if problems.count() > problems.errors().len() {
            return;
        }
        let blamed: Vec<_> = problems.errors().iter().map(|error| error.origin.sort_key()).collect();
        let new = found.errors().iter().filter(|error| !blamed.contains(&error.origin.sort_key()));
        new.for_each(|error| problems.add(error.clone()));
    }
}
