//! Things that happen: events, purchases, and the effects that they have.

use super::ids::*;
use super::{Account, Chance, Condition, Cost, Line, Purse, Quantity, RangeValue, Rule, Seconds, Timer, Value};

#[derive(Debug)]
pub struct Event {
    pub name: String,
    pub trigger: Option<Trigger>,
    pub requires: Option<Rule<Condition>>,
    /// Infinite without one.
    pub limit: f64,
    pub chance: Chance,
    pub one_of: Option<OneOf>,
    pub then: Effects,
    pub otherwise: Effects,
    pub first: MilestoneId,
}

impl Event {
    /// Its `when` and its `requires`.
    pub fn conditions(&self) -> impl Iterator<Item = &Rule<Condition>> {
        let when = if let Some(Trigger::When(when)) = &self.trigger { Some(when) } else { None };
        when.into_iter().chain(&self.requires)
    }
}

#[derive(Debug)]
pub enum Trigger {
    On(Occasion),
    Every(Seconds),
    When(Rule<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    Start,
    Raid,
    Day,
    Login,
    Session,
}

impl Occasion {
    pub const ALL: [Self; 5] = [Self::Start, Self::Raid, Self::Day, Self::Login, Self::Session];
    /// In the same order.
    pub const NAMES: &[&str] = &["start", "raid", "day", "login", "session"];
}

#[derive(Debug)]
pub struct OneOf {
    pub weights: WeightsId,
    pub stream: StreamId,
    pub prizes: Vec<Prize>,
}

/// An entry of a target's `loot` or an event's `one_of`.
#[derive(Debug)]
pub enum Prize {
    /// With its `per_roll`.
    Resource(Account, RangeValue),
    Event(EventId),
    Nothing,
}

#[derive(Debug)]
pub struct Purchase {
    pub name: String,
    pub cost: Cost,
    pub unlock: Option<MilestoneId>,
    pub requires: Option<Rule<Condition>>,
    /// Infinite without one.
    pub limit: f64,
    pub timer: Option<Timer>,
    pub then: Effects,
    pub first: MilestoneId,
}

pub type Effects = Vec<Line<Effect>>;

#[derive(Debug)]
pub enum Effect {
    Change(Changed, Assignment, Value),
    /// This many times.
    Do(EventId, Value),
    /// So many minutes from now.
    DoLater(EventId, Value),
    /// By so many minutes.
    Hurry(JobsOf, Value),
    Add(UnitId),
    Remove(UnitId),
    RemoveFromCrew(StreamId),
    /// For this many raids.
    Injure(Value, StreamId),
    Train {
        stat: StatId,
        by: Value,
        up_to: Option<Value>,
    },
    Abort,
    Quit,
}

impl Effect {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let (first, second) = match self {
            Self::Change(_, _, value) | Self::Do(_, value) | Self::Injure(value, _) => (Some(value), None),
            Self::DoLater(_, minutes) | Self::Hurry(_, minutes) => (Some(minutes), None),
            Self::Train { by, up_to, .. } => (Some(by), up_to.as_ref()),
            Self::Add(_) | Self::Remove(_) | Self::RemoveFromCrew(_) | Self::Abort | Self::Quit => (None, None),
        };
        first.into_iter().chain(second)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Changed {
    Variable(VariableId),
    Stock { granted: Account, spent: Account },
    Cap(ResourceId),
}

impl Changed {
    pub fn quantity(self) -> Quantity {
        match self {
            Self::Variable(id) => Quantity::Variable(id),
            Self::Stock { granted, .. } => Quantity::Stock(granted.resource),
            Self::Cap(id) => Quantity::Cap(id),
        }
    }
}

impl From<Purse> for Changed {
    fn from(purse: Purse) -> Self {
        match purse {
            Purse::Stock(account) => Self::Stock { granted: account, spent: account },
            Purse::Variable(id) => Self::Variable(id),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assignment {
    Add,
    Subtract,
    Set,
}

impl Assignment {
    #[inline]
    pub fn apply(self, before: f64, value: f64) -> f64 {
        match self {
            Self::Add => before + value,
            Self::Subtract => before - value,
            Self::Set => value,
        }
    }
}
