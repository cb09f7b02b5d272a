//! Text that a spreadsheet leaves where a value should be: errors, formulas and dates.

use super::number::is_digits;

pub const A_DATE: &str =
    "a date or time, which is what a spreadsheet makes of 1/2 or 4-8 unless the cell is formatted as text";

/// English and German, in full or cut to three letters or more.
const MONTHS: &str = "january february march april may june july august september october november december \
                      januar jänner februar märz mrz mai juni juli oktober dezember";

/// Such as `#REF!`, `#N/A` or the German `#NV`, and not a comment such as `#==== Times`.
pub fn is_error_code(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|code| {
        let is_shouted = !code.contains(|letter: char| letter.is_lowercase() || letter == ' ' || letter == '#');
        let is_marked = code.ends_with(['!', '?']) || code.contains('/') || code == "NV";
        is_shouted && is_marked && code.contains(char::is_alphabetic)
    })
}

/// What the text is, if it is an error or a cell too narrow to show its number.
pub fn as_error(text: &str) -> Option<String> {
    (text.starts_with('#') || text.starts_with("Err:")).then(|| format!("the spreadsheet error {text}"))
}

pub fn as_formula(text: &str) -> Option<String> {
    text.starts_with('=').then(|| format!("the formula `{text}`, and not its result"))
}

/// Such as `4-8` or `900-1200`, and not `04-08` or `2026-1`.
pub fn is_dashed_pair(text: &str) -> bool {
    pair(text, '-').is_some_and(|(low, high)| low <= high)
}

fn pair(text: &str, mark: char) -> Option<(u64, u64)> {
    let number =
        |digits: &str| digits.parse().ok().filter(|_| is_digits(digits) && (digits == "0" || !digits.starts_with('0')));
    let (left, right) = text.split_once(mark)?;
    Some((number(left)?, number(right)?))
}

/// Such as `900-1200`, which no spreadsheet takes for a day and a month.
pub fn is_clear_range(text: &str) -> bool {
    pair(text, '-').is_some_and(|(low, high)| low <= high && !(1..=12).contains(&low))
}

/// Such as `1:3` or `3:200`, which no clock shows.
pub fn as_odds(text: &str) -> Option<String> {
    let (part, whole) = pair(text, ':').filter(|(_, whole)| !(10..60).contains(whole))?;
    Some(format!("`{text}`, which can mean {part} in {whole}, or {part} in {}", part.saturating_add(whole)))
}

/// A formula with spaces around its signs, such as `10 - 3`, is no date.
pub fn as_date(text: &str) -> Option<String> {
    let parts: Vec<&str> = text.split(['/', '-', '.', ':', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let is_month =
        |part: &str| part.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&part.to_lowercase()));
    let is_dated =
        |part: &&str| is_digits(&part.replace(['T', 'Z'], "")) || is_month(part) || ["AM", "PM"].contains(part);
    let is_marked = match text.matches('.').count() {
        _ if text.contains(':') || parts.iter().any(|part| is_month(part)) => true,
        0 => text.contains(['/', '-']),
        points => points == 2 && !text.contains(['/', '-']),
    };
    let is_spaced = text.contains(" -") || text.contains(" /") || text.starts_with('-');
    let is_date = parts.len() > 1 && is_marked && !is_spaced && parts.iter().all(is_dated);
    (is_date && text.contains(|letter: char| letter.is_ascii_digit())).then(|| format!("`{text}`: {A_DATE}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_told_from_formulas() {
        for date in ["01.02.2026", "1/2", "4-Aug", "04. Mrz", "12:30", "2026-01-02T10:00:00", "1/2/26 3:00 PM", "Aug 4"]
        {
            assert!(as_date(date).is_some(), "{date}");
        }
        for formula in ["2 * level", "if(a, 1, 2)", "-cooling", "roll(1, 6)", "day-1", "luck/10", "10 - 3", "60/1.5"] {
            assert_eq!(as_date(formula), None);
        }
    }

    #[test]
    fn errors_are_told_from_comments() {
        assert!(["#REF!", "#N/A", "#NAME?", "#DIV/0!", "#NV", "#ССЫЛКА!", "#¡REF!"].into_iter().all(is_error_code));
        assert!(
            !["#==== Times ====", "##type", "#LOOT", "#crew.size", "#####", "# NO!"].into_iter().any(is_error_code)
        );
    }
}
