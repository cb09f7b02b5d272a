//! Calls, such as `min(a, b)` and `roll(1, 6)`.

use super::lexer::{ParseError, Span};
use super::parser::{Parsed, Parser};
use super::scope::Typed;
use crate::model::*;
use crate::scenario::names::nearest;
use crate::words::{quoted, some_of};

#[derive(Clone, Copy)]
enum Call {
    Of(Function),
    Round,
    /// Of two numbers or more.
    Fold(Arithmetic),
    Mod,
    Clamp,
    If,
    Draw(Die),
    Chance,
}

/// Each with the names of its parts.
const CALLS: [(&str, &str, Call); 19] = [
    ("abs", "x", Call::Of(Function::Abs)),
    ("beta", "a, b", Call::Draw(Die::Beta)),
    ("ceil", "x", Call::Of(Function::Ceil)),
    ("chance", "share", Call::Chance),
    ("clamp", "x, low, high", Call::Clamp),
    ("exp", "x", Call::Of(Function::Exp)),
    ("exponential", "mean", Call::Draw(Die::Exponential)),
    ("floor", "x", Call::Of(Function::Floor)),
    ("if", "condition, a, b", Call::If),
    ("ln", "x", Call::Of(Function::Ln)),
    ("lognormal", "median, spread", Call::Draw(Die::Lognormal)),
    ("max", "a, b", Call::Fold(Arithmetic::Max)),
    ("min", "a, b", Call::Fold(Arithmetic::Min)),
    ("mod", "a, b", Call::Mod),
    ("normal", "mean, sd", Call::Draw(Die::Normal)),
    ("roll", "low, high", Call::Draw(Die::Roll)),
    ("round", "x", Call::Round),
    ("sqrt", "x", Call::Of(Function::Sqrt)),
    ("uniform", "low, high", Call::Draw(Die::Uniform)),
];

const OF_FAMILIES: [&str; 4] = ["count", "levels", "sum", "top"];

fn unknown(name: &str, span: Span) -> ParseError {
    let names = CALLS.iter().map(|&(name, ..)| name).chain(OF_FAMILIES);
    let meant = match name {
        "log" | "log10" => Some("ln"),
        "rand" | "random" => Some("uniform"),
        "randbetween" | "randint" | "dice" => Some("roll"),
        "int" | "rounddown" | "trunc" => Some("floor"),
        "roundup" => Some("ceil"),
        _ => nearest(name, names.clone()),
    };
    let help = match meant {
        _ if ["pow", "power"].contains(&name) => "for a power, write `a ^ b`".into(),
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected {}", some_of(names.map(quoted), CALLS.len() + OF_FAMILIES.len(), "or")),
    };
    ParseError::new(span, format!("unknown function `{name}`")).help(help)
}

impl Parser<'_> {
    /// After the opening bracket.
    pub(super) fn call(&mut self, name: &str, span: Span) -> Parsed {
        if name == "levels" {
            return self.levels(span.start);
        }
        if let Some(aggregate) = self.aggregate(name, &span)? {
            return Ok(aggregate);
        }
        let &(_, form, call) =
            CALLS.iter().find(|&&(own, ..)| own == name).ok_or_else(|| unknown(name, span.clone()))?;
        let mut parts = vec![self.nested(Self::any)?];
        if matches!(call, Call::If) {
            parts[0].0 = self.without_text(parts[0].0.clone(), &parts[0].1)?;
        }
        while self.takes_sign(&[","]).is_some() {
            let (bad_cells, (part, span)) = (self.bad_cells.len(), self.nested(Self::any)?);
            let part = self.without_text(part, &span)?;
            if matches!((call, &parts[0].0), (Call::If, Typed::Condition(test)) if test.known() == Some(parts.len() > 1))
            {
                self.bad_cells.truncate(bad_cells);
            }
            parts.push((part, span));
        }
        self.takes_sign(&[")"]).ok_or_else(|| self.expected("`,` or `)`"))?;
        let span = self.since(span.start);
        let wanted = form.split(',').count();
        let takes_more = matches!((call, parts.len()), (Call::Fold(_), 3..) | (Call::Round, 2));
        if parts.len() != wanted && !takes_more {
            let count = ["one number", "two numbers", "three parts"][wanted - 1];
            return Err(
                ParseError::new(span, format!("`{name}` takes {count}")).help(format!("write `{name}({form})`"))
            );
        }
        let condition = matches!(call, Call::If).then(|| self.as_condition(parts.remove(0))).transpose()?;
        let mut numbers =
            parts.into_iter().map(|part| self.as_number(part)).collect::<Result<Vec<_>, _>>()?.into_iter();
        let count = numbers.len();
        let mut next = || numbers.next().unwrap_or(Number::Constant(0.0));
        let number = match call {
            Call::Of(function) => Number::apply(function, next()),
            Call::Round if count == 1 => Number::apply(Function::Round, next()),
            Call::Round => Number::chain(next(), [(Arithmetic::Round, next())]),
            Call::Fold(step) => Number::chain(next(), (1..count).map(|_| (step, next()))),
            Call::Mod => Number::chain(next(), [(Arithmetic::Mod, next())]),
            Call::Clamp => Number::chain(next(), [(Arithmetic::Max, next()), (Arithmetic::Min, next())]),
            Call::If => Number::either(condition.unwrap_or(Condition::Constant(true)), next(), next()),
            Call::Draw(die) => self.draw(die, name, [next(), next()], &span)?,
            Call::Chance => return Ok((Typed::Condition(self.chance(next(), &span)?), span)),
        };
        Ok((Typed::Number(number), span))
    }

    fn draw(&mut self, die: Die, name: &str, sides: [Number; 2], span: &Span) -> Result<Number, ParseError> {
        if let (Err(why), true) = (die.check(sides[0].constant(), sides[1].constant()), !self.has_gaps()) {
            return Err(ParseError::new(span.clone(), format!("`{}` {}", &self.text[span.clone()], why.cause())));
        }
        Ok(Number::Draw(die, self.stream(name, span)?, Box::new(sides)))
    }

    fn chance(&mut self, share: Number, span: &Span) -> Result<Condition, ParseError> {
        if let Some(share) = share.constant().filter(|share| !(0.0..=1.0).contains(share)) {
            let mistake = ParseError::new(span.clone(), format!("`chance` takes a share from 0 to 1, not {share},"));
            return Err(mistake.help("write 5% or 0.05 for one in twenty"));
        }
        Ok(Condition::Chance(self.stream("chance", span)?, self.coin(), Box::new(share)))
    }

    fn coin(&mut self) -> Coin {
        let key = std::sync::Arc::<str>::from(self.key);
        self.pool.coin(|comes| Branch::Written(key.clone(), comes))
    }

    fn stream(&mut self, function: &str, span: &Span) -> Result<StreamId, ParseError> {
        let Some(place) = &self.luck else {
            let help =
                "keep the draw in a variable: set it in an effect or as a starting value, and name the variable here";
            return Err(
                ParseError::new(span.clone(), format!("`{function}` is random, which is not allowed")).help(help)
            );
        };
        Ok(self.pool.stream(&format!("{place}/{function}")))
    }
}
