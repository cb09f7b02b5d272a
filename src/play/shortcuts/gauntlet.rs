//! A target's encounters in one table, where nothing about them is a formula, a chance or an effect.

use super::tables::Choices;
use crate::model::*;
use crate::sample::{Luck, Range, Table};

const MOST_KINDS: usize = 8;

pub struct Gauntlet {
    count: Range,
    kinds: Table,
    thresholds: Range,
    cuts: [Cut; MOST_KINDS],
    choices: Choices,
    branches: Vec<(BranchId, Coin)>,
}

/// How often each kind was met: by whether it could go either way, and by whether it was passed.
pub type Met = [[[u64; 2]; 2]; MOST_KINDS];

impl Gauntlet {
    pub(super) fn of(game: &Game, id: TargetId) -> Option<Self> {
        let target = Some(&game.targets[id]).filter(|target| target.encounter_chance.is_none())?;
        let (weights, mut cuts) = (&game.weights[target.encounter_weights], [Cut::of(0.0); MOST_KINDS]);
        for (place, (_, encounter)) in game.encounters_of(id).enumerate() {
            let kind = Some(&game.encounter_kinds[encounter.kind])
                .filter(|it| it.on_pass.is_empty() && it.on_fail.is_empty())?;
            *cuts.get_mut(place)? = Cut::of(kind.loot_lost.fixed()?);
        }
        Some(Self {
            count: target.encounter_count.fixed()?,
            kinds: Table::new(&weights.fixed()?),
            thresholds: target.threshold.fixed()?,
            cuts,
            choices: Choices::of(weights),
            branches: weights.branches().zip(game.encounters_of(id).map(|(_, it)| it.passes)).collect(),
        })
    }

    /// Returns the rolls that are left.
    #[inline(always)]
    pub fn run(&self, mut rolls: u64, bits: u64, brings: &[u64], met: &mut Met) -> u64 {
        let mut luck = Luck::from(bits);
        for _ in 0..self.count.draw(luck.bits()) {
            let bits = luck.bits();
            let place = self.kinds.draw(bits) % MOST_KINDS;
            let passed = brings[place] >= self.thresholds.draw(bits.rotate_left(32));
            met[place][usize::from(self.thresholds.can_be_either_side_of(brings[place]))][usize::from(passed)] += 1;
            rolls = std::hint::select_unpredictable(passed, rolls, self.cuts[place].leaves(rolls));
        }
        rolls
    }

    pub fn note(&self, met: &Met, dice: &Dice) {
        for (&(branch, coin), met) in self.branches.iter().zip(met) {
            for (is_open, passed) in [(false, false), (false, true), (true, false), (true, true)] {
                let times = met[usize::from(is_open)][usize::from(passed)];
                self.choices.offer_if(times > 0, dice);
                dice.note(branch, times);
                dice.note_times(coin.side(passed), times, is_open);
            }
        }
    }
}
