//! `sweep.html`, with a line for one varied value and heat maps for more, and the charts of its workbook.

use crate::model::{Game, Metric, Series};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{self, Chart, Dots, HeatMap, Line, Mark, Row, Shaded};
use crate::report::clocks::units;
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, PageBlock, abreast, part, section};
use crate::report::excerpt::{MOST_POLICIES, excerpt, rest_note, shown_policies};
use crate::report::figures::Figure;
use crate::report::text::sweep as text;
use crate::stats::Estimate;
use crate::study::checks::Verdict;
use crate::study::sweep::{self, Point, Sweep};
use crate::words::{capitalised, listed, one_line};

const MOST_MAPS: usize = 12;
const MOST_ROWS: usize = 400;
/// Drawn on the whole page: a point counts once for each metric and policy.
const MOST_READINGS: usize = 40_000;
/// In one chart of a workbook.
const MOST_BARS: usize = 12;
const MOST_LINES: usize = 8;
const MOST_POINTS: usize = 200;

pub fn page(game: &Game, sweep: &Sweep) -> Document {
    let each_point = sweep.metrics.len().min(text::MOST_METRICS) * sweep.policies.len().min(MOST_POLICIES);
    let (points, rest) = excerpt(&sweep.points, MOST_READINGS / each_point.max(1), "undrawn point", "sweep.csv");
    let sections = View::all(game, sweep, &sweep.points[..points.len()]).map(|view| {
        let table = text::table(game, sweep, view.place, MOST_ROWS.min(points.len()));
        let body = [view.picture(), rest.as_slice().to_vec(), part("The numbers", sweep.points.len() > 40, table)];
        section(game.metric_name(view.metric), body.concat())
    });
    text::opening(game, sweep).into_iter().chain(sections).collect()
}

pub fn charts(game: &Game, sweep: &Sweep) -> Vec<Chart> {
    View::all(game, sweep, &sweep.points).flat_map(|view| view.workbook_charts()).collect()
}

/// One metric of a sweep.
struct View<'a> {
    game: &'a Game,
    sweep: &'a Sweep,
    points: &'a [Point],
    place: usize,
    metric: Metric,
}

/// The metric at each value of the last varied key.
struct Readings {
    name: String,
    colour: Colour,
    estimates: Vec<Estimate>,
}

impl<'a> View<'a> {
    fn all(game: &'a Game, sweep: &'a Sweep, points: &'a [Point]) -> impl Iterator<Item = Self> {
        let metrics = sweep.metrics.iter().take(text::MOST_METRICS).enumerate();
        metrics.map(move |(place, &metric)| Self { game, sweep, points, place, metric })
    }

    fn picture(&self) -> Document {
        let values = self.estimates().filter_map(|estimate| estimate.value);
        let (Some(least), Some(greatest)) = (values.clone().reduce(f64::min), values.reduce(f64::max)) else {
            return vec![Block::Alert("This metric does not exist at any point, so there is nothing to draw.".into())];
        };
        let [only] = &self.sweep.axes[..] else { return self.heat_maps(least, greatest) };
        if let Some(numbers) = numbers_of(only) {
            let caption = format!("Against {}, with the 95% interval as a band", only.key);
            let chart = self.lines(format!("Sweep of {}", only.key), only, numbers, &self.by_policy(), usize::MAX);
            return vec![chart.captioned(caption).into()];
        }
        vec![abreast(self.by_policy().into_iter().map(|it| self.rows(it.name.clone(), only, &[it], usize::MAX)))]
    }

    /// Against the last varied value. With others, each policy has a chart, with a line for each of their combinations.
    fn workbook_charts(&self) -> Vec<Chart> {
        let [others @ .., last] = &self.sweep.axes[..] else { return Vec::new() };
        let chart = |title, all: &[Readings]| match numbers_of(last) {
            Some(numbers) => self.lines(title, last, numbers, all, MOST_POINTS),
            None => self.rows(title, last, all, MOST_BARS),
        };
        let title = format!("{} against {}", self.game.metric_name(self.metric), last.key);
        if others.is_empty() {
            return vec![chart(title, &self.by_policy())];
        }
        let groups = self.points.chunks(last.values.len());
        let part =
            if groups.len() > MOST_LINES { format!(", {MOST_LINES} of {} lines", groups.len()) } else { String::new() };
        let of_policy = |(policy, name, _)| {
            let lines = groups.clone().take(MOST_LINES).enumerate();
            let lines = lines.map(|(line, it)| self.readings(held(others, &it[0]), Colour::nth(line), it, policy));
            chart(format!("{title}: {name}{part}"), &lines.collect::<Vec<_>>())
        };
        self.policies().map(of_policy).collect()
    }

    fn estimates(&self) -> impl Iterator<Item = Estimate> + Clone {
        self.policies()
            .flat_map(move |(policy, ..)| self.points.iter().map(move |it| it.readings[policy][self.place].estimate))
    }

    fn scale(&self) -> Axis {
        let ends = self.estimates().filter(|it| it.value.is_some()).flat_map(|it| [it.low, it.value, it.high]);
        Axis::around(self.unit(), ends.flatten(), Numbers::of(self.metric))
    }

    fn unit(&self) -> String {
        capitalised(&match self.metric {
            Metric::Share(_) => "share of playthroughs".into(),
            Metric::Rate(_) => "share".into(),
            Metric::Stat(Series::Measure(_) | Series::ReachedMeasure(_), _) => "value".into(),
            Metric::Stat(Series::Idle(_), _) => "share of slot time".into(),
            Metric::Stat(Series::Haul(_), _) => format!("units in one {}", self.game.words.raid),
            Metric::Stat(series, _) => {
                series.clock().map_or("in a playthrough", |clock| units(self.game, clock)).into()
            }
        })
    }

