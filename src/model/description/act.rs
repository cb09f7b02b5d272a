//! One thing that is done. Effects, prizes, incomes and what a trade or a tier gives all have this form.

use super::{Input, Thing};
use crate::model::*;

pub struct Act<'g> {
    pub does: Does,
    pub size: Size<'g>,
    /// If it is drawn: its weight or its chance. That is among its inputs, or those of its stage.
    pub odds: Option<&'g Value>,
    /// If it is written as an effect.
    pub line: Option<&'g Line<Effect>>,
    pub other_inputs: Vec<Input<'g>>,
}

#[derive(Clone, Copy)]
pub enum Does {
    Nothing,
    Change(Changed, Assignment),
    /// As many times as its size.
    Run(Thing),
    /// Adds one.
    Count(Quantity),
    Reach(MilestoneId),
    /// Counts a raid, and lets its size in minutes pass.
    EndRaid,
    /// Begins or ends a job of this purchase or queue.
    Occupy(JobsOf),
    PickCrew,
    Join(UnitId),
    Leave(Mishap),
    Injure,
    Train(StatId),
    /// Counts a mishap that changes no quantity.
    Suffer(Mishap),
    Quit,
}

#[derive(Clone, Copy)]
pub enum Size<'g> {
    Fixed(f64),
    Value(&'g Value),
    Range(&'g RangeValue),
}

impl Size<'_> {
    pub fn bounds(self, of_slot: &dyn Fn(Slot) -> Bounds) -> Bounds {
        match self {
            Self::Fixed(size) => (size, size),
            Self::Value(value) => value.bounds(of_slot),
            Self::Range(range) => range.bounds(of_slot),
        }
    }

    /// In any state.
    pub fn widest_bounds(self, game: &Game) -> Bounds {
        self.bounds(&|slot| game.widest_bounds(slot))
    }
}

impl<'g> Size<'g> {
    pub fn input(self) -> Option<Input<'g>> {
        match self {
            Self::Fixed(_) => None,
            Self::Value(value) => Some(Input::Value(value)),
            Self::Range(range) => Some(Input::Range(range)),
        }
    }
}

impl<'g> Act<'g> {
    pub(super) fn once(does: Does) -> Self {
        Self::sized(does, Size::Fixed(1.0))
    }

    pub(super) fn sized(does: Does, size: Size<'g>) -> Self {
        Self { does, size, odds: None, line: None, other_inputs: Vec::new() }
    }

    pub(super) fn gain(purse: Purse, size: Size<'g>) -> Self {
        Self::sized(Does::Change(purse.into(), Assignment::Add), size)
    }

    pub(super) fn reading(self, inputs: impl IntoIterator<Item = Input<'g>>) -> Self {
        Self { other_inputs: inputs.into_iter().collect(), ..self }
    }

    pub(super) fn of_prize((prize, weight): (&'g Prize, &'g Value)) -> Self {
        let act = match prize {
            Prize::Resource(account, per_roll) => Self::gain(Purse::Stock(*account), Size::Range(per_roll)),
            Prize::Event(event) => Self::once(Does::Run(Thing::Event(*event))),
            Prize::Nothing => Self::sized(Does::Nothing, Size::Fixed(0.0)),
        };
        Self { odds: Some(weight), ..act }
    }

    pub(super) fn of_effect(game: &'g Game, line: &'g Line<Effect>) -> Self {
        let act = match &line.does {
            Effect::Change(changed, how, value) => Self::sized(Does::Change(*changed, *how), Size::Value(value)),
            Effect::Do(event, times) => Self::sized(Does::Run(Thing::Event(*event)), Size::Value(times)),
            Effect::DoLater(event, minutes) => {
                Self::once(Does::Run(Thing::Event(*event))).reading([Input::Delay(minutes)])
            }
            Effect::Hurry(owner, minutes) => {
                let thing = match *owner {
                    JobsOf::Queue(id) => Thing::Queue(id),
                    JobsOf::Purchase(id) => Thing::Purchase(id),
                };
                Self::once(Does::Run(thing)).reading([Input::Delay(minutes), Input::Quantity(Quantity::Left(*owner))])
            }
            Effect::Add(unit) => Self::once(Does::Join(*unit)).reading([Input::Value(&game.crew.max_roster)]),
            Effect::Remove(_) => Self::once(Does::Leave(Mishap::Removal)),
            Effect::RemoveFromCrew(_) => Self::once(Does::Leave(Mishap::Removal)).reading([Input::Roster, Input::Luck]),
            Effect::Injure(raids, _) => Self::sized(Does::Injure, Size::Value(raids)).reading([Input::Luck]),
            Effect::Train { stat, by, up_to } => {
                Self::sized(Does::Train(*stat), Size::Value(by)).reading(up_to.iter().map(Input::Value))
            }
            Effect::Abort => Self::once(Does::Suffer(Mishap::Abort)),
            Effect::Quit => Self::once(Does::Quit),
        };
        Self { line: Some(line), ..act }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input<'g>> {
        let condition = self.line.and_then(|line| line.condition.as_ref()).map(Input::Condition);
        condition.into_iter().chain(self.size.input()).chain(self.other_inputs.iter().copied())
    }

    /// False for one that is never drawn, or gives nothing when it is.
    pub fn can_come_up(&self, game: &Game) -> bool {
        let is_positive = |size: Size| size.widest_bounds(game).1 > 0.0;
        self.odds.is_none_or(|odds| is_positive(Size::Value(odds)) && is_positive(self.size))
    }

    /// The resource that it may be a source of.
    pub fn supplies(&self, game: &Game) -> Option<ResourceId> {
        let Does::Change(Changed::Stock { granted, .. }, how) = self.does else { return None };
        (how != Assignment::Subtract || self.size.widest_bounds(game).0 < 0.0).then_some(granted.resource)
    }
}

impl Does {
    /// What it may change by itself. Where that is a part of the roster, it may change [the rest](part_of) too.
    pub fn changes(self, game: &Game) -> Vec<Quantity> {
        use Quantity::*;
        let stats = || game.stats.indices();
        match self {
            Self::Change(Changed::Cap(id), _) => vec![Cap(id), Stock(id)],
            Self::Change(changed, _) => vec![changed.quantity()],
            Self::Count(counter) => vec![counter],
            Self::Reach(milestone) => vec![Reached(milestone)],
            Self::EndRaid => vec![Raids, Minutes, RealHours],
            Self::Occupy(owner) => vec![Busy(owner), Left(owner)],
            Self::PickCrew => game.units.indices().map(CrewOf).chain(stats().map(CrewStat)).chain([Ready]).collect(),
            Self::Join(unit) => {
                let own = [Roster, Ready, RosterOf(unit), CrewOf(unit), Reached(game.units[unit].first)];
                stats().flat_map(|stat| [Highest(stat), CrewStat(stat)]).chain(own).collect()
            }
            Self::Leave(_) | Self::Injure => vec![Roster, Ready],
            Self::Train(stat) => vec![Highest(stat), CrewStat(stat)],
            Self::Nothing | Self::Run(_) | Self::Suffer(_) | Self::Quit => Vec::new(),
        }
    }
}

/// `Roster` for all that describes the roster, or else the quantity itself.
pub fn part_of(quantity: Quantity) -> Quantity {
    use Quantity::*;
    if matches!(quantity, Ready | RosterOf(_) | Highest(_) | Lowest(_)) { Roster } else { quantity }
}
