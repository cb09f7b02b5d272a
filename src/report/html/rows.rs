//! Charts with a labelled row for each thing, in plain HTML, so that long names wrap and nothing overlaps.

use maud::{Markup, html};

use super::lines::ticks;
use super::text::{breakable, cell};
use crate::report::axis::Axis;
use crate::report::chart::{Mark, Row};
use crate::report::colour::Colour;

pub fn render(axis: &Axis, rows: &[Row], baseline: Option<f64>) -> Markup {
    let ticks = ticks(axis, 5);
    let lanes = rows.iter().map(|row| lanes(row, baseline)).max();
    html! {
        div.bars style=[lanes.filter(|&lanes| lanes > 2).map(|lanes| format!("--height:{:.1}rem", 0.45 * lanes as f64))] {
            @for row in rows {
                span { (breakable(&row.label)) }
                div.track { @for &tick in &ticks { i.rule style=(left(axis, tick)) {} } (marks(axis, row, baseline)) }
                span.value { (cell(&row.value)) }
            }
            span {}
            div.ticks { @for &tick in &ticks { span style=(left(axis, tick)) { (axis.label(tick)) } } }
            span {}
            span.unit { (axis.title) }
        }
    }
}

fn left(axis: &Axis, value: f64) -> String {
    format!("left:{:.1}%", 100.0 * axis.place(value))
}

fn bars(row: &Row) -> impl Iterator<Item = (Colour, Option<f64>)> {
    row.marks
        .iter()
        .filter_map(|&(colour, mark)| if let Mark::Bar(length) = mark { Some((colour, length)) } else { None })
}

/// Each bar has its own, but two changes share one unless they push the same way.
fn lanes(row: &Row, baseline: Option<f64>) -> usize {
    let all_push = |way: f64| bars(row).all(|(_, length)| length.is_some_and(|length| way * length > 0.0));
    if baseline.is_none() || all_push(1.0) || all_push(-1.0) { bars(row).count().max(1) } else { 1 }
}

/// From the back to the front: bars, bands, ticks and dots.
fn marks(axis: &Axis, row: &Row, baseline: Option<f64>) -> Markup {
    let stretch = |from: f64, to: f64, lane: usize, lanes: usize| {
        let (width, height) = (100.0 * (axis.place(to) - axis.place(from)).abs(), 64.0 / lanes as f64);
        let top = 18.0 + lane as f64 * height;
        format!("{};width:{width:.1}%;top:{top:.1}%;height:{height:.1}%", left(axis, from.min(to)))
    };
    let (start, lanes) = (baseline.unwrap_or(0.0), lanes(row, baseline));
    let bars = bars(row).enumerate().filter_map(|(lane, (colour, length))| {
        Some(("bar", colour, stretch(start, start + length?, lane % lanes, lanes)))
    });
    let mut ticks = Vec::from_iter(baseline.map(|value| ("tick", Colour::INK, left(axis, value))));
    let (mut bands, mut dots) = (Vec::new(), Vec::new());
    // Where there is a tick for each bar, it keeps to that bar's lane.
    let is_a_tick = |&&(_, mark): &&(Colour, Mark)| matches!(mark, Mark::Tick(_));
    let has_one_each = lanes > 1 && row.marks.iter().filter(is_a_tick).count() == lanes;
    for (lane, &(colour, mark)) in row.marks.iter().filter(is_a_tick).enumerate() {
        let place = |at| if has_one_each { stretch(at, at, lane, lanes) } else { left(axis, at) };
        ticks.extend(mark.value().map(|at| ("tick", colour, place(at))));
    }
    for &(colour, mark) in &row.marks {
        match mark {
            Mark::Bar(_) | Mark::Tick(_) => {}
            Mark::Dot { at, low, high } => {
                let class = if high.is_some() { "band" } else { "open" };
                bands.extend(low.map(|low| (class, colour, stretch(low, high.unwrap_or(axis.to), 0, 1))));
                dots.extend(at.map(|at| ("dot", colour, left(axis, at))));
            }
        }
    }
    let all = bars.chain(bands).chain(ticks).chain(dots);
    html! { @for (class, colour, place) in all { i class=(class) style={ (place) ";--colour:" (colour.css()) } {} } }
}
