//! Step 2: which target to raid.

use super::*;
use crate::model::*;
use crate::sample::below;

/// What a `raid` line comes to.
#[derive(Clone, Copy)]
enum Wish {
    Raid(TargetId),
    Rest,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Or the reason that there is no raid.
    #[inline]
    pub(super) fn choose_target(&mut self, strategy: &'g Strategy) -> Played<Result<TargetId, SessionEnd>> {
        // A fault in this step belongs to the raid that it is for.
        self.raid.number += 1;
        let chosen = match self.first_line_that_applies(strategy)? {
            Some((place, Wish::Rest)) => Err(SessionEnd::Rest(place)),
            Some(_) if self.leaves_it_to_chance(strategy)? => self.any_available_target(Choice::RandomChance)?,
            Some((place, Wish::Raid(target))) => Ok((target, Choice::Line(place))),
            None => self.any_available_target(Choice::NoLineApplied)?,
        };
        match chosen {
            Ok((target, choice)) => self.tell(Happening::Chose(target, choice)),
            Err(_) => self.raid.number -= 1,
        }
        Ok(chosen.map(|(target, _)| target))
    }

    #[inline]
    fn first_line_that_applies(&mut self, strategy: &'g Strategy) -> Played<Option<(usize, Wish)>> {
        for (place, line) in strategy.raid.iter().enumerate() {
            let wish = match &line.does {
                Move::Raid(target) => self.is_available(&self.game.targets[*target])?.then_some(Wish::Raid(*target)),
                Move::RaidChosen(choosing) => self.choose_among_targets(choosing)?.map(Wish::Raid),
                Move::Rest => Some(Wish::Rest),
            };
            if let Some(wish) = wish
                && self.state.allows(&line.condition)?
            {
                return Ok(Some((place, wish)));
            }
        }
        Ok(None)
    }

    fn leaves_it_to_chance(&mut self, strategy: &'g Strategy) -> Played<bool> {
        match &strategy.random_raid {
            Some(chance) => self.happens(chance),
            None => Ok(false),
        }
    }

    #[inline(always)]
    pub(super) fn is_available(&mut self, target: &'g Target) -> Played<bool> {
        Ok(self.state.is_open(target.unlock) && self.state.allows(&target.requires)? && self.can_pay(&target.cost)?)
    }

    #[inline]
    fn any_available_target(&mut self, why: Choice) -> Played<Result<(TargetId, Choice), SessionEnd>> {
        let game = self.game;
        if let [only] = &game.targets.raw[..] {
            return Ok(if self.is_available(only)? { Ok((0.into(), why)) } else { Err(SessionEnd::NoTarget) });
        }
        self.scratch.targets.clear();
        for (id, target) in game.targets.iter_enumerated() {
            if self.is_available(target)? {
                self.scratch.targets.push(id);
            }
        }
        let (available, dice) = (&self.scratch.targets, self.state.dice());
        if available.len() < 2 {
            return Ok(available.first().map(|&only| (only, why)).ok_or(SessionEnd::NoTarget));
        }
        let branch = |target: &TargetId| game.random_target.first + target.index();
        let (count, bits) = (available.len() as u64, dice.bits(game.random_target.stream));
        let bits = dice.at(Fork::Range(RangeOf::RandomTarget), || Shares::even(count as f64), bits);
        let drawn = available[below(count, bits) as usize];
        dice.offer(available.iter().map(branch));
        dice.note(branch(&drawn), 1);
        Ok(Ok((drawn, why)))
    }
}
