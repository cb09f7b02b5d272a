//! The headline answers as sentences.

use maud::{Markup, html};

use super::page::{blocks, cell, prose};
use crate::model::{Clock, Metric};
use crate::report::clocks::units_after;
use crate::report::figures::is_constant;
use crate::report::questions::Question;
use crate::report::text::{economy, endings, timing};
use crate::report::{PolicyResults, RunReport};
use crate::stats::Percent;
use crate::words::{listed, percent};

pub fn section(report: RunReport) -> Markup {
    html! {
        @for question in Question::headlines(report.game) {
            h3 { (question.title) }
            @if let Some(sentence) = timing::fixed_length(report, &question) {
                (blocks(&[sentence]))
            } @else {
                ul { @for policy in report.policies() { li { (answer(report, &question, policy)) } } }
                (blocks(timing::turned_away(report, &question).as_slice()))
            }
        }
        p.note { "Intervals are 95%. They cover the luck of this sample, and not errors in the inputs." }
        (blocks(&endings::outcomes(report)))
        // Without a goal, what players take in is the answer.
        @if report.game.run.until.is_none() { (blocks(&economy::income(report))) }
    }
}

fn in_brackets(interval: String) -> Markup {
    html! { @if !interval.is_empty() { " (interval: " (interval) ")" } }
}

fn answer(report: RunReport, question: &Question, policy: PolicyResults) -> Markup {
    let (game, lead) = (report.game, report.lead_clock());
    let time = |clock: Clock, percent| {
        let time = timing::time(game, policy, question, clock, percent);
        html! { (cell(&time)) " " (units_after(&time.to_string(), game, clock)) }
    };
    let has = |percent| question.times(policy.results, lead).percentile(Percent::whole(percent)).is_some();
    let is_alike = report.clocks.all().all(|clock| is_constant(question.times(policy.results, clock)));
    let others = html! { @for clock in report.clocks.all().skip(1) { ", or " (time(clock, 50)) } };
    let short = question.success().filter(|&fact| policy.results.share(fact) < 1.0).map(Metric::Share);
    let action = prose(&question.action);
    html! {
        @if game.policies.len() > 1 { b { (policy.name) } ": " }
        @if is_alike {
            "All players " (action) " after " b { (time(lead, 50)) } (others) "."
        } @else if has(50) {
            "Half of the players " (action) " within " b { (time(lead, 50)) } (in_brackets(timing::median_interval(policy, question, lead))) (others)
            @if has(90) { ", and nine in ten within " (time(lead, 90)) } "."
            @if let Some(share) = short { " " b { "Only " (cell(&policy.cell(game, share))) " ever do" } (in_brackets(policy.interval(share))) }
        } @else if let Some(share) = short {
            "Most players never " (action) ": " b { (cell(&policy.cell(game, share))) " do" } (in_brackets(policy.interval(share)))
        }
        @if short.is_some() { (reasons(report, question, policy)) "." }
    }
}

fn reasons(report: RunReport, question: &Question, policy: PolicyResults) -> String {
    let shares =
        timing::reasons(report, question).into_iter().map(|it| (it, timing::share_missed(policy, question, it)));
    let told = shares.filter(|&(_, share)| share > 0.0);
    let told =
        listed(told.map(|(outcome, share)| format!("{} {}", percent(share), endings::reason(report, outcome))), "and");
    if told.is_empty() { told } else { format!(", while {told}") }
}
