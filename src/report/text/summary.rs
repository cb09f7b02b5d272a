//! The summary of a run: a table for each question, with the policies side by side.

use super::tables::{MOST_ROWS, titled};
use super::{dry_spells, economy, endings, events, measures, mixes, timing};
use crate::report::RunReport;
use crate::report::document::Document;
use crate::report::questions::{Question, Subject};

pub fn opening(report: RunReport) -> Document {
    super::opening(report.game.name.clone(), report.game, report.run.results.len(), "metrics.csv")
}

/// Without loot or waste: short enough for a pull request comment.
pub fn answers(report: RunReport) -> Document {
    let (report, game) = (report.abridged(), report.game);
    let questions = Question::headlines(game);
    let answers = |is_the_length: bool| -> Document {
        let asked = questions.iter().filter(|question| (question.subject == Subject::End) == is_the_length);
        asked.flat_map(|question| titled(&question.title, timing::answer(report, question))).collect()
    };
    let endings_are_told = questions.iter().any(|question| question.is_the_finish(game));
    [
        answers(false),
        titled("Measures", measures::table(report, MOST_ROWS)),
        answers(true),
        timing::other_milestones(report, &questions),
        if endings_are_told { Vec::new() } else { endings::outcomes(report) },
        titled("Who is still playing", endings::still_playing(report)),
        mixes::sections(report),
        economy::income(report),
        titled(events::title(game), events::table(report, MOST_ROWS)),
        dry_spells::section(report),
    ]
    .concat()
}
