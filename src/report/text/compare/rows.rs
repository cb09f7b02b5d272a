//! Which of a comparison's rows are worth showing: the headline's, and the clear changes that are largest.

use rustc_hash::FxHashMap;

use crate::model::*;
use crate::report::clocks::{Clocks, units};
use crate::report::questions::Question;
use crate::report::text::headline::metric_labels;
use crate::report::text::timing::MANY;
use crate::study::compare::{ComparedPolicy, Row, compared_milestones};

const MOST_OF_A_CHAIN: usize = 2;
const MOST_HEADLINE_ROWS: usize = 30;

/// A row, with what it is about and what it measures of that.
pub type Labelled<'a> = ([String; 2], &'a Row);

fn row_of(policy: &ComparedPolicy, metric: Metric) -> Option<&Row> {
    policy.rows.iter().find(|row| row.metrics[0].is_some() && row.metrics[1] == Some(metric))
}

/// The second part has the names of what there was no room for.
pub fn headline<'a>(after: &Game, policy: &'a ComparedPolicy) -> (Vec<Labelled<'a>>, Vec<String>) {
    let clocks = Clocks::new(after, policy.results.iter());
    let (mut rows, mut rest): (Vec<Labelled>, _) = (Vec::new(), Vec::new());
    let mut topics = after.headline();
    topics.extend(topics.is_empty().then_some(Topic::Finish));
    for topic in topics {
        let mean = |series| Metric::Stat(series, Stat::Mean);
        let is_first = rows.is_empty();
        let subjects: Vec<(String, Vec<(String, Metric)>)> = match topic {
            Topic::Finish => {
                let question = Question::ending(after);
                vec![(question.label.clone(), times(after, policy, &question, clocks, is_first))]
            }
            Topic::Milestones(ids) => {
                let of_one = |id| times(after, policy, &Question::about(after, id), clocks, is_first && ids.len() == 1);
                compared_milestones(&ids).map(|id| (id.label_in(after), of_one(id))).collect()
            }
            Topic::Measures(ids) => ids
                .iter()
                .map(|&id| (id.label_in(after), vec![("average".into(), mean(Series::Measure(id)))]))
                .collect(),
            Topic::Queue(id) => vec![(after.queues[id].name.clone(), vec![("idle".into(), mean(Series::Idle(id)))])],
            Topic::Metric(metric) => {
                let [name, what] = metric_labels(after, metric);
                vec![(name, vec![(what, metric)])]
            }
        };
        for (name, metrics) in subjects {
            if rows.len() >= MOST_HEADLINE_ROWS {
                rest.push(name);
                continue;
            }
            for (what, row) in metrics.into_iter().filter_map(|(what, metric)| Some((what, row_of(policy, metric)?))) {
                if rows.iter().all(|(_, told)| told.name != row.name) {
                    rows.push(([name.clone(), what], row));
                }
            }
        }
    }
    (rows, rest)
}

/// The median on the leading clock, or `in_full` on every clock, and the share who get there where that tells.
fn times(
    after: &Game,
    policy: &ComparedPolicy,
    question: &Question,
    clocks: Clocks,
    in_full: bool,
) -> Vec<(String, Metric)> {
    let share = question.success().map(Metric::Share);
    let change = share.and_then(|share| row_of(policy, share)).map(|row| row.change);
    let least = change.into_iter().flat_map(|it| [it.before, it.after]).flatten().fold(1.0, f64::min);
    let labelled = |series: Series, stat, word: &str| {
        (format!("{}, {word}", units(after, series.clock().unwrap_or(Clock::Raids))), Metric::Stat(series, stat))
    };
    let mut metrics = Vec::new();
    if let Some(id) = question.milestone().filter(|_| 1.0 - least > MANY) {
        metrics.push(labelled(Series::ReachedTime(id, after.lead_clock()), Stat::MEDIAN, "median*"));
    } else {
        let all = clocks.all().take(if in_full { usize::MAX } else { 1 });
        metrics.extend(all.map(|clock| labelled(question.series(clock), Stat::MEDIAN, "median")));
        // A median of few whole numbers may stay put where the mean does not.
        let is_counted = in_full && clocks.lead().per() == 1;
        metrics.extend(is_counted.then(|| labelled(question.series(clocks.lead()), Stat::Mean, "average")));
    }
    metrics.extend(
        share.filter(|_| 1.0 - least > MANY || in_full && least < 1.0).map(|share| ("get there".into(), share)),
    );
    metrics
}

