//! Loot and encounters, target by target.

use super::policy_legend;
use crate::model::{Counter, Game, Group, LootId, Metric, Named, Rate, Series, Stat, TargetId};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Line, Mark, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, PageBlock, abreast, part};
use crate::report::excerpt::{excerpt, rest_note, shortened};
use crate::report::members::{self, ON_A_PAGE};
use crate::report::text::loot::{self, Entry, has_units, largest_share, likeliest_loot, raided_targets};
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
    let shown: Vec<_> = raided.iter().filter(|targets| targets.ids.iter().any(has_anything)).collect();
    let mut idle = game.shown(game.targets.indices());
    idle.retain(|targets| targets.ids.iter().all(|&id| loot::raids_on(report, id) == 0));
    let idle = some_of(idle.iter().map(Group::name), 20, "and");
    let busiest = &raided[..raided.len().min(MOST_TARGETS)];
    let most_members =
        members::rows_for_each(busiest, ON_A_PAGE).min(10 * ON_A_PAGE / shown.len().clamp(1, MOST_TARGETS));
    let mut document = if game.targets.len() > 1 { visits(report, busiest, most_members) } else { Vec::new() };
    for (place, targets) in shown.iter().take(MOST_TARGETS).enumerate() {
        let body = match targets.lone() {
            Some(id) => target(report, id, most_members),
            None => targets_by_member(report, targets, most_members),
        };
        document.extend(part(&targets.name(), place >= UNFOLDED, body));
    }
    let more = shown.len().saturating_sub(MOST_TARGETS);
    document.extend(
        (more > 0).then(|| Block::Note(format!("loot.csv and encounters.csv have {}.", counted(more, "more target")))),
    );
    document.extend((!idle.is_empty()).then(|| Block::Text(format!("Never chosen: {idle}."))));
    document
}

fn visits(report: RunReport, shown: &[Group<TargetId>], most_members: usize) -> Document {
    let title = format!("{} in an average playthrough", capitalised(&report.game.words.raids));
    let raids = |id| cells(report, Metric::Stat(Series::Total(Counter::RaidsOn(id)), Stat::Mean));
    let mut table = side_by_side(report, [&title]);
    members::lone(shown).into_iter().for_each(|id| table.add([id.label_in(report.game)], raids(id)));
    let of_family = |targets| {
        let mut table = members::table(targets, most_members, members::columns(report, &[""]), raids);
        table.header[0] = format!("{title}: {}", table.header[0]);
        table
    };
    let tables = [table].into_iter().chain(members::families(shown).map(of_family)).collect();
    members::noted(tables, members::range_note(shown, most_members, "economy.csv"))
}

fn targets_by_member(report: RunReport, targets: &Group<TargetId>, most: usize) -> Document {
    let (game, mut document) = (report.game, Vec::new());
    if loot::has_loot(game, targets) {
        let (table, left_out) = loot::targets_by_member(report, targets, most);
        let meaning = format!("Share of the rolls (and units in an average {}):", game.words.raid);
        document.extend([Block::Note(meaning), members::block(table)].into_iter().chain(left_out));
    }
    let (mut passes, mut rest) = (side_by_side(report, [&members::title(targets), "Pass rate"]), &targets.ids[..]);
    while let Some((&target, later)) = rest.split_first().filter(|_| passes.rows.len() < most) {
        let member = shortened(targets.member(target));
        for (place, (id, _)) in game.encounters_of(target).take(MOST_ENCOUNTERS).enumerate() {
            let labels = [if place == 0 { &member } else { "" }, game.encounter_name(id)];
            passes.add(labels, cells(report, Metric::Rate(Rate::Pass(id))));
        }
        rest = later;
    }
    if !passes.rows.is_empty() {
        document.extend([members::block(passes)].into_iter().chain(members::left_out(targets, rest, "encounters.csv")));
    }
    document
}

