//! Loot tables: the share of the rolls that each entry got. A family's entries count as one, and so do its targets.

use super::tables::{MOST_ROWS, titled};
use crate::model::*;
use crate::report::cell::Cell;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::{rest_note, shortened};
use crate::report::figures::Figure;
use crate::report::members::{self, IN_A_SUMMARY};
use crate::report::{PolicyResults, RunReport};
use crate::words::{Number, rounded};

const MOST_TARGETS: usize = 8;

pub type Entry<'g> = Group<'g, LootId>;

pub fn raids_on(report: RunReport, id: TargetId) -> u64 {
    let raids = report.policies().map(|policy| policy.results.distribution(Series::Total(Counter::RaidsOn(id))));
    raids.map(|raids| raids.total() as u64).sum()
}

/// The targets that somebody raided, the busiest first. A family has all its members, if any was raided.
pub fn raided_targets(report: RunReport<'_>) -> Vec<Group<'_, TargetId>> {
    let raids = |group: &Group<TargetId>| group.ids.iter().map(|&id| raids_on(report, id)).sum::<u64>();
    let mut targets = report.game.shown(report.game.targets.indices());
    targets.retain(|group| raids(group) > 0);
    targets.sort_by_cached_key(|group| std::cmp::Reverse(raids(group)));
    targets
}

pub fn has_loot(game: &Game, targets: &Group<TargetId>) -> bool {
    targets.ids.iter().any(|&id| !game.targets[id].loot.is_empty())
}

pub fn share(id: LootId) -> Metric {
    Metric::Rate(Rate::LootShare(id))
}

pub fn haul(id: LootId) -> Metric {
    Metric::Stat(Series::Haul(id), Stat::Mean)
}

/// A metric, added up over some entries of one target.
pub fn sum(policy: PolicyResults, ids: &[LootId], metric: fn(LootId) -> Metric) -> Option<f64> {
    ids.iter().map(|&id| policy.results.value(metric(id))).sum()
}

pub fn sum_cell(game: &Game, policy: PolicyResults, ids: &[LootId], metric: fn(LootId) -> Metric) -> Cell {
    match *ids {
        [only] => policy.cell(game, metric(only)),
        _ => Figure::of(metric(ids[0])).value(sum(policy, ids, metric).map(|sum| (sum * 1e9).round() / 1e9)),
    }
}

/// The largest share of the rolls that an entry has under any policy.
pub fn largest_share(report: RunReport, entry: &Entry) -> f64 {
    report.policies().filter_map(|policy| sum(policy, &entry.ids, share)).fold(0.0, f64::max)
}

/// A target's loot table, the likeliest first.
pub fn likeliest_loot(report: RunReport<'_>, target: TargetId) -> Vec<Entry<'_>> {
    let share = |entry: &Entry| configured(report.game, &entry.ids).unwrap_or_else(|| largest_share(report, entry));
    let mut loot = report.game.grouped(report.game.targets[target].loot.iter().copied());
    loot.sort_by(|a, b| share(b).total_cmp(&share(a)));
    loot
}

pub fn label(entry: &Entry) -> String {
    members::together(entry.name(), entry)
}

/// An event or `nothing` has no units of its own.
pub fn has_units(game: &Game, id: LootId) -> bool {
    matches!(game.loot[id].prize, Prize::Resource(..))
}

pub fn configured(game: &Game, ids: &[LootId]) -> Option<f64> {
    let sum: f64 = ids.iter().map(|&id| game.loot[id].configured_share).sum::<Option<f64>>()?;
    // Many shares that make up the whole add up to a float beside 1.
    Some(if ids.len() > 1 { (sum * 1e9).round() / 1e9 } else { sum })
}

pub fn configured_cell(game: &Game, ids: &[LootId]) -> Cell {
    configured(game, ids).map_or("varies".into(), |share| Number::percent(share).into())
}

fn columns(report: RunReport) -> Vec<String> {
    ["configured"].into_iter().chain(report.policies().map(|policy| policy.name)).map(String::from).collect()
}

/// What goes under [`columns`].
fn shares_and_units(report: RunReport, ids: &[LootId]) -> Vec<Cell> {
    let game = report.game;
    let measured = |policy: PolicyResults| {
        let share = sum_cell(game, policy, ids, share);
        match sum(policy, ids, haul) {
            Some(mean) if has_units(game, ids[0]) => format!("{share} ({})", rounded(mean)).into(),
            Some(_) => share,
            None => "not chosen".into(),
        }
    };
    [configured_cell(game, ids)].into_iter().chain(report.policies().map(measured)).collect()
}

/// Each member's share, of a family's entry at one target.
pub fn entry_by_member(report: RunReport, entry: &Entry, most: usize) -> Table {
    let game = report.game;
    members::table(entry, most, columns(report), |id| {
        let measured = report.policies().map(|policy| policy.cell(game, share(id)));
        [configured_cell(game, &[id])].into_iter().chain(measured).collect()
    })
}

/// The loot of a family's targets, for as many members as make about `most` rows, and a note that names the others.
pub fn targets_by_member(report: RunReport, targets: &Group<TargetId>, most: usize) -> (Table, Option<Block>) {
    let (mut table, mut rest) =
        (Table::new([members::title(targets), String::new()], columns(report)), &targets.ids[..]);
    while let Some((&target, later)) = rest.split_first().filter(|_| table.rows.len() < most) {
        add_entries(report, &mut table, &shortened(targets.member(target)), target);
        rest = later;
    }
    (table, members::left_out(targets, rest, "loot.csv"))
}

/// Gives those that it has added.
fn add_entries<'a>(report: RunReport<'a>, table: &mut Table, name: &str, target: TargetId) -> Vec<Entry<'a>> {
    let mut entries = likeliest_loot(report, target);
    entries.truncate(MOST_ROWS);
    for (place, entry) in entries.iter().enumerate() {
        table.add([if place == 0 { name } else { "" }, &label(entry)], shares_and_units(report, &entry.ids));
    }
    entries
}

pub fn mix(report: RunReport) -> Document {
    let game = report.game;
    let (mut tables, mut notes) = (vec![Table::new(["", ""], columns(report))], Vec::new());
    let (mut entries, mut accounted_for) = (Vec::new(), 0);
    for targets in raided_targets(report).iter().filter(|targets| has_loot(game, targets)).take(MOST_TARGETS) {
        if let Some(target) = targets.lone() {
            let added = add_entries(report, &mut tables[0], &targets.name(), target);
            accounted_for += added.iter().map(|entry| entry.ids.len()).sum::<usize>();
            for entry in added.into_iter().filter(|entry| entry.lone().is_none()) {
                let mut table = entry_by_member(report, &entry, IN_A_SUMMARY);
                table.header[0] = format!("{}: {}", targets.name(), table.header[0]);
                tables.push(table);
                entries.push(entry);
            }
        } else {
            let (table, left_out) = targets_by_member(report, targets, IN_A_SUMMARY);
            accounted_for += targets.ids.iter().map(|&id| game.targets[id].loot.len()).sum::<usize>();
            tables.push(table);
            notes.extend(left_out);
        }
    }
    notes.extend(members::range_note(&entries, IN_A_SUMMARY, "loot.csv"));
    notes.extend(rest_note(game.loot.len() - accounted_for, "more loot entry", "loot.csv"));
    let units = game.loot.indices().any(|id| has_units(game, id));
    let units = if units { format!(" (and units in an average {})", game.words.raid) } else { String::new() };
    titled(&format!("Loot mix: share of the rolls{units}"), members::noted(tables, notes))
}
