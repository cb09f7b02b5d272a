//! What one cell holds and how it is shown. Formats are stored in English, and a spreadsheet shows them in its own locale.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Formula, Worksheet, XlsxError};

use crate::report::cell::{self, Cell};
use crate::report::csv::Field;
use crate::words::{Number, Precision, decimals_for, in_full, is_extreme, one_line};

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

/// Printed one page wide.
pub fn new_sheet(name: &str) -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name(name)?.set_print_fit_to_pages(1, 0).set_footer("&L&A&R&P / &N");
    Ok(sheet)
}

pub fn heading() -> Format {
    Format::new().set_bold().set_background_color(0xe8ecf2).set_border_bottom(FormatBorder::Thin)
}

pub fn editable() -> Format {
    Format::new().set_background_color(0xfff9db).set_border(FormatBorder::Hair)
}

/// For a value that differs from the scenario's files.
pub fn changed() -> Format {
    Format::new().set_bold().set_background_color(0xffc966)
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

    pub fn of_cell(cell: &Cell) -> Self {
        match (&cell.content, cell.share) {
            (&cell::Content::Number(number), None) => Self::as_written(number),
            _ => Self::text(&cell.to_string()),
        }
    }

    /// The whole number, shown as the report writes it. As text, if a spreadsheet cannot show it so.
    fn as_written(number: Number) -> Self {
        let text = number.to_string();
        let Some(decimals) = decimals_shown(number) else { return Self::Text(text) };
        let plus = if number.signed && number.value > 0.0 { "+" } else { "" };
        let unit = if number.as_percent { "%" } else { "" };
        Self::Number(number.value, format!("{plus}{}{unit}", with_decimals(decimals)), text.len())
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
        let decimals = decimals_shown(Number::percent(share)).unwrap_or(0).max(1);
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

/// Without trailing zeros. `None` in powers of ten, or with more digits than a spreadsheet keeps.
fn decimals_shown(number: Number) -> Option<usize> {
    let Precision::Decimals(most) = number.precision else { return None };
    let digits = format!("{:.most$}", number.scaled().abs());
    let zeros = digits.bytes().rev().take(most).take_while(|&digit| digit == b'0').count();
    (number.value.is_finite() && digits.len() - zeros <= 15).then_some(most - zeros)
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
    fn a_figure_keeps_its_value_and_is_shown_as_it_is_written() {
        let held = |cell: Cell| number(Content::of_cell(&cell));
        assert_eq!(held(Number::with_digits(1250.504, 6).into()), Some((1250.504, "#,##0.0".into())));
        let change = Number { signed: true, ..Number::percent(0.042) };
        assert_eq!(held(change.into()), Some((0.042, "+#,##0.0%".into())));
        let too_large = [f64::INFINITY, 1.5e30, 1_234_567_890_123_456.0].map(|it| Number::rounded(it).into());
        let worded = ["never".into(), "007".into(), Cell::default(), Cell::from(Number::rounded(3.0)).with_share(0.5)];
        for cell in too_large.into_iter().chain(worded) {
            assert_eq!(held(cell.clone()), None, "{cell}");
        }
    }

    #[test]
    fn a_share_near_all_or_none_is_not_shown_as_it() {
        let codes = [0.5, 0.000_04, 0.999_9].map(|share| number(Content::share(share)).unwrap().1);
        assert_eq!(codes, ["#,##0.0%", "#,##0.000%", "#,##0.00%"]);
    }
}
