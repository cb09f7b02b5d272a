//! `optimize.html`, and the charts of its workbook.

use crate::model::Game;
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Mark, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, section};
use crate::report::figures::Figure;
use crate::report::text::optimize as text;
use crate::study::optimize::{NAME, Optimization};
use crate::words::{capitalised, rounded};

const MOST_DIFFERENCES: usize = 40;
const MOST_IN_A_WORKBOOK: usize = 12;

pub fn page(game: &Game, found: &Optimization, max_gain: Option<f64>) -> Document {
    let illustrated = |chart: Option<Chart>, text: Document| chart.map(Block::from).into_iter().chain(text).collect();
    let bodies = [
        text::lines(game, found),
        illustrated(standings(game, found), text::written(game, found)),
        illustrated(targets(game, found, MOST_DIFFERENCES), text::differences(game, found, MOST_DIFFERENCES)),
    ];
    let sections = text::TITLES.into_iter().zip(bodies).map(|(title, body)| section(title, body));
    text::opening(game, found, max_gain).into_iter().chain(sections).collect()
}

pub fn charts(game: &Game, found: &Optimization) -> Vec<Chart> {
    standings(game, found).into_iter().chain(targets(game, found, MOST_IN_A_WORKBOOK)).collect()
}

fn standings(game: &Game, found: &Optimization) -> Option<Chart> {
    let (metric, all) = (found.goal.metric, text::standings(game, found));
    let row = |(place, &(name, value)): (usize, &(&str, Option<f64>))| {
        let colour = if place == 0 { Colour::BLUE } else { Colour::GREY };
        Row { label: name.into(), marks: vec![(colour, Mark::Bar(value))], value: Figure::of(metric).value(value) }
    };
    let name = game.metric_name(metric);
    let title = format!("{name}: {} is better", if found.goal.maximize { "higher" } else { "lower" });
    let scale = Axis::around(name, all.iter().filter_map(|it| it.1), Numbers::of(metric));
    (all.len() > 1).then(|| Chart::of_rows(title, scale, Vec::new(), all.iter().enumerate().map(row).collect()))
}

fn targets(game: &Game, found: &Optimization, most: usize) -> Option<Chart> {
    let targets = text::targets(game, found, most);
    let legend = vec![(game.policies[found.start].name.clone(), Colour::GREY), (NAME.into(), Colour::BLUE)];
    let row = |&(name, means): &(&str, [f64; 2])| {
        let value = format!("{} → {}", rounded(means[0]), rounded(means[1])).into();
        Row { value, ..Row::of_bars(name, &legend, means.map(Some)) }
    };
    let rows: Vec<Row> = targets.iter().map(row).collect();
    let unit = format!("{} in an average playthrough", capitalised(&game.words.raids));
    let scale = Axis::around(unit, targets.iter().flat_map(|it| it.1), Numbers::Any);
    (!rows.is_empty()).then(|| Chart::of_rows("Where it plays differently", scale, legend, rows).captioned(""))
}
