//! The part of a policy line that chooses among the members of a family: `with lowest X`, and an `if` for each.

use std::sync::Arc;

use index_vec::Idx;

use super::catalogue::Names;
use super::language::{ParseError, Token};
use super::lines::{LineReader, Read};
use crate::model::*;
use crate::scenario::family::MemberId;

/// What a line may take, each with its member if the line named the family's thing.
pub struct Options<I> {
    pub all: Vec<(I, Option<MemberId>)>,
    pub names_a_family: bool,
}

impl LineReader<'_, '_> {
    /// One name, which stands for many if it is that of a family's thing.
    pub fn options<I: Idx>(&mut self, names: &Names<I>, what: &str) -> Read<Options<I>> {
        let families = self.parser.families;
        let family = if let Token::Word(word) = self.parser.peek() { families.of_thing(word) } else { None };
        let Some(family) = family else {
            return Ok(self.name(names, what)?.map(|id| Options { all: vec![(id, None)], names_a_family: false }));
        };
        let (Token::Word(thing), span) = self.parser.next() else { return Ok(None) };
        let members = self.parser.members_of(family, &span)?;
        let option =
            |member: MemberId| Some((names.get(&format!("{thing}.{}", families.member(member).name))?, Some(member)));
        let all = members.into_iter().map(option).collect::<Option<_>>();
        let all = all.ok_or_else(|| ParseError::new(span, format!("expected {what}, which `{thing}` is not,")))?;
        Ok(Some(Options { all, names_a_family: true }))
    }

    pub fn refuse_with_for_one_thing(&self) -> Result<(), ParseError> {
        let help = "`with` chooses among the members of a family, so it follows the name of a family's thing";
        if self.parser.sees_word("with") {
            Err(self.parser.expected("`if` or the end of the line").help(help))
        } else {
            Ok(())
        }
    }

    /// The rest of a line whose names began at the byte `start`. `between` reads what may come before its `if`.
    pub fn choosing<I: Idx, T>(
        &mut self,
        (options, start): (Options<I>, usize),
        otherwise: Preference,
        between: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Read<(Arc<Choosing<I>>, T)> {
        let members: Vec<Option<MemberId>> = options.all.iter().map(|&(_, member)| member).collect();
        if members.is_empty() {
            self.parser.skip_the_rest();
            return Ok(None);
        }
        let prefer: Option<fn(_) -> _> = match otherwise == Preference::First && self.parser.takes_word("with") {
            true if self.parser.takes_word("lowest") => Some(Preference::Lowest),
            true if self.parser.takes_word("highest") => Some(Preference::Highest),
            true => return Err(self.parser.expected("`lowest` or `highest`")),
            false => None,
        };
        let scores = if prefer.is_some() {
            self.parser.for_each(&members, |parser| parser.value(Fit::ANY))?
        } else {
            Vec::new()
        };
        let text = self.parser.text[self.parser.since(start)].to_string();
        let more = between(self)?;
        let has_an_if = self.parser.takes_word("if");
        let conditions =
            if has_an_if { self.parser.for_each(&members, |parser| parser.condition())? } else { Vec::new() };

        let (mut scores, mut conditions) = (scores.into_iter(), conditions.into_iter());
        let (mut choosing, mut kept_scores) =
            (Choosing { text, among: Vec::new(), conditions: Vec::new(), prefers: otherwise }, Vec::new());
        for (id, _) in options.all {
            let (score, condition) = (scores.next(), conditions.next().map(|it| self.parser.keep(it)));
            // A member that is never chosen needs no cells for its score.
            if condition.as_ref().is_none_or(|condition| condition.tree.known() != Some(false)) {
                choosing.among.push(id);
                choosing.conditions.extend(condition);
                kept_scores.extend(score.map(|score| self.parser.keep(score).0));
            }
        }
        if let Some(prefer) = prefer {
            choosing.prefers = prefer(kept_scores);
        }
        Ok(Some((Arc::new(choosing), more)))
    }
}
