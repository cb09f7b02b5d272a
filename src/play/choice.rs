//! Step 2: which target to raid.

use super::dice::Dice;
use super::fault::Played;
use super::gate::{Price, Test};
use super::{Choice, Observer, State};
use crate::model::{Game, Policy, TargetId};
use crate::sample::{Share, Stream, below};

struct OpenLine<'g> {
    /// In the policy's list.
    place: usize,
    target: TargetId,
    price: Price<'g>,
    test: Test<'g>,
}

/// The targets that are unlocked, and the policy's `raid` lines for them.
#[derive(Default)]
pub(super) struct Options<'g> {
    lines: Vec<OpenLine<'g>>,
    targets: Vec<(TargetId, Price<'g>)>,
    random_chance: Share,
}

impl<'g> Options<'g> {
    pub fn refresh(&mut self, game: &'g Game, policy: &'g Policy, state: &State) {
        let price = |id: TargetId| state.is_open(game.targets[id].unlock).then(|| Price::of(&game.targets[id].cost));
        self.targets.clear();
        self.targets.extend(game.targets.indices().filter_map(|id| Some((id, price(id)?))));
        self.lines.clear();
        self.lines.extend(policy.raid.iter().enumerate().filter_map(|(place, line)| {
            Some(OpenLine {
                place,
                target: line.does,
                price: price(line.does)?,
                test: Test::of(line.condition.as_ref(), &line.key),
            })
        }));
        self.random_chance = policy.random_raid_chance;
    }

    /// `None` if no target is available.
    #[inline(always)]
    pub fn choose(&self, slots: &[i64], dice: &mut Dice, observer: &mut impl Observer) -> Played<Option<TargetId>> {
        for line in &self.lines {
            if line.test.holds_with(&line.price, slots)? {
                if !self.random_chance.is_zero() && self.random_chance.happens(dice.whims.bits()) {
                    return Ok(self
                        .any_available(slots, &mut dice.targets)
                        .inspect(|&id| observer.target_chosen(id, Choice::RandomChance)));
                }
                observer.target_chosen(line.target, Choice::Line(line.place));
                return Ok(Some(line.target));
            }
        }
        Ok(self
            .any_available(slots, &mut dice.targets)
            .inspect(|&id| observer.target_chosen(id, Choice::NoLineApplied)))
    }

    #[inline(never)]
    fn any_available(&self, slots: &[i64], stream: &mut Stream) -> Option<TargetId> {
        let mut available = self.targets.iter().filter(|(_, price)| price.can_be_paid(slots));
        let drawn = below(available.clone().count() as u64, stream.bits());
        available.nth(drawn as usize).map(|&(target, _)| target)
    }
}
