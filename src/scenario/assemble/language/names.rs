//! What a name in an expression comes to.

use super::lexer::{ParseError, Span};
use super::parser::{Parsed, Parser};
use super::scope::{Meaning, Typed};
use crate::model::*;
use crate::scenario::assemble::pool::Size;
use crate::words::whole;

impl Parser<'_> {
    /// The name as it would be written outside any family. `None` if it is that in a cell which is of no use.
    pub fn spelt_out(&mut self, name: &str, span: &Span) -> Result<Option<String>, ParseError> {
        if let Some((family, column)) = self.families.column_in(self.families.split_prefix(name).1) {
            self.pool.columns_read.extend(self.families.all[family].data.column(column).map(|column| (family, column)));
        }
        let spelt_out = self.families.spelt_out(name, &self.bound).map(String::from);
        self.or_noted(spelt_out, name, span)
    }

    pub(super) fn name(&mut self, name: String, span: Span) -> Parsed {
        let place = self.takes_sign(&["["]).map(|_| self.place_in_list()).transpose()?;
        let typed = match self.families.column_in(&name) {
            Some(_) => self.cell(&name, place, &span)?,
            None if self.families.all.is_empty() => self.meaning_of(name, place, &span)?,
            None => match self.spelt_out(&name, &span)? {
                Some(own) if self.scope.meaning(&own).is_some() => self.meaning_of(own, place, &span)?,
                Some(_) => self.unknown(name, &span),
                None => Typed::Unknown,
            },
        };
        Ok((typed, self.since(span.start)))
    }

    fn unknown(&mut self, name: String, span: &Span) -> Typed {
        self.unknown.push((name, span.clone()));
        Typed::Unknown
    }

    pub(super) fn meaning_of(&mut self, name: String, place: Option<Number>, span: &Span) -> Result<Typed, ParseError> {
        Ok(match (self.scope.meaning(&name), place) {
            (None | Some(Meaning::Unreadable), _) => self.unknown(name, span),
            (Some(Meaning::List(list)), Some(place)) => {
                self.pool.list_reads.push((self.key.into(), place.constant()));
                Typed::Number(Number::item(list.clone(), place))
            }
            (Some(Meaning::List(_)), None) => {
                let mistake = ParseError::new(span.clone(), format!("`{name}` is a list, but one number is needed"));
                return Err(mistake.help(format!("name one of its items, as in `{name}[1]`")));
            }
            (Some(_), Some(_)) => {
                return Err(ParseError::new(span.clone(), format!("`{name}` is not a list, so it has no items")));
            }
            (Some(&Meaning::Number(slot)), None) => Typed::Number(Number::Slot(self.pool.read(slot))),
            (Some(&Meaning::Milestone(slot)), None) => Typed::Condition(Condition::Flag(self.pool.read(slot))),
            (Some(&Meaning::Constant(value)), None) => {
                self.note_constants(&[(name, value)]);
                Typed::Number(Number::Constant(value))
            }
            (Some(Meaning::Collected(stocks)), None) => self.collected(&name, stocks, span)?,
            (Some(Meaning::Formula { typed, size, constants }), None) => {
                self.note_constants(constants);
                let parts = match typed {
                    Typed::Number(Number::Named(rule)) => &rule.parts[..],
                    Typed::Condition(Condition::Named(rule)) => &rule.parts[..],
                    _ => &[],
                };
                self.borrow(*size, parts.len(), span)?;
                parts.iter().filter_map(Part::slot).for_each(|slot| _ = self.pool.read(slot));
                typed.clone()
            }
        })
    }

    fn place_in_list(&mut self) -> Result<Number, ParseError> {
        let place = self.nested(Self::any)?;
        self.takes_sign(&["]"]).ok_or_else(|| self.expected("`]`"))?;
        self.as_number(place)
    }

    /// Keeps only as many as a message would show.
    pub(super) fn note_constants(&mut self, constants: &[(String, f64)]) {
        for constant in constants {
            if self.constants.len() < 12 && !self.constants.contains(constant) {
                self.constants.push(constant.clone());
            }
        }
    }

    fn collected(&mut self, name: &str, stocks: &[Slot], span: &Span) -> Result<Typed, ParseError> {
        if stocks.is_empty() {
            let mistake = ParseError::new(span.clone(), format!("`{name}` has nothing to count"));
            return Err(
                mistake.help("it counts the resources that a target's `loot` or an event's `one_of` names itself")
            );
        }
        self.borrow(Size { terms: 1, depth: 1 }, stocks.len(), span)?;
        let one_if_held = |&stock: &Slot| Term {
            condition: Condition::Constant(true),
            value: Number::chain(Number::Slot(self.pool.read(stock)), [(Arithmetic::Min, Number::Constant(1.0))]),
        };
        let terms = stocks.iter().map(one_if_held).collect();
        Ok(Typed::Number(self.pool.aggregate(Gather::Sum, Number::Constant(1.0), terms)))
    }

    pub(super) fn borrow(&mut self, size: Size, parts: usize, span: &Span) -> Result<(), ParseError> {
        self.pool.borrowed_parts += parts;
        self.borrowed =
            Size { terms: self.borrowed.terms + size.terms, depth: self.borrowed.depth.max(self.depth + size.depth) };
        let message = if self.borrowed.terms > limits::BORROWED_TERMS {
            format!(
                "the formulas that are named come to more than the limit of {} terms",
                whole(limits::BORROWED_TERMS as u64)
            )
        } else if self.borrowed.depth > limits::FORMULA_DEPTH {
            format!("formulas name one another deeper than the limit of {}", limits::FORMULA_DEPTH)
        } else if self.pool.borrowed_parts > limits::BORROWED_PARTS {
            let most = whole(limits::BORROWED_PARTS as u64);
            format!("the scenario reads more than the limit of {most} values through formulas and `collected`")
        } else {
            return Ok(());
        };
        Err(ParseError::new(span.clone(), message))
    }
}
