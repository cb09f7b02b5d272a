//! Rates that switch back and forth, as a smelter's does when it uses ore as fast as that comes in. Once the amounts that
//! cause the switching are back where they were, the cycle is repeated in one go.

use super::Stretch;
use super::steady::longest;
use crate::model::*;

/// How near an amount has to come back, as a share of the way that it went. Also how far a rate may drift over the repeats.
const LEEWAY: f64 = 2e-4;
/// A cycle with more settings of the rates than this is not looked for.
const MOST_PHASES: usize = 8;

#[derive(Default)]
pub(super) struct Cycle {
    /// The amounts and the rates at which the cycle would have begun. Empty until the rates have switched twice.
    opening: Vec<f64>,
    opening_rates: Vec<f64>,
    /// How far each amount has gone since, in either direction.
    ways: Vec<f64>,
    /// The amounts as they last were.
    latest: Vec<f64>,
    /// Each setting of the rates that it had, with the amounts at which that began.
    phases: Vec<(Vec<f64>, Vec<f64>)>,
    seconds: Seconds,
    steps: u64,
}

impl Cycle {
    pub fn forget(&mut self) {
        self.steps = 0;
        self.opening.clear();
    }

    /// Before the step is taken. The search starts anew after ever more steps, so that it finds a cycle of any length.
    pub fn note_step(&mut self, stretch: &Stretch, span: Seconds) {
        self.steps += 1;
        if self.steps >= 3 && (self.steps - 2).is_power_of_two() && (self.steps - 2).ilog2().is_multiple_of(3) {
            self.opening.clone_from(&stretch.amounts);
            self.opening_rates.clone_from(&stretch.rates);
            self.latest.clone_from(&stretch.amounts);
            (self.ways, self.seconds) = (vec![0.0; stretch.amounts.len()], 0);
            self.phases.clear();
        }
        if self.opening.is_empty() {
            return;
        }
        self.seconds += span;
        if self.phases.len() <= MOST_PHASES && self.phases.iter().all(|(rates, _)| !are_alike(rates, &stretch.rates)) {
            self.phases.push((stretch.rates.clone(), stretch.amounts.clone()));
        }
    }

    /// After a step, with the new rates read. Returns the seconds that it has let pass, which are `most` or fewer.
    pub fn repeat(&mut self, stretch: &mut Stretch, most: Seconds) -> Seconds {
        if self.opening.is_empty() {
            return 0;
        }
        for ((way, latest), &now) in self.ways.iter_mut().zip(&mut self.latest).zip(&stretch.amounts) {
            *way += (now - std::mem::replace(latest, now)).abs();
        }
        let net = |place: usize| self.latest[place] - self.opening[place];
        let is_back = |place: usize| self.ways[place] > 0.0 && net(place).abs() <= LEEWAY * self.ways[place];
        let has_closed = self.phases.len() <= MOST_PHASES
            && are_alike(&self.opening_rates, &stretch.rates)
            && stretch.plan.movers.iter().any(|mover| is_back(mover.amount));
        if !has_closed || most < 2 * self.seconds {
            return 0;
        }
        let drift = |place: usize| if is_back(place) { 0.0 } else { net(place) };
        // What does not come back must not change any phase's rates. That is tested to one cycle past the last.
        let repeats = longest(most / self.seconds + 2, |cycles| {
            let ends = |amounts: &[f64], place: usize| (amounts[place], amounts[place] + drift(place) * cycles as f64);
            self.phases.iter().all(|(_, amounts)| stretch.are_rates_flat(|_, place| ends(amounts, place), LEEWAY))
        });
        let repeats = repeats.saturating_sub(2);
        for place in 0..stretch.amounts.len() {
            stretch.amounts[place] = stretch.held(place, stretch.amounts[place] + drift(place) * repeats as f64);
        }
        let seconds = repeats * self.seconds;
        if repeats > 0 {
            self.forget();
        }
        seconds
    }
}

fn are_alike(first: &[f64], second: &[f64]) -> bool {
    first.iter().zip(second).all(|(first, second)| (first - second).abs() <= LEEWAY * first.abs())
}
