//! Real players' curves, from a fit, to lay over the model's.

use crate::model::{Clock, Game, Series};
use crate::report::RunReport;
use crate::report::colour::Colour;
use crate::report::questions::Question;
use crate::study::fit::{ColumnFit, Fit, Subject};

const MOST_POINTS: usize = 40;

/// It goes by names, since it outlasts the game that it was read against.
pub struct PlayersCurve {
    policy: String,
    milestone: String,
    clock: Clock,
    points: Vec<(f64, f64)>,
}

impl PlayersCurve {
    /// Only those that mean what the page's curves mean.
    pub fn all_of(game: &Game, fit: &Fit) -> Vec<Self> {
        let curve = |column: &ColumnFit| {
            let Subject::Values(Series::Time(id, clock)) = column.subject else { return None };
            let points = column.curve.iter().step_by(column.curve.len().div_ceil(MOST_POINTS).max(1));
            let points = points.filter_map(|point| Some((point.at, point.players?))).collect();
            Some(Self { policy: column.policy.clone(), milestone: game.milestones[id].name.clone(), clock, points })
        };
        fit.before.columns.iter().filter(|column| column.allows_for_the_watch).filter_map(curve).collect()
    }
}

/// For a question's chart, which is on the leading clock.
pub fn rings(all: &[PlayersCurve], report: RunReport, question: &Question) -> Vec<((f64, f64), Colour)> {
    let (name, clock) = (question.milestone().map(|id| &report.game.milestones[id].name), report.lead_clock());
    let mut rings = Vec::new();
    for curve in all.iter().filter(|it| Some(&it.milestone) == name && it.clock.place() == clock.place()) {
        let Some(policy) = report.policies().find(|policy| policy.name == curve.policy) else { continue };
        let factor = curve.clock.per() as f64 / clock.per() as f64;
        rings.extend(curve.points.iter().map(|&(time, share)| ((time * factor, share), Colour::of(policy.id))));
    }
    rings
}
