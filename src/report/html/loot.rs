//! Loot and encounters, target by target.

use maud::{Markup, html};

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars, swatches};
use super::chart::{Chart, Colour, Shape, legend};
use super::page::{blocks, part, table};
use crate::model::{Counter, Game, LootId, Metric, Rate, Series, Stat, TargetId};
use crate::report::RunReport;
use crate::report::excerpt::excerpt;
use crate::report::text::economy::{configured_share, has_units, largest_share, likeliest_loot, raided_targets};
use crate::report::text::tables::{cells, side_by_side};
use crate::stats::Distribution;
use crate::words::{capitalised, counted, some_of};

const MOST_TARGETS: usize = 40;
const MOST_RESOURCES: usize = 10;
const MOST_ENCOUNTERS: usize = 12;
const UNFOLDED: usize = 4;
const BINS: u64 = 40;

pub fn title(game: &Game) -> &'static str {
    match (game.loot.is_empty(), game.encounters.is_empty()) {
        (false, false) => "Loot and encounters",
        (false, true) => "Loot",
        (true, false) => "Encounters",
        (true, true) => "Targets",
    }
}

pub fn section(report: RunReport) -> Markup {
    let (game, raided) = (report.game, raided_targets(report));
    let has_anything = |id: &TargetId| !game.targets[*id].loot.is_empty() || !game.targets[*id].encounters.is_empty();
    let shown: Vec<TargetId> = raided.iter().copied().filter(has_anything).collect();
    let idle =
        some_of(game.targets.indices().filter(|id| !raided.contains(id)).map(|id| &game.targets[id].name), 20, "and");
    let mut visits = side_by_side(report, [&format!("{} in an average playthrough", capitalised(&game.words.raids))]);
    for &id in raided.iter().take(MOST_TARGETS) {
        visits.add(
            [game.targets[id].name.as_str()],
            cells(report, Metric::Stat(Series::Total(Counter::RaidsOn(id)), Stat::Mean)),
        );
    }
    html! {
        @if game.targets.len() > 1 && !raided.is_empty() { (table(&visits)) }
        @for (place, &id) in shown.iter().take(MOST_TARGETS).enumerate() { (part(&game.targets[id].name, place >= UNFOLDED, target(report, id))) }
        @if shown.len() > MOST_TARGETS { p.note { "loot.csv and encounters.csv have " (counted(shown.len() - MOST_TARGETS, "more target")) "." } }
        @if !idle.is_empty() { p { "Never chosen: " (idle) "." } }
    }
}

