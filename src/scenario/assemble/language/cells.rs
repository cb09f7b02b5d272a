//! A member's cells in an expression, and text.

use super::lexer::{ParseError, Span, Token};
use super::parser::{Parsed, Parser};
use super::scope::{Text, Typed};
use crate::model::*;
use crate::scenario::family::{Cells, Content, MemberId, Unnamed};
use crate::scenario::names::{name_from, normal};
use crate::scenario::sheet::range_in;
use crate::scenario::{Diagnostic, Origin, number_in};

/// A column, with the level that its name gave, as `cost_2` does.
type ColumnAt = (usize, Option<f64>);

impl Parser<'_> {
    /// A cell that is of no use is noted, since it is a mistake only where it may be read.
    pub fn or_noted<T>(&mut self, found: Result<T, Unnamed>, name: &str, span: &Span) -> Result<Option<T>, ParseError> {
        let why = match found {
            Ok(found) => return Ok(Some(found)),
            Err(why) => why,
        };
        let is_of_a_cell = matches!(why, Unnamed::BadCell(..));
        let (message, help) = self.families.explain(name, why);
        let mistake = ParseError { span: span.clone(), message, help };
        if !is_of_a_cell {
            return Err(mistake);
        }
        self.bad_cells.push(mistake);
        Ok(None)
    }

    fn column(&mut self, family: FamilyId, name: &str) -> Result<ColumnAt, Unnamed> {
        let (data, stem) = (&self.families.all[family].data, name.trim_end_matches(|it: char| it.is_ascii_digit()));
        let of_a_level = || Some((data.column(stem)?, Some(name[stem.len()..].parse().ok()?)));
        let found = data.column(name).map(|column| (column, None)).or_else(of_a_level);
        let found = found.ok_or_else(|| Unnamed::NoColumn(family, name.into()))?;
        self.pool.columns_read.insert((family, found.0));
        Ok(found)
    }

    /// `name` is such as `hero.attack`.
    pub(super) fn cell(&mut self, name: &str, level: Option<Number>, span: &Span) -> Result<Typed, ParseError> {
        let families = self.families;
        let Some((family, column)) = families.column_in(name) else { return Ok(Typed::Unknown) };
        let is_built_in = ["number", "copy"].contains(&column) && families.all[family].data.column(column).is_none();
        let found = if is_built_in { Ok(None) } else { self.column(family, column).map(Some) };
        let found = found.and_then(|found| Ok((found, families.at_hand(family, &self.bound)?)));
        let Some((found, member)) = self.or_noted(found, name, span)? else { return Ok(Typed::Unknown) };
        let content = match (found, level) {
            (None, None) if column == "number" => Ok(Content::Number(member.place as f64 + 1.0)),
            (None, None) => Ok(Content::Number(families.member(member).copy as f64)),
            (None | Some((_, Some(_))), Some(_)) => {
                return Err(ParseError::new(span.clone(), format!("`{name}` has no levels")));
            }
            (Some((column, None)), None) => families.only_content(member, column),
            (Some((column, Some(level))), None) | (Some((column, None)), Some(Number::Constant(level))) => {
                Ok(families.content_at(member, column, level))
            }
            (Some((column, None)), Some(level)) => match families.row(member).cells(column) {
                None => Ok(Content::Number(0.0)),
                Some(cells) => match (cells.texts.first(), &cells.only) {
                    (None, _) => return Ok(Typed::Number(Number::item(cells.numbers.clone(), level))),
                    (Some(_), Some(only)) => Ok(only.clone()),
                    (Some((_, text, origin)), None) => {
                        let message = format!(
                            "`{name}` is read by level, but for {} it holds `{text}`,",
                            families.describe(member)
                        );
                        Err(Unnamed::BadCell(
                            message,
                            Some(format!("put a number in its place, at {}", origin.shown_place())),
                        ))
                    }
                },
            },
        };
        let Some(content) = self.or_noted(content, name, span)? else { return Ok(Typed::Unknown) };
        if let Content::Number(number) = content {
            self.note_constants(&[(name.into(), number)]);
        }
        Ok(match (content, found) {
            (content, Some((column, _))) if !families.all[family].data.columns[column].words.is_empty() => {
                Typed::Text(Text { text: content.text(), cell: Some((member, column)) })
            }
            (Content::Number(number), _) => Typed::Number(Number::Constant(number)),
            (Content::Text(_), _) => Typed::Unknown,
        })
    }

    /// `levels(building.cost)`, after the opening bracket.
    pub(super) fn levels(&mut self, start: usize) -> Parsed {
        let mistake = self.expected("a family's column").help("write `levels(building.cost)`");
        let (Token::Word(name), span) = self.next() else { return Err(mistake) };
        let (family, column) = self.families.column_in(&name).ok_or(mistake)?;
        self.takes_sign(&[")"]).ok_or_else(|| self.expected("`)`"))?;
        let found = self
            .column(family, column)
            .and_then(|(column, _)| Ok((column, self.families.at_hand(family, &self.bound)?)));
        let last = self.or_noted(found, &name, &span)?.map(|(column, member)| self.families.row(member).cells(column));
        let number = |cells: Option<&_>| Number::Constant(cells.map_or(0, |it: &Cells| it.last_level) as f64);
        Ok((last.map_or(Typed::Unknown, |cells| Typed::Number(number(cells))), self.since(start)))
    }

    /// Outside a comparison of texts, a cell's text stands for the thing that it names.
    pub fn without_text(&mut self, typed: Typed, span: &Span) -> Result<Typed, ParseError> {
        let Typed::Text(Text { text, cell }) = typed else { return Ok(typed) };
        let (families, written) = (self.families, &self.text[span.clone()]);
        let Some((member, column)) = cell else {
            let help =
                "text in quotes can only be compared with a family's column of text, as in hero.rarity == 'epic'";
            return Err(ParseError::new(span.clone(), format!("{written} is text, which has no place")).help(help));
        };
        if let Some(number) = number_in(&text) {
            return Ok(Typed::Number(Number::Constant(number)));
        }
        let name = families.of_member(families.name_for(&text).into(), &self.bound);
        let Some(name) = self.or_noted(name, &text, span)? else { return Ok(Typed::Unknown) };
        if self.scope.meaning(&name).is_some() {
            return self.meaning_of(name.into(), None, span);
        }
        if let Some(place) = ["false", "true", "no", "yes"].iter().position(|word| *word == name) {
            return Ok(Typed::Condition(Condition::Constant(place % 2 == 1)));
        }
        let message =
            format!("`{written}` of {} is `{text}`, which is no number and names nothing,", families.describe(member));
        let help =
            families.row(member).cells(column).map(|cells| format!("the cell is at {}", cells.origin.shown_place()));
        let help = range_in(&text).map(|_| format!("its ends are `{written}.min` and `{written}.max`")).or(help);
        self.or_noted(Err::<(), _>(Unnamed::BadCell(message, help)), written, span).map(|_| Typed::Unknown)
    }

    /// Whether two texts are the same. One in quotes has to be a word that some member has.
    pub(super) fn are_alike(&self, sides: [(&Text, &Span); 2]) -> Result<bool, ParseError> {
        match sides.map(|(text, span)| (text, text.cell, span)) {
            [(own, Some(cell), _), (quoted, None, span)] | [(quoted, None, span), (own, Some(cell), _)] => {
                self.has_word(own, cell, &quoted.text, span)
            }
            [(first, ..), (second, ..)] => Ok(normal(&first.text) == normal(&second.text)),
        }
    }

    fn has_word(
        &self,
        own: &Text,
        (member, column): (MemberId, usize),
        quoted: &str,
        span: &Span,
    ) -> Result<bool, ParseError> {
        let (data, word) = (&self.families.all[member.family].data, normal(quoted));
        let words = &data.columns[column].words;
        if words.contains_key(&word) || number_in(&word).is_some() {
            Ok(normal(&own.text).trim_end_matches('.') == word.trim_end_matches('.'))
        } else if words.values().any(|name| *name == word) {
            Ok(name_from(&own.text) == word)
        } else {
            let message = format!("no {} has the {} '{quoted}'", data.name, data.columns[column].name);
            let help = Diagnostic::error(&Origin::Default, "").suggest(&word, words.keys()).help.pop();
            Err(ParseError { span: span.clone(), message, help })
        }
    }
}
