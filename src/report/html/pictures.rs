//! Charts with their captions and legends, boards and heat maps.

use std::mem::discriminant;

use maud::{Markup, html};

use super::lines::{Lines, heat};
use super::rows;
use super::text::sentence;
use crate::report::chart::{Board, Chart, HeatMap, Overlay, Plot};
use crate::report::colour::Colour;
use crate::words::one_line;

pub fn figure(chart: &Chart, legend: Markup, small: bool) -> Markup {
    figure_with(chart, &Overlay::default(), legend, small)
}

pub fn figure_with(chart: &Chart, overlay: &Overlay, legend: Markup, small: bool) -> Markup {
    let picture = match &chart.plot {
        Plot::Lines { along, lines, bounds } => {
            Lines { x: along, y: &chart.scale, lines, bounds, overlay, small }.render(&chart.title)
        }
        Plot::Rows { rows, baseline, .. } => rows::render(&chart.scale, rows, *baseline),
    };
    html! { figure { @if !chart.caption.is_empty() { figcaption { (chart.caption) } } (legend) (picture) } }
}

pub fn share_a_legend(charts: &[&Chart]) -> bool {
    let look = |chart: &Chart| (discriminant(&chart.plot), chart.legend());
    charts.windows(2).all(|pair| look(pair[0]) == look(pair[1]))
}

/// Of charts that share it.
pub fn legend(charts: &[&Chart]) -> Markup {
    let Some(first) = charts.first() else { return html! {} };
    let has_bounds = charts.iter().any(|chart| matches!(&chart.plot, Plot::Lines { bounds, .. } if !bounds.is_empty()));
    let mut entries = first.legend();
    entries.extend(has_bounds.then(|| ("a check's bounds".into(), Colour::INK)));
    let sample = |colour: Colour| match first.plot {
        Plot::Lines { .. } => html! {
            svg viewBox="0 0 70 10" aria-hidden="true" { polyline points="0,5 70,5" stroke=(colour.css()) stroke-width="6" {} }
        },
        Plot::Rows { .. } => html! { span.swatch style={ "background:" (colour.css()) } {} },
    };
    html! { @if !entries.is_empty() { p.legend { @for (name, colour) in entries { span { (sample(colour)) (name) } } } } }
}

pub fn board(board: &Board) -> Markup {
    let style = |shade: f64| format!("background:{}{:02x}", board.colour.css(), (16.0 + 100.0 * shade) as u8);
    html! { figure {
        figcaption { (board.caption) }
        div.scroll { table.board { @for row in &board.rows { tr { @for square in row {
            td.free[square.shade.is_none()] style=[square.shade.map(style)] {
                @for (place, line) in square.text.iter().enumerate() { @if place > 0 { br; } (sentence(line)) }
            }
        } } } } }
    } }
}

pub fn heat_map(map: &HeatMap) -> Markup {
    html! { figure {
        figcaption { (map.caption) }
        div.scroll { table.heat {
            tr { th {} @for title in &map.columns { th { (one_line(title)) } } }
            @for (title, cells) in &map.rows {
                tr { th { (one_line(title)) } @for cell in cells { td style=[cell.shade.map(heat)] { (cell.text) } } }
            }
        } }
    } }
}
