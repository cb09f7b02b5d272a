//! Parses tokens into numbers and conditions, checking that each stands where it is needed.

use super::lexer::{ParseError, Span, Token};
use super::scope::{Scope, Text, Typed};
use crate::model::*;
use crate::scenario::assemble::cursor::At;
use crate::scenario::assemble::pool::{Pool, Size};
use crate::scenario::family::{Bound, Families};
use crate::words::readable;

pub(super) type Parsed = Result<(Typed, Span), ParseError>;

pub struct Parser<'a> {
    pub key: &'a str,
    pub text: &'a str,
    pub scope: &'a Scope,
    pub pool: &'a mut Pool,
    /// What the streams of its draws are named after. `None` where nothing may be drawn.
    pub luck: Option<String>,
    pub families: &'a Families,
    pub(super) bound: Bound,
    pub(super) tokens: Vec<(Token, Span)>,
    pub(super) at: usize,
    pub(super) depth: usize,
    pub(super) borrowed: Size,
    pub(super) constants: Vec<(String, f64)>,
    /// Names that mean nothing here. Parsing goes on after each.
    pub unknown: Vec<(String, Span)>,
    /// Cells that are of no use. Those in a part that is never worked out are dropped again.
    pub bad_cells: Vec<ParseError>,
}

impl<'a> Parser<'a> {
    pub fn new(
        written: &'a At,
        text: &'a str,
        tokens: Vec<(Token, Span)>,
        (scope, families): (&'a Scope, &'a Families),
        pool: &'a mut Pool,
    ) -> Self {
        let (key, bound) = (&written.key, Bound::to(&written.members));
        let (luck, at, depth, borrowed, constants, unknown, bad_cells) = Default::default();
        Self {
            key,
            text,
            scope,
            pool,
            luck,
            families,
            bound,
            tokens,
            at,
            depth,
            borrowed,
            constants,
            unknown,
            bad_cells,
        }
    }

    /// Whether something stands in for what could not be read.
    pub fn has_gaps(&self) -> bool {
        !self.unknown.is_empty() || !self.bad_cells.is_empty()
    }

    pub fn skip_the_rest(&mut self) {
        self.at = self.tokens.len() - 1;
    }

    pub fn size(&self) -> Size {
        Size { terms: self.borrowed.terms + self.tokens.len(), depth: self.borrowed.depth + 1 }
    }

    /// The token this many after the next.
    pub fn ahead(&self, tokens: usize) -> &Token {
        &self.tokens[(self.at + tokens).min(self.tokens.len() - 1)].0
    }

    pub fn sees_word(&self, word: &str) -> bool {
        matches!(self.peek(), Token::Word(next) if next == word)
    }

    pub fn has_word_ahead(&self, word: &str) -> bool {
        self.tokens[self.at..].iter().any(|(token, _)| matches!(token, Token::Word(later) if later == word))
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
        let found = self.sees_word(word);
        self.at += usize::from(found);
        found
    }

    pub fn takes_sign(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        let found = signs.iter().copied().find(|&sign| *self.peek() == Token::Sign(sign));
        self.at += usize::from(found.is_some());
        found
    }

    pub fn expected(&self, what: &str) -> ParseError {
        let (token, span) = &self.tokens[self.at];
        let found = if *token == Token::End { "the end".into() } else { format!("`{}`", &self.text[span.clone()]) };
        let mistake = ParseError::new(span.clone(), format!("expected {what}, but found {found}"));
        let previous = self.at.checked_sub(1).map(|at| &self.tokens[at].0);
        match (previous, token) {
            (Some(Token::Number(_)), Token::Sign(",") | Token::Number(_)) => {
                mistake.help("write a number as 10000 or 0.5")
            }
            (Some(Token::Sign("=")), Token::Sign(sign @ ("<" | ">"))) => {
                mistake.help(format!("did you mean `{sign}=`?"))
            }
            (Some(Token::Sign("*")), Token::Sign("*")) => mistake.help("for a power, write `^`"),
            (_, Token::Sign("..")) => mistake.help("write `-` to subtract, or `roll(1, 6)` for a random number"),
            _ => mistake,
        }
    }

    /// The rest of the text as a condition.
    pub fn condition(&mut self) -> Result<Rule<Condition>, ParseError> {
        let (typed, span) = self.any()?;
        self.end()?;
        self.as_condition((typed, span.clone())).map(|tree| self.rule(tree, span))
    }

