//! A number that a search may change, and the values that it may give it.

use crate::scenario::{Diagnostic, Origin, Problems, Scenario};
use crate::study::span::{Span, overlap, split_argument};

const MOST_KNOBS: usize = 32;

#[derive(Clone, Debug)]
pub struct Knob {
    pub key: String,
    pub current: f64,
    pub span: Span,
    pub(super) origin: Origin,
}

impl Knob {
    pub(super) fn parse_all(scenario: &Scenario, arguments: &[String]) -> Result<Vec<Self>, Problems> {
        let (mut knobs, mut problems) = (Vec::<Self>::new(), Problems::default());
        for argument in arguments {
            let Some(knob) = problems.note(Self::parse(scenario, argument)) else { continue };
            if let Some(error) = overlap(knobs.iter().map(|it| it.key.as_str()), &knob.key, &knob.origin, "is a knob") {
                problems.add(error);
            } else if knobs.len() == MOST_KNOBS {
                problems.add(Diagnostic::error(
                    &knob.origin,
                    format!("there are more knobs than the limit of {MOST_KNOBS}"),
                ));
            }
            knobs.push(knob);
        }
        problems.or(knobs)
    }

    fn parse(scenario: &Scenario, argument: &str) -> Result<Self, Diagnostic> {
        let (key, text, origin) = split_argument("--knob", argument, "PATH=FROM..TO or PATH=FROM..TO:STEP")?;
        let input = scenario.tunable(&key, &origin)?;
        Ok(Self { span: Span::parse(text, &key, input.scale, &origin)?, key, current: input.value, origin })
    }

    /// The unit in which distances are measured.
    pub fn width(&self) -> f64 {
        (self.span.to - self.span.from).max(self.span.step)
    }

    /// The allowed values next below and above `value`. The current value is allowed, if it is in the span.
    pub(super) fn around(&self, value: f64) -> [f64; 2] {
        let steps = ((value - self.span.from) / self.span.step).clamp(0.0, self.span.steps());
        let [below, above] = [(steps + 1e-6).floor(), (steps - 1e-6).ceil()].map(|steps| self.span.nth(steps));
        let is_allowed = (self.span.from..=self.span.to).contains(&self.current);
        match self.current {
            current if is_allowed && (current - value).abs() <= 1e-6 * self.span.step => [current; 2],
            current if is_allowed && below < current && current < value => [current, above.max(current)],
            current if is_allowed && value < current && current < above => [below, current],
            _ => [below, above],
        }
    }

    pub(super) fn nearest(&self, value: f64) -> f64 {
        let [below, above] = self.around(value);
        if value - below <= above - value { below } else { above }
    }
}

/// The values that differ from the current ones, as a scenario takes them.
pub(super) fn changes<'a>(knobs: &'a [Knob], values: &[f64]) -> Vec<(&'a str, f64, &'a Origin)> {
    let changed = knobs.iter().zip(values).filter(|(knob, value)| knob.current != **value);
    changed.map(|(knob, &value)| (knob.key.as_str(), value, &knob.origin)).collect()
}

/// The sum of the squared changes, each as a share of its knob's range.
pub(super) fn distance(knobs: &[Knob], values: &[f64]) -> f64 {
    knobs.iter().zip(values).map(|(knob, value)| ((value - knob.current) / knob.width()).powi(2)).sum()
}
