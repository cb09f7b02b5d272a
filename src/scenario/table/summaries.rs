//! Finds rows that sum up the others, such as `Total` and `Average`, and would be played as one of them.

use super::block::Block;
use super::declaration::{Declaration, Rows};
use super::lists::number_in_label;
use crate::scenario::sheet::{Row, Sheet, is_among, words_of};
use crate::scenario::{Diagnostic, Warning};

const TOTALS: &str = "total totals subtotal sum overall summe gesamt insgesamt somme totale totaal suma soma razem \
                      celkem toplam итого всего сумма 合計 合计 总计 小計 합계 σ";
const AVERAGES: &str = "average avg mean median durchschnitt mittelwert moyenne promedio média średnia průměr ortalama \
                        среднее 平均 평균";
const EXTREMES: &str = "min minimum max maximum";
/// In one table. Each is held against all the other rows.
const MOST_CANDIDATES: usize = 50;

/// Whether a label is only a word such as `Total` or `Average`.
pub fn says_total(label: &str) -> bool {
    let mut words = words_of(label);
    words.retain(|word| !["grand", "sub"].contains(&word.as_str()));
    matches!(&words[..], [word] if is_among(TOTALS, word) || is_among(AVERAGES, word))
}

/// Each with the label of its row.
pub fn doubts(table: &Declaration, sheet: &Sheet, blocks: &[Block]) -> Vec<(String, Diagnostic)> {
    let is_summary_word = |word: &String| [TOTALS, AVERAGES, EXTREMES].iter().any(|list| is_among(list, word));
    let mut found = Vec::new();
    // A constant or the like does nothing until it is named.
    if matches!(table.rows, Rows::Things(_)) && table.takes_any_heading() {
        return found;
    }
    for block in blocks {
        let Some(column) = block.columns.name else { continue };
        let labels: Vec<_> = block.entries.iter().map(|row| block.columns.label(row).unwrap_or_default()).collect();
        let has_word: Vec<_> = labels.iter().map(|label| words_of(label).iter().any(is_summary_word)).collect();
        let survey = Survey { table, block, labels: &labels, has_word: &has_word };
        let candidates = (0..labels.len()).filter(|&place| has_word[place] || place + 1 == labels.len());
        for place in candidates.take(MOST_CANDIDATES).filter(|&place| survey.is_summary(place)) {
            let (label, key) = (&labels[place], table.into.join("."));
            let row = if label.is_empty() { "this row".into() } else { format!("the row `{label}`") };
            let message = format!("{row} can mean one more entry of `{key}`, or a summary of the other rows");
            let entry = match table.rows {
                Rows::Things(noun) => format!("for a {noun}, add its name under [{key}] in the scenario"),
                _ => "for an entry, give it a name or a number like the others".into(),
            };
            let doubt = Diagnostic::doubt(Warning::SummaryRow, &sheet.origin(block.entries[place], column), message);
            found.push((label.clone(), doubt.help(format!("for a summary, start the row with #; {entry}"))));
        }
    }
    found
}

struct Survey<'a> {
    table: &'a Declaration,
    block: &'a Block<'a>,
    labels: &'a [String],
    /// Whether each label has a word such as `total` in it.
    has_word: &'a [bool],
}

impl Survey<'_> {
    fn is_summary(&self, place: usize) -> bool {
        let (mut words, label) = (words_of(&self.labels[place]), &self.labels[place]);
        words.retain(|word| !["grand", "sub"].contains(&word.as_str()));
        let says = |list| words.iter().any(|word| is_among(list, word));
        let others = || self.labels.iter().zip(self.has_word).filter(|(_, has_word)| !**has_word);
        let numbered = others().filter(|(label, _)| number_in_label(label).is_some()).count();
        let breaks_the_count =
            self.table.rows == Rows::Items && 2 * numbered > others().count() && number_in_label(label).is_none();

        if !self.has_word[place] {
            // With no word to go by, the numbers must be beyond coincidence. Loot of 30, 20 and 50 is not.
            let (rows, columns) = (place, self.numbers_in(self.block.entries[place]).count());
            let is_telling =
                number_in_label(label).is_none() && self.table.rows != Rows::Values && rows >= 3 && columns >= 2;
            return (breaks_the_count && rows >= 2 || is_telling) && self.matches(place, 0..place, &[sum]);
        }
        // `Average` between `Easy` and `Hard` is a thing, and so is the average player.
        let is_at_an_edge =
            [&self.has_word[..place], &self.has_word[place..]].iter().any(|side| !side.contains(&false));
        let is_plain_average = says(AVERAGES) && is_at_an_edge && self.table.into[0] != "policies";
        if (words.len() == 1 || breaks_the_count) && (says(TOTALS) || is_plain_average) {
            return self.table.rows != Rows::Values || self.matches(place, 0..self.labels.len(), &[sum, mean]);
        }
        let statistics: &[Statistic] = match (says(TOTALS), says(AVERAGES)) {
            (true, _) => &[sum],
            (_, true) => &[mean],
            _ if words.len() == 1 => &[least, greatest],
            _ => &[],
        };
        let group = self.has_word[..place].iter().rposition(|&has_word| has_word).unwrap_or(0);
        [0..self.labels.len(), group..place].into_iter().any(|rows| self.matches(place, rows, statistics))
    }

    /// With their columns.
    fn numbers_in(&self, row: &Row) -> impl Iterator<Item = (usize, f64)> {
        let read = row.cells.iter().filter(|(column, _)| self.block.columns.key(*column).is_some());
        read.filter_map(|(column, cell)| Some((*column, cell.plain_number().filter(|&number| number != 0.0)?)))
    }

    /// Whether each number of the row is one of these statistics of its column, over some of the other rows.
    fn matches(&self, place: usize, rows: std::ops::Range<usize>, statistics: &[Statistic]) -> bool {
        let rows: Vec<&Row> =
            rows.filter(|&other| !self.has_word[other]).map(|other| self.block.entries[other]).collect();
        let (mut numbers, mut varies) = (self.numbers_in(self.block.entries[place]), false);
        let all_match = numbers.all(|(column, number)| {
            let others: Vec<f64> = rows.iter().filter_map(|row| row.get(column)?.plain_number()).collect();
            varies |= others.iter().any(|&other| other != number);
            // A mean is often shown rounded.
            let is_near =
                |value: f64| (value - number).abs() <= if value.fract() == 0.0 { 0.0 } else { 0.02 * value.abs() };
            !others.is_empty() && statistics.iter().any(|statistic| is_near(statistic(&others)))
        });
        all_match && varies
    }
}

type Statistic = fn(&[f64]) -> f64;

fn sum(numbers: &[f64]) -> f64 {
    numbers.iter().sum()
}

fn mean(numbers: &[f64]) -> f64 {
    sum(numbers) / numbers.len() as f64
}

fn least(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::INFINITY, f64::min)
}

fn greatest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}
