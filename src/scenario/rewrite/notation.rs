//! Guesses at how to write a new number in the manner of an old one: its unit, its decimal mark and its groups of digits.

use std::ops::Range;

use crate::scenario::sheet::{Readings, to_15_digits};
use crate::words::in_full;

/// What a value may have been multiplied by: as it is, a percentage, seconds, milliseconds, hours, days, `k` and `M`.
const FACTORS: [f64; 8] = [1.0, 100.0, 60.0, 60_000.0, 1.0 / 60.0, 1.0 / 1_440.0, 1e-3, 1e-6];
const MARKS: &str = ".,_'’ \u{a0}\u{202f}";

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// TOML or JSON.
    Text,
    Cell {
        separator: char,
    },
}

pub struct NewNumber {
    pub old: f64,
    pub new: f64,
    pub medium: Medium,
}

impl NewNumber {
    /// Each is a part of `written` and what to put there, the likeliest first. There is at least one.
    pub fn guesses(&self, written: &str, from_the_right: bool) -> Vec<(Range<usize>, String)> {
        let mut numerals = numerals(written);
        if from_the_right {
            numerals.reverse();
        }
        let own = numerals.iter().flat_map(|span| {
            let signed = self.old < 0.0 && written[..span.start].ends_with('-');
            let span = span.start - usize::from(signed)..span.end;
            self.in_the_manner_of(&written[span.clone()]).into_iter().map(move |text| (span.clone(), text))
        });
        let padding: &[char] = if self.medium == Medium::Text { &[] } else { &[' ', '"'] };
        let all = written.len() - written.trim_start_matches(padding).len()..written.trim_end_matches(padding).len();
        let anew = self.anew(written).into_iter().map(|text| (all.clone(), text));
        let mut guesses: Vec<_> = own.chain(anew).collect();
        if let Medium::Cell { separator } = self.medium {
            guesses.retain(|(_, text)| written.starts_with('"') || !text.contains(separator));
        }
        guesses.dedup();
        guesses
    }

    /// A sheet with `;` between its cells most likely has decimal commas.
    fn decimal_marks(&self) -> &'static [char] {
        match self.medium {
            Medium::Text => &['.'],
            Medium::Cell { separator: ';' } => &[',', '.'],
            Medium::Cell { .. } => &['.', ','],
        }
    }

    fn in_the_manner_of(&self, numeral: &str) -> Vec<String> {
        let (readings, mut texts) = (Readings::of(numeral), Vec::new());
        for factor in FACTORS {
            for &mark in self.decimal_marks() {
                let reading = if mark == '.' { readings.point } else { readings.comma };
                if reading.is_some_and(|read| (read - self.old * factor).abs() <= 1e-9 * read.abs()) {
                    texts.extend(with_a_fourth_decimal(styled(to_15_digits(self.new * factor), numeral, mark), mark));
                }
            }
        }
        texts
    }

    /// For what has no numeral to change, such as `1 in 8` or `2m 30s`.
    fn anew(&self, written: &str) -> Vec<String> {
        let plain = in_full(self.new);
        if self.medium == Medium::Text {
            return vec![plain];
        }
        let mut forms = vec![plain.clone(), format!("{}%", to_15_digits(100.0 * self.new))];
        forms.insert(if written.contains(['m', 's', 'h']) { 0 } else { 1 }, format!("{plain}m"));
        let marked = |form: &String| self.decimal_marks().iter().map(|it| form.replace('.', &it.to_string())).collect();
        forms.iter().flat_map::<Vec<_>, _>(marked).collect()
    }
}

/// Each run of digits, with the marks between them.
fn numerals(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
        let is_a_mark = |gap: &str| gap.chars().count() <= 1 && MARKS.contains(gap);
        match found.last_mut() {
            Some(last) if is_a_mark(&text[last.end..at]) => last.end = at + 1,
            _ => found.push(at..at + 1),
        }
    }
    found
}

/// With the groups of `model`, and as many decimals as that has, up to two.
fn styled(number: f64, model: &str, mark: char) -> String {
    let digits = number.abs().to_string();
    let (units, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let (model_units, model_fraction) = model.split_once(mark).unwrap_or((model, ""));
    let group = model_units.chars().find(|&letter| MARKS.contains(letter));
    let mut text = String::from(if number < 0.0 { "-" } else { "" });
    for (place, digit) in units.char_indices() {
        text.extend(group.filter(|_| place > 0 && (units.len() - place).is_multiple_of(3)));
        text.push(digit);
    }
    let fraction = format!("{fraction:0<width$}", width = model_fraction.len().min(2));
    if fraction.is_empty() { text } else { format!("{text}{mark}{fraction}") }
}

/// A sheet may refuse `1.125`, which could mean 1,125, and takes `1.1250`.
fn with_a_fourth_decimal(text: String, mark: char) -> Vec<String> {
    let has_three = text.split_once(mark).is_some_and(|(_, fraction)| fraction.len() == 3);
    let longer = has_three.then(|| format!("{text}0"));
    [text].into_iter().chain(longer).collect()
}
