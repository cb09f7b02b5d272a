//! What policy lines and effects share: a head, which may hold names and numbers, and then perhaps `if CONDITION`.

use index_vec::Idx;

use super::builder::Builder;
use super::catalogue::{Catalogue, Names};
use super::cursor::At;
use super::language::{ParseError, Parser, Span, Token};
use crate::model::*;
use crate::scenario::names::nearest;
use crate::scenario::{Origin, Problems};

/// The words that can follow a name in a line.
const CLAUSES: [&str; 8] = ["if", "after", "keep", "max", "by", "up", "times", "with"];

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
        list.listed().filter_map(|at| self.line(&at, &head)).collect()
    }

    pub(super) fn line<T>(&mut self, at: &At, head: impl Fn(&mut LineReader) -> Read<T>) -> Option<Line<T>> {
        let Self { scope, families, pool, problems, root, names, layout, .. } = self;
        let (does, condition) = scope.parse(at, families, pool, problems, |parser, problems| {
            let does = head(&mut LineReader { parser, at, root, names, layout, problems })?;
            if parser.takes_word("if") {
                let of_the_head = parser.bad_cells.len();
                let condition = parser.condition()?;
                if condition.tree.known() == Some(false) {
                    parser.bad_cells.drain(..of_the_head);
                }
                return Ok((does, Some(condition)));
            }
            if *parser.peek() == Token::End {
                Ok((does, None))
            } else {
                Err(parser.expected("`if` or the end of the line"))
            }
        })?;
        Some(Line { text: at.text()?.trim().into(), key: at.key.clone(), does: does?, condition })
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
        let Some(spelt_out) = self.parser.spelt_out(&name, &span)? else { return Ok(None) };
        let (is_known, name) = (spelt_out != name || names.get(&name).is_some(), spelt_out);
        let continues = |token: &Token| match token {
            Token::Word(word) => !CLAUSES.contains(&word.as_str()),
            other => *other == Token::Sign("-"),
        };
        // `Rich Neighbor` is one wrong name, not a wrong name and a stray word.
        while !is_known && continues(self.parser.peek()) && !self.parser.has_word_ahead("times") {
            span.end = self.parser.next().1.end;
        }
        let written = if is_known { name } else { self.parser.text[span.clone()].to_lowercase() };
        Ok(names.resolve(&written, &self.at.key, &self.origin(span), self.problems))
    }

    /// Where a name or one of `words` may come, refuses what looks more like a typo for one of the words.
    pub fn refuse_typo_for<I: Idx>(&self, words: &[&str], names: &Names<I>, expected: &str) -> Result<(), ParseError> {
        let Token::Word(next) = self.parser.peek() else { return Ok(()) };
        if names.get(next).is_some() || self.parser.families.of_thing(next).is_some() {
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
        Ok(self.parser.value(Fit::whole(0.0, limit as f64))?.0)
    }
}
