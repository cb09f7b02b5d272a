//! Drops the row that tells a game's own loader each column's type, as `String,int,int` does.

use super::cells::{Cell, Row};
use super::heading::is_among;

/// Nothing in a game is called this.
const ONLY_TYPES: &str = "int uint integer float bool boolean str fstring fname ftext varchar i u f ulong ushort sbyte";
const ALSO_WORDS: &str = "string text number num long short double byte decimal real char enum list array map dict \
                          json object name date datetime time table vector";
/// Rows of notes or of flags may stand between the headings and the types, and go with them.
const FURTHEST: usize = 3;

/// `rows` start with the headings.
pub fn drop_from(rows: &mut Vec<Row>) {
    let has_no_number = |row: &Row| row.cells.iter().all(is_no_number);
    let mut below = rows.iter().enumerate().skip(1).take(FURTHEST).take_while(|(_, row)| has_no_number(row));
    if let Some((place, _)) = below.find(|(_, row)| is_type_row(row)) {
        rows.drain(1..=place);
    }
}

/// Whether it can only be a row of types, unlike the headings `Name,Str,Int`.
pub fn is_no_header(row: &Row) -> bool {
    let texts = || row.cells.iter().filter_map(|(_, cell)| cell.text());
    let repeats = || texts().zip(1..).take(100).any(|(text, next)| texts().skip(next).any(|other| other == text));
    is_type_row(row) && row.cells.iter().all(is_no_number) && (repeats() || says(row, "string"))
}

fn is_no_number((_, cell): &(usize, Cell)) -> bool {
    cell.plain_number().is_none()
}

fn says(row: &Row, word: &str) -> bool {
    row.cells.iter().any(|(_, cell)| cell.text().is_some_and(|text| text.eq_ignore_ascii_case(word)))
}

#[derive(PartialEq)]
enum Word {
    OnlyAType,
    MaybeAType,
}

/// A game's own types, such as `ERarity`, may be among them.
fn is_type_row(row: &Row) -> bool {
    let types: Vec<Word> = row.cells.iter().filter_map(|(_, cell)| type_in(cell)).collect();
    if types.contains(&Word::OnlyAType) {
        types.len() == row.cells.len() || types.len() > 1 && 2 * types.len() >= row.cells.len()
    } else {
        types.len() == row.cells.len() && types.len() > 1 && (says(row, "string") || says(row, "number"))
    }
}

/// Such as `int`, `Int32`, `float?`, `int[]` or `list<int>`.
fn type_in(cell: &Cell) -> Option<Word> {
    let text = cell.text().filter(|text| text.len() < 60)?.to_ascii_lowercase();
    let sized = text.split(['[', '<', '(', '?', '!']).next()?;
    let word = ["8", "16", "32", "64"].iter().find_map(|bits| sized.strip_suffix(bits));
    let word = word.or(Some(sized).filter(|word| word.len() > 1))?;
    let maybe = is_among(ALSO_WORDS, word).then_some(Word::MaybeAType);
    is_among(ONLY_TYPES, word).then_some(Word::OnlyAType).or(maybe)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(lines: &[&str]) -> Vec<usize> {
        let cells =
            |line: &str| line.split(',').enumerate().filter_map(|(at, it)| Some((at, Cell::of_text(it)?))).collect();
        let mut rows =
            lines.iter().zip(1..).map(|(line, number)| Row { number, cells: cells(line), width: 0 }).collect();
        drop_from(&mut rows);
        rows.iter().map(|row| row.number).collect()
    }

    #[test]
    fn types_are_dropped_below_the_headings() {
        for types in ["String,int,int", "string,number,number", "FName,ERarity,Int32", ",u8,float[]"] {
            assert_eq!(kept(&["Name,A,B", types, "cave,1,2"]), [1, 3], "{types}");
        }
        assert_eq!(kept(&["Name,A", "Its name,How long", "string,int", "cave,1"]), [1, 4]);
        assert_eq!(kept(&["Name,Str,Int", "string,int,int", "cave,1,2"]), [1, 3]);
    }

    #[test]
    fn a_thing_that_is_called_like_a_type_stays() {
        for thing in ["String,1,2", "String,,", "Map,Long,Short", "Wand,Int,Magic", "Str,Int,3"] {
            assert_eq!(kept(&["Name,Text,Number", thing, "cave,1,2"]), [1, 2, 3], "{thing}");
        }
    }
}
