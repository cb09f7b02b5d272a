//! Each resource: where it comes from, where it goes, and its stock over time.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars, swatches};
use super::chart::{Colour, legend};
use super::page::{blocks, part, table};
use super::stocks;
use crate::metrics::MeanFlow;
use crate::model::{Column, Counter, Game, Metric, Party, Quantity, ResourceId, Series, Stat};
use crate::report::RunReport;
use crate::report::excerpt::excerpt;
use crate::report::text::tables::{cells, side_by_side};
use crate::study::stocks::{MOST_FOLLOWED, StockBands};
use crate::words::{Number, counted};

const UNFOLDED: usize = 6;
const MOST_FLOWS: usize = 8;

/// `stocks` has an entry for each policy.
pub fn section(report: RunReport, stocks: &[StockBands]) -> Markup {
    let game = report.game;
    let flows: Vec<Vec<MeanFlow>> = report.policies().map(|policy| policy.results.flows(game)).collect();
    let (shown, rest) = excerpt(game.resources.iter_enumerated(), MOST_FOLLOWED, "more resource", "flows.csv");
    html! {
        @if !shown.is_empty() { p.note { "Flows are means over all playthroughs. Stocks are " (stocks::method(report, stocks)) } }
        @for (id, resource) in shown {
            (part(&resource.name, id.index() >= UNFOLDED, self::resource(report, id, &flows, stocks)))
        }
        (blocks(rest.as_slice()))
    }
}

fn label(game: &Game, party: Option<Party>, is_source: bool) -> String {
    let Some(party) = party else { return "starting stock".into() };
    let name = party.name(game);
    match party {
        Party::Waste => "wasted at the cap".into(),
        Party::PerHour => "gained as time passes".into(),
        Party::Target(_) if !is_source => format!("cost of {name}"),
        Party::Station(_) => format!("{name} upgrades"),
        Party::Encounter(_) | Party::Event(_) | Party::Purchase(_) => format!("{name} ({})", party.kind()),
        Party::Target(_) | Party::Exchange(_) | Party::Grid | Party::Upkeep => name.into(),
    }
}

/// The largest sources or sinks, each with its mean under each policy. The smaller ones are summed.
fn largest(game: &Game, resource: ResourceId, is_source: bool, flows: &[Vec<MeanFlow>]) -> Vec<(String, Vec<f64>)> {
    let mut parties: BTreeMap<Option<Party>, Vec<f64>> = BTreeMap::new();
    for (policy, own) in flows.iter().enumerate() {
        for flow in own.iter().filter(|flow| flow.resource == resource && flow.is_source == is_source) {
            parties.entry(flow.party).or_insert_with(|| vec![0.0; flows.len()])[policy] = flow.mean;
        }
    }
    let rows =
        parties.into_iter().map(|(party, means)| (label(game, party, is_source), means, party == Some(Party::Waste)));
    let mut rows: Vec<_> =
        rows.filter(|(_, means, is_waste)| *is_waste || means.iter().any(|&mean| mean > 0.0)).collect();
    rows.sort_by(|a, b| b.2.cmp(&a.2).then(b.1.iter().sum::<f64>().total_cmp(&a.1.iter().sum())));
    if rows.len() > MOST_FLOWS + 1 {
        let rest = rows.split_off(MOST_FLOWS);
        rows.push((
            counted(rest.len(), "other"),
            (0..flows.len()).map(|policy| rest.iter().map(|row| row.1[policy]).sum()).collect(),
            false,
        ));
    }
    rows.into_iter().map(|(label, means, _)| (label, means)).collect()
}

fn resource(report: RunReport, id: ResourceId, flows: &[Vec<MeanFlow>], stocks: &[StockBands]) -> Markup {
    let game = report.game;
    let mut numbers = side_by_side(report, ["", ""]);
    let (mut rows, mut widest) = (Vec::new(), 0.0_f64);
    for (title, is_source) in [("In", true), ("Out", false)] {
        for (place, (label, means)) in largest(game, id, is_source, flows).into_iter().enumerate() {
            numbers.add([if place == 0 { title } else { "" }, &label], means.iter().copied().map(Number::rounded));
            widest = means.iter().fold(widest, |widest, &mean| widest.max(mean));
            let bar = |(lane, mean): (usize, &f64)| Mark::Bar {
                from: 0.0,
                to: if is_source { *mean } else { -mean },
                lane,
                lanes: means.len(),
            };
            let colours = report.policies().map(|policy| Colour::of(policy.id));
            rows.push(Row { label, marks: colours.zip(means.iter().enumerate().map(bar)).collect(), value: html! {} });
        }
    }
    numbers.add(
        ["Left", "at the end"],
        cells(report, Metric::Stat(Series::Total(Counter::Resource(Column::Final, id)), Stat::Mean)),
    );
    let colours = || report.policies().map(|policy| (policy.name, Colour::of(policy.id)));
    html! {
        @if widest == 0.0 {
            p { "No player ever has any." }
        } @else {
            div.figures {
                figure {
                    figcaption { "Sinks (left) and sources (right)" }
                    (swatches(colours()))
                    (bars(&Axis::new("Units in an average playthrough", -1.05 * widest, 1.05 * widest, Numbers::Any), &rows))
                }
                figure {
                    figcaption { "Stock over time" }
                    (legend(colours()))
                    (stocks::chart(report, Quantity::Stock(id), stocks).render(&format!("Stock of {} over time", game.resources[id].name)))
                }
            }
            (table(&numbers))
        }
    }
}
