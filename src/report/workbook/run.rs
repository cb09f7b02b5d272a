//! The workbook of a run.

use super::book::Book;
use super::plot::{Marks, Plot, Scale, Series as Drawn};
use crate::model::{Clock, MeasureId, Metric, Rate, Series, Stat, TargetId};
use crate::report::clocks::units;
use crate::report::colour::Colour;
use crate::report::document::Document;
use crate::report::figures::is_constant;
use crate::report::questions::{Question, Subject};
use crate::report::text::tables::{MOST_ROWS, cells, noted, side_by_side, titled};
use crate::report::text::{cautions, checks, economy, measures, rare, summary, timing};
use crate::report::{Commands, PolicyResults, RunReport, csv};
use crate::scenario::Diagnostic;
use crate::stats::Distribution;

const MOST_TARGETS: usize = 12;
const MOST_LOOT: usize = 10;

/// `warnings` are the scenario's own, such as dead ends.
pub fn run<'a>(report: RunReport<'a>, warnings: &[Diagnostic]) -> Book<'a> {
    let (shown, judgements) = (report.abridged(), &report.run.judgements);
    let cautions = cautions::cautions(report, &Commands::from_its_folder(report.scenario));
    let first_page = [
        summary::opening(report),
        in_short(shown),
        titled("Warnings", [cautions::warnings(warnings), cautions].concat()),
        checks::in_short(report.scenario, judgements),
        titled(rare::TITLE, rare::of_a_run(report, rare::MOST_IN_A_SUMMARY)),
    ];
    let details = [summary::opening(report), summary::answers(report), economy::loot_and_waste(report)];
    let book = Book::new(first_page.concat()).with_page("Details", details.concat()).with_plots(plots(shown));
    // A histogram has tens of thousands of rows, and the charts say the same.
    let tables =
        csv::run::files(report.game).into_iter().filter(|(file, _, applies)| *applies && !file.contains("histogram"));
    let book = book.with_table(csv::run::CHECKS, csv::run::checks(report));
    tables.fold(book, |book, (file, table, _)| book.with_table(file, table(report)))
}

fn questions(report: RunReport) -> impl Iterator<Item = Question> {
    Question::headlines(report.game)
        .into_iter()
        .filter(move |question| timing::fixed_length(report, question).is_none())
}

/// Otherwise an interval is a point, and a curve is one step.
fn varies(report: RunReport, question: &Question, clock: Clock) -> bool {
    !report.policies().all(|policy| is_constant(question.times(policy.results, clock)))
}

/// A typical player's time to each goal, and the measures.
fn in_short(report: RunReport) -> Document {
    let (game, clock, mut table) = (report.game, report.lead_clock(), side_by_side(report, ["", ""]));
    for question in questions(report) {
        let medians = report.policies().map(|policy| timing::time(game, policy, &question, clock, 50));
        table.add([question.title.clone(), format!("median, in {}", units(game, clock))], medians);
        let intervals: Vec<_> =
            report.policies().map(|policy| timing::median_interval(policy, &question, clock)).collect();
        if varies(report, &question, clock) && intervals.iter().any(|interval| !interval.is_empty()) {
            table.add(["", "95% interval"], intervals);
        }
        if let Some(fact) = question.success().filter(|&fact| report.policies().any(|it| it.results.share(fact) < 1.0))
        {
            table.add(["", "got there"], cells(report, Metric::Share(fact)));
        }
    }
    // Without a goal, what players take in is the answer.
    let income = if game.run.until.is_none() { economy::income(report) } else { Vec::new() };
    [titled("Answers", noted(table, [])), titled("Measures", measures::table(report, MOST_ROWS)), income].concat()
}

fn plots(report: RunReport) -> impl Iterator<Item = Plot> {
    let game = report.game;
    let progress = questions(report).filter_map(move |question| {
        let clock = report.clocks.all().find(|&clock| varies(report, &question, clock));
        let clock = clock.or((question.subject != Subject::End).then(|| report.lead_clock()))?;
        Plot::progress(question.title.clone(), game, clock, &each(report, |it| question.times(it.results, clock)))
    });
    let with_loot = economy::raided_targets(report).into_iter().filter(|&id| !game.targets[id].loot.is_empty());
    progress
        .chain(still_playing(report))
        .chain(game.measures.indices().take(MOST_ROWS).filter_map(move |id| measure(report, id)))
        .chain(with_loot.take(MOST_TARGETS).map(move |id| loot(report, id)))
}

fn each<'a>(
    report: RunReport<'a>,
    times: impl Fn(PolicyResults<'a>) -> Distribution<'a>,
) -> Vec<(&'a str, Colour, Distribution<'a>)> {
    report.policies().map(|policy| (policy.name, Colour::of(policy.id), times(policy))).collect()
}

/// `None` without a calendar, or if every playthrough lasts to the last day.
fn still_playing(report: RunReport) -> Option<Plot> {
    let last_day = report.game.calendar.as_ref()?.max_days as f64;
    let lengths = each(report, |policy| policy.results.endings().lengths(Clock::Days));
    let plot = Plot::of_players("Still playing".into(), report.game, Clock::Days, &lengths, |ended| 1.0 - ended);
    plot.filter(|_| lengths.iter().any(|(.., days)| days.min() < Some(last_day)))
}

/// A bar for each policy and metric.
fn bars(report: RunReport, metrics: &[Metric]) -> Vec<Drawn<Option<f64>>> {
    let values = |policy: PolicyResults| {
        Drawn::new(policy.name, Colour::of(policy.id), metrics.iter().map(|&metric| policy.results.value(metric)))
    };
    report.policies().map(values).filter(|bar| bar.points.iter().any(Option::is_some)).collect()
}

fn measure(report: RunReport, id: MeasureId) -> Option<Plot> {
    let bars = bars(report, &[10, 50, 90].map(|percent| Metric::Stat(Series::Measure(id), Stat::percentile(percent))));
    (!bars.is_empty()).then(|| Plot {
        title: format!("The measure {}", report.game.measures[id].name),
        unit: "Value".into(),
        scale: Scale::Numbers,
        marks: Marks::Bars { labels: ["low (p10)", "median", "high (p90)"].map(String::from).into(), bars },
    })
}

fn loot(report: RunReport, target: TargetId) -> Plot {
    let (game, mut loot) = (report.game, economy::likeliest_loot(report, target));
    let part =
        if loot.len() > MOST_LOOT { format!(": the likeliest {MOST_LOOT} of {}", loot.len()) } else { String::new() };
    loot.truncate(MOST_LOOT);
    let mut bars = bars(report, &loot.iter().map(|&id| Metric::Rate(Rate::LootShare(id))).collect::<Vec<_>>());
    let configured = Drawn::new("configured", Colour::GREY, loot.iter().map(|&id| game.loot[id].configured_share));
    if bars.is_empty() || configured.points.iter().any(Option::is_some) {
        bars.insert(0, configured);
    }
    Plot {
        title: format!("Loot of {}{part}", game.targets[target].name),
        unit: "Share of the rolls".into(),
        scale: Scale::Shares,
        marks: Marks::Bars { labels: loot.iter().map(|&id| game.loot_name(id).into()).collect(), bars },
    }
}
