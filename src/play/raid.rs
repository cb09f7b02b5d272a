//! Steps 3 to 7: crew, rolls, encounters, loot and the recruit.

use super::crew::AUTO_PASS;
use super::fault::{Broken, Played};
use super::{Meeting, Observer, Player, Recruitment, Rolls};
use crate::model::limits::{PER_RAID, QUANTITY};
use crate::model::{CrewChoice, LootId, Number, Rule, Slot, TargetId};
use crate::sample::{Luck, pick_by_weight};

impl Player<'_> {
    /// Pays for a raid and plays it up to its loot. Returns whether the recruit roll succeeded.
    #[inline]
    pub(super) fn raid(&mut self, id: TargetId, policy_luck: &mut Luck, observer: &mut impl Observer) -> Played<bool> {
        let (game, odds) = (self.game, &self.odds.targets[id]);
        let target = &game.targets[id];
        self.state.pay_all(game, &target.cost)?;
        if self.state[game.layout.raids_on(id)] == 0 {
            self.dice.seed_target(id, odds.name_key);
            self.crews[id].forget();
        }
        match self.policy.crew {
            CrewChoice::Best => self.crews[id].pick_best(game, id, odds, &self.roster),
            CrewChoice::Random => self.crews[id].pick_random(game, id, odds, &self.roster, policy_luck),
        }
        observer.crew_chosen(&self.roster, &self.crews[id].members);

        let mut luck = self.dice.for_raid(id);
        let rolls = self.draw_rolls(id, &mut luck.loot)?;
        observer.rolls_drawn(rolls);
        let rolls = self.face_encounters(id, rolls.result, &mut luck.encounters, observer);
        self.take_loot(id, rolls, &mut luck.loot, observer)?;
        Ok(target.recruit_chance.happens(luck.recruit))
    }

    /// Step 4.
    #[inline]
    fn draw_rolls(&mut self, id: TargetId, luck: &mut Luck) -> Played<Rolls> {
        let (extra, limit) = match self.crews[id].roll_terms {
            Some(known) => known,
            None => self.work_out_roll_terms(id)?,
        };
        let target = &self.game.targets[id];
        let drawn = target.loot_rolls.draw(luck.bits()) as i64;
        let result = (drawn + extra).min(limit.unwrap_or(i64::MAX)).max(0) as u64;
        if result > PER_RAID {
            let from_target = drawn as u64 > PER_RAID;
            let key =
                if from_target { format!("targets.{}.loot_rolls", target.name) } else { "crew.extra_rolls".into() };
            return Err(Broken::too_many(key, result, "loot rolls"));
        }
        Ok(Rolls { drawn, extra, limit, result })
    }

    fn work_out_roll_terms(&mut self, id: TargetId) -> Played<(i64, Option<i64>)> {
        for (stat, &sum) in self.crews[id].stats.iter().enumerate() {
            self.state[self.game.layout.crew(stat.into())] = sum as i64;
        }
        let whole = |rule: &Rule<Number>| {
            rule.compiled.whole(&self.state.slots).map_err(|why| Broken::undefined(&rule.key, why))
        };
        let extra = self.game.crew.extra_rolls.as_ref().map_or(Ok(0), whole)?;
        let terms = (extra, self.game.crew.max_rolls.as_ref().map(whole).transpose()?);
        self.crews[id].roll_terms = self.odds.rolls_follow_crew.then_some(terms);
        Ok(terms)
    }

    /// Step 5. Returns the rolls that are left.
    #[inline]
    fn face_encounters(&mut self, id: TargetId, mut rolls: u64, luck: &mut Luck, observer: &mut impl Observer) -> u64 {
        let target = &self.game.targets[id];
        for _ in 0..target.encounter_count.draw(luck.bits()) {
            let place = self.odds.targets[id].hazard.draw(luck.bits());
            let (hazard, sum) = (target.hazards[place], self.crews[id].tested[place]);
            let threshold = target.threshold.draw(luck.bits());
            let passed = sum >= threshold;
            let after_failure = self.game.hazards[hazard].loot_lost.taken_from(rolls);
            rolls = std::hint::select_unpredictable(passed, rolls, after_failure);
            let attempts = &mut self.state.attempts[hazard];
            attempts.met += 1;
            attempts.passed += u64::from(passed);
            observer.met(Meeting {
                hazard,
                sum: (sum != AUTO_PASS).then_some(sum),
                threshold,
                passed,
                rolls_left: rolls,
            });
        }
        rolls
    }

    /// Step 6.
    #[inline]
    fn take_loot(
        &mut self,
        id: TargetId,
        mut rolls_left: u64,
        luck: &mut Luck,
        observer: &mut impl Observer,
    ) -> Played {
        self.state.rolls[id] += rolls_left;
        for loot in &self.odds.targets[id].loot {
            let (rolls, units) = loot.deal(rolls_left, luck);
            rolls_left -= rolls;
            let gain = units.min(QUANTITY as u64 + 1) as i64;
            let offered = self.state[Slot::stock(loot.resource)] + gain;
            let kept = offered.min(self.state[Slot::cap(loot.resource)]);
            self.state[Slot::stock(loot.resource)] = kept;
            let account = &mut self.state.accounts[loot.resource];
            account.looted += gain;
            account.wasted += offered - kept;
            if account.looted.max(kept) > QUANTITY {
                return Err(self.too_much_loot(loot.id));
            }
            let takings = &mut self.state.takings[loot.id];
            takings.rolls += rolls;
            takings.units += units;
            observer.looted(loot.id, units, (offered - kept) as u64);
        }
        Ok(())
    }

    #[cold]
    fn too_much_loot(&self, loot: LootId) -> Box<Broken> {
        let loot = &self.game.loot[loot];
        let resource = &self.game.resources[loot.resource].name;
        Broken::too_much(format!("targets.{}.loot.{resource}", self.game.targets[loot.target].name), resource)
    }

    /// Step 7, once the roll has succeeded.
    pub(super) fn recruit(&mut self, observer: &mut impl Observer) {
        let game = self.game;
        if self.roster.members().len() >= game.crew.max_roster {
            return observer.recruited(&self.roster, Recruitment::RosterFull);
        }
        let mut stream = self.dice.for_recruit(self.state[Slot::RECRUITS] as u64);
        let pool = game.units.iter_enumerated().filter(|(_, unit)| self.state.is_open(unit.unlock));
        let Some(kind) = pick_by_weight(pool.map(|(kind, unit)| (kind, unit.recruit_weight)), stream.bits()) else {
            return observer.recruited(&self.roster, Recruitment::NoTypeOpen);
        };
        self.roster.join(game, kind, &mut stream);
        self.state[Slot::RECRUITS] += 1;
        self.count_units(kind, 1);
        observer.recruited(&self.roster, Recruitment::Joined);
        self.reach(game.units[kind].first, observer);
    }
}
