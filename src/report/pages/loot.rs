//! Loot and encounters, target by target.

use super::policy_legend;
use crate::model::{Counter, Game, LootId, Metric, Rate, Series, Stat, TargetId};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Line, Mark, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, PageBlock, abreast, part};
use crate::report::excerpt::{excerpt, rest_note};
use crate::report::text::economy::{configured_share, has_units, largest_share, likeliest_loot, raided_targets};
use crate::report::text::tables::{cells, side_by_side};
use crate::report::{PolicyResults, RunReport};
use crate::words::{capitalised, counted, some_of};

const MOST_TARGETS: usize = 40;
const MOST_IN_A_WORKBOOK: usize = 12;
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

pub fn section(report: RunReport) -> Document {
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
    let mut document = Vec::from_iter((game.targets.len() > 1 && !raided.is_empty()).then_some(Block::Table(visits)));
    for (place, &id) in shown.iter().take(MOST_TARGETS).enumerate() {
        document.extend(part(&game.targets[id].name, place >= UNFOLDED, target(report, id)));
    }
    let more = shown.len().saturating_sub(MOST_TARGETS);
    document.extend(
        (more > 0).then(|| Block::Note(format!("loot.csv and encounters.csv have {}.", counted(more, "more target")))),
    );
    document.extend((!idle.is_empty()).then(|| Block::Text(format!("Never chosen: {idle}."))));
    document
}

fn target(report: RunReport, target: TargetId) -> Document {
    let game = report.game;
    let mut loot = likeliest_loot(report, target);
    let more = loot.split_off(loot.len().min(MOST_RESOURCES)).len();
    let resource = |id: LootId| game.loot_name(id);
    let numbers = |title, rows: Vec<(&str, Metric)>| {
        let mut numbers = side_by_side(report, [title]);
        rows.into_iter().for_each(|(name, metric)| numbers.add([name], cells(report, metric)));
        Block::Table(numbers)
    };
    let hauled: Vec<LootId> = loot.iter().copied().filter(|&id| has_units(game, id)).collect();
    let each =
        |ids: &[LootId], metric: fn(LootId) -> Metric| ids.iter().map(|&id| (resource(id), metric(id))).collect();
    let (encounters, rest) = excerpt(game.encounters_of(target), MOST_ENCOUNTERS, "more encounter", "encounters.csv");
    let pass_rates = encounters.iter().map(|&(id, _)| (game.encounter_name(id), Metric::Rate(Rate::Pass(id))));

    let mut document = Vec::new();
    if !loot.is_empty() {
        let shares = numbers("Share of the rolls", each(&loot, |id| Metric::Rate(Rate::LootShare(id))));
        document.push(abreast([mix(report, target).into(), shares]));
    }
    let passes: Vec<Row> = pass_rates.clone().map(|(name, rate)| bars(report, name, rate)).collect();
    if passes.iter().flat_map(|row| &row.marks).any(|(_, mark)| mark.value().is_some()) {
        let scale = Axis::new("Share passed", 0.0, 1.0, Numbers::Shares);
        let chart = Chart::of_rows("Encounters", scale, policy_legend(report), passes);
        document.push(abreast([chart.into(), numbers("Pass rate", pass_rates.collect())]));
    }
    document.extend(rest);
    if !hauled.is_empty() {
        document.extend([
            Block::Note(format!("The haul of one {}, before caps:", game.words.raid)),
            PageBlock::Abreast { blocks: hauled.iter().map(|&id| hauls(report, id).into()).collect(), small: true }
                .into(),
            numbers("Mean haul", each(&hauled, |id| Metric::Stat(Series::Haul(id), Stat::Mean))),
        ]);
    }
    document.extend(rest_note(more, "rarer resource", "loot.csv"));
    document
}

fn bars(report: RunReport, label: &str, metric: Metric) -> Row {
    Row::of_bars(label, &policy_legend(report), report.policies().map(|policy| policy.results.value(metric)))
}

