//! `compare.html`.

use maud::{Markup, html};

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars};
use super::chart::{Colour, legend};
use super::curves::curves;
use super::page::{Section, blocks, page};
use crate::model::{Game, MetricNames};
use crate::report::clocks::Clocks;
use crate::report::excerpt::shown_policies;
use crate::report::questions::Question;
use crate::report::text::{compare as text, rare};
use crate::study::compare::{ComparedPolicy, Comparison};
use crate::words::percent;

const MOST_CHANGES: usize = 20;

pub fn compare(games: [&Game; 2], comparison: &Comparison) -> String {
    let names_before = MetricNames::of(games[0]);
    let section = |policy: &ComparedPolicy| {
        let body = html! {
            (before_and_after(games[1], &names_before, policy))
            (differences(games[1], policy))
            (blocks(&text::changes(games[1], policy, MOST_CHANGES)))
        };
        Section::new(&games[1].policies[policy.ids[1]].name, body)
    };
    let rare = Section::new(rare::TITLE, blocks(&text::rare_outcomes(games, comparison, rare::MOST_ON_A_PAGE)));
    page(
        &[text::opening(games, comparison), vec![text::method(comparison)]].concat(),
        shown_policies(&comparison.policies).iter().map(section).chain([rare]),
    )
}

fn before_and_after(after: &Game, names_before: &MetricNames, policy: &ComparedPolicy) -> Markup {
    let (colour, clock) = (Colour::of(policy.ids[1]), Clocks::new(after, policy.results.iter()).lead());
    let figure = |question: &Question| {
        let [earlier, later] = question.times_on_both_sides(after, names_before, policy, clock)?;
        let lines = [(Colour::GREY, earlier), (colour, later)];
        let chart = curves(after, &lines, clock, &[])?.render(&format!("{}, before and after", question.title));
        Some(html! { figure { figcaption { (question.title) } (chart) } })
    };
    let figures: Vec<Markup> = Question::headlines(after).iter().filter_map(figure).collect();
    html! { @if !figures.is_empty() { (legend([("before", Colour::GREY), ("after", colour)])) div.figures { @for figure in figures { (figure) } } } }
}

/// Each difference as a share of the value before, so that metrics in any unit fit one axis.
fn differences(after: &Game, policy: &ComparedPolicy) -> Markup {
    let mut widest = 0.0_f64;
    let row = |row: &crate::study::compare::Row| {
        let (change, before) = (row.change, row.change.before.map(f64::abs).filter(|&before| before > 0.0)?);
        let (difference, ends) = (
            change.difference()? / before,
            change.low.zip(change.high).map(|(low, high)| (low / before, high / before)),
        );
        widest = ends.map_or(widest, |(low, high)| widest.max(-low).max(high)).max(difference.abs());
        let colour = if change.is_clear() { Colour::of(policy.ids[1]) } else { Colour::GREY };
        let marks = ends
            .map(|(low, high)| Mark::Band(low, high))
            .into_iter()
            .chain([Mark::Dot(difference)])
            .map(|mark| (colour, mark));
        let value = html! { @if difference > 0.0 { "+" } (percent(difference)) };
        Some(Row {
            label: row.name.clone(),
            marks: [(Colour::INK, Mark::Tick(0.0))].into_iter().chain(marks).collect(),
            value,
        })
    };
    let rows: Vec<Row> = text::notable(after, policy, MOST_CHANGES).into_iter().filter_map(row).collect();
    let reach = (1.1 * widest).min(2.0);
    let lowest = if after.measures.is_empty() { reach.min(1.0) } else { reach };
    html! {
        @if widest > 0.0 { figure {
            figcaption { "Differences, with their 95% intervals. Grey ones may be luck." }
            (bars(&Axis::new("Change, as a share of the value before", -lowest, reach, Numbers::Shares), &rows))
        } }
    }
}
