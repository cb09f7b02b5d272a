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
        stop_if_over!(self);
        for day in 1..calendar.max_days + 1 {
            let midnight = (day - 1) * DAY;
            self.state.set(Quantity::Day, day as i64 as f64);
            self.state.set(Quantity::DryDays, (day - self.state.dry_spell.since.day) as i64 as f64);
            self.tell(Happening::DayBegan);
            self.stay_away_until(midnight)?;
            self.run_events_on(Occasion::Day)?;
            self.mark_milestones()?;
            stop_if_over!(self);

            let sessions = self.draw_from(&habits.sessions_per_day, RangeOf::Sessions, self.bits(calendar.days))?;
            self.tell(Happening::SessionsDrawn(sessions));
            for session in 0..sessions {
                self.log_in(strategy, session, midnight + session * DAY / sessions)?;
                stop_if_over!(self);
                if let Some(outcome) = self.play_session(strategy, calendar, habits)? {
                    return Ok(outcome);
                }
            }

            if let (true, chance) = self.toss(&habits.quit)? {
                self.tell(Happening::Quit(chance));
                return Ok(Outcome::Quit);
            }
        }
        Ok(self.out_of_time())
    }

    fn log_in(&mut self, strategy: &'g Strategy, session: u64, time: Seconds) -> Played {
        self.tell(Happening::SessionBegan(session));
        self.stay_away_until(time)?;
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

    fn stay_away_until(&mut self, time: Seconds) -> Played {
        self.let_time_pass(Passing::Away, time.saturating_sub(self.state.real_clock))
    }
}
