//! Reads a row for each player.

use std::collections::BTreeMap;

use super::bins::Sight;
use super::headings::{self, Headings, stored};
use super::watch::{Seat, Stops, Watch, Watched};
use super::{Cohort, Column, Data};
use crate::model::{Clock, Counter, Game, PolicyId, Series};
use crate::scenario::{DataRow, DataSheet, Diagnostic, Problems};
use crate::words::{exact, whole};

/// All columns of a cohort share about this many bins.
const BINS: usize = 240;
const MOST_BINS_OF_A_COLUMN: usize = 36;
/// A milestone is taken to stop watches if they end at it in more than this share of the rows that reach it.
const MOSTLY: f64 = 0.6;

struct Player {
    count: f64,
    watched: Watched,
    /// Infinite for what was not reached, and `None` for what was not recorded.
    values: Vec<Option<f64>>,
}

pub fn read(sheet: &DataSheet, headings: &Headings, data: &mut Data) -> Result<(), Problems> {
    let (mut cohorts, mut problems) = (BTreeMap::<PolicyId, Vec<Player>>::new(), Problems::default());
    if let Some(gap) = sheet.first_gap().filter(|_| headings.are_all_milestones(sheet)) {
        let error = Diagnostic::error(&gap, "this row is empty, which may be a player who has reached nothing");
        problems.add(error.help("if it is, write #N/A in it and in any such rows at the end. If not, delete it"));
    }
    for row in sheet.rows() {
        let Some(Some(policy)) = problems.note(headings.policy(row)) else { continue };
        if let Some(player) = problems.note(Player::read(row, headings)).filter(|player| player.count > 0.0) {
            cohorts.entry(policy).or_default().push(player);
        } else if problems.has_had_enough() {
            break;
        }
    }
    problems.or(())?;
    let everybody = || cohorts.values().flatten();
    for (place, &(_, series)) in headings.values.iter().enumerate() {
        if !cohorts.is_empty() && everybody().all(|player| player.values[place].is_none()) {
            data.unused.push((headings.game.series_name(series), "it is empty".into()));
        }
    }
    data.cautions.extend(outlasting(headings, everybody()));
    data.cohorts = cohorts.iter().map(|(&policy, players)| cohort(headings, policy, players)).collect();
    Ok(())
}

/// The last day or raid of a playthrough, and the key that says so.
fn limit_on(game: &Game, clock: Clock) -> Option<(u64, &'static str)> {
    match clock {
        Clock::Raids => Some((game.run.max_raids, "run.max_raids")),
        Clock::Days => game.calendar.as_ref().map(|calendar| (calendar.max_days, "calendar.max_days")),
        Clock::Minutes | Clock::Hours | Clock::RealHours => None,
    }
}

fn outlasting<'a>(headings: &Headings, players: impl Iterator<Item = &'a Player>) -> Option<String> {
    let (most, key) = limit_on(headings.game, headings.watched?.1)?;
    let longest = players.map(|player| player.watched.time).filter(|&time| time != Watched::TO_THE_END).max()?;
    let has_totals = headings.values.iter().any(|(_, series)| !matches!(series, Series::Time(..)));
    (has_totals && longest > most).then(|| {
        let (longest, most) = (whole(longest), whole(most));
        format!("The longest watch is {longest}, but `{key}` stops the model's totals at {most}. Raise it.")
    })
}

impl Player {
    fn read(row: DataRow, headings: &Headings) -> Result<Self, Diagnostic> {
        let game = headings.game;
        let value = |&(column, series): &(usize, Series)| {
            let value = match series {
                Series::Measure(_) => headings::number(row, column, None)?,
                Series::Idle(_) => headings::amount(row, column, None, false)?,
                _ => headings::amount(row, column, series.clock(), series.per() == 1)?,
            };
            let may_be_unreached = match series {
                Series::Measure(id) => game.measures[id].at.is_some(),
                _ => matches!(series, Series::Time(..)),
            };
            Ok(value.or(may_be_unreached.then_some(f64::INFINITY)))
        };
        let player = Self {
            count: headings.count.map_or(Ok(1.0), |column| headings::players(row, column))?,
            watched: headings.watched(row)?,
            values: headings.values.iter().map(value).collect::<Result<_, Diagnostic>>()?,
        };
        player.check(row, headings).map(|()| player)
    }

    /// The column, the series, the clock and the value of each moment that the row gives.
    fn times<'a>(&'a self, headings: &'a Headings) -> impl Iterator<Item = (usize, Series, Clock, f64)> + 'a {
        let is_a_moment = |series| {
            use Counter::{Days, Minutes, Raids, RealHours};
            matches!(series, Series::Time(..) | Series::Total(Raids | Minutes | Days | RealHours))
        };
        headings.values.iter().zip(&self.values).filter_map(move |(&(column, series), value)| {
            Some((column, series, series.clock()?, value.filter(|value| value.is_finite() && is_a_moment(series))?))
        })
    }

