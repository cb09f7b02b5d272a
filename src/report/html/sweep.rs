//! `sweep.html`: a line for one varied value, and heat maps for more.

use maud::{Markup, html};

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars};
use super::chart::{Chart, Colour, Shape, heat, legend};
use super::page::{Section, blocks, page, part};
use crate::model::{Game, Metric, Series};
use crate::report::clocks::units;
use crate::report::excerpt::{excerpt, shown_policies};
use crate::report::figures::Figure;
use crate::report::text::sweep as text;
use crate::study::checks::Verdict;
use crate::study::sweep::{Point, Sweep};
use crate::words::{capitalised, counted, listed, one_line};

const MOST_MAPS: usize = 12;
const MOST_ROWS: usize = 400;
/// Drawn on the whole page: a point counts once for each metric and policy.
const MOST_READINGS: usize = 40_000;

pub fn sweep(game: &Game, sweep: &Sweep) -> String {
    let each_point = sweep.metrics.len().min(text::MOST_METRICS) * shown_policies(&sweep.policies).len();
    let (points, rest) = excerpt(&sweep.points, MOST_READINGS / each_point.max(1), "undrawn point", "sweep.csv");
    let section = |(place, &metric): (usize, &Metric)| {
        let view = View { game, sweep, points: &sweep.points[..points.len()], place, metric };
        let table = blocks(&text::table(game, sweep, place, MOST_ROWS.min(points.len())));
        Section::new(
            game.metric_name(metric),
            html! { (view.picture()) (blocks(rest.as_slice())) (part("The numbers", sweep.points.len() > 40, table)) },
        )
    };
    page(&text::opening(game, sweep), sweep.metrics.iter().take(text::MOST_METRICS).enumerate().map(section))
}

/// One metric of a sweep.
struct View<'a> {
    game: &'a Game,
    sweep: &'a Sweep,
    points: &'a [Point],
    place: usize,
    metric: Metric,
}

