//! Spreads playthroughs over the threads of the current rayon pool.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Control, Stop};
use crate::model::PolicyId;
use crate::play::{Fault, Odds, Player, State, Unobserved};

/// Playthroughs that a thread takes at a time, at most.
const CHUNK: u64 = 64;
/// Roughly the numbers that may wait in memory to be passed on in order.
const WAITING_VALUES: u64 = 1 << 18;

/// Gives each thread a worker, and each index to one of them. Of several faults, the lowest index is reported.
pub(super) fn share_out<W: Send>(
    indices: Range<u64>,
    control: &Control,
    new_worker: impl Fn() -> W + Sync,
    play: impl Fn(&mut W, u64) -> Result<(), Fault> + Sync,
) -> Result<Vec<W>, Stop> {
    let count = indices.end.saturating_sub(indices.start);
    let threads = (rayon::current_num_threads() as u64).min(count).max(1);
    let chunk = (count / (16 * threads)).clamp(1, CHUNK);
    let (next, end) = (AtomicU64::new(indices.start), AtomicU64::new(indices.end));
    let work = |_| {
        let mut worker = None;
        loop {
            let from = next.fetch_add(chunk, Relaxed);
            let to = end.load(Relaxed).min(from + chunk);
            if from >= to {
                return Ok(worker);
            }
            let worker = worker.get_or_insert_with(&new_worker);
            for index in from..to {
                control.go_on()?;
                play(worker, index).inspect_err(|_| _ = end.fetch_min(index, Relaxed))?;
            }
            control.count(to - from);
        }
    };
    let results: Vec<Result<Option<W>, Stop>> = (0..threads).into_par_iter().map(work).collect();
    let first_stop = results.iter().filter_map(|result| result.as_ref().err()).min_by_key(|stop| match stop {
        Stop::Cancelled => None,
        Stop::Fault(fault) => Some(fault.playthrough),
    });
    match first_stop {
        Some(stop) => Err(stop.clone()),
        None => Ok(results.into_iter().flatten().flatten().collect()),
    }
}

/// Plays every index with `play`, and returns what it gave, in index order.
pub fn map_in_order<T: Send>(
    odds: &Odds,
    policy: PolicyId,
    indices: Range<u64>,
    control: &Control,
    play: impl Fn(&mut Player, u64) -> Result<T, Fault> + Sync,
) -> Result<Vec<T>, Stop> {
    let new_worker = || (Player::new(odds, policy), Vec::new());
    let workers = share_out(indices, control, new_worker, |(player, results), index| {
        results.push((index, play(player, index)?));
        Ok(())
    })?;
    let mut results: Vec<(u64, T)> = workers.into_iter().flat_map(|(_, results)| results).collect();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Streams what `describe` makes of each playthrough to `sink`, in index order and in bounded memory.
/// The sink returns whether it wants more.
pub fn play_in_order<T: Send, E: From<Stop>>(
    odds: &Odds,
    policy: PolicyId,
    control: &Control,
    describe: impl Fn(u64, &State) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<bool, E>,
) -> Result<(), E> {
    let (game, run) = (odds.game, &odds.game.run);
    let values_each = (3 * game.milestones.len() + game.counters().count()) as u64;
    let wave = (WAITING_VALUES / values_each).max(CHUNK);
    let play = |player: &mut Player, index| Ok(describe(index, player.play(run.seed, index, &mut Unobserved)?));
    for from in (0..run.playthroughs).step_by(wave as usize) {
        for result in map_in_order(odds, policy, from..run.playthroughs.min(from + wave), control, play)? {
            if !sink(result)? {
                return Ok(());
            }
        }
    }
    Ok(())
}
