//! The frame of every page, and a document's blocks as HTML.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::dash_rules;
use crate::report::VERSION;
use crate::report::document::{Block, Cell, Table, Tone, stretches};
use crate::words::one_line;

/// A part of a page, with a link to it at the top.
pub struct Section {
    pub title: String,
    pub body: Markup,
}

impl Section {
    pub fn new(title: impl Into<String>, body: Markup) -> Self {
        Self { title: title.into(), body }
    }
}

/// Sections without a body are left out.
pub fn page(opening: &[Block], sections: impl IntoIterator<Item = Section>) -> String {
    let sections: Vec<Section> = sections.into_iter().filter(|section| !section.body.0.is_empty()).collect();
    let title =
        opening.iter().find_map(|block| if let Block::Title(title) = block { Some(one_line(title)) } else { None });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title.unwrap_or_default()) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(dash_rules())) }
            }
            body {
                header { (blocks(opening)) }
                @if sections.len() > 2 {
                    nav { @for (place, section) in sections.iter().enumerate() { a href={ "#part" (place) } { (section.title) } } }
                }
                main {
                    @for (place, section) in sections.iter().enumerate() {
                        section id={ "part" (place) } { h2 { (section.title) } (section.body) }
                    }
                }
                footer { "Made by " (VERSION) "." }
            }
        }
    };
    page.into_string() + "\n"
}

pub fn blocks(document: &[Block]) -> Markup {
    html! {
        @for block in document {
            @match block {
                Block::Title(text) => h1 { (one_line(text)) },
                Block::Heading(text) => h3 { (one_line(text)) },
                Block::Text(text) => p { (prose(text)) },
                Block::Note(text) => p.note { (prose(text)) },
                Block::Alert(text) => p.alert { (prose(text)) },
                Block::List(items) => ul { @for item in items { li { (prose(item)) } } },
                Block::Command(text) => pre { (one_line(text)) },
                Block::Table(rows) => (table(rows)),
            }
        }
    }
}

pub fn prose(text: &str) -> Markup {
    html! { @for (stretch, is_code) in stretches(&one_line(text)) { @if is_code { code { (stretch) } } @else { (stretch) } } }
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
            span class=[class] data-policy=[policy] data-metric=[metric] { (one_line(&cell.to_string())) }
        } @else {
            (breakable(&cell.to_string()))
        }
    }
}

/// A long name may be wrapped after its dots and underscores, and nowhere else.
pub fn breakable(text: &str) -> Markup {
    let text = one_line(text);
    let is_a_long_name = text.len() > 10 && text.starts_with(char::is_alphabetic) && text.contains(['.', '_']);
    html! { @if is_a_long_name { span title=(text) { @for part in text.split_inclusive(['.', '_']) { (part) wbr; } } } @else { (text) } }
}

/// A part with a heading. Where a page has many such, each folds away.
pub fn part(title: &str, folded: bool, body: Markup) -> Markup {
    html! { @if folded { details { summary { (title) } (body) } } @else { h3 { (title) } (body) } }
}
