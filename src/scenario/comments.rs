//! What a designer wrote beside a value, for whoever changes it.

use super::Origin;

impl Origin {
    /// The comment at the end of this place's line, or else those on the lines just above it.
    pub fn comment(&self) -> Option<String> {
        let Self::Text(source, span) = self else { return None };
        let (_, line) = source.line_at(span.start.min(source.text.len()));
        let above = source.text[..line.start].lines().rev().map_while(|line| line.trim().strip_prefix('#'));
        let lines: Vec<&str> = at_the_end_of(&source.text[line]).map_or_else(|| above.collect(), |own| vec![own]);
        let words: Vec<&str> = lines.iter().rev().flat_map(|line| line.split_whitespace()).collect();
        (source.is_file && !words.is_empty()).then(|| words.join(" "))
    }
}

fn at_the_end_of(line: &str) -> Option<&str> {
    let (mut letters, mut quote) = (line.char_indices(), None);
    while let Some((at, letter)) = letters.next() {
        match (letter, quote) {
            ('#', None) => return Some(&line[at + 1..]),
            ('"' | '\'', None) => quote = Some(letter),
            ('\\', Some('"')) => _ = letters.next(),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
    }
    None
}
