//! The milestones and turning points of one playthrough.

use std::mem;

use rustc_hash::FxHashSet;

use super::*;
use crate::model::*;
use crate::play::{Departure, Moment};

/// Each counts the first time that it happens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TurningPoint {
    FullRoster,
    TurnedAway,
    MissedUpkeep,
    Desertion,
    Removal,
    Injury,
    Abort,
    Waste(ResourceId),
}

#[derive(Default)]
pub struct Point {
    pub moment: Moment,
    pub reached: Vec<MilestoneId>,
    pub turns: Vec<TurningPoint>,
}

#[derive(Default)]
pub struct Outline {
    pub points: Vec<Point>,
    /// Raids, waits, days, sessions and stretches of absences.
    pub scenes: u64,
    /// `None` if a rule broke.
    pub end: Option<(Moment, Outcome)>,
    under_way: Point,
    seen: FxHashSet<TurningPoint>,
}

impl Outline {
    /// Of a playthrough in which a rule breaks, it has the scenes before that.
    pub fn of(engine: &Engine, policy: PolicyId, index: u64) -> Self {
        let mut outline = Self::default();
        let end = trace(engine, policy, index, |passage, after| outline.read(passage, after));
        Self { end: end.ok().map(|end| (end.state.now(), end.state.outcome)), ..outline }
    }

    fn read(&mut self, passage: &Passage, after: Option<&State>) {
        for entry in &passage.entries {
            if let News::Reached(milestones) = &entry.news {
                self.under_way.reached.extend(milestones);
            }
            let turned_away = matches!(entry.news, News::TurnedAway).then_some(TurningPoint::TurnedAway);
            let turns = entry.consequences.iter().filter_map(turning_point).chain(turned_away);
            self.under_way.turns.extend(turns.filter(|&turn| self.seen.insert(turn)));
        }
        if let Some(after) = after.filter(|_| passage.closes_scene) {
            self.scenes += u64::from(!matches!(passage.scene, Scene::Start | Scene::Between));
            let point = Point { moment: after.now(), ..mem::take(&mut self.under_way) };
            self.points.extend(Some(point).filter(|point| point.reached.len() + point.turns.len() > 0));
        }
    }
}

fn turning_point(consequence: &Consequence) -> Option<TurningPoint> {
    match consequence {
        Consequence::Moved { flow, .. } => {
            (flow.column == Column::Wasted).then_some(TurningPoint::Waste(flow.resource))
        }
        Consequence::FilledTheRoster => Some(TurningPoint::FullRoster),
        Consequence::Missed => Some(TurningPoint::MissedUpkeep),
        Consequence::Left(_, Departure::Deserted) => Some(TurningPoint::Desertion),
        Consequence::Left(_, Departure::Removed) => Some(TurningPoint::Removal),
        Consequence::Injured(_) => Some(TurningPoint::Injury),
        Consequence::Aborted => Some(TurningPoint::Abort),
        Consequence::Changed { .. }
        | Consequence::Rolled(..)
        | Consequence::Picked(..)
        | Consequence::Counted(_)
        | Consequence::Hurried(..)
        | Consequence::CameTo(_)
        | Consequence::Broke
        | Consequence::Owed(..)
        | Consequence::Joined(..)
        | Consequence::Trained { .. } => None,
    }
}
