//! The studies as the public library has them: for every policy, with arguments as the commands take them.

use super::{Error, Progress, Simulation};
use crate::model::CrewChoice;
use crate::scenario::Tactics;
use crate::stats::Estimate;
use crate::study::{Change, Direction, optimize, sensitivity, sweep, tune};

/// What a change did to one metric under one policy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The policy's name.
    pub policy: String,
    /// The metric's name.
    pub metric: String,
    /// `None` where that side has no such value.
    pub before: Option<f64>,
    /// The same after the change.
    pub after: Option<f64>,
    /// The lower end of the 95% interval on `after - before`.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
    /// Whether it stands out from luck, given how many were looked at.
    pub is_clear: bool,
}

impl Difference {
    fn of(policy: &str, metric: &str, &Change { before, after, low, high, direction, .. }: &Change) -> Self {
        let is_clear = matches!(direction, Some(Direction::Up | Direction::Down));
        Self { policy: policy.into(), metric: metric.into(), before, after, low, high, is_clear }
    }
}

/// One metric under one policy, at one point of a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// The value of each varied key, in the order in which they were given.
    pub values: Vec<String>,
    /// The policy's name.
    pub policy: String,
    /// The metric's name.
    pub metric: String,
    /// With its 95% interval.
    pub estimate: Estimate,
}

/// What moving one number does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lever {
    /// The number's key path.
    pub key: String,
    /// Where it was moved: down, and up.
    pub moved: [f64; 2],
    /// From the first of those to the second.
    pub effect: Difference,
}

/// How a tuning ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tuned {
    /// A value for each knob, confirmed to pass every check.
    Passing(Vec<f64>),
    /// The search ran its course and found nothing.
    NotFound(Closest),
    /// The budget ran out before any values were confirmed.
    OutOfBudget(Closest),
}

/// The best candidate of a tuning that has no answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closest {
    /// For each knob. They are not known to pass.
    pub values: Vec<f64>,
    /// The names of each check and policy that is in the way. Empty if only the confirmation is missing.
    pub in_the_way: Vec<(String, String)>,
}

/// The best way to play that a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestPlay {
    /// Its `raid` lines.
    pub raid: Vec<String>,
    /// Its `spend` lines.
    pub spend: Vec<String>,
    /// Whether it has `crew = "random"`.
    pub random_crew: bool,
    /// Its `random_raid_chance`, a number or a formula.
    pub random_raid_chance: Option<String>,
    /// From the starting policy, which this names, on luck that the search never used. Unless it is clear, the lines
    /// are that policy's own.
    pub gain: Difference,
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

impl Simulation {
    /// As `sim compare`, with this as the side before.
    pub fn compare(&self, after: &Self, progress: &Progress) -> Result<Vec<Difference>, Error> {
        let comparison = self.compare_in_full(after, &[], progress)?;
        let rows = comparison.policies.iter().flat_map(|policy| {
            let name = &self.scenario().game.policies[policy.ids[0]].name;
            policy.rows.iter().map(|row| Difference::of(name, &row.name, &row.change))
        });
        Ok(rows.collect())
    }

    /// As `sim sweep --no-checks`. Each of `vary` is written as for `--vary`, such as `crew.size=2,3`.
    pub fn sweep(&self, vary: &[&str], metrics: &[&str], progress: &Progress) -> Result<Vec<SweepRow>, Error> {
        let request =
            sweep::Request { vary: &owned(vary), metrics: &owned(metrics), policies: &[], judge_checks: false };
        let found = self.sweep_in_full(&request, progress)?;
        let (game, mut rows) = (&self.scenario().game, Vec::new());
        for point in &found.points {
            let values: Vec<_> =
                found.axes.iter().zip(&point.places).map(|(axis, &at)| axis.values[at].clone()).collect();
            for (&policy, readings) in found.policies.iter().zip(&point.readings) {
                rows.extend(found.metrics.iter().zip(readings).map(|(&metric, reading)| SweepRow {
                    values: values.clone(),
                    policy: game.policies[policy].name.clone(),
                    metric: game.metric_name(metric),
                    estimate: reading.estimate,
                }));
            }
        }
        Ok(rows)
    }

    /// As `sim sensitivity`, the strongest first. With nothing in `only`, every written number is moved.
    pub fn sensitivity(&self, metric: &str, only: &[&str], progress: &Progress) -> Result<Vec<Lever>, Error> {
        let (game, request) = (
            &self.scenario().game,
            sensitivity::Request { metric, only: &owned(only), from: &[], defaults: false, by: 0.1, relative_to: None },
        );
        let found = self.sensitivity_in_full(&self.every_policy(), &request, progress)?;
        let levers = found.effects.into_iter().map(|effect| Lever {
            effect: Difference::of(&game.policies[effect.policy].name, &game.metric_name(found.metric), &effect.change),
            key: effect.input.key,
            moved: effect.moved,
        });
        Ok(levers.collect())
    }

    /// As `sim tune`, with each of `knobs` written as for `--knob`. Gives a value for each that passes every check, or
    /// `None` if none was found within the default budget.
    pub fn tune(&self, knobs: &[&str], progress: &Progress) -> Result<Option<Vec<f64>>, Error> {
        let tuned = self.tune_within(knobs, None, progress)?;
        Ok(if let Tuned::Passing(values) = tuned { Some(values) } else { None })
    }

    /// The same with a `budget` in playthroughs, as for `--budget`. Without an answer, it gives the best so far.
    pub fn tune_within(&self, knobs: &[&str], budget: Option<u64>, progress: &Progress) -> Result<Tuned, Error> {
        let request = tune::Request { knobs: &owned(knobs), wants_fewest: false, budget };
        let tuning = self.tune_in_full(&self.every_policy(), &request, progress)?;
        let game = &self.scenario().game;
        let in_the_way = tuning.in_the_way();
        let in_the_way =
            in_the_way.map(|it| (game.checks[it.check].name.clone(), game.policies[it.policy].name.clone()));
        let closest = Closest { in_the_way: in_the_way.collect(), values: tuning.values };
        match tuning.ending {
            tune::Ending::AlreadyPassing | tune::Ending::Found { .. } => Ok(Tuned::Passing(closest.values)),
            tune::Ending::NotFound => Ok(Tuned::NotFound(closest)),
            tune::Ending::Unconfirmed(tune::Cut::OutOfBudget) => Ok(Tuned::OutOfBudget(closest)),
            tune::Ending::Unconfirmed(tune::Cut::Interrupted) => Err(Error::CANCELLED),
        }
    }

    /// As `sim optimize`, starting from the best written policy. `budget` is in playthroughs, and
    /// at least 1,000 are used.
    pub fn optimize(
        &self,
        metric: &str,
        maximize: bool,
        budget: Option<u64>,
        progress: &Progress,
    ) -> Result<BestPlay, Error> {
        let budget = budget.map(|budget| budget.max(optimize::LEAST_BUDGET));
        let request = optimize::Request { metric, maximize, policies: &[], budget, seeks_exploits: false };
        let found = self.optimize_in_full(&request, progress)?.map_err(|_| Error::CANCELLED)?;
        let (game, Tactics { raid, spend, crew, random_raid_chance }) = (&self.scenario().game, found.tactics);
        let (start, metric) = (&game.policies[found.start].name, game.metric_name(found.goal.metric));
        let is_clear = found.ending == optimize::Ending::Better;
        let gain = Difference { is_clear, ..Difference::of(start, &metric, &found.written[0].1.change) };
        Ok(BestPlay { raid, spend, random_crew: crew == CrewChoice::Random, random_raid_chance, gain })
    }
}
