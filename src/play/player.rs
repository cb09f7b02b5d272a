//! The course of a playthrough: its start, the steps of each raid in order, and its end.

use index_vec::IndexVec;

use super::choice::Options;
use super::dice::Dice;
use super::fault::{Broken, Played};
use super::gate::Test;
use super::site::Site;
use super::spend::Shopping;
use super::state::Opening;
use super::upkeep::Schedule;
use super::watch::Watch;
use super::{Fault, Observer, Odds, Roster, State, Unobserved};
use crate::model::*;

/// Plays one policy, any number of times. It keeps its buffers, so playing allocates nothing.
pub struct Player<'g> {
    pub(super) game: &'g Game,
    pub(super) policy: &'g Policy,
    pub(super) state: State,
    pub(super) roster: Roster,
    pub(super) dice: Dice,
    pub(super) options: Options<'g>,
    pub(super) schedule: Schedule,
    pub(super) shopping: Shopping<'g>,
    pub(super) watch: Watch,
    odds: &'g Odds<'g>,
    until: Test<'g>,
    /// Each is made at its first raid, so that idle targets cost nothing.
    pub(super) sites: IndexVec<TargetId, Option<Site<'g>>>,
    /// Raid 0 is the same for everyone, so it is settled once.
    opening: Played<(Opening, Watch)>,
}

impl<'g> Player<'g> {
    pub fn new(odds: &'g Odds<'g>, policy: PolicyId) -> Self {
        let game = odds.game;
        let mut player = Self {
            game,
            policy: &game.policies[policy],
            state: State::new(game),
            roster: Roster::new(game),
            dice: Dice::new(0, 0),
            options: Options::default(),
            schedule: Schedule::default(),
            shopping: Shopping::default(),
            watch: Watch::default(),
            odds,
            until: game.run.until.as_ref().map_or(Test::NEVER, |until| Test::of(Some(&until.compiled), &until.key)),
            sites: game.targets.iter().map(|_| None).collect(),
            opening: Ok(Default::default()),
        };
        player.opening = player.open().map(|()| (player.state.opening(), std::mem::take(&mut player.watch)));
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
                self.close_books();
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
        self.dice = Dice::new(seed, index);
        self.roster.clear();
        for (kind, unit) in self.game.units.iter_enumerated() {
            for number in 0..unit.start {
                self.roster.join(self.game, kind, &mut self.dice.for_starter(self.odds.unit_keys[kind], number));
            }
        }
        self.schedule = Schedule::new(self.game);
        self.start_shopping();
        self.options.refresh(self.game, self.policy, &self.state);
        observer.started(&self.state, &self.roster);
        Ok(())
    }

    /// `raid` counts the raids that have begun.
    #[inline(never)]
    fn play_to_the_end(&mut self, raid: &mut u64, observer: &mut impl Observer) -> Played<Outcome> {
        let game = self.game;
        loop {
            if self.until.holds(&*self.state.slots)? {
                return Ok(Outcome::Finished);
            } else if *raid == game.run.max_raids {
                return Ok(if game.run.until.is_some() { Outcome::TimedOut } else { Outcome::Finished });
            } else if self.roster.members().is_empty() && !game.units.is_empty() {
                return Ok(Outcome::Stuck);
            }
            *raid += 1;
            let Some(id) = self.options.choose(&*self.state.slots, &mut self.dice, observer)? else {
                return Ok(Outcome::Stuck);
            };
            let target = self.visit(id, observer)?;
            // The clock moves before the recruit joins, since a first unit carries the time at the end of its raid.
            self.advance_clock(target)?;
            if self.roster.has_room() && target.recruit_chance.happens(self.dice.recruit_rolls.bits()) {
                self.recruit(observer);
            }
            self.pay_upkeep(observer)?;
            self.spend(observer)?;
            self.check_totals()?;
            if !self.watch.is_quiet(game, &*self.state.slots) {
                self.settle_milestones(observer)?;
            }
            observer.raid_ended(&self.state);
        }
    }

    /// Pays for a raid, and plays it up to its loot.
    #[inline(always)]
    fn visit(&mut self, id: TargetId, observer: &mut impl Observer) -> Played<&'g Target> {
        let (game, odds) = (self.game, self.odds);
        let site = match &mut self.sites[id] {
            Some(site) => site,
            unmade => unmade.insert(Site::new(game, id, odds.at(id), &self.dice)),
        };
        if self.state[site.visits] == 0 {
            site.open(&self.dice);
        }
        site.price.pay(&mut *self.state.slots);
        site.pick_crew(game, self.policy.crew, &self.roster, &mut self.dice.crews);
        observer.crew_chosen(&self.roster, &site.crew.members);
        site.raid(odds, &mut self.state, observer)?;
        self.state[site.visits] += 1;
        Ok(site.target)
    }
}
