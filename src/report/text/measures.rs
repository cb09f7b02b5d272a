//! The designer's own metrics.

use super::concentration;
use super::tables::{cells, noted, side_by_side};
use crate::model::{Fact, MeasureId, Metric, Series, Stat};
use crate::report::RunReport;
use crate::report::cell::Cell;
use crate::report::document::{Block, Document};
use crate::report::excerpt::excerpt;

pub fn table(report: RunReport, most: usize) -> Document {
    table_of(report, most, concentration::is_telling)
}

/// It says who makes up the total of each measure that `is_detailed`.
pub fn table_of(report: RunReport, most: usize, is_detailed: fn(RunReport, MeasureId) -> bool) -> Document {
    let mut table = side_by_side(report, ["", ""]);
    let (shown, rest) = excerpt(report.game.measures.indices(), most, "more measure", "measures.csv");
    for &id in &shown {
        let details = if is_detailed(report, id) { concentration::rows(report, id) } else { Vec::new() };
        for (place, (label, cells)) in rows(report, id).into_iter().chain(details).enumerate() {
            table.add([if place == 0 { report.game.measures[id].name.as_str() } else { "" }, label], cells);
        }
    }
    let note = "Where a measure was not taken in every playthrough, its numbers are of those in which it was.";
    let note = shown.iter().any(|&id| is_partial(report, id)).then(|| Block::Note(note.into()));
    noted(table, note.into_iter().chain(rest))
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
