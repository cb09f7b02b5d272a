//! The summary of a run: a table for each question, with the policies side by side.

use super::{deeds, dry_spells, economy, endings, measures, mixes, timing};
use crate::model::Metric;
use crate::report::RunReport;
use crate::report::document::{Block, Cell, Document, Table};
use crate::report::questions::{Question, Subject};

pub const MOST_ROWS: usize = 12;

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
        titled(deeds::title(game), deeds::table(report, MOST_ROWS)),
        dry_spells::section(report),
    ]
    .concat()
}

pub fn side_by_side<const N: usize>(report: RunReport, labels: [&str; N]) -> Table {
    Table::new(labels, report.policies().map(|policy| policy.name))
}

pub fn cells(report: RunReport, metric: Metric) -> Vec<Cell> {
    report.policies().map(|policy| policy.cell(report.game, metric)).collect()
}

/// Nothing at all without a body.
pub fn titled(heading: &str, body: Document) -> Document {
    if body.is_empty() { body } else { [vec![Block::Heading(heading.into())], body].concat() }
}

/// Nothing at all for a table without rows.
pub fn noted(table: Table, notes: impl IntoIterator<Item = Block>) -> Document {
    if table.rows.is_empty() { Vec::new() } else { [Block::Table(table)].into_iter().chain(notes).collect() }
}

/// Says what the shares in brackets are, if there are any.
pub fn brackets_note(table: &Table, who: &str) -> Option<Block> {
    let has_shares = table.rows.iter().flat_map(|row| &row[table.labels..]).any(|cell| cell.share.is_some());
    has_shares.then(|| Block::Note(format!("In brackets: the share {who}.")))
}
