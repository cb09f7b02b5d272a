//! Everything that a raid on one target touches, kept side by side for speed.

use super::State;
use super::crew::Crew;
use super::dice::{Dice, TargetDice};
use super::gate::Price;
use super::loot::LootTable;
use super::odds::TargetOdds;
use super::state::Attempts;
use crate::model::{Game, HazardId, Slot, Target, TargetId};
use crate::sample::Cut;

pub(super) struct Site<'g> {
    pub id: TargetId,
    pub target: &'g Target,
    pub odds: &'g TargetOdds,
    pub price: Price<'g>,
    /// Counts the raids here.
    pub visits: Slot,
    pub dice: TargetDice,
    pub next: NextRaid,
    pub crew: Crew,
    pub hazards: Vec<Obstacle>,
    pub loot: LootTable<'g>,
}

/// One of the target's hazards.
#[repr(C)] // Side by side, the two counts would be updated as a vector, which is slower.
pub(super) struct Obstacle {
    pub met: u64,
    pub id: HazardId,
    pub cut: Cut,
    /// What the crew brings against the threshold.
    pub tested: u64,
    pub failed: u64,
}

/// The first draws of the next raid here. Made ahead of time, they are at hand when it starts.
#[derive(Clone, Copy, Default)]
pub(super) struct NextRaid {
    pub rolls: u64,
    pub encounters: u64,
    pub loot_bits: u64,
    pub encounter_bits: u64,
}

impl<'g> Site<'g> {
    #[inline(always)]
    pub fn draw_ahead(&mut self) {
        let (loot_bits, encounter_bits) = (self.dice.loot.bits(), self.dice.encounters.bits());
        let (rolls, encounters) =
            (self.target.loot_rolls.draw(loot_bits), self.target.encounter_count.draw(encounter_bits));
        self.next = NextRaid { rolls, encounters, loot_bits, encounter_bits };
    }

    pub fn new(game: &'g Game, id: TargetId, odds: &'g TargetOdds, dice: &Dice) -> Self {
        let obstacle =
            |&id: &HazardId| Obstacle { id, cut: game.hazards[id].loot_lost.into(), tested: 0, met: 0, failed: 0 };
        Self {
            id,
            target: &game.targets[id],
            odds,
            price: Price::of(&game.targets[id].cost),
            visits: game.layout.raids_on(id),
            dice: dice.for_target(odds.name_key),
            next: NextRaid::default(),
            crew: Crew::default(),
            hazards: game.targets[id].hazards.iter().map(obstacle).collect(),
            loot: LootTable::new(game, id, odds),
        }
    }

    /// Readies it for the first raid of a playthrough.
    pub fn open(&mut self, dice: &Dice) {
        self.dice = dice.for_target(self.odds.name_key);
        self.draw_ahead();
        self.crew.forget();
        self.hazards.iter_mut().for_each(|hazard| (hazard.met, hazard.failed) = (0, 0));
        self.loot.clear();
    }

    /// Copies what was counted here into the record of a playthrough.
    pub fn record(&self, state: &mut State) {
        self.hazards.iter().for_each(|hazard| {
            state.attempts[hazard.id] = Attempts { met: hazard.met, passed: hazard.met - hazard.failed }
        });
        self.loot.takings().for_each(|(id, takings)| state.takings[id] = takings);
        state.rolls[self.id] = self.loot.takings().map(|(_, takings)| takings.rolls).sum();
    }
}