fn target(report: RunReport, target: TargetId) -> Markup {
    let game = report.game;
    let mut loot = likeliest_loot(report, target);
    let more = loot.split_off(loot.len().min(MOST_RESOURCES)).len();
    let resource = |id: LootId| game.loot_name(id);
    let numbers = |title, rows: Vec<(&str, Metric)>| {
        let mut numbers = side_by_side(report, [title]);
        rows.into_iter().for_each(|(name, metric)| numbers.add([name], cells(report, metric)));
        table(&numbers)
    };
    let hauled: Vec<LootId> = loot.iter().copied().filter(|&id| has_units(game, id)).collect();
    let each =
        |ids: &[LootId], metric: fn(LootId) -> Metric| ids.iter().map(|&id| (resource(id), metric(id))).collect();
    let (encounters, rest) = excerpt(game.encounters_of(target), MOST_ENCOUNTERS, "more encounter", "encounters.csv");
    let pass_rates = encounters.iter().map(|&(id, _)| (game.encounter_name(id), Metric::Rate(Rate::Pass(id))));

    let colours = || report.policies().map(|policy| (policy.name, Colour::of(policy.id)));
    let mix = loot.iter().map(|&id| {
        let mut row = share_row(report, resource(id), Rate::LootShare(id));
        row.marks.extend(game.loot[id].configured_share.map(|share| (Colour::INK, Mark::Tick(share))));
        Row { value: html! { (configured_share(game, id)) }, ..row }
    });
    let shares = loot.iter().flat_map(|&id| [largest_share(report, id), game.loot[id].configured_share.unwrap_or(0.0)]);
    let widest = (1.15 * shares.fold(0.0, f64::max)).min(1.0);
    let is_configured = loot.iter().any(|&id| game.loot[id].configured_share.is_some());
    let passes: Vec<Row> =
        encounters.iter().map(|&(id, _)| share_row(report, game.encounter_name(id), Rate::Pass(id))).collect();
    let has_passes = passes.iter().any(|row| !row.marks.is_empty());
    html! {
        (swatches(colours()))
        @if !loot.is_empty() { div.figures {
            figure {
                figcaption { @if is_configured { "Loot mix: measured (bars) and configured (line)" } @else { "Loot mix, as measured: the weights change in play" } }
                (bars(&Axis::new("Share of the rolls", 0.0, widest, Numbers::Shares), &mix.collect::<Vec<_>>()))
            }
            (numbers("Share of the rolls", each(&loot, |id| Metric::Rate(Rate::LootShare(id)))))
        } }
        @if has_passes { div.figures {
            figure { figcaption { "Encounters" } (bars(&Axis::new("Share passed", 0.0, 1.0, Numbers::Shares), &passes)) }
            (numbers("Pass rate", pass_rates.collect()))
        } }
        (blocks(rest.as_slice()))
        @if !hauled.is_empty() {
            p.note { "The haul of one " (game.words.raid) ", before caps:" }
            (legend(colours()))
            div.figures.small { @for &id in &hauled { figure { figcaption { (resource(id)) } (hauls(report, id).render(&format!("Haul of {}", resource(id)))) } } }
            (numbers("Mean haul", each(&hauled, |id| Metric::Stat(Series::Haul(id), Stat::Mean))))
        }
        @if more > 0 { p.note { "loot.csv has " (counted(more, "rarer resource")) "." } }
    }
}

fn share_row(report: RunReport, label: &str, rate: Rate) -> Row {
    let lanes = report.policies().count();
    let marks = report.policies().enumerate().filter_map(|(lane, policy)| {
        Some((
            Colour::of(policy.id),
            Mark::Bar { from: 0.0, to: policy.results.value(Metric::Rate(rate))?, lane, lanes },
        ))
    });
    Row { label: label.into(), marks: marks.collect(), value: html! {} }
}

/// The outline of a histogram for each policy.
fn hauls(report: RunReport, id: LootId) -> Chart {
    let all = report.policies().map(|policy| (Colour::of(policy.id), policy.results.distribution(Series::Haul(id))));
    let raided: Vec<(Colour, Distribution)> = all.filter(|(_, hauls)| hauls.count() > 0).collect();
    let largest = raided.iter().filter_map(|(_, hauls)| hauls.max_without_stragglers()).fold(0.0, f64::max) as u64;
    let width = largest / BINS + 1;
    let (mut shapes, mut tallest) = (Vec::new(), 0.0_f64);
    let edge = |bin: usize| (bin as u64 * width) as f64 - 0.5;
    for (colour, hauls) in raided {
        let mut shares = vec![0.0; (largest / width) as usize + 1];
        for (haul, count) in
            hauls.counts().map(|(haul, count)| (haul as u64, count)).take_while(|&(haul, _)| haul <= largest)
        {
            shares[(haul / width) as usize] += count as f64 / hauls.count() as f64;
        }
        tallest = shares.iter().fold(tallest, |tallest, &share| tallest.max(share));
        let tops = shares.iter().enumerate().flat_map(|(bin, &share)| [(edge(bin), share), (edge(bin + 1), share)]);
        shapes.push((
            colour,
            Shape::Line([(edge(0), 0.0)].into_iter().chain(tops).chain([(edge(shares.len()), 0.0)]).collect()),
        ));
    }
    let x = Axis::new("Units", -0.5, 1.02 * edge((largest / width) as usize + 1), Numbers::Whole);
    Chart {
        x,
        y: Axis::new(capitalised(&report.game.words.raids), 0.0, (1.08 * tallest).min(1.0), Numbers::Shares),
        shapes,
        small: true,
    }
}
