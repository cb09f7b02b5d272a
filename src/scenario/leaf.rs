//! Reads a single value as the kind that its key takes.

use super::names::{is_blank, nearest, normal};
use super::node::{Node, Value};
use super::numbers::{THOUSANDS_HELP, looks_like_thousands, number_in, range_in};
use super::shape::Leaf;
use super::{Diagnostic, Origin, Problems};
use crate::model::{limits, seconds_in};
use crate::words::{exact, listed, quoted, whole};

/// A range in text, as a list of its two ends.
pub fn range_at(node: &Node) -> Option<Node> {
    let ends = range_in(node.text()?)?.map(|end| node.with(Value::Text(end.into())));
    Some(node.with(Value::List(ends.into())))
}

/// Text that is a plain value stays one, even a mistyped one such as `10,000`.
pub fn is_formula(node: &Node) -> bool {
    node.text().is_some_and(|text| number_in(text).or(number_in(&text.replace([',', ' '], ""))).is_none())
}

impl Leaf {
    pub fn expectation(self) -> String {
        match self {
            Self::Whole { min: 0, .. } => "a whole number, 0 or more".into(),
            Self::Whole { min, .. } => format!("a whole number, {min} or more"),
            Self::Share => "a share from 0 to 1, such as 0.05 or \"5%\"".into(),
            Self::Weight | Self::Price | Self::Rate => "a number, 0 or more".into(),
            Self::Number | Self::Bound => "a number".into(),
            Self::Minutes => "a number of minutes, one second or more".into(),
            Self::Wait => "a number of minutes, 0 or more".into(),
            Self::Confidence => "a share from 0.5 to below 1, such as 0.99".into(),
            Self::Rolls => "a number, or in quotes a formula or a range such as \"1-3\"".into(),
            Self::Condition => "a condition in quotes, such as \"raids >= 5\"".into(),
            Self::Name => "a name in quotes".into(),
            Self::Word(words) => listed(words.iter().copied().map(quoted), "or"),
            Self::CellKey => "a cell's key in quotes, such as \"2,0\"".into(),
            Self::Text => "text in quotes".into(),
        }
    }

    /// The value in its one normal form.
    pub fn read(self, node: &Node, key: &str) -> Result<Value, Diagnostic> {
        let number = node.number().or_else(|| node.text().and_then(number_in)).filter(|number| number.is_finite());
        let fraction_in = |valid: &dyn Fn(f64) -> bool| number.filter(|&n| valid(n)).map(|n| Value::Fraction(n.abs()));
        let past = |limit: f64, shown: String| {
            let message = format!("`{key}` is {}, past the limit of {shown}", shortened(node));
            if number.is_some_and(|n| n > limit) { Err(Diagnostic::error(&node.origin, message)) } else { Ok(()) }
        };
        let value = match self {
            Self::Whole { min, max } => {
                past(max as f64, whole(max))?;
                refuse_thousands(node, key)?;
                whole_in(node, number).filter(|n| (min.into()..=max.into()).contains(n)).map(Value::Whole)
            }
            Self::Share => fraction_in(&|share| (0.0..=1.0).contains(&share)),
            Self::Confidence => fraction_in(&|level| (0.5..1.0).contains(&level)),
            Self::Price => {
                refuse_thousands(node, key)?;
                fraction_in(&|number| number >= 0.0)
            }
            Self::Number => {
                refuse_thousands(node, key)?;
                let is_whole = |number: f64| {
                    number.fract() == 0.0 && number.abs() <= 1e15 && !node.has_a_point() && !is_percentage(node)
                };
                number
                    .map(|number| if is_whole(number) { Value::Whole(number as i128) } else { Value::Fraction(number) })
            }
            Self::Bound | Self::Rolls => number.map(|number| Value::Fraction(number + 0.0)),
            Self::Weight | Self::Rate => {
                past(limits::QUANTITY as f64, whole(limits::QUANTITY))?;
                fraction_in(&|number| number >= 0.0)
            }
            Self::Minutes | Self::Wait => {
                past(limits::MINUTES, exact(limits::MINUTES))?;
                fraction_in(&|minutes| if self == Self::Wait { minutes >= 0.0 } else { seconds_in(minutes) > 0 })
                    .filter(|_| !is_percentage(node))
            }
            Self::Condition => node.text().map(|_| node.value.clone()),
            Self::Name => node.text().map(|name| Value::Text(normal(name))),
            Self::Word(words) => node.text().map(normal).filter(|word| words.contains(&word.as_str())).map(Value::Text),
            Self::CellKey => node.text().map(|key| Value::Text(key.replace(is_blank, "").to_lowercase())),
            Self::Text => match node.value {
                Value::Text(_) => Some(node.value.clone()),
                Value::Whole(_) | Value::Fraction(_) => Some(Value::Text(node.inline())),
                _ => None,
            },
        };
        value.ok_or_else(|| self.advise(mismatch(node, key, &self.expectation()), node, number))
    }

    fn advise(self, error: Diagnostic, node: &Node, number: Option<f64>) -> Diagnostic {
        let text = node.text().unwrap_or_default();
        match (self, number) {
            (Self::Share | Self::Confidence, Some(percent)) if percent > 1.0 && percent <= 100.0 => {
                error.help(format!("for {percent} percent, write {} or \"{percent}%\"", exact(percent / 100.0)))
            }
            (Self::Word(words), _) if nearest(&normal(text), words.iter().copied()).is_some() => {
                error.suggest(&normal(text), words)
            }
            (_, None) if number_in(&text.replace([',', ' '], "")).is_some() => {
                error.help("write a number without commas or spaces, as 10000 or 0.5")
            }
            _ => error,
        }
    }
}

fn refuse_thousands(node: &Node, key: &str) -> Result<(), Diagnostic> {
    match node.text().or(node.origin.written()).filter(|written| looks_like_thousands(written)) {
        Some(written) => {
            Err(Diagnostic::error(&node.origin, format!("`{key}` is {written}, which is ambiguous"))
                .help(THOUSANDS_HELP))
        }
        None => Ok(()),
    }
}

fn is_percentage(node: &Node) -> bool {
    node.text().is_some_and(|text| text.contains('%'))
}

fn whole_in(node: &Node, number: Option<f64>) -> Option<i128> {
    if let Value::Whole(whole) = node.value {
        return Some(whole);
    }
    let digits = node.text().and_then(|text| text.trim().parse().ok());
    digits.or(number.filter(|number| number.fract() == 0.0 && !is_percentage(node)).map(|number| number as i128))
}

pub fn mismatch(node: &Node, key: &str, expected: &str) -> Diagnostic {
    Diagnostic::error(&node.origin, format!("`{key}` must be {expected}, but it is {}", shortened(node)))
}

fn shortened(node: &Node) -> String {
    let written = match &node.value {
        Value::Table(_) => return "a table".into(),

        Value::Text(text) if number_in(text).is_some() => text.clone(),
        _ => node.inline(),
    };
    if written.chars().count() > 40 { written.chars().take(39).chain(['…']).collect() } else { written }
}

pub fn texts<'a>(node: &'a Node, key: &str, problems: &mut Problems) -> Vec<(&'a str, &'a Origin)> {
    let items = match &node.value {
        Value::Absent => &[],
        Value::List(items) => items.as_slice(),
        _ => std::slice::from_ref(node),
    };
    let text_of = |item: &'a Node| item.text().ok_or_else(|| mismatch(item, key, "text in quotes, or a list of such"));
    items.iter().filter_map(|item| Some((problems.note(text_of(item))?.trim(), &item.origin))).collect()
}
