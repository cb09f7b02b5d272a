//! Who makes up a measure's total: how many have any, and how much of it the top few have.

use crate::model::{MeasureId, Series};
use crate::report::RunReport;
use crate::report::cell::Cell;
use crate::report::figures::Figure;
use crate::stats::{Confidence, Distribution};
use crate::words::Number;

/// From this part of the total in the top tenth, an average says little about most players.
const TOP_HEAVY: f64 = 0.25;

/// Whether it is worth the room in a summary. Of a measure that is 0 or 1, the average says it all.
pub fn is_telling(report: RunReport, id: MeasureId) -> bool {
    let is_a_flag = |values: Distribution| values.counts().all(|(value, _)| value == 0.0 || value == 1.0);
    let mut all = report.policies().map(|policy| policy.results.distribution(Series::Measure(id)));
    all.any(|values| values.part_of_the_top(0.1) >= Some(TOP_HEAVY) && !is_a_flag(values))
}

/// Without the rows that would repeat the average, or be empty.
pub fn rows(report: RunReport, id: MeasureId) -> Vec<(&'static str, Vec<Cell>)> {
    let all = || report.policies().map(move |policy| policy.results.distribution(Series::Measure(id)));
    let share = |share: Option<f64>| share.map(|share| Cell::from(Number::percent(share))).unwrap_or_default();
    let mut rows = Vec::new();
    if all().any(|values| values.at_most(0.0) > 0) {
        let mean = |values: Distribution| values.mean_above_zero().map(|mean| Figure::MEASURE.value(Some(mean)));
        rows.push(("above zero", all().map(|it| share(it.share_above_zero(Confidence::REPORTS).value)).collect()));
        rows.push(("their average", all().map(|values| mean(values).unwrap_or_default()).collect()));
    }
    for (label, top) in [("top 1% make up", 0.01), ("top 10% make up", 0.1)] {
        let parts: Vec<Option<f64>> = all().map(|values| values.part_of_the_top(top)).collect();
        if parts.iter().any(Option::is_some) {
            rows.push((label, parts.into_iter().map(share).collect()));
        }
    }
    rows
}
