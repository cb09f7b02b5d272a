//! `compare.html`, and the charts of its workbook.

use super::curves::curves;
use crate::model::{Game, MetricNames, Topic};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Mark, Plot, Row};
use crate::report::clocks::Clocks;
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast, section};
use crate::report::questions::Question;
use crate::report::text::tables::titled;
use crate::report::text::{compare as text, rare};
use crate::study::compare::{ComparedPolicy, Comparison, SIDES};
use crate::words::Number;

const MOST_CURVES: usize = 8;
const MOST_CHANGES: usize = 20;

pub fn page(games: [&Game; 2], comparison: &Comparison) -> Document {
    let (after, names_before, questions) = (games[1], MetricNames::of(games[0]), questions(games[1]));
    let of_policy = |policy: &ComparedPolicy| {
        let curves: Vec<Chart> =
            questions.iter().filter_map(|it| before_and_after(after, &names_before, policy, it)).collect();
        let mut body = Vec::from_iter((!curves.is_empty()).then(|| abreast(curves)));
        body.extend(differences(after, policy).map(Block::from));
        body.extend(text::other_changes(after, policy, MOST_CHANGES));
        section(&after.policies[policy.ids[1]].name, body)
    };
    let mut document = text::opening(games, comparison);
    let policies = text::policies(after, comparison);
    let headlines = policies.iter().flat_map(|it| titled(&after.policies[it.ids[1]].name, text::headline(after, it)));
    document.push(section("Headline", headlines.chain([text::method(comparison)]).collect()));
    document.push(section("Checks", text::verdicts::table(after, comparison)));
    document.extend(policies.into_iter().map(of_policy));
    document.push(section(rare::TITLE, text::rare_outcomes(games, comparison, rare::MOST_ON_A_PAGE)));
    document
}

pub fn charts([before, after]: [&Game; 2], comparison: &Comparison) -> Vec<Chart> {
    let (names_before, policies) = (&MetricNames::of(before), &text::policies(after, comparison));
    let of_question =
        |question| policies.iter().filter_map(move |it| before_and_after(after, names_before, it, &question));
    questions(after).into_iter().flat_map(of_question).collect()
}

/// Of several milestones, the last speaks for all.
fn questions(game: &Game) -> Vec<Question> {
    let of_topic = |topic| match topic {
        Topic::Finish => Some(Question::ending(game)),
        Topic::Milestones(ids) => Some(Question::about(game, *ids.last()?)),
        _ => None,
    };
    let asked: Vec<Question> = game.headline().into_iter().filter_map(of_topic).take(MOST_CURVES).collect();
    if asked.is_empty() { vec![Question::ending(game)] } else { asked }
}

fn before_and_after(
    after: &Game,
    names_before: &MetricNames,
    policy: &ComparedPolicy,
    question: &Question,
) -> Option<Chart> {
    let (id, clock) = (policy.ids[1], Clocks::new(after, policy.results.iter()).lead());
    let [earlier, later] = question.times_on_both_sides(after, names_before, policy, clock)?;
    let lines = [(SIDES[0], Colour::GREY, earlier), (SIDES[1], Colour::of(id), later)];
    let title = format!("{}: {}", question.title, after.policies[id].name);
    Some(curves(title, after, &lines, clock, &[])?.captioned(&question.title))
}

/// Each difference as a share of the value before, so that metrics in any unit fit one axis.
fn differences(after: &Game, policy: &ComparedPolicy) -> Option<Chart> {
    let mut widest = 0.0_f64;
    let row = |row: &crate::study::compare::Row| {
        let (change, before) = (row.change, row.change.before.map(f64::abs).filter(|&before| before > 0.0)?);
        let (difference, ends) = (
            change.difference()? / before,
            change.low.zip(change.high).map(|(low, high)| (low / before, high / before)),
        );
        widest = ends.map_or(widest, |(low, high)| widest.max(-low).max(high)).max(difference.abs());
        let colour = if change.is_clear() { Colour::of(policy.ids[1]) } else { Colour::GREY };
        let (low, high) = ends.unzip();
        let value = Number { signed: true, ..Number::percent(difference) }.into();
        Some(Row {
            label: row.name.clone(),
            marks: vec![(colour, Mark::Dot { at: Some(difference), low, high })],
            value,
        })
    };
    let headline = text::rows::headline(after, policy).0.into_iter().map(|(_, row)| row);
    let rows: Vec<Row> = headline.chain(text::rows::others(after, policy, MOST_CHANGES)).filter_map(row).collect();
    let reach = (1.1 * widest).min(2.0);
    let lowest = if after.measures.is_empty() { reach.min(1.0) } else { reach };
    (widest > 0.0).then(|| Chart {
        title: "Differences".into(),
        caption: "Differences, with their 95% intervals. Grey ones may be luck.".into(),
        scale: Axis::new("Change, as a share of the value before", -lowest, reach, Numbers::Shares),
        plot: Plot::Rows { legend: Vec::new(), rows, baseline: Some(0.0) },
    })
}
