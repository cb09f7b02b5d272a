//! What a picture shows, apart from how a page or a spreadsheet draws it.

use super::axis::Axis;
use super::cell::Cell;
use super::colour::Colour;
use super::sentence::Sentence;

/// Names, each with its colour.
pub type Legend = Vec<(String, Colour)>;

#[derive(Clone, Debug)]
pub struct Chart {
    /// For where it stands alone: in a workbook, or read aloud.
    pub title: String,
    /// For a page, whose headings say the rest. It may be empty.
    pub caption: String,
    /// Of the values.
    pub scale: Axis,
    pub plot: Plot,
}

#[derive(Clone, Debug)]
pub enum Plot {
    Lines {
        along: Axis,
        lines: Vec<Line>,
        /// Those of checks, each as the corners of a line.
        bounds: Vec<Vec<(f64, f64)>>,
    },
    Rows {
        /// Each row has a mark for each entry. Without any, it has one mark.
        legend: Legend,
        rows: Vec<Row>,
        /// For a chart of changes: the value at which nothing changes.
        baseline: Option<f64>,
    },
}

#[derive(Clone, Debug)]
pub struct Line {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<Point>,
    pub dots: Dots,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    /// The line breaks where there is none.
    pub y: Option<f64>,
    pub band: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dots {
    None,
    Last,
    All,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub label: String,
    pub marks: Vec<(Colour, Mark)>,
    /// Written beside the marks.
    pub value: Cell,
}

#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// Its length, from the baseline or from zero.
    Bar(Option<f64>),
    Tick(Option<f64>),
    /// In a band, which fades out if it has no `high` end.
    Dot {
        at: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
    },
}

impl Chart {
    pub fn of_lines(title: impl Into<String>, along: Axis, scale: Axis, lines: Vec<Line>) -> Self {
        Self {
            title: title.into(),
            caption: String::new(),
            scale,
            plot: Plot::Lines { along, lines, bounds: Vec::new() },
        }
    }

    /// Its title is its caption too.
    pub fn of_rows(title: impl Into<String>, scale: Axis, legend: Legend, rows: Vec<Row>) -> Self {
        let title = title.into();
        Self { caption: title.clone(), title, scale, plot: Plot::Rows { legend, rows, baseline: None } }
    }

    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    pub fn legend(&self) -> Legend {
        match &self.plot {
            Plot::Lines { lines, .. } => lines.iter().map(|line| (line.name.clone(), line.colour)).collect(),
            Plot::Rows { legend, .. } => legend.clone(),
        }
    }
}

impl Line {
    pub fn through(name: &str, colour: Colour, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().map(|(x, y)| Point { x, y: Some(y), band: None }).collect();
        Self { name: name.into(), colour, points, dots: Dots::None }
    }
}

impl Row {
    /// A bar for each entry of the legend.
    pub fn of_bars(label: &str, legend: &Legend, lengths: impl IntoIterator<Item = Option<f64>>) -> Self {
        let marks = legend.iter().zip(lengths).map(|(&(_, colour), length)| (colour, Mark::Bar(length))).collect();
        Self { label: label.into(), marks, value: Cell::default() }
    }
}

impl Mark {
    /// A dot whose band needs both of its ends.
    pub fn estimate(at: Option<f64>, low: Option<f64>, high: Option<f64>) -> Self {
        Self::Dot { at, low: high.and(low), high }
    }

    pub fn value(self) -> Option<f64> {
        let (Self::Bar(value) | Self::Tick(value) | Self::Dot { at: value, .. }) = self;
        value
    }
}

/// A game's grid, row by row.
#[derive(Clone, Debug)]
pub struct Board {
    pub caption: String,
    pub colour: Colour,
    pub rows: Vec<Vec<Shaded<Vec<Sentence>>>>,
}

#[derive(Clone, Debug)]
pub struct HeatMap {
    pub caption: String,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Shaded<String>>)>,
}

#[derive(Clone, Debug)]
pub struct Shaded<T> {
    pub text: T,
    /// From 0 to 1.
    pub shade: Option<f64>,
}

/// What `sim live` adds to a chart of lines.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// The lines as they were before, drawn faintly behind.
    pub ghosts: Vec<Line>,
    /// Points on the curves of real players.
    pub rings: Vec<((f64, f64), Colour)>,
    pub spots: Vec<Spot>,
}

/// A point on a line that can be chosen.
#[derive(Clone, Debug)]
pub struct Spot {
    pub at: (f64, f64),
    pub colour: Colour,
    pub label: String,
    /// What the page sends back when it is chosen.
    pub token: String,
}
