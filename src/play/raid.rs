//! Steps 3 to 5, which happen at the target: crew, rolls and encounters.

use super::crew::AUTO_PASS;
use super::fault::{Broken, Played};
use super::site::Site;
use super::{Meeting, Observer, Odds, Rolls, Roster, State};
use crate::model::limits::PER_RAID;
use crate::model::{CrewChoice, Game, Number, Rule};
use crate::sample::{Luck, Stream};

impl Site<'_> {
    /// Step 3.
    #[inline(always)]
    pub fn pick_crew(&mut self, game: &Game, choice: CrewChoice, roster: &Roster, stream: &mut Stream) {
        if !self.crew.is_current(roster) {
            self.pick_crew_anew(game, choice, roster, stream);
        }
    }

    #[inline(never)]
    fn pick_crew_anew(&mut self, game: &Game, choice: CrewChoice, roster: &Roster, stream: &mut Stream) {
        let changed = match choice {
            CrewChoice::Best => self.crew.pick_best(game, self.odds, roster),
            CrewChoice::Random => self.crew.pick_random(game, roster, stream.luck()),
        };
        if changed {
            for hazard in &mut self.hazards {
                hazard.tested = self.crew.brings_against(game, &game.hazards[hazard.id], self.odds, roster);
            }
        }
    }

    /// Steps 4 to 6.
    #[inline(always)]
    pub fn raid(&mut self, odds: &Odds, state: &mut State, observer: &mut impl Observer) -> Played {
        let rolls = self.draw_rolls(odds, state)?;
        observer.rolls_drawn(rolls);
        let rolls = self.face_encounters(rolls.result, observer);
        self.loot.take(rolls, self.next.loot_bits.into(), odds.game, state, observer)?;
        self.draw_ahead();
        Ok(())
    }

    /// Step 4.
    #[inline(always)]
    fn draw_rolls(&mut self, odds: &Odds, state: &mut State) -> Played<Rolls> {
        let (extra, limit) = match self.crew.roll_terms {
            Some(known) => known,
            None => self.work_out_roll_terms(odds, state)?,
        };
        let drawn = self.next.rolls as i64;
        let result = (drawn + extra).min(limit).max(0) as u64;
        if result > PER_RAID {
            return Err(self.too_many_rolls(drawn as u64, result));
        }
        Ok(Rolls { drawn, extra, limit, result })
    }

    #[inline(never)]
    fn work_out_roll_terms(&mut self, odds: &Odds, state: &mut State) -> Played<(i64, i64)> {
        let game = odds.game;
        for (stat, &sum) in self.crew.stats.iter().enumerate() {
            state[game.layout.crew(stat.into())] = sum as i64;
        }
        let whole =
            |rule: &Rule<Number>| rule.compiled.whole(&*state.slots).map_err(|why| Broken::undefined(&rule.key, why));
        let terms = (
            game.crew.extra_rolls.as_ref().map_or(Ok(0), whole)?,
            game.crew.max_rolls.as_ref().map_or(Ok(i64::MAX), whole)?,
        );
        self.crew.roll_terms = odds.rolls_follow_crew.then_some(terms);
        Ok(terms)
    }

    #[cold]
    fn too_many_rolls(&self, drawn: u64, rolls: u64) -> Box<Broken> {
        let key = if drawn > PER_RAID {
            format!("targets.{}.loot_rolls", self.target.name)
        } else {
            "crew.extra_rolls".into()
        };
        Broken::too_many(key, rolls, "loot rolls")
    }

    /// Step 5. Returns the rolls that are left.
    #[inline(always)]
    fn face_encounters(&mut self, mut rolls: u64, observer: &mut impl Observer) -> u64 {
        let mut luck = Luck::from(self.next.encounter_bits);
        for _ in 0..self.next.encounters {
            // Each of the two draws leads with its own half of the bits.
            let bits = luck.bits();
            let hazard = &mut self.hazards[self.odds.hazard.draw(bits)];
            let threshold = self.target.threshold.draw(bits.rotate_left(32));
            let failed = hazard.tested < threshold;
            rolls = std::hint::select_unpredictable(failed, hazard.cut.leaves(rolls), rolls);
            hazard.met += 1;
            hazard.failed += u64::from(failed);
            let sum = (hazard.tested != AUTO_PASS).then_some(hazard.tested);
            observer.met(Meeting { hazard: hazard.id, sum, threshold, passed: !failed, rolls_left: rolls });
        }
        rolls
    }
}
