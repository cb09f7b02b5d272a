//! Each funnel as pictures, with its tables.

use super::policy_legend;
use crate::model::{Clock, Fact, Metric, Series, Stat};
use crate::report::RunReport;
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Row};
use crate::report::clocks::{axis_title, units};
use crate::report::document::{Block, Document, PageBlock, abreast, part};
use crate::report::text::funnels::{self as text, MOST_FUNNELS, climbs};
use crate::study::funnel::Funnel;
use crate::words::capitalised;

const MOST_STEPS: usize = 120;
const UNFOLDED: usize = 2;

pub fn section(report: RunReport) -> Document {
    let of_funnel = |(place, funnel): (usize, &Funnel)| {
        let steps = text::steps_to_show(funnel, MOST_STEPS);
        let tables = climbs(report, funnel).map(|climb| Block::Table(text::table(report, funnel, climb, &steps)));
        let tables = PageBlock::Folded { title: "The figures".into(), body: vec![abreast(tables)], open: false };
        let walls = text::walls(report, funnel).into_iter().map(Block::Alert);
        let charts = abreast([who_gets_there(report, funnel, &steps), legs(report, funnel, &steps)]);
        let body = walls.chain([charts, tables.into()]).chain(text::steps_left_out(funnel, steps.len()));
        part(funnel.chain.name(), place >= UNFOLDED, body.collect())
    };
    let shown = report.run.funnels.iter().take(MOST_FUNNELS).enumerate().flat_map(of_funnel);
    text::method(report).into_iter().chain(shown).chain(text::funnels_left_out(report)).collect()
}

fn bars(report: RunReport, funnel: &Funnel, steps: &[usize], lengths: impl Fn(usize) -> Vec<Option<f64>>) -> Vec<Row> {
    let legend = policy_legend(report);
    let label = |step| text::marked_label(report.game, funnel, step, funnel.is_a_wall(step));
    steps.iter().map(|&step| Row::of_bars(&label(step), &legend, lengths(step))).collect()
}

pub fn who_gets_there(report: RunReport, funnel: &Funnel, steps: &[usize]) -> Chart {
    let share = |step: usize| Metric::Share(Fact::Reached(funnel.chain.steps[step]));
    let rows = bars(report, funnel, steps, |step| report.policies().map(|it| it.results.value(share(step))).collect());
    let title = format!("Who gets to each step of {}", funnel.chain.name());
    Chart::of_rows(title, Axis::of_players(), policy_legend(report), rows)
}

/// In tries where a day is too coarse to tell the steps apart.
pub fn legs(report: RunReport, funnel: &Funnel, steps: &[usize]) -> Chart {
    let days = |id| {
        report
            .policies()
            .filter_map(move |it| it.results.value(Metric::Stat(Series::Time(id, Clock::Days), Stat::Mean)))
    };
    let is_coarse = report.lead_clock() == Clock::Days
        && funnel.chain.steps.iter().flat_map(|&id| days(id)).all(|days| days < funnel.chain.steps.len() as f64);
    let clock = text::leg_clocks(report).last().filter(|_| is_coarse).unwrap_or(report.lead_clock());
    let lengths = |step| climbs(report, funnel).map(|(_, climb)| climb.leg(step, clock)).collect::<Vec<_>>();
    let all = steps.iter().flat_map(|&step| lengths(step)).flatten();
    let scale = Axis::around(axis_title(report.game, clock), all, Numbers::Any);
    let title = format!("{} that each step of {} takes", capitalised(units(report.game, clock)), funnel.chain.name());
    Chart::of_rows(title, scale, policy_legend(report), bars(report, funnel, steps, lengths))
}
