//! Lays a document out as GitHub Markdown, for a job summary or a pull request comment.

use super::document::{Block, Table, stretches};
use crate::words::one_line;

pub fn render(document: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Title(text) => format!("## {}", literal(text)),
        Block::Heading(text) => format!("### {}", literal(text)),
        Block::Text(text) | Block::Note(text) => with_code(text),
        Block::Alert(text) => format!("> {}", with_code(text)),
        Block::List(items) => items.iter().map(|item| format!("- {}", with_code(item))).collect::<Vec<_>>().join("\n"),
        Block::Command(text) => format!("    {}", one_line(text)),
        Block::Table(table) => self::table(table),
    };
    document.iter().map(block).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let header = table.header.iter().map(|title| literal(title)).collect();
    let rule =
        (0..table.header.len()).map(|column| if column < table.labels { "---" } else { "---:" }.into()).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| literal(&cell.text)).collect());
    [header, rule].into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n")
}

fn with_code(text: &str) -> String {
    let stretch = |(stretch, is_code): (&str, bool)| {
        if is_code && !stretch.is_empty() { format!("`{}`", one_line(stretch)) } else { literal(stretch) }
    };
    stretches(text).map(stretch).collect()
}

/// Escapes whatever could be read as markup, a link or a mention. An underscore inside a word is none of those.
fn literal(text: &str) -> String {
    let letters: Vec<char> = one_line(text).chars().collect();
    let escaped = |(at, &letter): (usize, &char)| {
        let (before, after) = (&letters[..at], letters.get(at + 1));
        match letter {
            '<' => "&lt;".into(),
            '>' => "&gt;".into(),
            '&' => "&amp;".into(),
            '@' => "@\u{2060}".into(),
            '_' if before.last().zip(after).is_some_and(|(a, b)| a.is_alphanumeric() && b.is_alphanumeric()) => {
                "_".into()
            }
            ':' if after == Some(&'/') => "\\:".into(),
            '.' if before.ends_with(&['w'; 3]) => "\\.".into(),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => format!("\\{letter}"),
            _ => letter.to_string(),
        }
    };
    letters.iter().enumerate().map(escaped).collect()
}
