//! What players take in, and what they lose to caps.

use super::loot;
use super::tables::{MOST_ROWS, brackets_note, noted, side_by_side, titled};
use crate::model::*;
use crate::report::cell::Cell;
use crate::report::document::{Document, Table};
use crate::report::excerpt::{first_groups, named_excerpt};
use crate::report::members::{self, IN_A_SUMMARY};
use crate::report::{PolicyResults, RunReport};
use crate::stats::Distribution;
use crate::words::{Number, percent, rounded};

pub const SOURCES: [Column; 3] = [Column::Looted, Column::Traded, Column::Granted];
/// A trade has to fit under the cap, so none of it is wasted.
const CAPPED: [Column; 2] = [Column::Looted, Column::Granted];

pub fn loot_and_waste(report: RunReport) -> Document {
    let report = report.abridged();
    [loot::mix(report), waste(report)].concat()
}

fn total(policy: PolicyResults<'_>, column: Column, resource: ResourceId) -> Distribution<'_> {
    policy.results.distribution(Series::Total(Counter::Resource(column, resource)))
}

/// The sum of these columns in an average playthrough.
pub fn mean(report: RunReport, policy: PolicyResults, columns: &[Column], resource: ResourceId) -> f64 {
    let counted = columns.iter().filter(|&&column| column != Column::Granted || report.game.grants_anything());
    counted.filter_map(|&column| total(policy, column, resource).mean()).sum()
}

/// Only where something is granted, since otherwise the loot tells it.
pub fn income(report: RunReport) -> Document {
    let game = report.game;
    let resources = game.resources.indices().filter(|_| game.grants_anything());
    let (shown, rest) = first_groups(game.shown(resources), MOST_ROWS, "economy.csv");
    let row = |id: ResourceId| -> Vec<Cell> {
        let gained = |policy: PolicyResults| {
            let cell = Cell::from(Number::rounded(mean(report, policy, &SOURCES, id)));
            // Who got any is known only from what is left at the end.
            let is_kept =
                game.resources[id].start == 0.0 && mean(report, policy, &[Column::Spent, Column::Wasted], id) == 0.0;
            let left = total(policy, Column::Final, id);
            if is_kept { cell.with_share(1.0 - left.at_most(0.0) as f64 / left.population() as f64) } else { cell }
        };
        report.policies().map(gained).collect()
    };
    let mut table = side_by_side(report, [""]);
    members::lone(&shown).into_iter().for_each(|id| table.add([id.label_in(game)], row(id)));
    let of_family = |group| members::table(group, IN_A_SUMMARY, members::columns(report, &[""]), row);
    let tables: Vec<Table> = [table].into_iter().chain(members::families(&shown).map(of_family)).collect();
    let notes = [
        brackets_note(&tables, "of players who get any, for what they only keep"),
        members::range_note(&shown, IN_A_SUMMARY, "economy.csv"),
        rest,
    ];
    titled("Income: units gained in an average playthrough", members::noted(tables, notes.into_iter().flatten()))
}

/// The resources that have a cap.
pub fn stored(game: &Game) -> impl Iterator<Item = ResourceId> {
    game.shown(game.stations.iter().map(|station| station.stores)).into_iter().flat_map(|group| group.ids)
}

pub fn wasted_share(report: RunReport, policy: PolicyResults, id: ResourceId) -> f64 {
    let gained = mean(report, policy, &CAPPED, id);
    if gained > 0.0 { (mean(report, policy, &[Column::Wasted], id) / gained).min(1.0) } else { 0.0 }
}

fn waste(report: RunReport) -> Document {
    let game = report.game;
    let mut table = side_by_side(report, [""]);
    let (shown, rest) = named_excerpt(stored(game), MOST_ROWS, |id| id.label_in(game), "economy.csv");
    for id in shown {
        let lost = |policy: PolicyResults| {
            let wasted = mean(report, policy, &[Column::Wasted], id);
            let gained = mean(report, policy, &CAPPED, id);
            match wasted {
                0.0 => "none".into(),
                // A cap that is lowered can also take what was there at the start, or was traded for.
                _ if wasted > gained => format!("({})", rounded(wasted)),
                _ => format!("{} ({})", percent(wasted / gained), rounded(wasted)),
            }
        };
        table.add([id.label_in(game)], report.policies().map(lost));
    }
    let whole = if game.grants_anything() { "the loot and grants" } else { "the loot" };
    titled(&format!("Waste: share of {whole} lost to caps (and units in an average playthrough)"), noted(table, rest))
}
