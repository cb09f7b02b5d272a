//! What players take in, and what they lose to caps.

use super::tables::{MOST_ROWS, brackets_note, noted, side_by_side, titled};
use crate::model::*;
use crate::report::cell::Cell;
use crate::report::document::{Document, Table};
use crate::report::excerpt::{excerpt, rest_note};
use crate::report::{PolicyResults, RunReport};
use crate::stats::Distribution;
use crate::words::{Number, percent, rounded};

const MOST_TARGETS: usize = 8;

pub fn loot_and_waste(report: RunReport) -> Document {
    let report = report.abridged();
    [loot_mix(report), waste(report)].concat()
}

fn total(policy: PolicyResults<'_>, column: Column, resource: ResourceId) -> Distribution<'_> {
    policy.results.distribution(Series::Total(Counter::Resource(column, resource)))
}

/// The sum of these columns in an average playthrough.
fn mean(report: RunReport, policy: PolicyResults, columns: &[Column], resource: ResourceId) -> f64 {
    let counted = columns.iter().filter(|&&column| column != Column::Granted || report.game.grants_anything());
    counted.filter_map(|&column| total(policy, column, resource).mean()).sum()
}

/// Only where something is granted, since otherwise the loot tells it.
pub fn income(report: RunReport) -> Document {
    const SOURCES: [Column; 3] = [Column::Looted, Column::Traded, Column::Granted];
    let game = report.game;
    let resources = game.resources.indices().filter(|_| game.grants_anything());
    let (shown, rest) = excerpt(resources, MOST_ROWS, "more resource", "economy.csv");
    let mut table = side_by_side(report, [""]);
    for id in shown {
        let gained = |policy: PolicyResults| {
            let cell = Cell::from(Number::rounded(mean(report, policy, &SOURCES, id)));
            // Who got any is known only from what is left at the end.
            let is_kept =
                game.resources[id].start == 0.0 && mean(report, policy, &[Column::Spent, Column::Wasted], id) == 0.0;
            let left = total(policy, Column::Final, id);
            if is_kept { cell.with_share(1.0 - left.at_most(0.0) as f64 / left.population() as f64) } else { cell }
        };
        table.add([game.resources[id].name.as_str()], report.policies().map(gained));
    }
    let note = brackets_note(&table, "of players who get any, for what they only keep");
    titled("Income: units gained in an average playthrough", noted(table, note.into_iter().chain(rest)))
}

/// The targets that somebody raided, the busiest first.
pub fn raided_targets(report: RunReport) -> Vec<TargetId> {
    let raids = |id| {
        let raids = report.policies().map(|policy| policy.results.distribution(Series::Total(Counter::RaidsOn(id))));
        raids.map(|raids| raids.total() as u64).sum::<u64>()
    };
    let mut targets: Vec<TargetId> = report.game.targets.indices().filter(|&id| raids(id) > 0).collect();
    targets.sort_by_cached_key(|&id| std::cmp::Reverse(raids(id)));
    targets
}

/// The largest share of the rolls that an entry has under any policy.
pub fn largest_share(report: RunReport, id: LootId) -> f64 {
    report.policies().filter_map(|policy| policy.results.rate(Rate::LootShare(id)).ratio()).fold(0.0, f64::max)
}

/// A target's loot table, the likeliest first.
pub fn likeliest_loot(report: RunReport, target: TargetId) -> Vec<LootId> {
    let share = |id: LootId| report.game.loot[id].configured_share.unwrap_or_else(|| largest_share(report, id));
    let mut loot = report.game.targets[target].loot.clone();
    loot.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
    loot
}

/// An event or `nothing` has no units of its own.
pub fn has_units(game: &Game, id: LootId) -> bool {
    matches!(game.loot[id].prize, Prize::Resource(..))
}

pub fn configured_share(game: &Game, id: LootId) -> Cell {
    game.loot[id].configured_share.map_or("varies".into(), |share| Number::percent(share).into())
}

fn loot_mix(report: RunReport) -> Document {
    let game = report.game;
    let mut table = Table::new(["", ""], ["configured"].into_iter().chain(report.policies().map(|policy| policy.name)));
    let with_loot = raided_targets(report).into_iter().filter(|&id| !game.targets[id].loot.is_empty());
    for target in with_loot.take(MOST_TARGETS) {
        for (place, id) in likeliest_loot(report, target).into_iter().take(MOST_ROWS).enumerate() {
            let measured = |policy: PolicyResults| {
                let share = policy.cell(game, Metric::Rate(Rate::LootShare(id)));
                match policy.results.value(Metric::Stat(Series::Haul(id), Stat::Mean)) {
                    Some(mean) if has_units(game, id) => format!("{share} ({})", rounded(mean)).into(),
                    Some(_) => share,
                    None => "not chosen".into(),
                }
            };
            let labels = [if place == 0 { game.targets[target].name.as_str() } else { "" }, game.loot_name(id)];
            table.add(labels, [configured_share(game, id)].into_iter().chain(report.policies().map(measured)));
        }
    }
    let rest = rest_note(game.loot.len() - table.rows.len(), "more loot entry", "loot.csv");
    let units = game.loot.indices().any(|id| has_units(game, id));
    let units = if units { format!(" (and units in an average {})", game.words.raid) } else { String::new() };
    titled(&format!("Loot mix: share of the rolls{units}"), noted(table, rest))
}

fn waste(report: RunReport) -> Document {
    let game = report.game;
    let mut table = side_by_side(report, [""]);
    let (shown, rest) = excerpt(&game.stations, MOST_ROWS, "more resource", "economy.csv");
    for station in shown {
        let lost = |policy: PolicyResults| {
            let wasted = mean(report, policy, &[Column::Wasted], station.stores);
            let gained = mean(report, policy, &[Column::Looted, Column::Granted], station.stores);
            match wasted {
                0.0 => "none".into(),
                // A cap that is lowered can also take what was there at the start, or was traded for.
                _ if wasted > gained => format!("({})", rounded(wasted)),
                _ => format!("{} ({})", percent(wasted / gained), rounded(wasted)),
            }
        };
        table.add([game.resources[station.stores].name.as_str()], report.policies().map(lost));
    }
    let whole = if game.grants_anything() { "the loot and grants" } else { "the loot" };
    titled(&format!("Waste: share of {whole} lost to caps (and units in an average playthrough)"), noted(table, rest))
}
