//! The course of a playthrough: its start, the steps of each raid in order, and its end.

use index_vec::{IndexVec, index_vec};

use super::crew::Crew;
use super::dice::Dice;
use super::fault::{Broken, Played};
use super::spend::Shopping;
use super::upkeep::Schedule;
use super::watch::Watch;
use super::{Choice, Fault, Observer, Odds, Roster, State, Unobserved};
use crate::model::*;
use crate::sample::{Luck, below};

/// Plays one policy, any number of times. It keeps its buffers, so playing allocates nothing.
pub struct Player<'g> {
    pub(super) game: &'g Game,
    pub(super) odds: &'g Odds<'g>,
    pub(super) policy: &'g Policy,
    pub(super) state: State,
    pub(super) roster: Roster,
    pub(super) dice: Dice,
    pub(super) crews: IndexVec<TargetId, Crew>,
    pub(super) schedule: Schedule,
    pub(super) shopping: Shopping<'g>,
    pub(super) watch: Watch,
    pub(super) newly_reached: Vec<MilestoneId>,
    open_targets: Vec<TargetId>,
    /// The policy's `raid` lines whose target is unlocked, with their places in its list.
    open_lines: Vec<(usize, &'g Line<TargetId>, &'g Target)>,
    /// Raid 0 is the same for everyone, so it is settled once.
    opening: Played<(State, Watch)>,
}

impl<'g> Player<'g> {
    pub fn new(odds: &'g Odds<'g>, policy: PolicyId) -> Self {
        let game = odds.game;
        let mut player = Self {
            game,
            odds,
            policy: &game.policies[policy],
            state: State::new(game),
            roster: Roster::new(game),
            dice: Dice::new(game),
            crews: index_vec![Crew::default(); game.targets.len()],
            schedule: Schedule::default(),
            shopping: Shopping::default(),
            watch: Watch::default(),
            newly_reached: Vec::new(),
            open_targets: Vec::new(),
            open_lines: Vec::new(),
            opening: Ok((State::new(game), Watch::default())),
        };
        player.opening = player.open().map(|()| (player.state.clone(), std::mem::take(&mut player.watch)));
        player
    }

    fn open(&mut self) -> Played {
        let game = self.game;
        for (kind, unit) in game.units.iter_enumerated().filter(|(_, unit)| unit.start > 0) {
            self.count_units(kind, unit.start as i64);
            self.reach(unit.first, &mut Unobserved);
        }
        if let Some(grid) = &game.grid {
            for cell in grid.cells.iter().filter(|cell| cell.owned_at_start) {
                self.own(grid, cell, &mut Unobserved);
            }
            if grid.cells.is_empty() {
                self.reach(grid.full_unlock, &mut Unobserved);
            }
        }
        self.watch.pending.extend(game.milestones.indices().filter(|&id| game.milestones[id].condition.is_some()));
        self.settle_milestones(&mut Unobserved)
    }

    /// Playthrough `index` depends on the game, the policy and `seed`, and on nothing that was played before.
    pub fn play(&mut self, seed: u64, index: u64, observer: &mut impl Observer) -> Result<&State, Fault> {
        let mut raid = 0;
        match self.start(seed, index, observer).and_then(|()| self.play_to_the_end(&mut raid, observer)) {
            Ok(outcome) => {
                self.state.outcome = outcome;
                Ok(&self.state)
            }
            Err(broken) => {
                let Broken { key, cause } = *broken;
                Err(Fault { key, cause, policy: self.policy.name.clone(), playthrough: index, raid })
            }
        }
    }

    fn start(&mut self, seed: u64, index: u64, observer: &mut impl Observer) -> Played {
        let (state, watch) = self.opening.as_ref().map_err(Clone::clone)?;
        self.state.rewind_to(state);
        self.watch.copy_from(watch);
        self.dice.seed(seed, index);
        self.roster.clear();
        for (kind, unit) in self.game.units.iter_enumerated() {
            for number in 0..unit.start {
                self.roster.join(self.game, kind, &mut self.dice.for_starter(self.odds.unit_keys[kind], number));
            }
        }
        self.schedule = Schedule::new(self.game);
        self.start_shopping();
        self.list_open_targets();
        observer.started(&self.state, &self.roster);
        Ok(())
    }

    fn play_to_the_end(&mut self, raid: &mut u64, observer: &mut impl Observer) -> Played<Outcome> {
        loop {
            if let Some(outcome) = self.ending()? {
                return Ok(outcome);
            }
            *raid += 1;
            let mut luck = self.dice.for_policy();
            let Some((target, choice)) = self.choose_target(&mut luck)? else { return Ok(Outcome::Stuck) };
            observer.target_chosen(target, choice);
            let found_a_recruit = self.raid(target, &mut luck, observer)?;
            // The clock moves before the recruit joins, since a first unit carries the time at the end of its raid.
            self.advance_clock(target)?;
            if found_a_recruit {
                self.recruit(observer);
            }
            self.pay_upkeep(observer)?;
            self.spend(observer)?;
            if !self.watch.is_quiet(self.game, &self.state.slots) {
                self.settle_milestones(observer)?;
            }
            observer.raid_ended(&self.state);
        }
    }

    /// Step 1, except for having no target, which choosing one finds out.
    #[inline]
    fn ending(&self) -> Played<Option<Outcome>> {
        let run = &self.game.run;
        if let Some(until) = &run.until
            && until.compiled.holds(&self.state.slots).map_err(|why| Broken::undefined(&until.key, why))?
        {
            return Ok(Some(Outcome::Finished));
        }
        if self.state.now().raids >= run.max_raids {
            return Ok(Some(if run.until.is_some() { Outcome::TimedOut } else { Outcome::Finished }));
        }
        Ok((self.roster.members().is_empty() && !self.game.units.is_empty()).then_some(Outcome::Stuck))
    }

    /// Step 2.
    #[inline]
    fn choose_target(&self, luck: &mut Luck) -> Played<Option<(TargetId, Choice)>> {
        let mut choice = Choice::NoLineApplied;
        for &(place, line, target) in &self.open_lines {
            if self.state.can_pay(&target.cost) && self.applies(line)? {
                let chance = self.policy.random_raid_chance;
                if chance.is_zero() || !chance.happens(luck.bits()) {
                    return Ok(Some((line.does, Choice::Line(place))));
                }
                choice = Choice::RandomChance;
                break;
            }
        }
        let mut available = self.open_targets.iter().filter(|&&id| self.state.can_pay(&self.game.targets[id].cost));
        let drawn = below(available.clone().count() as u64, luck.bits());
        Ok(available.nth(drawn as usize).map(|&target| (target, choice)))
    }

    #[inline]
    pub(super) fn applies<T>(&self, line: &Line<T>) -> Played<bool> {
        let Some(condition) = &line.condition else { return Ok(true) };
        condition.holds(&self.state.slots).map_err(|why| Broken::undefined(&line.key, why))
    }

    pub(super) fn list_open_targets(&mut self) {
        let targets = &self.game.targets;
        self.open_targets.clear();
        self.open_targets.extend(targets.indices().filter(|&id| self.state.is_open(targets[id].unlock)));
        let lines = self.policy.raid.iter().enumerate().map(|(place, line)| (place, line, &targets[line.does]));
        self.open_lines.clear();
        self.open_lines.extend(lines.filter(|(_, _, target)| self.state.is_open(target.unlock)));
    }

    pub(super) fn count_units(&mut self, kind: UnitId, change: i64) {
        self.state[Slot::ROSTER] += change;
        self.state[self.game.layout.roster_of(kind)] += change;
    }
}
