//! How a workbook shows its cells, where that bears on what they mean.

use calamine::Dimensions;

use super::units::Units;

#[derive(Default)]
pub struct Looks {
    pub merged: Vec<Dimensions>,
    pub formats: Vec<(Dimensions, Format)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Shows 0.05 as `5%`.
    Percent,
    /// Shows 5 as `5%` or `5 h`.
    Labelled(Units),
    /// Shows a time with its seconds and no date, as `0:02:30`. It starts again at `most_days`.
    Stopwatch { most_days: f64 },
}

impl Format {
    /// From a code such as `0.0%` or `0.0" h"`. What is in quotes or after a backslash is only a label.
    pub fn of_code(code: &str) -> Option<Self> {
        match code.to_ascii_lowercase().replace(['\\', '"'], "").trim_end_matches(['.', '0', ';', '@']) {
            "h:mm:ss" | "hh:mm:ss" => return Some(Self::Stopwatch { most_days: 1.0 }),
            "m:ss" | "mm:ss" => return Some(Self::Stopwatch { most_days: 1.0 / 24.0 }),
            _ => {}
        }
        let (mut label, mut in_quotes, mut letters) = (String::new(), false, code.chars());
        while let Some(letter) = letters.next() {
            match letter {
                '"' => in_quotes = !in_quotes,
                _ if in_quotes => label.push(letter),
                '\\' => label.extend(letters.next()),
                // These two pad with the next letter, and do not show it.
                '_' | '*' => _ = letters.next(),
                '%' => return Some(Self::Percent),
                '‰' => label.push(letter),
                ';' => break,
                _ => {}
            }
        }
        Units::of_format(&label).map(Self::Labelled)
    }
}

pub fn one_cell(row: u32, column: u32) -> Dimensions {
    Dimensions { start: (row, column), end: (row, column) }
}
