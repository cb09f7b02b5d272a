//! Refuses work whose memory is the product of two sizes, each of which is inside its own limit.

use super::{Stop, Tally};
use crate::model::{Game, limits};
use crate::words::whole;

/// Counting is as slow as the tally is large, so it is done at every doubling, from this many playthroughs on.
const FIRST_COUNT: u64 = 64;

/// For work that holds the tallies of this many policies at once.
pub fn check_tallies(game: &Game, policies: usize) -> Result<(), Stop> {
    let check = |what: &str, each: usize, limit: usize| {
        let [all, each, most] = [each * policies, each, limit].map(|count| count as u64);
        let past = || {
            let [all, each, most] = [all, each, most].map(whole);
            Stop::TooLarge(format!("this would follow {all} {what}, {each} for each policy, past the limit of {most}"))
        };
        if all <= most { Ok(()) } else { Err(past()) }
    };
    let series = game.playthrough_series().count() + game.loot.len() + game.encounters.len();
    check("times, totals, loot entries and encounters", series, limits::SERIES)?;
    let counts = game.branches.len() + game.flows.len();
    check("parts of mixes, outcomes of luck, sources and sinks", counts, limits::BRANCHES_AND_FLOWS)
}

/// For a study that holds all rows of its table at once. There are as many as the product of `counts`.
pub fn check_rows(study: &str, counts: &[usize], limit: u64) -> Result<(), Stop> {
    let rows = counts.iter().fold(1, |rows: u64, &count| rows.saturating_mul(count as u64));
    let past = || format!("this {study} would have {} rows, past the limit of {}", whole(rows), whole(limit));
    if rows <= limit { Ok(()) } else { Err(Stop::TooLarge(past())) }
}

pub fn check_values(distinct: usize, limit: usize, whose: &str) -> Result<(), Stop> {
    let past =
        || format!("the metrics of {whose} take more different values than the limit of {}", whole(limit as u64));
    if distinct <= limit { Ok(()) } else { Err(Stop::TooLarge(past())) }
}

impl Tally {
    /// A part of a tally that is too large means that the whole is, so the verdict does not depend on the threads.
    pub(super) fn check_size_now_and_then(&self) -> Result<(), Stop> {
        if self.playthroughs >= FIRST_COUNT && self.playthroughs.is_power_of_two() { self.check_size() } else { Ok(()) }
    }

    pub(super) fn check_size(&self) -> Result<(), Stop> {
        check_values(self.distinct_values(), limits::VALUES_OF_A_POLICY, "one policy")
    }
}
