//! Who is still playing by day, and each mix beside its parts.

use super::curves::{Times, curves, latest};
use super::progress::{checks_note, checks_on};
use super::steps::steps;
use crate::metrics::Endings;
use crate::model::{Clock, Game, Outcome, PolicyId};
use crate::report::axis::Axis;
use crate::report::chart::{Chart, Line};
use crate::report::clocks::units;
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, abreast};
use crate::report::questions::Question;
use crate::report::text::tables::titled;
use crate::report::text::{endings, mixes};
use crate::report::{PolicyResults, RunReport};
use crate::stats::Distribution;

fn by_policy(report: RunReport<'_>) -> Vec<(PolicyId, Endings<'_>)> {
    report.policies().map(|policy| (policy.id, policy.results.endings())).collect()
}

fn times<'a>(
    game: &'a Game,
    all: &[(PolicyId, Endings<'a>)],
    of: impl Fn(Endings<'a>) -> Distribution<'a>,
) -> Vec<Times<'a>> {
    all.iter().map(|&(id, endings)| (game.policies[id].name.as_str(), Colour::of(id), of(endings))).collect()
}

/// `None` without a calendar, or if every playthrough lasts to the last day.
fn still_playing_of(game: &Game, all: &[(PolicyId, Endings)]) -> Option<Chart> {
    let (last_day, lengths) = (game.calendar.as_ref()?.max_days, times(game, all, |it| it.lengths(Clock::Days)));
    let along = Axis::of_time(game, Clock::Days, 1.04 * latest(&lengths)?);
    let line = |(&(name, colour, days), &(_, endings)): (&Times, &(PolicyId, Endings))| {
        let earlier = steps(days, along.to).into_iter().filter(|&(day, _)| day < last_day as f64);
        let last = [last_day - 1, last_day].map(|day| (day as f64, endings::after_day(game, endings, day).0));
        let last = last.into_iter().filter(|_| last_day as f64 <= along.to);
        Line::through(name, colour, earlier.map(|(day, ended)| (day, 1.0 - ended)).chain(last))
    };
    let lines = lengths.iter().zip(all).map(line).collect();
    let title = "Share of players who are still playing, by day";
    let chart = Chart::of_lines(title, along, Axis::of_players(), lines).captioned("Still playing");
    lengths.iter().any(|(.., days)| days.min() < Some(last_day as f64)).then_some(chart)
}

pub fn still_playing_by_policy(report: RunReport) -> Option<Chart> {
    still_playing_of(report.game, &by_policy(report))
}

/// Nothing without a calendar, or if every playthrough lasts to the last day.
pub fn retention(report: RunReport) -> Document {
    let game = report.game;
    let Some(playing) = still_playing_by_policy(report) else { return Vec::new() };
    let (checks, rest) = game.quit.map(|id| checks_on(report, &Question::about(game, id))).unwrap_or_default();
    let quits = times(game, &by_policy(report), |endings| endings.times(Outcome::Quit, Clock::Days));
    let quits = curves("Share of players who have quit, by day".into(), game, &quits, Clock::Days, &checks);
    let note = if quits.is_some() { checks_note(game, &checks, rest) } else { Vec::new() };
    let charts = [playing].into_iter().chain(quits.map(|chart| chart.captioned("Have quit")));
    [vec![abreast(charts)], note, endings::still_playing(report)].concat()
}

pub fn mixes(report: RunReport) -> Document {
    let body = |mix| parts(report, mix).into_iter().chain(mixes::describe(report, mix)).collect();
    mixes::mixes(report).flat_map(|mix| titled(&mixes::title(mix), body(mix))).collect()
}

fn parts(report: RunReport, mix: PolicyResults) -> Option<Block> {
    let all = mixes::taken_apart(report, mix)?;
    let (game, clock, question) = (report.game, report.lead_clock(), Question::ending(report.game));
    let title = format!("{}: share of each part against {}", question.title, units(game, clock));
    let ending = curves(title, game, &times(game, &all, |part| question.times_among(part, clock)), clock, &[]);
    let ending = ending.map(|chart| chart.captioned(&question.title));
    Some(abreast(ending.into_iter().chain(still_playing_of(game, &all))))
}
