//! Step 8: the clock, upkeep and desertion.

use super::fault::{Broken, Played};
use super::{Observer, Player};
use crate::model::limits::{PER_RAID, QUANTITY};
use crate::model::{Game, Seconds, Slot, TargetId, Upkeep};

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

    /// How many multiples the clock has reached or passed since this was last asked.
    #[inline]
    pub fn times_due(&mut self, clock: Seconds) -> u64 {
        let Some(late) = clock.checked_sub(self.next) else { return 0 };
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

impl Player<'_> {
    #[inline]
    pub(super) fn advance_clock(&mut self, id: TargetId) -> Played {
        let target = &self.game.targets[id];
        self.state[Slot::RAIDS] += 1;
        self.state[self.game.layout.raids_on(id)] += 1;
        self.state.clock += target.duration;
        self.state[Slot::MINUTES] = (self.state.clock / 60) as i64;
        if self.state[Slot::MINUTES] > QUANTITY {
            return Err(Broken::too_much(format!("targets.{}.minutes", target.name), "the clock"));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn pay_upkeep(&mut self, observer: &mut impl Observer) -> Played {
        let Some(upkeep) = &self.game.upkeep else { return Ok(()) };
        let times = self.schedule.timer.times_due(self.state.clock);
        if times > PER_RAID {
            return Err(Broken::too_many("upkeep.every_minutes".into(), times, "upkeeps"));
        }
        (0..times).try_for_each(|_| self.pay_one_upkeep(upkeep, observer))
    }

    #[inline]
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
            self.state.pay(self.game, resource, paid)?;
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
