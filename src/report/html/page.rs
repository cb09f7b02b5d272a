//! The frame of every page, and a document's blocks as HTML.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::lines::dash_rules;
use super::pictures::{board, figure, heat_map, legend, share_a_legend};
use super::text::{prose, sentence, table};
use super::{map, timeline};
use crate::report::VERSION;
use crate::report::chart::Chart;
use crate::report::document::{Block, PageBlock};
use crate::words::one_line;

/// What comes before the first section is the page's header.
pub fn render(document: &[Block]) -> String {
    let header = document.iter().take_while(|block| !matches!(block, Block::OnPage(PageBlock::Section { .. })));
    let (opening, sections) = document.split_at(header.count());
    let sections = sections.iter().filter_map(|block| match block {
        Block::OnPage(PageBlock::Section { title, body }) if !body.is_empty() => Some((title, body)),
        _ => None,
    });
    let sections: Vec<_> = sections.collect();
    let title =
        opening.iter().find_map(|block| if let Block::Title(title) = block { Some(one_line(title)) } else { None });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title.unwrap_or_default()) }
                style { (PreEscaped(style())) }
            }
            body {
                header { (blocks(opening)) }
                @if sections.len() > 2 {
                    nav { @for (place, (title, _)) in sections.iter().enumerate() { a href={ "#part" (place) } { (title) } } }
                }
                main {
                    @for (place, (title, body)) in sections.iter().enumerate() {
                        section id={ "part" (place) } { h2 { (title) } (blocks(body)) }
                    }
                }
                footer { "Made by " (VERSION) "." }
            }
        }
    };
    page.into_string() + "\n"
}

pub fn style() -> String {
    [include_str!("style.css"), include_str!("map/style.css"), &dash_rules()].concat()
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
                Block::OnPage(block) => (page_block(block)),
            }
        }
    }
}

fn page_block(block: &PageBlock) -> Markup {
    html! {
        @match block {
            PageBlock::Section { title, body } => { h3 { (title) } (blocks(body)) },
            PageBlock::Folded { title, body, open } => details open[*open] { summary { (title) } (blocks(body)) },
            PageBlock::Abreast { blocks, small } => (abreast(blocks, *small)),
            PageBlock::Stacked(body) => div.stacked { (blocks(body)) },
            PageBlock::Chart(chart) => (figure(chart, legend(&[chart]), false)),
            PageBlock::Board(squares) => (board(squares)),
            PageBlock::HeatMap(map) => (heat_map(map)),
            PageBlock::Map(economy) => (map::render(economy)),
            PageBlock::Timeline(lanes) => (timeline::render(lanes)),
            PageBlock::Sentences(sentences) => ul { @for words in sentences { li { (sentence(words)) } } },
            PageBlock::Values(values) => dl.inputs { @for (key, value) in values { div { dt { (key) } dd { (value) } } } },
        }
    }
}

fn as_chart(block: &Block) -> Option<&Chart> {
    if let Block::OnPage(PageBlock::Chart(chart)) = block { Some(chart) } else { None }
}

/// A legend that all the charts share is drawn once, above them.
fn abreast(document: &[Block], small: bool) -> Markup {
    let charts: Vec<&Chart> = document.iter().filter_map(as_chart).collect();
    let has_words_beside = document.iter().any(|block| matches!(block, Block::OnPage(PageBlock::Stacked(_))));
    let is_shared = share_a_legend(&charts) && !has_words_beside;
    html! {
        @if is_shared { (legend(&charts)) }
        div.figures.small[small] { @for block in document {
            @match as_chart(block) {
                Some(chart) => (figure(chart, if is_shared { html! {} } else { legend(&[chart]) }, small)),
                None => (blocks(std::slice::from_ref(block))),
            }
        } }
    }
}
