//! Step 8: the clock, upkeep and desertion.

use super::fault::{Broken, Played};
use super::{Observer, Player};
use crate::model::limits::{PER_RAID, QUANTITY};
use crate::model::{Game, Seconds, Slot, Target, Upkeep};

/// Something that comes round at every multiple of a period.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timer {
    period: Seconds,
    next: Seconds,
}

impl Timer {
    pub fn every(period: Seconds) -> Self {
        Self { period, next: period }
    }

    pub fn next(self) -> Seconds {
        self.next
    }

    /// How many multiples the clock has reached or passed since this was last asked.
    #[inline(always)]
    pub fn times_due(&mut self, clock: Seconds) -> u64 {
        if clock < self.next {
            return 0;
        }
        let late = clock - self.next;
        let times = if late < self.period { 1 } else { late / self.period + 1 };
        self.next += times * self.period;
        times
    }
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    timer: Timer,
    misses_in_a_row: u64,
}

impl Schedule {
    pub fn new(game: &Game) -> Self {
        Self {
            timer: Timer::every(game.upkeep.as_ref().map_or(Seconds::MAX, |upkeep| upkeep.every)),
            misses_in_a_row: 0,
        }
    }
}

#[cold]
fn too_late(target: &Target) -> Box<Broken> {
    Broken::too_much(format!("targets.{}.minutes", target.name), "the clock")
}

impl Player<'_> {
    #[inline(always)]
    pub(super) fn advance_clock(&mut self, target: &Target) -> Played {
        let seconds = self.state.clock() + target.duration;
        let minutes = (seconds / 60) as i64;
        (self.state[Slot::SECONDS], self.state[Slot::MINUTES]) = (seconds as i64, minutes);
        self.state[Slot::RAIDS] += 1;
        if minutes > QUANTITY { Err(too_late(target)) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn pay_upkeep(&mut self, observer: &mut impl Observer) -> Played {
        match self.schedule.timer.times_due(self.state.clock()) {
            0 => Ok(()),
            times => self.pay_upkeeps(times, observer),
        }
    }

    #[inline(always)]
    fn pay_upkeeps(&mut self, times: u64, observer: &mut impl Observer) -> Played {
        let Some(upkeep) = &self.game.upkeep else { return Ok(()) };
        if times > PER_RAID {
            return Err(Broken::too_many("upkeep.every_minutes".into(), times, "upkeeps"));
        }
        for _ in 0..times {
            self.pay_one_upkeep(upkeep, observer)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn pay_one_upkeep(&mut self, upkeep: &Upkeep, observer: &mut impl Observer) -> Played {
        observer.upkeep_due(&self.state);
        let mut short = false;
        for &(resource, each) in &upkeep.per_unit {
            let owed = each.saturating_mul(self.state[Slot::ROSTER]);
            if owed > QUANTITY {
                let key = format!("upkeep.per_unit.{}", self.game.resources[resource].name);
                return Err(Broken::too_much(key, "the upkeep"));
            }
            let paid = owed.min(self.state[Slot::stock(resource)]);
            short |= paid < owed;
            self.state.accounts[resource].upkeep += paid;
            self.state[Slot::stock(resource)] -= paid;
        }
        self.state.missed_upkeeps += u64::from(short);
        self.schedule.misses_in_a_row = if short { self.schedule.misses_in_a_row + 1 } else { 0 };
        if Some(self.schedule.misses_in_a_row) == upkeep.desert_after
            && let Some(member) = self.roster.lose_newest()
        {
            self.schedule.misses_in_a_row = 0;
            self.state.deserters += 1;
            self.count_units(member.kind, -1);
            observer.deserted(member);
        }
        Ok(())
    }
}
