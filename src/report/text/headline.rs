//! The one table that a run's report opens with.

use super::tables::{cells, side_by_side};
use super::{funnels, measures, timing};
use crate::model::*;
use crate::report::RunReport;
use crate::report::cell::Cell;
use crate::report::clocks::units;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::not_shown;
use crate::report::figures::percentile_cell;
use crate::report::members;
use crate::report::questions::Question;
use crate::report::topics::{self, Item};
use crate::words::quoted;

pub const TITLE: &str = "Headline";
/// No further item is begun past so many rows, unless the designer wrote the headline.
const MOST_ROWS: usize = 12;
const MOST_WRITTEN_ROWS: usize = 60;
const MOST_STEPS: usize = 8;
const MOST_MEMBERS: usize = 5;

struct Headline<'a> {
    report: RunReport<'a>,
    table: Table,
    notes: Document,
    has_times_of_some: bool,
}

pub fn section(report: RunReport) -> Document {
    let (game, items) = (report.game, topics::headline(report));
    let length = game.run.until.is_none().then(|| Question::ending(game));
    let fixed_length = length.as_ref().and_then(|length| timing::fixed_length(report, length));
    let table = side_by_side(report, ["", ""]);
    let mut headline = Headline { report, table, notes: Vec::new(), has_times_of_some: false };
    let most = if game.report.headline.is_empty() { MOST_ROWS } else { MOST_WRITTEN_ROWS };
    let mut rest = Vec::new();
    for item in &items {
        if headline.table.rows.len() < most { headline.add(item) } else { rest.push(quoted(item.name(game))) }
    }
    if let Some(length) = length.filter(|length| items.is_empty() && timing::is_telling(report, length)) {
        headline.question(&length);
    }
    headline.notes.extend(not_shown(rest, "metrics.csv"));
    fixed_length.into_iter().chain(headline.into_document()).collect()
}

impl Headline<'_> {
    fn add(&mut self, item: &Item) {
        let (report, name) = (self.report, item.name(self.report.game));
        let (game, clock) = (report.game, report.lead_clock());
        match item {
            Item::Question(question) => self.question(question),
            Item::Funnel(funnel) => {
                let steps = funnels::steps_to_show(funnel, MOST_STEPS);
                let is_of_some = funnel.chain.steps.iter().any(|&id| timing::many_miss(report, Fact::Reached(id)));
                let what = self.times_label(is_of_some);
                for (place, &step) in steps.iter().enumerate() {
                    let label = funnels::marked_label(game, funnel, step, funnel.is_a_wall(step));
                    let id = funnel.chain.steps[step];
                    let series = if is_of_some { Series::ReachedTime(id, clock) } else { Series::Time(id, clock) };
                    let times = report.policies().map(|policy| timing::median_with_share(game, policy, series));
                    self.table.add([label.as_str(), if place == 0 { &what } else { "" }], times);
                }
                self.notes.extend(funnels::steps_left_out(funnel, steps.len()));
            }
            Item::Milestones(group) => {
                let what = self.times_label(group.ids.iter().any(|&id| timing::many_miss(report, Fact::Reached(id))));
                self.members(group, &what, |id| timing::medians(report, id, clock));
            }
            Item::Measures(group) => match group.lone() {
                Some(id) => {
                    let what = if measures::varies(report, id) { "average" } else { "always" };
                    self.estimate([&name, what], Metric::Stat(Series::Measure(id), Stat::Mean));
                }
                None => self.members(group, "average", |id| averages(report, id)),
            },
            Item::Queue(id) => self.estimate([&name, "idle"], Metric::Stat(Series::Idle(*id), Stat::Mean)),
            Item::Metric(metric) => self.estimate(metric_labels(game, *metric).each_ref().map(String::as_str), *metric),
        }
    }

    fn times_label(&mut self, is_of_some: bool) -> String {
        self.has_times_of_some |= is_of_some;
        format!("{}, median{}", units(self.report.game, self.report.lead_clock()), if is_of_some { "*" } else { "" })
    }

    /// The first one gets its spread and its interval too.
    fn question(&mut self, question: &Question) {
        let (report, is_first, clock) = (self.report, self.table.rows.is_empty(), self.report.lead_clock());
        let is_of_some = question.success().is_some_and(|fact| timing::many_miss(report, fact));
        let times = || report.policies().map(|policy| (policy, question.times_of(policy.results, clock, is_of_some)));
        let medians = times().map(|(policy, times)| {
            let median = match question.milestone() {
                Some(id) if !is_of_some => {
                    policy.cell(report.game, Metric::Stat(Series::Time(id, clock), Stat::MEDIAN))
                }
                _ => percentile_cell(times, 50),
            };
            median.with_share(question.success().map_or(1.0, |fact| policy.results.share(fact)))
        });
        let what = self.times_label(is_of_some);
        self.table.add([question.label.as_str(), &what], medians);
        if is_first && times().any(|(_, times)| times.min() != times.max()) {
            let spread = times().map(|(_, times)| match times.count() {
                0 => String::new(),
                _ => format!("{} to {}", percentile_cell(times, 10), percentile_cell(times, 90)),
            });
            self.table.add(["", "95% interval"], times().map(|(_, times)| timing::median_interval(times)));
            self.table.add(["", "fast to slow"], spread);
        }
    }

    fn estimate(&mut self, labels: [&str; 2], metric: Metric) {
        let report = self.report;
        let is_first = self.table.rows.is_empty();
        match metric {
            Metric::Stat(Series::Measure(id), Stat::Mean) => self.table.add(labels, averages(report, id)),
            _ => self.table.add(labels, cells(report, metric)),
        }
        let has_luck = report.policies().map(|it| it.results.estimate(metric)).any(|it| it.low != it.high);
        if is_first && has_luck {
            self.table.add(["", "95% interval"], report.policies().map(|policy| policy.interval(metric)));
        }
    }

    fn members<I: Named>(&mut self, group: &Group<I>, what: &str, cells: impl Fn(I) -> Vec<Cell>) {
        let table = members::table(group, MOST_MEMBERS, members::columns(self.report, &[""]), cells);
        for (place, mut row) in table.rows.into_iter().enumerate() {
            let label = format!("{}: {}", group.name(), row.remove(0));
            self.table.add([label.as_str(), if place == 0 { what } else { "" }], row);
        }
    }

    fn into_document(self) -> Document {
        let has_shares = self.table.rows.iter().flatten().any(|cell| cell.share.is_some());
        let legend = [
            has_shares.then_some("In brackets: the share who get there."),
            self.has_times_of_some.then_some("* Among those who get there."),
        ];
        let legend = legend.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let legend = (!legend.is_empty()).then_some(Block::Note(legend));
        super::tables::noted(self.table, legend.into_iter().chain(self.notes))
    }
}

/// Each with the share in which it was taken.
fn averages(report: RunReport, id: MeasureId) -> Vec<Cell> {
    let mean = Metric::Stat(Series::Measure(id), Stat::Mean);
    report.policies().map(|it| it.cell(report.game, mean).with_share(it.results.share(Fact::Measured(id)))).collect()
}

/// What it is about, and the statistic.
pub fn metric_labels(game: &Game, metric: Metric) -> [String; 2] {
    match metric {
        Metric::Stat(series, Stat::Mean) => [game.series_name(series), "average".into()],
        Metric::Stat(series, Stat::MEDIAN) => [game.series_name(series), "median".into()],
        Metric::Stat(series, stat) => [game.series_name(series), stat.name()],
        Metric::Share(_) | Metric::Rate(_) => {
            [game.metric_name(metric).trim_end_matches(".share").into(), "share".into()]
        }
    }
}
