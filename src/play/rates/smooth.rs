//! Steps in which the rates change without a jump, by the classic method of Runge and Kutta.

use super::Stretch;
use crate::model::*;

/// Anything shorter is paid second by second.
const SHORTEST: Seconds = 4;
/// How far a step's rates may bend away from a straight line, as a share of what it pays. The step's own error is then some
/// hundred times smaller.
const MOST_BEND: f64 = 3e-3;
/// A stock rises in whole units. Over this many they average out, to half a unit below the line.
const MANY_UNITS: f64 = 32.0;

impl Stretch<'_> {
    /// Tries about `span` seconds and then ever fewer, and returns how many have passed.
    pub(super) fn smooth_step(&mut self, span: Seconds, most: Seconds) -> Option<Seconds> {
        self.plan.movers.iter().find(|mover| mover.gives_a_slope)?;
        let for_many_units = self.rising_stocks().map(|(_, rate)| (2.0 * MANY_UNITS / rate) as Seconds).max();
        let mut span = span.max(for_many_units.unwrap_or(0)).min(most);
        loop {
            // A stock that would gain only a few units is followed from one to the next.
            while let Some(next_unit) = self.next_of_few_units(span) {
                span = next_unit;
            }
            if span < SHORTEST {
                return None;
            }
            if let Some(amounts) = self.after(span as f64) {
                self.amounts = amounts;
                return Some(span);
            }
            span /= 2;
        }
    }

    /// Those along which a rate moves, each with its amount and its rate.
    fn rising_stocks(&self) -> impl Iterator<Item = (f64, f64)> {
        let movers = self.plan.movers.iter().enumerate().filter(|(place, mover)| {
            let is_full = self.reading(*place, self.amounts[mover.amount]) >= self.opening[*place].1;
            mover.gives_a_slope && matches!(mover.quantity, Quantity::Stock(_)) && !is_full
        });
        movers.map(|(_, mover)| (self.amounts[mover.amount], self.rates[mover.amount])).filter(|&(_, rate)| rate > 0.0)
    }

    fn next_of_few_units(&self, span: Seconds) -> Option<Seconds> {
        let slow = self.rising_stocks().filter(|&(_, rate)| rate * (span as f64) < MANY_UNITS);
        let next_units = slow.map(|(amount, rate)| ((round_down(amount) + 1.0 - amount) / rate).ceil() as Seconds);
        next_units.min().filter(|&next| next < span)
    }

    /// The amounts after so many seconds. `None` if the rates jump or bend too much on the way.
    fn after(&mut self, span: f64) -> Option<Vec<f64>> {
        for (place, mover) in self.plan.movers.iter().enumerate() {
            let now = self.reading(place, self.amounts[mover.amount]);
            self.bounds[mover.slot] = (now, now);
        }
        // Paying by the second reads each rate half a second before the middle of what it pays for.
        let first = self.rates_at(&self.without_leaning(self.rates.clone(), &self.rates), -0.5, span)?;
        let second = self.rates_at(&first, span / 2.0 - 0.5, span)?;
        let third = self.rates_at(&second, span / 2.0 - 0.5, span)?;
        let last = self.rates_at(&third, span - 0.5, span)?;
        let amount = |place: usize| {
            let [first, second, third, last] = [&first, &second, &third, &last].map(|rates| rates[place] * span / 6.0);
            let paid = first + 2.0 * (second + third) + last;
            let bend = (first - second - third + last).abs() + (second - third).abs() / 8.0;
            let is_straight = bend <= MOST_BEND * paid.abs() + 1e-10 * self.amounts[place].abs() + 1e-13;
            is_straight.then(|| self.held(place, self.amounts[place] + paid))
        };
        let amounts = (0..self.amounts.len()).map(amount).collect::<Option<_>>()?;
        self.plan.following.iter().all(|(_, formula)| self.is_smooth(formula)).then_some(amounts)
    }

    /// The rates where `along` has gone on for so many seconds of a step of `span`. It widens the bounds to there.
    fn rates_at(&mut self, along: &[f64], seconds: f64, span: f64) -> Option<Vec<f64>> {
        for (place, mover) in self.plan.movers.iter().enumerate() {
            let (now, (opening, cap)) = (self.amounts[mover.amount], self.opening[place]);
            let then = now + along[mover.amount] * seconds;
            let reading = match mover.quantity {
                Quantity::Stock(_) if !mover.gives_a_slope || self.rates[mover.amount] == 0.0 => {
                    self.reading(place, then.max(now))
                }
                Quantity::Stock(_) if self.rates[mover.amount] * span < MANY_UNITS => self.reading(place, now),
                Quantity::Stock(_) => (opening + then - 0.5).min(cap),
                _ => self.reading(place, then),
            };
            let (low, high) = self.bounds[mover.slot];
            (self.frame.slots[mover.slot], self.bounds[mover.slot]) = (reading, (low.min(reading), high.max(reading)));
        }
        let mut rates = self.rates.clone();
        for &(place, formula) in &self.plan.following {
            rates[place] = self.rate_in_the_frame(formula).ok()?;
        }
        // A variable that runs into its `min` or `max` ends the step.
        let stays_inside = |(place, rate): (usize, &f64)| {
            let then = self.amounts[place] + rate * seconds.max(0.0);
            self.held(place, then) == then
        };
        along.iter().enumerate().all(stays_inside).then(|| self.without_leaning(rates, along))
    }

    /// A variable that is at its `min` or `max`, and has not set off from there, does not go further that way.
    fn without_leaning(&self, mut rates: Vec<f64>, so_far: &[f64]) -> Vec<f64> {
        for (place, rate) in rates.iter_mut().enumerate() {
            let is_stopped = |rate: f64| rate == 0.0 || self.held(place, rate * f64::INFINITY) == self.amounts[place];
            if is_stopped(*rate) && is_stopped(so_far[place]) {
                *rate = 0.0;
            }
        }
        rates
    }

    fn is_smooth(&self, Formula { rule, fit, .. }: &Formula) -> bool {
        let of_slot = |slot| self.bounds[slot];
        let (low, high) = rule.tree.bounds(&of_slot);
        rule.tree.is_smooth(&of_slot) && (low >= fit.least || high <= fit.least || fit.least == f64::MIN)
    }
}
