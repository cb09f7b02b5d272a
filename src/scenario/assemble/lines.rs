//! What policy lines and effects share: a head, which may hold names and numbers, and then perhaps `if CONDITION`.

use index_vec::Idx;

use super::builder::Builder;
use super::catalogue::{Catalogue, Names};
use super::cursor::At;
use super::language::{ParseError, Parser, Span, Token};
use crate::model::*;
use crate::scenario::names::nearest;
use crate::scenario::{Origin, Problems};
use crate::words::readable;

/// The words that can follow a name in a line.
const CLAUSES: [&str; 6] = ["if", "keep", "max", "by", "up", "times"];

/// Reads a line up to its `if`. Its methods give `None` after reporting an unknown name.
pub struct LineReader<'a, 'p> {
    pub parser: &'a mut Parser<'p>,
    pub at: &'a At<'a>,
    pub root: &'a At<'a>,
    pub names: &'a Catalogue,
    pub layout: &'a Layout,
    pub problems: &'a mut Problems,
}

pub type Read<T> = Result<Option<T>, ParseError>;

impl Builder<'_> {
    pub(super) fn lines<T>(&mut self, list: &At, head: impl Fn(&mut LineReader) -> Read<T>) -> Vec<Line<T>> {
        let Self { scope, pool, problems, root, names, layout, .. } = self;
        let line = |at: At| {
            let (does, condition) = scope.parse(&at, pool, problems, |parser, problems| {
                let does = head(&mut LineReader { parser, at: &at, root, names, layout, problems })?;
                if parser.takes_word("if") {
                    return Ok((does, Some(parser.condition()?)));
                }
                if *parser.peek() == Token::End {
                    Ok((does, None))
                } else {
                    Err(parser.expected("`if` or the end of the line"))
                }
            })?;
            Some(Line { text: at.text()?.trim().into(), key: at.key, does: does?, condition })
        };
        list.listed().filter_map(line).collect()
    }
}

impl LineReader<'_, '_> {
    pub fn origin(&self, span: Span) -> Origin {
        self.at.origin.narrowed(self.parser.text, span)
    }

    pub fn name<I: Idx>(&mut self, names: &Names<I>, what: &str) -> Read<I> {
        if !matches!(self.parser.peek(), Token::Word(word) if word != "if") {
            return Err(self.parser.expected(what));
        }
        let (Token::Word(name), mut span) = self.parser.next() else { return Ok(None) };
        let continues = |token: &Token| match token {
            Token::Word(word) => !CLAUSES.contains(&word.as_str()),
            other => *other == Token::Sign("-"),
        };
        // `Rich Neighbor` is one wrong name, not a wrong name and a stray word.
        let is_known = names.get(&name).is_some();
        while !is_known && continues(self.parser.peek()) && !self.parser.has_word_ahead("times") {
            span.end = self.parser.next().1.end;
        }
        let written = if is_known { name } else { self.parser.text[span.clone()].to_lowercase() };
        Ok(names.resolve(&written, &self.at.key, &self.origin(span), self.problems))
    }

    /// Where a name or one of `words` may come, refuses what looks more like a typo for one of the words.
    pub fn refuse_typo_for<I: Idx>(&self, words: &[&str], names: &Names<I>, expected: &str) -> Result<(), ParseError> {
        let Token::Word(next) = self.parser.peek() else { return Ok(()) };
        if names.get(next).is_some() {
            return Ok(());
        }
        let all = names.all().iter().map(String::as_str).chain(words.iter().copied());
        let meant = nearest(next, all).filter(|meant| names.get(meant).is_none());
        meant.map_or(Ok(()), |meant| Err(self.parser.expected(expected).help(format!("did you mean `{meant}`?"))))
    }

    pub fn word(&mut self, word: &str, form: &str) -> Result<(), ParseError> {
        if self.parser.takes_word(word) {
            Ok(())
        } else {
            Err(self.parser.expected(&format!("`{word}`")).help(format!("write `{form}`")))
        }
    }

    /// A whole number from 0 to `limit`, or a formula.
    pub fn count(&mut self, limit: u64) -> Result<Value, ParseError> {
        if matches!(self.parser.peek(), Token::End) {
            return Err(self.parser.expected("a whole number, or a formula"));
        }
        Ok(self.number(Fit::whole(0.0, limit as f64))?.0)
    }

    /// Also gives what a constant came to before it was rounded, and where it is written.
    pub fn number(&mut self, fit: Fit) -> Result<(Value, Option<f64>, Span), ParseError> {
        let start = self.parser.place();
        let rule = self.parser.number()?;
        let span = self.parser.since(start);
        if !rule.parts.is_empty() || !self.parser.unknown.is_empty() {
            return Ok((self.parser.pool.formula(rule, fit), None, span));
        }
        let refuse = |does: String| ParseError::new(span.clone(), format!("`{}` {does}", rule.text));
        match rule.work_out(&Frame::default()).map_err(|why| refuse(why.cause().into()))? {
            number if !at_least(number, fit.least) => Err(refuse(format!("is below {}", readable(fit.least)))),
            number if number > fit.limit => Err(refuse(format!("is past the limit of {}", readable(fit.limit)))),
            number => Ok((Value::Fixed(fit.apply(number)), Some(number), span)),
        }
    }
}
