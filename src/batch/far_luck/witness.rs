//! Searches for real luck that takes a condition or a list to a side that no playthrough took.
//!
//! It changes a few draws at a time, and keeps what brings the playthrough nearer. A safety net that no luck needs has no
//! such witness, and so counts for nothing.

use rand::RngExt;

use super::replay::{Luck, Replay, Replayer};
use crate::batch::Stop;
use crate::model::*;
use crate::sample::{Generator, any_count, bits_for};

/// Luck that is rarer than about this is no witness.
const LEAST_CHANCE: f64 = 1e-12;
/// Up to here a change may add pushes without getting nearer, since some conditions need several draws at once.
const FREE_PUSHES: usize = 4;
/// The same for shifts, which use up less of the least chance.
const FREE_SHIFTS: usize = 12;
/// For so many tries after a change has helped, half of them are like it.
const FOLLOW_UPS: u64 = 100;
/// A search that keeps getting nearer by less and less ends after this many times its patience.
const MOST_ROUNDS: u64 = 6;

pub struct Search<'a, 'g> {
    pub replayer: &'a mut Replayer<'g>,
    pub draws: &'a mut Generator,
    pub aim: Side,
    /// How many changes in a row may fail to get nearer.
    pub patience: u64,
}

pub fn gap_of(replay: &Replay) -> f64 {
    replay.log.approach.as_ref().map_or(f64::INFINITY, |approach| approach.gap)
}

/// Each push counts as a coin toss at least. One that takes a rare side could have done so at any visit.
fn rough_chance(replay: &Replay) -> f64 {
    let each = replay.luck.pushes.iter().zip(&replay.log.pushed).filter(|(_, pushed)| pushed.times > 0);
    each.map(|(push, pushed)| (pushed.chance * replay.visits(push.side.fork) as f64).min(0.5)).product()
}

impl Search<'_, '_> {
    /// The playthrough that came nearest.
    pub fn from(mut self, starts: impl Iterator<Item = Luck>) -> Result<Option<Replay>, Stop> {
        let starts = starts.map(|luck| self.replayer.play(luck, Some(self.aim))).collect::<Result<Vec<_>, _>>()?;
        let nearest = starts.into_iter().flatten().min_by(|a, b| gap_of(a).total_cmp(&gap_of(b)));
        let Some(mut best) = nearest else { return Ok(None) };
        let (given, mut failures, mut helpful) = (best.luck.pushes.len(), 0, None);
        for _ in 0..MOST_ROUNDS * self.patience {
            if gap_of(&best) == 0.0 || failures == self.patience {
                break;
            }
            failures += 1;
            let Some((luck, last)) = self.changed(&best, given, helpful.filter(|_| failures < FOLLOW_UPS)) else {
                break;
            };
            let Some(tried) = self.replayer.play(luck, Some(self.aim))? else { continue };
            let (is_nearer, pushes) = (gap_of(&tried) < gap_of(&best), tried.luck.pushes.len());
            let free = if matches!(last.how, How::Shift(_)) { FREE_SHIFTS } else { FREE_PUSHES };
            let is_as_good = gap_of(&tried) == gap_of(&best) && pushes <= best.luck.pushes.len().max(given + free);
            if (is_nearer || is_as_good) && rough_chance(&tried) >= LEAST_CHANCE.min(rough_chance(&best)) {
                (failures, helpful) = if is_nearer { (0, Some(last)) } else { (failures, helpful) };
                best = tried;
            }
        }
        Ok(Some(best))
    }

    /// Below `count`, or else 0.
    fn mostly_small(&mut self, count: u64) -> u64 {
        any_count(self.draws, count as f64) as u64 - 1
    }

    /// With the last push that was added. The first `given` pushes stay. `None` if no luck came before the nearest moment.
    fn changed(&mut self, best: &Replay, given: usize, helpful: Option<Push>) -> Option<(Luck, Push)> {
        let mut luck = best.luck.clone();
        if luck.pushes.len() > given && self.draws.random_bool(0.25) {
            luck.pushes.remove(self.draws.random_range(given..luck.pushes.len()));
        }
        let mut last = None;
        let count = if self.draws.random_bool(0.5) { 1 } else { 1 + self.mostly_small(3) };
        for _ in 0..count {
            let push = match helpful.filter(|_| self.draws.random_bool(0.5)) {
                Some(helpful) => self.more_like(helpful, best),
                None => self.any_push(best)?,
            };
            let same_draw = |other: &&mut Push| (other.side.fork, other.from) == (push.side.fork, push.from);
            match (luck.pushes[given..].iter_mut().rfind(same_draw), push.how) {
                (Some(Push { how: How::Shift(earlier), .. }), How::Shift(by)) => *earlier = earlier.wrapping_add(by),
                (Some(earlier), How::Once(_)) => *earlier = push,
                _ => luck.pushes.push(push),
            }
            last = Some(push);
        }
        last.map(|last| (luck, last))
    }

    /// Mostly of a draw just before the nearest moment, which is the likeliest to have led to it.
    fn any_push(&mut self, best: &Replay) -> Option<Push> {
        let drawn = &best.log.approach.as_ref()?.drawn;
        let &(fork, visits) = drawn.get(self.mostly_small(drawn.len() as u64) as usize)?;
        let from = match self.draws.random_bool(0.25) {
            true => visits + self.mostly_small(best.visits(fork) - visits),
            false => visits - 1 - self.mostly_small(visits),
        };
        let how = match self.draws.random_range(0..3) {
            0 => How::Once(0.5_f64.powi(self.draws.random_range(1..=30))),
            1 => How::Shift((self.draws.random::<i64>() >> self.mostly_small(40)) as u64),
            _ => {
                // Just far enough, if the draw itself is what is compared.
                let each_value = best.seen(Side { fork, place: 0 }).chances / best.visits(fork) as f64;
                let by = bits_for((distance_for(gap_of(best)) * each_value).fract());
                How::Shift(if self.draws.random_bool(0.5) { by } else { by.wrapping_neg() })
            }
        };
        let place = self.draws.random_range(0..best.log.forks[fork].sides.len());
        Some(Push { side: Side { fork, place }, from, how })
    }

    /// A finer shift of the same draw, or the same push of a draw near it.
    fn more_like(&mut self, helpful: Push, best: &Replay) -> Push {
        match helpful.how {
            How::Shift(by) if self.draws.random_bool(0.75) => {
                let share = self.draws.random_range(-2.0..2.0) / (1 + self.mostly_small(256)) as f64;
                Push { how: How::Shift((by as i64 as f64 * share) as i64 as u64), ..helpful }
            }
            _ => {
                let step = 1 + self.mostly_small(best.visits(helpful.side.fork));
                let from =
                    if self.draws.random_bool(0.5) { helpful.from + step } else { helpful.from.saturating_sub(step) };
                Push { from, ..helpful }
            }
        }
    }
}
