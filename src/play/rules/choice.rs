//! Step 2: which target to raid.

use super::*;
use crate::model::*;

use crate::play::shortcuts::Open;
use crate::sample::below;

pub(super) enum Decision {
    Raid(TargetId),
    Stop(SessionEnd),
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline(always)]
    pub(super) fn choose_target(&mut self, strategy: &'g Strategy) -> Played<Decision> {
        self.raid.number += 1;
        let (target, choice) = match self.first_line_that_applies(strategy)? {
            Some((place, Move::Rest)) => return Ok(self.no_raid(SessionEnd::Rest(place))),
            Some(_) if self.leaves_it_to_chance(strategy)? => (self.any_available_target()?, Choice::RandomChance),
            Some((place, Move::Raid(target))) => (Some(target), Choice::Line(place)),
            None => (self.any_available_target()?, Choice::NoLineApplied),
        };
        let Some(target) = target else { return Ok(self.no_raid(SessionEnd::NoTarget)) };
        self.tell(Happening::Chose(target, choice));
        Ok(Decision::Raid(target))
    }

    fn no_raid(&mut self, why: SessionEnd) -> Decision {
        self.raid.number -= 1;
        Decision::Stop(why)
    }

    #[inline(always)]
    fn first_line_that_applies(&mut self, strategy: &'g Strategy) -> Played<Option<(usize, Move)>> {
        match self.lines.route.first_open(&self.state.frame().slots.raw) {
            Some(Open { place, is_sure: false, .. }) => self.first_that_applies_from(place, strategy),
            open => Ok(open.map(|open| (open.place, open.does))),
        }
    }

    #[inline(never)]
    fn first_that_applies_from(&mut self, mut place: usize, strategy: &'g Strategy) -> Played<Option<(usize, Move)>> {
        while !self.applies(&strategy.raid[place])? {
            let Some(next) = self.lines.route.next_open(place, &self.state.frame().slots.raw) else { return Ok(None) };
            place = next.place;
        }
        Ok(Some((place, strategy.raid[place].does)))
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

    #[inline(always)]
    fn any_available_target(&mut self) -> Played<Option<TargetId>> {
        match &self.game.targets.raw[..] {
            [only] => Ok(self.is_available(only)?.then_some(0.into())),
            _ => self.draw_available_target(),
        }
    }

    fn draw_available_target(&mut self) -> Played<Option<TargetId>> {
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
        let drawn = available[below(available.len() as u64, dice.bits(game.random_target.stream)) as usize];
        dice.offer(available.iter().map(branch));
        dice.note(branch(&drawn), 1);
        Ok(Some(drawn))
    }
}
