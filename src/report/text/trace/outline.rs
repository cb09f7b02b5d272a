//! The outline that goes before a long trace.

use super::phrases::{milestones, minutes};
use crate::model::*;
use crate::play::Moment;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::rest_note;
use crate::report::real_time::day_and_time;
use crate::study::trace::{Outline, Point, TurningPoint};
use crate::words::{capitalised, some_of, whole};

/// A trace of no more scenes than this is read as quickly as its outline.
const SHORT: u64 = 12;
/// Past this, only the rows with a turning point and the last are shown.
const MOST_ROWS: usize = 60;
const MOST_IN_A_ROW: usize = 8;

/// `file` has all the milestones.
pub fn outline(game: &Game, outline: &Outline, file: &str) -> Document {
    if outline.scenes <= SHORT {
        return Vec::new();
    }
    let has_raids = !(game.can_have_jobs && game.targets.is_empty());
    let is_shown = [game.calendar.is_some() && !game.can_have_jobs, game.can_have_jobs, has_raids, has_raids, true];
    let shown =
        |cells: [String; 5]| cells.into_iter().zip(is_shown).filter_map(|(cell, is_shown)| is_shown.then_some(cell));
    let titles = ["Day", "Real time", &capitalised(&game.words.raid), "Minute", "What happened"].map(String::from);
    let mut table = Table::new(shown(titles), [""; 0]);
    let mut add_row = |moment: Moment, text: String| {
        let cells =
            [whole(moment.day), day_and_time(moment.real_seconds), whole(moment.raids), minutes(moment.seconds), text];
        table.add(shown(cells), [""; 0]);
    };
    let mut left_out = 0;
    for (place, point) in outline.points.iter().enumerate() {
        if place < MOST_ROWS || !point.turns.is_empty() || place + 1 == outline.points.len() {
            add_row(point.moment, what_happened(game, point));
        } else {
            left_out += point.reached.len();
        }
    }
    if let Some((moment, outcome)) = outline.end {
        add_row(moment, format!("the end: {}", outcome.name().replace('_', " ")));
    }
    let rest = rest_note(left_out, "more milestone", file);
    [Block::Heading("Outline".into()), Block::Table(table)].into_iter().chain(rest).collect()
}

fn what_happened(game: &Game, point: &Point) -> String {
    let names = some_of(milestones(game, &point.reached), MOST_IN_A_ROW, "and");
    let reached = (!names.is_empty()).then(|| format!("reached {names}"));
    let turns = some_of(point.turns.iter().map(|&turn| turning_point(game, turn)), MOST_IN_A_ROW, "and");
    reached.into_iter().chain((!turns.is_empty()).then_some(turns)).collect::<Vec<_>>().join("; ")
}

fn turning_point(game: &Game, turn: TurningPoint) -> String {
    match turn {
        TurningPoint::FullRoster => "the roster is full".into(),
        TurningPoint::TurnedAway => "first recruit turned away".into(),
        TurningPoint::MissedUpkeep => "first missed upkeep".into(),
        TurningPoint::Desertion => "first desertion".into(),
        TurningPoint::Removal => "first unit removed".into(),
        TurningPoint::Injury => "first injury".into(),
        TurningPoint::Abort => format!("first {} broken off", game.words.raid),
        TurningPoint::Waste(resource) => format!("first {} wasted at its cap", resource.label_in(game)),
    }
}
