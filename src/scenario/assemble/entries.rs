//! Tables whose keys name things, as a `cost` and a `loot` do. A key may be a family's thing, or a cell that names one.

use index_vec::Idx;

use super::builder::Builder;
use super::catalogue::Names;
use super::cursor::At;
use crate::model::*;
use crate::scenario::Diagnostic;
use crate::scenario::family::{Bound, Unnamed};

/// All that a table says of one thing.
pub struct Entry<'a> {
    pub name: String,
    pub at: At<'a>,
    /// Further keys that came to the same name, as two cells may.
    pub again: Vec<At<'a>>,
}

/// What a key means that names a family's thing, where no member is at hand.
#[derive(Clone, Copy, PartialEq)]
pub enum WithoutMember {
    IsAMistake,
    StandsForAll,
}

impl<'a> Builder<'a> {
    /// In the order of the things.
    pub(super) fn entries(&mut self, table: &At<'a>, without_member: WithoutMember) -> Vec<Entry<'a>> {
        let mut named: Vec<(String, At<'a>)> = Vec::new();
        for (key, at) in table.named() {
            let bound = Bound::to(&at.members);
            let members = match self.families.spelt_out(key, &bound) {
                Err(Unnamed::NoMember(family)) if without_member == WithoutMember::StandsForAll => {
                    Some(self.families.members_of(family, &bound))
                }
                _ => self.families.at_each_level(key, &bound),
            };
            let ats = match members {
                Some(members) if !self.has_room_for(members.len(), &at) => continue,
                Some(members) => members.into_iter().map(|member| at.of_member(member)).collect(),
                None => vec![at],
            };
            for at in ats {
                named.extend(
                    self.in_table(table, &at, |builder| builder.name_of(key, &at, table)).map(|name| (name, at)),
                );
            }
        }
        let families = self.families;
        named.sort_by_cached_key(|(name, _)| match families.member_in(name) {
            Some(member) => (name.split('.').next().unwrap_or(name).to_string(), member.place),
            None => (name.clone(), 0),
        });
        let mut entries = Vec::<Entry>::new();
        for (name, at) in named {
            match entries.last_mut().filter(|last| last.name == name) {
                Some(last) => last.again.push(at),
                None => entries.push(Entry { name, at, again: Vec::new() }),
            }
        }
        entries
    }

    /// `None` too for a cell that is empty, where the entry comes to 0 anyway.
    pub(super) fn name_of(&mut self, key: &str, at: &At, table: &At) -> Option<String> {
        let why = match self.families.spelt_out(key, &Bound::to(&at.members)) {
            Ok(name) => return Some(name.into()),
            Err(_) if at.is_invalid() => return None,
            Err(Unnamed::BadCell(..)) if self.comes_to_zero(at) => return None,
            Err(why) => why,
        };
        let (message, help) = self.families.explain(key, why);
        let error = Diagnostic::error(&at.key_origin, format!("{message} in `{}`", table.key));
        self.problems.add(help.into_iter().fold(error, Diagnostic::help));
        None
    }

    fn comes_to_zero(&self, at: &At) -> bool {
        let (mut pool, mut problems) = (Default::default(), crate::scenario::Problems::muted());
        let rule = self.scope.parse(at, self.families, &mut pool, &mut problems, |parser, _| parser.number());
        at.number().or_else(|| rule?.tree.constant()) == Some(0.0)
    }

    /// Builds something of an entry, which may be of a member that its table is not.
    pub(super) fn in_table<T>(&mut self, table: &At, entry: &At, build: impl FnOnce(&mut Self) -> T) -> T {
        if entry.members.len() > table.members.len() { self.for_its_member(entry, build) } else { build(self) }
    }

    /// For a table that gives things other values. A key for one member wins over that for all.
    pub(super) fn overrides<I: Idx, T>(
        &mut self,
        table: &At<'a>,
        names: &Names<I>,
        value: impl Fn(&mut Self, &At) -> Option<T>,
    ) -> Vec<(I, T)> {
        let entries = self.entries(table, WithoutMember::StandsForAll);
        let read = |Entry { name, at, again }: &Entry| {
            let at = again.last().unwrap_or(at);
            self.in_table(table, at, |builder| {
                let id = names.resolve(name, &table.key, &at.key_origin, builder.problems)?;
                Some((id, value(builder, at)?))
            })
        };
        entries.iter().filter_map(read).collect()
    }

    /// What all of an entry's keys come to together.
    pub(super) fn total_of(
        &mut self,
        table: &At,
        entry: &Entry,
        value: impl Fn(&mut Self, &At) -> Option<Value>,
    ) -> Option<Value> {
        let mut value_at = |at: &At| self.in_table(table, at, |builder| value(builder, at));
        let first = value_at(&entry.at)?;
        if entry.again.is_empty() {
            return Some(first);
        }
        let values: Vec<Value> =
            [Some(first)].into_iter().chain(entry.again.iter().map(value_at)).collect::<Option<_>>()?;
        let Some(Value::Formula(formula)) = values.iter().find(|value| value.fixed().is_none()) else {
            return values.iter().map(Value::fixed).sum::<Option<f64>>().map(Value::Fixed);
        };
        let sum = Number::chain(Number::Constant(0.0), values.iter().map(|value| (Arithmetic::Add, as_fitted(value))));
        let texts: Vec<String> = values
            .iter()
            .map(|it| it.rule().map_or_else(|| format!("{}", it.fixed().unwrap_or(0.0)), |it| it.text.clone()))
            .collect();
        Some(self.pool.formula(Rule::new(&formula.rule.key, &texts.join(" + "), sum, Vec::new()), formula.fit))
    }
}

/// For a value that is never below 0, and has no upper end.
pub fn as_fitted(value: &Value) -> Number {
    match value {
        Value::Fixed(number) => Number::Constant(*number),
        Value::Formula(formula) => {
            let tree = formula.rule.tree.clone();
            let tree = if formula.fit.rounds_down { Number::apply(Function::Floor, tree) } else { tree };
            Number::chain(tree, [(Arithmetic::Max, Number::Constant(formula.fit.least))])
        }
    }
}
