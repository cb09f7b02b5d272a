//! One column of players or one figure of a dashboard: how it is read off a playthrough, and how far it is from a model.

use std::ops::Range;

use super::bins::{self, Ratio, Sight};
use super::watch::Watched;
use crate::model::{Metric, Series, Stat};
use crate::play::State;
use crate::study::fit::Subject;

/// The gap of a figure that does not exist in the model, such as the mean time of a milestone that nobody reaches.
const NO_SUCH_FIGURE: f64 = 10.0;

pub struct Column {
    pub name: String,
    pub subject: Subject,
    pub players: f64,
    pub form: Form,
    pub edges: Vec<f64>,
    /// The players' reading of each of its statistics.
    pub seen: Vec<Ratio>,
    /// Its place among those of all columns.
    pub statistics: Range<usize>,
}

pub enum Form {
    /// Sorted by value.
    Values { sights: Vec<Sight> },
    /// `rounding` is what the figure's last digit is worth.
    Share { rounding: f64 },
    /// Its statistics are the bins below the value and at it. It says only that its share lies between the two.
    Percentile,
    /// Its statistic counts in units of the figure's own size.
    Mean { unit: f64, rounding: f64, link: Link },
}

/// The scale on which a statistic is nearest to a straight line.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Logit,
    Log,
    Identity,
}

/// What a model gives for each statistic.
#[derive(Clone)]
pub struct Expected {
    pub values: Vec<f64>,
    /// How many trials each is worth, since the model is known only by playing it.
    pub trials: Vec<f64>,
}

/// How much the players behind a mean differ, on the scale of its link.
#[derive(Clone, Copy)]
pub struct Scatter {
    /// Of the mean of one trial.
    pub variance: f64,
    /// More than one for loot and encounters.
    pub trials_each: f64,
}

impl Scatter {
    pub const GUESS: Self = Self { variance: 1.0, trials_each: 1.0 };
}

impl Expected {
    pub fn of(reading: &[Ratio]) -> Self {
        let (values, trials) = reading.iter().map(|statistic| (statistic.value(), statistic.trials)).unzip();
        Self { values, trials }
    }
}

impl Column {
    pub fn of_values(name: String, series: Series, mut sights: Vec<Sight>, most_bins: usize) -> Self {
        sights.sort_by(|a, b| a.value.total_cmp(&b.value));
        let may_have_no_value = matches!(series, Series::Time(..)) || sights.iter().any(|it| it.value.is_infinite());
        let edges = bins::edges(&sights, most_bins, may_have_no_value);
        let (seen, players) = (bins::read(&edges, sights.iter().copied()), sights.iter().map(|it| it.weight).sum());
        Self {
            name,
            subject: Subject::Values(series),
            players,
            form: Form::Values { sights },
            edges,
            seen,
            statistics: 0..0,
        }
    }

    /// `None` for a statistic that cannot be fitted.
    pub fn of_figure(name: String, metric: Metric, value: f64, players: f64) -> Option<Self> {
        // Zeros at the end are often dropped, so a figure is taken to have two digits at least.
        let rounding = bins::last_digit(value).min(libm::exp10(libm::log10(value.abs()).floor() - 1.0));
        let (form, edges, seen) = match metric {
            _ if !metric.has_interval() => return None,
            Metric::Share(_) => {
                (Form::Share { rounding: if value < 1.0 { rounding } else { 0.0 } }, vec![0.0], vec![value])
            }
            Metric::Stat(_, Stat::Percentile(percent)) => {
                let half = (rounding / 2.0).max(1e-9);
                (Form::Percentile, vec![value - half, value + half], vec![percent.share(); 2])
            }
            // It says that nobody had any, and has no scatter to go by.
            _ if value == 0.0 && !metric.can_be_negative() => (Form::Share { rounding: 0.0 }, vec![0.0], vec![1.0]),
            _ => {
                let unit = if value == 0.0 { 1.0 } else { value.abs() };
                let link = if metric.can_be_negative() { Link::Identity } else { Link::Log };
                (Form::Mean { unit, rounding: rounding / unit, link }, Vec::new(), vec![value / unit])
            }
        };
        let seen = seen.into_iter().map(|value| Ratio { sum: value * players, trials: players }).collect();
        Some(Self { name, subject: Subject::Figure(metric), players, form, edges, seen, statistics: 0..0 })
    }

    pub fn link(&self) -> Link {
        if let Form::Mean { link, .. } = self.form { link } else { Link::Logit }
    }

