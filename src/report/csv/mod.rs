//! Tidy CSV in which no cell turns into a formula, a date or a wrong number when a spreadsheet opens it.

mod funnels;
pub mod optimize;
pub mod playthroughs;
mod queues;
pub mod run;
pub mod studies;
pub mod trace;
pub mod values;

use std::io::{self, Write};

use crate::words::{decimals_for, in_full, in_powers, is_extreme, one_line};

const DIGITS: i32 = 10;
const MISSING: &str = "#N/A";
/// English and German, in the two locales that the styles are for.
const MONTHS: [&str; 17] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär", "mrz", "mai", "okt",
    "dez",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// Commas, decimal points and a byte-order mark, for spreadsheets in English
    #[default]
    #[value(aliases = ["excel", "default"])]
    Comma,
    /// Semicolons and decimal commas, for spreadsheets in German, French and the like
    Semicolon,
    /// Like comma, without the mark, for scripts
    Plain,
}

#[derive(Clone, Debug)]
pub enum Field {
    Text(String),
    Count(u64),
    /// A measured number, or `#N/A` if it does not exist.
    Value(Option<f64>),
    /// The end of an interval, or a bound. Empty if there is none.
    End(Option<f64>),
    /// A `Value` and an `End` from 0 to 1, which a workbook shows as percentages.
    Share(Option<f64>),
    ShareEnd(Option<f64>),
    /// A number of the scenario, with every digit.
    Input(f64),
}

/// What a CSV file and a workbook's sheet are both written from.
pub struct Records<'a> {
    pub header: Vec<String>,
    pub rows: Box<dyn Iterator<Item = Vec<Field>> + 'a>,
}

impl<'a> Records<'a> {
    pub(super) fn new(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl Iterator<Item = Vec<Field>> + 'a,
    ) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Box::new(rows) }
    }

    pub fn write(self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        style.write(out, self.header, self.rows)
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Style {
    pub fn write<H: AsRef<str>>(
        self,
        out: &mut dyn Write,
        header: impl IntoIterator<Item = H>,
        rows: impl Iterator<Item = Vec<Field>>,
    ) -> io::Result<()> {
        out.write_all(if self == Self::Plain { b"" } else { "\u{feff}".as_bytes() })?;
        self.write_row(out, &header.into_iter().map(|title| title.as_ref().into()).collect::<Vec<_>>())?;
        let mut rows = rows.peekable();
        while let Some(first) = rows.next() {
            let quoted = needs_quotes(&first);
            let alike = std::iter::from_fn(|| rows.next_if(|row| needs_quotes(row) == quoted));
            self.write_rows(out, quoted, std::iter::once(first).chain(alike))?;
        }
        Ok(())
    }

    pub fn write_row(self, out: &mut dyn Write, fields: &[Field]) -> io::Result<()> {
        self.write_rows(out, needs_quotes(fields), [fields].into_iter())
    }

    fn write_rows(
        self,
        out: &mut dyn Write,
        quoted: bool,
        rows: impl Iterator<Item = impl AsRef<[Field]>>,
    ) -> io::Result<()> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(if self == Self::Semicolon { b';' } else { b',' })
            .quote_style(if quoted { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary })
            .buffer_capacity(1_024)
            .from_writer(out);
        for row in rows {
            writer.write_record(row.as_ref().iter().map(|field| self.spell(field)))?;
        }
        writer.flush()
    }

    fn spell(self, field: &Field) -> String {
        let number = match *field {
            Field::Text(ref text) => return guarded(one_line(text)),
            // A spreadsheet keeps 15 digits, and a seed that lost one is another seed.
            Field::Count(count) if count > 1_000_000_000_000_000 => return format!("'{count}"),
            Field::Count(count) => return count.to_string(),
            Field::Input(number) => in_full(number),
            Field::Value(number) | Field::Share(number) => finite(number).map_or_else(|| MISSING.into(), plain),
            Field::End(number) | Field::ShareEnd(number) => finite(number).map(plain).unwrap_or_default(),
        };
        if self == Self::Semicolon { number.replace('.', ",") } else { number }
    }
}

/// A spreadsheet may split at the other separator too, which would cut a formula out of unquoted text.
fn needs_quotes(row: &[Field]) -> bool {
    let is_risky = |text: &str| text.contains([',', ';']) && text.contains(['=', '+', '-', '@']);
    row.iter().any(|field| matches!(field, Field::Text(text) if is_risky(text)))
}

fn finite(number: Option<f64>) -> Option<f64> {
    number.filter(|number| number.is_finite())
}

fn plain(number: f64) -> String {
    if is_extreme(number) {
        return in_powers(number, DIGITS);
    }
    if number == (number as i64) as f64 {
        return (number as i64).to_string();
    }
    let text = format!("{number:.*}", decimals_for(number, DIGITS).max(3).min(decimals_for(number, 15)).max(1));
    let text = text.trim_end_matches('0').trim_end_matches('.');
    if text == "-0" { "0".into() } else { text.into() }
}

/// An apostrophe in front makes a spreadsheet keep as text what it would otherwise work out or convert.
fn guarded(text: String) -> String {
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = || text[..text.len() - rest.len()].to_lowercase();
    let is_date = rest.contains(|letter: char| letter.is_ascii_digit())
        && !rest.contains(|letter: char| letter.is_alphabetic() || letter == '_')
        && MONTHS.iter().any(|month| word().starts_with(month) && (word().len() == month.len() || is_month(&word())));
    let is_truth =
        rest.trim().is_empty() && text.len() <= 6 && ["true", "false", "wahr", "falsch"].contains(&word().as_str());
    if text.is_empty() || text.starts_with("../") || (rest.len() < text.len() && !is_date && !is_truth) {
        text
    } else {
        format!("'{text}")
    }
}

fn is_month(word: &str) -> bool {
    ["uary", "uar", "ber"].iter().any(|ending| word.ends_with(ending))
        || ["march", "märz", "april", "june", "juni", "july", "juli", "august", "sept"].contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(style: Style, fields: &[Field]) -> String {
        let mut bytes = Vec::new();
        style.write_row(&mut bytes, fields).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn numbers_are_plain_and_missing_ones_are_marked() {
        let fields = [1e15, 1.0 / 3.0, 1.5e-9, -0.0].map(|number| Field::Value(Some(number)));
        assert_eq!(row(Style::Plain, &fields), "1000000000000000,0.3333333333,0.0000000015,0\n");
        assert_eq!(row(Style::Semicolon, &[Field::Input(2.5), Field::Value(None), Field::End(None)]), "2,5;#N/A;\n");
    }

    #[test]
    fn huge_and_tiny_numbers_keep_their_digits() {
        let fields = [Field::Value(Some(1e300)), Field::End(Some(-1e-30 / 3.0)), Field::Input(2.5e-40)];
        assert_eq!(row(Style::Plain, &fields), "1e300,-3.333333333e-31,2.5e-40\n");
        assert_eq!(row(Style::Semicolon, &fields), "1e300;-3,333333333e-31;2,5e-40\n");
    }

    #[test]
    fn text_that_a_spreadsheet_would_convert_is_guarded() {
        for text in ["=1+1", "+x", "-x", "@x", " =x", "1/2", "007", "May 5", "dec1", "March-3", "TRUE"] {
            assert_eq!(guarded(text.into()), format!("'{text}"));
        }
        for text in ["market2", "may", "cell.a3", "dec_1", "éclair"] {
            assert_eq!(guarded(text.into()), text);
        }
        assert_eq!(row(Style::Comma, &["a;=1+1".into()]), "\"a;=1+1\"\n");
    }
}
