//! The checks, in an order that no verdict changes, each failing one with a button to mend it.

use maud::{Markup, html};

use super::LiveReport;
use crate::report::excerpt::excerpt;
use crate::report::html::{blocks, cell};
use crate::report::text::checks::{self, MOST_ROWS};
use crate::study::checks::{Judgement, Verdict, bounds_in_words};

pub fn section(report: LiveReport) -> Markup {
    let judgements = &report.now.run.judgements;
    let mut judged: Vec<&Judgement> = judgements.iter().filter(|it| it.verdict != Verdict::Skipped).collect();
    let game = report.now.game;
    judged.sort_by_key(|judgement| game.report.place_of("checks", &game.checks[judgement.check].name));
    if judged.len() > MOST_ROWS {
        judged.sort_by_key(|judgement| std::cmp::Reverse(judgement.verdict));
    }
    let (shown, rest) = excerpt(judged, MOST_ROWS, "more verdict", "The workbook");
    html! {
        @if !shown.is_empty() { section.card #verdicts {
            h2 { "Checks" @if !report.is_settled { " " span.note { "so far" } } }
            div.verdicts { @for judgement in shown { (row(report, judgement)) } }
            (blocks(rest.as_slice()))
        } }
    }
}

pub fn word(report: LiveReport, judgement: &Judgement) -> &'static str {
    if judgement.verdict == Verdict::Unsure && !report.is_settled { "open" } else { judgement.verdict.name() }
}

fn row(report: LiveReport, judgement: &Judgement) -> Markup {
    let game = report.now.game;
    let check = &game.checks[judgement.check];
    let (value, interval) = checks::measured(check, judgement);
    let ratio = check.relative_to.map(|other| format!(" ÷ {}", game.policies[other].name)).unwrap_or_default();
    let word = word(report, judgement);
    html! {
        div.verdict title=(checks::reason(game, judgement)) {
            span class={ "badge " (word) } { (word) }
            span { (check.name.replace('_', " ")) " " span.note { "for " (game.policies[judgement.policy].name) (ratio) } }
            span.number title=(interval) { b { (cell(&value)) } " " span.note { "must be " (bounds_in_words(check)) } }
            span { @if ["fail", "unsure"].contains(&word) { button.small data-ask="fix" { "Fix it" } } }
        }
    }
}
