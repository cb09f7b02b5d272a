//! Measures that wait for a day which many players may not stay for.

use super::Inspector;
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::whole;

/// Where at most this share can have quit, those who are left stand well enough for all.
const FEW: f64 = 0.1;

impl Inspector<'_> {
    pub(super) fn measures_without_quitters(&self) -> Vec<Diagnostic> {
        let Some(calendar) = &self.game.calendar else { return Vec::new() };
        let days: Vec<u64> = (1..=calendar.max_days).collect();
        let warn = |measure: &Measure| {
            let at = measure.at.as_ref()?;
            let is_too_early = |&day: &u64| !at.tree.possible(&|slot| self.bounds_up_to(day, slot)).can_hold;
            let first_day = *days.get(days.partition_point(is_too_early)).filter(|&&day| day > 1)?;
            let message = format!(
                "the measure `{}` leaves out every player who quits before day {}, since `at` cannot hold sooner",
                measure.name,
                whole(first_day)
            );
            let help = format!(
                "to count everybody, write `by_day = {first_day}` in place of `at`. It is taken when that day ends, or when the player leaves"
            );
            (self.most_who_quit_by(first_day - 1) > FEW)
                .then(|| self.warn(Warning::QuittersLeftOut, &at.key, message).help(help))
        };
        self.game.measures.iter().filter_map(warn).collect()
    }

    /// What a slot can hold until this day is over.
    fn bounds_up_to(&self, day: u64, slot: Slot) -> Bounds {
        match self.game.layout.quantity(slot) {
            Quantity::Day => (1.0, day as f64),
            Quantity::DryDays => (0.0, day as f64 - 1.0),
            _ => self.reach.bounds(slot),
        }
    }

    /// As a share, under the policy that loses the most.
    fn most_who_quit_by(&self, day: u64) -> f64 {
        let habits = self.game.policies.iter().filter_map(|policy| policy.strategy()?.habits.as_ref());
        let chances = habits.map(|habits| habits.quit.share.bounds(&|slot| self.bounds_up_to(day, slot)).1);
        1.0 - libm::pow(1.0 - chances.fold(0.0, f64::max).min(1.0), day as f64)
    }
}
