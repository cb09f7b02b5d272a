//! Plays every combination of some varied values.

use rayon::prelude::*;

use super::checks::{Trial, Verdict, left_out};
use super::span::{Span, overlap, split_argument};
use super::{Failure, Run, choose_policies};
use crate::batch::{Control, check_rows};
use crate::model::{Metric, MetricNames, PolicyId, limits};
use crate::play::Engine;
use crate::scenario::{Diagnostic, Origin, Problems, Scenario, find_metric, number_in};
use crate::stats::Estimate;
use crate::words::{exact, listed, whole};

pub const MOST_POINTS: u64 = 10_000;

pub struct Request<'a> {
    pub vary: &'a [String],
    pub metrics: &'a [String],
    pub policies: &'a [String],
    pub judge_checks: bool,
}

pub struct Axis {
    pub key: String,
    /// As `--set` would take them.
    pub values: Vec<String>,
    /// The same as numbers, if all of them are.
    pub numbers: Option<Vec<f64>>,
    origin: Origin,
}

pub struct Sweep {
    pub axes: Vec<Axis>,
    pub policies: Vec<PolicyId>,
    pub metrics: Vec<Metric>,
    /// The last axis changes fastest.
    pub points: Vec<Point>,
    /// The checks and policies that no point's verdict covers, since `--policy` leaves them out.
    pub skipped: Vec<(usize, PolicyId)>,
}

pub struct Point {
    /// A place in each axis's values.
    pub places: Vec<usize>,
    /// By policy, then by metric.
    pub readings: Vec<Vec<Reading>>,
    pub checks: Option<Verdict>,
    /// As it was played. Both can be varied too.
    pub seed: u64,
    pub playthroughs: u64,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub estimate: Estimate,
    /// The share that reached the milestone, for a statistic that leaves out those who did not.
    pub reached: Option<f64>,
}

pub fn sweep(scenario: &Scenario, request: &Request, control: &Control) -> Result<Sweep, Failure> {
    let mut problems = Problems::default();
    let axes: Vec<Axis> =
        request.vary.iter().filter_map(|argument| problems.note(Axis::parse(scenario, argument))).collect();
    for (place, axis) in axes.iter().enumerate() {
        let earlier = axes[..place].iter().map(|other| other.key.as_str());
        overlap(earlier, &axis.key, &axis.origin, "is varied").into_iter().for_each(|error| problems.add(error));
    }
    let names = problems.note(Named::in_scenario(scenario, request));
    let Some(Named { policies, metrics }) = names.filter(|_| problems.count() == 0) else {
        return Err(problems.into());
    };
    // A variant may have other policies, and a column has to keep to the one that it names.
    let names: Vec<String> = policies.iter().map(|&policy| scenario.game.policies[policy].name.clone()).collect();
    let request = &Request { policies: &names, ..*request };
    let count = axes.iter().map(|axis| axis.values.len() as f64).product::<f64>();
    if count > MOST_POINTS as f64 {
        return Err(too_many(count, &Origin::Default).into());
    }
    check_rows("sweep", &[count as usize, policies.len(), metrics.len()], limits::SWEEP_ROWS)
        .map_err(|stop| Failure::of(stop, scenario))?;
    let places_of = |point: usize| -> Vec<usize> {
        let later = |axis: usize| axes[axis + 1..].iter().map(|axis| axis.values.len()).product::<usize>();
        (0..axes.len()).map(|axis| point / later(axis) % axes[axis].values.len()).collect()
    };
    let points: Vec<Vec<usize>> = (0..count as usize).map(places_of).collect();

    let validate = |places: &Vec<usize>| {
        control.go_on().map_err(|_| Failure::Cancelled)?;
        let checked = variant(scenario, &axes, places).and_then(|it| Named::in_scenario(&it, request).map(|_| it));
        let variant = checked.map_err(|problems| at_point(problems, &axes, places))?;
        Ok(variant.game.run.playthroughs * policies.len() as u64)
    };
    let work: Vec<Result<u64, Failure>> = points.par_iter().map(validate).collect();
    control.plan(work.into_iter().sum::<Result<u64, _>>()?);
    // While the first point's engine lives, the others share those of its tables that they do not change.
    let first = variant(scenario, &axes, &points[0])?;
    let engine = Engine::new(&first.game);
    let mut played = vec![play(&first, &engine, points[0].clone(), request, control)?];
    let others = points.into_par_iter().skip(1).map(|places| {
        let variant = variant(scenario, &axes, &places)?;
        play(&variant, &Engine::new(&variant.game), places, request, control)
    });
    played.extend(others.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?);
    let skipped = if request.judge_checks { left_out(&scenario.game, &policies) } else { Vec::new() };
    Ok(Sweep { points: played, axes, policies, metrics, skipped })
}

