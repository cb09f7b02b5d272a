//! The clocks on which a game's times are worth telling.

use crate::metrics::Results;
use crate::model::{Clock, Counter, Game, Metric, Series, Stat};
use crate::words::capitalised;

#[derive(Clone, Copy)]
pub struct Clocks {
    days: bool,
    real_hours: bool,
    /// Hours, unless every policy's typical playthrough is over in two.
    play: Option<Clock>,
    raids: bool,
}

impl Clocks {
    pub fn new<'a>(game: &Game, mut results: impl Iterator<Item = &'a Results>) -> Self {
        let length = Metric::Stat(Series::Total(Counter::Minutes), Stat::MEDIAN);
        let is_long = results.any(|results| results.value(length) > Some(120.0));
        Self {
            days: game.calendar.is_some(),
            real_hours: game.can_have_jobs,
            play: game.has_play_time().then_some(if is_long { Clock::Hours } else { Clock::Minutes }),
            raids: !game.targets.is_empty(),
        }
    }

    /// The leading one first.
    pub fn all(self) -> impl DoubleEndedIterator<Item = Clock> + Clone {
        [
            self.days.then_some(Clock::Days),
            self.real_hours.then_some(Clock::RealHours),
            self.play,
            self.raids.then_some(Clock::Raids),
        ]
        .into_iter()
        .flatten()
    }

    pub fn lead(self) -> Clock {
        self.all().next().unwrap_or(Clock::Raids)
    }

    /// For lists, where there is room for one: a count is easier to take in than a fraction of an hour.
    pub fn whole(self) -> Clock {
        if self.days || self.real_hours { self.lead() } else { Clock::Raids }
    }
}

/// Such as `hours` or `pulls`.
pub fn units(game: &Game, clock: Clock) -> &str {
    match clock {
        Clock::Raids => &game.words.raids,
        Clock::RealHours => "real hours",
        _ => clock.name(),
    }
}

/// The word that follows this number, as it is written.
pub fn units_after<'a>(number: &str, game: &'a Game, clock: Clock) -> &'a str {
    match clock {
        _ if number != "1" => units(game, clock),
        Clock::Raids => &game.words.raid,
        _ => units(game, clock).trim_end_matches('s'),
    }
}

pub fn axis_title(game: &Game, clock: Clock) -> String {
    match clock {
        Clock::Minutes | Clock::Hours => format!("Play time ({})", clock.name()),
        Clock::RealHours => "Real time (hours)".into(),
        Clock::Raids | Clock::Days => capitalised(units(game, clock)),
    }
}
