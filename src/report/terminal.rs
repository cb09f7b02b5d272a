//! Lays a document out for a terminal. `anstream` strips the colours where they are not wanted.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, Tone};
use super::document::{Block, Table};
use crate::screen::{table_width, text_width};
use crate::words::one_line;

const GAP: usize = 2;
/// Labels are wrapped before they leave the numbers less than this.
const ROOM_FOR_NUMBERS: usize = 40;

pub const BOLD: Style = Style::new().bold();

pub fn render(document: &[Block]) -> String {
    let mut out = String::new();
    for (place, block) in document.iter().enumerate() {
        let follows_table = place > 0 && matches!(document[place - 1], Block::Table(_) | Block::Note(_));
        if place > 0 && (matches!(block, Block::Heading(_)) || follows_table && matches!(block, Block::Table(_))) {
            out.push('\n');
        }
        out += &match block {
            Block::Title(text) | Block::Heading(text) => styled(BOLD, &wrap(text, "", "")),
            Block::Text(text) => wrap(text, "", ""),
            Block::Note(text) => styled(Style::new().dimmed(), &wrap(text, "", "")),
            Block::Alert(text) => styled(colour(Tone::Doubtful), &wrap(text, "! ", "  ")),
            Block::List(items) => items.iter().map(|item| wrap(item, "- ", "  ")).collect::<Vec<_>>().join("\n"),
            Block::Command(text) => command(text),
            Block::Table(table) => in_parts(table),
            Block::OnPage(_) => continue,
        };
        out.push('\n');
    }
    out
}

pub fn wrap(text: &str, first: &str, later: &str) -> String {
    let options = textwrap::Options::new(text_width()).initial_indent(first).subsequent_indent(later);
    textwrap::fill(&one_line(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// On one line however long, since each shell has its own way to continue one.
pub fn command(text: &str) -> String {
    format!("  {}", one_line(text))
}

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Doubtful => AnsiColor::Yellow.on_default(),
        Tone::Bad => AnsiColor::Red.on_default().bold(),
    }
}

/// A table that is too wide is cut into several, each with the labels and some of the numbers.
fn in_parts(table: &Table) -> String {
    let cells =
        |column: usize| table.rows.iter().filter_map(move |row| row.get(column)).map(|cell| cell.to_string().width());
    let widths: Vec<usize> = table
        .header
        .iter()
        .enumerate()
        .map(|(column, title)| {
            cells(column)
                .chain(title.split_inclusive(":\n").map(|line| line.trim_end_matches('\n').width()))
                .fold(0, usize::max)
                + GAP
        })
        .collect();
    let room = table_width().saturating_sub(widths[..table.labels].iter().sum()).max(ROOM_FOR_NUMBERS) + GAP;
    let mut parts: Vec<Vec<usize>> = vec![Vec::new()];
    for column in table.labels..widths.len() {
        match parts.last_mut() {
            Some(part)
                if part.is_empty()
                    || part.iter().chain([&column]).map(|&column| widths[column]).sum::<usize>() <= room =>
            {
                part.push(column)
            }
            _ => parts.push(vec![column]),
        }
    }
    let part = |numbers: &Vec<usize>| {
        draw(table, &(0..table.labels).chain(numbers.iter().copied()).collect::<Vec<_>>(), &widths)
    };
    parts.iter().map(part).collect::<Vec<_>>().join("\n\n")
}

fn draw(table: &Table, columns: &[usize], widths: &[usize]) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    drawn.set_content_arrangement(ContentArrangement::Dynamic).set_width(table_width() as u16);
    drawn.set_header(
        columns.iter().map(|&column| table.header[column].split(":\n").map(one_line).collect::<Vec<_>>().join(":\n")),
    );
    let text =
        |row: &[Cell], column: usize| row.get(column).map(|cell| one_line(&cell.to_string())).unwrap_or_default();
    drawn.add_rows(table.rows.iter().map(|row| columns.iter().map(|&column| text(row, column)).collect::<Vec<_>>()));
    for (place, (drawn, &column)) in drawn.column_iter_mut().zip(columns).enumerate() {
        drawn.set_padding((if place == 0 { 0 } else { GAP as u16 }, 0));
        if column >= table.labels {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
        if column >= table.labels && widths[column] <= ROOM_FOR_NUMBERS {
            drawn.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    // Colour comes after the layout, which would count its codes as letters.
    let toned = table.rows.iter().flatten().filter(|cell| cell.tone != Tone::Plain);
    let tones: FxHashMap<String, Tone> = toned.rev().map(|cell| (cell.to_string(), cell.tone)).collect();
    let paint = |word: &str| tones.get(word).map_or(word.into(), |&tone| styled(colour(tone), word));
    drawn
        .trim_fmt()
        .lines()
        .map(|line| line.split(' ').map(paint).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
}
