//! A family's thing as one table or chart, with a row for each member.

use super::axis::{Axis, Numbers};
use super::cell::{Cell, Content};
use super::chart::{Chart, Row};
use super::document::{Block, Document, PageBlock, Table};
use super::excerpt::shortened;
use super::pages::policy_legend;
use super::{PolicyResults, RunReport};
use crate::model::{Group, Metric, Named};
use crate::words::{Number, some_of, whole};

pub const IN_A_SUMMARY: usize = 12;
pub const IN_A_CHART: usize = 30;
pub const ON_A_PAGE: usize = 120;
/// For all the families in one section together.
const MOST_ROWS: usize = 1_200;
/// No table of a summary is this long, and only a page can fold one.
const UNFOLDED: usize = 32;
const MOST_IN_A_SENTENCE: usize = 8;

/// The things that stand alone.
pub fn lone<I: Named>(groups: &[Group<I>]) -> Vec<I> {
    groups.iter().filter_map(Group::lone).collect()
}

pub fn families<'a, 'g, I: Named>(groups: &'a [Group<'g, I>]) -> impl Iterator<Item = &'a Group<'g, I>> + Clone {
    groups.iter().filter(|group| group.lone().is_none())
}

/// Fewer than `most` where many families share a section.
pub fn rows_for_each<I: Named>(groups: &[Group<I>], most: usize) -> usize {
    (MOST_ROWS / families(groups).count().max(1)).max(IN_A_SUMMARY).min(most)
}

/// Such as `draw, by hero`.
pub fn title<I: Named>(group: &Group<I>) -> String {
    format!("{}, by {}", group.name(), group.family())
}

/// For a sum over the members, such as `draw, 60 together`.
pub fn together<I: Named>(name: String, group: &Group<I>) -> String {
    if group.lone().is_some() { name } else { format!("{name}, {} together", whole(group.ids.len() as u64)) }
}

/// For a sentence, such as `first.draw (Aria, Bram and 6 more)`.
pub fn in_words<I: Named>(group: &Group<I>) -> String {
    if group.lone().is_some() {
        return group.name();
    }
    format!("{} ({})", group.name(), some_of(group.ids.iter().map(|&id| group.member(id)), MOST_IN_A_SENTENCE, "and"))
}

/// The members that get a row each, and the rest, which are never just one.
pub fn split<'a, I>(group: &'a Group<I>, most: usize) -> (&'a [I], &'a [I]) {
    group.ids.split_at(if group.ids.len() > most + 1 { most } else { group.ids.len() })
}

/// Such as `Moss to Yara (12 more)`.
fn stretch<I: Named>(group: &Group<I>, rest: &[I]) -> Option<String> {
    let [first, last] = [rest.first()?, rest.last()?].map(|&id| shortened(group.member(id)));
    Some(format!("{first} to {last} ({} more)", whole(rest.len() as u64)))
}

/// Names the members that are left out. `file` has them.
pub fn left_out<I: Named>(group: &Group<I>, rest: &[I], file: &str) -> Option<Block> {
    let rest = if let [only] = rest { shortened(group.member(*only)) } else { stretch(group, rest)? };
    Some(Block::Note(format!("Not shown: {rest}. See {file}.")))
}

/// The headings of these numbers under each policy, one policy after another.
pub fn columns(report: RunReport, numbers: &[&str]) -> Vec<String> {
    let has_several = report.policies().nth(1).is_some();
    let title = |policy: &str, number: &str| match (numbers.len() > 1, has_several) {
        (true, true) => format!("{policy}:\n{number}"),
        (true, false) => number.into(),
        (false, _) => policy.into(),
    };
    report.policies().flat_map(|policy| numbers.iter().map(move |number| title(policy.name, number))).collect()
}

/// The cells that go under [`columns`].
pub fn by_policy<const N: usize>(report: RunReport, cells: impl Fn(PolicyResults) -> [Cell; N]) -> Vec<Cell> {
    report.policies().flat_map(cells).collect()
}

/// Past `most`, one row has the range of each column.
pub fn table<I: Named>(group: &Group<I>, most: usize, columns: Vec<String>, cells: impl Fn(I) -> Vec<Cell>) -> Table {
    let ((shown, rest), mut table) = (split(group, most), Table::new([title(group)], &columns));
    shown.iter().for_each(|&id| table.add([shortened(group.member(id))], cells(id)));
    if let Some(label) = stretch(group, rest) {
        let mut ranges = vec![Range::default(); columns.len()];
        for &id in rest {
            ranges.iter_mut().zip(cells(id)).for_each(|(range, cell)| range.take_in(cell));
        }
        table.add([label], ranges.into_iter().map(Range::into_cell));
    }
    table
}

/// Explains the last row of a [`table`] that was cut.
pub fn range_note<I: Named>(groups: &[Group<I>], most: usize, file: &str) -> Option<Block> {
    let note = format!("A row for several members runs from their least to their greatest. {file} has each.");
    groups.iter().any(|group| !split(group, most).1.is_empty()).then_some(Block::Note(note))
}

#[derive(Clone, Default)]
struct Range {
    ends: Option<[Number; 2]>,
    /// Such as `never`, which comes after any number.
    word: Option<String>,
}

impl Range {
    fn take_in(&mut self, cell: Cell) {
        match cell.content {
            Content::Number(number) => {
                let [least, greatest] = self.ends.get_or_insert([number; 2]);
                *least = if number.value < least.value { number } else { *least };
                *greatest = if number.value > greatest.value { number } else { *greatest };
            }
            Content::Text(word) => self.word = Some(word),
            Content::Empty => {}
        }
    }

    fn into_cell(self) -> Cell {
        match (self.ends, self.word) {
            (Some([least, _]), Some(word)) => format!("{least} to {word}").into(),
            (Some([least, greatest]), None) if least.to_string() == greatest.to_string() => least.into(),
            (Some([least, greatest]), None) => format!("{least} to {greatest}").into(),
            (None, word) => word.map(Cell::from).unwrap_or_default(),
        }
    }
}

/// A long one folds away.
pub fn block(table: Table) -> Block {
    match table.rows.len() > UNFOLDED {
        true => {
            PageBlock::Folded { title: table.header[0].clone(), body: vec![Block::Table(table)], open: false }.into()
        }
        false => Block::Table(table),
    }
}

/// The table of the things that stand alone, then the families', then the notes. Those without rows are left out.
pub fn noted(tables: Vec<Table>, notes: impl IntoIterator<Item = Block>) -> Document {
    let tables = tables.into_iter().enumerate().filter(|(_, table)| !table.rows.is_empty());
    let tables: Document = tables.map(|(place, it)| if place == 0 { Block::Table(it) } else { block(it) }).collect();
    if tables.is_empty() { tables } else { tables.into_iter().chain(notes).collect() }
}

/// A bar for each policy and member. `unit` says what the metric is.
pub fn bars<I: Named>(report: RunReport, group: &Group<I>, unit: &str, metric: impl Fn(I) -> Metric) -> Chart {
    let ((shown, rest), legend) = (split(group, IN_A_CHART), policy_legend(report));
    let values = |id: I| report.policies().map(|policy| policy.results.value(metric(id))).collect::<Vec<_>>();
    let rows = shown.iter().map(|&id| Row::of_bars(&shortened(group.member(id)), &legend, values(id))).collect();
    let scale = Axis::around(unit, shown.iter().flat_map(|&id| values(id)).flatten(), Numbers::Any);
    let part = format!(": the first {} of {}", shown.len(), whole(group.ids.len() as u64));
    Chart::of_rows(title(group) + if rest.is_empty() { "" } else { &part }, scale, legend, rows)
}
