//! Plays two variants of a game side by side, on the same indices and the same luck.

use super::spread::share_out;
use super::{Control, Stop, Tally};
use crate::model::{Game, Metric, PolicyId, Series};
use crate::play::{Odds, Player, State, Unobserved};
use crate::stats::{MISSED, PairedSums};

/// The most pairs of values that are kept for percentiles, over all links together.
const KEPT_VALUES: u64 = 1 << 21;
const KEPT_PLAYTHROUGHS: u64 = 20_000;

/// The same thing on both sides, under the ids that it has in each. Of a series, only the series matters.
pub type Link = [Metric; 2];

/// What the tallies of both sides must be able to answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Everything,
    /// Saves counting each raid's haul, unless a link is about one.
    LinksOnly,
}

pub struct Pairs {
    pub tallies: [Tally; 2],
    /// For each link.
    pub sums: Vec<PairedSums>,
    /// For each link to a time or a total, its values in the first playthroughs.
    pub kept: Vec<Vec<[u64; 2]>>,
}

struct Worker<'g> {
    players: [Player<'g>; 2],
    tallies: [Tally; 2],
    sums: Vec<PairedSums>,
    kept: Vec<(u64, Vec<[u64; 2]>)>,
}

fn part_in(game: &Game, end: &State, metric: Metric) -> (u64, u64) {
    match metric {
        Metric::Share(event) => (end.saw(event).into(), 1),
        Metric::Stat(series, _) => end.part_in(game, series),
        Metric::Rate(rate) => end.hits_in(game, rate),
    }
}

/// The seed and the number of playthroughs are the second side's.
pub fn play_pairs<'g>(
    sides: [(&'g Odds<'g>, PolicyId); 2],
    links: &[Link],
    detail: Detail,
    control: &Control,
) -> Result<Pairs, Stop> {
    let games = sides.map(|(odds, _)| odds.game);
    let run = &games[1].run;
    let has_percentiles = |link: &Link| matches!(link[0], Metric::Stat(Series::Time(..) | Series::Total(_), _));
    let keep = (KEPT_VALUES / links.len().max(1) as u64).clamp(100, KEPT_PLAYTHROUGHS);
    let counts_hauls =
        detail == Detail::Everything || links.iter().any(|link| matches!(link[0], Metric::Stat(Series::Haul(_), _)));
    let new_worker = || Worker {
        players: sides.map(|(odds, policy)| Player::new(odds, policy)),
        tallies: games.map(Tally::new),
        sums: vec![PairedSums::default(); links.len()],
        kept: Vec::new(),
    };
    let workers = share_out(0..run.playthroughs, control, new_worker, |worker, index| {
        let Worker { players: [first, second], tallies, sums, kept } = worker;
        let ends = if counts_hauls {
            [first.play(run.seed, index, &mut tallies[0])?, second.play(run.seed, index, &mut tallies[1])?]
        } else {
            [first.play(run.seed, index, &mut Unobserved)?, second.play(run.seed, index, &mut Unobserved)?]
        };
        let mut values = Vec::new();
        for (link, sums) in links.iter().zip(sums) {
            let parts = [0, 1].map(|side| part_in(games[side], ends[side], link[side]));
            sums.add(parts[0], parts[1]);
            if index < keep && has_percentiles(link) {
                values.push(parts.map(|(value, count)| if count == 0 { MISSED } else { value }));
            }
        }
        kept.extend((!values.is_empty()).then_some((index, values)));
        (0..2).for_each(|side| tallies[side].add(games[side], index, ends[side]));
        Ok(())
    })?;

    let sums = vec![PairedSums::default(); links.len()];
    let mut pairs = Pairs { tallies: games.map(Tally::new), sums, kept: vec![Vec::new(); links.len()] };
    let mut kept = Vec::new();
    for worker in workers {
        pairs.tallies.iter_mut().zip(&worker.tallies).for_each(|(all, more)| all.merge(more));
        pairs.sums.iter_mut().zip(&worker.sums).for_each(|(all, more)| all.merge(more));
        kept.extend(worker.kept);
    }
    kept.sort_by_key(|&(index, _)| index);
    for (_, values) in kept {
        let lists = pairs.kept.iter_mut().zip(links).filter(|(_, link)| has_percentiles(link));
        lists.zip(values).for_each(|((list, _), pair)| list.push(pair));
    }
    Ok(pairs)
}
