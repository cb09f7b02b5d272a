//! Typed positions in the lists of a [`Game`](super::Game). Named things are listed in the order of their names.
//! A family's stand at the place of their name, in the order of its members.

macro_rules! ids {
    ($($name:ident),*) => {
        $(index_vec::define_index_type! { pub struct $name = u32; DISABLE_MAX_INDEX_CHECK = true; })*
    };
}

ids!(BranchId, EncounterId, EncounterKindId, EventId, ExchangeId, FlowId, LootId, MeasureId, MilestoneId, PolicyId);
ids!(FormulaId, PurchaseId, ResourceId, Slot, StatId, StationId, StreamId, TargetId, UnitId, VariableId, WeightsId);
ids!(AggregateId, FamilyId, ForkId, QueueId);

/// Something whose occurrences are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EventOrPurchase {
    Event(EventId),
    Purchase(PurchaseId),
}

/// The two branches of something that happens or does not. The second follows the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coin(pub BranchId);

impl Coin {
    #[inline]
    pub fn side(self, happened: bool) -> BranchId {
        self.0 + usize::from(!happened)
    }
}

/// Whose jobs `busy`, `left` and `hurry` are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JobsOf {
    Queue(QueueId),
    Purchase(PurchaseId),
}
