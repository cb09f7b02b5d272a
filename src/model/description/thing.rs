//! What there is to describe.

use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Target(TargetId),
    Encounter(EncounterKindId),
    Event(EventId),
    Purchase(PurchaseId),
    /// Its jobs, as `hurry` may end them.
    Queue(QueueId),
    Exchange(ExchangeId),
    /// All of its tiers.
    Station(StationId),
    /// All cells that are for sale.
    Grid,
    /// What the units are like, and who goes on a raid.
    Crew,
    /// Step 7, once a recruit has come.
    Recruit,
    Upkeep,
    /// A place in the game's `incomes`.
    Income(usize),
    /// One that has a condition. The others are reached by the things that they are about.
    Milestone(MilestoneId),
}

impl Thing {
    /// Under which the ledger has what it gives and takes. `per_hour` is no one thing's.
    pub fn party(self) -> Option<Party> {
        Some(match self {
            Self::Target(id) => Party::Target(id),
            Self::Encounter(id) => Party::Encounter(id),
            Self::Event(id) => Party::Event(id),
            Self::Purchase(id) => Party::Purchase(id),
            Self::Exchange(id) => Party::Exchange(id),
            Self::Station(id) => Party::Station(id),
            Self::Grid => Party::Grid,
            Self::Upkeep => Party::Upkeep,
            Self::Queue(_) | Self::Crew | Self::Recruit | Self::Income(_) | Self::Milestone(_) => return None,
        })
    }

    /// What a `spend` line may buy.
    pub fn bought_by(game: &Game, action: &Action) -> Vec<Self> {
        match *action {
            Action::Upgrade(station) => vec![Self::Station(station)],
            Action::UpgradeCheapest => game.stations.indices().map(Self::Station).collect(),
            Action::BuyCell => game.grid.iter().map(|_| Self::Grid).collect(),
            Action::Exchange { exchange, .. } => vec![Self::Exchange(exchange)],
            _ => action.purchases().iter().copied().map(Self::Purchase).collect(),
        }
    }
}
