//! Collects milestones as the things that they belong to are built.

use index_vec::IndexVec;

use super::Builder;
use super::cursor::At;
use crate::model::{Milestone, MilestoneId, MilestoneKind};

/// Each milestone's name and kind, and the key of its condition.
#[derive(Default)]
pub struct MilestoneList(IndexVec<MilestoneId, (String, MilestoneKind, Option<String>)>);

impl MilestoneList {
    pub fn add(&mut self, name: String, kind: MilestoneKind) -> MilestoneId {
        self.0.push((name, kind, None))
    }

    /// The milestone for the `unlock` of a unit or target, if it has one.
    pub fn add_unlock(&mut self, name: &str, owner: &At, kind: MilestoneKind) -> Option<MilestoneId> {
        let unlock = owner.at("unlock");
        (!unlock.is_absent()).then(|| self.0.push((format!("unlock.{name}"), kind, Some(unlock.key))))
    }

    pub fn without_conditions(&self) -> IndexVec<MilestoneId, Milestone> {
        self.0.iter().map(|(name, kind, _)| Milestone { name: name.clone(), kind: *kind, condition: None }).collect()
    }

    pub fn condition_keys(&self) -> Vec<(MilestoneId, String)> {
        self.0.iter_enumerated().filter_map(|(id, (_, _, key))| Some((id, key.clone()?))).collect()
    }
}

impl Builder<'_> {
    pub(super) fn own_milestones(&mut self) {
        for (name, at) in self.root.at("milestones").named() {
            self.milestones.0.push((name.into(), MilestoneKind::Own, Some(at.key)));
        }
    }
}
