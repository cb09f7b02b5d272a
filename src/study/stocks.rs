//! Each resource's stock over play time, from a bounded sample of playthroughs.

use crate::batch::{Control, Stop, map_in_order};
use crate::metrics::Results;
use crate::model::{Counter, PolicyId, Seconds, Series, Slot};
use crate::play::{Observer, Odds, Player, Roster, State};

const SAMPLE: u64 = 400;
/// Spreads any number of players evenly over the sample's size.
const GOLDEN_STEP: u64 = 247;
const MOMENTS: u64 = 48;
/// Only the first resources by name are followed.
pub const MOST_RESOURCES: usize = 24;

pub struct StockBands {
    pub sample: u64,
    pub times: Vec<Seconds>,
    /// For each resource and time: p10, median and p90 of those still playing.
    pub bands: Vec<Vec<[i64; 3]>>,
}

/// Notes the stocks as they stand at each moment, which is as the last raid before it left them.
struct Snapshots<'a> {
    times: &'a [Seconds],
    current: Vec<i64>,
    /// One moment after another.
    taken: Vec<i64>,
}

impl Observer for Snapshots<'_> {
    fn started(&mut self, state: &State, _: &Roster) {
        self.raid_ended(state);
    }

    fn raid_ended(&mut self, state: &State) {
        self.take_until(state.clock());
        self.current.iter_mut().enumerate().for_each(|(resource, stock)| *stock = state[Slot::stock(resource.into())]);
    }
}

impl Snapshots<'_> {
    fn take_until(&mut self, clock: Seconds) {
        while let Some((_, later)) = self.times.split_first().filter(|(next, _)| **next < clock) {
            self.taken.extend(&self.current);
            self.times = later;
        }
    }
}

/// Follows the players until three quarters of them have ended, so that the last few do not speak for all.
pub fn stock_bands(odds: &Odds, policy: PolicyId, results: &Results, control: &Control) -> Result<StockBands, Stop> {
    let (game, sample) = (odds.game, SAMPLE.min(results.playthroughs()));
    let resources = game.resources.len().min(MOST_RESOURCES);
    let end = results.distribution(Series::Total(Counter::Minutes)).percentile(75).unwrap_or(0);
    let mut times: Vec<Seconds> = (0..=MOMENTS).map(|moment| end * moment / MOMENTS).collect();
    times.dedup();
    let gap = (end / MOMENTS) as f64;
    let play = |player: &mut Player, index| {
        // Each player is looked at a little earlier or later. Otherwise a cycle such as upkeep would beat against
        // the moments, and draw waves that are not there.
        let shift = (index * GOLDEN_STEP % SAMPLE) as f64 / SAMPLE as f64 - 0.5;
        let own: Vec<Seconds> =
            times.iter().map(|&time| if time == 0 { 0 } else { (time as f64 + shift * gap) as Seconds }).collect();
        let mut snapshots = Snapshots { times: &own, current: vec![0; resources], taken: Vec::new() };
        let clock = player.play(game.run.seed, index, &mut snapshots)?.clock();
        snapshots.take_until(clock + 1);
        Ok(snapshots.taken)
    };
    let players = map_in_order(odds, policy, 0..if resources == 0 { 0 } else { sample }, control, play)?;
    let band = |resource: usize, moment: usize| {
        let mut stocks: Vec<i64> =
            players.iter().filter_map(|taken| taken.get(moment * resources + resource).copied()).collect();
        stocks.sort_unstable();
        (!stocks.is_empty()).then(|| [10, 50, 90].map(|percent| stocks[(stocks.len() * percent).div_ceil(100) - 1]))
    };
    let bands =
        (0..resources).map(|resource| (0..times.len()).map_while(|moment| band(resource, moment)).collect()).collect();
    Ok(StockBands { sample, times, bands })
}
