//! Splits an expression or a policy line into tokens.

use std::ops::Range;

use crate::scenario::names::{continues_name, is_blank, narrow, normal};
use crate::scenario::numbers::{THOUSANDS_HELP, looks_like_thousands, number_in};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    /// In normal form, with its dots.
    Word(String),
    /// Without its quotes.
    Text(String),
    Sign(&'static str),
    End,
}

pub type Span = Range<usize>;

/// A mistake at some bytes of the text.
#[derive(Debug)]
pub struct ParseError {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

impl ParseError {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Each way to write a sign, longest first, and the sign that it stands for.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 28] = [
    ("<=", "<="), (">=", ">="), ("==", "=="), ("!=", "!="), ("<>", "!="), ("≤", "<="), ("≥", ">="), ("≠", "!="),
    ("+=", "+="), ("-=", "-="), ("−=", "-="), ("..", ".."), ("–", ".."), ("=", "="), ("<", "<"), (">", ">"), ("+", "+"),
    ("-", "-"), ("−", "-"), ("*", "*"), ("×", "*"), ("/", "/"), ("^", "^"), ("(", "("), (")", ")"), ("[", "["),
    ("]", "]"), (",", ","),
];
/// Each kind of quote, as keyboards and word processors make it.
const QUOTES: [&str; 2] = ["'‘’", "\"“”„"];
/// The words that can follow a number. Any other operand after a `%` means that a remainder was wanted.
const AFTER_A_NUMBER: [&str; 9] = ["and", "or", "if", "times", "up", "to", "keep", "max", "for"];

/// The last token is always `End`.
pub fn tokens(text: &str) -> Result<Vec<(Token, Span)>, ParseError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start_matches(is_blank);
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) = if first.is_alphabetic() {
            let word = &rest[..rest.find(|letter| !continues_name(letter) && letter != '.').unwrap_or(rest.len())];
            (Token::Word(normal(word)), word.len())
        } else if is_digit(first) || first == '.' && !rest.starts_with("..") {
            let digits = number_at(rest);
            if looks_like_thousands(digits) {
                return Err(ParseError::new(start..start + digits.len(), format!("`{digits}` is ambiguous"))
                    .help(THOUSANDS_HELP));
            }

            let mistake = || {
                let error = ParseError::new(start..start + digits.len(), format!("`{digits}` is not a number"));
                let is_a_time =
                    ["s", "m", "min", "h", "d"].contains(&digits.trim_start_matches(|it| is_digit(it) || it == '.'));
                if is_a_time {
                    error.help("here a time is plain minutes: write 120 or \"2 * 60\" for two hours")
                } else {
                    error
                }
            };
            (Token::Number(number_in(digits).ok_or_else(mistake)?), digits.len())
        } else if let Some(closers) = QUOTES.iter().find(|quotes| quotes.contains(first)) {
            let (inside, length) = in_quotes(rest, closers)
                .ok_or_else(|| ParseError::new(start..text.len(), "a quote is never closed"))?;
            (Token::Text(inside.into()), length)
        } else {
            let found = SIGNS.iter().find(|(written, _)| rest.starts_with(written));
            let (written, sign) = found.ok_or_else(|| stray(first, start))?;
            (Token::Sign(sign), written.len())
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start_matches(is_blank);
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// The text between the quotes, and the length with them. The apostrophe in `'Miner's Lamp'` closes nothing.
fn in_quotes<'a>(text: &'a str, closers: &str) -> Option<(&'a str, usize)> {
    let opening = text.chars().next()?.len_utf8();
    let ends = text.char_indices().skip(1).filter(|&(_, letter)| closers.contains(letter));
    let (at, end) = ends
        .map(|(at, quote)| (at, at + quote.len_utf8()))
        .find(|&(_, end)| !text[end..].starts_with(continues_name))?;
    Some((&text[opening..at], end))
}

fn is_digit(letter: char) -> bool {
    matches!(letter, '0'..='9' | '０'..='９')
}

/// With its `%`. Takes trailing letters too, so that `5k` is refused whole.
fn number_at(text: &str) -> &str {
    let mut previous = ' ';
    let is_past = |letter: char| {
        let is_exponent_sign =
            matches!(std::mem::replace(&mut previous, letter), 'e' | 'E') && matches!(letter, '+' | '-');
        !(letter.is_alphanumeric() || matches!(letter, '.' | '．' | '_') || is_exponent_sign)
    };
    let digits = &text[..text.find(is_past).unwrap_or(text.len())];
    let digits = digits.split("..").next().unwrap_or(digits);
    let Some(after) = text[digits.len()..].trim_start_matches(is_blank).strip_prefix(['%', '％']) else {
        return digits;
    };
    let next = after.trim_start_matches(is_blank);
    let word = narrow(&next[..next.find(|letter| !continues_name(letter)).unwrap_or(next.len())]).to_lowercase();
    let is_a_remainder = next.starts_with('(') || !word.is_empty() && !AFTER_A_NUMBER.contains(&word.as_str());
    if is_a_remainder { digits } else { &text[..text.len() - after.len()] }
}

fn stray(letter: char, at: usize) -> ParseError {
    let help = match letter {
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`, or `!=` for \"is not equal to\"",
        '%' | '％' => "`%` goes only after a number, as in 15%. For a remainder, write `mod(a, b)`",
        ';' => "separate the parts of a function with a comma, and give each effect a line of its own",
        _ => "an expression has names, numbers, + - * / ^ ( ), comparisons, `and`, `or` and `not`",
    };
    ParseError::new(at..at + letter.len_utf8(), format!("unexpected `{letter}`")).help(help)
}
