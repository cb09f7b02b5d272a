//! What may be wrong with the game, in a few sentences: walls, players who leave, idle queues, waste and full rosters.

use super::{economy, funnels, queues, timing};
use crate::model::{Clock, Fact, Named, Outcome};
use crate::report::document::{Block, Document};
use crate::report::{PolicyResults, RunReport};
use crate::stats::Percent;
use crate::words::{counted, percent, quoted, some_of, whole};

pub const TITLE: &str = "What needs attention";
const MOST_WALLS: usize = 3;
const MOST_NAMED: usize = 4;
/// Of the players who quit, the gains that are wasted or the slot time that is idle.
const MUCH: f64 = 0.25;

pub fn section(report: RunReport) -> Document {
    let mut walls: Vec<String> = report.run.funnels.iter().flat_map(|funnel| funnels::walls(report, funnel)).collect();
    let more = walls.split_off(walls.len().min(MOST_WALLS)).len();
    let more = (more > 0).then(|| format!("{} has {}.", funnels::FILE, counted(more, "more wall")));
    // The queues of players who are stuck say nothing of the game's pace.
    let brakes = stuck(report).map_or_else(|| idle_queues(report), |stuck| vec![stuck]);
    let others =
        more.into_iter().chain(quitting(report)).chain(brakes).chain(waste(report)).chain(full_rosters(report));
    let others: Vec<String> = others.collect();
    walls.into_iter().map(Block::Alert).chain((!others.is_empty()).then_some(Block::List(others))).collect()
}

/// The first policy whose share is much, and that share in words.
fn much<'a>(report: RunReport<'a>, share: impl Fn(PolicyResults) -> f64) -> Option<(PolicyResults<'a>, String)> {
    let policy = report.policies().find(|&policy| share(policy) >= MUCH)?;
    let whose = if report.policies().count() > 1 { format!(" under `{}`", policy.name) } else { String::new() };
    Some((policy, percent(share(policy)) + &whose))
}

fn stuck(report: RunReport) -> Option<String> {
    let (_, share) = much(report, |it| it.results.endings().share(Outcome::Stuck))?;
    let cannot_wait = report.game.calendar.is_none() && !report.game.incomes.is_empty();
    let why = if cannot_wait { " Without a `[calendar]`, nobody waits for `per_hour` to bring more." } else { "" };
    Some(format!("Many players get stuck: {share}.{why}"))
}

fn quitting(report: RunReport) -> Option<String> {
    let (policy, share) = much(report, |it| it.results.endings().share(Outcome::Quit))?;
    let days = policy.results.endings().times(Outcome::Quit, Clock::Days).of_those_with_a_value();
    let day = report.game.calendar.as_ref().and_then(|_| days.percentile(Percent::whole(50)));
    let when = day.map(|day| format!(", half of them by day {}", whole(day as u64))).unwrap_or_default();
    Some(format!("Many players quit: {share}{when}."))
}

fn full_rosters(report: RunReport) -> impl Iterator<Item = String> {
    let firsts = report.game.units.iter().map(|unit| unit.first);
    let often_missed = firsts.filter(move |&id| timing::many_miss(report, Fact::Reached(id)));
    often_missed.filter_map(move |id| timing::full_roster(report, id, false)).take(MOST_NAMED)
}

fn idle_queues(report: RunReport) -> Vec<String> {
    let idle = queues::shown(report.game).filter(|&id| much(report, |policy| queues::idle_share(policy, id)).is_some());
    idle.flat_map(|id| queues::brakes(report, id)).take(MOST_NAMED).collect()
}

fn waste(report: RunReport) -> Option<String> {
    let wasted = economy::stored(report.game).filter_map(|id| {
        let (_, share) = much(report, |policy| economy::wasted_share(report, policy, id))?;
        Some(format!("{} ({share})", quoted(id.label_in(report.game))))
    });
    let wasted = some_of(wasted, MOST_NAMED, "and");
    (!wasted.is_empty()).then(|| format!("Much is lost to caps: {wasted}."))
}
