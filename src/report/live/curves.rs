//! Curves, with the baseline's as ghosts, and a spot for each player who can be followed.

use serde::{Deserialize, Serialize};

use super::{LiveReport, players};
use crate::model::{Clock, Metric, MetricNames, Stat};
use crate::report::chart::{Chart, Overlay, Plot, Spot};
use crate::report::clocks::units_after;
use crate::report::colour::Colour;
use crate::report::pages::curves::{Times, curves};
use crate::report::pages::population::still_playing_by_policy;
use crate::report::pages::progress::checks_on;
use crate::report::questions::{Question, Subject};
use crate::report::{PolicyResults, RunReport};
use crate::stats::Percent;
use crate::words::rounded;

/// The player behind a spot.
#[derive(Deserialize, Serialize)]
pub struct Follow {
    pub policy: String,
    /// A statistic of the series in which they have `value`.
    pub metric: String,
    pub value: f64,
    pub has_finished: bool,
}

/// `None` if nobody got there.
pub fn of_question(report: LiveReport, question: &Question) -> Option<(Chart, Overlay)> {
    let (now, clock) = (report.now, report.now.lead_clock());
    let own = now.policies().map(|it| (it.name, Colour::of(it.id), question.times(it.results, clock)));
    let all: Vec<Times> = own.chain(earlier(report, question, clock)).collect();
    let mut chart = curves(question.title.clone(), now.game, &all, clock, &checks_on(now, question).0)?;
    let Plot::Lines { lines, along, .. } = &mut chart.plot else { return None };
    let spots = spots(now, question, clock, "within").into_iter().filter(|spot| spot.at.0 <= along.to).collect();
    let ghosts = lines.split_off(now.policies().count());
    Some((chart, Overlay { spots, ghosts, rings: players::rings(report.players, now, question) }))
}

/// `None` unless some players stop before the last day.
pub fn still_playing(report: LiveReport) -> Option<(Chart, Overlay)> {
    let (now, last_day) = (report.now, report.now.game.calendar.as_ref()?.max_days as f64);
    let (mut chart, mut ghosts) = (still_playing_by_policy(now)?.captioned(""), Vec::new());
    let Plot::Lines { along, .. } = &mut chart.plot else { return None };
    if let Some(Plot::Lines { lines, along: old, .. }) =
        report.earlier().and_then(still_playing_by_policy).map(|it| it.plot)
    {
        (ghosts, along.to) = (lines, along.to.max(old.to));
    }
    let length = Question { subject: Subject::End, ..Question::ending(now.game) };
    let mut spots = spots(now, &length, Clock::Days, "have stopped within");
    spots.retain(|spot| spot.at.0 < last_day.min(along.to));
    spots.iter_mut().for_each(|spot| spot.at.1 = 1.0 - spot.at.1);
    Some((chart, Overlay { spots, ghosts, rings: Vec::new() }))
}

fn earlier<'a>(report: LiveReport<'a>, question: &Question, clock: Clock) -> Vec<Times<'a>> {
    let Some(before) = report.earlier() else { return Vec::new() };
    let name = report.now.game.metric_name(Metric::Stat(question.series(clock), Stat::Mean));
    let metric = MetricNames::of(before.game).find(&name);
    let ghost = |now: PolicyResults<'a>| {
        let results = before.policies().find(|it| it.name == now.name)?.results;
        let times = match (question.subject, metric?) {
            (Subject::Milestone(_), Metric::Stat(series, _)) => results.distribution(series),
            _ => question.times(results, clock),
        };
        Some((now.name, Colour::of(now.id), times))
    };
    report.now.policies().filter_map(ghost).collect()
}

/// `words` go between a share and a time.
fn spots(report: RunReport, question: &Question, clock: Clock, words: &str) -> Vec<Spot> {
    let (game, series) = (report.game, question.series(clock));
    let spot = |policy: PolicyResults, percent: u8| {
        let time = question.times(policy.results, clock).percentile(Percent::whole(percent))?;
        let follow = Follow {
            policy: policy.name.into(),
            metric: game.metric_name(Metric::Stat(series, Stat::Mean)),
            value: time * (clock.per() as f64 / series.per() as f64),
            has_finished: question.subject == Subject::Finish,
        };
        let shown = rounded(time);
        Some(Spot {
            at: (time, f64::from(percent) / 100.0),
            colour: Colour::of(policy.id),
            label: format!("{}: {percent}% {words} {shown} {}", policy.name, units_after(&shown, game, clock)),
            token: serde_json::to_string(&follow).ok()?,
        })
    };
    let percents = || [1].into_iter().chain((5..100).step_by(5)).chain([99]);
    report.policies().flat_map(|policy| percents().filter_map(move |percent| spot(policy, percent))).collect()
}
