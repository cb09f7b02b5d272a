//! Each statistic as a smooth function of the knobs, by regression over trials with luck of their own.
//!
//! So every playthrough of the search helps to know the model, wherever it was played.

use rayon::prelude::*;

use super::Trial;
use super::space::Space;
use super::terms::Terms;
use crate::stats::linear::{Symmetric, add_scaled, dot, squared};
use crate::study::fit::data::{Data, Expected, Link, Ratio};

const MOST_STEPS: usize = 25;
/// A weak pull towards flat, which keeps a statistic finite where it is all or nothing.
const PULL: f64 = 0.02;

pub struct Surface<'a> {
    pub terms: Terms<'a>,
    /// `None` for a statistic that no trial has read.
    statistics: Vec<Option<(Link, Vec<f64>)>>,
    /// Near the best setting, its luck has this many times the variance that one mean over all trials would.
    leverage: f64,
    /// So each statistic is worth this many trials there.
    worth: Vec<f64>,
}

impl Link {
    fn mean(self, linear: f64) -> f64 {
        match self {
            Self::Logit => 1.0 / (1.0 + libm::exp(-linear.clamp(-30.0, 30.0))),
            Self::Log => libm::exp(linear.min(100.0)),
            Self::Identity => linear,
        }
    }

    fn variance(self, mean: f64) -> f64 {
        match self {
            Self::Logit => mean * (1.0 - mean),
            Self::Log => mean,
            Self::Identity => 1.0,
        }
    }

    /// The logarithm of a reading's likelihood, but for a constant.
    fn likelihood(self, Ratio { sum, trials }: Ratio, linear: f64) -> f64 {
        let cumulant = match self {
            Self::Logit => linear.max(0.0) + libm::log1p(libm::exp(-linear.abs())),
            Self::Log => libm::exp(linear),
            Self::Identity => linear * linear / 2.0,
        };
        sum * linear - trials * cumulant
    }

    fn of(self, Ratio { sum, trials }: Ratio) -> f64 {
        match self {
            Self::Logit => libm::log((sum + 0.5) / (trials - sum + 0.5)),
            Self::Log => libm::log((sum + 0.5) / trials),
            Self::Identity => sum / trials,
        }
    }
}

/// A generalised linear model, by Newton's method from a flat start.
fn regress(link: Link, readings: &[(&[f64], Ratio)], all: Ratio) -> Vec<f64> {
    let pull = if link == Link::Identity { 1e-9 } else { PULL };
    let merit = |slopes: &[f64]| {
        let each = readings.iter().map(|&(terms, reading)| link.likelihood(reading, dot(terms, slopes)));
        each.sum::<f64>() - pull * squared(&slopes[1..]) / 2.0
    };
    let mut slopes = vec![0.0; readings[0].0.len()];
    slopes[0] = link.of(all);
    let is_certain = link == Link::Logit && (all.sum == 0.0 || all.sum == all.trials);
    let mut reached = merit(&slopes);
    for _ in 0..if is_certain { 0 } else { MOST_STEPS } {
        let mut curvature = Symmetric::diagonal(slopes.iter().map(|_| pull));
        let mut gradient: Vec<f64> = [0.0].into_iter().chain(slopes[1..].iter().map(|slope| -pull * slope)).collect();
        for &(terms, Ratio { sum, trials }) in readings {
            let mean = link.mean(dot(terms, &slopes));
            curvature.add_outer(trials * link.variance(mean), terms);
            add_scaled(&mut gradient, sum - trials * mean, terms);
        }
        let step = curvature.factor().solve(gradient);
        let mut tries = (0..12).map(|halvings| {
            let mut next = slopes.clone();
            add_scaled(&mut next, libm::exp2(-f64::from(halvings)), &step);
            (merit(&next), next)
        });
        let Some((better, next)) = tries.find(|(merit, _)| *merit > reached) else { break };
        let gain = better - reached;
        (reached, slopes) = (better, next);
        if gain < 0.05 {
            break;
        }
    }
    slopes
}

impl<'a> Surface<'a> {
    pub fn through(trials: &[Trial], best: &[f64], data: &Data, space: &Space<'a>) -> Self {
        let terms = Terms::of(space, &Vec::from_iter(trials.iter().map(|it| (&it.place[..], it.playthroughs))));
        let rows: Vec<Vec<f64>> = trials.iter().map(|trial| terms.at(&trial.place)).collect();
        let links: Vec<Link> =
            data.columns().flat_map(|column| column.statistics.clone().map(|_| column.link())).collect();
        let leverage = 1.0 + squared(&terms.at(best)).min(terms.count);
        let statistic = |(statistic, link): (usize, Link)| {
            let readings = rows.iter().zip(trials).map(|(terms, trial)| (&terms[..], trial.reading(statistic)));
            let (readings, mut all) = (Vec::from_iter(readings.filter(|(_, it)| it.trials > 0.0)), Ratio::default());
            readings.iter().for_each(|&(_, reading)| all.add(reading));
            ((all.trials > 0.0).then(|| (link, regress(link, &readings, all))), all.trials / leverage)
        };
        let (statistics, worth) = links.into_par_iter().enumerate().map(statistic).unzip();
        Self { terms, statistics, leverage, worth }
    }

    pub fn expected(&self, terms: &[f64]) -> Expected {
        let value = |statistic: &Option<(Link, Vec<f64>)>| {
            statistic.as_ref().map_or(f64::NAN, |(link, slopes)| link.mean(dot(terms, slopes)))
        };
        Expected { values: self.statistics.iter().map(value).collect(), trials: self.worth.clone() }
    }

    /// For each statistic, how much its own luck moves it at a typical trial, as a variance beside that of the gap.
    pub fn noise(&self, data: &Data) -> Vec<f64> {
        let seen = data.columns().flat_map(|column| &column.seen);
        let share = |(seen, worth): (&Ratio, &f64)| seen.trials / (seen.trials + worth).max(1.0);
        seen.zip(&self.worth).map(share).map(|share| share / self.leverage).collect()
    }
}