    /// Refuses what cannot have happened, in any game or in this one.
    fn check(&self, row: DataRow, headings: &Headings) -> Result<(), Diagnostic> {
        let (game, Watched { clock: watch_clock, time: watched }) = (headings.game, self.watched);
        let quits = self.times(headings).filter(|it| matches!(it.1, Series::Time(id, _) if Some(id) == game.quit));
        let quits: Vec<_> = quits.map(|(_, _, clock, value)| (clock, stored(value, clock))).collect();
        for (column, series, clock, value) in self.times(headings) {
            let refuse = |why: &str| {
                Diagnostic::error(
                    &row.origin(column),
                    format!("`{}` is {}, {why}", game.series_name(series), exact(value)),
                )
            };
            let is_after = |(other, time)| lateness(value, clock, other, time).is_some_and(|late| late > 0);
            if clock == Clock::Days && value == 0.0 && matches!(series, Series::Time(..)) {
                return Err(refuse("but the first day is day 1").help("if the data counts from 0, add 1 to every day"));
            } else if is_after((watch_clock, watched)) {
                let watched = exact(watched as f64 / watch_clock.per() as f64);
                return Err(refuse(&format!("but `watched.{}` is only {watched}", watch_clock.name())));
            } else if quits.iter().copied().any(is_after) {
                return Err(refuse("which is after the player quit"));
            } else if let Some((most, key)) = limit_on(game, clock).filter(|&(most, _)| value > most as f64) {
                let error = refuse(&format!("but the scenario ends at {}", whole(most)));
                return Err(error.help(format!("raise `{key}`, in the scenario or with --set")));
            }
        }
        Ok(())
    }
}

/// By how much a value is later than a stored time, if the clocks are the same but for their unit. Between hours and
/// minutes, up to a minute is only rounding.
fn lateness(value: f64, clock: Clock, other: Clock, time: u64) -> Option<i128> {
    let late = i128::from(stored(value, clock)) - i128::from(time);
    (clock.place() == other.place()).then_some(if clock != other && late.abs() < 60 { 0 } else { late })
}

fn cohort(headings: &Headings, policy: PolicyId, players: &[Player]) -> Cohort {
    let is_recorded = |&place: &usize| players.iter().any(|player| player.values[place].is_some());
    let recorded: Vec<usize> = (0..headings.values.len()).filter(is_recorded).collect();
    let most_bins = (BINS / recorded.len().max(1)).clamp(2, MOST_BINS_OF_A_COLUMN);
    let column = |&place: &usize| {
        let (_, series) = headings.values[place];
        let sight =
            |it: &Player| Some(Sight { value: it.values[place]?, until: it.watched.along(series), weight: it.count });
        Column::of_values(
            headings.game.series_name(series),
            series,
            players.iter().filter_map(sight).collect(),
            most_bins,
        )
    };
    Cohort {
        policy,
        players: players.iter().map(|player| player.count).sum(),
        watch: watch(headings, &recorded, players),
        columns: recorded.iter().map(column).collect(),
    }
}

fn watch(headings: &Headings, recorded: &[usize], players: &[Player]) -> Watch {
    let clock = players[0].watched.clock;
    // How long before the end of its watch a player reached the milestone of a column.
    let lead = |player: &Player, place: usize| {
        let (Series::Time(_, own), Some(value)) = (headings.values[place].1, player.values[place]) else { return None };
        lateness(value, own, clock, player.watched.time).filter(|_| value.is_finite()).map(|late| -late as u64)
    };
    let (mut stops, mut stoppers) = (Stops::default(), Vec::new());
    for &place in recorded {
        let leads = || players.iter().filter_map(|player| Some((lead(player, place)?, player.count)));
        let at_the_end: f64 = leads().filter(|&(lead, _)| lead == 0).map(|(_, count)| count).sum();
        let share = at_the_end / leads().map(|(_, count)| count).sum::<f64>();
        match headings.values[place].1 {
            Series::Time(milestone, _) if share == 1.0 => stops.milestones.push(milestone),
            _ if share > MOSTLY => stops.at_the_finish = true,
            _ => continue,
        }
        stoppers.push(place);
    }
    let (mut seats, mut passed) = (BTreeMap::new(), BTreeMap::new());
    for player in players {
        let mut leads: Vec<u64> = stoppers.iter().filter_map(|&place| lead(player, place)).collect();
        leads.sort_unstable();
        leads.dedup();
        for lead in leads.iter().filter(|&&lead| lead > 0) {
            *passed.entry(player.watched.time.saturating_sub(*lead)).or_default() += player.count;
        }
        let blanks =
            recorded.iter().rev().fold(0, |bits, &place| bits << 1 | u128::from(player.values[place].is_none()));
        let seat = Seat { time: player.watched.time, was_cut_short: leads.first() == Some(&0), blanks };
        *seats.entry(seat).or_default() += player.count;
    }
    Watch::new(clock, stops, &seats, &passed)
}
