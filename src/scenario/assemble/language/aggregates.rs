//! What goes over the members of a family: `sum(X for hero if CONDITION)` and its like. It is read anew for each member.

use super::lexer::{ParseError, Span, Token};
use super::parser::{Parsed, Parser};
use super::scope::Typed;
use crate::model::*;
use crate::scenario::assemble::pool::Size;
use crate::scenario::family::MemberId;

/// What was read for one member, with the cells that were of no use for it.
pub struct OfMember<T>(T, Vec<ParseError>);

/// Where the parts of an aggregate are among the tokens.
struct Outline {
    family: FamilyId,
    /// `count` has none.
    has_a_value: bool,
    family_name: usize,
    closing_bracket: usize,
}

impl Parser<'_> {
    pub fn members_of(&mut self, family: FamilyId, span: &Span) -> Result<Vec<MemberId>, ParseError> {
        let members = self.families.members_of(family, &self.bound);
        let written = &self.text[span.clone()];
        self.pool
            .write_out(members.len())
            .map_err(|does| ParseError::new(span.clone(), format!("`{written}` {does},")))?;
        Ok(members)
    }

    /// Reads the same tokens once with each of these at hand. There is at least one.
    pub fn for_each<T>(
        &mut self,
        members: &[Option<MemberId>],
        mut read: impl FnMut(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Vec<OfMember<T>>, ParseError> {
        let (start, outer, before, unknown) = (self.at, self.bound.members.len(), self.borrowed, self.unknown.len());
        let (mut all, mut largest) = (Vec::new(), before);
        for member in members {
            (self.at, self.borrowed) = (start, before);
            let bad_cells = self.bad_cells.len();
            self.bound.members.extend(member);
            let read = read(self);
            self.bound.members.truncate(outer);
            all.push(OfMember(read?, self.bad_cells.split_off(bad_cells)));
            largest =
                Size { terms: largest.terms.max(self.borrowed.terms), depth: largest.depth.max(self.borrowed.depth) };
            if self.unknown.len() > unknown {
                break;
            }
        }
        self.borrowed = largest;
        Ok(all)
    }

    /// It is needed, so its bad cells are mistakes.
    pub fn keep<T>(&mut self, OfMember(read, bad_cells): OfMember<T>) -> T {
        self.bad_cells.extend(bad_cells.into_iter().take(1));
        read
    }

    /// The first token from here on that stands outside all further brackets and fits, or else the bracket that closes.
    fn find_outside_brackets(&self, fits: impl Fn(usize) -> bool) -> usize {
        let mut depth = 0;
        let is_it = |&place: &usize| {
            match self.tokens[place].0 {
                Token::Sign("(" | "[") => depth += 1,
                Token::Sign(")" | "]") => depth -= 1,
                _ => {}
            }
            depth < 0 || depth == 0 && fits(place)
        };
        (self.at..self.tokens.len()).find(is_it).unwrap_or(self.tokens.len() - 1)
    }

    /// The place of the next `for NAME` outside brackets, with the family.
    fn find_for(&self) -> Result<Option<(usize, FamilyId)>, ParseError> {
        let word_at = |place: usize| {
            if let Some((Token::Word(word), _)) = self.tokens.get(place) { Some(word.as_str()) } else { None }
        };
        let follows_an_operand = |place: usize| {
            place > self.at && !matches!(self.tokens[place - 1].0, Token::Sign(sign) if ![")", "]"].contains(&sign))
        };
        let is_a_clause = |place: usize| {
            word_at(place) == Some("for")
                && follows_an_operand(place)
                && word_at(place + 1).is_some_and(|next| next != "if")
        };
        let place = self.find_outside_brackets(is_a_clause);
        let Some(name) = word_at(place + 1).filter(|_| is_a_clause(place)) else { return Ok(None) };
        match self.families.named(name) {
            Some(family) => Ok(Some((place, family))),
            None if ["for", "count.for"].iter().any(|own| self.scope.meaning(own).is_some()) => Ok(None),
            None => Err(self.no_family(place + 1)),
        }
    }

    fn no_family(&self, place: usize) -> ParseError {
        let span = self.tokens[place].1.clone();
        let names = self.families.all.iter().map(|family| format!("`{}`", family.data.name));
        let help = match self.families.all.is_empty() {
            true => "the scenario has no family yet: define one under [each.NAME]".into(),
            false => format!("expected {}", crate::words::some_of(names, 24, "or")),
        };
        ParseError::new(span.clone(), format!("`{}` is no family", &self.text[span])).help(help)
    }

    /// Takes a `for NAME` out of an effect, and gives the family.
    pub fn take_out_for(&mut self) -> Result<Option<FamilyId>, ParseError> {
        let Some((place, family)) = self.find_for()? else { return Ok(None) };
        if ![Token::End, Token::Word("if".into())].contains(&self.tokens[place + 2].0) {
            self.at = place + 2;
            return Err(self.expected("`if` or the end of the line"));
        }
        self.tokens.drain(place..place + 2);
        Ok(Some(family))
    }

    fn outline(&self, function: &str, span: &Span) -> Result<Option<Outline>, ParseError> {
        let closing_bracket = self.find_outside_brackets(|_| false);
        let outline =
            |family, has_a_value, family_name| Ok(Some(Outline { family, has_a_value, family_name, closing_bracket }));
        let needs_for = |form: &str| {
            let mistake = ParseError::new(span.clone(), format!("`{function}` goes over the members of a family"));
            Err(mistake.help(format!("write `{form}`, with an `if CONDITION` before the bracket closes for only some")))
        };
        match (function, self.find_for()?, self.peek()) {
            ("count", None, Token::Word(name)) => {
                outline(self.families.named(name).ok_or_else(|| self.no_family(self.at))?, false, self.at)
            }
            ("count", ..) => needs_for("count(hero)"),
            (_, Some((place, family)), _) => outline(family, true, place + 1),
            ("sum", ..) => needs_for("sum(X for hero)"),
            ("top", ..) => needs_for("top(5, X for hero)"),
            _ => Ok(None),
        }
    }

    /// After the opening bracket. `None` for a call that goes over no family.
    pub(super) fn aggregate(&mut self, function: &str, span: &Span) -> Result<Option<(Typed, Span)>, ParseError> {
        let gather = match function {
            "sum" | "count" => Gather::Sum,
            "min" => Gather::Least,
            "max" | "top" => Gather::Greatest,
            _ => return Ok(None),
        };
        let Some(outline) = self.outline(function, span)? else { return Ok(None) };
        let families: Vec<FamilyId> = self.bound.members.iter().map(|member| member.family).collect();
        let place = (self.text.as_ptr().addr() + span.start, families);
        let number = match self.pool.shared_aggregates.get(&place).cloned() {
            Some((number, size)) => {
                let parts = if let Number::Over(aggregate) = &number { aggregate.parts.len() } else { 0 };
                self.borrow(size, parts, span)?;
                number
            }
            None => {
                let used_before = self.bound.outermost_used.replace(usize::MAX);
                let (Typed::Number(number), _) =
                    self.nested(|parser| parser.gathered(gather, function == "top", &outline, span))?
                else {
                    return Ok(Some((Typed::Unknown, span.clone())));
                };
                let is_the_same_for_all = self.bound.outermost_used.get() >= self.bound.members.len();
                let has_luck = matches!(&number, Number::Over(it) if it.parts.iter().any(|part| part.slot().is_none()));
                if is_the_same_for_all && !has_luck && !self.has_gaps() {
                    self.pool.shared_aggregates.insert(place, (number.clone(), self.borrowed));
                }
                self.bound.outermost_used.update(|used| used.min(used_before));
                number
            }
        };
        self.at = outline.closing_bracket;
        self.takes_sign(&[")"]).ok_or_else(|| self.expected("`)`"))?;
        Ok(Some((Typed::Number(number), self.since(span.start))))
    }

    fn gathered(&mut self, gather: Gather, is_top: bool, outline: &Outline, span: &Span) -> Parsed {
        let mut takes = Number::Constant(1.0);
        if is_top {
            let count = self.any()?;
            self.takes_sign(&[","]).ok_or_else(|| self.expected("`,`").help("write `top(5, X for hero)`"))?;
            takes = self.as_number(count)?;
        }
        let members: Vec<Option<MemberId>> = self.members_of(outline.family, span)?.into_iter().map(Some).collect();
        let mut terms = Vec::new();
        for term in self.for_each(&members, |parser| parser.term(outline))? {
            terms.extend(self.keep(term));
        }
        Ok((Typed::Number(self.pool.aggregate(gather, takes, terms)), span.clone()))
    }

    /// `None` for a member that never counts.
    fn term(&mut self, outline: &Outline) -> Result<Option<Term>, ParseError> {
        let (bad_cells, mut value, mut condition) =
            (self.bad_cells.len(), Number::Constant(1.0), Condition::Constant(true));
        if outline.has_a_value {
            let typed = self.any()?;
            value = self.as_number(typed)?;
            if self.at + 1 != outline.family_name {
                return Err(self.expected("an operator or `for`"));
            }
        }
        let of_the_value = bad_cells..self.bad_cells.len();
        self.at = outline.family_name + 1;
        if self.takes_word("if") {
            let typed = self.any()?;
            condition = self.as_condition(typed)?;
        }
        if self.at != outline.closing_bracket {
            return Err(self.expected("`if` or `)`"));
        }
        if condition.known() == Some(false) {
            self.bad_cells.drain(of_the_value);
            return Ok(None);
        }
        Ok(Some(Term { condition, value }))
    }
}
