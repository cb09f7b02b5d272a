//! The grammar of a policy's `raid` and `spend` lines.

use std::sync::Arc;

use index_vec::Idx;

use super::catalogue::Names;
use super::choosing::Options;
use super::language::{NEEDS_A_CALENDAR, ParseError, Token};
use super::lines::{LineReader, Read};
use crate::model::*;
use crate::scenario::names::nearest;

const SPEND_FORMS: &str = "a `spend` line is `upgrade STATION`, `upgrade cheapest`, `buy cell`, `exchange NAME`, \
                           `buy NAME`, `buy cheapest of A, B` or `save for NAME`";

impl LineReader<'_, '_> {
    pub fn raid(&mut self) -> Read<Move> {
        let is_a_thing = self.names.targets.get("rest").is_some() || self.parser.families.of_thing("rest").is_some();
        if !self.parser.sees_word("rest") || is_a_thing {
            if !self.root.get("calendar").is_absent() {
                self.refuse_typo_for(&["rest"], &self.names.targets, "a target or `rest`")?;
            }
            return self.one_or_chosen(&self.names.targets, "a target", Move::Raid, Move::RaidChosen);
        }
        let (_, span) = self.parser.next();
        if self.root.get("calendar").is_absent() {
            return Err(ParseError::new(span, "there is no session for `rest` to end").help(NEEDS_A_CALENDAR));
        }
        Ok(Some(Move::Rest))
    }

    pub fn action(&mut self) -> Read<Action> {
        let mistake = self.parser.expected("`upgrade`, `buy`, `save` or `exchange`");
        let (Token::Word(verb), span) = self.parser.next() else { return Err(mistake.help(SPEND_FORMS)) };
        match verb.as_str() {
            "upgrade" if self.parser.takes_word("cheapest") => Ok(Some(Action::UpgradeCheapest)),
            "upgrade" => {
                self.refuse_typo_for(&["cheapest"], &self.names.stations, "a station or `cheapest`")?;
                Ok(self.name(&self.names.stations, "a station or `cheapest`")?.map(Action::Upgrade))
            }
            "buy" if !self.parser.takes_word("cell") => self.buy(),
            "buy" if self.root.get("grid").is_absent() => {
                Err(ParseError::new(span, "there is no [grid] for `buy cell`"))
            }
            "buy" => Ok(Some(Action::BuyCell)),
            "save" => {
                self.word("for", "save for NAME")?;
                self.one_or_chosen(&self.names.purchases, "a purchase", Action::SaveFor, Action::SaveForChosen)
            }
            "exchange" => self.exchange(),
            other => Err(match nearest(other, ["upgrade", "buy", "save", "exchange"].into_iter()) {
                Some(verb) => mistake.help(format!("did you mean `{verb}`?")),
                None => mistake.help(SPEND_FORMS),
            }),
        }
    }

    fn one_or_chosen<I: Idx, T>(
        &mut self,
        names: &Names<I>,
        what: &str,
        one: fn(I) -> T,
        chosen: fn(Arc<Choosing<I>>) -> T,
    ) -> Read<T> {
        let start = self.parser.place();
        match self.options(names, what)? {
            Some(options) if options.names_a_family => Ok(self
                .choosing((options, start), Preference::First, |_| Ok(()))?
                .map(|(choosing, ())| chosen(choosing))),
            Some(only) => self.refuse_with_for_one_thing().map(|()| only.all.first().map(|&(id, _)| one(id))),
            None => self.after_an_unknown_name(),
        }
    }

    /// What follows a `with` could be read only for the members that the name was meant to have.
    fn after_an_unknown_name<T>(&mut self) -> Read<T> {
        if self.parser.has_word_ahead("with") || !self.parser.families.all.is_empty() {
            self.parser.skip_the_rest();
        }
        Ok(None)
    }

    fn buy(&mut self) -> Read<Action> {
        const EXPECTED: &str = "a purchase, `cheapest` or `cell`";
        let start = self.parser.place();
        let is_a_list = self.parser.takes_word("cheapest");
        if is_a_list {
            self.word("of", "buy cheapest of A, B")?;
        } else {
            self.refuse_typo_for(&["cell", "cheapest"], &self.names.purchases, EXPECTED)?;
        }
        let mut named = vec![self.options(&self.names.purchases, if is_a_list { "a purchase" } else { EXPECTED })?];
        while is_a_list && self.parser.takes_sign(&[","]).is_some() {
            named.push(self.options(&self.names.purchases, "a purchase")?);
        }
        let max = |line: &mut Self| line.parser.takes_word("max").then(|| line.amount()).transpose();
        let Some(named) = named.into_iter().collect::<Option<Vec<_>>>() else {
            return max(self).and_then(|_| self.after_an_unknown_name());
        };
        let names_a_family = named.iter().any(|options| options.names_a_family);
        let mut all: Vec<_> = named.into_iter().flat_map(|options| options.all).collect();
        all.sort_by_key(|&(id, member)| (id, member.is_none()));
        all.dedup_by_key(|&mut (id, _)| id);
        if names_a_family && (!is_a_list || self.parser.has_word_ahead("if")) {
            let prefers = if is_a_list { Preference::Cheapest } else { Preference::First };
            let chosen = self.choosing((Options { all, names_a_family }, start), prefers, max)?;
            return Ok(chosen.map(|(choosing, max)| Action::BuyChosen { choosing, max }));
        }
        if !is_a_list {
            self.refuse_with_for_one_thing()?;
        }
        let max = max(self)?;
        Ok((!all.is_empty()).then(|| Action::Buy { among: all.into_iter().map(|(id, _)| id).collect(), max }))
    }

    fn exchange(&mut self) -> Read<Action> {
        let exchange = self.name(&self.names.exchanges, "an exchange")?;
        let (mut keep, mut max) = (None, None);
        loop {
            if keep.is_none() && self.parser.takes_word("keep") {
                keep = Some(self.amount()?);
            } else if max.is_none() && self.parser.takes_word("max") {
                max = Some(self.amount()?);
            } else {
                return Ok(exchange.map(|exchange| Action::Exchange {
                    exchange,
                    keep: keep.unwrap_or(Value::Fixed(0.0)),
                    max,
                }));
            }
        }
    }

    /// A formula is rounded down, but a bare number has to be whole.
    fn amount(&mut self) -> Result<Value, ParseError> {
        match (self.parser.peek(), self.parser.ahead(1)) {
            (Token::Number(number), Token::End | Token::Word(_)) if number.fract() != 0.0 => {
                Err(self.parser.expected("a whole number"))
            }
            _ => self.count(limits::QUANTITY as u64),
        }
    }
}
