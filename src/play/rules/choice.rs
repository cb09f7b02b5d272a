//! Step 2: which target to raid.

use super::*;
use crate::model::*;
use crate::play::shortcuts::Open;
use crate::sample::below;

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Or the reason that there is no raid.
    #[inline(always)]
    pub(super) fn choose_target(&mut self, strategy: &'g Strategy) -> Played<Result<TargetId, SessionEnd>> {
        self.raid.number += 1;
        let (target, choice) = match self.lines.route.first_open(&self.state.frame().slots.raw) {
            Some(&Open { place, sure_target: Some(target), .. }) => {
                (target, if strategy.raid.is_empty() { Choice::NoLineApplied } else { Choice::Line(place) })
            }
            open => match self.choose_by_the_rules(strategy, open)? {
                Ok(chosen) => chosen,
                Err(why) => {
                    self.raid.number -= 1;
                    return Ok(Err(why));
                }
            },
        };
        self.tell(Happening::Chose(target, choice));
        Ok(Ok(target))
    }

    /// No line before `first` applies.
    #[inline(never)]
    fn choose_by_the_rules(
        &mut self,
        strategy: &'g Strategy,
        first: Option<&'g Open>,
    ) -> Played<Result<(TargetId, Choice), SessionEnd>> {
        let (target, choice) = match self.first_line_that_applies(strategy, first)? {
            Some((place, Move::Rest)) => return Ok(Err(SessionEnd::Rest(place))),
            Some(_) if self.leaves_it_to_chance(strategy)? => (self.any_available_target()?, Choice::RandomChance),
            Some((place, Move::Raid(target))) => (Some(target), Choice::Line(place)),
            None => (self.any_available_target()?, Choice::NoLineApplied),
        };
        Ok(target.map(|target| (target, choice)).ok_or(SessionEnd::NoTarget))
    }

    fn first_line_that_applies(
        &mut self,
        strategy: &'g Strategy,
        mut next: Option<&'g Open>,
    ) -> Played<Option<(usize, Move)>> {
        while let Some(&Open { place, applies, .. }) = next {
            if applies || self.applies(&strategy.raid[place])? {
                return Ok(Some((place, strategy.raid[place].does)));
            }
            next = self.lines.route.next_open(place, &self.state.frame().slots.raw);
        }
        Ok(None)
    }

    fn applies(&mut self, line: &'g Line<Move>) -> Played<bool> {
        let is_possible = match line.does {
            Move::Raid(target) => self.is_available(&self.game.targets[target])?,
            Move::Rest => true,
        };
        Ok(is_possible && self.state.allows(&line.condition)?)
    }

    fn leaves_it_to_chance(&mut self, strategy: &'g Strategy) -> Played<bool> {
        match &strategy.random_raid {
            Some(chance) => self.happens(chance),
            None => Ok(false),
        }
    }

    #[inline(always)]
    fn is_available(&mut self, target: &'g Target) -> Played<bool> {
        Ok(self.state.is_open(target.unlock) && self.state.allows(&target.requires)? && self.can_pay(&target.cost)?)
    }

    fn any_available_target(&mut self) -> Played<Option<TargetId>> {
        let game = self.game;
        self.scratch.targets.clear();
        for (id, target) in game.targets.iter_enumerated() {
            if self.is_available(target)? {
                self.scratch.targets.push(id);
            }
        }
        let (available, dice) = (&self.scratch.targets, self.state.dice());
        if available.len() < 2 {
            return Ok(available.first().copied());
        }
        let branch = |target: &TargetId| game.random_target.first + target.index();
        let (count, bits) = (available.len() as u64, dice.bits(game.random_target.stream));
        let bits = dice.at(Fork::Range(RangeOf::RandomTarget), || Shares::Even(count as f64), bits);
        let drawn = available[below(count, bits) as usize];
        dice.offer(available.iter().map(branch));
        dice.note(branch(&drawn), 1);
        Ok(Some(drawn))
    }
}
