//! A game, with what is worked out once and shared by all who play it.

use index_vec::IndexVec;

use super::shortcuts::{Shortcut, Shortcuts};
use crate::model::*;

pub struct Engine<'g> {
    pub game: &'g Game,
    pub(super) shortcuts: Shortcuts,
    pub(super) max_raids: u64,
    pub(super) rolls_in_turn: IndexVec<TargetId, bool>,
    /// By [`Occasion`].
    pub(super) events_on: [Vec<EventId>; Occasion::ALL.len()],
    pub(super) timed_events: Vec<(EventId, Seconds)>,
    pub(super) awaited: Vec<Awaited<'g>>,
    /// The slots about the crew, and the `highest` and `lowest` stats, that some expression reads.
    pub(super) crew_slots: Vec<Slot>,
    pub(super) extreme_slots: Vec<Slot>,
}

/// Something that step 10 waits for, with its condition.
#[derive(Clone, Copy)]
pub(super) enum Awaited<'g> {
    Milestone(MilestoneId, &'g Rule<Condition>),
    Event(EventId, &'g Rule<Condition>),
}

impl<'g> Engine<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self::without(game, &[])
    }

    /// A rig has to see every draw and every condition, and most shortcuts skip some.
    pub fn for_rigged_dice(game: &'g Game) -> Self {
        let skips = |shortcut: &Shortcut| !matches!(shortcut, Shortcut::KeptCrews | Shortcut::BareRaids);
        Self::without(game, &Shortcut::ALL.map(|(_, shortcut)| shortcut).into_iter().filter(skips).collect::<Vec<_>>())
    }

    pub fn stopping_after(self, raids: u64) -> Self {
        Self { max_raids: self.max_raids.min(raids), ..self }
    }

    pub fn without(game: &'g Game, switched_off: &[Shortcut]) -> Self {
        let read = |is_wanted: fn(Quantity) -> bool| {
            game.layout.slots().filter(|&slot| game.is_read(slot) && is_wanted(game.layout.quantity(slot))).collect()
        };
        let milestones = game.milestones.iter_enumerated();
        let mut engine = Self {
            game,
            shortcuts: Shortcuts::new(game, switched_off),
            max_raids: game.run.max_raids,
            rolls_in_turn: game.targets.iter().map(|target| calls::rolls_in_turn(game, target)).collect(),
            events_on: Default::default(),
            timed_events: Vec::new(),
            awaited: milestones.filter_map(|(id, it)| Some(Awaited::Milestone(id, it.condition.as_ref()?))).collect(),
            crew_slots: read(Quantity::is_of_the_crew),
            extreme_slots: read(|quantity| matches!(quantity, Quantity::Highest(_) | Quantity::Lowest(_))),
        };
        for (id, event) in game.events.iter_enumerated() {
            match &event.trigger {
                Some(Trigger::On(occasion)) => engine.events_on[*occasion as usize].push(id),
                Some(Trigger::Every(period)) => engine.timed_events.push((id, *period)),
                Some(Trigger::When(condition)) => engine.awaited.push(Awaited::Event(id, condition)),
                None => {}
            }
        }
        engine
    }
}
