//! Numbers and lists as people read them, for messages and reports alike.

use std::fmt;

/// Such as `10,000`.
pub fn whole(number: impl Into<i128>) -> String {
    let number = number.into();
    format!("{}{}", if number < 0 { "-" } else { "" }, grouped(&number.unsigned_abs().to_string()))
}

fn grouped(digits: &str) -> String {
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Rounded to this many decimals, without trailing zeros.
pub fn with_decimals(number: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", number.abs());
    let (units, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let fraction = fraction.trim_end_matches('0');
    let sign = if number < 0.0 && (units != "0" || !fraction.is_empty()) { "-" } else { "" };
    format!("{sign}{}{}{fraction}", grouped(units), if fraction.is_empty() { "" } else { "." })
}

/// How many decimals show this many significant digits.
pub fn decimals_for(number: f64, digits: i32) -> usize {
    if number == 0.0 { 0 } else { (digits - 1 - number.abs().log10().floor() as i32).clamp(0, 18) as usize }
}

/// Whether it would take more zeros than anybody can count.
pub fn is_extreme(number: f64) -> bool {
    number.abs() >= 1e16 || number != 0.0 && number.abs() < 1e-9
}

/// Such as `1.5e30`, with at most this many significant digits.
pub fn in_powers(number: f64, digits: i32) -> String {
    let text = format!("{number:.*e}", digits.max(2) as usize - 1);
    let Some((digits, power)) = text.split_once('e') else { return text };
    format!("{}e{power}", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// A number and how it is written, so that a spreadsheet can hold the one and show the other.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    pub precision: Precision,
    pub as_percent: bool,
    /// Whether it has a `+` when it is positive.
    pub signed: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Precision {
    /// At most this many, since trailing zeros are left out.
    Decimals(usize),
    /// In powers of ten, with at most this many significant digits.
    Powers(i32),
}

impl Number {
    pub fn new(value: f64, precision: Precision) -> Self {
        Self { value, precision, as_percent: false, signed: false }
    }

    /// This many significant digits and every digit before the point, or powers of ten where it is huge or tiny.
    pub fn with_digits(value: f64, digits: i32) -> Self {
        let decimals = Precision::Decimals(decimals_for(value, digits));
        Self::new(value, if is_extreme(value) { Precision::Powers(digits) } else { decimals })
    }

    pub fn rounded(value: f64) -> Self {
        Self::with_digits(value, 3)
    }

    /// One that a designer typed, with all its digits.
    pub fn exact(value: f64) -> Self {
        Self::with_digits(value, 12)
    }

    /// Never shows `0%` or `100%` for a share that is only close to it.
    pub fn percent(share: f64) -> Self {
        let gap = 100.0 * share.abs().min((1.0 - share).abs());
        let decimals = Precision::Decimals(decimals_for(gap, 1).max(1));
        let precision = if is_extreme(100.0 * share) { Precision::Powers(3) } else { decimals };
        Self { as_percent: true, ..Self::new(share, precision) }
    }

    /// What its digits spell: 45 for a share that is written `45%`.
    pub fn scaled(self) -> f64 {
        if self.as_percent { 100.0 * self.value } else { self.value }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let digits = match self.precision {
            Precision::Decimals(decimals) => with_decimals(self.scaled(), decimals),
            Precision::Powers(digits) => in_powers(self.scaled(), digits),
        };
        let plus = if self.signed && self.value > 0.0 { "+" } else { "" };
        write!(out, "{plus}{digits}{}", if self.as_percent { "%" } else { "" })
    }
}

pub fn with_digits(number: f64, digits: i32) -> String {
    Number::with_digits(number, digits).to_string()
}

pub fn rounded(number: f64) -> String {
    Number::rounded(number).to_string()
}

pub fn exact(number: f64) -> String {
    Number::exact(number).to_string()
}

/// With every digit and no grouping, so that it reads back as the same number.
pub fn in_full(number: f64) -> String {
    if is_extreme(number) { format!("{number:e}") } else { number.to_string() }
}

/// A number from play.
pub fn readable(number: f64) -> String {
    with_digits(number, 6)
}

pub fn percent(share: f64) -> String {
    Number::percent(share).to_string()
}

/// Such as `1 raid` or `2,000 raids`.
pub fn counted(count: impl TryInto<i128>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(i128::MAX);
    if count == 1 { format!("1 {noun}") } else { format!("{} {}", whole(count), plural(noun)) }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// Such as `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_joint} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Like [`listed`], but counts the items past the first `most`.
pub fn some_of(items: impl IntoIterator<Item = impl ToString>, most: usize, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most + 1 {
        let others = items.split_off(most).len();
        items.push(format!("{others} more"));
    }
    listed(items, last_joint)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn quoted(name: impl std::fmt::Display) -> String {
    format!("`{name}`")
}

/// Users' text without the control characters that could start a line or drive a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_and_group_thousands() {
        let shown = [1_234_567.8, 24.96, 0.012_345, -3.0, -0.0].map(rounded);
        assert_eq!(shown, ["1,234,568", "25", "0.0123", "-3", "0"]);
    }

    #[test]
    fn huge_and_tiny_numbers_are_written_in_powers_of_ten() {
        assert_eq!([1e300, -1.2345e-30, 9.999e20].map(rounded), ["1e300", "-1.23e-30", "1e21"]);
        assert_eq!([1e15, 2.5e-40].map(exact), ["1,000,000,000,000,000", "2.5e-40"]);
    }

    #[test]
    fn a_share_near_all_or_none_is_not_rounded_to_it() {
        assert_eq!([0.0, 0.000_04, 0.4567, 0.999_9, 1.0].map(percent), ["0%", "0.004%", "45.7%", "99.99%", "100%"]);
    }

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(some_of(1..=5, 2, "and"), "1, 2 and 3 more");
        assert_eq!(
            [counted(1, "raid"), counted(2_000, "policy"), counted(0, "key")],
            ["1 raid", "2,000 policies", "0 keys"]
        );
    }
}
