//! The designer's own metrics.

use super::concentration;
use super::tables::{brackets_note, cells, side_by_side};
use crate::model::{Fact, Game, Group, MeasureId, Metric, Named, Series, Stat};
use crate::report::cell::Cell;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::first_groups;
use crate::report::{RunReport, members};
use crate::words::{listed, whole};

/// `most` counts a family's measure once, and `most_members` its rows.
pub fn table(report: RunReport, most: usize, most_members: usize) -> Document {
    table_of(report, most, most_members, concentration::is_telling)
}

/// It says who makes up the total of each measure that `is_detailed`.
pub fn table_of(
    report: RunReport,
    most: usize,
    most_members: usize,
    is_detailed: fn(RunReport, MeasureId) -> bool,
) -> Document {
    let (game, mut table) = (report.game, side_by_side(report, ["", ""]));
    let (shown, rest) = first_groups(game.shown(game.measures.indices()), most, "measures.csv");
    for id in members::lone(&shown) {
        let name = id.label_in(game);
        let details = if is_detailed(report, id) { concentration::rows(report, id) } else { Vec::new() };
        for (place, (label, cells)) in rows(report, id).into_iter().chain(details).enumerate() {
            table.add([if place == 0 { &name } else { "" }, label], cells);
        }
    }
    let most_members = members::rows_for_each(&shown, most_members);
    let of_member = |id| {
        members::by_policy(report, |policy| {
            let [median, mean] =
                [Stat::MEDIAN, Stat::Mean].map(|it| policy.cell(game, Metric::Stat(Series::Measure(id), it)));
            [median.with_share(policy.results.share(Fact::Measured(id))), mean]
        })
    };
    let of_family =
        |group| members::table(group, most_members, members::columns(report, &["median", "average"]), of_member);
    let tables: Vec<Table> = [table].into_iter().chain(members::families(&shown).map(of_family)).collect();
    let partial = "Where a measure was not taken in every playthrough, its numbers are of those in which it was.";
    let notes = [
        shown
            .iter()
            .flat_map(|group| &group.ids)
            .any(|&id| is_partial(report, id))
            .then(|| Block::Note(partial.into())),
        brackets_note(&tables, "in which it was taken"),
        days_note(game, &shown),
        members::range_note(&shown, most_members, "measures.csv"),
        rest,
    ];
    members::noted(tables, notes.into_iter().flatten())
}

/// When those with `by_day` are taken.
fn days_note(game: &Game, shown: &[Group<MeasureId>]) -> Option<Block> {
    let when = |group: &Group<MeasureId>| {
        let day = game.measures[group.ids[0]].by_day?;
        let is_alike = group.ids.iter().all(|&id| game.measures[id].by_day == Some(day));
        let day = if is_alike { format!("day {}", whole(day)) } else { "each member's own day".into() };
        Some(format!("`{}` on {day}", group.name()))
    };
    let days = listed(shown.iter().filter_map(when), "and");
    (!days.is_empty())
        .then(|| Block::Note(format!("Taken at the end of a day, or when a playthrough ends sooner: {days}.")))
}

fn is_partial(report: RunReport, id: MeasureId) -> bool {
    report.policies().any(|policy| policy.results.share(Fact::Measured(id)) < 1.0)
}

pub fn varies(report: RunReport, id: MeasureId) -> bool {
    let mut all = report.policies().map(|policy| policy.results.distribution(Series::Measure(id)));
    all.any(|values| values.min() != values.max())
}

fn rows(report: RunReport, id: MeasureId) -> Vec<(&'static str, Vec<Cell>)> {
    let metric = |stat| Metric::Stat(Series::Measure(id), stat);
    let mut rows = Vec::new();
    if is_partial(report, id) {
        rows.push(("taken in", cells(report, Metric::Share(Fact::Measured(id)))));
    }
    if varies(report, id) {
        let spread = [("low (p10)", 10), ("median", 50), ("high (p90)", 90)];
        rows.extend(spread.map(|(label, percent)| (label, cells(report, metric(Stat::percentile(percent))))));
        rows.push(("average", cells(report, metric(Stat::Mean))));
        let intervals = report.policies().map(|policy| policy.interval(metric(Stat::Mean)).into());
        rows.push(("its 95% interval", intervals.collect()));
    } else if report.policies().any(|policy| policy.results.count(Fact::Measured(id)) > 0) {
        rows.push(("always", cells(report, metric(Stat::Min))));
    }
    rows
}
