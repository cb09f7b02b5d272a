//! Plays one playthrough with rigged dice, and reads what it came to.

use index_vec::{IndexVec, index_vec};

use crate::batch::{Control, Stop};
use crate::model::*;
use crate::play::{Engine, Happening, Observer, Player, State};

/// The bounds of no value at all.
pub const NO_VALUE: Bounds = (f64::INFINITY, f64::NEG_INFINITY);

pub fn hull((low, high): Bounds, (other_low, other_high): Bounds) -> Bounds {
    (low.min(other_low), high.max(other_high))
}

/// A playthrough, and what is changed about its luck.
#[derive(Clone, Default)]
pub struct Luck {
    pub index: u64,
    pub pushes: Vec<Push>,
}

impl Luck {
    pub fn with(&self, push: Push) -> Self {
        Self { index: self.index, pushes: [&self.pushes[..], &[push]].concat() }
    }
}

#[derive(Clone)]
pub struct Replay {
    pub luck: Luck,
    pub log: Log,
    pub raids: u64,
    /// For each watched metric. Only loot has more than one value in a playthrough.
    pub values: Vec<Bounds>,
}

impl Replay {
    pub fn visits(&self, fork: ForkId) -> u64 {
        self.log.forks.get(fork).map_or(0, |visits| visits.count)
    }

    pub fn seen(&self, side: Side) -> SideSeen {
        self.log.forks.get(side.fork).and_then(|visits| visits.sides.get(side.place)).copied().unwrap_or_default()
    }

    pub fn sides(&self) -> impl Iterator<Item = (Side, SideSeen)> {
        self.log.forks.iter_enumerated().flat_map(|(fork, visits)| {
            visits.sides.iter().enumerate().map(move |(place, &seen)| (Side { fork, place }, seen))
        })
    }
}

/// The least and the most that each loot entry gave in one raid, and the raids in which it gave any.
struct Hauls(IndexVec<LootId, (Bounds, u64)>);

impl<'g> Observer<'g> for Hauls {
    fn see(&mut self, happening: Happening<'g>, _: &State<'g>) {
        if let Happening::Looted(id, units) = happening {
            let (bounds, raids) = self.0[id];
            self.0[id] = (hull(bounds, (units as f64, units as f64)), raids + 1);
        }
    }
}

impl Hauls {
    fn bounds(&self, id: LootId, end: &State) -> Bounds {
        let (bounds, raids) = self.0[id];
        if raids < end.count(Counter::RaidsOn(end.game.loot[id].target)) { hull(bounds, (0.0, 0.0)) } else { bounds }
    }
}

pub struct Replayer<'g> {
    player: Player<'g, Hauls>,
    seed: u64,
    control: &'g Control,
    pub rig: Rig,
    pub metrics: Vec<Metric>,
    pub played: u64,
}

impl<'g> Replayer<'g> {
    pub fn new(engine: &'g Engine, policy: PolicyId, seed: u64, metrics: Vec<Metric>, control: &'g Control) -> Self {
        let player = Player::new(engine, policy, Hauls(index_vec![(NO_VALUE, 0); engine.game.loot.len()]));
        Self { player, seed, control, rig: Rig::default(), metrics, played: 0 }
    }

    /// `None` if it breaks a rule, such as a limit. A run that met it would stop, so it is part of no result.
    pub fn play(&mut self, luck: Luck, aim: Option<Side>) -> Result<Option<Replay>, Stop> {
        self.control.go_on()?;
        self.played += 1;
        self.rig.load(&luck.pushes, aim);
        self.player.observer.0.raw.fill((NO_VALUE, 0));
        let Ok((end, hauls)) = self.player.play_rigged(self.seed, luck.index, &mut self.rig) else { return Ok(None) };
        let value = |&metric: &Metric| match (metric, end.part_in(metric)) {
            (Metric::Stat(Series::Haul(id), _), _) => Some(hauls.bounds(id, end)),
            (Metric::Stat(series, _), _) => end.value_of(series).map(|value| (value, value)),
            (_, (_, 0)) => None,
            (_, (hits, chances)) => Some([hits.number() / chances as f64; 2].into()),
        };
        let values = self.metrics.iter().map(|metric| value(metric).unwrap_or(NO_VALUE)).collect();
        Ok(Some(Replay { luck, log: std::mem::take(&mut self.rig.log), raids: end.now().raids, values }))
    }
}
