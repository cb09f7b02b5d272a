//! Commands that each tell the story of one player worth a look.

use crate::model::*;
use crate::report::document::{Block, Document, PageBlock};
use crate::report::figures::is_constant;
use crate::report::text::endings::ending;
use crate::report::{Commands, PolicyResults, RunReport, topics};

pub fn section(report: RunReport, commands: &Commands) -> Document {
    let step = match (&report.game.calendar, report.game.targets.is_empty()) {
        (Some(_), _) => "day",
        (None, true) => "job",
        (None, false) => &report.game.words.raid,
    };
    let opening = format!("Each command, run from {}, tells one player's story {step} by {step}.", commands.folder);
    let part = |(place, policy): (usize, PolicyResults)| {
        let body = players(report, policy).into_iter().flat_map(|(who, metric)| {
            [Block::Note(who), Block::Command(commands.trace(policy.name, &report.game.metric_name(metric)))]
        });
        PageBlock::Folded { title: policy.name.into(), body: body.collect(), open: place == 0 }.into()
    };
    [Block::Text(opening)].into_iter().chain(report.policies().enumerate().map(part)).collect()
}

/// Each with the metric that picks them.
fn players(report: RunReport, policy: PolicyResults) -> Vec<(String, Metric)> {
    let (game, results) = (report.game, policy.results);
    let mut players = spread(report, policy);
    let dry_spell = Series::DrySpell(report.lead_clock());
    let has_progress = game.has_dry_spell() && game.milestones.iter().any(|milestone| milestone.is_progress);
    if has_progress && !is_constant(results.distribution(dry_spell)) {
        players.push(("A player with a long dry spell".into(), Metric::Stat(dry_spell, Stat::percentile(90))));
    }
    for outcome in [Outcome::Quit, Outcome::TimedOut, Outcome::Stuck] {
        let who = || (format!("A player who {}", ending(report, outcome)), Metric::Share(Fact::Ended(outcome)));
        players.extend((results.endings().count(outcome) > 0).then(who));
    }
    if players.is_empty() {
        let length = if game.can_have_jobs { Counter::RealHours } else { Counter::Raids };
        players.push(("One player, who stands for all".into(), Metric::Stat(Series::Total(length), Stat::MEDIAN)));
    }
    players
}

/// From one end to the other of the first thing in which players differ: a headline time, a measure or a total.
fn spread(report: RunReport, policy: PolicyResults) -> Vec<(String, Metric)> {
    let (game, results) = (report.game, policy.results);
    let times = topics::questions(report).into_iter().map(|question| question.series(report.lead_clock()));
    let mut all = times.chain(game.measures.indices().map(Series::Measure)).chain(game.counters().map(Series::Total));
    let differs = |&series: &Series| results.distribution(series).min() != results.distribution(series).max();
    let Some(series) = all.find(differs) else { return Vec::new() };
    let labels = match series {
        Series::Time(id, _) => ["A fast player", "The median player", "A slow player"]
            .map(|who| format!("{who} to reach `{}`", game.milestones[id].name)),
        _ => ["a low", "the median", "a high"]
            .map(|level| format!("A player with {level} `{}`", game.series_name(series))),
    };
    let mut players = Vec::new();
    for (who, percent) in labels.into_iter().zip([10, 50, 90]) {
        let metric = Metric::Stat(series, Stat::percentile(percent));
        if results.value(metric).is_none() {
            players.push(("A player who never gets there".into(), metric));
            break;
        }
        players.push((who, metric));
    }
    players
}
