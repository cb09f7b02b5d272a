//! How badly each setting fits, as a height: the sum of the squared gaps in the few directions that the knobs can move.
//!
//! The other directions tell nothing about the knobs, and would only let in the luck of the trials.

use super::surface::Surface;
use super::terms::Axis;
use super::{Trial, with};
use crate::stats::linear::{Symmetric, add_scaled, difference, dot, main_directions, squared};
use crate::study::fit::data::{Data, Expected};
use crate::study::fit::luck::Yardstick;

/// How far above the most that noise gives a direction has to stand.
const ABOVE_THE_NOISE: f64 = 1.3;
const MOST_STEPS: usize = 30;

pub struct Landscape<'a> {
    data: &'a Data,
    stick: &'a Yardstick,
    surface: Surface<'a>,
    /// For each direction, its weights on the gaps.
    directions: Vec<Vec<f64>>,
    /// The most by which the surface's own error has shrunk the square of a gap.
    pub blur: f64,
}

#[derive(Clone)]
pub struct Spot {
    pub place: Vec<f64>,
    pub height: f64,
}

/// What a descent may do.
#[derive(Clone, Copy, Default)]
pub struct Freedom<'a> {
    pub held: &'a [usize],
    /// For none or all of the knobs: a place to keep near, and the gap that a move across the whole range is worth.
    pub home: &'a [(f64, f64)],
}

impl<'a> Landscape<'a> {
    pub fn new(surface: Surface<'a>, trials: &[Trial], data: &'a Data, stick: &'a Yardstick) -> Self {
        let all: f64 = trials.iter().map(|trial| trial.playthroughs).sum();
        let gaps_of = |trial: &Trial| data.gaps(&surface.expected(&surface.terms.at(&trial.place)), &stick.scatter);
        let mut rows: Vec<Vec<f64>> = trials.iter().map(|trial| stick.whitened(data, gaps_of(trial))).collect();
        // Where even the best trial is far off, the model's faults blur the knobs as so much more luck would.
        let nearest = rows.iter().map(|row| squared(row)).fold(f64::INFINITY, f64::min);
        let sharpness = ((30.0 + 3.0 * stick.freedom) / nearest).min(1.0).sqrt();
        let mut mean = vec![0.0; data.statistics()];
        rows.iter().zip(trials).for_each(|(row, trial)| add_scaled(&mut mean, trial.playthroughs / all, row));
        for (row, trial) in rows.iter_mut().zip(trials) {
            row.iter_mut().zip(&mean).for_each(|(gap, mean)| *gap = (*gap - mean) * (trial.playthroughs / all).sqrt());
        }
        // Marchenko and Pastur's bound on the largest variance among directions of pure noise.
        let (noise, bound) = (surface.noise(data), (stick.freedom.sqrt() + surface.terms.count.sqrt()).powi(2));
        let stands_out = |(place, (direction, variance)): &(usize, (Vec<f64>, f64))| {
            let noise: f64 = direction.iter().zip(&noise).map(|(part, noise)| part * part * noise).sum();
            *place == 0 || *variance > ABOVE_THE_NOISE * bound * noise
        };
        let found = main_directions(rows).take(2 + 2 * surface.terms.axes.len()).enumerate().filter(stands_out);
        let blurred = |direction: Vec<f64>| direction.into_iter().map(|part| sharpness * part).collect();
        let directions = found.map(|(_, (direction, _))| stick.weights_for(data, blurred(direction))).collect();
        Self { data, stick, surface, directions, blur: 1.0 }
    }

    /// Counts the surface's own error in. That is what the two halves of a trial's playthroughs agree on, beyond luck.
    pub fn allowing_for(mut self, trials: &[&Trial], all_playthroughs: f64) -> Self {
        const NUDGE: f64 = 0.05;
        let misses = |trial: &&Trial| {
            let expected = self.surface.expected(&self.surface.terms.at(&trial.place));
            trial.halves.each_ref().map(|half| {
                let mut nudged = expected.clone();
                let read = nudged.values.iter_mut().zip(half).filter(|(_, reading)| reading.trials > 0.0);
                read.for_each(|(value, reading)| *value += NUDGE * (reading.value() - *value));
                difference(&self.along_the_directions(&nudged), &self.along_the_directions(&expected))
            })
        };
        let (misses, count) = (Vec::from_iter(trials.iter().map(misses)), trials.len() as f64);
        // The part of its own miss that a trial has already pulled the surface by.
        let absorbed =
            trials.first().map_or(0.0, |it| self.surface.terms.count * it.playthroughs / all_playthroughs).min(0.8);
        for (place, weights) in self.directions.iter_mut().enumerate() {
            let mean = |of: fn(f64, f64) -> f64| {
                misses.iter().map(|[one, other]| of(one[place] / NUDGE, other[place] / NUDGE)).sum::<f64>() / count
            };
            let [all, luck] =
                [mean(|one, other| (one + other).powi(2) / 4.0), mean(|one, other| (one - other).powi(2) / 4.0)];
            // Luck makes the one pass this multiple of the other about once in a hundred times.
            let error = (all / (1.0 - absorbed) - luck * libm::exp(4.7 / count.sqrt())).max(0.0);
            self.blur = self.blur.max(1.0 + error);
            weights.iter_mut().for_each(|weight| *weight /= (1.0 + error).sqrt());
        }
        self
    }

