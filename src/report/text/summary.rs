//! The summary of a run: a table for each question, with the policies side by side.

use super::tables::{MOST_ROWS, cells, noted, side_by_side, titled};
use super::{dry_spells, economy, endings, events, measures, mixes, queues, timing};
use crate::model::Metric;
use crate::report::RunReport;
use crate::report::clocks::units;
use crate::report::document::Document;
use crate::report::members::IN_A_SUMMARY;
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
        titled("Measures", measures::table(report, MOST_ROWS, IN_A_SUMMARY)),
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

/// A typical player's time to each goal, and the measures.
pub fn in_short(report: RunReport) -> Document {
    let report = report.abridged();
    let (game, clock, mut table) = (report.game, report.lead_clock(), side_by_side(report, ["", ""]));
    for question in timing::open_questions(report) {
        let medians = report.policies().map(|policy| timing::time(game, policy, &question, clock, 50));
        table.add([question.title.clone(), format!("median, in {}", units(game, clock))], medians);
        let intervals: Vec<_> =
            report.policies().map(|policy| timing::median_interval(policy, &question, clock)).collect();
        if timing::varies(report, &question, clock) && intervals.iter().any(|interval| !interval.is_empty()) {
            table.add(["", "95% interval"], intervals);
        }
        if let Some(fact) = question.success().filter(|&fact| report.policies().any(|it| it.results.share(fact) < 1.0))
        {
            table.add(["", "got there"], cells(report, Metric::Share(fact)));
        }
    }
    // Without a goal, what players take in is the answer.
    let income = if game.run.until.is_none() { economy::income(report) } else { Vec::new() };
    let queues = titled(queues::TITLE, queues::section(report, queues::MOST_IN_A_SUMMARY));
    [
        titled("Answers", noted(table, [])),
        titled("Measures", measures::table(report, MOST_ROWS, IN_A_SUMMARY)),
        queues,
        income,
    ]
    .concat()
}
