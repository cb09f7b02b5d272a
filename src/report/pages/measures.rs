//! The designer's own metrics, each with its spread.

use super::policy_legend;
use crate::model::{MeasureId, Metric, Series, Stat};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Mark, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast};
use crate::report::text::measures::{table_of, varies};
use crate::report::text::tables::MOST_ROWS;
use crate::report::{PolicyResults, RunReport};

const MOST_MEASURES: usize = 24;

pub fn section(report: RunReport) -> Document {
    let drawn = report.game.measures.indices().take(MOST_MEASURES).filter(|&id| varies(report, id));
    let charts: Vec<Chart> = drawn.map(|id| as_bands(report, id)).collect();
    let note = "The dot and the number are the median. The band runs from a low player (p10) to a high one (p90).";
    let pictures = if charts.is_empty() { Vec::new() } else { vec![Block::Note(note.into()), abreast(charts)] };
    [pictures, table_of(report, MOST_MEASURES, varies)].concat()
}

fn percentile(id: MeasureId, percent: u8) -> Metric {
    Metric::Stat(Series::Measure(id), Stat::percentile(percent))
}

fn spread(policy: PolicyResults, id: MeasureId) -> [Option<f64>; 3] {
    [10, 50, 90].map(|percent| policy.results.value(percentile(id, percent)))
}

fn scale(report: RunReport, id: MeasureId) -> Axis {
    Axis::around("Value", report.policies().flat_map(|policy| spread(policy, id)).flatten(), Numbers::Any)
}

fn as_bands(report: RunReport, id: MeasureId) -> Chart {
    let row = |policy: PolicyResults| {
        let [low, median, high] = spread(policy, id);
        Row {
            label: policy.name.into(),
            marks: vec![(Colour::of(policy.id), Mark::estimate(median, low, high))],
            value: policy.cell(report.game, percentile(id, 50)),
        }
    };
    Chart::of_rows(&report.game.measures[id].name, scale(report, id), Vec::new(), report.policies().map(row).collect())
}

/// For a workbook, which draws no bands.
pub fn as_bars(report: RunReport) -> impl Iterator<Item = Chart> {
    let is_taken =
        move |&id: &MeasureId| report.policies().flat_map(|policy| spread(policy, id)).any(|it| it.is_some());
    report.game.measures.indices().take(MOST_ROWS).filter(is_taken).map(move |id| {
        let legend = policy_legend(report);
        let rows = [("low (p10)", 10), ("median", 50), ("high (p90)", 90)].map(|(label, percent)| {
            Row::of_bars(label, &legend, report.policies().map(|policy| policy.results.value(percentile(id, percent))))
        });
        Chart::of_rows(format!("The measure {}", report.game.measures[id].name), scale(report, id), legend, rows.into())
    })
}
