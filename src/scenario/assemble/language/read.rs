//! Reads a text, and reports its mistakes.

use super::lexer::{ParseError, tokens};
use super::parser::Parser;
use super::scope::Scope;
use crate::scenario::assemble::cursor::At;
use crate::scenario::assemble::pool::Pool;
use crate::scenario::family::Families;
use crate::scenario::{Diagnostic, Problems};

impl Scope {
    /// Runs `grammar` over the text at `at`, if there is any, and reports what is wrong with it.
    pub fn parse<T>(
        &self,
        at: &At,
        families: &Families,
        pool: &mut Pool,
        problems: &mut Problems,
        grammar: impl FnOnce(&mut Parser, &mut Problems) -> Result<T, ParseError>,
    ) -> Option<T> {
        let text = at.text()?;
        let mut unknown = Vec::new();
        let parsed = tokens(text).and_then(|tokens| {
            let mut parser = Parser::new(at, text, tokens, (self, families), pool);
            let parsed = grammar(&mut parser, problems);
            unknown = parser.unknown;
            parser.bad_cells.into_iter().next().map_or(parsed, Err)
        });
        for (name, span) in unknown.iter().filter(|(name, _)| !self.has_gaps && self.meaning(name).is_none()) {
            problems.add_with(|| self.unknown_name(at, families, text, name, span.clone()));
        }
        let mistake = match parsed {
            Ok(value) => return unknown.is_empty().then_some(value),
            Err(mistake) => mistake,
        };
        // In `street cred`, the second word is no mistake of its own.
        let gap =
            unknown.last().filter(|_| !self.has_gaps).and_then(|(_, span)| text.get(span.end..mistake.span.start));
        if !gap.is_some_and(|gap| gap.trim().is_empty()) {
            let error = Diagnostic::error(
                &at.origin.narrowed(text, mistake.span),
                format!("{} in `{}`", mistake.message, at.key),
            );
            problems.add(mistake.help.into_iter().fold(error, Diagnostic::help));
        }
        None
    }
}
