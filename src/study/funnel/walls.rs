//! Which steps of a chain stand out from their neighbours.

use crate::model::{Clock, Game};
use crate::play::Moment;

/// A wall costs this many times what its neighbours do.
const STEEP: f64 = 3.0;
/// With fewer players at a step, its cost is not known.
const FEWEST_PLAYERS: usize = 10;
/// Each one is replayed, to see what players lacked there.
const MOST_WALLS: usize = 8;
const DAY: f64 = 24.0 * 60.0 * 60.0;

/// One player's time before a step: from the one before until they get there, or their playthrough ends.
#[derive(Clone, Copy)]
pub struct Stay {
    pub from: Moment,
    pub to: Moment,
    pub has_passed: bool,
    /// They quit or got stuck there.
    pub is_lost: bool,
}

impl Stay {
    /// In the unit that is stored.
    pub fn length(&self, clock: Clock) -> f64 {
        self.to.on(clock).saturating_sub(self.from.on(clock)) as f64
    }
}

/// In tries, in real time or in players lost. Those who never get past count too, or the worst walls would not show.
pub fn standing_out(game: &Game, stays: &[Vec<Stay>]) -> Vec<usize> {
    // A step that always comes with the one before is no neighbour, or the first of every pair would stand out.
    let takes_anything = |stay: &Stay| stay.from != stay.to || !stay.has_passed;
    let (steps, stays): (Vec<usize>, Vec<&[Stay]>) =
        stays.iter().map(Vec::as_slice).enumerate().filter(|(_, stays)| stays.iter().any(takes_anything)).unzip();
    // With a calendar, a step that happens to span a night is no wall.
    let least_time = if game.calendar.is_some() { DAY } else { 1.0 };
    let by_cost = [
        steepness(&stays, |stay| stay.length(Clock::Raids), 1.0),
        steepness(&stays, |stay| stay.length(Clock::RealHours), least_time),
        steepness(&stays, |stay| f64::from(u8::from(stay.is_lost)), 0.05),
    ];
    let steepest = |step: usize| by_cost.iter().filter_map(|it| it.get(step)).fold(0.0, |most, &it| it.max(most));
    let mut walls: Vec<usize> = (0..stays.len()).filter(|&step| steepest(step) >= STEEP).collect();
    walls.sort_by(|&a, &b| steepest(b).total_cmp(&steepest(a)));
    walls.truncate(MOST_WALLS);
    walls.sort_unstable();
    walls.into_iter().map(|place| steps[place]).collect()
}

/// For each step that enough players came to: the least that its cost may be, over that of its neighbours or `least`.
fn steepness(stays: &[&[Stay]], cost: impl Fn(&Stay) -> f64, least: f64) -> Vec<f64> {
    let mean_and_error = |stays: &&[Stay]| {
        let count = stays.len() as f64;
        let mean = stays.iter().map(&cost).sum::<f64>() / count;
        (mean, stays.iter().map(|stay| (cost(stay) - mean).powi(2)).sum::<f64>().sqrt() / count)
    };
    let (means, errors): (Vec<f64>, Vec<f64>) =
        stays.iter().take_while(|stays| stays.len() >= FEWEST_PLAYERS).map(mean_and_error).unzip();
    // Where the run's limit cuts most stays short, a step may be far dearer than it seems, and is no measure for others.
    let is_cut_short =
        |stays: &&[Stay]| 2 * stays.iter().filter(|it| !it.has_passed && !it.is_lost).count() > stays.len();
    let known = stays.iter().position(is_cut_short).unwrap_or(usize::MAX);
    let of_step = |step: usize| {
        usual_at(&means[..means.len().min(known.max(step + 1))], step, least)
            .map_or(0.0, |usual| (means[step] - 2.0 * errors[step]) / usual.max(least))
    };
    (0..means.len()).map(of_step).collect()
}

/// What the neighbours of a step cost. The first step has none: it holds all that it takes to get going.
fn usual_at(costs: &[f64], step: usize, least: f64) -> Option<f64> {
    // The lesser of two on each side, so that two walls in a row do not hide each other.
    let lesser = |costs: &[f64]| costs.iter().copied().reduce(f64::min);
    let (before, after) = (&costs[step.saturating_sub(2)..step], &costs[step + 1..costs.len().min(step + 3)]);
    let going_on_as_before = || match *before {
        [earlier, last] => last * (last / earlier.max(least)).max(1.0),
        _ => f64::INFINITY,
    };
    // Among steps that are dear and cheap by turns, a dear one is no wall.
    let mut around = [&costs[step.saturating_sub(4)..step], &costs[step + 1..costs.len().min(step + 5)]].concat();
    around.sort_by(f64::total_cmp);
    Some(lesser(before)?.max(lesser(after).unwrap_or_else(going_on_as_before)).max(around[around.len() / 2]))
}
