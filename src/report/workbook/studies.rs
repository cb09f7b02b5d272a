//! The workbooks of the studies: each one's summary, with its charts.

use super::book::Book;
use super::plot::{Marks, Plot, Scale, Series};
use crate::metrics::Results;
use crate::model::{Game, MetricNames, PolicyId};
use crate::report::clocks::Clocks;
use crate::report::colour::Colour;
use crate::report::document::Document;
use crate::report::excerpt::shown_policies;
use crate::report::questions::Question;
use crate::report::text;
use crate::study::compare::{Comparison, SIDES};
use crate::study::optimize::{NAME, Optimization};
use crate::study::sensitivity::Sensitivity;
use crate::study::sweep::{Axis, Point, Sweep};
use crate::words::{listed, percent};

const MOST_BARS: usize = 12;
const MOST_LINES: usize = 8;
const MOST_POINTS: usize = 200;

pub fn compare<'a>(summary: Document, games: [&Game; 2], comparison: &Comparison) -> Book<'a> {
    let (after, names_before) = (games[1], &MetricNames::of(games[0]));
    let questions = Question::headlines(after);
    let plots = questions.iter().flat_map(|question| {
        shown_policies(&comparison.policies).iter().filter_map(move |policy| {
            let (id, clock) = (policy.ids[1], Clocks::new(after, policy.results.iter()).lead());
            let times = question.times_on_both_sides(after, names_before, policy, clock)?;
            let lines = [(SIDES[0], Colour::GREY, times[0]), (SIDES[1], Colour::of(id), times[1])];
            Plot::progress(format!("{}: {}", question.title, after.policies[id].name), after, clock, &lines)
        })
    });
    Book::new(summary).with_plots(plots)
}

/// Against the last varied value. With others, each policy has a chart, with a line for each of their combinations.
pub fn sweep<'a>(summary: Document, game: &Game, sweep: &Sweep) -> Book<'a> {
    let [others @ .., last] = &sweep.axes[..] else { return Book::new(summary) };
    let policies = || shown_policies(&sweep.policies).iter().map(|&id| (id, &game.policies[id].name)).enumerate();
    let groups = sweep.points.chunks(last.values.len());
    let held = |point: &Point| {
        let each = others.iter().zip(&point.places);
        listed(each.map(|(axis, &place)| format!("{} = {}", axis.key, axis.values[place])), "and")
    };
    let mut plots = Vec::new();
    for (place, &metric) in sweep.metrics.iter().enumerate().take(text::sweep::MOST_METRICS) {
        let series = |name: &str, colour, points: &[Point], policy: usize| {
            Series::new(name, colour, points.iter().map(|point| point.readings[policy][place].estimate.value))
        };
        let plot = |title, series| Plot {
            title,
            unit: game.metric_name(metric),
            scale: Scale::shares_if(metric.is_share()),
            marks: against(last, series),
        };
        let title = format!("{} against {}", game.metric_name(metric), last.key);
        if others.is_empty() {
            let lines = policies().map(|(policy, (id, name))| series(name, Colour::of(id), &sweep.points, policy));
            plots.push(plot(title, lines.collect()));
            continue;
        }
        let part =
            if groups.len() > MOST_LINES { format!(", {MOST_LINES} of {} lines", groups.len()) } else { String::new() };
        plots.extend(policies().map(|(policy, (_, name))| {
            let lines = groups.clone().take(MOST_LINES).enumerate();
            let lines = lines.map(|(line, points)| series(&held(&points[0]), Colour::nth(line), points, policy));
            plot(format!("{title}: {name}{part}"), lines.collect())
        }));
    }
    Book::new(summary).with_plots(plots)
}

/// Each series has a value for each of the axis's.
fn against(axis: &Axis, mut series: Vec<Series<Option<f64>>>) -> Marks {
    let Some(numbers) = axis.numbers.as_ref().filter(|numbers| numbers.len() > 1) else {
        series.iter_mut().for_each(|bar| bar.points.truncate(MOST_BARS));
        return Marks::Bars { labels: axis.values.iter().take(MOST_BARS).cloned().collect(), bars: series };
    };
    let line = |line: Series<Option<f64>>| {
        let mut points: Vec<_> = numbers.iter().copied().zip(line.points).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Series::new(&line.name, line.colour, points.into_iter().step_by(numbers.len().div_ceil(MOST_POINTS)))
    };
    Marks::Lines { along: axis.key.clone(), lines: series.into_iter().map(line).collect(), dotted: true }
}

pub fn sensitivity<'a>(summary: Document, game: &Game, found: &Sensitivity) -> Book<'a> {
    let tornado = |(policy, results): &(PolicyId, Results)| {
        let effects: Vec<_> = text::sensitivity::ranked(found, *policy).take(MOST_BARS).collect();
        results.value(found.metric).filter(|_| !effects.is_empty())?;
        let side =
            |side: usize, name, colour| Series::new(name, colour, effects.iter().map(|it| it.scaled_sides()[side]));
        let bars = vec![side(0, "number moved down", Colour::BLUE), side(1, "number moved up", Colour::ORANGE)];
        Some(Plot {
            title: format!("The largest effects of a move by {}: {}", percent(found.by), game.policies[*policy].name),
            unit: format!("Change in {}", game.metric_name(found.metric)),
            scale: Scale::shares_if(found.metric.is_share()),
            marks: Marks::Bars { labels: effects.iter().map(|effect| effect.input.key.clone()).collect(), bars },
        })
    };
    Book::new(summary).with_plots(shown_policies(&found.base).iter().filter_map(tornado))
}

pub fn optimize<'a>(summary: Document, game: &Game, found: &Optimization) -> Book<'a> {
    let (metric, standings) = (game.metric_name(found.goal.metric), text::optimize::standings(game, found));
    let standings = (standings.len() > 1).then(|| Plot {
        title: text::optimize::standings_title(game, found.goal),
        scale: Scale::shares_if(found.goal.metric.is_share()),
        marks: Marks::Bars {
            labels: standings.iter().map(|it| it.0.into()).collect(),
            bars: vec![Series::new(&metric, Colour::BLUE, standings.iter().map(|it| it.1))],
        },
        unit: metric,
    });
    let targets = text::optimize::targets(game, found, MOST_BARS);
    let side = |side: usize, name, colour| Series::new(name, colour, targets.iter().map(|it| Some(it.1[side])));
    let targets = (!targets.is_empty()).then(|| Plot {
        title: "Where it plays differently".into(),
        unit: text::optimize::targets_title(game),
        scale: Scale::Numbers,
        marks: Marks::Bars {
            labels: targets.iter().map(|it| it.0.into()).collect(),
            bars: vec![side(0, &game.policies[found.start].name, Colour::GREY), side(1, NAME, Colour::BLUE)],
        },
    });
    Book::new(summary).with_plots(standings.into_iter().chain(targets))
}
