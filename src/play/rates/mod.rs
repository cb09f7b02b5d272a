//! Rates that read what time itself changes. They are paid as if second by second, in as few steps as keep that to 0.1%.
//!
//! Three kinds of step stand in for many seconds: one in which no rate changes (`steady`), one in which the rates change
//! without a jump (`smooth`), and repeats of a cycle in which they switch back and forth (`cycle`).

mod cycle;
mod plan;
mod smooth;
mod steady;
mod stretch;

use self::cycle::Cycle;
pub(super) use self::plan::Rates;
pub(super) use self::stretch::Stretch;
use super::broken::{Played, broken};
use crate::model::*;
use crate::words::whole;

impl Stretch<'_> {
    /// Lets so many seconds pass, from where [`Self::begin`] left it.
    pub fn run(&mut self, seconds: Seconds) -> Played {
        let (mut left, mut smooth_span, mut cycle) = (seconds, seconds, Cycle::default());
        for _ in 0..limits::STEPS_OF_RATES {
            let is_steady = self.is_steady_for(left);
            if let Some(span) = (!is_steady).then(|| self.smooth_step(smooth_span, left)).flatten() {
                (left, smooth_span) = (left - span, 2 * span);
                cycle.forget();
            } else {
                let span = if is_steady { left } else { self.steady_span(left) };
                if !is_steady {
                    cycle.note_step(self, span);
                }
                self.advance(span);
                (left, smooth_span) = (left - span, 4 * span);
            }
            if left == 0 {
                return Ok(());
            }
            self.read_rates()?;
            left -= cycle.repeat(self, left - 1);
        }
        let cause =
            format!("changes too often to follow, past the limit of {} steps at a time", whole(limits::STEPS_OF_RATES));
        Err(broken(self.plan.following.first().map_or("", |(_, formula)| &formula.rule.key), cause))
    }
}
