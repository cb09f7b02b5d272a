//! Days and sessions.

use super::raid::Halt;
use super::time::Passing;
use super::*;
use crate::model::*;

const DAY: Seconds = 24 * 60 * 60;

/// Step 1's test follows every step 10, and may end the playthrough in the middle of a day.
macro_rules! stop_if_over {
    ($player:expr) => {
        if let Some(outcome) = $player.is_it_over() {
            return Ok(outcome.into());
        }
    };
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    pub(super) fn play_days(
        &mut self,
        strategy: &'g Strategy,
        calendar: &Calendar,
        habits: &'g Habits,
    ) -> Played<Outcome> {
        for day in 1..calendar.max_days.min(self.deadline.day) + 1 {
            let midnight = (day - 1) * DAY;
            self.stay_away(Passing::AwayUntilMidnight, midnight)?;
            stop_if_over!(self);
            self.state.set(Quantity::Day, day as i64 as f64);
            self.state.set(Quantity::DryDays, (day - self.state.dry_spell.since.day) as i64 as f64);
            self.tell(Happening::DayBegan);
            self.end_jobs_that_are_due()?;
            self.run_events_on(Occasion::Day)?;
            self.mark_milestones()?;
            stop_if_over!(self);

            let sessions = self.draw_from(&habits.sessions_per_day, RangeOf::Sessions, self.bits(calendar.days))?;
            self.tell(Happening::SessionsDrawn(sessions));
            for session in 0..sessions {
                self.stay_away(Passing::Away, midnight + session * DAY / sessions)?;
                stop_if_over!(self);
                self.log_in(strategy, session)?;
                stop_if_over!(self);
                if let Some(outcome) = self.play_session(strategy, calendar, habits)? {
                    return Ok(outcome);
                }
            }

            while let Some(end) = self.state.jobs.next_end().filter(|&end| end < midnight + DAY) {
                self.stay_away(Passing::Away, end)?;
                stop_if_over!(self);
            }
            self.take_the_days_measures(day)?;
            if let (true, chance) = self.toss(&habits.quit)? {
                self.tell(Happening::Quit(chance));
                return Ok(Outcome::Quit);
            }
        }
        Ok(self.out_of_time())
    }

    fn log_in(&mut self, strategy: &'g Strategy, session: u64) -> Played {
        self.tell(Happening::SessionBegan(session));
        self.state.add(Quantity::Sessions, 1.0);
        if session == 0 {
            self.run_events_on(Occasion::Login)?;
        }
        self.run_events_on(Occasion::Session)?;
        self.go_down_spend_list(strategy)?;
        self.mark_milestones()
    }

    fn play_session(
        &mut self,
        strategy: &'g Strategy,
        calendar: &Calendar,
        habits: &'g Habits,
    ) -> Played<Option<Outcome>> {
        let minutes = self.draw_from(&habits.session_minutes, RangeOf::SessionMinutes, self.bits(calendar.sessions))?;
        self.tell(Happening::SessionMinutesDrawn(minutes));
        let why = match self.raid_until(strategy, self.state.play_clock + 60 * minutes)? {
            Halt::Session(why) => why,
            Halt::Playthrough(outcome) => return Ok(Some(outcome)),
        };
        self.tell(Happening::SessionEnded(why));
        Ok(None)
    }

    fn stay_away(&mut self, passing: Passing, until: Seconds) -> Played {
        self.let_time_pass(passing, until.min(self.deadline.real_seconds).saturating_sub(self.state.real_clock))
    }

    fn take_the_days_measures(&mut self, day: u64) -> Played {
        let due = &self.engine.measures_by_day;
        let from_today = due[due.partition_point(|&(own, _)| own < day)..].iter();
        from_today.take_while(|&&(own, _)| own == day).try_for_each(|&(_, id)| self.measure(id))
    }
}
