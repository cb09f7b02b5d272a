//! The random streams of one playthrough: one for each purpose, so that two variants of a game share their luck.
//!
//! Most purposes also have a stream for each target. The n-th visit to a target then has the same luck in both
//! variants, whatever else the player did in between.

use crate::sample::{Stream, StreamKey};

#[derive(Clone, Copy)]
enum Purpose {
    Whims,
    Targets,
    Crews,
    RecruitRolls,
    Loot,
    Encounters,
    Starter,
    Recruit,
}

pub(super) struct Dice {
    playthrough: StreamKey,
    /// For a policy: whether it takes a random target, which one, and a random crew.
    pub whims: Stream,
    pub targets: Stream,
    pub crews: Stream,
    pub recruit_rolls: Stream,
}

pub(super) struct TargetDice {
    pub loot: Stream,
    pub encounters: Stream,
}

impl Dice {
    pub fn new(seed: u64, playthrough: u64) -> Self {
        let playthrough = StreamKey::new(seed).then(playthrough);
        let stream = |purpose: Purpose| playthrough.then(purpose as u64).stream();
        Self {
            playthrough,
            whims: stream(Purpose::Whims),
            targets: stream(Purpose::Targets),
            crews: stream(Purpose::Crews),
            recruit_rolls: stream(Purpose::RecruitRolls),
        }
    }

    fn key(&self, purpose: Purpose) -> StreamKey {
        self.playthrough.then(purpose as u64)
    }

    pub fn for_target(&self, name_key: u64) -> TargetDice {
        let stream = |purpose| self.key(purpose).then(name_key).stream();
        TargetDice { loot: stream(Purpose::Loot), encounters: stream(Purpose::Encounters) }
    }

    pub fn for_starter(&self, name_key: u64, number: u64) -> Stream {
        self.key(Purpose::Starter).then(name_key).then(number).stream()
    }

    pub fn for_recruit(&self, number: u64) -> Stream {
        self.key(Purpose::Recruit).then(number).stream()
    }
}
