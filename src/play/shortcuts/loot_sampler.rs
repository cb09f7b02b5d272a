//! Deals a raid's rolls to the entries of a loot table, where no weight and no `per_roll` is a formula.
//!
//! Rolling a weighted die many times is the same as asking each face in turn how many of the rolls that are left it
//! gets, which is a number of coin tosses. So a raid costs two look-ups for each entry, however many rolls it has. Both
//! grow with their bits, so a small change to a weight or an amount makes a small change to the haul.

use std::sync::Arc;

use super::tables::Choices;
use crate::model::{BranchId, Dice, Game, Prize, TargetId};
use crate::play::hauls::Hauls;
use crate::sample::{Range, Stream, SumOf};

/// Each entry's tables take some kilobytes, so the targets beyond this many entries are rolled one by one.
const MOST_ENTRIES: usize = 2_048;
/// With more entries than this, dealing pays only where there are as many rolls.
pub(super) const FEW_ENTRIES: usize = 8;

pub struct LootSampler {
    entries: Vec<Entry>,
    first: BranchId,
    choices: Choices,
}

#[derive(Clone)]
pub(super) struct Entry {
    rolls: Arc<SumOf>,
    /// `None` where a roll gives one unit.
    units: Option<Arc<SumOf>>,
}

impl LootSampler {
    pub(super) fn of(game: &Game, target: TargetId) -> Option<Self> {
        game.targets[target].loot.last().filter(|last| last.index() < MOST_ENTRIES)?;
        let weights = &game.weights[game.targets[target].loot_weights];
        let (mut entries, mut later_weight) = (Vec::new(), 0.0);
        for (&id, weight) in game.targets[target].loot.iter().zip(weights.fixed()?).rev() {
            let per_roll = match &game.loot[id].prize {
                Prize::Resource(_, per_roll) => per_roll.fixed()?,
                Prize::Event(_) | Prize::Nothing => Range::only(1),
            };
            // Where nothing later can come up, this one takes whatever is left.
            let rolls =
                if later_weight > 0.0 { SumOf::coins(weight, later_weight) } else { SumOf::range(Range::only(1)) };
            entries.push(Entry { rolls, units: (per_roll != Range::only(1)).then(|| SumOf::range(per_roll)) });
            later_weight += weight;
        }
        entries.reverse();
        Some(Self { entries, first: weights.first, choices: Choices::of(weights) })
    }

    pub(super) fn pays_for(&self, rolls: u64) -> bool {
        self.entries.len() <= FEW_ENTRIES || self.entries.len() as u64 <= rolls
    }

    pub(in crate::play) fn deal(&self, mut rolls_left: u64, mut luck: Stream, dice: &Dice, hauls: &mut Hauls) {
        self.choices.offer_if(rolls_left > 0, dice);
        for (place, (entry, branch)) in self.entries.iter().zip(dice.branches_from(self.first)).enumerate() {
            let bits = luck.bits();
            let rolls = entry.rolls(rolls_left, bits);
            branch.note(rolls);
            hauls.add(place, entry.units(rolls, bits));
            rolls_left -= rolls;
        }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// For rolls that were dealt to each entry by itself.
    pub(super) fn note(&self, rolls: &[u64], dice: &Dice) {
        self.choices.offer_if(rolls.iter().any(|&rolls| rolls > 0), dice);
        dice.branches_from(self.first).iter().zip(rolls).for_each(|(branch, &rolls)| branch.note(rolls));
    }
}

impl Entry {
    /// This and [`Self::units`] each lead with their own half of the bits.
    #[inline(always)]
    pub fn rolls(&self, rolls_left: u64, bits: u64) -> u64 {
        self.rolls.draw(rolls_left, bits)
    }

    #[inline(always)]
    pub fn units(&self, rolls: u64, bits: u64) -> u64 {
        self.units.as_ref().map_or(rolls, |units| units.draw(rolls, bits.rotate_left(32)))
    }
}
