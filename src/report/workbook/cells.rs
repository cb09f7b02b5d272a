//! What one cell holds and how it is shown. Formats are stored in English, and a spreadsheet shows them in its own locale.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Formula, Worksheet, XlsxError};

use crate::report::csv::Field;
use crate::words::{decimals_for, in_full, is_extreme, one_line, percent};

/// In UTF-16 units.
const MOST_LETTERS: usize = 32_767;
/// A spreadsheet keeps 15 digits.
const TOO_MANY_DIGITS: f64 = 1e15;
pub const GREY: u32 = 0x5b6472;

pub enum Content {
    Empty,
    Missing,
    Text(String),
    /// With its format code, and about how many letters wide that makes it.
    Number(f64, String, usize),
}

pub fn heading() -> Format {
    Format::new().set_bold().set_background_color(0xe8ecf2).set_border_bottom(FormatBorder::Thin)
}

impl Content {
    pub fn text(text: &str) -> Self {
        let (mut text, mut units) = (one_line(text), 0);
        let end = text.char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units >= MOST_LETTERS
        });
        if let Some((end, _)) = end {
            text.replace_range(end.., "…");
        }
        Self::Text(text)
    }

    pub fn of(field: &Field) -> Self {
        match *field {
            Field::Text(ref text) => Self::text(text),
            Field::Count(count) if count as f64 > TOO_MANY_DIGITS => Self::Text(count.to_string()),
            Field::Count(count) => Self::measured(count as f64),
            Field::Input(number) => Self::exact(number),
            Field::Value(Some(number)) | Field::End(Some(number)) if number.is_finite() => Self::measured(number),
            Field::Share(Some(share)) | Field::ShareEnd(Some(share)) if share.is_finite() => Self::share(share),
            Field::Value(_) | Field::Share(_) => Self::Missing,
            Field::End(_) | Field::ShareEnd(_) => Self::Empty,
        }
    }

    /// A figure as a report words it, such as `1,250.5` or `+4.2%`, becomes a number that is shown just so.
    pub fn figure(text: &str) -> Self {
        let (digits, unit) = text.strip_suffix('%').map_or((text, ""), |digits| (digits, "%"));
        let (digits, power) = (digits.replace(',', ""), if unit.is_empty() { "" } else { "e-2" });
        let is_plain = digits.len() <= 15 && !digits.contains(char::is_alphabetic);
        let Some(number) = format!("{digits}{power}").parse().ok().filter(|_| is_plain) else {
            return Self::text(text);
        };
        let sign = if text.starts_with('+') { "+" } else { "" };
        Self::Number(number, format!("{sign}{}{unit}", with_decimals(decimals_in(&digits))), text.len())
    }

    fn measured(number: f64) -> Self {
        if is_extreme(number) || number.abs() > TOO_MANY_DIGITS {
            return Self::Number(number, "0.000E+00".into(), 11);
        }
        let decimals = if number.fract() == 0.0 { 0 } else { decimals_for(number, 3).max(2) };
        Self::Number(number, with_decimals(decimals), format!("{number:.decimals$}").len() * 4 / 3)
    }

    fn share(share: f64) -> Self {
        if is_extreme(share) {
            return Self::measured(share);
        }
        let decimals = decimals_in(percent(share).trim_end_matches('%')).max(1);
        Self::Number(share, with_decimals(decimals) + "%", decimals + 5)
    }

    /// As text, if a spreadsheet would change a digit of it.
    fn exact(number: f64) -> Self {
        let is_kept = format!("{number:.14e}").parse() == Ok(number) && !number.is_subnormal();
        let text = in_full(number);
        if is_kept { Self::Number(number, "General".into(), text.len()) } else { Self::Text(text) }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Empty | Self::Missing => 4,
            Self::Text(text) => unicode_width::UnicodeWidthStr::width(text.as_str()),
            Self::Number(.., width) => *width,
        }
    }

    pub fn write(&self, sheet: &mut Worksheet, row: u32, column: u16, look: Format) -> Result<(), XlsxError> {
        match self {
            Self::Empty => sheet.write_blank(row, column, &look),
            Self::Missing => {
                let look = look.set_font_color(GREY).set_align(FormatAlign::Right);
                sheet.write_formula_with_format(row, column, Formula::new("NA()").set_result("#N/A"), &look)
            }
            // The prefix keeps it text even after somebody has edited the cell.
            Self::Text(text) if text.starts_with(['=', '+', '-', '@']) => {
                sheet.write_string_with_format(row, column, text, &look.set_quote_prefix())
            }
            Self::Text(text) => sheet.write_string_with_format(row, column, text, &look),
            Self::Number(number, code, _) => {
                sheet.write_number_with_format(row, column, *number, &look.set_num_format(code))
            }
        }
        .map(drop)
    }
}

fn decimals_in(digits: &str) -> usize {
    digits.split_once('.').map_or(0, |(_, decimals)| decimals.len())
}

fn with_decimals(decimals: usize) -> String {
    format!("#,##0{}{}", if decimals == 0 { "" } else { "." }, "0".repeat(decimals))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(content: Content) -> Option<(f64, String)> {
        if let Content::Number(number, code, _) = content { Some((number, code)) } else { None }
    }

    #[test]
    fn a_figure_becomes_the_number_that_it_shows() {
        assert_eq!(number(Content::figure("1,250.5")), Some((1250.5, "#,##0.0".into())));
        assert_eq!(number(Content::figure("+4.2%")), Some((0.042, "+#,##0.0%".into())));
        for text in ["never", "inf", "24 to 26", "3 (50%)", "1.5e30", "", "%", "1,234,567,890,123,456"] {
            assert_eq!(number(Content::figure(text)), None, "{text}");
        }
    }

    #[test]
    fn a_share_near_all_or_none_is_not_shown_as_it() {
        let codes = [0.5, 0.000_04, 0.999_9].map(|share| number(Content::share(share)).unwrap().1);
        assert_eq!(codes, ["#,##0.0%", "#,##0.000%", "#,##0.00%"]);
    }
}
