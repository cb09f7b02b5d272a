//! The grammar of a policy's `raid` and `spend` lines.

use super::language::{NEEDS_A_CALENDAR, ParseError, Token};
use super::lines::{LineReader, Read};
use crate::model::*;
use crate::scenario::names::nearest;

const SPEND_FORMS: &str = "a `spend` line is `upgrade STATION`, `upgrade cheapest`, `buy cell`, `exchange NAME`, \
                           `buy NAME`, `buy cheapest of A, B` or `save for NAME`";

impl LineReader<'_, '_> {
    pub fn raid(&mut self) -> Read<Move> {
        if !self.parser.sees_word("rest") || self.names.targets.get("rest").is_some() {
            if !self.root.get("calendar").is_absent() {
                self.refuse_typo_for(&["rest"], &self.names.targets, "a target or `rest`")?;
            }
            return Ok(self.name(&self.names.targets, "a target")?.map(Move::Raid));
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
                Ok(self.name(&self.names.purchases, "a purchase")?.map(Action::SaveFor))
            }
            "exchange" => self.exchange(),
            other => Err(match nearest(other, ["upgrade", "buy", "save", "exchange"].into_iter()) {
                Some(verb) => mistake.help(format!("did you mean `{verb}`?")),
                None => mistake.help(SPEND_FORMS),
            }),
        }
    }

    fn buy(&mut self) -> Read<Action> {
        const EXPECTED: &str = "a purchase, `cheapest` or `cell`";
        let is_a_list = self.parser.takes_word("cheapest");
        if is_a_list {
            self.word("of", "buy cheapest of A, B")?;
        } else {
            self.refuse_typo_for(&["cell", "cheapest"], &self.names.purchases, EXPECTED)?;
        }
        let mut among = vec![self.name(&self.names.purchases, if is_a_list { "a purchase" } else { EXPECTED })?];
        while is_a_list && self.parser.takes_sign(&[","]).is_some() {
            among.push(self.name(&self.names.purchases, "a purchase")?);
        }
        let max = self.parser.takes_word("max").then(|| self.amount()).transpose()?;
        among.sort_unstable();
        among.dedup();
        Ok(among.into_iter().collect::<Option<_>>().map(|among| Action::Buy { among, max }))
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