    /// A number, up to the first word that cannot go on with it.
    pub fn number(&mut self) -> Result<Rule<Number>, ParseError> {
        let (typed, span) = self.expression()?;
        self.as_number((typed, span.clone())).map(|tree| self.rule(tree, span))
    }

    /// Also gives what a constant came to before it was rounded, and where it is written.
    pub fn value(&mut self, fit: Fit) -> Result<(Value, Option<f64>, Span), ParseError> {
        let start = self.place();
        let rule = self.number()?;
        let span = self.since(start);
        if !rule.parts.is_empty() || self.has_gaps() {
            return Ok((self.pool.formula(rule, fit), None, span));
        }
        let refuse = |does: String| ParseError::new(span.clone(), format!("`{}` {does}", rule.text));
        match rule.work_out(&Frame::default()).map_err(|why| refuse(why.cause().into()))? {
            number if !at_least(number, fit.least) => Err(refuse(format!("is below {}", readable(fit.least)))),
            number if number > fit.limit => Err(refuse(format!("is past the limit of {}", readable(fit.limit)))),
            number => Ok((Value::Fixed(fit.apply(number)), Some(number), span)),
        }
    }

    /// A number or a condition, but not two bare numbers that read as a range.
    pub fn expression(&mut self) -> Parsed {
        let is_joint = |token: &Token| matches!(token, Token::Sign("-" | "..")) || *token == Token::Word("to".into());
        if let [Token::Number(low), joint, Token::Number(high), Token::End | Token::Word(_)] =
            [0, 1, 2, 3].map(|place| self.ahead(place))
            && is_joint(joint)
        {
            let (span, roll) = (
                self.tokens[self.at].1.start..self.tokens[self.at + 2].1.end,
                format!("roll({}, {})", low.min(*high), low.max(*high)),
            );
            let help = match self.luck {
                Some(_) => format!("for a random number, write `{roll}`"),
                None => format!("for a random number, keep `{roll}` in a variable, and name that here"),
            };
            let message = format!("`{}` is a range, but one number is needed", &self.text[span.clone()]);
            return Err(ParseError::new(span, message).help(help));
        }
        self.any()
    }

    /// The rest of the text as a number, in which `9-1` is a subtraction.
    pub fn arithmetic(&mut self) -> Result<Rule<Number>, ParseError> {
        if *self.ahead(1) != Token::Sign("-") {
            return self.number();
        }
        let (typed, span) = self.any()?;
        self.as_number((typed, span.clone())).map(|tree| self.rule(tree, span))
    }

    pub fn rule<T: Expression>(&mut self, tree: T, span: Span) -> Rule<T> {
        Rule::new(self.key, &self.text[span], tree, std::mem::take(&mut self.constants))
    }

    pub fn end(&self) -> Result<(), ParseError> {
        if *self.peek() == Token::End { Ok(()) } else { Err(self.expected("an operator, `and`, `or` or the end")) }
    }

    pub(super) fn as_condition(&mut self, (typed, span): (Typed, Span)) -> Result<Condition, ParseError> {
        match self.without_text(typed, &span)? {
            Typed::Condition(condition) => Ok(condition),
            Typed::Text(_) | Typed::Unknown => Ok(Condition::Constant(true)),
            Typed::Number(_) => {
                let text = &self.text[span.clone()];
                let mistake = ParseError::new(span, format!("`{text}` is a number, but a condition is needed"));
                Err(mistake.help(format!("compare it with something, as in `{text} >= 1`")))
            }
        }
    }

    pub(super) fn as_number(&mut self, (typed, span): (Typed, Span)) -> Result<Number, ParseError> {
        match self.without_text(typed, &span)? {
            Typed::Number(number) => Ok(number),
            Typed::Text(_) | Typed::Unknown => Ok(Number::Constant(0.0)),
            Typed::Condition(_) => {
                let message = format!("`{}` is a condition, but a number is needed", &self.text[span.clone()]);
                Err(ParseError::new(span, message)
                    .help("a condition or milestone is true or false, and joins others with `and`, `or` and `not`"))
            }
        }
    }

    /// The byte at which the next token starts.
    pub fn place(&self) -> usize {
        self.tokens[self.at].1.start
    }

    pub fn since(&self, start: usize) -> Span {
        start..self.tokens[self.at.saturating_sub(1)].1.end.max(start)
    }

