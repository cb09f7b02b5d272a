//! Gives every name its meaning: what the game keeps count of, then `[constants]`, then `[formulas]`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::cursor::At;
use super::entries::WithoutMember;
use super::language::{Meaning, Token, Typed, tokens};
use super::written::{rules_in, written_out};
use crate::model::*;
use crate::scenario::Problems;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Open,
    Done,
}

impl Builder<'_> {
    pub(super) fn define_names(&mut self) {
        self.define_slots();
        for (name, at) in self.root.at("constants").named() {
            self.scope.define(name, Meaning::of_constant(&at));
        }
        // What is wrong with these tables is reported when they are built.
        let (problems, pool) = (std::mem::replace(self.problems, Problems::muted()), std::mem::take(&mut self.pool));
        for (section, key) in [("targets", "loot"), ("events", "one_of")] {
            for (name, at) in self.things(section) {
                let entries = self.entries(&at.at(key), WithoutMember::StandsForAll);
                let resources = entries.iter().filter_map(|entry| self.names.resources.get(&entry.name));
                let stocks = resources.map(|id| self.layout.slot(Quantity::Stock(id))).collect();
                self.scope.define(&format!("collected.{name}"), Meaning::Collected(stocks));
            }
        }
        (*self.problems, self.pool) = (problems, pool);
        self.failed_rules.clear();
        self.define_formulas();
    }

    fn define_slots(&mut self) {
        let has_calendar = !self.root.get("calendar").is_absent();
        let stations = self.root.node.get("stations").entries();
        let mut is_stored = vec![false; self.names.resources.all().len()];
        stations
            .filter_map(|(_, it)| self.names.resources.get(it.get("stores").text()?))
            .for_each(|id| is_stored[id.index()] = true);
        // The scenario's own names come later, and so win over a built-in `day`. Only `quit` comes after them.
        for slot in self.layout.slots() {
            let name = self.layout.name(slot);
            let meaning = match self.layout.quantity(slot) {
                Quantity::Cap(resource) if !is_stored[resource.index()] => continue,
                Quantity::Day | Quantity::Sessions | Quantity::DryDays if !has_calendar => continue,
                Quantity::Reached(id)
                    if Some(id) == self.milestones.find(MilestoneKind::Quit) && self.scope.meaning(name).is_some() =>
                {
                    continue;
                }
                // A member's own thing may be called `left` or `busy`, and be written out under the same name.
                Quantity::Busy(_) | Quantity::Left(_) if self.scope.meaning(name).is_some() => continue,
                Quantity::Reached(_) => Meaning::Milestone(slot),
                _ => Meaning::Number(slot),
            };
            self.scope.define(name, meaning);
        }
    }

    /// Each after those that it names. The search keeps its own stack, since a chain of them may be thousands long.
    fn define_formulas(&mut self) {
        let (mut formulas, families) = (rules_in(&self.root, "formulas"), self.families);
        // A queue's `slots` stand behind `free.QUEUE`, as a formula stands behind its name.
        let first_queue = formulas.len();
        formulas.extend(self.root.at("queues").named().map(|(name, at)| (name, at.at("slots"), None)));
        let spelt = |(place, (name, ..)): (usize, &(&str, _, _))| {
            (format!("{}{name}", if place < first_queue { "" } else { "free." }), place)
        };
        let places: FxHashMap<String, usize> = formulas.iter().enumerate().map(spelt).collect();
        let place_of = |name: &str| {
            places.get(if families.member_in(name).is_some() { name.split('.').next()? } else { name }).copied()
        };
        places.keys().filter(|name| name.contains('.')).for_each(|name| self.scope.define(name, Meaning::Unreadable));
        let in_a_column = |name: &str| {
            let (family, column) = families.column_in(name)?;
            let data = &families.all[family].data;
            Some(data.columns[data.column(column)?].words.keys().filter_map(|word| place_of(&families.name_for(word))))
        };
        let named_by = |place: usize| -> Vec<usize> {
            let tokens = formulas[place].1.text().and_then(|text| tokens(text).ok()).unwrap_or_default();
            let is_compared = |at: usize| matches!(tokens.get(at), Some((Token::Sign("==" | "=" | "!="), _)));
            let is_text = |at: usize| matches!(tokens.get(at), Some((Token::Text(_), _)));
            let mut named = Vec::new();
            for (at, pair) in tokens.windows(2).enumerate() {
                let [(Token::Word(word), _), (next, _)] = pair else { continue };
                let is_only_text = [(at + 1, at + 2), (at.wrapping_sub(1), at.wrapping_sub(2))]
                    .into_iter()
                    .any(|(sign, other)| is_compared(sign) && is_text(other));
                named.extend(place_of(word).filter(|_| *next != Token::Sign("(")));
                named.extend(
                    in_a_column(word).filter(|_| !is_only_text).into_iter().flatten().filter(|&other| other != place),
                );
            }
            named
        };
        self.things("formulas").iter().for_each(|(name, _)| self.scope.define(name, Meaning::Unreadable));
        let mut progress = vec![Progress::Waiting; formulas.len()];
        for first in 0..formulas.len() {
            let mut path = Vec::from_iter((progress[first] == Progress::Waiting).then(|| (first, named_by(first))));
            while let Some((place, named)) = path.last_mut() {
                progress[*place] = Progress::Open;
                match named.pop().map(|next| (next, progress[next])) {
                    Some((next, Progress::Waiting)) => path.push((next, named_by(next))),
                    Some((next, Progress::Open)) => {
                        let circle =
                            path.iter().map(|&(place, _)| place).skip_while(|&place| place != next).chain([next]);
                        let names: Vec<&str> = circle.map(|place| formulas[place].0).take(20).collect();
                        let does = format!("goes round in a circle: {}", names.join(" uses "));
                        self.refuse_with(
                            &formulas[next].1,
                            &does,
                            "a number that builds on its own earlier value belongs under [variables]",
                        );
                    }
                    Some((_, Progress::Done)) => {}
                    None if *place >= first_queue => {
                        progress[*place] = Progress::Done;
                        self.define_free_slots(formulas[*place].0, &formulas[*place].1);
                        path.pop();
                    }
                    None => {
                        progress[*place] = Progress::Done;
                        for (name, at) in written_out(families, "formulas", formulas[*place].clone()) {
                            let meaning = self.for_its_member(&at, |builder| builder.formula(&at));
                            self.scope.define(&name, meaning.unwrap_or(Meaning::Unreadable));
                        }
                        path.pop();
                    }
                }
            }
        }
    }

    fn formula(&mut self, at: &At) -> Option<Meaning> {
        if let Some(number) = at.number() {
            return Some(Meaning::Constant(number));
        }
        self.scope.parse(at, self.families, &mut self.pool, self.problems, |parser, _| {
            let (typed, span) = parser.expression()?;
            parser.end()?;
            let (typed, constants) = match parser.without_text(typed, &span)? {
                Typed::Number(tree) => {
                    let rule = Arc::new(parser.rule(tree, span));
                    (
                        Typed::Number(rule.tree.constant().map_or(Number::Named(rule.clone()), Number::Constant)),
                        rule.constants.clone(),
                    )
                }
                Typed::Condition(tree) => {
                    let rule = Arc::new(parser.rule(tree, span));
                    (Typed::Condition(Condition::Named(rule.clone())), rule.constants.clone())
                }
                Typed::Text(_) | Typed::Unknown => (Typed::Unknown, Vec::new()),
            };
            Ok(Meaning::Formula { typed, size: parser.size(), constants })
        })
    }
}
