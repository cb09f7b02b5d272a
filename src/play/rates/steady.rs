//! How long the rates stay as they are. Bounds show that, so not even a brief change in between is missed.

use super::Stretch;
use crate::model::*;

/// The largest span, from 1 up to `most`, for which a test holds that also holds for every shorter one.
pub(super) fn longest(most: Seconds, mut holds: impl FnMut(Seconds) -> bool) -> Seconds {
    // Rates that switch back and forth do so within a second or two.
    let (mut good, mut bad) = (1, most + 1);
    let mut next = 2;
    while good + 1 < bad {
        if holds(next) {
            good = next;
        } else {
            bad = next;
        }
        next = if good == 2 && bad > 16 { 16 } else { good.midpoint(bad) };
    }
    good
}

impl Stretch<'_> {
    /// Whether each rate keeps within this share of itself, while each amount goes from one value to another.
    pub(super) fn are_rates_flat(&mut self, ends: impl Fn(&Self, usize) -> (f64, f64), leeway: f64) -> bool {
        for (place, mover) in self.plan.movers.iter().enumerate() {
            let (from, to) = ends(self, mover.amount);
            let (from, to) = (self.reading(place, from), self.reading(place, to));
            self.bounds[mover.slot] = (from.min(to), from.max(to));
        }
        self.plan.following.iter().all(|(_, Formula { rule, fit, .. })| {
            let (low, high) = rule.tree.bounds(&|slot| self.bounds[slot]);
            let (low, high) = (fit.apply(low), fit.apply(high));
            high - low <= leeway * low.abs().min(high.abs())
        })
    }

    /// A rate is read at the start of each second, so the end of the last does not count.
    pub(super) fn is_steady_for(&mut self, seconds: Seconds) -> bool {
        let last = (seconds - 1) as f64;
        seconds == 1
            || self.are_rates_flat(|it, place| (it.amounts[place], it.amounts[place] + it.rates[place] * last), 0.0)
    }

    /// They are known to change within `seconds`.
    pub(super) fn steady_span(&mut self, seconds: Seconds) -> Seconds {
        longest(seconds - 1, |span| self.is_steady_for(span))
    }
}