    pub(super) fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(ParseError::new(
                self.tokens[self.at].1.clone(),
                format!("nesting is deeper than the limit of {}", limits::NESTING),
            ));
        }
        self.borrowed.depth = self.borrowed.depth.max(self.depth);
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn any(&mut self) -> Parsed {
        self.joined("or", Condition::Any, |parser| parser.joined("and", Condition::All, Self::negation))
    }

    fn joined(&mut self, word: &str, join: fn(Vec<Condition>) -> Condition, part: fn(&mut Self) -> Parsed) -> Parsed {
        let first = part(self)?;
        if !self.sees_word(word) {
            return Ok(first);
        }
        let start = first.1.start;
        let mut parts = vec![self.as_condition(first)?];
        let mut is_settled = false;
        while self.takes_word(word) {
            is_settled |= parts.last().and_then(Condition::known) == Some(word == "or");
            let (bad_cells, next) = (self.bad_cells.len(), part(self)?);
            parts.push(self.as_condition(next)?);
            if is_settled {
                self.bad_cells.truncate(bad_cells);
            }
        }
        Ok((Typed::Condition(join(parts)), self.since(start)))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.place();
        if !self.takes_word("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok((Typed::Condition(self.as_condition(inner)?.negated()), self.since(start)))
    }

    fn comparison(&mut self) -> Parsed {
        const SIGNS: [&str; 7] = ["<", "<=", ">", ">=", "==", "=", "!="];
        let left = self.sum()?;
        let Some(sign) = self.takes_sign(&SIGNS) else { return Ok(left) };
        let (start, right) = (left.1.start, self.sum()?);
        let (left, right) = match (&left, &right, ["==", "=", "!="].contains(&sign)) {
            ((Typed::Text(first), own), (Typed::Text(second), other), true) => {
                (Number::Constant(1.0), Number::Constant(self.are_alike([(first, own), (second, other)])?.into()))
            }
            ((Typed::Unknown, _), (Typed::Text(_), _), _) | ((Typed::Text(_), _), (Typed::Unknown, _), _) => {
                return Ok((Typed::Unknown, self.since(start)));
            }
            _ => (self.as_number(left)?, self.as_number(right)?),
        };
        if self.takes_sign(&SIGNS).is_some() {
            let mistake = ParseError::new(self.since(start), "comparisons cannot be chained");
            return Err(mistake.help("join two of them with `and`, as in `raids > 5 and raids < 10`"));
        }
        let condition = match sign {
            "<" => Condition::compare(left, Comparison::Less, right),
            "<=" => Condition::compare(left, Comparison::AtMost, right),
            ">" => Condition::compare(right, Comparison::Less, left),
            ">=" => Condition::compare(right, Comparison::AtMost, left),
            "==" | "=" => Condition::compare(left, Comparison::Equal, right),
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
        let start = self.place();
        let Some(sign) = self.takes_sign(&["-", "+"]) else { return self.power() };
        let inner = self.nested(Self::signed)?;
        let step = if sign == "-" { Arithmetic::Subtract } else { Arithmetic::Add };
        Ok((Typed::Number(Number::chain(Number::Constant(0.0), [(step, self.as_number(inner)?)])), self.since(start)))
    }

    fn power(&mut self) -> Parsed {
        let base = self.atom()?;
        if self.takes_sign(&["^"]).is_none() {
            return Ok(base);
        }
        let (start, exponent) = (base.1.start, self.nested(Self::signed)?);
        let power = Number::chain(self.as_number(base)?, [(Arithmetic::Power, self.as_number(exponent)?)]);
        Ok((Typed::Number(power), self.since(start)))
    }

    fn atom(&mut self) -> Parsed {
        let (token, span) = self.tokens[self.at].clone();
        match token {
            Token::Number(number) => Ok((Typed::Number(Number::Constant(number)), self.next().1)),
            Token::Word(word)
                if *self.ahead(1) == Token::Sign("(") && !["and", "or", "not"].contains(&word.as_str()) =>
            {
                self.at += 2;
                self.call(&word, span)
            }
            Token::Word(word) if !["and", "or", "not", "if"].contains(&word.as_str()) => {
                self.next();
                self.name(word, span)
            }
            Token::Text(text) => Ok((Typed::Text(Text { text, cell: None }), self.next().1)),
            Token::Sign("(") => {
                self.next();
                let (inner, _) = self.nested(Self::any)?;
                self.takes_sign(&[")"]).ok_or_else(|| self.expected("`)`"))?;
                Ok((inner, self.since(span.start)))
            }
            _ => Err(self.expected("a number, a name or `(`")),
        }
    }
}
