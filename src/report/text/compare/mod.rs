//! What a change did: the inputs that differ, the headline and the verdicts on both sides, and what else moved.

pub mod rows;
pub mod verdicts;

use super::rare::{self, Sample};
use super::tables::{noted, titled};
use crate::model::{Fact, Game, Metric, Series};
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::{MOST_POLICIES, not_shown, shortened};
use crate::report::figures::Figure;
use crate::study::compare::{ComparedPolicy, Comparison, Row, SIDES};
use crate::words::{percent, quoted, some_of, whole};

const MOST_INPUTS: usize = 30;
const MOST_OTHER_CHANGES: usize = 8;

pub fn opening(games: [&Game; 2], comparison: &Comparison) -> Document {
    let title = match games.map(|game| &game.name) {
        [before, after] if before == after => format!("{before}: before and after"),
        [before, after] => format!("{before} (before) against {after} (after)"),
    };
    let mut document = super::opening(title, games[1], comparison.policies.len(), "compare.csv");
    document.extend(verdicts::in_a_line(comparison));
    document.push(Block::Heading("What was changed".into()));
    // The verdicts show how the checks differ, and `[report]` changes no result.
    let is_of_the_game = |(key, _): &&(String, _)| !key.starts_with("checks.") && !key.starts_with("report.");
    let inputs: Vec<_> = comparison.inputs.iter().filter(is_of_the_game).collect();
    let mut table = Table::new(["Key", "Before", "After"], [""; 0]);
    for (key, values) in inputs.iter().take(MOST_INPUTS) {
        table.add([key.as_str()], values.each_ref().map(|value| shortened(value.as_deref().unwrap_or("(not there)"))));
    }
    document.push(if table.rows.is_empty() {
        Block::Text("Nothing: both sides are the same game.".into())
    } else {
        Block::Table(table)
    });
    let more = some_of(inputs.iter().skip(MOST_INPUTS).map(|(key, _)| quoted(key)), 8, "and");
    document.extend((!more.is_empty()).then(|| Block::Note(format!("Also changed: {more}."))));
    for (side, side_name) in SIDES.into_iter().enumerate() {
        let only = comparison
            .one_sided
            .iter()
            .filter(|thing| thing.2 == side)
            .map(|(kind, name, _)| format!("the {kind} {}", quoted(name)));
        let only = some_of(only, 12, "and");
        document.extend(
            (!only.is_empty())
                .then(|| Block::Alert(format!("Only on the {side_name} side, and so not compared: {only}."))),
        );
    }
    document
}

/// Each mix, and then the others as they are written.
pub fn policies<'a>(after: &Game, comparison: &'a Comparison) -> Vec<&'a ComparedPolicy> {
    let compared = |id| comparison.policies.iter().find(|policy| policy.ids[1] == id);
    after.report.policies.iter().copied().filter_map(compared).take(MOST_POLICIES).collect()
}

pub fn results(games: [&Game; 2], comparison: &Comparison) -> Document {
    let after = games[1];
    let sections = policies(after, comparison).into_iter().flat_map(|policy| {
        let body = [headline(after, policy), other_changes(after, policy, MOST_OTHER_CHANGES)].concat();
        titled(&after.policies[policy.ids[1]].name, body)
    });
    let rare = titled(rare::TITLE, rare_outcomes(games, comparison, rare::MOST_IN_A_SUMMARY));
    sections
        .chain([method(comparison)])
        .chain(rare)
        .chain(titled("Checks", verdicts::table(after, comparison)))
        .collect()
}

pub fn rare_outcomes(games: [&Game; 2], comparison: &Comparison, most: usize) -> Document {
    let samples = comparison.policies.iter().flat_map(|policy| {
        let name = &games[1].policies[policy.ids[1]].name;
        let under = if comparison.policies.len() > 1 { format!(" under `{name}`") } else { String::new() };
        [0, 1].map(|side| Sample {
            game: games[side],
            results: &policy.results[side],
            whose: format!("{under} {}", SIDES[side]),
        })
    });
    rare::describe(&samples.collect::<Vec<_>>(), most)
}

pub fn method(comparison: &Comparison) -> Block {
    let tested = whole(comparison.tested as u64);
    Block::Note(format!(
        "Both sides had the same luck. A share changes by points. A change is marked up or down only if it stands out among all {tested} that were tested; compare.csv has every one."
    ))
}

pub fn headline(after: &Game, policy: &ComparedPolicy) -> Document {
    let (rows, rest) = rows::headline(after, policy);
    let is_starred = rows.iter().any(|([_, what], _)| what.ends_with('*'));
    let star = is_starred.then(|| Block::Note("* Among those who get there.".into()));
    let rows = rows.into_iter().map(|(labels, row)| (labels.into(), row));
    let table = changes(after, policy, &["", ""], rows.collect());
    table.into_iter().chain(star).chain(not_shown(rest.into_iter().map(quoted), "compare.csv")).collect()
}

pub fn other_changes(after: &Game, policy: &ComparedPolicy, most: usize) -> Document {
    let rows = rows::others(after, policy, most).into_iter().map(|row| (vec![row.name.clone()], row));
    changes(after, policy, &["Other clear changes"], rows.collect())
}

/// Each row has its labels, one under each of the `titles`.
fn changes(after: &Game, policy: &ComparedPolicy, titles: &[&str], rows: Vec<(Vec<String>, &Row)>) -> Document {
    let mut table = Table::new(titles.iter().chain(&[""]), ["Before", "After", "Change", "95% interval"]);
    let (mut missed, mut partial) = (Vec::new(), Vec::new());
    for (labels, row) in rows {
        let (Some(metric), change) = (row.metrics[1], row.change) else { continue };
        let figure = Figure::of(metric).resolving(change.low, change.high);
        let direction = match (change.direction, change.difference()) {
            (_, None) if change.before == change.after => "",
            (_, None) => {
                if change.after.is_some() {
                    "appears"
                } else {
                    "gone"
                }
            }
            (_, Some(0.0)) if change.low == change.high => "none",
            (direction, _) => direction.map_or("", |direction| direction.name()),
        };
        let numbers = [
            figure.value(change.before),
            figure.value(change.after),
            figure.brief().signed(change.difference()),
            figure.brief().interval(change.low, change.high).into(),
        ];
        table.add(labels.iter().map(String::as_str).chain([direction]), numbers);
        let counted = [0, 1].map(|side| Some(policy.results[side].share(row.metrics[side]?.only_those_who()?)));
        if let [Some(before), Some(after)] = counted
            && before.min(after) < 1.0
            && !metric.is_among_reached()
        {
            partial.push(format!("`{}` ({} count before, {} after)", row.name, percent(before), percent(after)));
        }
        if let ([Some(Metric::Stat(Series::Time(before, _), _)), Some(Metric::Stat(Series::Time(id, _), _))], None) =
            (row.metrics, change.difference())
        {
            let shares =
                [(0, before), (1, id)].map(|(side, id)| percent(policy.results[side].share(Fact::Reached(id))));
            missed.push(format!("`{}` ({} before, {} after)", after.milestones[id].name, shares[0], shares[1]));
        }
    }
    missed.dedup();
    let note =
        (!missed.is_empty()).then(|| Block::Note(format!("Fewer than half reach {}.", some_of(missed, 4, "and"))));
    let partial = (!partial.is_empty()).then(|| {
        Block::Note(format!("An average leaves out the players who never got there: {}.", some_of(partial, 4, "and")))
    });
    noted(table, note.into_iter().chain(partial))
}
