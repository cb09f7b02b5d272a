//! The headline and the checks under the fitted values.
//!
//! A run gives each value and the interval of its own luck. Smaller runs on the same luck, at settings that the data
//! allows too, show how far the doubt about the knobs moves it.

use super::Forecast;
use super::lab::{Lab, Stage};
use crate::batch::{Stop, tally};
use crate::metrics::Results;
use crate::model::{Check, Metric, PolicyId, Stat};
use crate::stats::Estimate;
use crate::study::checks::{Trial, Verdict, unjudged};
use crate::study::{Failure, Run, choose_policies};

/// A smaller run has this share of a run's playthroughs, or else the fewest.
const SMALLER: (u64, u64) = (10, 200);

struct Question<'a> {
    policy: PolicyId,
    metric: Metric,
    check: Option<(usize, &'a Check)>,
}

/// The headline is for the policies of the data, and the checks are for all that are `chosen`.
pub fn forecast(
    lab: &mut Lab,
    values: &[f64],
    plausible: &[Vec<f64>],
    chosen: &[String],
) -> Result<Vec<Forecast>, Failure> {
    let game = &lab.scenario.game;
    let chosen = choose_policies(game, chosen)?;
    let headline = lab.data.cohorts.iter().flat_map(|cohort| {
        game.headline_metrics().into_iter().map(|metric| Question { policy: cohort.policy, metric, check: None })
    });
    let checks = unjudged(&game.checks, &chosen).into_iter().filter(|it| it.verdict != Verdict::Skipped).map(|it| {
        let check = &game.checks[it.check];
        Question { policy: it.policy, metric: check.metric, check: Some((it.check, check)) }
    });
    let checks: Vec<Question> = checks.collect();
    let is_checked =
        |own: &Question| checks.iter().any(|it| (it.policy, it.metric, it.divisor()) == (own.policy, own.metric, None));
    let mut questions: Vec<Question> = headline.filter(|it| !is_checked(it)).collect();
    questions.extend(checks);
    let mut policies = Vec::from_iter(questions.iter().flat_map(|it| [Some(it.policy), it.divisor()]).flatten());
    policies.sort_unstable();
    policies.dedup();

    let (full, each) = (game.run.playthroughs, policies.len() as u64);
    let smaller = (full / SMALLER.0).max(SMALLER.1).min(full);
    let answers = |stage: Stage, playthroughs| {
        let play = |&policy: &PolicyId| {
            let tally = tally(stage.engine, policy, game.run.seed, 0..playthroughs, stage.control)?;
            Ok((policy, Results::new(stage.engine.game, tally)))
        };
        let results = policies.iter().map(play).collect::<Result<Vec<_>, Stop>>()?;
        Ok(Vec::from_iter(questions.iter().map(|question| question.answer(&results))))
    };
    let current: Vec<f64> = lab.knobs.iter().map(|knob| knob.current).collect();
    let was = lab.play(&current, each * full, |stage| answers(stage, full))?;
    let centre = lab.play(values, each * smaller, |stage| answers(stage, smaller))?;
    let others = lab.play_each(plausible, each * smaller, |stage, _| answers(stage, smaller))?;
    let (run, judgements) = lab.play(values, each * full, |stage| {
        let (run, mut trial) =
            (Run::play_first(stage.engine, &policies, full, stage.control)?, Trial::as_written(game));
        trial.looks.truncate(1);
        let judgements = trial.judge(stage.engine, &chosen, &run.results, stage.control)?;
        Ok((run, judgements))
    })?;

    let forecast = |(place, question): (usize, &Question)| {
        let judgement = question
            .check
            .and_then(|(check, _)| judgements.iter().find(|it| (it.check, it.policy) == (check, question.policy)));
        let own = run
            .results
            .iter()
            .find(|(policy, _)| *policy == question.policy)
            .map(|(_, it)| it.estimate(question.metric));
        let estimate = question.divisor().and(judgement).map(|it| it.estimate).or(own).unwrap_or_default();
        let others = others.iter().flatten().map(|answers| answers[place]);
        let doubt = Doubt::of(estimate.value, centre[place], others);
        Forecast {
            policy: game.policies[question.policy].name.clone(),
            metric: game.metric_name(question.metric),
            was: was[place],
            estimate: doubt.added_to(estimate, question),
            check: question
                .check
                .zip(judgement)
                .map(|((_, check), it)| (check.name.clone(), doubt.verdict(check, it.verdict))),
            of: question.metric,
        }
    };
    Ok(questions.iter().enumerate().map(forecast).collect())
}

impl Question<'_> {
    fn divisor(&self) -> Option<PolicyId> {
        self.check?.1.relative_to
    }

    fn answer(&self, results: &[(PolicyId, Results)]) -> Option<f64> {
        let value = |policy| results.iter().find(|(own, _)| *own == policy)?.1.value(self.metric);
        Some(value(self.policy)? / self.divisor().map_or(Some(1.0), value)?).filter(|value| value.is_finite())
    }
}

/// The least and the greatest that the knobs could make a value. One that does not exist, as "never", counts as infinite.
struct Doubt([f64; 2]);

impl Doubt {
    /// `centre` is the value in a smaller run, and `others` are the same at other settings.
    fn of(value: Option<f64>, centre: Option<f64>, others: impl Iterator<Item = Option<f64>>) -> Self {
        let shift = value.zip(centre).map_or(0.0, |(value, centre)| value - centre);
        let all =
            others.map(|other| other.map(|other| other + shift)).chain([value]).map(|it| it.unwrap_or(f64::INFINITY));
        Self(all.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, greatest], it| [least.min(it), greatest.max(it)]))
    }

    /// The two are independent, so their squares add up.
    fn added_to(&self, estimate: Estimate, question: &Question) -> Estimate {
        let Some(value) = estimate.value else {
            return Estimate { low: Some(self.0[0]).filter(|low| low.is_finite()), high: None, ..estimate };
        };
        let own = |end: Option<f64>| end.or((!question.metric.has_interval()).then_some(value));
        let in_steps = matches!(question.metric, Metric::Stat(series, Stat::Percentile(_)) if series.per() == 1);
        let reach = |own: Option<f64>, doubt: f64| {
            let (own, doubt) = (own? - value, doubt - value);
            let is_whole = in_steps && own.fract() == 0.0 && doubt.fract() == 0.0;
            Some(libm::hypot(own, doubt)).filter(|it| it.is_finite()).map(|it| if is_whole { it.round() } else { it })
        };
        let least = if question.metric.can_be_negative() { f64::NEG_INFINITY } else { 0.0 };
        let most = if question.metric.is_a_percentage() && question.divisor().is_none() { 1.0 } else { f64::INFINITY };
        Estimate {
            low: reach(own(estimate.low), self.0[0]).map(|reach| (value - reach).max(least)),
            high: reach(own(estimate.high), self.0[1]).map(|reach| (value + reach).min(most)),
            ..estimate
        }
    }

    fn verdict(&self, check: &Check, of_a_run: Verdict) -> Verdict {
        let ([least, greatest], [min, max]) = (self.0, [check.min.unwrap_or(f64::MIN), check.max.unwrap_or(f64::MAX)]);
        let rounding = 1e-9 * least.abs().min(f64::MAX);
        let is_inside = least >= min - rounding && greatest <= max + rounding && greatest.is_finite();
        let is_outside = greatest < min || least > max;
        match of_a_run {
            Verdict::Pass if !is_inside => Verdict::Unsure,
            // One that fails while inside its bounds does so for the players whom it leaves out.
            Verdict::Fail if !is_outside && !is_inside => Verdict::Unsure,
            verdict => verdict,
        }
    }
}
