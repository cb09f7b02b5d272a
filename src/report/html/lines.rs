//! Charts with two axes, as SVG. This is the only module that knows the chart library.
//!
//! Names stay out of the picture, in captions and legends, where a browser can wrap them.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::report::axis::Axis;
use crate::report::chart::{Dots, Line, Overlay};
use crate::report::colour::{Colour, PALETTE};

impl Colour {
    fn rgb(self) -> RGBColor {
        let [_, red, green, blue] = self.0.to_be_bytes();
        RGBColor(red, green, blue)
    }
}

/// A dash set by a style rule costs nothing, where the library would draw each dash on its own.
pub fn dash_rules() -> String {
    PALETTE
        .iter()
        .map(|&(colour, dash)| {
            format!("polyline[stroke=\"{}\"] {{ stroke-dasharray: {dash}; }}\n", Colour(colour).css())
        })
        .collect()
}

/// Round values along an axis.
pub fn ticks(axis: &Axis, most: usize) -> Vec<f64> {
    RangedCoordf64::from(range_of(axis)).key_points(most).into_iter().map(|tick| tick * axis.unit()).collect()
}

fn range_of(axis: &Axis) -> Range<f64> {
    axis.from / axis.unit()..axis.to / axis.unit()
}

/// More dots than this on one stretch of a line would hide it.
const MOST_DOTS: usize = 40;
/// The live page's style knows ghosts by this.
const GHOST_OPACITY: f64 = 0.25;

pub struct Lines<'a> {
    pub x: &'a Axis,
    pub y: &'a Axis,
    pub lines: &'a [Line],
    pub bounds: &'a [Vec<(f64, f64)>],
    pub overlay: &'a Overlay,
    /// For small multiples, which need larger letters for their size.
    pub small: bool,
}

impl Lines<'_> {
    /// `description` is for readers who cannot see it.
    pub fn render(&self, description: &str) -> Markup {
        let mut svg = String::new();
        match self.draw(&mut svg) {
            Ok(spots) => {
                let svg = compact(&svg).replace("</svg>", &(spots.into_string() + "</svg>"));
                html! { div role="img" aria-label=(description) { (PreEscaped(svg)) } }
            }
            Err(error) => html! { p.note { "This chart could not be drawn: " (error) } },
        }
    }

    /// Drawn at twice the size that it is shown at, since the library rounds to whole pixels. Gives the spots, which it cannot draw.
    fn draw(&self, svg: &mut String) -> Result<Markup, Box<dyn std::error::Error>> {
        let (size, labels) = if self.small { ((440, 330), 4) } else { ((900, 520), 7) };
        let area = SVGBackend::with_string(svg, size).into_drawing_area();
        let longest =
            |axis: &Axis| ticks(axis, labels).into_iter().map(|tick| axis.label(tick).len() as u32).max().unwrap_or(1);
        let mut chart = ChartBuilder::on(&area)
            .margin_top(16)
            .margin_right(10 + 8 * longest(self.x))
            .x_label_area_size(82)
            .y_label_area_size(56 + 17 * longest(self.y))
            .build_cartesian_2d(range_of(self.x), range_of(self.y))?;
        let font = || ("sans-serif", 33).into_font().color(&RGBColor(0x56, 0x60, 0x70));
        chart
            .configure_mesh()
            .x_labels(if longest(self.x) > if self.small { 4 } else { 6 } { labels * 2 / 3 } else { labels })
            .y_labels(labels)
            .max_light_lines(0)
            .bold_line_style(RGBColor(0xe6, 0xe9, 0xee).stroke_width(2))
            .axis_style(Colour::GREY.rgb().stroke_width(2))
            .x_label_formatter(&|&value| self.x.label(value * self.x.unit()))
            .y_label_formatter(&|&value| self.y.label(value * self.y.unit()))
            .x_desc(&self.x.title)
            .y_desc(&self.y.title)
            .label_style(font())
            .axis_desc_style(font())
            .draw()?;
        let scaled = |x: f64, y: f64| (x / self.x.unit(), y / self.y.unit());
        let stretches = || {
            self.lines.iter().flat_map(|line| line.points.split(|point| point.y.is_none()).map(move |it| (line, it)))
        };
        for ghost in &self.overlay.ghosts {
            let points = ghost.points.iter().filter_map(|point| Some(scaled(point.x, point.y?)));
            chart.draw_series(LineSeries::new(points, ghost.colour.rgb().mix(GHOST_OPACITY).stroke_width(9)))?;
        }
        // The bands go first, so that none covers a line.
        for (line, points) in stretches() {
            let spans = points.iter().filter_map(|point| Some((point.x, point.band?)));
            let lows = spans.clone().map(|(x, (low, _))| scaled(x, low));
            let outline: Vec<_> = lows.chain(spans.rev().map(|(x, (_, high))| scaled(x, high))).collect();
            chart.draw_series((!outline.is_empty()).then(|| Polygon::new(outline, line.colour.rgb().mix(0.16))))?;
        }
        for (line, points) in stretches() {
            let points: Vec<_> = points.iter().filter_map(|point| Some(scaled(point.x, point.y?))).collect();
            let dots = match line.dots {
                Dots::All if points.len() <= MOST_DOTS => points.len(),
                Dots::Last => 1,
                Dots::All | Dots::None => usize::from(points.len() == 1),
            };
            let colour = line.colour.rgb();
            chart.draw_series(points.iter().rev().take(dots).map(|&point| Circle::new(point, 7, colour.filled())))?;
            chart.draw_series(LineSeries::new(points, colour.stroke_width(4)))?;
        }
        for corners in self.bounds {
            let corners = corners.iter().map(|&(x, y)| scaled(x, y));
            chart.draw_series(LineSeries::new(corners, Colour::INK.rgb().stroke_width(4)))?;
        }
        let rings = self.overlay.rings.iter().filter(|&&((x, _), _)| x <= self.x.to);
        chart.draw_series(rings.map(|&((x, y), colour)| Circle::new(scaled(x, y), 7, colour.rgb().stroke_width(3))))?;
        area.present()?;
        Ok(html! { @for spot in &self.overlay.spots {
            @let (x, y) = chart.backend_coord(&scaled(spot.at.0, spot.at.1));
            circle.spot cx=(x) cy=(y) r="11" fill=(spot.colour.css()) data-label=(spot.label) data-token=(spot.token) {}
        } })
    }
}

/// Drops what a browser assumes anyway.
fn compact(svg: &str) -> String {
    [" xmlns=\"http://www.w3.org/2000/svg\"", " opacity=\"1\"", " font-family=\"sans-serif\"", "\n"]
        .iter()
        .fold(svg.into(), |svg: String, part| svg.replace(part, ""))
}

/// The style of a heat map's cell at a level from 0 to 1, on the viridis scale, which also reads in grey.
pub fn heat(level: f64) -> String {
    let RGBColor(red, green, blue) = ViridisRGB::get_color(level.clamp(0.0, 1.0));
    format!("background:#{red:02x}{green:02x}{blue:02x};color:{}", if level < 0.5 { "#fff" } else { "#000" })
}
