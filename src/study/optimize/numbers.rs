//! The numbers that the search writes into lines.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::sample::Generator;
use crate::words::is_extreme;

/// One of these, each of which has its weight before it.
pub fn weighted<T: Copy>(draws: &mut Generator, odds: &[(usize, T)]) -> T {
    odds.choose_weighted(draws, |&(weight, _)| weight).unwrap_or(&odds[0]).1
}

/// Moves one of the numbers in a text, by one step or by up to as much again.
pub fn nudge(draws: &mut Generator, text: &mut String) -> Option<()> {
    let span = numbers_in(text).choose(draws)?.clone();
    let old: f64 = text[span.clone()].replace('_', "").parse().ok()?;
    let factor = weighted(draws, &[(4, 1.0), (2, 1.05), (2, 1.12), (2, 1.25), (1, 1.5), (1, 2.0)]);
    let is_whole = !text[span.clone()].contains('.');
    let (far, step) = (if is_whole { factor } else { factor * 1.02 }, if is_whole { 1.0 } else { 0.0 });
    let fitted = |number: f64| if is_whole { to_digits(number, 3).round() } else { to_digits(number, 3) };
    let new = match draws.random_bool(0.5) {
        true if factor == 1.0 && is_whole => old + 1.0,
        false if factor == 1.0 && is_whole => old - 1.0,
        true => fitted(old * far).max(old + step),
        false => fitted(old / far).min(old - step),
    };
    text.replace_range(span, &spelled(new.max(0.0)));
    Some(())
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
        let mut draws = crate::sample::StreamKey::new(1).generator();
        for _ in 0..200 {
            let mut text = String::from("7");
            nudge(&mut draws, &mut text);
            assert!(text.parse().is_ok_and(|moved: u32| moved != 7 && (3..=14).contains(&moved)), "{text}");
        }
    }
}
