//! The names that expressions can use, and the reading of a text with its mistakes reported.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lexer::{Slip, Span, tokens};
use super::parser::{Parser, Size, Typed};
use crate::model::Slot;
use crate::scenario::assemble::cursor::At;
use crate::scenario::assemble::pool::Pool;
use crate::scenario::{Diagnostic, Problems};

pub const NEEDS_A_CALENDAR: &str =
    "days and sessions exist only with a calendar: add one, such as calendar = { session_minutes = [20, 40] }";

pub enum Meaning {
    Number(Slot),
    Milestone(Slot),
    Constant(f64),
    List(Arc<[f64]>),
    /// The stocks that `collected.NAME` looks at.
    Collected(Vec<Slot>),
    Formula {
        typed: Typed,
        size: Size,
        constants: Vec<(String, f64)>,
    },
    /// Its definition has a mistake, so that using it is no mistake of its own.
    Unreadable,
}

#[derive(Default)]
pub struct Scope {
    meanings: FxHashMap<String, Meaning>,
    /// Whether a mistake has left built-in names undefined.
    pub has_gaps: bool,
}

impl Scope {
    /// In place of any earlier meaning.
    pub fn define(&mut self, name: &str, meaning: Meaning) {
        self.meanings.insert(name.into(), meaning);
    }

    pub fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.meanings.get(name)
    }

    /// Runs `grammar` over the text at `at`, if there is any, and reports what is wrong with it.
    pub fn parse<T>(
        &self,
        at: &At,
        pool: &mut Pool,
        problems: &mut Problems,
        grammar: impl FnOnce(&mut Parser, &mut Problems) -> Result<T, Slip>,
    ) -> Option<T> {
        let text = at.text()?;
        let mut unknown = Vec::new();
        let parsed = tokens(text).and_then(|tokens| {
            let mut parser = Parser::new(&at.key, text, tokens, self, pool);
            let parsed = grammar(&mut parser, problems);
            unknown = parser.unknown;
            parsed
        });
        for (name, span) in unknown.iter().filter(|(name, _)| !self.has_gaps && self.meaning(name).is_none()) {
            problems.add_with(|| self.unknown_name(at, text, name, span.clone()));
        }
        let slip = match parsed {
            Ok(value) => return unknown.is_empty().then_some(value),
            Err(slip) => slip,
        };
        // In `street cred`, the second word is no mistake of its own.
        let gap = unknown.last().filter(|_| !self.has_gaps).and_then(|(_, span)| text.get(span.end..slip.span.start));
        if !gap.is_some_and(|gap| gap.trim().is_empty()) {
            let error =
                Diagnostic::error(&at.origin.narrowed(text, slip.span), format!("{} in `{}`", slip.message, at.key));
            problems.add(slip.help.into_iter().fold(error, Diagnostic::help));
        }
        None
    }

    fn unknown_name(&self, at: &At, text: &str, name: &str, span: Span) -> Diagnostic {
        let error =
            Diagnostic::error(&at.origin.narrowed(text, span), format!("unknown name `{name}` in `{}`", at.key));
        let knows = |name: &str| self.meanings.contains_key(name);
        let prefixed = ["roster", "raids", "crew", "tier", "cell"].map(|prefix| format!("{prefix}.{name}"));
        match name.split_once('.').unwrap_or((name, "")) {
            ("hours", "") => error.help("the clock is `minutes`: write `minutes >= 120` for two hours"),
            ("day" | "days" | "sessions" | "dry_days", "") if !knows("day") => error.help(NEEDS_A_CALENDAR),
            ("true" | "false", "") => error.help("write a comparison, such as `raids >= 0`, which always holds"),
            ("full_unlock", "") => error.help("`full_unlock` exists only with a [grid]"),
            ("all_upgrades", "") => error.help("`all_upgrades` exists only where a station has tiers"),
            ("cap", resource) if knows(resource) => {
                error.help(format!("`{resource}` has no cap, since no station stores it"))
            }
            ("unlock", thing) if knows(&format!("raids.{thing}")) || knows(&format!("first.{thing}")) => {
                error.help(format!("`{thing}` has no `unlock`, so it is open from the start"))
            }
            (deed, "") if knows(&format!("count.{deed}")) => error.help(format!(
                "did you mean `count.{deed}`, the number so far, or `first.{deed}`, which holds from the first time on?"
            )),
            _ => match prefixed.iter().find(|longer| knows(longer)) {
                Some(longer) => error.help(format!("did you mean `{longer}`?")),
                None => error.suggest(name, self.meanings.keys()),
            },
        }
    }
}
