//! How playthroughs ended, and who is still playing as the days go by.

use super::tables::{brackets_note, cells, noted, side_by_side, titled};
use crate::metrics::Endings;
use crate::model::{Clock, Fact, Game, Metric, Outcome};
use crate::report::RunReport;
use crate::report::cell::Cell;
use crate::report::document::{Block, Document};
use crate::words::{Number, capitalised, whole};

/// The days after which retention is commonly quoted.
const DAYS: [u64; 11] = [1, 7, 14, 30, 60, 90, 180, 365, 730, 1_825, 3_650];

/// Which limit ended the playthroughs that met one.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Raids,
    Days,
    Either,
}

impl Limit {
    pub fn met_in(report: RunReport) -> Self {
        let run = &report.game.run;
        let outcome = if run.until.is_some() { Outcome::TimedOut } else { Outcome::Finished };
        let raids = || report.policies().map(|policy| policy.results.endings().times(outcome, Clock::Raids));
        let limit = run.max_raids as f64;
        let by_raids = raids().any(|raids| raids.max() == Some(limit));
        let by_days = raids().any(|raids| raids.min().is_some_and(|least| least < limit));
        match (by_raids, by_days) {
            // Waits may have met the limit instead.
            _ if report.game.calendar.is_none() => Self::Raids,
            (false, _) => Self::Days,
            (true, false) => Self::Raids,
            (true, true) => Self::Either,
        }
    }
}

/// Completes "The player …".
pub fn ending(report: RunReport, outcome: Outcome) -> String {
    let raids = if report.game.targets.is_empty() { "waits" } else { &report.game.words.raids };
    match outcome {
        Outcome::Quit => "quit".into(),
        Outcome::Stuck => "got stuck".into(),
        Outcome::Finished if report.game.run.until.is_some() => "finished".into(),
        Outcome::Finished | Outcome::TimedOut => match Limit::met_in(report) {
            Limit::Raids => format!("ran out of {raids}"),
            Limit::Days => "ran out of days".into(),
            Limit::Either => format!("ran out of days or {raids}"),
        },
    }
}

/// The same, as the reason for never getting somewhere.
pub fn reason(report: RunReport, outcome: Outcome) -> String {
    let is_a_finish = outcome == Outcome::Finished && report.game.run.until.is_some();
    ending(report, outcome) + if is_a_finish { " without it" } else { "" }
}

/// Nothing if everybody finishes.
pub fn outcomes(report: RunReport) -> Document {
    let mut table = side_by_side(report, [""]);
    let occurs = |&outcome: &Outcome| report.policies().any(|policy| policy.results.endings().count(outcome) > 0);
    let outcomes: Vec<Outcome> = Outcome::ALL.into_iter().filter(occurs).collect();
    for &outcome in outcomes.iter().filter(|_| outcomes != [Outcome::Finished]) {
        table.add([capitalised(&ending(report, outcome))], cells(report, Metric::Share(Fact::Ended(outcome))));
    }
    titled("How playthroughs ended", noted(table, []))
}

/// The shares who are still playing, and who have quit, once this day is over. Those who play to the last day have not left.
pub fn after_day(game: &Game, endings: Endings, day: u64) -> (f64, f64) {
    let by = |outcome, day: u64| endings.times(outcome, Clock::Days).at_most(day as f64);
    let cut_off = if game.run.until.is_some() { Outcome::TimedOut } else { Outcome::Finished };
    let before_the_last = game.calendar.as_ref().map_or(day, |calendar| day.min(calendar.max_days - 1));
    let left: u64 = Outcome::ALL.map(|it| by(it, if it == cut_off { before_the_last } else { day })).iter().sum();
    let all = endings.playthroughs();
    ((all - left) as f64 / all as f64, by(Outcome::Quit, day) as f64 / all as f64)
}

/// Such as `62% (8%)`: still playing, and in brackets, quit.
pub fn still_playing_after(game: &Game, endings: Endings, day: u64) -> Cell {
    let (playing, quit) = after_day(game, endings, day);
    Cell { share: (quit > 0.0).then_some(quit), ..Number::percent(playing).into() }
}

/// Those of the usual days after which some have gone and some have not. None without a calendar.
pub fn telling_days<'a>(game: &Game, all: impl Iterator<Item = Endings<'a>> + Clone) -> impl Iterator<Item = u64> {
    let last_day = game.calendar.as_ref().map_or(0, |calendar| calendar.max_days);
    DAYS.into_iter().filter(move |&day| {
        let playing = all.clone().map(|endings| after_day(game, endings, day).0);
        day <= last_day && playing.clone().any(|share| share < 1.0) && playing.clone().any(|share| share > 0.0)
    })
}

pub fn still_playing(report: RunReport) -> Document {
    let mut table = side_by_side(report, [""]);
    let all = report.policies().map(|policy| policy.results.endings());
    for day in telling_days(report.game, all.clone()) {
        table.add(
            [format!("After day {}", whole(day))],
            all.clone().map(|endings| still_playing_after(report.game, endings, day)),
        );
    }
    let note = brackets_note([&table], "who have quit by then. The rest have finished, or ended in another way");
    let nobody_quit = || Block::Note("Nobody quit by then. The rest have finished, or ended in another way.".into());
    noted(table, Some(note.unwrap_or_else(nobody_quit)))
}
