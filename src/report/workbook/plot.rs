//! What a chart shows, apart from how a spreadsheet draws it.

use crate::model::{Clock, Game};
use crate::report::clocks::axis_title;
use crate::report::colour::Colour;
use crate::report::steps::steps;
use crate::stats::Distribution;

pub const MOST_PLOTS: usize = 48;

pub struct Plot {
    pub title: String,
    /// What the values are.
    pub unit: String,
    pub scale: Scale,
    pub marks: Marks,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Numbers,
    Shares,
    /// From 0 to 100%.
    Players,
}

impl Scale {
    pub fn shares_if(are_shares: bool) -> Self {
        if are_shares { Self::Shares } else { Self::Numbers }
    }
}

pub enum Marks {
    Lines { along: String, lines: Vec<Series<(f64, Option<f64>)>>, dotted: bool },
    Bars { labels: Vec<String>, bars: Vec<Series<Option<f64>>> },
}

pub struct Series<T> {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<T>,
}

impl<T> Series<T> {
    pub fn new(name: &str, colour: Colour, points: impl IntoIterator<Item = T>) -> Self {
        Self { name: name.into(), colour, points: points.into_iter().collect() }
    }
}

impl Plot {
    /// The least and the greatest of zero and the values.
    pub fn extent(&self) -> (f64, f64) {
        let values: Vec<f64> = match &self.marks {
            Marks::Lines { lines, .. } => {
                lines.iter().flat_map(|line| &line.points).filter_map(|point| point.1).collect()
            }
            Marks::Bars { bars, .. } => bars.iter().flat_map(|bar| &bar.points).flatten().copied().collect(),
        };
        values.into_iter().fold((0.0, 0.0), |(least, greatest), value| (value.min(least), value.max(greatest)))
    }

    /// The share of players who have got somewhere, against time. `None` if nobody did.
    pub fn progress(title: String, game: &Game, clock: Clock, times: &[(&str, Colour, Distribution)]) -> Option<Self> {
        Self::of_players(title, game, clock, times, |share| share)
    }

    /// `height` is given the share whose time has come.
    pub fn of_players(
        title: String,
        game: &Game,
        clock: Clock,
        times: &[(&str, Colour, Distribution)],
        height: fn(f64) -> f64,
    ) -> Option<Self> {
        let end = times.iter().filter_map(|(.., times)| times.max_without_stragglers()).reduce(f64::max)?;
        let line = |&(name, colour, times): &(&str, Colour, Distribution)| {
            Series::new(name, colour, steps(times, end).into_iter().map(|(time, share)| (time, Some(height(share)))))
        };
        let marks =
            Marks::Lines { along: axis_title(game, clock), lines: times.iter().map(line).collect(), dotted: false };
        Some(Self { title, unit: "Share of players".into(), scale: Scale::Players, marks })
    }
}