fn target(report: RunReport, target: TargetId, most_members: usize) -> Document {
    let game = report.game;
    let mut loot = likeliest_loot(report, target);
    let more = loot.split_off(loot.len().min(MOST_RESOURCES)).len();
    let numbers = |title, rows: Vec<(&str, Metric)>| {
        let mut numbers = side_by_side(report, [title]);
        rows.into_iter().for_each(|(name, metric)| numbers.add([name], cells(report, metric)));
        Block::Table(numbers)
    };
    let sums = |title, entries: &[&Entry], metric| {
        let mut sums = side_by_side(report, [title]);
        for entry in entries {
            sums.add([loot::label(entry)], report.policies().map(|it| loot::sum_cell(game, it, &entry.ids, metric)));
        }
        Block::Table(sums)
    };
    let hauled: Vec<&Entry> = loot.iter().filter(|entry| has_units(game, entry.ids[0])).collect();
    let (encounters, rest) = excerpt(game.encounters_of(target), MOST_ENCOUNTERS, "more encounter", "encounters.csv");
    let pass_rates =
        encounters.iter().map(|&(id, _)| (game.words.shown(game.encounter_name(id)), Metric::Rate(Rate::Pass(id))));

    let mut document = Vec::new();
    if !loot.is_empty() {
        let shares = sums("Share of the rolls", &Vec::from_iter(&loot), loot::share as fn(LootId) -> Metric);
        document.push(abreast([mix(report, target).into(), shares]));
    }
    document.extend(members::families(&loot).map(|it| members::block(loot::entry_by_member(report, it, most_members))));
    document.extend(members::range_note(&loot, most_members, "loot.csv"));
    let passes: Vec<Row> = pass_rates.clone().map(|(name, rate)| bars(report, name, rate)).collect();
    if passes.iter().flat_map(|row| &row.marks).any(|(_, mark)| mark.value().is_some()) {
        let scale = Axis::new("Share passed", 0.0, 1.0, Numbers::Shares);
        let chart = Chart::of_rows("Encounters", scale, policy_legend(report), passes);
        document.push(abreast([chart.into(), numbers("Pass rate", pass_rates.collect())]));
    }
    document.extend(rest);
    if !hauled.is_empty() {
        let charts: Document = hauled.iter().filter_map(|entry| Some(hauls(report, entry.lone()?).into())).collect();
        document.push(Block::Note(format!("The haul of one {}, before caps:", game.words.raid)));
        document.extend((!charts.is_empty()).then(|| PageBlock::Abreast { blocks: charts, small: true }.into()));
        document.push(sums("Mean haul", &hauled, loot::haul));
    }
    document.extend(rest_note(more, "rarer resource", "loot.csv"));
    document
}

fn bars(report: RunReport, label: &str, metric: Metric) -> Row {
    Row::of_bars(label, &policy_legend(report), report.policies().map(|policy| policy.results.value(metric)))
}

pub fn busiest_mixes(report: RunReport) -> impl Iterator<Item = Chart> {
    let with_loot = raided_targets(report).into_iter().filter(move |targets| loot::has_loot(report.game, targets));
    with_loot.take(MOST_IN_A_WORKBOOK).map(move |targets| match targets.lone() {
        Some(id) => mix(report, id),
        None => {
            let unit = format!("{} in an average playthrough", capitalised(&report.game.words.raids));
            members::bars(report, &targets, &unit, |id| Metric::Stat(Series::Total(Counter::RaidsOn(id)), Stat::Mean))
        }
    })
}

/// The measured shares of a target's likeliest loot, and those that were configured.
fn mix(report: RunReport, target: TargetId) -> Chart {
    let (game, all) = (report.game, likeliest_loot(report, target));
    let loot = &all[..all.len().min(MOST_RESOURCES)];
    let is_configured = loot.iter().any(|entry| loot::configured(game, &entry.ids).is_some());
    let row = |entry: &Entry| {
        let shares = report.policies().map(|policy| loot::sum(policy, &entry.ids, loot::share));
        let measured = Row::of_bars(&loot::label(entry), &policy_legend(report), shares);
        let configured = is_configured.then_some((Colour::INK, Mark::Tick(loot::configured(game, &entry.ids))));
        Row {
            marks: configured.into_iter().chain(measured.marks).collect(),
            value: loot::configured_cell(game, &entry.ids),
            ..measured
        }
    };
    let configured = is_configured.then(|| ("configured".into(), Colour::INK));
    let legend = configured.into_iter().chain(policy_legend(report)).collect();
    let shares = loot.iter().flat_map(|it| [largest_share(report, it), loot::configured(game, &it.ids).unwrap_or(0.0)]);
    let scale = Axis::new("Share of the rolls", 0.0, (1.15 * shares.fold(0.0, f64::max)).min(1.0), Numbers::Shares);
    let part =
        if loot.len() < all.len() { format!(": the likeliest {} of {}", loot.len(), all.len()) } else { String::new() };
    let title = format!("Loot of {}{part}", target.label_in(game));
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
    let name = id.label_in(report.game);
    Chart::of_lines(format!("Haul of {name}"), along, scale, lines).captioned(name)
}
