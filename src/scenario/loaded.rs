//! A valid scenario: the game, and what is known about where its values came from.

use std::path::{Path, PathBuf};

use super::assemble::{Assembled, assemble};
use super::family::{Families, once_per_rule};
use super::names::{continues_name, normal};
use super::node::Node;
use super::{Diagnostic, Draft, Origin, Override, Problems, Warning, conform, like};
use crate::model::{Fault, Game};
use crate::words::whole;

#[derive(Debug)]
pub struct Scenario {
    pub game: Game,
    /// In normal form, with defaults.
    pub(super) tree: Node,
    /// Values that are valid, and can hardly mean what was meant.
    pub(super) value_warnings: Vec<Diagnostic>,
    pub(super) families: Families,
    pub(super) draft: Draft,
}

impl Scenario {
    /// A copy to make further changes to.
    pub fn draft(&self) -> Draft {
        self.draft.clone()
    }

    pub fn with_numbers<'a>(
        &self,
        changes: impl IntoIterator<Item = (&'a str, f64, &'a Origin)>,
    ) -> Result<Self, Problems> {
        let mut draft = self.draft();
        changes.into_iter().for_each(|(key, number, origin)| draft.set_number(key, number, origin));
        draft.finish()
    }

    pub fn path(&self) -> &Path {
        &self.draft.path
    }

    pub fn folder(&self) -> &Path {
        self.draft.folder()
    }

    /// Every file and sheet that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.draft.files
    }

    /// In the order in which they were made.
    pub fn overrides(&self) -> &[Override] {
        &self.draft.overrides
    }

    /// Without those that a later one replaced, whole or as a part, so that their order no longer matters.
    pub fn lasting_overrides(&self) -> Vec<&Override> {
        let is_within = |key: &str, outer: &str| {
            key.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let all = self.overrides();
        let lasts = |&place: &usize| !all[place + 1..].iter().any(|later| is_within(&all[place].key, &later.key));
        (0..all.len()).filter(lasts).map(|place| &all[place]).collect()
    }

    /// Warnings that came up while reading sheets and values.
    pub fn reading_warnings(&self) -> Vec<Diagnostic> {
        [&self.draft.warnings[..], &self.value_warnings].concat()
    }

    /// The warnings that the scenario's `allow` list does not name.
    pub fn unsilenced(&self, warnings: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        let is_allowed = |warning: Warning| warning.is_allowed_in(&self.tree);
        let unsilenced = warnings.into_iter().filter(|found| !found.warning.is_some_and(is_allowed));
        once_per_rule(like::once_per_line(unsilenced.collect(), &self.tree))
    }

    pub fn is_written(&self, key: &str) -> bool {
        !self.tree.find(&self.as_written(key)).origin.is_default()
    }

    /// For a member's thing, the key of its family's rule. For what a policy inherits, the key that it comes from.
    pub fn as_written(&self, key: &str) -> String {
        let of_a_rule = self.families.rule_at(key, &self.tree).map(|(key, _)| key);
        of_a_rule.or_else(|| like::written_at(&self.tree, key)).unwrap_or_else(|| key.into())
    }

    /// Says which member it is about, if the key is that of a member's thing.
    pub fn about(&self, key: &str, found: Diagnostic) -> Diagnostic {
        match self.families.rule_at(key, &self.tree) {
            Some((_, member)) => self.families.blame(found, member, &self.tree),
            None => found,
        }
    }

    /// Where a key was written, or else the nearest table around it that was.
    pub fn origin_of(&self, key: &str) -> &Origin {
        let key = self.as_written(key);
        let ends = key.rmatch_indices('.').map(|(end, _)| end);
        let mut around = [key.len()].into_iter().chain(ends).map(|end| self.tree.find(&key[..end]));
        let node = around.find(|node| !node.origin.is_default()).unwrap_or(&self.tree);
        if node.is_table() { &node.key_origin } else { &node.origin }
    }

    pub fn explain(&self, fault: &Fault) -> Diagnostic {
        let Fault { key, cause, details, policy, playthrough, raid, day, .. } = fault;
        let day = day.map(|day| format!(", on day {},", whole(day))).unwrap_or_default();
        let moment = format!("{} {}{day} of playthrough {playthrough}", self.game.words.raid, whole(*raid));
        let error = Diagnostic::error(self.origin_of(key), format!("`{key}` {cause} in {moment}, policy `{policy}`"));
        let replay =
            format!("to see what led to it, run `sim trace` with --policy {policy} --playthrough {playthrough}");
        let details = details
            .iter()
            .flat_map(|details| [format!("it is {details}")].into_iter().chain(self.formulas_behind(key)));
        details.chain([replay]).fold(self.about(key, error), Diagnostic::help)
    }

    /// The first few `[formulas]` that a key names, directly or through one another, each with its text.
    fn formulas_behind(&self, key: &str) -> Vec<String> {
        const SHOWN: usize = 5;
        let owners = [&self.tree].into_iter().chain(self.tree.get("each").entries().map(|(_, family)| family));
        let formula = |name: &str| owners.clone().find_map(|owner| owner.get("formulas").get(name).text());
        let (mut found, mut unread) = (Vec::new(), vec![self.tree.find(&self.as_written(key)).inline()]);
        while let Some(text) = unread.pop() {
            for name in text.split(|letter| !continues_name(letter)).map(normal) {
                let Some(text) = formula(&name) else { continue };
                let line = format!("`{name}` is \"{text}\"");
                if found.len() < SHOWN && !found.contains(&line) {
                    found.push(line);
                    unread.push(text.into());
                }
            }
        }
        found
    }
}

impl Draft {
    pub fn finish(mut self) -> Result<Scenario, Problems> {
        let mut problems = std::mem::take(&mut self.problems);
        let tree = conform::conform(&self.tree, &mut problems);
        for doubt in self.warnings.iter().filter(|found| found.is_doubt) {
            if let Some(warning) = doubt.warning.filter(|warning| !warning.is_allowed_in(&tree)) {
                problems.add(refusal(doubt, warning));
            }
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let Assembled { game, value_warnings, families } = assemble(&tree, &self.tree, &stem, &mut problems);
        self.disk.explain_encodings(&mut problems);
        problems.or(Scenario { game, tree, value_warnings, families, draft: self })
    }
}

/// Every doubt names first the reading that `allow` keeps.
fn refusal(doubt: &Diagnostic, warning: Warning) -> Diagnostic {
    let help = format!("to take the first reading, write allow = [\"{}\"] at the top of the scenario", warning.name());
    Diagnostic { warning: None, ..doubt.clone() }.help(help)
}
