//! Kinds of player: how they choose targets and crews, what they spend on, and when they play.

use std::sync::Arc;

use index_vec::IndexVec;

use super::ids::*;
use super::{Chance, Condition, RangeValue, Rule, Value};

#[derive(Debug)]
pub struct Policy {
    pub name: String,
    pub plays: Plays,
}

#[derive(Debug)]
pub enum Plays {
    Itself(Box<Strategy>),
    /// Each playthrough draws one of these policies, none of which is a mix.
    Mix {
        parts: Vec<PolicyId>,
        weights: WeightsId,
        stream: StreamId,
    },
}

impl Policy {
    /// `None` for a mix.
    pub fn strategy(&self) -> Option<&Strategy> {
        if let Plays::Itself(strategy) = &self.plays { Some(strategy) } else { None }
    }

    /// Empty unless it is a mix.
    pub fn parts(&self) -> &[PolicyId] {
        if let Plays::Mix { parts, .. } = &self.plays { parts } else { &[] }
    }
}

#[derive(Debug)]
pub struct Strategy {
    pub raid: Vec<Line<Move>>,
    /// `None` if it is always 0.
    pub random_raid: Option<Chance>,
    pub crew: CrewChoice,
    pub spend: Vec<Line<Action>>,
    /// Each variable's starting value.
    pub starts: IndexVec<VariableId, Value>,
    /// There are some just when the game has a calendar.
    pub habits: Option<Habits>,
}

#[derive(Clone, Debug)]
pub struct Habits {
    pub session_minutes: RangeValue,
    pub sessions_per_day: RangeValue,
    pub quit: Chance,
}

#[derive(Debug)]
pub struct Calendar {
    pub max_days: u64,
    pub days: StreamId,
    pub sessions: StreamId,
}

/// One entry of a `raid` or `spend` list, or an effect.
#[derive(Debug)]
pub struct Line<T> {
    pub key: String,
    pub text: String,
    pub does: T,
    pub condition: Option<Rule<Condition>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Raid(TargetId),
    RaidChosen(Arc<Choosing<TargetId>>),
    Rest,
}

impl Move {
    /// The `if` of a line that chooses, for each member.
    pub fn conditions(&self) -> &[Rule<Condition>] {
        if let Self::RaidChosen(choosing) = self { &choosing.conditions } else { &[] }
    }

    pub fn scores(&self) -> &[Value] {
        if let Self::RaidChosen(choosing) = self { choosing.scores() } else { &[] }
    }
}

/// What a line that names a family's thing chooses from, and how.
#[derive(Debug, PartialEq)]
pub struct Choosing<T> {
    /// As it is written, such as `build with lowest building.minutes`.
    pub text: String,
    pub among: Vec<T>,
    /// The line's `if` as it reads for each of them, in place of the line's own condition. Empty without one.
    pub conditions: Vec<Rule<Condition>>,
    pub prefers: Preference,
}

/// Where there are scores, there is one for each option.
#[derive(Debug, PartialEq)]
pub enum Preference {
    First,
    Cheapest,
    Lowest(Vec<Value>),
    Highest(Vec<Value>),
}

impl<T> Choosing<T> {
    pub fn scores(&self) -> &[Value] {
        match &self.prefers {
            Preference::Lowest(scores) | Preference::Highest(scores) => scores,
            Preference::First | Preference::Cheapest => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrewChoice {
    Best,
    Random,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Upgrade(StationId),
    UpgradeCheapest,
    BuyCell,
    Exchange {
        exchange: ExchangeId,
        keep: Value,
        max: Option<Value>,
    },
    /// The cheapest of these, which are in the order of their names.
    Buy {
        among: Vec<PurchaseId>,
        max: Option<Value>,
    },
    BuyChosen {
        choosing: Arc<Choosing<PurchaseId>>,
        max: Option<Value>,
    },
    SaveFor(PurchaseId),
    SaveForChosen(Arc<Choosing<PurchaseId>>),
}

impl Action {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let (keep, max) = match self {
            Self::Exchange { keep, max, .. } => (Some(keep), max.as_ref()),
            Self::Buy { max, .. } | Self::BuyChosen { max, .. } => (None, max.as_ref()),
            Self::Upgrade(_) | Self::UpgradeCheapest | Self::BuyCell | Self::SaveFor(_) | Self::SaveForChosen(_) => {
                (None, None)
            }
        };
        keep.into_iter().chain(max).chain(self.choosing().into_iter().flat_map(Choosing::scores))
    }

    pub fn choosing(&self) -> Option<&Choosing<PurchaseId>> {
        if let Self::BuyChosen { choosing, .. } | Self::SaveForChosen(choosing) = self { Some(choosing) } else { None }
    }

    /// The `if` of a line that chooses, for each member.
    pub fn conditions(&self) -> &[Rule<Condition>] {
        self.choosing().map_or(&[], |choosing| &choosing.conditions)
    }

    /// Whether it holds up the rest of the list while it cannot pay.
    pub fn saves(&self) -> bool {
        matches!(self, Self::SaveFor(_) | Self::SaveForChosen(_))
    }

    pub fn purchases(&self) -> &[PurchaseId] {
        match self {
            Self::Buy { among, .. } => among,
            Self::BuyChosen { choosing, .. } | Self::SaveForChosen(choosing) => &choosing.among,
            Self::SaveFor(purchase) => std::slice::from_ref(purchase),
            Self::Upgrade(_) | Self::UpgradeCheapest | Self::BuyCell | Self::Exchange { .. } => &[],
        }
    }
}
