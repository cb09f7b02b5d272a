//! The map of the economy: a picture for each policy on the page, and a table for each in the workbook.

mod actors;
mod streams;

use self::streams::{Maps, maps};
use crate::model::Group;
use crate::report::RunReport;
use crate::report::cell::{Cell, Tone};
use crate::report::document::{Block, Document, PageBlock, Table};
use crate::report::map::{End, Map, Stock, Stream};
use crate::study::money::variables_in_prices;
use crate::words::{Number, counted, listed, percent, quoted, some_of};

pub const TITLE: &str = "Map of the economy";
const MOST_NAMED: usize = 40;

pub fn section(report: RunReport) -> Document {
    let legend = "It reads from left to right, in units of an average playthrough. Stocks have different units, so \
        each is drawn equally wide, and a band's width is its share of its own stock. Point at a band for that share.";
    let has_several = report.policies().nth(1).is_some();
    compose(report, legend, |place, policy, map| {
        let body = waste(&map).into_iter().chain([PageBlock::Map(map.clone()).into()]).chain(others(&map)).collect();
        if has_several { vec![PageBlock::Folded { title: policy.into(), body, open: place == 0 }.into()] } else { body }
    })
}

pub fn sheet(report: RunReport) -> Document {
    let legend = "Units are those of an average playthrough. A share is of all that passed through that stock.";
    let body = compose(report, legend, |_, policy, map| {
        [Block::Heading(policy.into())].into_iter().chain(waste(&map)).chain([Block::Table(table(&map))]).collect()
    });
    if body.is_empty() { body } else { [vec![Block::Title(TITLE.into())], body].concat() }
}

/// Nothing at all where nothing flows. `show` also gets the policy's place among those with a map.
fn compose(report: RunReport, legend: &str, show: impl Fn(usize, &str, Map) -> Document) -> Document {
    let Maps { each, left_out } = maps(report);
    let (drawn, empty): (Vec<_>, Vec<_>) = each.into_iter().partition(|(_, map)| !map.stocks.is_empty());
    if drawn.is_empty() {
        return Vec::new();
    }
    let without = listed(empty.iter().map(|(policy, _)| quoted(policy.name)), "or");
    let left_out = some_of(left_out.iter().map(quoted), MOST_NAMED, "and");
    let notes = [
        (!without.is_empty()).then(|| format!("None of these stocks moves for {without}.")),
        (!left_out.is_empty()).then(|| format!("Not shown: {left_out}. flows.csv has every resource.")),
        sampling(report),
    ];
    let shown = drawn.into_iter().enumerate().flat_map(|(place, (policy, map))| show(place, policy.name, map));
    [Block::Note(legend.into())].into_iter().chain(shown).chain(notes.into_iter().flatten().map(Block::Note)).collect()
}

fn sampling(report: RunReport) -> Option<String> {
    let sample = counted(report.run.money.values().next()?.sample, "playthrough");
    let (game, variables) = (report.game, variables_in_prices(report.game).into_iter());
    let variables = game.grouped(variables.filter(|&slot| !game.report.hides(game.layout.name(slot))));
    let names = some_of(variables.iter().map(Group::name).map(quoted), MOST_NAMED, "and");
    let caveat = "What a variable loses at its `max` is not counted.";
    (!names.is_empty()).then(|| format!("The flows of {names} come from a sample of {sample}. {caveat}"))
}

/// The largest share first.
fn waste(map: &Map) -> Option<Block> {
    let share = |stock: &Stock| Some(stock.share(stock.sinks.iter().find(|it| matches!(it.end, End::Waste))?));
    let mut wasted: Vec<_> = map.stocks.iter().filter_map(|stock| Some((share(stock)?, &stock.label))).collect();
    wasted.sort_by(|a, b| b.0.total_cmp(&a.0));
    let each = listed(wasted.iter().map(|(share, label)| format!("{} of `{label}`", percent(*share))), "and");
    (!each.is_empty()).then(|| Block::Text(format!("Of all that players start with and gain, caps waste {each}.")))
}

fn sides(stock: &Stock) -> impl Iterator<Item = (bool, &Stream)> {
    stock.sources.iter().map(|it| (true, it)).chain(stock.sinks.iter().map(|it| (false, it)))
}

fn others(map: &Map) -> Option<Block> {
    let mut sentences = Vec::new();
    for stock in &map.stocks {
        for (is_source, stream) in sides(stock).filter(|(_, it)| matches!(it.end, End::Others(_))) {
            let side = if is_source { "sources" } else { "sinks" };
            sentences.push(format!("The other {side} of `{}` are {}.", stock.label, stream.end.in_full()));
        }
    }
    (!sentences.is_empty()).then(|| Block::Note(sentences.join(" ")))
}

fn table(map: &Map) -> Table {
    let mut table = Table::new(["Stock", "Way", "From or to", "In exchange for"], ["Units", "Share"]);
    for stock in &map.stocks {
        for (place, (is_source, stream)) in sides(stock).enumerate() {
            let exchanged = match &stream.end {
                End::Actor(actor) if is_source => map.stocks_with(actor, |other| &other.sinks),
                End::Actor(actor) => map.stocks_with(actor, |other| &other.sources),
                _ => Vec::new(),
            };
            let tone = if matches!(stream.end, End::Waste) { Tone::Bad } else { Tone::Plain };
            let labels = [
                if place == 0 { stock.label.as_str().into() } else { Cell::default() },
                if is_source { "in" } else { "out" }.into(),
                Cell::toned(stream.end.in_full(), tone),
                listed(exchanged, "and").into(),
            ];
            let numbers = [Number::rounded(stream.units), Number::percent(stock.share(stream))];
            table.add(labels, numbers.map(|number| Cell::toned(number, tone)));
        }
    }
    table
}
