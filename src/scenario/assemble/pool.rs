//! The lists that grow as a game is assembled: accounts, formulas, weights, branches and random streams.

use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::*;
use crate::sample::StreamKey;
use crate::scenario::Diagnostic;
use crate::words::whole;

/// How large an expression is once the formulas that it names are written out.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub terms: usize,
    pub depth: usize,
}

#[derive(Default)]
pub struct Pool {
    pub flows: IndexVec<FlowId, Flow>,
    pub formulas: IndexVec<FormulaId, Arc<Formula>>,
    pub aggregates: IndexVec<AggregateId, Arc<Aggregate>>,
    /// Those that come to the same for every member, by the address of their text and the families at hand.
    pub shared_aggregates: FxHashMap<(usize, Vec<FamilyId>), (Number, Size)>,
    pub columns_read: FxHashSet<(FamilyId, usize)>,
    /// See [`limits::WRITTEN_OUT`].
    written_out: usize,
    pub weights: IndexVec<WeightsId, Weights>,
    pub branches: IndexVec<BranchId, Branch>,
    pub streams: IndexVec<StreamId, u64>,
    pub mentions: IndexVec<Slot, usize>,
    /// See [`limits::BORROWED_PARTS`].
    pub borrowed_parts: usize,
    pub list_reads: Vec<(String, Option<f64>)>,
    /// Warnings about values that are valid, and can hardly mean what was meant.
    pub value_warnings: Vec<Diagnostic>,
    accounts: FxHashMap<(ResourceId, Party, Column), FlowId>,
    /// How often each name was given to a stream.
    stream_names: FxHashMap<u64, u64>,
}

impl Pool {
    pub fn account(&mut self, resource: ResourceId, party: Party, column: Column) -> Account {
        let account = self.spare_account(resource, party, column);
        self.flows[account.flow].is_intended = true;
        account
    }

    /// For a flow that the scenario allows without asking for it.
    pub fn spare_account(&mut self, resource: ResourceId, party: Party, column: Column) -> Account {
        let open = || self.flows.push(Flow { resource, party, column, is_intended: false });
        Account { flow: *self.accounts.entry((resource, party, column)).or_insert_with(open), resource }
    }

    /// Its luck follows from its name, and from how many had that name before it.
    pub fn stream(&mut self, name: &str) -> StreamId {
        let part = StreamKey::part_for(name);
        let earlier = self.stream_names.entry(part).and_modify(|count| *count += 1).or_default();
        self.streams.push(StreamKey::new(part).then(*earlier).stream().bits())
    }

    pub fn coin(&mut self, side: impl Fn(bool) -> Branch) -> Coin {
        let coin = Coin(self.branches.push(side(true)));
        self.branches.push(side(false));
        coin
    }

    pub fn formula(&mut self, rule: Rule<Number>, fit: Fit) -> Value {
        let formula = Arc::new(Formula { id: self.formulas.next_idx(), rule, fit });
        self.formulas.push(formula.clone());
        Value::Formula(formula)
    }

    pub fn aggregate(&mut self, gather: Gather, takes: Number, terms: Vec<Term>) -> Number {
        let aggregate = Aggregate::new(self.aggregates.next_idx(), gather, takes, terms);
        aggregate.constant().map(Number::Constant).unwrap_or_else(|| {
            self.aggregates.push(aggregate.clone());
            Number::Over(aggregate)
        })
    }

    pub fn weights(&mut self, values: Vec<Value>, branch: impl Fn(usize) -> Branch) -> WeightsId {
        let first = self.branches.next_idx();
        self.branches.extend((0..values.len()).map(branch));
        self.weights.push(Weights { values, first })
    }

    pub fn read(&mut self, slot: Slot) -> Slot {
        self.mentions.get_mut(slot).into_iter().for_each(|mentions| *mentions += 1);
        slot
    }

    /// Counts a rule that is about to be written out for so many members. An `Err` says what the rule does.
    pub fn write_out(&mut self, members: usize) -> Result<(), String> {
        self.written_out += members;
        let does =
            || format!("takes what is written out for members past the limit of {}", whole(limits::WRITTEN_OUT as u64));
        if self.written_out <= limits::WRITTEN_OUT { Ok(()) } else { Err(does()) }
    }
}
