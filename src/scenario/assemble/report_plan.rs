//! `[report]`, and the order in which things are written.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::cursor::At;
use super::language::{Meaning, Typed};
use super::written::rules_in;
use crate::model::*;
use crate::scenario::Diagnostic;
use crate::scenario::names::normal;

const ORDERED: [&str; 9] =
    ["resources", "variables", "targets", "events", "purchases", "milestones", "measures", "policies", "checks"];

impl Builder<'_> {
    pub(super) fn report_plan(&mut self, game: &Game) -> ReportPlan {
        let report = self.root.at("report");
        let note = report.get("note").text().map(str::trim).filter(|note| !note.is_empty());
        let mut plan = ReportPlan {
            note: note.map(String::from),
            headline: self.headline(&report.at("headline"), game),
            follow: self.follow(&report.at("follow"), game),
            hide: self.hide(&report.at("hide"), game),
            written: ORDERED.into_iter().map(|section| (section, self.written_order(section))).collect(),
            policies: Vec::new(),
        };
        let mut policies: Vec<_> = game.policies.iter_enumerated().collect();
        policies.sort_by_key(|(_, policy)| (policy.parts().is_empty(), plan.place_of("policies", &policy.name)));
        plan.policies = policies.into_iter().map(|(id, _)| id).collect();
        plan
    }

    fn written_order(&self, section: &str) -> FxHashMap<String, usize> {
        let mut rules = rules_in(&self.root, section);
        rules.sort_by_cached_key(|(_, at, _)| at.key_origin.sort_key());
        rules.into_iter().enumerate().map(|(place, (name, ..))| (name.into(), place)).collect()
    }

    /// What each name of the list stands for. `what` and `names` are for one that stands for nothing.
    fn each_name<T>(
        &mut self,
        list: &At,
        what: &str,
        names: impl Fn() -> Vec<String>,
        find: impl Fn(&str) -> Vec<T>,
    ) -> Vec<T> {
        let mut all = Vec::new();
        for (item, name) in list.node.items().iter().filter_map(|item| Some((item, normal(item.text()?)))) {
            let found = find(&name);
            if found.is_empty() && !self.scope.has_gaps {
                self.problems.add_with(|| {
                    let message = format!("no {what} is, or begins with, `{name}` in `{}`", list.key);
                    let names = names();
                    let starts = names.iter().flat_map(|it| it.match_indices('.').map(|(end, _)| &it[..end]));
                    let candidates = BTreeSet::from_iter(starts.chain(names.iter().map(String::as_str)));
                    Diagnostic::error(&item.origin, message).suggest(&name, candidates)
                });
            }
            all.extend(found);
        }
        all
    }

    fn headline(&mut self, list: &At, game: &Game) -> Vec<Topic> {
        let names = || MetricNames::of(game).alternatives("");
        self.each_name(list, "milestone, measure, queue or metric", names, |name| topics_named(game, name))
    }

    fn follow(&mut self, list: &At, game: &Game) -> Vec<Followed> {
        if list.items().is_empty() {
            return Vec::new();
        }
        let things = ["resources", "variables", "formulas"].into_iter().flat_map(|section| self.things(section));
        let values: Vec<(String, Option<Number>)> =
            things.map(|(name, _)| (name.to_string(), self.scope.meaning(&name).and_then(as_a_number))).collect();
        let find = |start: &str| values.iter().filter(|(name, _)| begins_with(name, start)).collect();
        let names = || values.iter().map(|(name, _)| name.clone()).collect();
        let followed = |(name, value): &(String, Option<Number>)| {
            let label = if let Number::Slot(slot) = value.as_ref()? {
                slot.label_in(game)
            } else {
                game.words.shown(name).into()
            };
            Some(Followed { label, value: Rule::unwritten(value.clone()?) })
        };
        self.each_name(list, "resource, variable or formula", names, find).into_iter().filter_map(followed).collect()
    }

    fn hide(&mut self, list: &At, game: &Game) -> Vec<String> {
        let names = || -> Vec<String> {
            (game.resources.iter().map(|it| &it.name).chain(game.variables.iter().map(|it| &it.name)))
                .chain(game.targets.iter().map(|it| &it.name).chain(game.queues.iter().map(|it| &it.name)))
                .chain(game.events.iter().map(|it| &it.name).chain(game.purchases.iter().map(|it| &it.name)))
                .chain(game.milestones.iter().map(|it| &it.name).chain(game.measures.iter().map(|it| &it.name)))
                .cloned()
                .collect()
        };
        let find = |start: &str| Vec::from_iter(names().iter().any(|it| begins_with(it, start)).then(|| start.into()));
        self.each_name(list, "thing that reports show", names, find)
    }
}

/// A condition counts as 1 or 0.
fn as_a_number(meaning: &Meaning) -> Option<Number> {
    match meaning {
        Meaning::Number(slot) => Some(Number::Slot(*slot)),
        Meaning::Constant(value) => Some(Number::Constant(*value)),
        Meaning::Formula { typed: Typed::Number(tree), .. } => Some(tree.clone()),
        Meaning::Formula { typed: Typed::Condition(tree), .. } => {
            Some(Number::either(tree.clone(), Number::Constant(1.0), Number::Constant(0.0)))
        }
        _ => None,
    }
}

/// Milestones come before measures and queues, which may go without their prefix, and metrics come last.
fn topics_named(game: &Game, start: &str) -> Vec<Topic> {
    let is_named = |kind: &str, name: &str| begins_with(name, start) || begins_with(&format!("{kind}.{name}"), start);
    let milestones: Vec<_> =
        game.milestones.indices().filter(|&id| begins_with(&game.milestones[id].name, start)).collect();
    if !milestones.is_empty() {
        return vec![Topic::Milestones(milestones)];
    }
    let measures = game.grouped(game.measures.indices().filter(|&id| is_named("measure", &game.measures[id].name)));
    let queues = game.queues.indices().filter(|&id| is_named("queue", &game.queues[id].name));
    let things: Vec<_> =
        measures.into_iter().map(|it| Topic::Measures(it.ids)).chain(queues.map(Topic::Queue)).collect();
    if !things.is_empty() {
        return things;
    }
    if let Some(metric) = MetricNames::of(game).find(start) {
        return vec![Topic::Metric(metric)];
    }
    let speaks_for_its_series = |metric: &Metric| matches!(metric, Metric::Stat(_, Stat::Mean)) || metric.is_share();
    let metrics = game.metrics().filter(speaks_for_its_series).filter(|&it| begins_with(&game.metric_name(it), start));
    metrics.map(Topic::Metric).collect()
}
