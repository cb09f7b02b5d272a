//! Reads a cell whose column has no particular key, as a number or else as text.

use super::cells::{Cell, Row};
use super::kind::NumberKind;
use super::notation::{self, Typed};
use super::number::is_digits;
use super::reader::{Reader, Slot};
use super::refusals::{A_DATE, as_date, as_formula, as_odds, is_dashed_pair, is_error_code};
use super::units::{Units, scaled};
use super::unreal::bounds_in;
use crate::scenario::shape::NUMBER;
use crate::scenario::{Diagnostic, number_in};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loose<'a> {
    /// A percentage is a share, and a time is in minutes.
    Number(f64),
    Text(&'a str),
}

impl Reader<'_> {
    /// `None` for an empty cell. `key` is what messages call it.
    pub fn loose<'r>(
        &mut self,
        row: &'r Row,
        column: usize,
        key: &str,
        units: &Units,
    ) -> Result<Option<Loose<'r>>, Diagnostic> {
        let Some(cell) = row.get(column) else { return Ok(None) };
        let sheet = self.sheet;
        let refuse = |what: &str| Slot { key, shape: &NUMBER, origin: &sheet.origin(row, column), units }.refuse(what);
        let number = match cell {
            Cell::Number(number) => bare(*number, units),
            Cell::Labelled(number, own) => bare(*number, own),
            Cell::Percent(number) | Cell::Duration(number) => *number,
            Cell::Truth(truth) => return Ok(Some(Loose::Text(if *truth { "true" } else { "false" }))),
            Cell::Moment(_) => return Err(refuse(A_DATE)),
            Cell::Unusable(what) => return Err(refuse(what)),
            Cell::Text(text) if text.len() <= 15 && is_digits(text) => bare(text.parse().unwrap_or_default(), units),
            Cell::Text(text) if is_spreadsheet_error(text) => {
                return Err(refuse(&format!("the spreadsheet error {text}")));
            }
            Cell::Text(text) if let Some(formula) = as_formula(text) => return Err(refuse(&formula)),
            Cell::Text(text) if units.loose_factor().is_some() && range_in(text).is_some() => {
                let error = refuse(&format!("the range `{text}`, in a column with a unit"));
                return Err(error.help("give each end a column of its own"));
            }
            Cell::Text(text) if text.len() > 100 || !text.contains(char::is_numeric) => {
                return Ok(Some(Loose::Text(text)));
            }
            Cell::Text(text) => {
                let slot = Slot { key, shape: &NUMBER, origin: &sheet.origin(row, column), units };
                return Ok(Some(self.number_in(text, column, slot)?.map_or(Loose::Text(text), Loose::Number)));
            }
        };
        Ok(Some(Loose::Number(number)))
    }

    fn number_in(&mut self, text: &str, column: usize, slot: Slot) -> Result<Option<f64>, Diagnostic> {
        let units = slot.units.beside(text);
        let typed =
            match self.notation(text, if units.is_time() { NumberKind::Minutes } else { NumberKind::Real }, slot)? {
                // `2H` and `3D` are more often kinds of thing than times.
                None if text.contains(|letter: char| letter.is_lowercase() || ":P".contains(letter)) => {
                    self.notation(text, NumberKind::Minutes, slot)?
                }
                typed => typed,
            };
        let is_lone_m = text.ends_with('m') && text.matches(char::is_alphabetic).count() == 1;
        match typed {
            Some(Typed::Minutes(_)) if is_lone_m && !units.is_time() && !self.columns_of_times.contains(&column) => {
                let error = slot.refuse(&format!("`{text}`, which can mean minutes, millions or metres"));
                Err(error.help("write `min` or `M`, or give the column its `units`"))
            }
            Some(Typed::Share(share)) if units.out_of.is_none() && !text.contains('%') => Ok(Some(bare(share, &units))),
            Some(Typed::Share(number) | Typed::Minutes(number)) => Ok(Some(number)),
            Some(Typed::Number(number)) => Ok(Some(bare(number, &units))),
            Some(Typed::Range(..)) => Ok(None),
            None if is_dashed_pair(text) => Ok(None),
            None => as_odds(text).or_else(|| as_date(text)).map_or(Ok(None), |what| Err(slot.refuse(&what))),
        }
    }
}

/// The ends of `900-1200` or of one of Unreal's ranges. Nothing here knows a sheet's decimal mark, so `1.000-2.000` has none.
pub fn range_in(text: &str) -> Option<[f64; 2]> {
    let is_clear = |side: &&str| !side.contains(',') && side.split_once('.').is_none_or(|(_, rest)| rest.len() != 3);
    let ends = match text.chars().next()? {
        '(' => bounds_in(text)?.ok()?,
        '0'..='9' => {
            match notation::read(text, NumberKind::Range, &mut |side| number_in(Some(side).filter(is_clear)?))? {
                Typed::Range(min, max) => (min, max),
                _ => return None,
            }
        }
        _ => return None,
    };
    (ends.0 <= ends.1).then(|| ends.into())
}

fn bare(number: f64, units: &Units) -> f64 {
    units.loose_factor().map_or(number, |factor| scaled(number, factor))
}

/// Unlike a colour such as `#FF8800`.
fn is_spreadsheet_error(text: &str) -> bool {
    is_error_code(text) || text.starts_with("###") || text.starts_with("Err:")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::sheet::{Doubts, Sheet};

    fn read(text: &str, units: Units, check: impl Fn(Result<Loose, String>) -> bool) {
        let sheet = Sheet::of(vec![Row { number: 1, cells: vec![(0, Cell::Text(text.into()))], width: 1 }]);
        let read = Reader::new(&sheet, &sheet.rows, [].into_iter(), &mut Doubts::default()).loose(
            &sheet.rows[0],
            0,
            "k",
            &units,
        );
        let read = read.map(Option::unwrap).map_err(|error| error.message);
        assert!(check(read.clone()), "{text}: {read:?}");
    }

    #[test]
    fn a_number_is_a_share_or_minutes_where_it_or_its_column_says_so() {
        for (text, unit, number) in [
            ("12", "", 12.0),
            ("-0,5", "", -0.5),
            ("5%", "", 0.05),
            ("1.5k", "", 1_500.0),
            ("2M", "", 2e6),
            ("1:128", "", 1.0 / 128.0),
            ("0:02:30", "", 2.5),
            ("1d 12h", "seconds", 2_160.0),
            ("90", "seconds", 1.5),
            ("2m", "hours", 2.0),
            ("1/2", "days", 720.0),
            ("5", "%", 0.05),
            ("5%", "%", 0.05),
        ] {
            read(text, Units::declared(unit).unwrap_or_default(), |read| read == Ok(Loose::Number(number)));
        }
    }

    #[test]
    fn other_cells_are_text_unless_a_spreadsheet_has_spoilt_them() {
        for text in ["Epic", "2H", "Tier 2", "900-1200", "4-8", "#FF8800"] {
            read(text, Units::default(), |read| read == Ok(Loose::Text(text)));
        }
        for (text, cause) in [("#REF!", "error"), ("4-Aug", "a date"), ("1,000", "ambiguous"), ("2m", "millions")] {
            read(text, Units::default(), |read| read.is_err_and(|error| error.contains(cause)));
        }
    }
}
