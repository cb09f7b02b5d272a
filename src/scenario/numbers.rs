//! Numbers and ranges in plain text.

use super::names::{is_blank, narrow};

/// A number in plain text: `12`, `10_000`, `0.5`, `1e6` or `15%`.
pub fn number_in(text: &str) -> Option<f64> {
    let text = narrow(text.trim_matches(is_blank)).replace('_', "");
    // Moving the point, rather than dividing, makes 16.5% the very same number as 0.165.
    let plain = text.strip_suffix('%').map_or(text.clone(), |percent| format!("{}e-2", percent.trim_matches(is_blank)));
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

pub const THOUSANDS_HELP: &str = "a point does not group thousands here: write 3000 or 3_000, or else 3";

/// Such as `3.000`, which would silently be 3 to someone who meant three thousand.
pub fn looks_like_thousands(written: &str) -> bool {
    written
        .trim()
        .strip_suffix(".000")
        .is_some_and(|lead| lead.parse().is_ok_and(|lead: u16| (1..1_000).contains(&lead)))
}

/// Two bare numbers joined by `-`, `–`, `..` or `to`.
pub fn range_in(text: &str) -> Option<[&str; 2]> {
    let is_bare = |end: &&str| number_in(end).is_some() && !end.starts_with(['+', '-']);
    let joints = ["..", "-", "–", "to", "To", "TO"].into_iter().filter_map(|joint| text.split_once(joint));
    joints
        .map(|ends| <[&str; 2]>::from(ends).map(|end| end.trim_matches(is_blank)))
        .find(|ends| ends.iter().all(is_bare))
}
