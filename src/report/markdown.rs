//! Lays a document out as GitHub Markdown, for a job summary or a pull request comment.

use super::VERSION;
use super::document::{Block, Table, stretches};
use crate::words::{counted, one_line, some_of};

/// GitHub takes this many characters in a comment. Bytes are counted, which are never fewer.
const LONGEST: usize = 65_536;
/// For the sentence that says what was left out.
const ROOM_TO_EXPLAIN: usize = 8_000;

/// `files` names the reports that have whatever does not fit.
pub fn render(document: &[Block], files: &str) -> String {
    let footer = format!("Made by {VERSION}.\n");
    let mut blocks: Vec<String> = document.iter().map(|block| lay_out(block) + "\n\n").collect();
    if blocks.iter().map(String::len).sum::<usize>() + footer.len() > LONGEST {
        let mut room = LONGEST - ROOM_TO_EXPLAIN;
        let whole = blocks.iter().map_while(|block| room.checked_sub(block.len()).map(|left| room = left)).count();
        // Of a table or a list, the lines that fit are still worth having.
        let start = blocks[whole].as_bytes()[..room].iter().rposition(|&byte| byte == b'\n');
        let start = start.map(|end| &blocks[whole][..end]).filter(|start| start.lines().count() > 2);
        let ending = start.map(|start| format!("{start}\n\n")).unwrap_or_default();
        blocks.truncate(whole);
        blocks.extend([ending, lay_out(&left_out(&document[whole..], files)) + "\n\n"]);
    }
    blocks.concat() + &footer
}

fn left_out(rest: &[Block], files: &str) -> Block {
    let headings = rest.iter().filter_map(|block| if let Block::Heading(title) = block { Some(title) } else { None });
    let section = |title: &String| format!("\"{}\"", title.chars().take(100).collect::<String>());
    let alerts = rest.iter().filter(|block| matches!(block, Block::Alert(_))).count();
    let parts = (!matches!(rest[0], Block::Heading(_))).then(|| "the rest of this section".into()).into_iter();
    let parts = some_of(parts.chain(headings.map(section)), 8, "and");
    let alerts = if alerts == 0 { String::new() } else { format!(", with {}", counted(alerts, "warning")) };
    Block::Alert(format!("Left out, to fit a GitHub comment: {parts}{alerts}. See {files}."))
}

fn lay_out(block: &Block) -> String {
    match block {
        Block::Title(text) => format!("## {}", literal(text)),
        Block::Heading(text) => format!("### {}", literal(text)),
        Block::Text(text) | Block::Note(text) => with_code(text),
        Block::Alert(text) => format!("> {}", with_code(text)),
        Block::List(items) => items.iter().map(|item| format!("- {}", with_code(item))).collect::<Vec<_>>().join("\n"),
        Block::Command(text) => format!("    {}", one_line(text)),
        Block::Table(table) => self::table(table),
        Block::OnPage(_) => String::new(),
    }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let header = table.header.iter().map(|title| literal(title)).collect();
    let rule =
        (0..table.header.len()).map(|column| if column < table.labels { "---" } else { "---:" }.into()).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| literal(&cell.to_string())).collect());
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
