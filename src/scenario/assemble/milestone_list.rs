//! The milestones' names and kinds, which are known before their conditions are read.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::cursor::At;
use crate::model::{MilestoneId, MilestoneKind};

#[derive(Default)]
pub struct MilestoneList<'a> {
    pub names: Vec<String>,
    /// Each one's kind, and where its condition is written.
    pub kinds: IndexVec<MilestoneId, (MilestoneKind, Option<At<'a>>)>,
    ids: FxHashMap<MilestoneKind, MilestoneId>,
}

impl<'a> MilestoneList<'a> {
    pub fn add(&mut self, name: String, kind: MilestoneKind) -> MilestoneId {
        self.add_with_condition(name, kind, None)
    }

    pub fn add_with_condition(&mut self, name: String, kind: MilestoneKind, condition: Option<At<'a>>) -> MilestoneId {
        self.names.push(name);
        *self.ids.entry(kind).insert_entry(self.kinds.push((kind, condition))).get()
    }

    pub fn add_unlock(&mut self, name: &str, owner: &At<'a>, kind: MilestoneKind) {
        let unlock = owner.at("unlock");
        if !unlock.is_absent() {
            self.add_with_condition(format!("unlock.{name}"), kind, Some(unlock));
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
