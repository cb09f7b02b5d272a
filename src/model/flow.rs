//! The ways in which a resource comes in or goes out. Each has an account in the ledger.

use super::ids::*;
use super::{Layout, Quantity, Value};

/// The totals of a resource. The start, plus the first three, less the next two, is the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Looted,
    Traded,
    Granted,
    Wasted,
    Spent,
    Final,
}

impl Column {
    pub const ALL: [Self; 6] = [Self::Looted, Self::Traded, Self::Granted, Self::Wasted, Self::Spent, Self::Final];

    pub fn name(self) -> &'static str {
        match self {
            Self::Looted => "looted",
            Self::Traded => "traded",
            Self::Granted => "granted",
            Self::Wasted => "wasted",
            Self::Spent => "spent",
            Self::Final => "final",
        }
    }

    pub fn is_source(self) -> bool {
        matches!(self, Self::Looted | Self::Traded | Self::Granted)
    }
}

/// Who gives or takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Party {
    Target(TargetId),
    Exchange(ExchangeId),
    Station(StationId),
    Grid,
    Upkeep,
    Encounter(EncounterKindId),
    Event(EventId),
    Purchase(PurchaseId),
    PerHour,
    Waste,
}

impl Party {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Target(_) => "target",
            Self::Exchange(_) => "exchange",
            Self::Station(_) => "station",
            Self::Grid => "grid",
            Self::Upkeep => "upkeep",
            Self::Encounter(_) => "encounter",
            Self::Event(_) => "event",
            Self::Purchase(_) => "purchase",
            Self::PerHour => "per_hour",
            Self::Waste => "waste",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub resource: ResourceId,
    pub party: Party,
    pub column: Column,
    /// Not so for the loss in `gold += X`, which only a negative X makes. Reports leave those out while they are zero.
    pub is_intended: bool,
}

/// What the ledger needs in order to move a resource.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Account {
    pub flow: FlowId,
    pub resource: ResourceId,
}

#[derive(Clone, Debug)]
pub struct Amount {
    pub account: Account,
    pub value: Value,
}

/// Prices that are paid together or not at all.
pub type Cost = Vec<Price>;

#[derive(Clone, Debug)]
pub struct Price {
    pub purse: Purse,
    /// The purse's own.
    pub slot: Slot,
    /// What has to be left in it.
    pub floor: f64,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purse {
    Stock(Account),
    Variable(VariableId),
}

impl Purse {
    pub fn slot(self, layout: &Layout) -> Slot {
        layout.slot(match self {
            Self::Stock(account) => Quantity::Stock(account.resource),
            Self::Variable(id) => Quantity::Variable(id),
        })
    }
}
