//! Numbers as designers type them: `1 in 128`, `15-25`, `1.5k` and `2m 30s`, each only for keys where it is clear.

use super::kind::NumberKind;
use super::number::{Readings, is_digits, to_15_digits};
use crate::scenario::names::{is_blank, narrow};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typed {
    Number(f64),
    /// Written as a part of a whole: `5%`, `1/20` or `1 in 20`.
    Share(f64),
    /// Written with its units: `2m 30s`.
    Minutes(f64),
    Range(f64, f64),
}

/// From here on, `1:N` is no time, and 1 in N is within 1% of 1 to N.
const LONG_ODDS: f64 = 100.0;

/// Reads one plain number, with the sheet's decimal mark.
pub type Plain<'a> = &'a mut dyn FnMut(&str) -> Option<f64>;

pub fn read(text: &str, kind: NumberKind, plain: Plain) -> Option<Typed> {
    if let Some(number) = plain(text) {
        return Some(if text.contains(['%', '％']) { Typed::Share(number) } else { Typed::Number(number) });
    }
    let text = &narrow(text);
    let number = match kind {
        NumberKind::Range => return range(text, plain).or_else(|| abbreviated(text, plain).map(Typed::Number)),
        NumberKind::Whole => abbreviated(text, plain),
        // `2M` could be minutes or millions.
        NumberKind::Minutes if text.ends_with('M') && text.matches(char::is_alphabetic).count() == 1 => None,
        NumberKind::Minutes if let Some(minutes) = stopwatch(text).or_else(|| iso_duration(text)) => {
            return Some(Typed::Minutes(minutes));
        }
        NumberKind::Minutes if let Some(minutes) = duration(text, plain) => return Some(Typed::Minutes(minutes)),
        NumberKind::Minutes => abbreviated(text, plain).or_else(|| fraction(text, plain)),
        NumberKind::Share | NumberKind::Weight | NumberKind::Real => {
            if let Some((part, whole)) = text.to_ascii_lowercase().find(" in ").map(|at| (&text[..at], &text[at + 4..]))
            {
                return ratio(part, whole, plain).map(Typed::Share);
            }
            if let Some(("1", whole)) = text.split_once(':').map(|(part, whole)| (part.trim(), whole)) {
                return side(whole, plain).filter(|&whole| whole >= LONG_ODDS).map(|whole| Typed::Share(whole.recip()));
            }
            match fraction(text, plain) {
                Some(share) if share < 1.0 => return Some(Typed::Share(share)),
                fraction => fraction.or_else(|| abbreviated(text, plain).filter(|_| kind != NumberKind::Share)),
            }
        }
    };
    number.map(Typed::Number)
}

/// A small `m` is left out, since it is minutes as often as millions.
fn abbreviated(text: &str, plain: Plain) -> Option<f64> {
    const SUFFIXES: [(&str, f64); 5] = [("k", 1e3), ("K", 1e3), ("M", 1e6), ("B", 1e9), ("bn", 1e9)];
    let (digits, factor) = SUFFIXES.iter().find_map(|(suffix, factor)| Some((text.strip_suffix(suffix)?, factor)))?;
    plain(digits.trim_matches(is_blank)).filter(|_| !digits.contains('%')).map(|number| to_15_digits(number * factor))
}

/// One side of a fraction or a range. With a zero in front, as in `04-08`, it is part of a date.
fn side(text: &str, plain: Plain) -> Option<f64> {
    let text = text.trim_matches(is_blank);
    let is_padded = text.len() > 1 && text.starts_with('0') && is_digits(text);
    if is_padded || text.contains('%') { None } else { plain(text).or_else(|| abbreviated(text, plain)) }
}

fn ratio(part: &str, whole: &str, plain: Plain) -> Option<f64> {
    Some(side(part, plain)? / side(whole, plain)?).filter(|ratio| ratio.is_finite())
}

fn fraction(text: &str, plain: Plain) -> Option<f64> {
    text.split_once('/').and_then(|(part, whole)| ratio(part, whole, plain))
}

fn range(text: &str, plain: Plain) -> Option<Typed> {
    let (low, high) =
        ["–", "—", "-", "−", "~", "〜", "..", "…", " to "].iter().find_map(|dash| text.split_once(dash))?;
    let (min, max) = (side(low, plain)?, side(high, plain)?);
    // `1-2k` could start at 1 or at 1,000.
    let bare = |side: &str| Readings::of(side.trim_matches(is_blank)).either();
    let shares_suffix = bare(low).is_some() && bare(high).is_none() && min > 0.0;
    let could_share = shares_suffix && bare(high.trim_end_matches(char::is_alphabetic)).is_some_and(|high| min <= high);
    (!could_share).then_some(Typed::Range(min, max))
}

