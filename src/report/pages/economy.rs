//! Each resource: where it comes from, where it goes, and its stock over time.

use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Row};
use crate::report::document::{Block, Document, abreast, part};
use std::collections::BTreeMap;

use super::{policy_legend, stocks};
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
pub fn section(report: RunReport, stocks: &[StockBands]) -> Document {
    let game = report.game;
    let flows: Vec<Vec<MeanFlow>> = report.policies().map(|policy| policy.results.flows(game)).collect();
    let (shown, rest) = excerpt(game.resources.iter_enumerated(), MOST_FOLLOWED, "more resource", "flows.csv");
    let method = format!("Flows are means over all playthroughs. Stocks are {}", stocks::method(report, stocks));
    let method = (!shown.is_empty()).then_some(Block::Note(method));
    let parts = shown
        .into_iter()
        .flat_map(|(id, it)| part(&it.name, id.index() >= UNFOLDED, resource(report, id, &flows, stocks)));
    method.into_iter().chain(parts).chain(rest).collect()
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

fn resource(report: RunReport, id: ResourceId, flows: &[Vec<MeanFlow>], stocks: &[StockBands]) -> Document {
    let (game, legend) = (report.game, policy_legend(report));
    let mut numbers = side_by_side(report, ["", ""]);
    let (mut rows, mut widest) = (Vec::new(), 0.0_f64);
    for (title, is_source) in [("In", true), ("Out", false)] {
        for (place, (label, means)) in largest(game, id, is_source, flows).into_iter().enumerate() {
            numbers.add([if place == 0 { title } else { "" }, &label], means.iter().copied().map(Number::rounded));
            widest = means.iter().fold(widest, |widest, &mean| widest.max(mean));
            let lengths = means.iter().map(|&mean| Some(if is_source { mean } else { -mean }));
            rows.push(Row::of_bars(&label, &legend, lengths));
        }
    }
    numbers.add(
        ["Left", "at the end"],
        cells(report, Metric::Stat(Series::Total(Counter::Resource(Column::Final, id)), Stat::Mean)),
    );
    if widest == 0.0 {
        return vec![Block::Text("No player ever has any.".into())];
    }
    let scale = Axis::new("Units in an average playthrough", -1.05 * widest, 1.05 * widest, Numbers::Any);
    let flows = Chart::of_rows("Sinks (left) and sources (right)", scale, legend, rows);
    let stock =
        stocks::chart(format!("Stock of {} over time", game.resources[id].name), report, Quantity::Stock(id), stocks);
    vec![abreast([flows, stock.captioned("Stock over time")]), Block::Table(numbers)]
}
