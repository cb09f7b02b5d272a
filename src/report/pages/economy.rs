//! Each resource: where it comes from, where it goes, and its stock over time.

use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Row};
use crate::report::document::{Block, Document, abreast, part};
use std::collections::BTreeMap;

use super::{policy_legend, stocks};
use crate::metrics::MeanFlow;
use crate::model::{Column, Counter, Game, Group, Metric, Party, Quantity, ResourceId, Series, Stat};
use crate::report::RunReport;
use crate::report::excerpt::first_groups;
use crate::report::members::{self, ON_A_PAGE};
use crate::report::text::economy::{SOURCES, mean};
use crate::report::text::tables::{cells, side_by_side};
use crate::study::stocks::{MOST_FOLLOWED, StockBands};
use crate::words::{Number, counted};

const UNFOLDED: usize = 6;
const MOST_FLOWS: usize = 8;

/// `stocks` has an entry for each policy.
pub fn section(report: RunReport, stocks: &[StockBands]) -> Document {
    let game = report.game;
    let flows: Vec<Vec<MeanFlow>> = report.policies().map(|policy| policy.results.flows(game)).collect();
    let (shown, rest) = first_groups(game.shown(game.resources.indices()), MOST_FOLLOWED, "flows.csv");
    let method = format!("Flows are means over all playthroughs. Stocks are {}", stocks::method(report, stocks));
    let method = (!shown.is_empty()).then_some(Block::Note(method));
    let most_members = members::rows_for_each(&shown, ON_A_PAGE);
    let parts = shown.iter().enumerate().flat_map(|(place, group)| {
        part(&group.name(), place >= UNFOLDED, resource(report, group, &flows, stocks, most_members))
    });
    method.into_iter().chain(parts).chain(rest).collect()
}

fn label(parties: &Group<Party>, is_source: bool) -> String {
    let (party, name) = (parties.ids[0], parties.name());
    let label = match party {
        Party::Waste => "wasted at the cap".into(),
        Party::PerHour => "gained as time passes".into(),
        Party::Target(_) if !is_source => format!("cost of {name}"),
        Party::Station(_) => format!("{name} upgrades"),
        Party::Encounter(_) | Party::Event(_) | Party::Purchase(_) => format!("{name} ({})", party.kind()),
        Party::Target(_) | Party::Exchange(_) | Party::Grid | Party::Upkeep => name,
    };
    members::together(label, parties)
}

/// The largest sources or sinks, each with its mean under each policy. The smaller ones are summed.
fn largest(game: &Game, resources: &[ResourceId], is_source: bool, flows: &[Vec<MeanFlow>]) -> Vec<(String, Vec<f64>)> {
    let mut parties: BTreeMap<Option<Party>, Vec<f64>> = BTreeMap::new();
    let is_wanted = |flow: &&MeanFlow| flow.is_source == is_source && resources.binary_search(&flow.resource).is_ok();
    for (policy, own) in flows.iter().enumerate() {
        for flow in own.iter().filter(is_wanted) {
            parties.entry(flow.party).or_insert_with(|| vec![0.0; flows.len()])[policy] += flow.mean;
        }
    }
    let row = |group: Group<Party>| {
        let sum = |policy: usize| group.ids.iter().map(|&party| parties[&Some(party)][policy]).sum();
        (label(&group, is_source), (0..flows.len()).map(sum).collect(), group.ids[0] == Party::Waste)
    };
    let start = parties.get(&None).map(|means| ("starting stock".into(), means.clone(), false));
    let rows = start.into_iter().chain(game.grouped(parties.keys().flatten().copied()).into_iter().map(row));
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

fn resource(
    report: RunReport,
    group: &Group<ResourceId>,
    flows: &[Vec<MeanFlow>],
    stocks: &[StockBands],
    most_members: usize,
) -> Document {
    let (game, legend) = (report.game, policy_legend(report));
    let mut numbers = side_by_side(report, ["", ""]);
    let (mut rows, mut widest) = (Vec::new(), 0.0_f64);
    for (title, is_source) in [("In", true), ("Out", false)] {
        for (place, (label, means)) in largest(game, &group.ids, is_source, flows).into_iter().enumerate() {
            numbers.add([if place == 0 { title } else { "" }, &label], means.iter().copied().map(Number::rounded));
            widest = means.iter().fold(widest, |widest, &mean| widest.max(mean));
            let lengths = means.iter().map(|&mean| Some(if is_source { mean } else { -mean }));
            rows.push(Row::of_bars(&label, &legend, lengths));
        }
    }
    if widest == 0.0 {
        return vec![Block::Text("No player ever has any.".into())];
    }
    let scale = Axis::new("Units in an average playthrough", -1.05 * widest, 1.05 * widest, Numbers::Any);
    let flows = Chart::of_rows("Sinks (left) and sources (right)", scale, legend, rows);
    let left = |id| Metric::Stat(Series::Total(Counter::Resource(Column::Final, id)), Stat::Mean);
    if let Some(id) = group.lone() {
        numbers.add(["Left", "at the end"], cells(report, left(id)));
        let stock = stocks::chart(format!("Stock of {} over time", group.name()), report, Quantity::Stock(id), stocks);
        return vec![abreast([flows, stock.captioned("Stock over time")]), Block::Table(numbers)];
    }
    numbers.header[1] = members::together(group.name(), group);
    let by_member =
        members::table(group, most_members, members::columns(report, &["gained", "left at the end"]), |id| {
            members::by_policy(report, |it| {
                [Number::rounded(mean(report, it, &SOURCES, id)).into(), it.cell(game, left(id))]
            })
        });
    let note = members::range_note(std::slice::from_ref(group), most_members, "economy.csv");
    [abreast([flows.into(), Block::Table(numbers)]), members::block(by_member)].into_iter().chain(note).collect()
}
