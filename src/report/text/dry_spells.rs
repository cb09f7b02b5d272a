//! Each player's longest wait for progress, and where it falls.

use super::tables::{cells, noted, side_by_side, titled};
use crate::model::{Clock, Game, Metric, Named, Series, Stat};
use crate::play::Between;
use crate::report::clocks::{units, units_after};
use crate::report::document::{Block, Document};
use crate::report::figures::is_constant;
use crate::report::{PolicyResults, RunReport};
use crate::words::{capitalised, listed, percent};

pub fn section(report: RunReport) -> Document {
    titled("Longest dry spell", table(report))
}

fn table(report: RunReport) -> Document {
    let game = report.game;
    if !game.has_dry_spell() {
        return Vec::new();
    }
    if !game.milestones.iter().any(|milestone| milestone.is_progress) {
        return vec![without_progress(report)];
    }
    let mut table = side_by_side(report, ["", ""]);
    for clock in report.clocks.all().take(if report.clocks.lead() == Clock::Days { 2 } else { 1 }) {
        let (unit, series) = (capitalised(units(game, clock)), Series::DrySpell(clock));
        let row = |percent| cells(report, Metric::Stat(series, Stat::percentile(percent)));
        if report.policies().all(|policy| is_constant(policy.results.distribution(series))) {
            table.add([&unit, "every player"], row(50));
        } else {
            table.add([&unit, "median"], row(50));
            table.add(["", "unlucky (p90)"], row(90));
        }
    }
    let meaning = "This is each player's longest stretch without progress. Most often it falls:";
    let places = report.policies().map(|policy| format!("for `{}`, {}", policy.name, places(game, policy)));
    noted(table, [Block::Text(meaning.into()), Block::List(places.collect())])
}

fn without_progress(report: RunReport) -> Block {
    let clock = report.clocks.lead();
    let median = |policy: PolicyResults| {
        let number = policy.cell(report.game, Metric::Stat(Series::DrySpell(clock), Stat::MEDIAN)).to_string();
        format!("{number} {} for `{}`", units_after(&number, report.game, clock), policy.name)
    };
    Block::Text(format!(
        "No milestone counts as progress here, so it lasts from start to end: at the median, {}. `run.progress` names the milestones that count.",
        listed(report.policies().map(median), "and")
    ))
}

/// The commonest, and the next if the first is not that of two players in three.
fn places(game: &Game, policy: PolicyResults) -> String {
    let mut places: Vec<(Between, u64)> = policy.results.tally().dry_between.clone().into_iter().collect();
    places.sort_unstable_by_key(|&(between, count)| (std::cmp::Reverse(count), between));
    let all = policy.results.playthroughs();
    let shown = if places.first().is_some_and(|&(_, count)| 3 * count >= 2 * all) { 1 } else { 2 };
    let place = |&((after, before), count): &(Between, u64)| {
        let [after, before] = [(after, "the start"), (before, "the end")]
            .map(|(milestone, edge)| milestone.map_or(edge.into(), |id| format!("`{}`", id.label_in(game))));
        format!("between {after} and {before} ({})", percent(count as f64 / all as f64))
    };
    places.iter().take(shown).map(place).collect::<Vec<_>>().join(", or ")
}
