//! A target's encounters in one table, where nothing about them is a formula, a chance or an effect.

use super::tables::Choices;
use crate::model::*;
use crate::sample::{Luck, Range, Table};

const MOST_KINDS: usize = 8;

pub struct Gauntlet {
    stream: StreamId,
    count: Range,
    kinds: Table,
    thresholds: Range,
    cuts: [Cut; MOST_KINDS],
    choices: Choices,
    branches: Vec<(BranchId, Coin)>,
}

/// For each kind: what one crew brings against it, and how often that crew has failed and passed.
#[derive(Clone, Default)]
pub struct Hazards {
    brings: [u64; MOST_KINDS],
    met: [[u64; 2]; MOST_KINDS],
}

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
            stream: target.encounter_stream,
            count: target.encounter_count.fixed()?,
            kinds: Table::new(&weights.fixed()?),
            thresholds: target.threshold.fixed()?,
            cuts,
            choices: Choices::of(weights),
            branches: weights.branches().zip(game.encounters_of(id).map(|(_, it)| it.passes)).collect(),
        })
    }

    pub fn brief(&self, hazards: &mut Hazards, brings: &[u64], dice: &Dice) {
        self.hand_in(hazards, dice);
        hazards.brings.iter_mut().zip(brings).for_each(|(own, brought)| *own = *brought);
    }

    /// Returns the rolls that are left.
    #[inline(always)]
    pub fn run(&self, mut rolls: u64, dice: &Dice, hazards: &mut Hazards) -> u64 {
        let mut luck = Luck::from(dice.bits(self.stream));
        for _ in 0..self.count.draw(luck.bits()) {
            let bits = luck.bits();
            let place = self.kinds.draw(bits) % MOST_KINDS;
            let passed = hazards.brings[place] >= self.thresholds.draw(bits.rotate_left(32));
            hazards.met[place][usize::from(passed)] += 1;
            rolls = std::hint::select_unpredictable(passed, rolls, self.cuts[place].leaves(rolls));
        }
        rolls
    }

    pub fn hand_in(&self, hazards: &mut Hazards, dice: &Dice) {
        for ((&(branch, coin), met), &brought) in self.branches.iter().zip(&mut hazards.met).zip(&hazards.brings) {
            let sides @ [failed, passed] = std::mem::take(met);
            self.choices.offer_if(failed + passed > 0, dice);
            dice.note(branch, failed + passed);
            dice.note_sides(coin, sides, self.thresholds.can_be_either_side_of(brought));
        }
    }
}