/// Outside the headline: the clear changes that are largest for their size.
pub fn others<'a>(after: &Game, policy: &'a ComparedPolicy, most: usize) -> Vec<&'a Row> {
    let clocks = Clocks::new(after, policy.results.iter());
    let (clock, headlines) = (clocks.lead(), headline(after, policy).0);
    let is_told = |own: Clock| clocks.all().any(|told| told.place() == own.place());
    let is_headline = |row: &&Row| headlines.iter().any(|(_, told)| told.name == row.name);
    let speaks_for_its_series = |row: &&Row| match row.metrics[0].and(row.metrics[1]) {
        Some(metric) if metric.is_among_reached() => true,
        Some(Metric::Stat(Series::Time(_, own) | Series::DrySpell(own), stat)) => own == clock && stat == Stat::MEDIAN,
        Some(metric @ Metric::Stat(..)) if metric.clock().is_some_and(|own| !is_told(own)) => false,
        Some(Metric::Stat(Series::Total(Counter::Resource(Column::Final, _)), _)) | None => false,
        Some(Metric::Stat(_, stat)) => stat == Stat::Mean,
        Some(Metric::Share(_) | Metric::Rate(_)) => true,
    };
    let comes_or_goes = |row: &Row| row.change.before.is_some() != row.change.after.is_some();
    // Shares count by their points and amounts by their ratio, damped so that next to nothing doubling is not news.
    let size = |row: &Row| match (row.change.before, row.change.after) {
        (Some(before), Some(after)) if row.metrics[1].is_some_and(Metric::is_a_percentage) => {
            2.0 * (after - before).abs()
        }
        // A measure has no natural unit, so nothing damps it.
        (Some(before), Some(after)) if row.metrics[1].is_some_and(Metric::can_be_negative) => {
            (after - before).abs() / before.abs().max(after.abs()).max(f64::MIN_POSITIVE)
        }
        // A longer game moves every total with it, which is seldom news.
        (Some(before), Some(after)) if matches!(row.metrics[1], Some(Metric::Stat(Series::Total(_), _))) => {
            0.4 * (after - before).abs() / (before.max(after) + 1.0)
        }
        (Some(before), Some(after)) => (after - before).abs() / (before.max(after) + 1.0),
        _ => 1.0,
    };
    let is_hidden = |row: &Row| row.name.match_indices('.').any(|(dot, _)| after.report.hides(&row.name[dot + 1..]));
    let others = policy.rows.iter().filter(speaks_for_its_series).filter(|row| !is_headline(row) && !is_hidden(row));
    let mut others: Vec<&Row> = others.filter(|row| row.change.is_clear() || comes_or_goes(row)).collect();
    others.sort_by(|a, b| size(b).total_cmp(&size(a)));
    // The steps of one chain all move together, and would crowd out the rest.
    let mut of_each_chain = FxHashMap::<&str, usize>::default();
    others.retain(|row| {
        let Some(Metric::Stat(Series::Time(id, _), _) | Metric::Share(Fact::Reached(id))) = row.metrics[1] else {
            return true;
        };
        let name = after.milestones[id].name.as_str();
        let seen = of_each_chain.entry(name.rsplit_once('.').map_or(name, |(stem, _)| stem)).or_default();
        *seen += 1;
        *seen <= MOST_OF_A_CHAIN
    });
    others.truncate(most);
    others
}
