//! The summary of a run: a table for each question, with the policies side by side.

use super::tables::{MOST_ROWS, titled};
use super::{dry_spells, economy, endings, events, funnels, loot, measures, mixes, queues, timing};
use crate::report::RunReport;
use crate::report::document::Document;
use crate::report::members::IN_A_SUMMARY;
use crate::report::questions::Subject;
use crate::report::topics;

pub fn opening(report: RunReport) -> Document {
    super::opening(report.game.name.clone(), report.game, report.run.results.len(), "metrics.csv")
}

/// Without anything to reach or to measure, what players take in is the answer.
pub fn in_place_of_a_headline(report: RunReport) -> Document {
    let report = report.abridged();
    match economy::income(report) {
        _ if !topics::is_bare(report.game) => Vec::new(),
        income if income.is_empty() => loot::mix(report),
        income => income,
    }
}

/// Without loot or waste: short enough for a pull request comment.
pub fn answers(report: RunReport) -> Document {
    let (report, game) = (report.abridged(), report.game);
    let questions = topics::questions(report);
    let answers = |is_the_length: bool| -> Document {
        let asked = questions.iter().filter(|question| (question.subject == Subject::End) == is_the_length);
        asked.flat_map(|question| titled(&question.title, timing::answer(report, question))).collect()
    };
    let endings_are_told = questions.iter().any(|question| question.is_the_finish(game));
    [
        answers(false),
        titled("Measures", measures::table(report, MOST_ROWS, IN_A_SUMMARY)),
        funnels::sections(report),
        answers(true),
        timing::other_milestones(report, &questions),
        if endings_are_told { Vec::new() } else { endings::outcomes(report) },
        titled("Who is still playing", endings::still_playing(report)),
        mixes::sections(report),
        titled(queues::TITLE, queues::section(report, queues::MOST_IN_A_SUMMARY)),
        economy::income(report),
        titled(events::title(game), events::table(report, MOST_ROWS, IN_A_SUMMARY)),
        dry_spells::section(report),
    ]
    .concat()
}
