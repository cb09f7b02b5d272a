//! The headline answers as sentences.

use crate::model::{Clock, Metric};
use crate::report::clocks::units_after;
use crate::report::document::{Block, Document, PageBlock};
use crate::report::figures::{is_constant, percentile_cell};
use crate::report::questions::Question;
use crate::report::sentence::Sentence;
use crate::report::text::{economy, endings, timing};
use crate::report::{PolicyResults, RunReport, topics};
use crate::stats::Percent;
use crate::words::{listed, percent};

pub fn section(report: RunReport) -> Document {
    let mut document = Vec::new();
    for question in topics::questions(report) {
        if timing::is_telling(report, &question) {
            document.push(Block::Heading(question.title.clone()));
            let answers = report.policies().map(|policy| answer(report, &question, policy));
            document.push(PageBlock::Sentences(answers.collect()).into());
            document.extend(timing::turned_away(report, &question));
        }
    }
    let intervals = "Intervals are 95%. They cover the luck of this sample, and not errors in the inputs.";
    document.push(Block::Note(intervals.into()));
    document.extend(endings::outcomes(report));
    // Without a goal, what players take in is the answer.
    if report.game.run.until.is_none() {
        document.extend(economy::income(report));
    }
    document
}

fn in_brackets(interval: String) -> String {
    if interval.is_empty() { interval } else { format!(" (interval: {interval})") }
}

fn answer(report: RunReport, question: &Question, policy: PolicyResults) -> Sentence {
    let (game, lead, action) = (report.game, report.lead_clock(), &question.action);
    let time = |clock: Clock, percent| {
        let time = timing::time(game, policy, question, clock, percent);
        let units = units_after(&time.to_string(), game, clock);
        Sentence::from(time).then(format!(" {units}"))
    };
    let has = |percent| question.times(policy.results, lead).percentile(Percent::whole(percent)).is_some();
    let is_alike = report.clocks.all().all(|clock| is_constant(question.times(policy.results, clock)));
    let median = Sentence::bold(time(lead, 50));
    let others = report.clocks.all().skip(1).fold(Sentence::default(), |all, it| all.then(", or ").then(time(it, 50)));
    let short = question.success().filter(|&fact| policy.results.share(fact) < 1.0).map(Metric::Share);
    let how_many = |share, before: &str, after: &str| {
        let words = Sentence::from(before).then(policy.cell(game, share)).then(after);
        Sentence::bold(words).then(in_brackets(policy.interval(share)))
    };

    let mut told = if game.policies.len() > 1 { Sentence::bold(policy.name).then(": ") } else { Sentence::default() };
    if is_alike {
        told = told.then(format!("All players {action} after ")).then(median).then(others).then(".");
    } else if has(50) {
        let interval = in_brackets(timing::median_interval(question.times(policy.results, lead)));
        told = told.then(format!("Half of the players {action} within ")).then(median).then(interval).then(others);
        if has(90) {
            told = told.then(", and nine in ten within ").then(time(lead, 90));
        }
        told = told.then(".");
        if let Some(share) = short {
            told = told.then(" ").then(how_many(share, "Only ", " ever do"));
        }
    } else if let Some(share) = short {
        told = told.then(format!("Most players never {action}: ")).then(how_many(share, "", " do"));
    }
    if short.is_some() {
        told = told.then(reasons(report, question, policy)).then(".");
    }
    let those_who_do = question.times_of(policy.results, lead, true);
    if has(50) || those_who_do.count() == 0 {
        return told;
    }
    let median = percentile_cell(those_who_do, 50);
    let units = format!(" {}", units_after(&median.to_string(), game, lead));
    told.then(" Half of those who do take at most ").then(Sentence::bold(Sentence::from(median).then(units))).then(".")
}

fn reasons(report: RunReport, question: &Question, policy: PolicyResults) -> String {
    let shares =
        timing::reasons(report, question).into_iter().map(|it| (it, timing::share_missed(policy, question, it)));
    let told = shares.filter(|&(_, share)| share > 0.0);
    let told =
        listed(told.map(|(outcome, share)| format!("{} {}", percent(share), endings::reason(report, outcome))), "and");
    if told.is_empty() { told } else { format!(", while {told}") }
}