/// What a request names, under the ids of one variant.
struct Named {
    policies: Vec<PolicyId>,
    metrics: Vec<Metric>,
}

impl Named {
    fn in_scenario(scenario: &Scenario, request: &Request) -> Result<Self, Problems> {
        let (names, mut problems) = (MetricNames::of(&scenario.game), Problems::default());
        let policies = problems.note(choose_policies(&scenario.game, request.policies)).unwrap_or_default();
        let find = |name: &String| problems.note(find_metric(&names, name, &Origin::argument("--metric", name)));
        let metrics = request.metrics.iter().filter_map(find).collect();
        problems.or(Self { policies, metrics })
    }
}

fn variant(scenario: &Scenario, axes: &[Axis], places: &[usize]) -> Result<Scenario, Problems> {
    let mut draft = scenario.draft();
    axes.iter()
        .zip(places)
        .for_each(|(axis, &place)| draft.set_as("--vary", &format!("{}={}", axis.key, axis.values[place])));
    draft.finish()
}

/// A mistake may lie far from the value that causes it, as when a family's `count` takes away a metric's member.
fn at_point(mut problems: Problems, axes: &[Axis], places: &[usize]) -> Problems {
    let values = axes.iter().zip(places).map(|(axis, &place)| format!("`{}={}`", axis.key, axis.values[place]));
    let point = format!("this is at the point {}", listed(values, "and"));
    problems.change_since(0, |error| error.help(point.clone()));
    problems
}

fn play(
    scenario: &Scenario,
    engine: &Engine,
    places: Vec<usize>,
    request: &Request,
    control: &Control,
) -> Result<Point, Failure> {
    let Named { policies, metrics } = Named::in_scenario(scenario, request)?;
    let run = Run::play(engine, &policies, control).map_err(|stop| Failure::of(stop, scenario))?;
    let judge = || Trial::as_written(&scenario.game).until_a_failure().judge(engine, &policies, &run.results, control);
    let judgements = request.judge_checks.then(judge).transpose().map_err(|stop| Failure::of(stop, scenario))?;
    let readings = run.results.iter().map(|(_, results)| {
        let reached = |metric: Metric| Some(results.share(metric.only_those_who()?));
        metrics.iter().map(|&metric| Reading { estimate: results.estimate(metric), reached: reached(metric) }).collect()
    });
    let (judgements, run) = (judgements.unwrap_or_default(), &scenario.game.run);
    let checks = Verdict::overall(&judgements);
    Ok(Point { places, readings: readings.collect(), checks, seed: run.seed, playthroughs: run.playthroughs })
}

fn too_many(count: f64, origin: &Origin) -> Diagnostic {
    let message = format!("this sweep has {} points, past the limit of {}", exact(count), whole(MOST_POINTS));
    Diagnostic::error(origin, message).help("take larger steps, or vary fewer values at once")
}

impl Axis {
    fn parse(scenario: &Scenario, argument: &str) -> Result<Self, Diagnostic> {
        let (key, text, origin) = split_argument("--vary", argument, "PATH=A,B,C or PATH=FROM..TO:STEP")?;
        let scale = scenario.scale_at(&key, &origin)?;
        let values = match scale.filter(|_| text.contains("..")) {
            Some(scale) => {
                let span = Span::parse(text, &key, scale, &origin)?;
                if !span.step_was_given && !span.is_whole {
                    return Err(Diagnostic::error(&origin, format!("the values for `{key}` need a step"))
                        .help("write FROM..TO:STEP"));
                } else if span.steps() >= MOST_POINTS as f64 {
                    return Err(too_many(span.steps() + 1.0, &origin));
                }
                (0..=span.steps() as u32).map(|steps| span.nth(steps.into()).to_string()).collect()
            }
            None => split_at_commas(text),
        };
        let is_digit_group = |value: &&String| {
            value.len() == 3 && value.starts_with('0') && value.bytes().all(|byte| byte.is_ascii_digit())
        };
        if let Some(group) = values.iter().find(is_digit_group) {
            let error = Diagnostic::error(
                &origin,
                format!("`{group}` looks like a part of a number, but commas separate the values here"),
            );
            return Err(error.help("write 10000 or 10_000"));
        }
        let numbers = scale.and_then(|_| values.iter().map(|value| number_in(value)).collect());
        Ok(Self { key, values, numbers, origin })
    }
}

/// Commas inside brackets and quotes belong to a value, as in `[4,8],[5,9]`.
fn split_at_commas(text: &str) -> Vec<String> {
    let (mut depth, mut quoted) = (0, false);
    let separates = |letter| {
        quoted ^= letter == '"';
        depth += if quoted { 0 } else { i32::from("[{(".contains(letter)) - i32::from(")}]".contains(letter)) };
        letter == ',' && depth == 0 && !quoted
    };
    text.split(separates).map(|value| value.trim().into()).collect()
}
