//! What luck could have brought, and brought too seldom to be sure of the averages that hang on it.

use crate::metrics::{Results, Weighty};
use crate::model::{Game, Metric, Series, Stat};
use crate::report::document::{Block, Document};
use crate::report::{RunReport, topics};
use crate::words::{capitalised, counted, rounded, some_of};

pub const TITLE: &str = "Rare outcomes";
const MOST_IN_SHORT: usize = 2;
pub const MOST_IN_A_SUMMARY: usize = 6;
pub const MOST_ON_A_PAGE: usize = 30;
const MOST_SAMPLES: usize = 6;
/// An outcome that cannot move a mean by this share of it, or of 1, goes unmentioned unless the mean is checked.
const LEAST_WEIGHT: f64 = 0.01;
/// So does one whose result is less than this many times the mean away from it, which is only bad or good luck.
const LEAST_DISTANCE: f64 = 3.0;

/// The playthroughs of one policy.
pub struct Sample<'a> {
    pub game: &'a Game,
    pub results: &'a Results,
    /// Such as " under `casual`". Empty if there is no other sample.
    pub whose: String,
}

pub fn of_a_run(report: RunReport, most: usize) -> Document {
    describe(&samples(report), most)
}

/// Only those that matter to the headline or to a check.
pub fn in_short(report: RunReport) -> Document {
    describe_some(&samples(report), MOST_IN_SHORT, &topics::concerns(report.game))
}

fn samples(report: RunReport<'_>) -> Vec<Sample<'_>> {
    let whose = |name| if report.run.results.len() > 1 { format!(" under `{name}`") } else { String::new() };
    let samples = report.policies().map(|policy| Sample {
        game: report.game,
        results: policy.results,
        whose: whose(policy.name),
    });
    samples.collect()
}

/// What one outcome can do to one mean.
struct Effect<'a> {
    sample: usize,
    series: Series,
    outcome: Weighty<'a>,
    mean: f64,
    is_checked: bool,
}

impl Effect<'_> {
    fn is_worth_naming(&self) -> bool {
        let is_far = (self.outcome.result.value - self.mean).abs() > LEAST_DISTANCE * self.mean.abs();
        self.is_checked || is_far && self.share() > LEAST_WEIGHT
    }

    fn share(&self) -> f64 {
        self.outcome.weight / self.mean.abs().max(1.0)
    }
}

fn effects_in<'a>((place, sample): (usize, &Sample<'a>)) -> impl Iterator<Item = Effect<'a>> + use<'a> {
    let (game, results) = (sample.game, sample.results);
    let means =
        game.metrics().filter_map(|it| if let Metric::Stat(series, Stat::Mean) = it { Some(series) } else { None });
    means.flat_map(move |series| {
        let metric = Metric::Stat(series, Stat::Mean);
        results.weighty(series).into_iter().map(move |outcome| Effect {
            sample: place,
            series: series.tallied(),
            outcome,
            mean: results.value(metric).unwrap_or(0.0),
            is_checked: game
                .checks
                .iter()
                .any(|it| it.metric == metric && it.policies.contains(&results.tally().policy)),
        })
    })
}

/// Each outcome once, with the mean that it matters most to. Nothing if none matters.
pub fn describe(samples: &[Sample], most: usize) -> Document {
    describe_some(samples, most, &|_| true)
}

fn describe_some(samples: &[Sample], most: usize, is_wanted: &dyn Fn(Series) -> bool) -> Document {
    let effects = samples.iter().enumerate().flat_map(effects_in).filter(|it| it.is_checked || is_wanted(it.series));
    let mut effects: Vec<Effect> = effects.filter(|it| it.is_worth_naming()).collect();
    effects.sort_by(|a, b| b.is_checked.cmp(&a.is_checked).then(b.share().total_cmp(&a.share())));
    let Some(played) = effects.first().map(|it| samples[it.sample].results.playthroughs()) else { return Vec::new() };

    let (mut outcomes, mut has_others) = (Vec::<(&Effect, Vec<usize>)>::new(), false);
    for effect in &effects {
        match outcomes.iter().position(|(first, _)| first.outcome.result.cause == effect.outcome.result.cause) {
            Some(place) if outcomes[place].1.contains(&effect.sample) => {}
            Some(place) => outcomes[place].1.push(effect.sample),
            None if outcomes.len() < most => outcomes.push((effect, vec![effect.sample])),
            None => has_others = true,
        }
    }
    let line = |(effect, places): (&Effect, Vec<usize>)| {
        let (Sample { game, whose, .. }, result) = (&samples[effect.sample], effect.outcome.result);
        let others = some_of(places[1..].iter().map(|&place| samples[place].whose.trim()), MOST_SAMPLES, "and");
        let others = if others.is_empty() { others } else { format!(" It also matters {others}.") };
        let (cause, name) = (capitalised(&result.cause), game.series_name(effect.series));
        let [value, mean] = [result.value, effect.mean].map(rounded);
        format!("{cause} can take `{name}`{whose} to {value}, where the average is {mean}.{others}")
    };
    let lines = outcomes.into_iter().map(line).chain(has_others.then(|| "And others, which matter less.".into()));
    let opening = format!("These can happen, but {} are too few to show how often:", counted(played, "playthrough"));
    let advice = "An average that hangs on one of them may be far off, and its interval is wider for that. To narrow it, \
                  raise --playthroughs. A median hardly feels them.";
    vec![Block::Text(opening), Block::List(lines.collect()), Block::Text(advice.into())]
}
