//! Verdicts in words.

use crate::model::{Game, PolicyId};
use crate::report::cell::{Cell, Tone};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::excerpt;
use crate::report::figures::{Figure, value_and_interval};
use crate::scenario::{Origin, Scenario};
use crate::study::checks::{Judgement, Verdict, bounds_in_words};
use crate::words::{counted, listed, percent, some_of, whole};

const MOST_EXPLAINED: usize = 30;
pub const MOST_ROWS: usize = 200;
const MOST_ROWS_IN_A_TERMINAL: usize = 60;

pub fn verdict_cell(verdict: Verdict) -> Cell {
    match verdict {
        Verdict::Pass => Cell::toned("pass", Tone::Good),
        Verdict::Fail => Cell::toned("FAIL", Tone::Bad),
        Verdict::Unsure => Cell::toned("UNSURE", Tone::Doubtful),
        Verdict::Skipped => "skipped".into(),
    }
}

/// Pairs of check and policy, such as "`fast` for `casual`".
pub fn named<'a>(game: &Game, pairs: impl IntoIterator<Item = &'a (usize, PolicyId)>) -> String {
    let name = |&(check, policy): &(usize, PolicyId)| {
        format!("`{}` for `{}`", game.checks[check].name, game.policies[policy].name)
    };
    some_of(pairs.into_iter().map(name), 8, "and")
}

/// The value and the interval, as plain numbers like the bounds that they are held against.
pub fn measured(game: &Game, judgement: &Judgement) -> (Cell, String) {
    let figure = Figure::of(game.checks[judgement.check].metric).plain();
    if judgement.verdict == Verdict::Skipped {
        Default::default()
    } else {
        value_and_interval(figure, judgement.estimate)
    }
}

/// The reason, which for a ratio also says what it is a ratio to.
pub fn reason(game: &Game, judgement: &Judgement) -> String {
    match game.checks[judgement.check].relative_to.filter(|_| judgement.verdict != Verdict::Skipped) {
        Some(other) => format!("as a ratio to `{}`: {}", game.policies[other].name, judgement.reason),
        None => judgement.reason.clone(),
    }
}

/// Everything that someone needs to act on a verdict.
pub fn explanation(game: &Game, judgement: &Judgement, place: &str) -> String {
    let (check, (value, interval)) = (&game.checks[judgement.check], measured(game, judgement));
    let (name, policy, metric) = (&check.name, &game.policies[judgement.policy].name, game.metric_name(check.metric));
    let verb = match judgement.verdict {
        Verdict::Skipped => return format!("`{name}` is skipped for `{policy}`: {}.", judgement.reason),
        Verdict::Pass => "passes",
        Verdict::Fail => "fails",
        Verdict::Unsure => "is unsure",
    };
    let ratio =
        check.relative_to.map(|other| format!(" times that of `{}`", game.policies[other].name)).unwrap_or_default();
    let value = if judgement.estimate.value.is_some() { format!("is {value}{ratio}") } else { "does not exist".into() };
    let interval = if interval.is_empty() {
        interval
    } else {
        format!(" ({} interval: {interval})", percent(game.run.confidence))
    };
    let (bounds, reason) = (bounds_in_words(check), &judgement.reason);
    format!(
        "`{name}` {verb} for `{policy}`: {reason}. `{metric}` {value}{interval}, and must be {bounds}. The check is written at {place}."
    )
}

/// Such as `12 of 14 checks judged: 11 passed, 1 failed and 2 skipped.`
pub fn count(game: &Game, judgements: &[Judgement]) -> Block {
    if judgements.is_empty() {
        let why = if game.checks.is_empty() { "the scenario has none" } else { "--no-checks was given" };
        return Block::Text(format!("0 checks judged: {why}."));
    }
    let of = |verdict| judgements.iter().filter(|judgement| judgement.verdict == verdict).count() as u64;
    let (skipped, all) = (of(Verdict::Skipped), judgements.len() as u64);
    let verdicts = [
        (Verdict::Pass, "passed"),
        (Verdict::Fail, "failed"),
        (Verdict::Unsure, "unsure"),
        (Verdict::Skipped, "skipped"),
    ];
    let parts = verdicts
        .into_iter()
        .filter(|&(verdict, _)| of(verdict) > 0)
        .map(|(verdict, word)| format!("{} {word}", whole(of(verdict))));
    let judged = if skipped == 0 {
        counted(all, "check")
    } else {
        format!("{} of {}", whole(all - skipped), counted(all, "check"))
    };
    Block::Text(format!("{judged} judged: {}.", listed(parts, "and")))
}

/// Without those that were skipped.
fn worst_first(judgements: &[Judgement]) -> Vec<&Judgement> {
    let mut judged: Vec<&Judgement> =
        judgements.iter().filter(|judgement| judgement.verdict != Verdict::Skipped).collect();
    judged.sort_by_key(|judgement| std::cmp::Reverse(judgement.verdict));
    judged
}

fn alert(scenario: &Scenario, judgement: &Judgement, place: fn(&Origin) -> String) -> Block {
    let origin = scenario.origin_of(&format!("checks.{}", scenario.game.checks[judgement.check].name));
    Block::Alert(explanation(&scenario.game, judgement, &place(origin)))
}

/// An explanation for each check that failed or is unsure. `place` says how to show where one is written.
pub fn problems(scenario: &Scenario, judgements: &[Judgement], place: fn(&Origin) -> String) -> Document {
    let problems = worst_first(judgements).into_iter().filter(|judgement| judgement.verdict > Verdict::Pass);
    let (shown, rest) = excerpt(problems, MOST_EXPLAINED, "more failed or unsure check", "checks.csv");
    let mut document: Document =
        shown.into_iter().map(|judgement| alert(scenario, judgement, place)).chain(rest).collect();
    if judgements.iter().any(|judgement| judgement.verdict == Verdict::Unsure) {
        document.push(Block::Text("To settle an unsure check, raise `run.max_playthroughs` or move its bound. --allow-unsure lets it through.".into()));
    }
    document
}

/// The worst verdicts come first. `detailed` adds the metric and the interval, for pages that have the room.
pub fn table(game: &Game, judgements: &[Judgement], detailed: bool) -> Document {
    let (labels, numbers): (&[_], &[_]) = match detailed {
        true => (&["Verdict", "Check", "Policy", "Metric"], &["Value", "Interval", "Must be"]),
        false => (&["", "Check", "Policy"], &["Value", "Must be"]),
    };
    let mut table = Table::new(labels, numbers);
    let most = if detailed { MOST_ROWS } else { MOST_ROWS_IN_A_TERMINAL };
    let (shown, rest) = excerpt(worst_first(judgements), most, "more verdict", "checks.csv");
    for judgement in shown {
        let (check, (value, interval)) = (&game.checks[judgement.check], measured(game, judgement));
        let ratio = check.relative_to.map(|other| format!(" ÷ {}", game.policies[other].name)).unwrap_or_default();
        let policy = format!("{}{ratio}", game.policies[judgement.policy].name);
        let names = [
            verdict_cell(judgement.verdict),
            check.name.as_str().into(),
            policy.into(),
            game.metric_name(check.metric).into(),
        ];
        let bounds = bounds_in_words(check).into();
        let figures = if detailed { vec![value, interval.into(), bounds] } else { vec![value, bounds] };
        table.add(names.into_iter().take(labels.len()), figures);
    }
    (!table.rows.is_empty()).then_some(Block::Table(table)).into_iter().chain(rest).collect()
}
