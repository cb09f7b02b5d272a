//! Finds edits that may be none: a spreadsheet saves to CSV what a cell shows, which may be its number rounded.

use super::cells::Cell;
use super::number::Readings;
use crate::scenario::node::Node;
use crate::scenario::{Diagnostic, Warning};

#[derive(Default)]
pub struct Rounding {
    /// Each with its `value` as it was written.
    suspects: Vec<(Diagnostic, String)>,
    /// The most decimals that any `value` shows.
    most_decimals: usize,
}

impl Rounding {
    /// For every row, edited or not.
    pub fn see(&mut self, value: &Cell) {
        self.most_decimals = self.most_decimals.max(value.text().map_or(0, decimals_in));
    }

    pub fn check(&mut self, key: &str, cell: &Cell, old: &Node, new: &Node) {
        let (Some(text), Some(was), Some(value)) = (cell.text(), old.number(), new.number()) else { return };
        if last_digit(text, value).is_some_and(|step| (was - value).abs() <= step * (0.5 + 1e-9)) {
            let message = format!("`{key}` can mean a change to {value}, or {was} as the cell showed it, rounded");
            let warning = Diagnostic::warning(Warning::RoundedValue, &new.origin, message).help(format!(
                "for {value}, empty this row's `was`. For {was}, show more decimals and save again, or save as xlsx"
            ));
            self.suspects.push((warning, text.into()));
        }
    }

    /// A lone `3` for 2.5 is how an ordinary edit looks, if other rows kept their decimals. That is only a warning.
    pub fn into_warnings(self) -> impl Iterator<Item = Diagnostic> {
        let is_alone = self.suspects.len() == 1;
        self.suspects.into_iter().map(move |(warning, text)| {
            let decimals = decimals_in(&text);
            let looks_typed =
                text != "0" && text.ends_with(|last: char| last.is_ascii_digit() && (last != '0' || decimals == 0));
            Diagnostic { is_doubt: !(is_alone && looks_typed && decimals < self.most_decimals), ..warning }
        })
    }
}

/// What a step of the last digit is worth. `None` if the text is no plain number.
fn last_digit(text: &str, value: f64) -> Option<f64> {
    Readings::of(text).either()?;
    let digits: String = text.split(['e', 'E']).next()?.chars().filter(char::is_ascii_digit).collect();
    Some(match digits.parse::<f64>().ok()? {
        0.0 => 10_f64.powi(1 - digits.len() as i32) / if text.contains('%') { 100.0 } else { 1.0 },
        units => value.abs() / units,
    })
}

/// 0 for a text such as `1,000`, whose mark may group thousands.
fn decimals_in(text: &str) -> usize {
    let Some((before, after)) = text.rsplit_once(['.', ',']) else { return 0 };
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    if (digits == 3 && before != "0") || Readings::of(text).either().is_none() { 0 } else { digits }
}
