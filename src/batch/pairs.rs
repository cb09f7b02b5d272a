//! Plays two variants of a game side by side, on the same indices and the same luck.

use super::spread::share_out;
use super::{Control, Stop, Tally};
use crate::model::{Metric, PolicyId, Series};
use crate::play::{Engine, Player};
use crate::stats::{MISSED, Observed, PairedSums};

/// The most pairs of values that are kept for percentiles, over all links together.
const KEPT_VALUES: u64 = 1 << 21;
pub(super) const KEPT_PLAYTHROUGHS: u64 = 20_000;

/// The same thing on both sides, under the ids that it has in each. Of a series, only the series matters.
pub type Link = [Metric; 2];

pub struct Pairs {
    pub tallies: [Tally; 2],
    /// For each link.
    pub sums: Vec<PairedSums>,
    /// For each link that has percentiles, the keys of its values in the first playthroughs.
    pub kept: Vec<Vec<[u64; 2]>>,
}

struct Worker<'g> {
    players: [Player<'g, Tally>; 2],
    sums: Vec<PairedSums>,
    kept: Vec<(u64, Vec<[u64; 2]>)>,
}

pub(super) fn has_percentiles(metric: Metric) -> bool {
    matches!(metric, Metric::Stat(series, _) if !matches!(series, Series::Haul(_)))
}

pub(super) fn key_of((value, count): (Observed, u64)) -> u64 {
    if count == 0 { MISSED } else { value.key() }
}

/// The seed is the second side's.
pub fn play_pairs<'g>(
    sides: [(&'g Engine<'g>, PolicyId); 2],
    links: &[Link],
    playthroughs: u64,
    control: &Control,
) -> Result<Pairs, Stop> {
    let run = &sides[1].0.game.run;
    let keep = (KEPT_VALUES / links.len().max(1) as u64).clamp(100, KEPT_PLAYTHROUGHS);
    let new_tally = |(engine, policy): (&Engine, PolicyId)| Tally::new(engine.game, policy);
    let new_worker = || Worker {
        players: sides.map(|side| control.player(side.0, side.1, new_tally(side))),
        sums: vec![PairedSums::default(); links.len()],
        kept: Vec::new(),
    };
    let workers = share_out(0..playthroughs, control, new_worker, |worker, index| {
        let Worker { players: [first, second], sums, kept } = worker;
        let played = [first.play(run.seed, index)?, second.play(run.seed, index)?];
        let mut values = Vec::new();
        for (link, sums) in links.iter().zip(sums) {
            let parts = [0, 1].map(|side| played[side].0.part_in(link[side]));
            sums.add(parts[0], parts[1]);
            if index < keep && has_percentiles(link[0]) {
                values.push(parts.map(key_of));
            }
        }
        kept.extend((!values.is_empty()).then_some((index, values)));
        played.into_iter().try_for_each(|(end, tally)| {
            tally.add(end);
            tally.check_size_now_and_then()
        })
    })?;

    let sums = vec![PairedSums::default(); links.len()];
    let mut pairs = Pairs { tallies: sides.map(new_tally), sums, kept: vec![Vec::new(); links.len()] };
    let mut kept = Vec::new();
    for worker in workers {
        pairs.tallies.iter_mut().zip(&worker.players).for_each(|(all, more)| all.merge(&more.observer));
        pairs.sums.iter_mut().zip(&worker.sums).for_each(|(all, more)| all.merge(more));
        kept.extend(worker.kept);
    }
    kept.sort_by_key(|&(index, _)| index);
    for (_, values) in kept {
        let lists = pairs.kept.iter_mut().zip(links).filter(|(_, link)| has_percentiles(link[0]));
        lists.zip(values).for_each(|((list, _), pair)| list.push(pair));
    }
    pairs.tallies.iter().try_for_each(Tally::check_size).map(|()| pairs)
}