    pub fn axes(&self) -> &[Axis<'a>] {
        &self.surface.terms.axes
    }

    /// The variance that the trials' luck adds to a gap, for the worst statistic.
    pub fn noise(&self) -> f64 {
        self.surface.noise(self.data).into_iter().fold(0.0, f64::max)
    }

    /// About how many independent gaps there are.
    pub fn freedom(&self) -> f64 {
        self.stick.freedom
    }

    fn along_the_directions(&self, expected: &Expected) -> Vec<f64> {
        let gaps = self.data.gaps(expected, &self.stick.scatter);
        self.directions.iter().map(|weights| dot(weights, &gaps)).collect()
    }

    /// The gap in each direction, and how far the setting is past those that are trusted.
    pub fn gaps(&self, place: &[f64]) -> (Vec<f64>, f64) {
        let terms = self.surface.terms.at(place);
        (self.along_the_directions(&self.surface.expected(&terms)), self.surface.terms.distrust(&terms))
    }

    fn residuals(&self, place: &[f64], home: &[(f64, f64)]) -> Vec<f64> {
        let (mut gaps, distrust) = self.gaps(place);
        gaps.push(distrust);
        gaps.extend(home.iter().zip(place).map(|((home, pull), place)| pull * (place - home)));
        gaps
    }

    pub fn height(&self, place: &[f64]) -> f64 {
        squared(&self.residuals(place, &[]))
    }

    pub fn spot(&self, place: Vec<f64>) -> Spot {
        Spot { height: self.height(&place), place }
    }

    /// The lowest spot near `start`. With a home, its height includes the pull.
    pub fn descend(&self, start: &[f64], freedom: Freedom) -> Spot {
        let mut best = self.slide(start.to_vec(), freedom);
        let coarse = self.axes().iter().enumerate().filter(|(at, axis)| axis.is_coarse && !freedom.held.contains(at));
        for ((number, axis), side) in coarse.flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            while let Some(next) =
                axis.dimension.next_step(best.place[number], side).filter(|&next| axis.has_tried(next))
                && let spot = self.slide(with(&best.place, number, next), freedom)
                && spot.height < best.height
            {
                best = spot;
            }
        }
        best
    }

    /// Levenberg and Marquardt's method, on the knobs that are smooth.
    fn slide(&self, mut place: Vec<f64>, Freedom { held, home }: Freedom) -> Spot {
        let (mut here, mut damping) = (self.residuals(&place, home), 1e-3);
        for _ in 0..MOST_STEPS {
            let slope = |(number, axis): (usize, &Axis)| {
                let nudge = 1e-4_f64.copysign(0.5 - place[number]);
                let moved = self.residuals(&with(&place, number, place[number] + nudge * axis.scale()), home);
                let slope = Vec::from_iter(difference(&moved, &here).into_iter().map(|change| change / nudge));
                let is_stuck = place[number] == if dot(&slope, &here) > 0.0 { 0.0 } else { 1.0 };
                (!is_stuck).then_some((number, slope))
            };
            let free = self.axes().iter().enumerate().filter(|(at, axis)| !axis.is_coarse && !held.contains(at));
            let (free, slopes): (Vec<usize>, Vec<Vec<f64>>) = free.filter_map(slope).unzip();
            let attempt = |damping: f64| {
                let mut next = place.clone();
                for (&number, step) in free.iter().zip(least_squares(&slopes, &here, damping)) {
                    next[number] = (next[number] - step * self.axes()[number].scale()).clamp(0.0, 1.0);
                }
                (self.residuals(&next, home), next, damping)
            };
            let dampings = std::iter::successors(Some(damping), |damping| Some(8.0 * damping));
            let mut attempts = dampings.take(if free.is_empty() { 0 } else { 12 }).map(attempt);
            let Some((lower, next, used)) = attempts.find(|(there, ..)| squared(there) < squared(&here)) else { break };
            let gain = squared(&here) - squared(&lower);
            (here, place, damping) = (lower, next, used / 8.0);
            if gain < 1e-4 {
                break;
            }
        }
        Spot { place, height: squared(&here) }
    }
}

/// The blend of `columns` that is nearest to `target`, with a cost of `damping` for each squared part.
pub fn least_squares(columns: &[Vec<f64>], target: &[f64], damping: f64) -> Vec<f64> {
    let mut products = Symmetric::diagonal(columns.iter().map(|_| damping));
    (0..target.len()).for_each(|row| products.add_outer(1.0, &Vec::from_iter(columns.iter().map(|it| it[row]))));
    products.factor().solve(columns.iter().map(|column| dot(column, target)).collect())
}
