//! Verdicts in words.

use std::cmp::Reverse;

use crate::model::{Check, Game, PolicyId};
use crate::report::cell::{Cell, Tone};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::excerpt;
use crate::report::figures::{Figure, value_and_interval};
use crate::scenario::{Origin, Scenario};
use crate::study::checks::{Judgement, Verdict, bounds_in_words};
use crate::words::{counted, listed, percent, quoted, some_of, whole};

const MOST_EXPLAINED: usize = 30;
pub const MOST_ROWS: usize = 200;
const MOST_ROWS_IN_SHORT: usize = 8;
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

/// The value and the interval, written like the bounds that they are held against.
pub fn measured(check: &Check, judgement: &Judgement) -> (Cell, String) {
    let figure = if check.is_of_a_percentage() { Figure::of(check.metric) } else { Figure::of(check.metric).plain() };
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
    let (check, (value, interval)) =
        (&game.checks[judgement.check], measured(&game.checks[judgement.check], judgement));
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
fn worst_first<'a>(game: &Game, judgements: &'a [Judgement]) -> Vec<&'a Judgement> {
    let mut judged: Vec<&Judgement> =
        judgements.iter().filter(|judgement| judgement.verdict != Verdict::Skipped).collect();
    judged.sort_by_cached_key(|judgement| {
        let check = game.report.place_of("checks", &game.checks[judgement.check].name);
        (Reverse(judgement.verdict), check, game.report.place_of("policies", &game.policies[judgement.policy].name))
    });
    judged
}

fn alert(scenario: &Scenario, judgement: &Judgement, place: fn(&Origin) -> String) -> Block {
    let origin = scenario.origin_of(&format!("checks.{}", scenario.game.checks[judgement.check].name));
    Block::Alert(explanation(&scenario.game, judgement, &place(origin)))
}

/// An explanation for each check that failed or is unsure. `place` says how to show where one is written.
pub fn problems(scenario: &Scenario, judgements: &[Judgement], place: fn(&Origin) -> String) -> Document {
    let problems =
        worst_first(&scenario.game, judgements).into_iter().filter(|judgement| judgement.verdict > Verdict::Pass);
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
    let (shown, rest) = excerpt(worst_first(game, judgements), most, "more verdict", "checks.csv");
    for judgement in shown {
        let (check, (value, interval)) =
            (&game.checks[judgement.check], measured(&game.checks[judgement.check], judgement));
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

/// The table if it is short. Otherwise only the names of the checks that every policy passed.
pub fn in_short(game: &Game, judgements: &[Judgement]) -> Document {
    let judged = worst_first(game, judgements);
    if judged.len() <= MOST_ROWS_IN_SHORT {
        return table(game, judgements, false);
    }
    let mut seen = vec![false; game.checks.len()];
    let worst_of_each = judged.into_iter().filter(|it| !std::mem::replace(&mut seen[it.check], true));
    let passed = worst_of_each.filter(|it| it.verdict == Verdict::Pass).map(|it| quoted(&game.checks[it.check].name));
    let passed = some_of(passed, MOST_ROWS_IN_SHORT, "and");
    Vec::from_iter((!passed.is_empty()).then(|| Block::Text(format!("Passed: {passed}."))))
}

/// Which checks did not pass, or else the count. Nothing if none was judged.
pub fn in_a_line(game: &Game, judgements: &[Judgement]) -> Option<Block> {
    let judged = worst_first(game, judgements);
    let sentence = |(verdict, word): (Verdict, &str)| {
        let pairs: Vec<_> = judged.iter().filter(|it| it.verdict == verdict).map(|it| (it.check, it.policy)).collect();
        (!pairs.is_empty()).then(|| format!("{word}: {}.", named(game, &pairs)))
    };
    let problems = [(Verdict::Fail, "Checks that fail"), (Verdict::Unsure, "Too close to call")].map(sentence);
    let problems = problems.into_iter().flatten().collect::<Vec<_>>().join(" ");
    (!judged.is_empty()).then(|| if problems.is_empty() { count(game, judgements) } else { Block::Alert(problems) })
}
