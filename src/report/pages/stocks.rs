//! Stocks and variables over time.

use crate::model::{Clock, Group, Named, Quantity, VariableId};
use crate::report::axis::{Axis, Numbers};
use crate::report::cell::Cell;
use crate::report::chart::{Chart, Dots, Line, Point};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, Table, abreast};
use crate::report::excerpt::shortened;
use crate::report::members::{self, ON_A_PAGE};
use crate::report::{PolicyResults, RunReport};
use crate::study::stocks::{MOST_FOLLOWED, StockBands};
use crate::words::{Number, counted};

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
    let (game, mut document) = (report.game, Vec::new());
    let mut shown = game.grouped(game.variables.indices());
    let more = shown.split_off(shown.len().min(MOST_FOLLOWED)).len();
    let over_time = |id: VariableId| {
        let name = id.label_in(game);
        chart(format!("{name} over time"), report, Quantity::Variable(id), stocks).captioned(name)
    };
    let charts: Vec<Chart> = members::lone(&shown).into_iter().map(over_time).collect();
    if !charts.is_empty() {
        document.extend([Block::Note(format!("Each line is {}", method(report, stocks))), abreast(charts)]);
    }
    if members::families(&shown).next().is_some() {
        let sample = counted(stocks.first().map_or(0, |first| first.sample), "playthrough");
        document.push(Block::Note(format!("Each member's value at the end, in a sample of {sample} for each policy:")));
    }
    let most = members::rows_for_each(&shown, ON_A_PAGE);
    document.extend(members::families(&shown).flat_map(|group| by_member(report, group, most, stocks)));
    document.extend((more > 0).then(|| Block::Note(format!("Not drawn: {}.", counted(more, "more variable")))));
    document
}

fn by_member(report: RunReport, group: &Group<VariableId>, most: usize, stocks: &[StockBands]) -> Document {
    let mut table = Table::new([members::title(group)], members::columns(report, &["median", "p10 to p90"]));
    let (shown, rest) = members::split(group, most);
    for &id in shown {
        let cells = |stocks: &StockBands| match stocks.at_the_end(id).map(|band| band.map(Number::rounded)) {
            Some([low, median, high]) => [median.into(), format!("{low} to {high}").into()],
            None => <[Cell; 2]>::default(),
        };
        table.add([shortened(group.member(id))], stocks.iter().flat_map(cells));
    }
    [members::block(table)].into_iter().chain(members::left_out(group, rest, "a trace, or add a measure")).collect()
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
