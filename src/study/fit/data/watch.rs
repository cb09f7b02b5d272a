//! For how long the players were watched, so that each playthrough can be watched like one of them.
//!
//! Some watches stop at a milestone, as a wait for a drop does. Such a row says only that the player could have been
//! watched at least that long, so its stand-in draws a watch from those of the others, by Kaplan and Meier's estimate.

use std::collections::BTreeMap;

use crate::model::{Clock, MilestoneId, Outcome, Series};
use crate::play::State;

#[derive(Clone, Copy)]
pub struct Watched {
    pub clock: Clock,
    /// As the clock is stored.
    pub time: u64,
}

/// One row of the data, without its values.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat {
    pub time: u64,
    pub was_cut_short: bool,
    /// A bit for each column that was not recorded.
    pub blanks: u128,
}

/// Where a watch is cut short.
#[derive(Default)]
pub struct Stops {
    pub milestones: Vec<MilestoneId>,
    pub at_the_finish: bool,
}

pub struct Watch {
    pub clock: Clock,
    stops: Stops,
    /// Each with the share of the players up to it.
    seats: Vec<(Seat, f64)>,
    /// Each time, with the share of watches that would last longer.
    lasting: Vec<(u64, f64)>,
}

impl Watched {
    pub const TO_THE_END: u64 = u64::MAX;

    /// How far the watch reaches along a column, in its unit.
    pub fn along(self, series: Series) -> f64 {
        match series {
            Series::Time(_, clock) if clock.place() == self.clock.place() && self.time != Self::TO_THE_END => {
                self.time as f64 / clock.per() as f64
            }
            _ => f64::INFINITY,
        }
    }
}

impl Watch {
    /// Whether no watch ends early, or a column's own clock tells where.
    pub fn is_allowed_for_in(&self, series: Series) -> bool {
        let is_whole = |&(Seat { time, .. }, _): &(Seat, f64)| {
            time == Watched::TO_THE_END || Watched { clock: self.clock, time }.along(series).is_finite()
        };
        self.seats.iter().all(is_whole)
    }

    pub fn of_all_alike(clock: Clock, time: u64) -> Self {
        let seat = Seat { time, was_cut_short: false, blanks: 0 };
        Self::new(clock, Stops::default(), &[(seat, 1.0)].into(), &BTreeMap::new())
    }

    /// `passed` counts, for each time, those who were watched for longer though they reached a milestone that can stop
    /// a watch. Had theirs ended just then, it would look cut short, so they say nothing of that time.
    pub fn new(clock: Clock, stops: Stops, players: &BTreeMap<Seat, f64>, passed: &BTreeMap<u64, f64>) -> Self {
        let (all, mut so_far) = (players.values().sum::<f64>(), 0.0);
        let (players, mut seats, mut lasting) = (Vec::from_iter(players), Vec::new(), Vec::new());
        let mut share = 1.0;
        for alike in players.chunk_by(|a, b| a.0.time == b.0.time) {
            let (time, mut ended) = (alike[0].0.time, 0.0);
            for &(&seat, &count) in alike {
                so_far += count;
                ended += if seat.was_cut_short { 0.0 } else { count };
                seats.push((seat, so_far / all));
            }
            let went_on = (all - so_far - passed.get(&time).unwrap_or(&0.0)).max(0.0);
            share *= if ended > 0.0 { went_on / (went_on + ended) } else { 1.0 };
            lasting.push((time, share));
        }
        Self { clock, stops, seats, lasting }
    }

    /// The seat of the player at this `place` among all, with the watch that it would have had. Both numbers run from 0 to 1.
    pub fn seat_at(&self, place: f64, luck: f64) -> Seat {
        let (seat, _) = self.seats[self.seats.partition_point(|&(_, up_to)| up_to <= place).min(self.seats.len() - 1)];
        if !seat.was_cut_short {
            return seat;
        }
        let (earlier, later) = self.lasting.split_at(self.lasting.partition_point(|&(time, _)| time < seat.time));
        let share = luck * earlier.last().map_or(1.0, |&(_, share)| share);
        let end = later.get(later.partition_point(|&(_, lasting)| lasting > share));
        Seat { time: end.map_or(Watched::TO_THE_END, |&(time, _)| time), ..seat }
    }

    /// When a watch of this playthrough would have been cut short.
    pub fn stop_in(&self, end: &State) -> Option<u64> {
        let finish = (self.stops.at_the_finish && end.outcome == Outcome::Finished).then(|| end.now());
        let moments = self.stops.milestones.iter().filter_map(|&id| end.times[id]).chain(finish);
        moments.map(|moment| moment.on(self.clock)).min()
    }

    pub fn ends_early(&self) -> bool {
        self.seats[0].0.time != Watched::TO_THE_END
    }
}
