//! Step 5: encounters.

use super::raid::Phase;
use super::*;
use crate::model::*;
use crate::sample::Stream;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Returns the rolls that are left, or `None` if the raid was aborted.
    pub(super) fn face_encounters(
        &mut self,
        id: TargetId,
        target: &'g Target,
        mut rolls: u64,
        bits: u64,
    ) -> Played<Option<u64>> {
        if target.encounters.is_empty() {
            return Ok(Some(rolls));
        }
        let count = self.draw_from(&target.encounter_count, RangeOf::Encounters(id), bits)?;
        let mut luck = Stream::from(bits);
        self.raid.phase = Phase::InEncounter;
        for _ in 0..count {
            let bits = luck.bits();
            if let Some(place) = self.pick(target.encounter_weights, bits)?
                && self.comes_up(target, place)?
            {
                // The kind led with the upper half of the bits, so the threshold leads with the lower.
                rolls = self.meet(id, target, place, rolls, bits.rotate_left(32))?;
            }
            if self.raid.phase == Phase::Aborted {
                break;
            }
        }
        Ok((std::mem::take(&mut self.raid.phase) != Phase::Aborted).then_some(rolls))
    }

    fn comes_up(&mut self, target: &'g Target, place: usize) -> Played<bool> {
        let Some(chance) = &target.encounter_chance else { return Ok(true) };
        let (comes_up, share) = self.toss(chance)?;
        if !comes_up {
            self.tell(Happening::NotMet(target.encounters[place], share));
        }
        Ok(comes_up)
    }

    /// Returns the rolls that are left.
    fn meet(&mut self, id: TargetId, target: &'g Target, place: usize, rolls: u64, bits: u64) -> Played<u64> {
        let encounter = &self.game.encounters[target.encounters[place]];
        let kind = &self.game.encounter_kinds[encounter.kind];
        let (thresholds, strength) = (self.range(&target.threshold)?, self.state.crews[id].brings[place]);
        let threshold = self.draw(thresholds, RangeOf::Threshold(id), bits);
        let passed = strength >= threshold;
        self.state.dice().note_side(encounter.passes, passed, thresholds.can_be_either_side_of(strength));
        let rolls_left = if passed { rolls } else { Cut::of(self.value(&kind.loot_lost)?).leaves(rolls) };
        self.tell(Happening::Met(Test::new(target.encounters[place], strength, threshold, rolls_left)));
        self.apply(if passed { &kind.on_pass } else { &kind.on_fail })?;
        Ok(rolls_left)
    }
}
