//! Gives every name its meaning: what the game keeps count of, then `[constants]`, then `[formulas]`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::cursor::At;
use super::language::{Meaning, Token, Typed, tokens};
use crate::model::*;
use crate::scenario::node::Node;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Open,
    Done,
}

impl Builder<'_> {
    pub(super) fn define_names(&mut self) {
        self.define_slots();
        let tables = [("targets", "loot"), ("events", "one_of")].into_iter();
        for (name, table) in
            tables.flat_map(|(section, key)| self.root.at(section).named().map(move |(name, at)| (name, at.at(key))))
        {
            let resources = table.entries().filter_map(|(name, _)| self.names.resources.get(name));
            let stocks = resources.map(|id| self.layout.slot(Quantity::Stock(id))).collect();
            self.scope.define(&format!("collected.{name}"), Meaning::Collected(stocks));
        }
        for (name, at) in self.root.at("constants").named() {
            let list =
                at.items().iter().map(Node::number).collect::<Option<Arc<[f64]>>>().filter(|list| !list.is_empty());
            self.scope.define(
                name,
                at.number().map(Meaning::Constant).or(list.map(Meaning::List)).unwrap_or(Meaning::Unreadable),
            );
        }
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
                Quantity::Reached(_) => Meaning::Milestone(slot),
                _ => Meaning::Number(slot),
            };
            self.scope.define(name, meaning);
        }
    }

    /// Each after those that it names. The search keeps its own stack, since a chain of them may be thousands long.
    fn define_formulas(&mut self) {
        let formulas: Vec<(&str, At)> = self.root.at("formulas").named().collect();
        let places: FxHashMap<&str, usize> = formulas.iter().map(|&(name, _)| name).zip(0..).collect();
        let named_by = |place: usize| -> Vec<usize> {
            let tokens = formulas[place].1.text().and_then(|text| tokens(text).ok()).unwrap_or_default();
            let names = tokens.windows(2).filter_map(|pair| match pair {
                [(Token::Word(word), _), (next, _)] if *next != Token::Sign("(") => places.get(word.as_str()).copied(),
                _ => None,
            });
            names.collect()
        };
        formulas.iter().for_each(|(name, _)| self.scope.define(name, Meaning::Unreadable));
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
                    None => {
                        progress[*place] = Progress::Done;
                        let (name, at) = &formulas[*place];
                        let meaning = self.formula(at).unwrap_or(Meaning::Unreadable);
                        self.scope.define(name, meaning);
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
        self.scope.parse(at, &mut self.pool, self.problems, |parser, _| {
            let (typed, span) = parser.expression()?;
            parser.end()?;
            let (typed, constants) = match typed {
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
                Typed::Unknown => (Typed::Unknown, Vec::new()),
            };
            Ok(Meaning::Formula { typed, size: parser.size(), constants })
        })
    }
}
