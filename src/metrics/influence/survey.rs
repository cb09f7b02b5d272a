//! Goes through the rules of a game, and notes what each reads and changes.

use rustc_hash::FxHashSet;

use super::cause::Cause;
use super::{Influence, Node, Step};
use crate::model::description::{Cue, Descriptions, Input, Size, Thing};
use crate::model::*;

pub struct Survey<'g> {
    pub game: &'g Game,
    pub found: Influence,
    /// In minutes, among the things that were gone through.
    pub longest_job: f64,
    lines: u32,
}

pub fn survey(game: &Game, policy: PolicyId) -> Influence {
    let mut survey = Survey { game, found: Influence::default(), longest_job: 0.0, lines: 0 };
    if let Plays::Mix { weights, .. } = &game.policies[policy].plays {
        survey.depends(Node::Course, &[&Input::Weights(&game.weights[*weights])]);
    }
    [Node::Choice, Node::Roster].into_iter().for_each(|node| survey.depends(node, &[&Node::Course]));
    let mut bought = FxHashSet::default();
    game.strategies_of(policy).for_each(|(_, strategy)| survey.strategy(strategy, &mut bought));
    for it in Descriptions::of(game).iter() {
        let is_idle = match it.cue {
            Cue::SpendLine => !bought.contains(&it.thing),
            _ => it.thing == Thing::Upkeep && game.units.is_empty(),
        };
        if !is_idle {
            survey.thing(it);
        }
    }
    survey.roster();
    survey.time();
    if game.can_have_jobs {
        survey.jobs();
    }
    survey.milestones();
    survey.measures();
    for formula in &game.formulas {
        if survey.found.graph.after(Node::Formula(formula.id)).next().is_some() {
            survey.depends(Node::Formula(formula.id), &[&formula.rule]);
        }
    }
    survey.found
}

pub fn total(counter: Counter) -> Node {
    Node::Series(Series::Total(counter))
}

impl Survey<'_> {
    pub fn depends(&mut self, node: Node, causes: &[&dyn Cause]) {
        causes.iter().for_each(|cause| cause.nodes(self.game, &mut |from| self.found.graph.link(from, node)));
    }

    pub fn line(&mut self, causes: &[&dyn Cause]) -> Node {
        self.lines += 1;
        self.depends(Node::Line(self.lines), causes);
        Node::Line(self.lines)
    }

    pub fn changes(&mut self, quantity: Quantity, causes: &[&dyn Cause]) {
        let node = Node::Slot(self.game.layout.slot(quantity));
        self.depends(node, causes);
        self.depends(node, &[&Node::Course]);
    }

    pub fn counts(&mut self, counter: Counter, cause: &dyn Cause) {
        self.depends(total(counter), &[cause, &Node::End, &Node::Course]);
    }

    pub fn steps_by(&mut self, series: Series, size: f64) {
        self.found.steps.entry(series).and_modify(|step| *step = step.or(size)).or_insert(Step::ONE.or(size));
    }

    pub fn reaches(&mut self, milestone: MilestoneId, cause: &dyn Cause) {
        self.depends(Node::Slot(self.game.layout.slot(Quantity::Reached(milestone))), &[cause]);
    }

    /// In either direction.
    pub fn largest(&self, size: Size) -> f64 {
        let (low, high) = size.widest_bounds(self.game);
        let is_fixed = size.input().is_none_or(|input| input.values().iter().all(|value| value.fixed().is_some()));
        // A formula that is held only by the limit on quantities has no bound worth the name.
        Some(high.max(-low)).filter(|&size| size < limits::QUANTITY as f64 || is_fixed).unwrap_or(f64::INFINITY)
    }

    pub fn moves(&mut self, Account { flow, resource }: Account, size: f64, cause: Node) {
        self.changes(Quantity::Stock(resource), &[&cause]);
        self.counts(Counter::Resource(self.game.flows[flow].column, resource), &cause);
        self.steps_by(Series::Total(Counter::Resource(self.game.flows[flow].column, resource)), size);
        self.changes_stock(resource, size);
    }

    pub fn changes_stock(&mut self, resource: ResourceId, size: f64) {
        for column in self.game.resources[resource].store.map(|_| Column::Wasted).into_iter().chain([Column::Final]) {
            self.counts(Counter::Resource(column, resource), &Quantity::Stock(resource));
            self.steps_by(Series::Total(Counter::Resource(column, resource)), size);
        }
    }

    pub fn changes_cap(&mut self, resource: ResourceId, size: f64, cause: Node) {
        self.changes(Quantity::Cap(resource), &[&cause]);
        self.changes(Quantity::Stock(resource), &[&Quantity::Cap(resource)]);
        self.changes_stock(resource, size);
    }
}
