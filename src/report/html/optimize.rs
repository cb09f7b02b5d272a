//! `optimize.html`.

use maud::{Markup, html};

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars, swatches};
use super::chart::Colour;
use super::page::{Section, blocks, page};
use crate::model::Game;
use crate::report::excerpt::shown_policies;
use crate::report::figures::Figure;
use crate::report::text::optimize as text;
use crate::study::optimize::{NAME, Optimization, Subject, Use};
use crate::words::{capitalised, rounded};

const MOST_DIFFERENCES: usize = 40;

pub fn optimize(game: &Game, found: &Optimization, max_gain: Option<f64>) -> String {
    let bodies = [
        blocks(&text::lines(game, found)),
        html! { (standings(game, found)) (blocks(&text::written(game, found))) },
        html! { (targets(game, found)) (blocks(&text::differences(game, found, MOST_DIFFERENCES))) },
    ];
    let sections = text::TITLES.into_iter().zip(bodies).map(|(title, body)| Section::new(title, body));
    page(&text::opening(game, found, max_gain), sections)
}

fn standings(game: &Game, found: &Optimization) -> Markup {
    let metric = found.goal.metric;
    let written = shown_policies(text::others(found)).iter();
    let written =
        written.map(|(id, contrast)| (game.policies[*id].name.as_str(), contrast.change.before, Colour::GREY));
    let all: Vec<_> = [(NAME, found.estimate.value, Colour::BLUE)].into_iter().chain(written).collect();
    let row = |&(name, value, colour): &(&str, Option<f64>, Colour)| Row {
        label: name.into(),
        marks: Vec::from_iter(value.map(|to| (colour, Mark::Bar { from: 0.0, to, lane: 0, lanes: 1 }))),
        value: html! { (Figure::of(metric).value(value)) },
    };
    let title =
        format!("{}: {} is better", game.metric_name(metric), if found.goal.maximize { "higher" } else { "lower" });
    let numbers = if metric.is_share() { Numbers::Shares } else { Numbers::Any };
    let axis = Axis::around(title, all.iter().filter_map(|(_, value, _)| *value), numbers);
    html! { @if all.len() > 1 { figure { (bars(&axis, &all.iter().map(row).collect::<Vec<_>>())) } } }
}

fn targets(game: &Game, found: &Optimization) -> Markup {
    let row = |it: &Use| {
        let Subject::Target(id) = it.subject else { return None };
        let sides = [Colour::GREY, Colour::BLUE].into_iter().zip(it.means).enumerate();
        let marks = sides.map(|(lane, (colour, to))| (colour, Mark::Bar { from: 0.0, to, lane, lanes: 2 })).collect();
        let value = html! { (rounded(it.means[0])) " → " (rounded(it.means[1])) };
        Some((Row { label: game.targets[id].name.clone(), marks, value }, it.means))
    };
    let (rows, means): (Vec<Row>, Vec<[f64; 2]>) =
        text::notable(found, MOST_DIFFERENCES).into_iter().filter_map(row).unzip();
    let title = format!("{} in an average playthrough", capitalised(&game.words.raids));
    html! {
        @if !rows.is_empty() {
            figure {
                (swatches([(game.policies[found.start].name.as_str(), Colour::GREY), (NAME, Colour::BLUE)]))
                (bars(&Axis::around(title, means.into_iter().flatten(), Numbers::Any), &rows))
            }
        }
    }
}
