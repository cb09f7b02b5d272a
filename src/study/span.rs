//! `FROM..TO` and `FROM..TO:STEP`, as `sweep` and `tune` take them.

use crate::scenario::{Diagnostic, Origin, Scale, normal, number_in};
use crate::words::exact;

/// Splits `PATH=REST`, and gives the origin of the whole argument.
pub fn split_argument<'a>(flag: &str, argument: &'a str, form: &str) -> Result<(String, &'a str, Origin), Diagnostic> {
    let origin = Origin::argument(flag, argument);
    match argument.split_once('=') {
        Some((path, rest)) if !rest.trim().is_empty() => Ok((normal(path), rest.trim(), origin)),
        _ => {
            Err(Diagnostic::error(&origin, format!("`{flag} {argument}` has no values")).help(format!("write {form}")))
        }
    }
}

/// Refuses a path that names the same value as an earlier one, or a part of it, or more: one would undo the other.
pub fn overlap<'a>(
    earlier: impl IntoIterator<Item = &'a str>,
    key: &str,
    origin: &Origin,
    does: &str,
) -> Option<Diagnostic> {
    let is_same =
        |(one, other): (&str, &str)| one == other || one.parse::<usize>().is_ok_and(|item| other.parse() == Ok(item));
    let other = earlier.into_iter().find(|other| other.split('.').zip(key.split('.')).all(is_same))?;
    let [other_depth, depth] = [other, key].map(|path| path.split('.').count());
    if other_depth == depth {
        return Some(Diagnostic::error(origin, format!("`{key}` {does} twice")));
    }
    let (part, whole) = if depth > other_depth { (key, other) } else { (other, key) };
    let error = Diagnostic::error(origin, format!("`{part}` {does}, and so is `{whole}`, which holds it"));
    Some(error.help(match part.strip_prefix(whole) {
        Some(".min" | ".max") => {
            format!("one would undo the other: name `{whole}` alone, or `{whole}.min` and `{whole}.max`")
        }
        _ => format!("one would undo the other: name `{whole}` alone, or only parts of it"),
    }))
}

/// Evenly spaced numbers from `from`, up to `to` at most.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub from: f64,
    pub to: f64,
    pub step: f64,
    pub step_was_given: bool,
    pub is_whole: bool,
}

impl Span {
    /// Without a step, whole numbers go by one, and others by a round step that cuts the span into some hundreds.
    pub fn parse(text: &str, key: &str, scale: Scale, origin: &Origin) -> Result<Self, Diagnostic> {
        let refuse = |message: String| Diagnostic::error(origin, message);
        let (ends, step) = text.split_once(':').map_or((text, None), |(ends, step)| (ends, Some(step)));
        let (from, to) = ends
            .split_once("..")
            .ok_or_else(|| refuse(format!("expected FROM..TO for `{key}`, but found `{text}`")))?;
        let is_a_fraction =
            |text: &str| text.contains(['.', '%']) || number_in(text).is_some_and(|number| number.fract() != 0.0);
        let is_whole = scale.whole && !(scale.takes_fractions && [from, to].into_iter().chain(step).any(is_a_fraction));
        let number = |text: &str| match number_in(text) {
            Some(number) if is_whole && number.fract() != 0.0 => {
                Err(refuse(format!("`{key}` takes whole numbers, and {text} is not one")))
            }
            Some(number) => Ok(number),
            None => {
                Err(refuse(format!("`{}` is not a number", text.trim())).help("write numbers as 10000, 0.5 or 15%"))
            }
        };
        let (from, to, given) = (number(from)?, number(to)?, step.map(number).transpose()?);
        if from > to {
            return Err(refuse(format!("the values for `{key}` run backwards: write {to}..{from}")));
        } else if from < scale.min || to > scale.max {
            return Err(refuse(format!("`{key}` takes values from {} to {}", exact(scale.min), exact(scale.max))));
        } else if given.is_some_and(|step| step <= 0.0) {
            return Err(refuse(format!("the step for `{key}` must be above zero")));
        }
        let fine = if is_whole { 1.0 } else { 10_f64.powf(((to - from).max(1e-6) / 200.0).log10().floor()) };
        Ok(Self { from, to, step: given.unwrap_or(fine), step_was_given: given.is_some(), is_whole })
    }

    /// The number of steps from the first value to the last.
    pub fn steps(self) -> f64 {
        ((self.to - self.from) / self.step + 1e-9).floor()
    }

    pub fn nth(self, steps: f64) -> f64 {
        tidy(self.from + steps * self.step).clamp(self.from, self.to)
    }
}

/// Without the float noise that makes 0.1 + 0.2 a long number.
pub fn tidy(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.12e}").parse().unwrap_or(number) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimal_steps_reach_their_end_exactly() {
        let scale = Scale { whole: false, takes_fractions: true, min: 0.0, max: 1.0 };
        let span = Span::parse("0.1..70%:0.2", "x", scale, &Origin::Default).unwrap();
        assert_eq!((span.steps(), [0.0, 1.0, 2.0, 3.0].map(|steps| span.nth(steps))), (3.0, [0.1, 0.3, 0.5, 0.7]));
    }
}
