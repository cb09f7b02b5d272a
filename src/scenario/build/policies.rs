//! Policies, and the grammar of their `raid` and `spend` lines.

use index_vec::{Idx, IndexVec};

use super::Builder;
use super::catalogue::{Catalogue, Names};
use super::cursor::At;
use super::expression::Parser;
use super::lexer::{Slip, Token};
use super::scope::Scope;
use crate::model::*;
use crate::scenario::Problems;
use crate::scenario::names::nearest;

const SPEND_FORMS: &str = "a `spend` line is `upgrade STATION`, `upgrade cheapest`, `buy cell` or `exchange NAME`";

impl Builder<'_> {
    pub(super) fn policies(&mut self, scope: &Scope) -> IndexVec<PolicyId, Policy> {
        let policies = self.root.at("policies").named();
        let policy = |(name, at): (&str, At)| Policy {
            name: name.into(),
            raid: self.lines(&at.at("raid"), scope, |line| line.name(&line.names.targets, "a target")),
            random_raid_chance: at.at("random_raid_chance").share(),
            crew: if at.get("crew").text() == Some("random") { CrewChoice::Random } else { CrewChoice::Best },
            spend: self.lines(&at.at("spend"), scope, |line| line.action()),
        };
        policies.map(policy).collect()
    }

    fn lines<T>(
        &mut self,
        list: &At,
        scope: &Scope,
        head: impl Fn(&mut LineReader) -> Result<Option<T>, Slip>,
    ) -> Vec<Line<T>> {
        let has_grid = !self.root.get("grid").is_absent();
        let line = |at: At| {
            let (does, condition) = scope.parse(&at, self.problems, |parser, problems| {
                let does = head(&mut LineReader { parser, at: &at, names: self.names, problems, has_grid })?;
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

/// Reads a line up to its `if`. Its methods give `None` after reporting an unknown name.
struct LineReader<'a, 'p> {
    parser: &'a mut Parser<'p>,
    at: &'a At<'a>,
    names: &'a Catalogue,
    problems: &'a mut Problems,
    has_grid: bool,
}

impl LineReader<'_, '_> {
    fn name<I: Idx>(&mut self, names: &Names<I>, what: &str) -> Result<Option<I>, Slip> {
        if !matches!(self.parser.peek(), Token::Word(word) if word != "if") {
            return Err(self.parser.expected(what));
        }
        let (Token::Word(name), mut span) = self.parser.next() else { return Ok(None) };
        let text = self.at.text().unwrap_or_default();
        let continues = |token: &Token| match token {
            Token::Word(word) => !["if", "keep", "max"].contains(&word.as_str()),
            other => *other == Token::Sign("-"),
        };
        // `Rich Neighbor` is one wrong name, not a wrong name and a stray word.
        let is_known = names.get(&name).is_some();
        while !is_known && continues(self.parser.peek()) {
            span.end = self.parser.next().1.end;
        }
        let written = if is_known { name } else { text[span.clone()].to_lowercase() };
        Ok(names.resolve(&written, &self.at.key, &self.at.origin.narrowed(text, span), self.problems))
    }

    fn action(&mut self) -> Result<Option<Action>, Slip> {
        let slip = self.parser.expected("`upgrade`, `buy` or `exchange`");
        let (Token::Word(verb), span) = self.parser.next() else { return Err(slip.help(SPEND_FORMS)) };
        match verb.as_str() {
            "upgrade" if self.parser.takes_word("cheapest") => Ok(Some(Action::UpgradeCheapest)),
            "upgrade" if matches!(self.parser.peek(), Token::Word(word) if self.is_slip_for_cheapest(word)) => {
                Err(self.parser.expected("a station or `cheapest`").help("did you mean `cheapest`?"))
            }
            "upgrade" => Ok(self.name(&self.names.stations, "a station or `cheapest`")?.map(Action::Upgrade)),
            "buy" if !self.parser.takes_word("cell") => Err(self.parser.expected("`cell`").help(SPEND_FORMS)),
            "buy" if !self.has_grid => Err(Slip::new(span, "there is no [grid] for `buy cell`")),
            "buy" => Ok(Some(Action::BuyCell)),
            "exchange" => self.exchange(),
            other => Err(match nearest(other, ["upgrade", "buy", "exchange"].into_iter()) {
                Some(verb) => slip.help(format!("did you mean `{verb}`?")),
                None => slip.help(SPEND_FORMS),
            }),
        }
    }

    fn is_slip_for_cheapest(&self, word: &str) -> bool {
        self.names.stations.get(word).is_none() && nearest(word, ["cheapest"].into_iter()).is_some()
    }

    fn exchange(&mut self) -> Result<Option<Action>, Slip> {
        let exchange = self.name(&self.names.exchanges, "an exchange")?;
        let (mut keep, mut max) = (None, None);
        loop {
            let limit = if keep.is_none() && self.parser.takes_word("keep") {
                &mut keep
            } else if max.is_none() && self.parser.takes_word("max") {
                &mut max
            } else {
                return Ok(exchange.map(|exchange| Action::Exchange { exchange, keep: keep.unwrap_or(0), max }));
            };
            let slip = self.parser.expected("a whole number up to 10^15");
            match self.parser.next().0 {
                Token::Number(number) if number.fract() == 0.0 && number <= limits::QUANTITY as f64 => {
                    *limit = Some(number as i64)
                }
                _ => return Err(slip),
            }
        }
    }
}
