//! The milestones' names and kinds, which are known before their conditions are read.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::cursor::At;
use crate::model::{MilestoneId, MilestoneKind};

#[derive(Default)]
pub struct MilestoneList {
    pub names: Vec<String>,
    /// Each one's kind, and the key of its condition.
    pub kinds: IndexVec<MilestoneId, (MilestoneKind, Option<String>)>,
    ids: FxHashMap<MilestoneKind, MilestoneId>,
}

impl MilestoneList {
    pub fn add(&mut self, name: String, kind: MilestoneKind) -> MilestoneId {
        self.add_with_condition(name, kind, None)
    }

    pub fn add_with_condition(&mut self, name: String, kind: MilestoneKind, key: Option<String>) -> MilestoneId {
        self.names.push(name);
        *self.ids.entry(kind).insert_entry(self.kinds.push((kind, key))).get()
    }

    pub fn add_unlock(&mut self, name: &str, owner: &At, kind: MilestoneKind) {
        let unlock = owner.at("unlock");
        if !unlock.is_absent() {
            self.add_with_condition(format!("unlock.{name}"), kind, Some(unlock.key));
        }
    }

    pub fn find(&self, kind: MilestoneKind) -> Option<MilestoneId> {
        self.ids.get(&kind).copied()
    }

    /// For a kind that is always listed.
    pub fn of(&self, kind: MilestoneKind) -> MilestoneId {
        self.ids[&kind]
    }
}
