//! The steps of one raid, in order.

use super::time::Passing;
use super::*;
use crate::model::*;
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
    OutsideEncounters,
    InEncounter,
    Aborted,
}

/// What came to an end.
pub(super) enum Halt {
    Session(SessionEnd),
    Playthrough(Outcome),
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// One raid or wait after another, until the play clock reaches `end` or something else stops them.
    #[inline(never)]
    pub(super) fn raid_until(&mut self, strategy: &'g Strategy, end: Seconds) -> Played<Halt> {
        while self.state.play_clock < end {
            match self.choose_target(strategy)? {
                Ok(target) => self.play_raid(strategy, target)?,
                Err(SessionEnd::NoTarget) if let Some(seconds) = self.wait_within(end) => {
                    self.wait(strategy, seconds)?
                }
                Err(reason) => return Ok(Halt::Session(reason)),
            }
            if let Some(outcome) = self.is_it_over() {
                return Ok(Halt::Playthrough(outcome));
            }
        }
        Ok(Halt::Session(SessionEnd::TimeIsUp))
    }

    /// For the next job, if that ends by the time that the play clock reaches `end`.
    fn wait_within(&self, end: Seconds) -> Option<Seconds> {
        Some(self.state.jobs.next_end()? - self.state.real_clock)
            .filter(|&seconds| seconds <= end - self.state.play_clock)
    }

    #[inline(never)]
    fn wait(&mut self, strategy: &'g Strategy, seconds: Seconds) -> Played {
        // With a calendar, the sessions bound them.
        self.waits += u64::from(self.game.calendar.is_none());
        let play_left = self.deadline.seconds.saturating_sub(self.state.play_clock);
        let left = play_left.min(self.deadline.real_seconds.saturating_sub(self.state.real_clock));
        self.let_time_pass(Passing::Waiting, seconds.min(left))?;
        self.go_down_spend_list(strategy)?;
        self.mark_milestones()
    }

    /// Steps 2 to 10, once the target is chosen.
    fn play_raid(&mut self, strategy: &'g Strategy, id: TargetId) -> Played {
        let target = &self.game.targets[id];
        self.pay(&target.cost)?;
        self.pick_crew(strategy.crew, id, target)?;
        if self.play_if_plain(id)? || self.get_through(id, target)? {
            self.apply(&target.then)?;
        }
        let seconds = seconds_in(self.value(&target.minutes)?);
        self.let_time_pass(Passing::InARaid(id), seconds)?;
        self.run_events_on(Occasion::Raid)?;
        self.go_down_spend_list(strategy)?;
        self.mark_milestones()
    }

    /// Steps 4 to 7. Returns false if the raid was aborted.
    #[inline(never)]
    fn get_through(&mut self, id: TargetId, target: &'g Target) -> Played<bool> {
        let bits = self.bits(target.stream);
        let rolls = self.draw_rolls(id, target, bits)?;
        // The rolls led with the upper half of the bits, so the encounters lead with the lower.
        let Some(rolls) = self.face_encounters(id, target, rolls, bits.rotate_left(32))? else { return Ok(false) };
        self.take_loot(id, target, rolls, bits.into())?;
        self.recruit(target)?;
        Ok(true)
    }

    /// Step 4.
    fn draw_rolls(&mut self, id: TargetId, target: &'g Target, bits: u64) -> Played<u64> {
        let drawn = self.draw_from(&target.loot_rolls, RangeOf::LootRolls(id), bits)?;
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
