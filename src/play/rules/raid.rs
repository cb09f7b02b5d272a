//! The steps of one raid, in order.

use super::choice::Decision;
use super::*;
use crate::model::*;
use crate::play::shortcuts::Plan;
use crate::sample::Luck;
use crate::words::whole;

#[derive(Clone, Copy, Default)]
pub(in crate::play) struct Raid {
    /// Of the one that is under way, or else of the last.
    pub number: u64,
    pub(super) phase: Phase,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Calm,
    InEncounter,
    Aborted,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Steps 2 to 10. Returns the reason if there is no raid.
    #[inline(never)]
    pub(super) fn raid_once(&mut self, strategy: &'g Strategy) -> Played<Option<SessionEnd>> {
        match self.choose_target(strategy)? {
            Decision::Raid(target) => self.play_raid(strategy, target).map(|()| None),
            Decision::Stop(reason) => Ok(Some(reason)),
        }
    }

    fn play_raid(&mut self, strategy: &'g Strategy, id: TargetId) -> Played {
        let (target, plan) = (&self.game.targets[id], self.engine.shortcuts.plan(self.game, id));
        self.pay(&target.cost)?;
        if plan.is_bare && O::ONLY_COUNTS || self.get_through(strategy, id, target, plan)? {
            self.apply(&target.then)?;
        }
        let seconds = self.count_raid(id, target)?;
        self.let_time_pass(seconds)?;
        self.pay_upkeep(seconds)?;
        self.run_timed_events(seconds)?;
        self.run_events_on(Occasion::Raid)?;
        self.go_down_spend_list(strategy, seconds)?;
        self.settle()
    }

    /// Steps 3 to 7. Returns false if the raid was aborted.
    fn get_through(&mut self, strategy: &Strategy, id: TargetId, target: &'g Target, plan: &Plan) -> Played<bool> {
        self.pick_crew(strategy.crew, id, target)?;
        Ok(self.follow_routine(plan, target)? || self.play_by_the_rules(id, target, plan)?)
    }

    /// Steps 4 to 7.
    #[inline(never)]
    fn play_by_the_rules(&mut self, id: TargetId, target: &'g Target, plan: &Plan) -> Played<bool> {
        let mut luck = Luck::from(self.bits(target.loot_stream));
        let rolls = self.draw_rolls(target, &mut luck)?;
        let Some(rolls) = self.face_encounters(id, target, rolls)? else { return Ok(false) };
        self.take_loot(target, plan, rolls, luck)?;
        self.recruit(target)?;
        Ok(true)
    }

    /// Step 4.
    fn draw_rolls(&mut self, target: &'g Target, luck: &mut Luck) -> Played<u64> {
        let drawn = self.range(&target.loot_rolls)?.draw(luck.bits());
        let terms @ RollTerms { extra, limit } = self.roll_terms()?;
        let result = terms.rolls(drawn);
        if result > limits::PER_RAID {
            return Err(too_many_rolls(target, drawn, result));
        }
        self.tell(Happening::RollsDrawn(Rolls { drawn: drawn as i64, extra, limit, result }));
        Ok(result)
    }

    pub(in crate::play) fn roll_terms(&mut self) -> Played<RollTerms> {
        let CrewRules { extra_rolls, max_rolls, .. } = &self.game.crew;
        Ok(RollTerms { extra: self.value(extra_rolls)? as i64, limit: self.limit(max_rolls)? as i64 })
    }
}

#[cold]
fn too_many_rolls(target: &Target, drawn: u64, rolls: u64) -> Box<Fault> {
    let key = if drawn > limits::PER_RAID {
        format!("targets.{}.loot_rolls", target.name)
    } else {
        "crew.extra_rolls".into()
    };
    let limit = whole(limits::PER_RAID);
    broken(key, format!("gives {} loot rolls in one raid, past the limit of {limit}", whole(rolls)))
}
