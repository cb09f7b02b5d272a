//! Typed positions in the lists of a [`Game`](super::Game). Named things are listed in the order of their names.
//! A family's stand at the place of their name, in the order of its members.

macro_rules! ids {
    ($($name:ident),*) => {
        $(index_vec::define_index_type! { pub struct $name = u32; DISABLE_MAX_INDEX_CHECK = true; })*
    };
}

ids!(BranchId, EncounterId, EncounterKindId, EventId, ExchangeId, FlowId, LootId, MeasureId, MilestoneId, PolicyId);
ids!(FormulaId, PurchaseId, ResourceId, Slot, StatId, StationId, StreamId, TargetId, UnitId, VariableId, WeightsId);
ids!(AggregateId, FamilyId, ForkId);