pub fn busiest_mixes(report: RunReport) -> impl Iterator<Item = Chart> {
    let with_loot = raided_targets(report).into_iter().filter(move |&id| !report.game.targets[id].loot.is_empty());
    with_loot.take(MOST_IN_A_WORKBOOK).map(move |id| mix(report, id))
}

/// The measured shares of a target's likeliest loot, and those that were configured.
fn mix(report: RunReport, target: TargetId) -> Chart {
    let (game, all) = (report.game, likeliest_loot(report, target));
    let loot = &all[..all.len().min(MOST_RESOURCES)];
    let is_configured = loot.iter().any(|&id| game.loot[id].configured_share.is_some());
    let row = |&id: &LootId| {
        let measured = bars(report, game.loot_name(id), Metric::Rate(Rate::LootShare(id)));
        let configured = is_configured.then_some((Colour::INK, Mark::Tick(game.loot[id].configured_share)));
        Row {
            marks: configured.into_iter().chain(measured.marks).collect(),
            value: configured_share(game, id),
            ..measured
        }
    };
    let configured = is_configured.then(|| ("configured".into(), Colour::INK));
    let legend = configured.into_iter().chain(policy_legend(report)).collect();
    let shares = loot.iter().flat_map(|&id| [largest_share(report, id), game.loot[id].configured_share.unwrap_or(0.0)]);
    let scale = Axis::new("Share of the rolls", 0.0, (1.15 * shares.fold(0.0, f64::max)).min(1.0), Numbers::Shares);
    let part =
        if loot.len() < all.len() { format!(": the likeliest {} of {}", loot.len(), all.len()) } else { String::new() };
    let title = format!("Loot of {}{part}", game.targets[target].name);
    Chart::of_rows(title, scale, legend, loot.iter().map(row).collect()).captioned(match is_configured {
        true => "Loot mix: measured (bars) and configured (line)",
        false => "Loot mix, as measured: the weights change in play",
    })
}

/// The outline of a histogram for each policy.
fn hauls(report: RunReport, id: LootId) -> Chart {
    let all = report.policies().map(|policy| (policy, policy.results.distribution(Series::Haul(id))));
    let raided: Vec<(PolicyResults, _)> = all.filter(|(_, hauls)| hauls.count() > 0).collect();
    let largest = raided.iter().filter_map(|(_, hauls)| hauls.max_without_stragglers()).fold(0.0, f64::max) as u64;
    let width = largest / BINS + 1;
    let (mut lines, mut tallest) = (Vec::new(), 0.0_f64);
    let edge = |bin: usize| (bin as u64 * width) as f64 - 0.5;
    for (policy, hauls) in raided {
        let mut shares = vec![0.0; (largest / width) as usize + 1];
        for (haul, count) in
            hauls.counts().map(|(haul, count)| (haul as u64, count)).take_while(|&(haul, _)| haul <= largest)
        {
            shares[(haul / width) as usize] += count as f64 / hauls.count() as f64;
        }
        tallest = shares.iter().fold(tallest, |tallest, &share| tallest.max(share));
        let tops = shares.iter().enumerate().flat_map(|(bin, &share)| [(edge(bin), share), (edge(bin + 1), share)]);
        let outline = [(edge(0), 0.0)].into_iter().chain(tops).chain([(edge(shares.len()), 0.0)]);
        lines.push(Line::through(policy.name, Colour::of(policy.id), outline));
    }
    let along = Axis::new("Units", -0.5, 1.02 * edge((largest / width) as usize + 1), Numbers::Whole);
    let scale = Axis::new(capitalised(&report.game.words.raids), 0.0, (1.08 * tallest).min(1.0), Numbers::Shares);
    let name = report.game.loot_name(id);
    Chart::of_lines(format!("Haul of {name}"), along, scale, lines).captioned(name)
}