/// In minutes. Each part needs its unit, and the units go from large to small.
fn duration(text: &str, plain: Plain) -> Option<f64> {
    let (mut rest, mut seconds, mut last_unit) = (text, 0.0, f64::INFINITY);
    while !rest.is_empty() {
        let (digits, tail) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (word, tail) = tail.split_at(tail.find(|letter: char| !letter.is_alphabetic()).unwrap_or(tail.len()));
        let unit = match word.to_lowercase().as_str() {
            "d" | "day" | "days" => 86_400.0,
            "h" | "hr" | "hrs" | "hour" | "hours" => 3_600.0,
            "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
            "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
            _ => return None,
        };
        let is_bare = !digits.contains(['-', '+', '%']);
        seconds += unit * plain(digits.trim_matches(is_blank)).filter(|_| is_bare && unit < last_unit)?;
        (rest, last_unit) = (tail, unit);
    }
    Some(to_15_digits(seconds) / 60.0)
}

/// In minutes: `0:02:30`, `36:00:00`, or with days in front, `1.12:00:00`. With one colon, it could be hours or minutes.
pub fn stopwatch(text: &str) -> Option<f64> {
    let (days, hours, minutes, seconds) = match text.splitn(5, ':').collect::<Vec<_>>()[..] {
        [days, hours, minutes, seconds] => (days, hours, minutes, seconds),
        [first, minutes, seconds] => {
            let (days, hours) = first.split_once('.').unwrap_or(("0", first));
            (days, hours, minutes, seconds)
        }
        _ => return None,
    };
    let (seconds, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, "0"));
    let whole = |digits: &str| digits.parse::<f64>().ok().filter(|_| is_digits(digits) && digits.len() < 10);
    let of_sixty = |digits: &str| whole(digits).filter(|&number| digits.len() == 2 && number < 60.0);
    let seconds = of_sixty(seconds)? + whole(fraction)? / 10_f64.powi(fraction.len() as i32);
    Some(1_440.0 * whole(days)? + 60.0 * whole(hours)? + of_sixty(minutes)? + seconds / 60.0)
}

/// In minutes: `PT2M30S` or `P1DT12H`. An `M` before the `T` would be months.
pub fn iso_duration(text: &str) -> Option<f64> {
    let text = text.strip_prefix('P')?;
    let (days, time) = text.split_once('T').unwrap_or((text, ""));
    let is_clear = !days.contains('M') && text.ends_with(['D', 'H', 'M', 'S']);
    duration(&[days, time].concat(), &mut |digits| digits.parse().ok()).filter(|_| is_clear)
}

#[cfg(test)]
mod tests {
    use super::NumberKind::*;
    use super::*;

    fn english(text: &str, kind: NumberKind) -> Option<Typed> {
        read(text, kind, &mut |text| Readings::of(text).point)
    }

    #[test]
    fn each_notation_has_its_value() {
        for (text, kind, value) in [
            ("1/128", Share, Typed::Share(0.007_812_5)),
            ("3 / 4", Weight, Typed::Share(0.75)),
            ("3/2", Weight, Typed::Number(1.5)),
            ("1.1k", Whole, Typed::Number(1_100.0)),
            ("2.5M", Range, Typed::Number(2_500_000.0)),
            ("2m 30s", Minutes, Typed::Minutes(2.5)),
            ("1h30m", Minutes, Typed::Minutes(90.0)),
            ("1.5 hours", Minutes, Typed::Minutes(90.0)),
            ("2m", Minutes, Typed::Minutes(2.0)),
            ("0:02:30", Minutes, Typed::Minutes(2.5)),
            ("36:00:00", Minutes, Typed::Minutes(2_160.0)),
            ("1.12:00:01.5", Minutes, Typed::Minutes(2_160.025)),
            ("PT2M30S", Minutes, Typed::Minutes(2.5)),
            ("1:128", Share, Typed::Share(0.007_812_5)),
            ("1e-3", Range, Typed::Number(0.001)),
        ] {
            assert_eq!(english(text, kind), Some(value), "{text}");
        }
        assert_eq!(english("1 in 1,000", Share), Some(Typed::Share(0.001)));
        for text in ["500-2k", "500 – 2,000", "500..2000", "0.5k to 2k"] {
            assert_eq!(english(text, Range), Some(Typed::Range(500.0, 2_000.0)), "{text}");
        }
    }

    #[test]
    fn a_formula_is_no_notation_for_any_key() {
        for formula in ["2 * level", "if(a, 1, 2)", "-cooling", "roll(1, 6)", "1 - luck", "2 / k", "day", "5% * n"] {
            assert_eq!([Whole, Range, Share, Weight, Minutes, Real].map(|kind| english(formula, kind)), [None; 6]);
        }
    }

    #[test]
    fn a_notation_is_not_read_where_it_could_mean_two_things() {
        for (text, kind) in [
            ("2m", Whole),
            ("2M", Minutes),
            ("1h30", Minutes),
            ("30s 2m", Minutes),
            ("2:30", Minutes),
            ("0:75:00", Minutes),
            ("P1M", Minutes),
            ("1:3", Share),
            ("15-25", Whole),
            ("2-3", Minutes),
            ("1/2", Range),
            ("01/02", Share),
            ("1/2/2026", Share),
            ("1/0", Share),
            ("04-08", Range),
            ("1-2k", Range),
            ("-cooling", Range),
            ("2 * s", Minutes),
            ("2 - k", Range),
        ] {
            assert_eq!(english(text, kind), None, "{text}");
        }
    }
}
