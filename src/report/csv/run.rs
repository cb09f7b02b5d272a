//! The tables that a run writes.

use super::Field::{self, Count, End, Share, ShareEnd, Value};
use super::Records;
use crate::metrics::Results;
use crate::model::*;
use crate::report::text::funnels;
use crate::report::{PolicyResults, RunReport, VERSION};
use crate::stats::{Confidence, Estimate};
use crate::study::funnel::possible_chains;

pub const CHECKS: &str = "checks.csv";

type Maker = fn(RunReport) -> Records;

/// Each table, and whether this game has what it is about.
pub fn files(game: &Game) -> [(&'static str, Maker, bool); 13] {
    [
        ("metrics.csv", metrics, true),
        ("milestones.csv", milestones, true),
        ("loot.csv", loot, true),
        ("economy.csv", economy, true),
        ("flows.csv", flows, true),
        ("encounters.csv", encounters, true),
        ("events.csv", events, game.events_and_purchases().next().is_some()),
        ("measures.csv", measures, !game.measures.is_empty()),
        ("queues.csv", super::queues::table, !game.queues.is_empty()),
        (funnels::FILE, super::funnels::table, !possible_chains(game).is_empty()),
        ("milestone_histogram.csv", milestone_histogram, true),
        ("loot_histogram.csv", loot_histogram, true),
        ("run.csv", facts, true),
    ]
}

/// Rows for each policy in turn, each with the policy's name in front.
fn by_policy<'a, R: Iterator<Item = Vec<Field>>>(
    report: RunReport<'a>,
    rows: impl Fn(&'a Results) -> R,
) -> impl Iterator<Item = Vec<Field>> {
    report.policies().flat_map(move |PolicyResults { name, results, .. }| {
        rows(results).map(move |row| [vec![name.into()], row].concat())
    })
}

pub(super) fn with_ends(metric: Metric, estimate: Estimate) -> Vec<Field> {
    if metric.is_a_percentage() { shares(estimate) } else { numbers(estimate) }
}

fn numbers(estimate: Estimate) -> Vec<Field> {
    vec![Value(estimate.value), End(estimate.low), End(estimate.high)]
}

fn shares(estimate: Estimate) -> Vec<Field> {
    vec![Share(estimate.value), ShareEnd(estimate.low), ShareEnd(estimate.high)]
}

fn metrics(report: RunReport) -> Records {
    let row = move |results: &Results, metric| {
        let estimate = results.estimate(metric);
        [vec![report.game.metric_name(metric).into()], with_ends(metric, estimate), vec![Count(estimate.n)]].concat()
    };
    let rows = by_policy(report, move |results| report.game.metrics().map(move |metric| row(results, metric)));
    Records::new(["policy", "metric", "value", "low", "high", "n"], rows)
}

fn stat_header(leading: &[&str]) -> Vec<String> {
    let intervals = ["mean_low", "mean_high", "p50_low", "p50_high", "n"].map(String::from);
    leading.iter().map(|&title| title.into()).chain(Stat::reported().map(Stat::name)).chain(intervals).collect()
}

fn stats(results: &Results, series: Series) -> Vec<Field> {
    let values = Stat::reported().map(|stat| Value(results.value(Metric::Stat(series, stat))));
    let ends = [Stat::Mean, Stat::MEDIAN]
        .map(|stat| results.estimate(Metric::Stat(series, stat)))
        .map(|estimate| [End(estimate.low), End(estimate.high)]);
    values.chain(ends.concat()).chain([Count(results.distribution(series).count())]).collect()
}

fn milestones(report: RunReport) -> Records {
    let game = report.game;
    let outcomes = if game.can_quit() { game.outcomes() } else { &[] };
    let row = move |results: &Results, id: MilestoneId, clock: Clock| {
        let names = vec![game.milestones[id].name.as_str().into(), clock.name().into()];
        let reached = shares(results.estimate(Metric::Share(Fact::Reached(id))));
        let missed = |&outcome| Share(Some(results.missed(id, outcome) as f64 / results.playthroughs() as f64));
        [names, reached, stats(results, Series::Time(id, clock)), outcomes.iter().map(missed).collect()].concat()
    };
    let rows = by_policy(report, move |results| {
        game.milestones.indices().flat_map(move |id| game.clocks().iter().map(move |&clock| row(results, id, clock)))
    });
    let mut header = stat_header(&["policy", "milestone", "clock", "reached", "reached_low", "reached_high"]);
    header.extend(outcomes.iter().map(|outcome| format!("missed_{}", outcome.name())));
    Records::new(header, rows)
}

fn events(report: RunReport) -> Records {
    let game = report.game;
    let row = move |results: &Results, counted| {
        let (kind, first) =
            (if let EventOrPurchase::Event(_) = counted { "event" } else { "purchase" }, game.first_of(counted));
        let median = |clock| Value(results.value(Metric::Stat(Series::Time(first, clock), Stat::MEDIAN)));
        [
            vec![kind.into(), game.name_of(counted).into()],
            shares(results.estimate(Metric::Share(Fact::Reached(first)))),
            stats(results, Series::Total(Counter::Count(counted))),
            game.stored_clocks().map(median).collect(),
        ]
        .concat()
    };
    let mut header = stat_header(&["policy", "kind", "name", "reached", "reached_low", "reached_high"]);
    header.extend(game.stored_clocks().map(|clock| format!("first_{}_p50", clock.name())));
    Records::new(
        header,
        by_policy(report, move |results| game.events_and_purchases().map(move |counted| row(results, counted))),
    )
}

fn measures(report: RunReport) -> Records {
    let game = report.game;
    let row = move |results: &Results, id: MeasureId| {
        let reached = shares(results.estimate(Metric::Share(Fact::Measured(id))));
        let values = results.distribution(Series::Measure(id));
        let top = [0.01, 0.1].map(|share| Share(values.part_of_the_top(share)));
        [
            vec![game.measures[id].name.as_str().into()],
            reached,
            stats(results, Series::Measure(id)),
            shares(values.share_above_zero(Confidence::REPORTS)),
            [Value(values.mean_above_zero())].into_iter().chain(top).collect(),
        ]
        .concat()
    };
    let rows = by_policy(report, move |results| game.measures.indices().map(move |id| row(results, id)));
    let mut header = stat_header(&["policy", "measure", "reached", "reached_low", "reached_high"]);
    let trailing = "above_zero,above_zero_low,above_zero_high,mean_above_zero,top_1_percent,top_10_percent";
    header.extend(trailing.split(',').map(String::from));
    Records::new(header, rows)
}

fn loot_names(game: &Game, id: LootId) -> Vec<Field> {
    vec![game.targets[game.loot[id].target].name.as_str().into(), game.loot_name(id).into()]
}

fn loot(report: RunReport) -> Records {
    let game = report.game;
    let row = move |results: &Results, id| {
        let share = shares(results.estimate(Metric::Rate(Rate::LootShare(id))));
        [loot_names(game, id), vec![Share(game.loot[id].configured_share)], share, stats(results, Series::Haul(id))]
            .concat()
    };
    let header = stat_header(&["policy", "target", "resource", "configured_share", "share", "share_low", "share_high"]);
    Records::new(header, by_policy(report, move |results| game.loot.indices().map(move |id| row(results, id))))
}

fn economy(report: RunReport) -> Records {
    let row = move |results: &Results, counter| {
        [vec![report.game.counter_name(counter).into()], stats(results, Series::Total(counter))].concat()
    };
    let rows = by_policy(report, move |results| report.game.counters().map(move |counter| row(results, counter)));
    Records::new(stat_header(&["policy", "counter"]), rows)
}

fn flows(report: RunReport) -> Records {
    let game = report.game;
    let rows = by_policy(report, move |results| {
        results.flows(game).into_iter().filter_map(|flow| Some((flow.party?, flow))).map(|(party, flow)| {
            let direction = if flow.is_source { "source" } else { "sink" };
            let names = [game.resources[flow.resource].name.as_str(), direction, party.kind(), party.name(game)];
            names.into_iter().map(Field::from).chain([Value(Some(flow.mean))]).collect()
        })
    });
    Records::new(["policy", "resource", "direction", "kind", "name", "mean"], rows)
}

fn encounters(report: RunReport) -> Records {
    let game = report.game;
    let row = move |results: &Results, (id, encounter): (EncounterId, &Encounter)| {
        let names = vec![game.targets[encounter.target].name.as_str().into(), game.encounter_name(id).into()];
        let estimate = results.estimate(Metric::Rate(Rate::Pass(id)));
        [names, shares(estimate), vec![Count(estimate.n)]].concat()
    };
    let rows = by_policy(report, move |results| {
        game.encounters.iter_enumerated().map(move |encounter| row(results, encounter))
    });
    Records::new(["policy", "target", "encounter", "pass_rate", "low", "high", "met"], rows)
}

/// The cumulative share is out of all playthroughs or raids, so it ends below 1 where some missed a milestone.
fn histogram(results: &Results, series: Series, names: Vec<Field>) -> impl Iterator<Item = Vec<Field>> {
    let (values, mut so_far) = (results.distribution(series), 0);
    values.counts().map(move |(value, count)| {
        so_far += count;
        let numbers = [Value(Some(value)), Count(count), Share(Some(so_far as f64 / values.population() as f64))];
        [&names[..], &numbers].concat()
    })
}

fn milestone_histogram(report: RunReport) -> Records {
    let rows = by_policy(report, move |results| {
        report.game.milestones.iter_enumerated().flat_map(move |(id, milestone)| {
            let rows = move |clock: Clock| {
                histogram(results, Series::Time(id, clock), vec![milestone.name.as_str().into(), clock.name().into()])
            };
            report.game.stored_clocks().flat_map(rows)
        })
    });
    Records::new(["policy", "milestone", "clock", "value", "count", "cumulative_share"], rows)
}

fn loot_histogram(report: RunReport) -> Records {
    let game = report.game;
    let rows = by_policy(report, move |results| {
        game.loot.indices().flat_map(move |id| histogram(results, Series::Haul(id), loot_names(game, id)))
    });
    Records::new(["policy", "target", "resource", "value", "count", "cumulative_share"], rows)
}

fn facts(report: RunReport) -> Records {
    let RunReport { scenario, game, .. } = report;
    let policies: Vec<&str> = report.policies().map(|policy| policy.name).collect();
    let facts = [
        ("version", VERSION.into()),
        ("scenario", game.name.as_str().into()),
        ("scenario_file", scenario.path().file_name().unwrap_or_default().to_string_lossy().as_ref().into()),
        ("seed", Count(game.run.seed)),
        ("playthroughs", Count(game.run.playthroughs)),
        ("policies", policies.join(" ").into()),
    ];
    let overrides =
        scenario.overrides().iter().map(|change| ("override", format!("{}={}", change.key, change.value).into()));
    let binned =
        crate::report::text::cautions::binned(report).into_iter().map(|note| ("binned_percentiles", note.into()));
    Records::new(
        ["key", "value"],
        facts.into_iter().chain(overrides).chain(binned).map(|(key, value)| vec![key.into(), value]),
    )
}

pub fn checks(report: RunReport) -> Records {
    let game = report.game;
    let rows = report.run.judgements.iter().map(move |judgement| {
        let check = &game.checks[judgement.check];
        let names = [game.policies[judgement.policy].name.clone(), check.name.clone(), game.metric_name(check.metric)];
        let bounds =
            vec![Field::Input(game.run.confidence), End(check.min), End(check.max), Count(judgement.playthroughs)];
        let verdict =
            vec![judgement.verdict.name().into(), crate::report::text::checks::reason(game, judgement).into()];
        [names.map(Field::from).to_vec(), numbers(judgement.estimate), bounds, verdict].concat()
    });
    let header = "policy,check,metric,value,low,high,confidence,min,max,playthroughs,verdict,reason";
    Records::new(header.split(','), rows)
}
