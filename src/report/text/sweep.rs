//! A sweep as tables: a row for each point.

use std::collections::BTreeSet;

use super::checks::{named, verdict_cell};
use crate::model::{Game, Metric};
use crate::report::cell::Cell;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::{rest_note, shortened, shown_policies};
use crate::report::figures::{Figure, with_interval};
use crate::study::sweep::{Point, Reading, Sweep};
use crate::words::{counted, listed, percent, some_of, whole};

pub const MOST_METRICS: usize = 12;

pub fn opening(game: &Game, sweep: &Sweep) -> Document {
    let keys = listed(sweep.axes.iter().map(|axis| format!("`{}`", axis.key)), "and");
    let played = |of: fn(&Point) -> u64| sweep.points.iter().map(of).collect::<BTreeSet<u64>>();
    let (seeds, sizes) = (played(|point| point.seed), played(|point| point.playthroughs));
    let (least, most) = (sizes.first().copied().unwrap_or(0), sizes.last().copied().unwrap_or(0));
    let amount =
        if least == most { String::new() } else { format!("{} to ", whole(least)) } + &counted(most, "playthrough");
    let (seed, luck) = match seeds.len() {
        1 => ("seed", ", all with the same luck"),
        count if count == sweep.points.len() => ("seeds", ", each with its own luck"),
        _ => ("seeds", ". Only those with the same seed share their luck"),
    };
    let seeds = format!("{seed} {}", some_of(seeds, 5, "and"));
    let mut document =
        super::opening_with(format!("{}: sweep", game.name), &amount, &seeds, sweep.policies.len(), "sweep.csv");
    let points = counted(sweep.points.len(), "point");
    document.push(Block::Text(format!("{points} across {keys}{luck}. In brackets: 95% intervals.")));
    document.extend((!sweep.skipped.is_empty()).then(|| {
        Block::Alert(format!("The verdicts do not cover what --policy leaves out: {}.", named(game, &sweep.skipped)))
    }));
    document.extend(rest_note(sweep.metrics.len().saturating_sub(MOST_METRICS), "more metric", "sweep.csv"));
    document
}

/// Says so if the number leaves out players who missed its milestone.
pub fn left_out(reading: &Reading) -> String {
    reading
        .reached
        .filter(|&share| share < 1.0)
        .map(|share| format!(", {} got there", percent(share)))
        .unwrap_or_default()
}

fn cell(metric: Metric, reading: &Reading) -> Cell {
    let (value, left_out) = (with_interval(Figure::of(metric), reading.estimate), left_out(reading));
    if left_out.is_empty() { value } else { format!("{value}{left_out}").into() }
}

pub fn table(game: &Game, sweep: &Sweep, place: usize, most_rows: usize) -> Document {
    let metric: Metric = sweep.metrics[place];
    let has_checks = sweep.points.iter().any(|point| point.checks.is_some());
    let labels = sweep.axes.iter().map(|axis| axis.key.as_str()).chain(has_checks.then_some("checks"));
    let shown = shown_policies(game, sweep.policies.iter().copied());
    let mut table = Table::new(labels, shown.iter().map(|&policy| &game.policies[sweep.policies[policy]].name));
    for point in sweep.points.iter().take(most_rows) {
        let values =
            sweep.axes.iter().zip(&point.places).map(|(axis, &place)| Cell::from(shortened(&axis.values[place])));
        let readings = shown.iter().map(|&policy| cell(metric, &point.readings[policy][place]));
        table.add(values.chain(has_checks.then(|| point.checks.map(verdict_cell).unwrap_or_default())), readings);
    }
    let more = sweep.points.len().saturating_sub(most_rows);
    [Block::Table(table)].into_iter().chain(rest_note(more, "more point", "sweep.csv")).collect()
}

pub fn results(game: &Game, sweep: &Sweep) -> Document {
    let section =
        |(place, &metric)| [vec![Block::Heading(game.metric_name(metric))], table(game, sweep, place, 60)].concat();
    sweep.metrics.iter().take(MOST_METRICS).enumerate().flat_map(section).collect()
}
