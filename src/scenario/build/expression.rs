//! Parses tokens into numbers and conditions, checking that each stands where it is needed.

use super::lexer::{Slip, Span, Token};
use super::scope::{Meaning, Scope};
use crate::model::{Arithmetic, Comparison, Condition, Number, limits};

enum Typed {
    Number(Number),
    Condition(Condition),
    /// An unknown name, which may stand for either.
    Unknown,
}

type Parsed = Result<(Typed, Span), Slip>;

pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, Span)>,
    at: usize,
    depth: usize,
    scope: &'a Scope,
    crew_is_known: bool,
    /// Names that mean nothing here. Parsing goes on after each.
    pub unknown: Vec<(String, Span)>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, tokens: Vec<(Token, Span)>, scope: &'a Scope) -> Self {
        Self { text, tokens, at: 0, depth: 0, scope, crew_is_known: false, unknown: Vec::new() }
    }

    pub fn peek(&self) -> &Token {
        &self.tokens[self.at].0
    }

    pub fn next(&mut self) -> (Token, Span) {
        let token = self.tokens[self.at].clone();
        self.at += usize::from(token.0 != Token::End);
        token
    }

    pub fn takes_word(&mut self, word: &str) -> bool {
        let found = matches!(self.peek(), Token::Word(next) if next == word);
        self.at += usize::from(found);
        found
    }

    fn takes_sign(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        let found = signs.iter().copied().find(|&sign| *self.peek() == Token::Sign(sign));
        self.at += usize::from(found.is_some());
        found
    }

    pub fn expected(&self, what: &str) -> Slip {
        let (token, span) = &self.tokens[self.at];
        let found = if *token == Token::End { "the end".into() } else { format!("`{}`", &self.text[span.clone()]) };
        let slip = Slip::new(span.clone(), format!("expected {what}, but found {found}"));
        let previous = self.at.checked_sub(1).map(|at| &self.tokens[at].0);
        match (previous, token) {
            (Some(Token::Number(_)), Token::Sign(",") | Token::Number(_)) => {
                slip.help("write a number as 10000 or 0.5")
            }
            (Some(Token::Sign("==")), Token::Sign(sign @ ("<" | ">"))) => slip.help(format!("did you mean `{sign}=`?")),
            _ => slip,
        }
    }

    /// The rest of the text as a condition.
    pub fn condition(&mut self) -> Result<Condition, Slip> {
        let whole = self.any()?;
        self.end()?;
        self.as_condition(whole)
    }

    /// The rest of the text as a number, which may read the crew's stats.
    pub fn formula(&mut self) -> Result<Number, Slip> {
        self.crew_is_known = true;
        let whole = self.any()?;
        self.end()?;
        self.as_number(whole)
    }

    fn end(&self) -> Result<(), Slip> {
        if *self.peek() == Token::End { Ok(()) } else { Err(self.expected("an operator, `and`, `or` or the end")) }
    }

    fn as_condition(&self, (typed, span): (Typed, Span)) -> Result<Condition, Slip> {
        match typed {
            Typed::Condition(condition) => Ok(condition),
            Typed::Unknown => Ok(Condition::All(Vec::new())),
            Typed::Number(_) => {
                let text = &self.text[span.clone()];
                let slip = Slip::new(span, format!("`{text}` is a number, but a condition is needed"));
                Err(slip.help(format!("compare it with something, as in `{text} >= 1`")))
            }
        }
    }

    fn as_number(&self, (typed, span): (Typed, Span)) -> Result<Number, Slip> {
        match typed {
            Typed::Number(number) => Ok(number),
            Typed::Unknown => Ok(Number::Constant(0.0)),
            Typed::Condition(_) => {
                let message = format!("`{}` is a condition, but a number is needed", &self.text[span.clone()]);
                Err(Slip::new(span, message)
                    .help("a condition or milestone is true or false, and joins others with `and`, `or` and `not`"))
            }
        }
    }

    fn since(&self, start: usize) -> Span {
        start..self.tokens[self.at.saturating_sub(1)].1.end.max(start)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(Slip::new(
                self.tokens[self.at].1.clone(),
                format!("nesting is deeper than the limit of {}", limits::NESTING),
            ));
        }
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn any(&mut self) -> Parsed {
        self.joined("or", Condition::Any, |parser| parser.joined("and", Condition::All, Self::negation))
    }

    fn joined(&mut self, word: &str, join: fn(Vec<Condition>) -> Condition, part: fn(&mut Self) -> Parsed) -> Parsed {
        let first = part(self)?;
        if !matches!(self.peek(), Token::Word(next) if next == word) {
            return Ok(first);
        }
        let start = first.1.start;
        let mut parts = vec![self.as_condition(first)?];
        while self.takes_word(word) {
            let next = part(self)?;
            parts.push(self.as_condition(next)?);
        }
        Ok((Typed::Condition(join(parts)), self.since(start)))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.tokens[self.at].1.start;
        if !self.takes_word("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok((Typed::Condition(self.as_condition(inner)?.negated()), self.since(start)))
    }

    fn comparison(&mut self) -> Parsed {
        const SIGNS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
        let left = self.sum()?;
        let Some(sign) = self.takes_sign(&SIGNS) else { return Ok(left) };
        let (start, right) = (left.1.start, self.sum()?);
        let (left, right) = (self.as_number(left)?, self.as_number(right)?);
        if self.takes_sign(&SIGNS).is_some() {
            let slip = Slip::new(self.since(start), "comparisons cannot be chained");
            return Err(slip.help("join two of them with `and`, as in `raids > 5 and raids < 10`"));
        }
        let condition = match sign {
            "<" => Condition::compare(left, Comparison::Less, right),
            "<=" => Condition::compare(left, Comparison::AtMost, right),
            ">" => Condition::compare(right, Comparison::Less, left),
            ">=" => Condition::compare(right, Comparison::AtMost, left),
            "==" => Condition::compare(left, Comparison::Equal, right),
            _ => Condition::compare(left, Comparison::Equal, right).negated(),
        };
        Ok((Typed::Condition(condition), self.since(start)))
    }

    fn sum(&mut self) -> Parsed {
        self.chain(["+", "-"], [Arithmetic::Add, Arithmetic::Subtract], |parser| {
            parser.chain(["*", "/"], [Arithmetic::Multiply, Arithmetic::Divide], Self::signed)
        })
    }

    fn chain(&mut self, signs: [&'static str; 2], steps: [Arithmetic; 2], term: fn(&mut Self) -> Parsed) -> Parsed {
        let first = term(self)?;
        let mut rest = Vec::new();
        while let Some(sign) = self.takes_sign(&signs) {
            let next = term(self)?;
            rest.push((steps[usize::from(sign == signs[1])], self.as_number(next)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let span = self.since(first.1.start);
        Ok((Typed::Number(Number::chain(self.as_number(first)?, rest)), span))
    }

    fn signed(&mut self) -> Parsed {
        let start = self.tokens[self.at].1.start;
        let Some(sign) = self.takes_sign(&["-", "+"]) else { return self.atom() };
        let inner = self.nested(Self::signed)?;
        let step = if sign == "-" { Arithmetic::Subtract } else { Arithmetic::Add };
        Ok((
            Typed::Number(Number::chain(Number::Constant(0.0), vec![(step, self.as_number(inner)?)])),
            self.since(start),
        ))
    }

    fn atom(&mut self) -> Parsed {
        let (token, span) = self.tokens[self.at].clone();
        match token {
            Token::Number(number) => Ok((Typed::Number(Number::Constant(number)), self.next().1)),
            Token::Word(word) if !["and", "or", "not", "if"].contains(&word.as_str()) => {
                self.next();
                if self.takes_sign(&["("]).is_some() { self.call(&word, span) } else { self.variable(word, span) }
            }
            Token::Sign("(") => {
                self.next();
                let (inner, _) = self.nested(Self::any)?;
                self.takes_sign(&[")"]).ok_or_else(|| self.expected("`)`"))?;
                Ok((inner, self.since(span.start)))
            }
            _ => Err(self.expected("a number, a name or `(`")),
        }
    }

    fn variable(&mut self, name: String, span: Span) -> Parsed {
        let typed = match self.scope.meaning(&name) {
            Some(Meaning::CrewStat(_)) if !self.crew_is_known => {
                return Err(Slip::new(
                    span,
                    format!("`{name}` can be used only in `crew.extra_rolls` and `crew.max_rolls`, not"),
                ));
            }
            Some(Meaning::Number(slot) | Meaning::CrewStat(slot)) => Typed::Number(Number::Variable(slot)),
            Some(Meaning::Milestone(slot)) => Typed::Condition(Condition::flag(slot)),
            None => {
                self.unknown.push((name, span.clone()));
                Typed::Unknown
            }
        };
        Ok((typed, span))
    }

    fn call(&mut self, name: &str, span: Span) -> Parsed {
        if !["min", "max", "floor"].contains(&name) {
            return Err(Slip::new(span, format!("unknown function `{name}`"))
                .help("expected `min(a, b)`, `max(a, b)` or `floor(a)`"));
        }
        let first = self.nested(Self::any).and_then(|first| self.as_number(first))?;
        let mut rest = Vec::new();
        while self.takes_sign(&[","]).is_some() {
            let next = self.nested(Self::any)?;
            rest.push((if name == "min" { Arithmetic::Min } else { Arithmetic::Max }, self.as_number(next)?));
        }
        self.takes_sign(&[")"]).ok_or_else(|| self.expected("`,` or `)`"))?;
        let whole = self.since(span.start);
        match (name, rest.is_empty()) {
            ("floor", true) => Ok((Typed::Number(Number::Floor(Box::new(first))), whole)),
            ("floor", false) => Err(Slip::new(whole, "`floor` takes one number")),
            (_, true) => Err(Slip::new(whole, format!("`{name}` takes two numbers"))),
            (_, false) => Ok((Typed::Number(Number::chain(first, rest)), whole)),
        }
    }
}
