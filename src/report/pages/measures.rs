//! The designer's own metrics, each with its spread.

use super::policy_legend;
use crate::model::{Group, MeasureId, Metric, Named, Series, Stat};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Mark, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast};
use crate::report::text::measures::{table_of, varies};
use crate::report::{PolicyResults, RunReport, members};

const MOST_MEASURES: usize = 24;

pub fn section(report: RunReport) -> Document {
    let mut shown = report.game.shown(report.game.measures.indices());
    shown.truncate(MOST_MEASURES);
    let drawn = members::lone(&shown).into_iter().filter(|&id| varies(report, id));
    let charts: Vec<Chart> = drawn.map(|id| as_bands(report, id)).collect();
    let note = "The dot and the number are the median. The band runs from a low player (p10) to a high one (p90).";
    let pictures = if charts.is_empty() { Vec::new() } else { vec![Block::Note(note.into()), abreast(charts)] };
    let of_families: Vec<Chart> = members::families(&shown).map(|group| by_member(report, group)).collect();
    let of_families = Vec::from_iter((!of_families.is_empty()).then(|| abreast(of_families)));
    [pictures, of_families, table_of(report, MOST_MEASURES, members::ON_A_PAGE, varies)].concat()
}

fn by_member(report: RunReport, group: &Group<MeasureId>) -> Chart {
    members::bars(report, group, "Median", |id| percentile(id, 50))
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
    Chart::of_rows(id.label_in(report.game), scale(report, id), Vec::new(), report.policies().map(row).collect())
}

/// For a workbook, which draws no bands. `None` if it was never taken.
pub fn as_bars(report: RunReport, group: &Group<MeasureId>) -> Option<Chart> {
    let is_taken = |&id: &MeasureId| report.policies().flat_map(|policy| spread(policy, id)).any(|it| it.is_some());
    group.ids.iter().any(is_taken).then(|| {
        let Some(id) = group.lone() else { return by_member(report, group) };
        let legend = policy_legend(report);
        let rows = [("low (p10)", 10), ("median", 50), ("high (p90)", 90)].map(|(label, percent)| {
            Row::of_bars(label, &legend, report.policies().map(|policy| policy.results.value(percentile(id, percent))))
        });
        Chart::of_rows(format!("The measure {}", group.name()), scale(report, id), legend, rows.into())
    })
}