    pub fn sight(&self, end: &State, watched: Watched) -> Sight {
        let (value, weight) = match (self.subject, &self.form) {
            (Subject::Values(series), _) => return sight_of(series, end, watched),
            (Subject::Figure(Metric::Share(fact)), _) => (f64::from(!end.is_true(fact)), 1.0),
            (Subject::Figure(Metric::Stat(series @ Series::Time(..), _)), Form::Percentile) => {
                (sight_of(series, end, watched).value, 1.0)
            }
            (Subject::Figure(metric), form) => {
                let (sum, trials) = end.part_in(metric);
                let sum = sum.number() / if let Metric::Stat(series, _) = metric { series.per() as f64 } else { 1.0 };
                match form {
                    Form::Mean { unit, .. } => (sum / unit, trials as f64),
                    _ => (sum, trials.min(1) as f64),
                }
            }
        };
        Sight { value, until: f64::INFINITY, weight }
    }

    /// For each of its statistics, how far the players are above the model, in standard errors.
    pub fn add_gaps(&self, expected: &Expected, scatter: &[Scatter], gaps: &mut Vec<f64>) {
        let (values, trials) = (&expected.values[self.statistics.clone()], &expected.trials[self.statistics.clone()]);
        let seen = self.seen[0];
        let gap = match self.form {
            Form::Values { .. } => {
                let each = self.seen.iter().zip(values).zip(trials);
                return gaps.extend(each.map(|((&seen, &value), &trials)| share_gap(seen, value, trials)));
            }
            _ if values[0].is_nan() => NO_SUCH_FIGURE,
            Form::Share { rounding } => {
                let blur = rounding * rounding / 12.0 / (seen.value() * (1.0 - seen.value())).max(f64::MIN_POSITIVE);
                share_gap(seen, values[0], 1.0 / (1.0 / trials[0] + blur))
            }
            Form::Percentile => {
                let up_to_it = values[0] + ((1.0 - values[0]) * values[1]).max(0.0);
                share_gap(seen, seen.value().min(up_to_it).max(values[0]), trials[0])
            }
            Form::Mean { rounding, link, .. } => {
                let Scatter { variance, trials_each } = scatter[self.statistics.start];
                let variance = variance * (1.0 / (self.players * trials_each) + 1.0 / trials[0]);
                link.difference(seen.value(), values[0]) / (variance + rounding * rounding / 12.0 + 1e-18).sqrt()
            }
        };
        gaps.extend([gap, 0.0].into_iter().take(self.statistics.len()));
    }

    /// The same for a `playtest` that was drawn from the model itself. Every other one `is_mirrored`.
    pub fn add_lucky_gaps(
        &self,
        playtest: &[Ratio],
        model: &[f64],
        scatter: &[Scatter],
        is_mirrored: bool,
        gaps: &mut Vec<f64>,
    ) {
        let (seen, values) = (&playtest[self.statistics.clone()], &model[self.statistics.clone()]);
        match self.form {
            Form::Values { .. } | Form::Share { .. } => {
                gaps.extend(seen.iter().zip(values).map(|(&seen, &value)| share_gap(seen, value, f64::INFINITY)));
            }
            // Where many share the value, the players' gap is mostly 0, and says nothing of the other figures' luck.
            Form::Percentile => {
                let is_slack = (1.0 - values[0]) * values[1] > 0.25 / self.players.sqrt();
                let gap = share_gap(seen[0], values[0], f64::INFINITY);
                gaps.extend([if is_slack && is_mirrored { -gap } else { gap }, 0.0]);
            }
            Form::Mean { link, .. } => {
                let error = (scatter[self.statistics.start].variance / seen[0].trials + 1e-18).sqrt();
                gaps.push(if seen[0].trials > 0.0 { link.difference(seen[0].value(), values[0]) / error } else { 0.0 });
            }
        }
    }
}

impl Link {
    /// Means count in units of the players' figure, so one of nothing is taken for a hundredth of that.
    fn difference(self, one: f64, other: f64) -> f64 {
        if self == Self::Log { libm::log(one.max(0.01) / other.max(0.01)) } else { one - other }
    }
}

pub fn sight_of(series: Series, end: &State, watched: Watched) -> Sight {
    let is_late =
        matches!(series, Series::Time(id, _) if end.times[id].is_some_and(|it| it.on(watched.clock) > watched.time));
    let value = end.value_of(series).filter(|_| !is_late).unwrap_or(f64::INFINITY);
    Sight { value, until: watched.along(series), weight: 1.0 }
}

/// The signed root of the binomial deviance, which is near to normal even for a handful of players.
fn share_gap(seen: Ratio, expected: f64, model_trials: f64) -> f64 {
    if seen.trials == 0.0 || expected.is_nan() {
        return 0.0;
    }
    // What the model was not seen to do may only be rare.
    let (share, rare) = (seen.value(), 0.5 / (model_trials + 1.0));
    let expected = expected.max(rare.min(share)).min(1.0 - rare.min(1.0 - share));
    let term = |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected.max(1e-300)) } else { 0.0 };
    let divergence = term(share, expected) + term(1.0 - share, 1.0 - expected);
    (2.0 * divergence.max(0.0) / (1.0 / seen.trials + 1.0 / model_trials)).sqrt().copysign(share - expected)
}
