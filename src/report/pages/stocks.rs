//! Stocks and variables over time.

use crate::model::{Clock, Followed, Group, Named, Quantity, VariableId};
use crate::report::axis::{Axis, Numbers};
use crate::report::cell::Cell;
use crate::report::chart::{Chart, Dots, Line, Point};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, Table, abreast};
use crate::report::excerpt::{first_groups, named_excerpt, shortened};
use crate::report::members::{self, ON_A_PAGE};
use crate::report::{PolicyResults, RunReport};
use crate::study::stocks::{Band, MOST_FOLLOWED, StockBands};
use crate::words::{Number, counted};

const ELSEWHERE: &str = "a trace, or add a measure";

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

/// What `report.follow` names.
pub fn followed(report: RunReport, stocks: &[StockBands]) -> Document {
    let all = report.game.report.follow.iter().enumerate();
    let (shown, rest) = named_excerpt(all, MOST_FOLLOWED, |(_, it)| it.label.clone(), ELSEWHERE);
    if shown.is_empty() {
        return Vec::new();
    }
    let charts = shown.into_iter().map(|(place, Followed { label, .. })| {
        let bands = stocks.iter().map(|stocks| stocks.of_followed(place)).collect();
        over_time(format!("{label} over time"), report, bands, ("Value", Numbers::Any)).captioned(label)
    });
    [Block::Note(format!("Each line is {}", method(report, stocks))), abreast(charts)].into_iter().chain(rest).collect()
}

pub fn variables(report: RunReport, stocks: &[StockBands]) -> Document {
    let (game, mut document) = (report.game, Vec::new());
    let (shown, rest) = first_groups(game.shown(game.variables.indices()), MOST_FOLLOWED, ELSEWHERE);
    let of_variable = |id: VariableId| {
        let name = id.label_in(game);
        chart(format!("{name} over time"), report, Quantity::Variable(id), stocks).captioned(name)
    };
    let charts: Vec<Chart> = members::lone(&shown).into_iter().map(of_variable).collect();
    if !charts.is_empty() {
        document.extend([Block::Note(format!("Each line is {}", method(report, stocks))), abreast(charts)]);
    }
    if members::families(&shown).next().is_some() {
        let sample = counted(stocks.first().map_or(0, |first| first.sample), "playthrough");
        document.push(Block::Note(format!("Each member's value at the end, in a sample of {sample} for each policy:")));
    }
    let most = members::rows_for_each(&shown, ON_A_PAGE);
    document.extend(members::families(&shown).flat_map(|group| by_member(report, group, most, stocks)));
    document.extend(rest);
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
    [members::block(table)].into_iter().chain(members::left_out(group, rest, ELSEWHERE)).collect()
}

/// `stocks` has an entry for each policy.
pub fn chart(title: String, report: RunReport, quantity: Quantity, stocks: &[StockBands]) -> Chart {
    let unit =
        if let Quantity::Stock(_) = quantity { ("Units in stock", Numbers::Whole) } else { ("Value", Numbers::Any) };
    over_time(title, report, stocks.iter().map(|stocks| stocks.of(quantity)).collect(), unit)
}

fn over_time(
    title: String,
    report: RunReport,
    bands: Vec<Vec<(f64, Band)>>,
    (unit, numbers): (&str, Numbers),
) -> Chart {
    let point = |&(x, [low, median, high]): &(f64, Band)| Point { x, y: Some(median), band: Some((low, high)) };
    let line = |(policy, bands): (PolicyResults, &Vec<_>)| {
        let points = bands.iter().map(point).collect();
        Line { name: policy.name.into(), colour: Colour::of(policy.id), points, dots: Dots::None }
    };
    let moments = bands.iter().flatten();
    let x = Axis::of_time(report.game, report.lead_clock(), moments.clone().map(|it| it.0).fold(0.0, f64::max));
    let scale = Axis::around(unit, moments.flat_map(|&(_, band)| band), numbers);
    Chart::of_lines(title, x, scale, report.policies().zip(&bands).map(line).collect())
}
