//! Prose, cells and tables.

use maud::{Markup, html};

use crate::report::cell::{Cell, Tone};
use crate::report::document::{Table, stretches};
use crate::report::sentence::{Sentence, Span};
use crate::words::one_line;

pub fn prose(text: &str) -> Markup {
    html! { @for (stretch, is_code) in stretches(&one_line(text)) { @if is_code { code { (stretch) } } @else { (stretch) } } }
}

pub fn sentence(words: &Sentence) -> Markup {
    html! { @for span in &words.0 { @match span {
        Span::Text(text) => (prose(text)),
        Span::Cell(content) => (cell(content)),
        Span::Bold(words) => b { (sentence(words)) },
    } } }
}

pub fn table(table: &Table) -> Markup {
    let stacks = table.is_wordy();
    html! {
        div.scroll { table.stacks[stacks] {
            thead { tr { @for (column, title) in table.header.iter().enumerate() { th.number[column >= table.labels] { (breakable(title)) } } } }
            tbody { @for row in &table.rows { tr {
                @for ((column, content), title) in row.iter().enumerate().zip(&table.header) {
                    td.number[column >= table.labels] data-title=[stacks.then_some(title)] { (cell(content)) }
                }
            } } }
        } }
    }
}

/// A number from `metrics.csv` carries its policy and metric, so that it can be looked up there.
pub fn cell(cell: &Cell) -> Markup {
    let class = match cell.tone {
        Tone::Plain => None,
        Tone::Good => Some("good"),
        Tone::Doubtful => Some("doubtful"),
        Tone::Bad => Some("bad"),
    };
    let (policy, metric) = cell.source.as_ref().map(|(policy, metric)| (policy, metric)).unzip();
    html! {
        @if class.is_some() || policy.is_some() {
            span class=[class] data-policy=[policy] data-metric=[metric] { (one_line(&cell.content.to_string())) }
        } @else {
            (breakable(&cell.content.to_string()))
        }
        (cell.brackets())
    }
}

/// A long name may be wrapped after its dots and underscores, and nowhere else.
pub fn breakable(text: &str) -> Markup {
    let text = one_line(text);
    let is_a_long_name = text.len() > 10 && text.starts_with(char::is_alphabetic) && text.contains(['.', '_']);
    html! { @if is_a_long_name { span title=(text) { @for part in text.split_inclusive(['.', '_']) { (part) wbr; } } } @else { (text) } }
}
