//! Spreads playthroughs over the threads of the current rayon pool.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Control, Stop, Tally};
use crate::model::PolicyId;
use crate::play::{Engine, Player, State, Unobserved};

/// Playthroughs that a thread takes at a time, at most.
const CHUNK: u64 = 64;
/// Roughly the numbers that may wait in memory to be passed on in order.
const WAITING_VALUES: u64 = 1 << 18;

/// Gives each thread a worker, and each index to one of them. Of several faults, the lowest index is reported.
pub(super) fn share_out<W: Send>(
    indices: Range<u64>,
    control: &Control,
    new_worker: impl Fn() -> W + Sync,
    play: impl Fn(&mut W, u64) -> Result<(), Stop> + Sync,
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
    control.go_on()?;
    let first_stop = results.iter().filter_map(|result| result.as_ref().err()).min_by_key(|stop| match stop {
        Stop::Cancelled => None,
        Stop::Fault(fault) => Some(fault.playthrough),
        Stop::TooLarge(_) => Some(u64::MAX),
    });
    match first_stop {
        Some(stop) => Err(stop.clone()),
        None => Ok(results.into_iter().flatten().flatten().collect()),
    }
}

pub fn tally(
    engine: &Engine,
    policy: PolicyId,
    seed: u64,
    indices: Range<u64>,
    control: &Control,
) -> Result<Tally, Stop> {
    let new_tally = || Tally::new(engine.game, policy);
    let players = share_out(
        indices,
        control,
        || control.player(engine, policy, new_tally()),
        |player, index| {
            let (end, tally) = player.play(seed, index)?;
            tally.add(end);
            tally.check_size_now_and_then()
        },
    )?;
    let merged = players.into_iter().map(|player| player.observer).reduce(|mut all, more| {
        all.merge(&more);
        all
    });
    let merged = merged.unwrap_or_else(new_tally);
    merged.check_size().map(|()| merged)
}

/// Plays every index with `play`, and returns what it gave, in index order.
pub fn map_in_order<P: Send, T: Send>(
    indices: Range<u64>,
    control: &Control,
    new_player: impl Fn() -> P + Sync,
    play: impl Fn(&mut P, u64) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    let workers = share_out(
        indices,
        control,
        || (new_player(), Vec::new()),
        |(player, results), index| {
            results.push((index, play(player, index)?));
            Ok(())
        },
    )?;
    let mut results: Vec<(u64, T)> = workers.into_iter().flat_map(|(_, results)| results).collect();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Streams what `describe` makes of each playthrough to `sink`, in index order and in bounded memory.
/// The sink returns whether it wants more.
pub fn play_in_order<T: Send, E: From<Stop>>(
    engine: &Engine,
    policy: PolicyId,
    playthroughs: u64,
    control: &Control,
    describe: impl Fn(u64, &State) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<bool, E>,
) -> Result<(), E> {
    let (game, run) = (engine.game, &engine.game.run);
    let values_each = game.playthrough_series().count() as u64;
    let wave = (WAITING_VALUES / values_each).max(CHUNK);
    let new_player = || control.player(engine, policy, Unobserved);
    let play = |player: &mut Player<Unobserved>, index| Ok(describe(index, player.play(run.seed, index)?.0));
    for from in (0..playthroughs).step_by(wave as usize) {
        for result in map_in_order(from..playthroughs.min(from + wave), control, new_player, play)? {
            if !sink(result)? {
                return Ok(());
            }
        }
    }
    Ok(())
}