impl View<'_> {
    fn picture(&self) -> Markup {
        let estimates = self
            .points
            .iter()
            .flat_map(|point| shown_policies(&point.readings))
            .map(|readings| readings[self.place].estimate);
        let values = estimates.clone().filter_map(|estimate| estimate.value);
        let ends = estimates
            .filter(|estimate| estimate.value.is_some())
            .flat_map(|estimate| [estimate.low, estimate.value, estimate.high])
            .flatten();
        let (Some(least), Some(greatest)) = (values.clone().reduce(f64::min), values.reduce(f64::max)) else {
            return html! { p.alert { "This metric does not exist at any point, so there is nothing to draw." } };
        };
        let numbers = if self.metric.is_share() { Numbers::Shares } else { Numbers::Any };
        let axis = Axis::around(self.unit(), ends, numbers);
        match &self.sweep.axes[..] {
            [only] => match only.numbers.as_ref().filter(|numbers| numbers.len() > 1) {
                Some(numbers) => self.lines(numbers, axis),
                None => self.dots(&axis),
            },
            _ => self.heat_maps(least, greatest),
        }
    }

    fn unit(&self) -> String {
        capitalised(&match self.metric {
            Metric::Share(_) => "share of playthroughs".into(),
            Metric::Rate(_) => "share".into(),
            Metric::Stat(Series::Measure(_), _) => "value".into(),
            Metric::Stat(Series::Haul(_), _) => format!("units in one {}", self.game.words.raid),
            Metric::Stat(series, _) => {
                series.clock().map_or("in a playthrough", |clock| units(self.game, clock)).into()
            }
        })
    }

    fn policies(&self) -> impl Iterator<Item = (&str, Colour)> {
        shown_policies(&self.sweep.policies).iter().map(|&id| (self.game.policies[id].name.as_str(), Colour::of(id)))
    }

    fn lines(&self, numbers: &[f64], y: Axis) -> Markup {
        let mut points: Vec<(f64, &Point)> = numbers.iter().copied().zip(self.points).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut shapes = Vec::new();
        for (policy, (_, colour)) in self.policies().enumerate() {
            let estimates: Vec<_> =
                points.iter().map(|(x, point)| (*x, point.readings[policy][self.place].estimate)).collect();
            // The line breaks where the metric does not exist.
            for run in estimates.split(|(_, estimate)| estimate.value.is_none()) {
                let line: Vec<_> = run.iter().filter_map(|(x, estimate)| Some((*x, estimate.value?))).collect();
                shapes.push((
                    colour,
                    Shape::Band(
                        run.iter().filter_map(|(x, estimate)| Some((*x, estimate.low?, estimate.high?))).collect(),
                    ),
                ));
                shapes.extend(line.iter().filter(|_| line.len() <= 40).map(|&point| (colour, Shape::Dot(point))));
                shapes.push((colour, Shape::Line(line)));
            }
        }
        let key = &self.sweep.axes[0].key;
        let (from, to) = (points.first().map_or(0.0, |point| point.0), points.last().map_or(0.0, |point| point.0));
        let x =
            Axis::new(if key.chars().count() <= 44 { key.as_str() } else { "Varied value" }, from, to, Numbers::Any);
        html! {
            (legend(self.policies()))
            figure { figcaption { "Against " (key) ", with the 95% interval as a band" } (Chart { x, y, shapes, small: false }.render(&format!("Sweep of {key}"))) }
        }
    }

    fn dots(&self, axis: &Axis) -> Markup {
        let row = |policy: usize, colour, point: &Point| {
            let estimate = point.readings[policy][self.place].estimate;
            let marks = estimate
                .low
                .zip(estimate.high)
                .map(|(low, high)| Mark::Band(low, high))
                .into_iter()
                .chain(estimate.value.map(Mark::Dot));
            let value = html! { (Figure::of(self.metric).value(estimate.value)) };
            Row {
                label: one_line(&self.sweep.axes[0].values[point.places[0]]),
                marks: marks.map(|mark| (colour, mark)).collect(),
                value,
            }
        };
        html! {
            div.figures { @for (policy, (name, colour)) in self.policies().enumerate() {
                figure { figcaption { (name) } (bars(axis, &self.points.iter().map(|point| row(policy, colour, point)).collect::<Vec<_>>())) }
            } }
        }
    }

    /// The last two varied values span each map. Any earlier ones get a map for each of their combinations.
    fn heat_maps(&self, least: f64, greatest: f64) -> Markup {
        let [others @ .., down, across] = &self.sweep.axes[..] else { return html! {} };
        let maps = self.points.chunks(down.values.len() * across.values.len());
        let held = |map: &[Point]| {
            listed(
                others
                    .iter()
                    .zip(&map[0].places)
                    .map(|(axis, &place)| format!("{} = {}", axis.key, one_line(&axis.values[place]))),
                "and",
            )
        };
        let figure = Figure::of(self.metric);
        html! {
            p.note {
                "Down: " code { (down.key) } ". Across: " code { (across.key) } ". " (self.unit()) ", from " (figure.value(Some(least))) " (dark) to "
                (figure.value(Some(greatest))) " (light). A ✓ marks a point that passes the checks that were judged, and a * a number that leaves out players who never got there."
            }
            div.figures { @for map in maps.clone().take(MOST_MAPS) { @for (policy, (name, _)) in self.policies().enumerate() { figure {
                figcaption { (name) @if !others.is_empty() { ", at " (held(map)) } }
                div.scroll { table.heat {
                    tr { th {} @for value in &across.values { th { (one_line(value)) } } }
                    @for (value, row) in down.values.iter().zip(map.chunks(across.values.len())) {
                        tr { th { (one_line(value)) } @for point in row { (self.heat_cell(point, policy, least, greatest)) } }
                    }
                } }
            } } } }
            @if maps.len() > MOST_MAPS { p.note { "sweep.csv has " (counted(maps.len() - MOST_MAPS, "more combination")) "." } }
        }
    }

    fn heat_cell(&self, point: &Point, policy: usize, least: f64, greatest: f64) -> Markup {
        let reading = point.readings[policy][self.place];
        let scale = Axis::new("", least, greatest, Numbers::Any);
        let shade = |value: f64| heat(scale.place(value));
        html! {
            td style=[reading.estimate.value.map(shade)] {
                (Figure::of(self.metric).value(reading.estimate.value))
                @if !text::left_out(&reading).is_empty() { "*" }
                @if point.checks == Some(Verdict::Pass) { " ✓" }
            }
        }
    }
}
