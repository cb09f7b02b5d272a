//! The players' curves over the model's, and the knobs' ranges.

use crate::model::{Game, Series};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Dots, Line, Mark, Point, Row};
use crate::report::clocks::axis_title;
use crate::report::colour::Colour;
use crate::study::fit::{ColumnFit, CurvePoint, Fit, FittedKnob, Subject};
use crate::words::Number;

const MOST_CURVES: usize = 12;

/// For a workbook.
pub fn charts(game: &Game, fit: &Fit) -> Vec<Chart> {
    ranges(fit).into_iter().chain(curves(game, fit)).collect()
}

/// Of the columns that the scenario as it stands fits worst, unless the fitted values leave others off.
pub fn curves(game: &Game, fit: &Fit) -> Vec<Chart> {
    let mut columns = Vec::from_iter(fit.before.columns.iter().zip(&fit.agreement().columns));
    columns.sort_by(|a, b| b.1.is_off.cmp(&a.1.is_off).then(b.0.distance.total_cmp(&a.0.distance)));
    let has_policies = columns.iter().any(|(column, _)| column.policy != columns[0].0.policy);
    let chart = |(before, last): (&ColumnFit, &ColumnFit)| {
        let (Subject::Values(series), [first, .., end]) = (last.subject, &last.curve[..]) else { return None };
        let line = |name: &str, colour, column: &ColumnFit, point: fn(&CurvePoint) -> Point| Line {
            name: name.into(),
            colour,
            points: column.curve.iter().map(point).collect(),
            dots: Dots::None,
        };
        let was = fit.after.as_ref().map(|_| {
            line("Model as it stands", Colour::ORANGE, before, |it| Point { x: it.at, y: it.model, band: None })
        });
        let name =
            if fit.after.is_some() { "Fitted model, with what luck allows" } else { "Model, with what luck allows" };
        let model = line(name, Colour::BLUE, last, |it| Point { x: it.at, y: it.model, band: it.by_luck });
        let players = line("Players", Colour::INK, last, |it| Point { x: it.at, y: it.players, band: None });
        let (along, scale) = match series {
            Series::Time(_, clock) => (axis_title(game, clock), "Share who are there"),
            _ => (series.clock().map_or("Value".into(), |clock| axis_title(game, clock)), "Share at or below"),
        };
        let numbers =
            if last.curve.iter().all(|point| point.at.fract() == 0.0) { Numbers::Whole } else { Numbers::Any };
        let title = if has_policies { format!("{} for {}", last.name, last.policy) } else { last.name.clone() };
        let axes = (Axis::new(along, first.at, end.at, numbers), Axis { title: scale.into(), ..Axis::of_players() });
        Some(
            Chart::of_lines(&title, axes.0, axes.1, was.into_iter().chain([model, players]).collect()).captioned(title),
        )
    };
    columns.into_iter().filter_map(chart).take(MOST_CURVES).collect()
}

pub fn ranges(fit: &Fit) -> Option<Chart> {
    let row = |knob: &FittedKnob| {
        let place = |value: f64| Some((value - knob.allowed[0]) / (knob.allowed[1] - knob.allowed[0]));
        let fitted = Mark::Dot { at: place(knob.value), low: place(knob.low), high: place(knob.high) };
        let marks = vec![(Colour::GREY, Mark::Tick(place(knob.was))), (Colour::BLUE, fitted)];
        Row { label: knob.key.clone(), marks, value: Number::exact(knob.value).into() }
    };
    let legend = vec![("was".into(), Colour::GREY), ("fitted, in its 95% range".into(), Colour::BLUE)];
    let scale = Axis::new("Place among the values that the knob was allowed", 0.0, 1.0, Numbers::Shares);
    (!fit.knobs.is_empty())
        .then(|| Chart::of_rows("Knobs", scale, legend, fit.knobs.iter().map(row).collect()).captioned(""))
}
