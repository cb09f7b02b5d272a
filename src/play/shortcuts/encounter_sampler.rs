//! A target's encounters in one table, for a [plain raid](super::plain_raid).

use super::tables::Choices;
use crate::model::*;
use crate::sample::{FixedChance, OddsTable, Range, RangeOdds, Stream};

pub(super) const MOST_KINDS: usize = 8;

pub struct EncounterSampler {
    count: Range,
    /// Up to one more than the least count. An idle turn costs less than the processor's wrong guess at the count.
    least_turns: u64,
    kinds: OddsTable,
    thresholds: RangeOdds,
    cuts: Vec<Cut>,
    choices: Choices,
    branches: Vec<(BranchId, Coin)>,
}

/// Each kind, as one crew meets it.
pub type EncounterOdds = [KindOdds; MOST_KINDS];

#[derive(Clone, Copy, Default)]
pub struct KindOdds {
    passes: FixedChance,
    cut: Cut,
    /// How often this crew failed, and passed.
    counts: [u64; 2],
    /// The same for earlier crews, by whether it could go either way for them.
    earlier: [[u64; 2]; 2],
}

impl KindOdds {
    fn close_counts(&mut self) {
        let (earlier, counts) =
            (&mut self.earlier[usize::from(self.passes.can_go_either_way())], std::mem::take(&mut self.counts));
        *earlier = [earlier[0] + counts[0], earlier[1] + counts[1]];
    }
}

impl EncounterSampler {
    pub(super) fn of(game: &Game, id: TargetId) -> Option<Self> {
        let target = &game.targets[id];
        let cut = |(_, it): (_, &Encounter)| game.encounter_kinds[it.kind].loot_lost.fixed().map(Cut::of);
        let (weights, cuts) =
            (&game.weights[target.encounter_weights], game.encounters_of(id).map(cut).collect::<Option<Vec<_>>>()?);
        let count = target.encounter_count.fixed()?;
        Some(Self {
            count,
            least_turns: count.max().clamp(1, count.min() + 1),
            kinds: OddsTable::new(&weights.fixed()?),
            thresholds: RangeOdds::of(target.threshold.fixed()?),
            cuts: Some(cuts).filter(|cuts| cuts.len() <= MOST_KINDS)?,
            choices: Choices::of(weights),
            branches: weights.branches().zip(game.encounters_of(id).map(|(_, it)| it.passes)).collect(),
        })
    }

    pub fn brief(&self, odds: &mut EncounterOdds, brings: &[u64]) {
        for ((kind, &brought), &cut) in odds.iter_mut().zip(brings).zip(&self.cuts) {
            kind.close_counts();
            (kind.passes, kind.cut) = (self.thresholds.at_most(brought), cut);
        }
    }

    /// Returns the rolls that are left.
    #[inline(always)]
    pub fn run(&self, mut rolls: u64, bits: u64, odds: &mut EncounterOdds) -> u64 {
        let (count, mut luck) = (self.count.draw(bits), Stream::from(bits));
        let mut meet = |is_real: bool| {
            let bits = luck.bits();
            let kind = &mut odds[self.kinds.draw(bits) % MOST_KINDS];
            let passed = kind.passes.come_up(bits.rotate_left(32));
            kind.counts[usize::from(passed)] += u64::from(is_real);
            rolls = std::hint::select_unpredictable(passed | !is_real, rolls, kind.cut.leaves(rolls));
        };
        let turns = count.max(self.least_turns);
        (1..turns).for_each(|_| meet(true));
        meet(turns == count);
        rolls
    }

    pub fn hand_in(&self, odds: &mut EncounterOdds, dice: &Dice) {
        for (&(branch, coin), kind) in self.branches.iter().zip(odds) {
            kind.close_counts();
            for (was_open, sides @ [failed, passed]) in [false, true].into_iter().zip(std::mem::take(&mut kind.earlier))
            {
                self.choices.offer_if(failed + passed > 0, dice);
                dice.note(branch, failed + passed);
                dice.note_sides(coin, sides, was_open);
            }
        }
    }
}
