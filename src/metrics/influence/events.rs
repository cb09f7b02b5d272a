//! What events, effects, milestones and measures read and change.

use super::cause::Cause;
use super::survey::{Survey, total};
use super::{Node, Step};
use crate::model::*;

impl Survey<'_> {
    pub fn events(&mut self) {
        let game = self.game;
        for (id, event) in game.events.iter_enumerated() {
            let node = Node::EventOrPurchase(EventOrPurchase::Event(id));
            self.depends(node, &[&event.requires, &event.chance]);
            match &event.trigger {
                Some(Trigger::When(condition)) => self.depends(node, &[condition]),
                Some(Trigger::Every(_)) => self.depends(node, &[&Node::Clock]),
                Some(Trigger::On(_)) | None => {}
            }
            if let Some(OneOf { weights, prizes, .. }) = &event.one_of {
                let picked = self.line(&[&node, weights]);
                prizes.iter().for_each(|prize| _ = self.gives(prize, &[&picked]));
            }
            self.happens(EventOrPurchase::Event(id), &[&event.then, &event.otherwise]);
        }
        for (id, kind) in game.encounter_kinds.iter_enumerated() {
            [&kind.on_pass, &kind.on_fail].into_iter().for_each(|effects| self.effects(effects, Node::Encounter(id)));
        }
    }

    pub fn happens(&mut self, which: EventOrPurchase, lists: &[&Effects]) {
        self.changes(Quantity::Count(which), &[&Node::EventOrPurchase(which)]);
        self.counts(Counter::Count(which), &Node::EventOrPurchase(which));
        lists.iter().for_each(|effects| self.effects(effects, Node::EventOrPurchase(which)));
    }

    pub fn effects(&mut self, effects: &Effects, owner: Node) {
        for effect in effects {
            let line = self.line(&[&owner, &effect.condition]);
            effect.does.values().for_each(|value| self.depends(line, &[value]));
            match &effect.does {
                Effect::Change(Changed::Variable(id), ..) => self.changes(Quantity::Variable(*id), &[&line]),
                Effect::Change(Changed::Cap(id), _, value) => self.changes_cap(*id, self.size_of(value), line),
                Effect::Change(Changed::Stock { granted, spent }, assignment, value) => {
                    let (low, high) = value.bounds(&|slot| self.game.widest_bounds(slot));
                    let (gains, loses) = match assignment {
                        Assignment::Add => (high > 0.0, low < 0.0),
                        Assignment::Subtract => (low < 0.0, high > 0.0),
                        Assignment::Set => (high > 0.0, true),
                    };
                    // What is lost, and so what is set, depends on what there is.
                    self.depends(line, &[&loses.then_some(Quantity::Stock(spent.resource))]);
                    for account in [gains.then_some(granted), loses.then_some(spent)].into_iter().flatten() {
                        self.moves(*account, self.size_of(value), line);
                    }
                }
                Effect::Do(event, _) => self.depends(Node::EventOrPurchase(EventOrPurchase::Event(*event)), &[&line]),
                Effect::Add(_) => {
                    self.depends(line, &[&self.game.crew.max_roster]);
                    self.depends(Node::Roster, &[&line]);
                    self.changes(Quantity::Roster, &[&line]);
                }
                Effect::Remove(_) => self.leaves(Mishap::Removal, line),
                Effect::RemoveFromCrew(_) => {
                    self.depends(line, &[&Node::Roster, &Node::Luck]);
                    self.leaves(Mishap::Removal, line);
                }
                Effect::Injure(..) => {
                    self.depends(Node::Roster, &[&line, &Node::Luck]);
                    self.counts(Counter::Mishap(Mishap::Injury), &Node::Roster);
                }
                Effect::Train { .. } => self.depends(Node::Roster, &[&line]),
                Effect::Abort => self.counts(Counter::Mishap(Mishap::Abort), &line),
                Effect::Quit => self.depends(Node::End, &[&line, &Node::Course]),
            }
        }
    }

    pub fn milestones(&mut self) {
        let game = self.game;
        let longest_raid = game.targets.iter().map(|target| self.size_of(&target.minutes)).fold(0.0, f64::max);
        let timed = |survey: &mut Self, series: Series, cause: &dyn Cause| {
            let clock = series.clock().unwrap_or(Clock::Raids);
            let on_the_clock = match clock {
                Clock::Raids => vec![],
                Clock::Minutes | Clock::Hours => vec![Node::Clock],
                Clock::Days => vec![Node::Course],
            };
            survey.depends(Node::Series(series), &[cause, &on_the_clock]);
            if clock.place() == Clock::Minutes.place() {
                let step = Step { largest_known: 0.0, is_bounded: true }.or(longest_raid * 60.0 / clock.per() as f64);
                survey.found.steps.insert(series, step);
            }
        };
        for (id, milestone) in game.milestones.iter_enumerated() {
            let cause = match milestone.kind {
                MilestoneKind::FullUnlock | MilestoneKind::Cell(_) => {
                    Some(Node::Slot(game.layout.slot(Quantity::Cells)))
                }
                MilestoneKind::AllUpgrades | MilestoneKind::Upgrade(..) => {
                    Some(Node::Slot(game.layout.slot(Quantity::Upgrades)))
                }
                MilestoneKind::FirstUnit(unit) if game.units[unit].start > 0 => None,
                MilestoneKind::FirstUnit(_) => Some(Node::Slot(game.layout.slot(Quantity::Roster))),
                MilestoneKind::First(which) => Some(Node::Slot(game.layout.slot(Quantity::Count(which)))),
                MilestoneKind::Quit => Some(total(Counter::Raids)),
                MilestoneKind::UnlockUnit(_)
                | MilestoneKind::UnlockTarget(_)
                | MilestoneKind::UnlockPurchase(_)
                | MilestoneKind::Own => None,
            };
            self.depends(Node::Slot(game.layout.slot(Quantity::Reached(id))), &[&cause, &milestone.condition]);
            self.depends(Node::Progress, &[&milestone.is_progress.then_some(id)]);
            let is_from_the_start = matches!(milestone.kind, MilestoneKind::FirstUnit(_)) && cause.is_none();
            game.clocks()
                .iter()
                .filter(|_| !is_from_the_start)
                .for_each(|&clock| timed(self, Series::Time(id, clock), &id));
        }
        timed(self, Series::Total(Counter::Minutes), &Node::End);
        for &clock in game.clocks() {
            timed(self, Series::DrySpell(clock), &vec![Node::Progress, total(Counter::Raids)]);
        }
        for (id, Measure { value, at, .. }) in game.measures.iter_enumerated() {
            let moment = self.line(&[at, &at.is_none().then_some(total(Counter::Raids))]);
            self.depends(Node::Series(Series::Measure(id)), &[value, &value.rule().map(|_| moment)]);
            self.found.steps.insert(Series::Measure(id), Step::UNKNOWN);
        }
    }
}
