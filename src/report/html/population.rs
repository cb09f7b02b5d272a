//! Who is still playing by day, and each mix beside its parts.

use maud::{Markup, html};

use super::axis::Axis;
use super::chart::{Chart, Colour, Shape, legend};
use super::curves::curves;
use super::page::blocks;
use super::progress::{checks_note, checks_on, legend_with};
use crate::metrics::Endings;
use crate::model::{Clock, Outcome, PolicyId};
use crate::report::clocks::units;
use crate::report::questions::Question;
use crate::report::steps::steps;
use crate::report::text::{endings, mixes};
use crate::report::{PolicyResults, RunReport};

/// Nothing without a calendar, or if every playthrough lasts to the last day.
pub fn retention(report: RunReport) -> Markup {
    let game = report.game;
    let all: Vec<_> = report.policies().map(|policy| (policy.id, policy.results.endings())).collect();
    let Some(playing) = still_playing(report, &all) else { return html! {} };
    let (checks, rest) = game.quit.map(|id| checks_on(report, &Question::about(game, id))).unwrap_or_default();
    let quits = all.iter().map(|&(id, endings)| (Colour::of(id), endings.times(Outcome::Quit, Clock::Days)));
    let quits = curves(game, &quits.collect::<Vec<_>>(), Clock::Days, &checks);
    let checks = if quits.is_some() { checks } else { Vec::new() };
    html! {
        (legend_with(report, &checks))
        div.figures {
            (playing)
            @if let Some(chart) = quits { figure { figcaption { "Have quit" } (chart.render("Share of players who have quit, by day")) } }
        }
        (checks_note(game, &checks, rest))
        (blocks(&endings::still_playing(report)))
    }
}

fn still_playing(report: RunReport, all: &[(PolicyId, Endings)]) -> Option<Markup> {
    let last_day = report.game.calendar.as_ref()?.max_days as f64;
    let lengths = all.iter().map(|&(id, endings)| (Colour::of(id), endings.lengths(Clock::Days)));
    let end = lengths.clone().filter_map(|(_, days)| days.max_without_stragglers()).reduce(f64::max)?;
    let x = Axis::of_time(report.game, Clock::Days, 1.04 * end);
    let line = |days| Shape::Line(steps(days, x.to).into_iter().map(|(day, ended)| (day, 1.0 - ended)).collect());
    let shapes = lengths.clone().map(|(colour, days)| (colour, line(days))).collect();
    let chart = Chart { x, y: Axis::of_players(), shapes, small: false };
    lengths.clone().any(|(_, days)| days.min() < Some(last_day)).then(|| {
        html! { figure { figcaption { "Still playing" } (chart.render("Share of players who are still playing, by day")) } }
    })
}

pub fn mixes(report: RunReport) -> Markup {
    html! { @for mix in mixes::mixes(report) { h3 { (mixes::title(mix)) } (parts(report, mix)) (blocks(&mixes::describe(report, mix))) } }
}

fn parts(report: RunReport, mix: PolicyResults) -> Markup {
    let Some(all) = mixes::taken_apart(report, mix) else { return html! {} };
    let (game, clock, question) = (report.game, report.lead_clock(), Question::ending(report.game));
    let lines: Vec<_> = all.iter().map(|&(id, part)| (Colour::of(id), question.times_among(part, clock))).collect();
    html! {
        (legend(all.iter().map(|&(id, _)| (game.policies[id].name.as_str(), Colour::of(id)))))
        div.figures {
            @if let Some(chart) = curves(game, &lines, clock, &[]) { figure {
                figcaption { (question.title) }
                (chart.render(&format!("{}: share of each part against {}", question.title, units(game, clock))))
            } }
            @if let Some(figure) = still_playing(report, &all) { (figure) }
        }
    }
}