    /// Those that are shown, each with its place among a point's readings.
    fn policies(&self) -> impl Iterator<Item = (usize, &str, Colour)> + Clone {
        let (game, ids) = (self.game, &self.sweep.policies);
        let places = shown_policies(game, ids.iter().copied()).into_iter();
        places.map(move |place| (place, game.policies[ids[place]].name.as_str(), Colour::of(ids[place])))
    }

    fn readings(&self, name: String, colour: Colour, points: &[Point], policy: usize) -> Readings {
        Readings { name, colour, estimates: points.iter().map(|it| it.readings[policy][self.place].estimate).collect() }
    }

    fn by_policy(&self) -> Vec<Readings> {
        self.policies().map(|(policy, name, colour)| self.readings(name.into(), colour, self.points, policy)).collect()
    }

    /// A line is thinned to `most` points.
    fn lines(&self, title: String, varied: &sweep::Axis, numbers: &[f64], all: &[Readings], most: usize) -> Chart {
        let line = |readings: &Readings| {
            let point = |(&x, it): (&f64, &Estimate)| chart::Point { x, y: it.value, band: it.low.zip(it.high) };
            let mut points: Vec<_> = numbers.iter().zip(&readings.estimates).map(point).collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            let points = points.into_iter().step_by(numbers.len().div_ceil(most)).collect();
            Line { name: readings.name.clone(), colour: readings.colour, points, dots: Dots::All }
        };
        let drawn = numbers.iter().copied().take(self.points.len());
        let (from, to) = (drawn.clone().fold(f64::MAX, f64::min), drawn.fold(f64::MIN, f64::max));
        let key = if varied.key.chars().count() <= 44 { &varied.key } else { "Varied value" };
        Chart::of_lines(title, Axis::new(key, from, to, Numbers::Any), self.scale(), all.iter().map(line).collect())
    }

    /// Readings that are alone have their numbers written out, and need no legend.
    fn rows(&self, title: String, varied: &sweep::Axis, all: &[Readings], most: usize) -> Chart {
        let alone = if let [only] = all { Some(only) } else { None };
        let row = |(place, label): (usize, &String)| {
            let mark = |it: Estimate| Mark::estimate(it.value, it.low, it.high);
            Row {
                label: one_line(label),
                marks: all.iter().map(|it| (it.colour, mark(it.estimates[place]))).collect(),
                value: alone.map(|it| Figure::of(self.metric).value(it.estimates[place].value)).unwrap_or_default(),
            }
        };
        let legend = all.iter().filter(|_| alone.is_none()).map(|it| (it.name.clone(), it.colour)).collect();
        let rows = varied.values.iter().take(most.min(self.points.len())).enumerate().map(row).collect();
        Chart::of_rows(title, self.scale(), legend, rows)
    }

    /// The last two varied values span each map. Any earlier ones get a map for each of their combinations.
    fn heat_maps(&self, least: f64, greatest: f64) -> Document {
        let [others @ .., down, across] = &self.sweep.axes[..] else { return Vec::new() };
        let groups = self.points.chunks(down.values.len() * across.values.len());
        let (figure, scale) = (Figure::of(self.metric), Axis::new("", least, greatest, Numbers::Any));
        let cell = |point: &Point, policy: usize| {
            let reading = point.readings[policy][self.place];
            let partial = if text::left_out(&reading).is_empty() { "" } else { "*" };
            let passes = if point.checks == Some(Verdict::Pass) { " ✓" } else { "" };
            let value = reading.estimate.value;
            Shaded { text: format!("{}{partial}{passes}", figure.value(value)), shade: value.map(|it| scale.place(it)) }
        };
        let mut maps = Vec::new();
        for points in groups.clone().take(MOST_MAPS) {
            let at = if others.is_empty() { String::new() } else { format!(", at {}", held(others, &points[0])) };
            for (policy, name, _) in self.policies() {
                let rows =
                    points.chunks(across.values.len()).map(|row| row.iter().map(|it| cell(it, policy)).collect());
                let (columns, rows) = (across.values.clone(), down.values.iter().cloned().zip(rows).collect());
                maps.push(PageBlock::HeatMap(HeatMap { caption: format!("{name}{at}"), columns, rows }));
            }
        }
        let [least, greatest] = [least, greatest].map(|value| figure.value(Some(value)));
        let note = format!(
            "Down: `{}`. Across: `{}`. {}, from {least} (dark) to {greatest} (light). A ✓ marks a point that passes the \
             checks that were judged, and a * a number that leaves out players who never got there.",
            down.key,
            across.key,
            self.unit()
        );
        let rest = rest_note(groups.len().saturating_sub(MOST_MAPS), "more combination", "sweep.csv");
        [Block::Note(note), abreast(maps)].into_iter().chain(rest).collect()
    }
}

/// `None` unless they can span an axis.
fn numbers_of(varied: &sweep::Axis) -> Option<&[f64]> {
    varied.numbers.as_deref().filter(|numbers| numbers.len() > 1)
}

/// Such as `a = 1 and b = 2`.
fn held(varied: &[sweep::Axis], point: &Point) -> String {
    let each = varied.iter().zip(&point.places);
    listed(each.map(|(axis, &place)| format!("{} = {}", axis.key, one_line(&axis.values[place]))), "and")
}
