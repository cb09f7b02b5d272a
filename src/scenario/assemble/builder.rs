//! What is known while a game is assembled. The other files each add the methods for one part of it.

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::Catalogue;
use super::cursor::At;
use super::language::Scope;
use super::milestone_list::MilestoneList;
use super::pool::Pool;
use crate::model::{Layout, QueueId, RangeValue, ResourceId, Value, Variable, VariableId};
use crate::scenario::family::Families;
use crate::scenario::{Diagnostic, Problems};

pub struct Builder<'a> {
    pub root: At<'a>,
    pub names: &'a Catalogue,
    pub families: &'a Families,
    /// The addresses of the nodes of the rules that have had a mistake for some member.
    pub failed_rules: FxHashSet<usize>,
    pub queue_slots: FxHashMap<QueueId, Value>,
    pub problems: &'a mut Problems,
    pub milestones: MilestoneList<'a>,
    pub layout: Layout,
    pub scope: Scope,
    pub pool: Pool,
    pub variables: IndexVec<VariableId, Variable>,
    /// Each resource's own.
    pub per_roll: IndexVec<ResourceId, RangeValue>,
}

impl Builder<'_> {
    /// Reports that the value at `at` `does` something wrong.
    pub fn refuse(&mut self, at: &At, does: &str) {
        self.problems.add(at.error(does));
    }

    pub fn refuse_with(&mut self, at: &At, does: &str, help: impl Into<String>) {
        self.problems.add(Diagnostic::help(at.error(does), help));
    }
}
