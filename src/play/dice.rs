//! The random streams of one playthrough: one for each purpose, so that two variants of a game share their luck.
//!
//! Loot and encounters also have a stream for each target. The n-th visit to a target then has the same luck in both
//! variants, whatever else the player did in between.

use index_vec::{IndexVec, index_vec};

use crate::model::{Game, TargetId};
use crate::sample::{Luck, Stream, StreamKey};

#[derive(Clone, Copy)]
enum Purpose {
    Policy,
    RecruitRolls,
    Loot,
    Encounters,
    Starter,
    Recruit,
}

/// The luck of one raid.
pub(super) struct RaidLuck {
    pub loot: Luck,
    pub encounters: Luck,
    pub recruit: u64,
}

#[derive(Clone)]
struct TargetStreams {
    loot: Stream,
    encounters: Stream,
}

pub(super) struct Dice {
    playthrough: StreamKey,
    policy: Stream,
    recruit_rolls: Stream,
    targets: IndexVec<TargetId, TargetStreams>,
}

impl Dice {
    pub fn new(game: &Game) -> Self {
        let playthrough = StreamKey::new(0);
        let unseeded = || playthrough.stream();
        let targets = index_vec![TargetStreams { loot: unseeded(), encounters: unseeded() }; game.targets.len()];
        Self { playthrough, policy: unseeded(), recruit_rolls: unseeded(), targets }
    }

    pub fn seed(&mut self, seed: u64, playthrough: u64) {
        self.playthrough = StreamKey::new(seed).then(playthrough);
        self.policy = self.key(Purpose::Policy).stream();
        self.recruit_rolls = self.key(Purpose::RecruitRolls).stream();
    }

    /// Left until a target's first raid, so that idle targets cost nothing.
    pub fn seed_target(&mut self, target: TargetId, name_key: u64) {
        let stream = |purpose| self.key(purpose).then(name_key).stream();
        self.targets[target] = TargetStreams { loot: stream(Purpose::Loot), encounters: stream(Purpose::Encounters) };
    }

    fn key(&self, purpose: Purpose) -> StreamKey {
        self.playthrough.then(purpose as u64)
    }

    #[inline]
    pub fn for_policy(&mut self) -> Luck {
        self.policy.luck()
    }

    #[inline]
    pub fn for_raid(&mut self, target: TargetId) -> RaidLuck {
        let streams = &mut self.targets[target];
        RaidLuck {
            loot: streams.loot.luck(),
            encounters: streams.encounters.luck(),
            recruit: self.recruit_rolls.bits(),
        }
    }

    pub fn for_starter(&self, name_key: u64, number: u64) -> Stream {
        self.key(Purpose::Starter).then(name_key).then(number).stream()
    }

    pub fn for_recruit(&self, number: u64) -> Stream {
        self.key(Purpose::Recruit).then(number).stream()
    }
}
