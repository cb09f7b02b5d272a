//! Stocks and variables over time.

use crate::model::{Clock, Quantity};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Dots, Line, Point};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast};
use crate::report::{PolicyResults, RunReport};
use crate::study::stocks::{MOST_FOLLOWED, StockBands};
use crate::words::counted;

/// Completes "Stocks are …".
pub fn method(report: RunReport, stocks: &[StockBands]) -> String {
    let sample = counted(stocks.first().map_or(0, |first| first.sample), "playthrough");
    let moments = match report.lead_clock() {
        Clock::Days => "Each point is taken when a day's play is over",
        _ => "Each point pools the moments around it",
    };
    format!(
        "the median, with a band from p10 to p90, of those still playing in a sample of {sample} for each policy. {moments}, and the lines stop when three quarters have ended."
    )
}

pub fn variables(report: RunReport, stocks: &[StockBands]) -> Document {
    let variables = &report.game.variables;
    if variables.is_empty() {
        return Vec::new();
    }
    let charts = variables.iter_enumerated().take(MOST_FOLLOWED).map(|(id, variable)| {
        chart(format!("{} over time", variable.name), report, Quantity::Variable(id), stocks).captioned(&variable.name)
    });
    let more = variables.len().saturating_sub(MOST_FOLLOWED);
    let rest = (more > 0).then(|| Block::Note(format!("Not drawn: {}.", counted(more, "more variable"))));
    [Block::Note(format!("Each line is {}", method(report, stocks))), abreast(charts)].into_iter().chain(rest).collect()
}

/// `stocks` has an entry for each policy.
pub fn chart(title: String, report: RunReport, quantity: Quantity, stocks: &[StockBands]) -> Chart {
    let point = |(x, [low, median, high]): (f64, [f64; 3])| Point { x, y: Some(median), band: Some((low, high)) };
    let line = |(policy, stocks): (PolicyResults, &StockBands)| {
        let points = stocks.of(quantity).map(point).collect();
        Line { name: policy.name.into(), colour: Colour::of(policy.id), points, dots: Dots::None }
    };
    let moments = stocks.iter().flat_map(|stocks| stocks.of(quantity));
    let x = Axis::of_time(report.game, report.lead_clock(), moments.clone().map(|(time, _)| time).fold(0.0, f64::max));
    let (unit, numbers) =
        if let Quantity::Stock(_) = quantity { ("Units in stock", Numbers::Whole) } else { ("Value", Numbers::Any) };
    let scale = Axis::around(unit, moments.flat_map(|(_, band)| band), numbers);
    Chart::of_lines(title, x, scale, report.policies().zip(stocks).map(line).collect())
}
