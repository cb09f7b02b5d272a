//! `optimize.html`.

use maud::{Markup, html};

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars, swatches};

use super::page::{Section, blocks, page};
use crate::model::Game;
use crate::report::colour::Colour;
use crate::report::figures::Figure;
use crate::report::text::optimize as text;
use crate::study::optimize::{NAME, Optimization};
use crate::words::rounded;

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
    let (metric, all) = (found.goal.metric, text::standings(game, found));
    let row = |(place, &(name, value)): (usize, &(&str, Option<f64>))| {
        let colour = if place == 0 { Colour::BLUE } else { Colour::GREY };
        Row {
            label: name.into(),
            marks: Vec::from_iter(value.map(|to| (colour, Mark::Bar { from: 0.0, to, lane: 0, lanes: 1 }))),
            value: html! { (Figure::of(metric).value(value)) },
        }
    };
    let numbers = if metric.is_share() { Numbers::Shares } else { Numbers::Any };
    let axis = Axis::around(text::standings_title(game, found.goal), all.iter().filter_map(|it| it.1), numbers);
    html! { @if all.len() > 1 { figure { (bars(&axis, &all.iter().enumerate().map(row).collect::<Vec<_>>())) } } }
}

fn targets(game: &Game, found: &Optimization) -> Markup {
    let targets = text::targets(game, found, MOST_DIFFERENCES);
    let row = |&(name, means): &(&str, [f64; 2])| {
        let sides = [Colour::GREY, Colour::BLUE].into_iter().zip(means).enumerate();
        let marks = sides.map(|(lane, (colour, to))| (colour, Mark::Bar { from: 0.0, to, lane, lanes: 2 })).collect();
        Row { label: name.into(), marks, value: html! { (rounded(means[0])) " → " (rounded(means[1])) } }
    };
    let axis = Axis::around(text::targets_title(game), targets.iter().flat_map(|it| it.1), Numbers::Any);
    html! {
        @if !targets.is_empty() {
            figure {
                (swatches([(game.policies[found.start].name.as_str(), Colour::GREY), (NAME, Colour::BLUE)]))
                (bars(&axis, &targets.iter().map(row).collect::<Vec<_>>()))
            }
        }
    }
}
