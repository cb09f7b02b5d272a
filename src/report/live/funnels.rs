//! The funnels' bars, each with a tick where the baseline's ends.

use super::{HeldAxes, LiveReport};
use crate::report::RunReport;
use crate::report::chart::{Chart, Mark, Plot, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast, part};
use crate::report::pages::funnels::{legs, who_gets_there};
use crate::report::text::funnels::{MOST_FUNNELS, step_label, steps_to_show};
use crate::study::funnel::Funnel;

const MOST_STEPS: usize = 30;

pub fn section(report: LiveReport, axes: &mut HeldAxes) -> Document {
    let (now, mut document) = (report.now, Vec::new());
    for (place, funnel) in now.run.funnels.iter().take(MOST_FUNNELS).enumerate() {
        let steps = steps_to_show(funnel, MOST_STEPS);
        let mut own = charts(now, funnel, &steps);
        for (chart, before) in own.iter_mut().zip(earlier(report, funnel, &steps).into_iter().flatten()) {
            mark_the_baseline(chart, before);
        }
        own.iter_mut().for_each(|chart| axes.hold(chart, &mut [], report.is_settled));
        document.extend(part(funnel.chain.name(), place > 0, vec![abreast(own)]));
    }
    let has_ticks = report.before.is_some() && !document.is_empty();
    document.extend(has_ticks.then(|| Block::Note("A tick marks where the baseline's bar ends.".into())));
    document
}

fn charts(report: RunReport, funnel: &Funnel, steps: &[usize]) -> [Chart; 2] {
    [who_gets_there(report, funnel, steps), legs(report, funnel, steps)]
}

/// `None` unless the baseline has the same steps.
fn earlier(report: LiveReport, funnel: &Funnel, steps: &[usize]) -> Option<[Chart; 2]> {
    let before = report.earlier()?;
    let same = before.run.funnels.iter().find(|it| it.chain.name() == funnel.chain.name())?;
    let is_the_same = |&step: &usize| {
        step < same.chain.steps.len()
            && step_label(before.game, same, step) == step_label(report.now.game, funnel, step)
    };
    steps.iter().all(is_the_same).then(|| charts(before, same, steps))
}

fn mark_the_baseline(chart: &mut Chart, before: Chart) {
    let (Plot::Rows { legend, rows, .. }, Plot::Rows { legend: old_legend, rows: old_rows, .. }) =
        (&mut chart.plot, before.plot)
    else {
        return;
    };
    if chart.title != before.title {
        return;
    }
    chart.scale.to = chart.scale.to.max(before.scale.to);
    let length = |row: &Row, name: &String| row.marks[old_legend.iter().position(|(own, _)| own == name)?].1.value();
    for (row, old) in rows.iter_mut().zip(&old_rows) {
        row.marks.extend(legend.iter().map(|(name, _)| (Colour::INK, Mark::Tick(length(old, name)))));
    }
}
