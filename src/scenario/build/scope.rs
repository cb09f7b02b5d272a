//! The names that expressions can use, and the compiling of expressions with their mistakes reported.

use rustc_hash::FxHashMap;

use super::cursor::At;
use super::expression::Parser;
use super::lexer::{Slip, Span, tokens};
use crate::model::{Condition, Game, Number, Rule, Slot, Variable};
use crate::scenario::{Diagnostic, Problems};

#[derive(Clone, Copy)]
pub enum Meaning {
    Number(Slot),
    CrewStat(Slot),
    Milestone(Slot),
}

pub struct Scope {
    meanings: FxHashMap<String, Meaning>,
    has_gaps: bool,
}

impl Scope {
    pub fn of(game: &Game, has_gaps: bool) -> Self {
        let slots = (0..game.layout.len(game.milestones.len())).take(Slot::MOST).map(Slot::at);
        let named = slots.filter_map(|slot| {
            let meaning = match game.layout.variable(slot) {
                Variable::Cap(resource) if game.resources[resource].station.is_none() => return None,
                Variable::Hidden => return None,
                Variable::Crew(_) => Meaning::CrewStat(slot),
                Variable::Reached(_) => Meaning::Milestone(slot),
                _ => Meaning::Number(slot),
            };
            Some((game.variable_name(slot), meaning))
        });
        Self { meanings: named.collect(), has_gaps }
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.meanings.get(name).copied()
    }

    pub fn condition(&self, at: &At, problems: &mut Problems) -> Option<Rule<Condition>> {
        let compiled = self.parse(at, problems, |parser, _| parser.condition())?;
        Some(Rule { key: at.key.clone(), text: at.text()?.trim().into(), compiled })
    }

    pub fn formula(&self, at: &At, problems: &mut Problems) -> Option<Rule<Number>> {
        let (text, compiled) = match at.number() {
            Some(number) => (number.to_string(), Number::Constant(number)),
            None => (at.text()?.trim().into(), self.parse(at, problems, |parser, _| parser.formula())?),
        };
        Some(Rule { key: at.key.clone(), text, compiled })
    }

    /// Runs `grammar` over the text at `at`, if there is any, and reports what is wrong with it.
    pub fn parse<T>(
        &self,
        at: &At,
        problems: &mut Problems,
        grammar: impl FnOnce(&mut Parser, &mut Problems) -> Result<T, Slip>,
    ) -> Option<T> {
        let text = at.text()?;
        let mut unknown = Vec::new();
        let parsed = tokens(text).and_then(|tokens| {
            let mut parser = Parser::new(text, tokens, self);
            let parsed = grammar(&mut parser, problems);
            unknown = parser.unknown;
            parsed
        });
        let mut explained_up_to = None;
        for (name, span) in unknown.into_iter().filter(|_| !self.has_gaps) {
            explained_up_to = Some(span.end);
            problems.add_with(|| self.unknown_name(at, text, &name, span));
        }
        let slip = match parsed {
            Ok(value) => return Some(value),
            Err(slip) => slip,
        };
        // In `street cred`, the second word is no mistake of its own.
        if !explained_up_to.and_then(|end| text.get(end..slip.span.start)).is_some_and(|gap| gap.trim().is_empty()) {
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
            ("true" | "false", "") => error.help("write a comparison, such as `raids >= 0`, which always holds"),
            ("full_unlock", "") => error.help("`full_unlock` exists only with a [grid]"),
            ("all_upgrades", "") => error.help("`all_upgrades` exists only where a station has tiers"),
            ("cap", resource) if knows(resource) => {
                error.help(format!("`{resource}` has no cap, since no station stores it"))
            }
            ("unlock", thing) if knows(&format!("raids.{thing}")) || knows(&format!("roster.{thing}")) => {
                error.help(format!("`{thing}` has no `unlock`, so it is open from the start"))
            }
            _ => match prefixed.iter().find(|longer| knows(longer)) {
                Some(longer) => error.help(format!("did you mean `{longer}`?")),
                None => error.suggest(name, self.meanings.keys()),
            },
        }
    }
}
