//! The shape of one thing's description.

use super::{Act, Does, Input, Thing};
use crate::model::*;

pub struct Description<'g> {
    pub thing: Thing,
    pub cue: Cue<'g>,
    pub unlock: Option<MilestoneId>,
    pub requires: Option<&'g Rule<Condition>>,
    /// What counts it, and the count at which it stops. That may be infinite.
    pub counter: Option<(Quantity, f64)>,
    /// Without one, it always happens.
    pub chance: Option<&'g Chance>,
    /// Whatever else has a say in whether it happens, or how often.
    pub other_needs: Vec<Input<'g>>,
    /// In the order of play.
    pub stages: Vec<Stage<'g>>,
}

/// What sets a thing off, besides the things that run it.
#[derive(Clone, Copy)]
pub enum Cue<'g> {
    Nothing,
    RaidLine,
    SpendLine,
    On(Occasion),
    Every(Seconds),
    When(&'g Rule<Condition>),
    /// Any time that passes. Its amounts are those of an hour.
    Time,
}

#[derive(Default)]
pub struct Stage<'g> {
    pub role: Role,
    pub cost: Cost,
    /// What decides how all of its acts go.
    pub inputs: Vec<Input<'g>>,
    pub acts: Vec<Act<'g>>,
}

/// When a stage is gone through.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// Each time that the thing happens.
    #[default]
    Always,
    /// Each time that its chance fails.
    Otherwise,
    /// Once in a playthrough, after those before it: a tier or a cell.
    Once,
    /// Like `Always`, but it may abort the later stages.
    Encounters,
    /// For each loot roll at this target. It has an act for each entry of the table.
    Loot(TargetId),
}

impl<'g> Description<'g> {
    pub fn acts(&self) -> impl Iterator<Item = &Act<'g>> {
        self.stages.iter().flat_map(|stage| &stage.acts)
    }

    pub fn prices(&self) -> impl Iterator<Item = &Price> {
        self.stages.iter().flat_map(|stage| &stage.cost)
    }

    pub fn runs(&self) -> impl Iterator<Item = Thing> {
        self.acts().filter_map(|act| if let Does::Run(thing) = act.does { Some(thing) } else { None })
    }

    /// All that decides whether it happens.
    pub fn needs<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = Input<'a>> {
        let cue = match self.cue {
            Cue::When(condition) => Some(Input::Condition(condition)),
            Cue::Every(period) => Some(Input::Period(period)),
            Cue::Nothing | Cue::RaidLine | Cue::SpendLine | Cue::On(_) | Cue::Time => None,
        };
        let own = [
            cue,
            self.unlock.map(|unlock| Input::Quantity(Quantity::Reached(unlock))),
            self.requires.map(Input::Condition),
            self.counter.map(|(counter, _)| Input::Quantity(counter)),
            self.chance.map(Input::Chance),
        ];
        let prices = self.prices().flat_map(|it| [Input::Quantity(layout.quantity(it.slot)), Input::Value(&it.value)]);
        own.into_iter().flatten().chain(prices).chain(self.other_needs.iter().copied())
    }

    /// All that decides what comes of it.
    pub fn inputs(&self) -> impl Iterator<Item = Input<'g>> {
        self.stages.iter().flat_map(|stage| stage.inputs.iter().copied()).chain(self.acts().flat_map(Act::inputs))
    }
}
