//! The search's own dice, and the numbers that it writes into lines.

use std::ops::Range;

use crate::sample::{Stream, below, fraction};
use crate::words::is_extreme;

/// Only one thread draws from these, so the search takes the same course on any number of them.
pub struct Draws(pub Stream);

impl Draws {
    pub fn below(&mut self, count: usize) -> usize {
        below(count.max(1) as u64, self.0.bits()) as usize
    }

    pub fn chance(&mut self, share: f64) -> bool {
        fraction(self.0.bits()) < share
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn weighted<T: Copy>(&mut self, odds: &[(usize, T)]) -> T {
        let mut left = self.below(odds.iter().map(|(weight, _)| weight).sum());
        let is_drawn = |(weight, _): &&(usize, T)| left.checked_sub(*weight).map(|rest| left = rest).is_none();
        odds.iter().find(is_drawn).unwrap_or(&odds[0]).1
    }

    /// A whole number from 1 to `most`, as likely to be below 10 as between 10 and 100.
    pub fn count(&mut self, most: f64) -> f64 {
        libm::pow(most.max(1.0) + 1.0, fraction(self.0.bits())).floor()
    }

    /// Moves one of the numbers in a text, by one step or by up to as much again.
    pub fn nudge(&mut self, text: &mut String) -> Option<()> {
        let span = self.pick(&numbers_in(text))?.clone();
        let old: f64 = text[span.clone()].replace('_', "").parse().ok()?;
        let factor = self.weighted(&[(4, 1.0), (2, 1.05), (2, 1.12), (2, 1.25), (1, 1.5), (1, 2.0)]);
        let is_whole = !text[span.clone()].contains('.');
        let (far, step) = (if is_whole { factor } else { factor * 1.02 }, if is_whole { 1.0 } else { 0.0 });
        let fitted = |number: f64| if is_whole { to_digits(number, 3).round() } else { to_digits(number, 3) };
        let new = match self.chance(0.5) {
            true if factor == 1.0 && is_whole => old + 1.0,
            false if factor == 1.0 && is_whole => old - 1.0,
            true => fitted(old * far).max(old + step),
            false => fitted(old / far).min(old - step),
        };
        text.replace_range(span, &spelled(new.max(0.0)));
        Some(())
    }
}

pub fn to_digits(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// As an expression reads it.
pub fn spelled(number: f64) -> String {
    if is_extreme(number) { format!("{number:e}") } else { (number + 0.0).to_string() }
}

/// Without the digits in names such as `level_10` and `upgrade.vault.2`.
fn numbers_in(text: &str) -> Vec<Range<usize>> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '.'));
    let span = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    };
    words.filter(|word| word.starts_with(|letter: char| letter.is_ascii_digit())).map(span).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_in_a_name_are_no_number() {
        let text = "upgrade.vault.2 and level_10 < 2.5 * (1_000)";
        assert_eq!(numbers_in(text).into_iter().map(|span| &text[span]).collect::<Vec<_>>(), ["2.5", "1_000"]);
    }

    #[test]
    fn a_whole_number_moves_to_another_whole_number() {
        let mut draws = Draws(Stream::default());
        for _ in 0..200 {
            let mut text = String::from("7");
            draws.nudge(&mut text);
            assert!(text.parse().is_ok_and(|moved: u32| moved != 7 && (3..=14).contains(&moved)), "{text}");
        }
    }
}
