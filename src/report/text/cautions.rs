//! What a reader must know before trusting a run's numbers, and what to look at next.

use super::endings::Limit;
use crate::model::{Fact, Outcome, Series};
use crate::report::document::{Block, Document};
use crate::report::excerpt::{excerpt, shortened};
use crate::report::{Commands, RunReport};
use crate::scenario::Diagnostic;
use crate::stats::MAX_DISTINCT;
use crate::words::{counted, exact, percent, some_of, whole};

const MOST_WARNINGS: usize = 20;

/// The scenario's own, such as dead ends.
pub fn warnings(warnings: &[Diagnostic]) -> Document {
    let alert = |found: &Diagnostic| {
        let kind = if found.is_notice() { "Notice" } else { "Warning" };
        Block::Alert(format!("{kind}: {}.", shortened(&found.message)))
    };
    let (shown, rest) = excerpt(warnings, MOST_WARNINGS, "other", "`sim validate`");
    shown.into_iter().map(alert).chain(rest).collect()
}

pub fn cautions(report: RunReport, commands: &Commands) -> Document {
    let mut document = Vec::new();
    for outcome in [Outcome::Stuck, Outcome::TimedOut] {
        let fact = Fact::Ended(outcome);
        let affected: Vec<_> = report.policies().filter(|policy| policy.results.count(fact) > 0).collect();
        let Some(worst) = affected.iter().rev().max_by_key(|policy| policy.results.count(fact)) else { continue };
        let shares = affected.iter().map(|policy| {
            format!(
                "{} of `{}` ({})",
                percent(policy.results.share(fact)),
                policy.name,
                whole(policy.results.count(fact))
            )
        });
        let (what, whose) = (what_happened(report, outcome), some_of(shares, 8, "and"));
        let verb = if outcome == Outcome::Stuck { "got stuck" } else { "timed out" };
        document.push(Block::Alert(format!("Playthroughs {verb}: {whose}. {what}")));
        document.push(Block::Command(commands.trace(worst.name, &format!("outcome.{}", outcome.name()))));
    }
    let binned = binned(report);
    if !binned.is_empty() {
        let (most, names) = (whole(MAX_DISTINCT as u64), some_of(binned, 3, "and"));
        document.push(Block::Alert(format!(
            "Past {most} distinct values, percentiles come from bins and are not exact: {names}. Means stay exact."
        )));
    }
    document
}

fn what_happened(report: RunReport, outcome: Outcome) -> String {
    let game = report.game;
    let Some(until) = game.run.until.as_ref().filter(|_| outcome == Outcome::TimedOut) else {
        let no_target = format!("No {} was open to them that they could pay for", game.words.raid);
        let why = match (&game.calendar, game.units.is_empty()) {
            (Some(_), _) => "They had no unit left".into(),
            (None, true) if game.targets.is_empty() => "No job was under way, and they began none".into(),
            (None, true) => no_target,
            (None, false) => no_target + ", or they had no unit left",
        };
        return format!("{why}. To see what happened to one:");
    };
    let raids = match (game.targets.is_empty(), game.can_have_jobs && game.calendar.is_none()) {
        (true, _) => counted(game.run.max_raids, "wait"),
        (false, true) => game.words.counted(game.run.max_raids) + " or waits",
        (false, false) => game.words.counted(game.run.max_raids),
    };
    let days = counted(game.calendar.as_ref().map_or(0, |calendar| calendar.max_days), "day");
    let (limit, keys) = match Limit::met_in(report) {
        Limit::Raids => (raids, "`run.max_raids`"),
        Limit::Days => (days, "`calendar.max_days`"),
        Limit::Either => (format!("{days} or {raids}"), "`calendar.max_days` and `run.max_raids`"),
    };
    let until = shortened(&until.text);
    format!(
        "After {limit}, \"{until}\" did not hold yet. Raise {keys} if they are only slow. To see what held one back:"
    )
}

/// Each series whose percentiles come from bins, with their width.
pub fn binned(report: RunReport) -> Vec<String> {
    let game = report.game;
    let all: Vec<Series> = game.playthrough_series().chain(game.loot.indices().map(Series::Haul)).collect();
    let notes = report.policies().flat_map(|policy| {
        let widths = all.iter().map(move |&series| (series, policy.results.distribution(series).bin_width()));
        widths.filter(|&(_, width)| width.is_some()).map(move |(series, width)| {
            format!("{} under {} in bins of {}", game.series_name(series), policy.name, exact(width.unwrap_or(1.0)))
        })
    });
    notes.collect()
}
