//! What step 10 waits for.

use std::ops::Range;

use crate::model::*;

#[derive(Clone, Copy)]
pub enum Awaited<'g> {
    Milestone(MilestoneId, &'g Rule<Condition>),
    /// With its `when`.
    Event(EventId, &'g Event),
    Measure(MeasureId, &'g Rule<Condition>),
    Until(&'g Rule<Condition>),
}

impl<'g> Awaited<'g> {
    /// All of them have to hold.
    pub fn conditions(self) -> impl Iterator<Item = &'g Rule<Condition>> {
        let (own, event) = match self {
            Self::Milestone(_, rule) | Self::Measure(_, rule) | Self::Until(rule) => (Some(rule), None),
            Self::Event(_, event) => (None, Some(event)),
        };
        own.into_iter().chain(event.into_iter().flat_map(Event::conditions))
    }
}

/// Everything that is awaited at the start, and where each kind is among it.
pub struct Waiting<'g> {
    pub all: Vec<Awaited<'g>>,
    pub milestones: Range<usize>,
    pub milestones_and_events: Range<usize>,
    pub measures: Range<usize>,
    pub until: Range<usize>,
}

impl<'g> Waiting<'g> {
    pub fn of(game: &'g Game) -> Self {
        let mut all = Vec::new();
        let mut add = |more: &mut dyn Iterator<Item = Awaited<'g>>| {
            let from = all.len();
            all.extend(more);
            from..all.len()
        };
        let milestone = |(id, it): (_, &'g Milestone)| Some(Awaited::Milestone(id, it.condition.as_ref()?));
        let event =
            |(id, it): (_, &'g Event)| matches!(it.trigger, Some(Trigger::When(_))).then_some(Awaited::Event(id, it));
        let measure = |(id, it): (_, &'g Measure)| Some(Awaited::Measure(id, it.at.as_ref()?));
        let milestones = add(&mut game.milestones.iter_enumerated().filter_map(milestone));
        let events = add(&mut game.events.iter_enumerated().filter_map(event));
        let measures = add(&mut game.measures.iter_enumerated().filter_map(measure));
        let until = add(&mut game.run.until.iter().map(Awaited::Until));
        Self { all, milestones, milestones_and_events: 0..events.end, measures, until }
    }
}
