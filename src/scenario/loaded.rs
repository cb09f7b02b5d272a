//! A valid scenario: the game, and what is known about where its values came from.

use std::path::{Path, PathBuf};

use super::node::Node;
use super::{Diagnostic, Draft, Origin, Override, Problems, Warning};
use crate::model::Game;
use crate::play::Fault;
use crate::words::whole;

#[derive(Debug)]
pub struct Scenario {
    pub game: Game,
    /// In normal form, with defaults.
    pub(super) tree: Node,
    pub(super) draft: Draft,
}

impl Scenario {
    pub(super) fn new(game: Game, tree: Node, draft: Draft) -> Self {
        Self { game, tree, draft }
    }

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

    /// Warnings that came up while reading sheets.
    pub fn reading_warnings(&self) -> &[Diagnostic] {
        &self.draft.warnings
    }

    /// The warnings that the scenario's `allow` list does not name.
    pub fn unsilenced(&self, warnings: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        let allowed = self.tree.get("allow").items();
        let is_allowed = |warning: Warning| allowed.iter().any(|name| name.text() == Some(warning.name()));
        warnings.into_iter().filter(|found| !found.warning.is_some_and(is_allowed)).collect()
    }

    pub fn is_written(&self, key: &str) -> bool {
        !self.tree.find(key).origin.is_default()
    }

    /// Where a key was written, or else the nearest table around it that was.
    pub fn origin_of(&self, key: &str) -> &Origin {
        let (mut node, mut reached) = (&self.tree, &self.tree);
        for part in key.split('.') {
            reached = reached.get(part);
            if !reached.origin.is_default() {
                node = reached;
            }
        }
        if node.is_table() { &node.key_origin } else { &node.origin }
    }

    pub fn explain(&self, fault: &Fault) -> Diagnostic {
        let Fault { key, cause, policy, playthrough, raid } = fault;
        let message =
            format!("`{key}` {cause} in raid {} of playthrough {playthrough}, policy `{policy}`", whole(*raid));
        let replay =
            format!("to see what led to it, run `sim trace` with --policy {policy} --playthrough {playthrough}");
        Diagnostic::error(self.origin_of(key), message).help(replay)
    }
}
