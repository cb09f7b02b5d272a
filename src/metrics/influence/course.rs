//! What belongs to no one thing: the policy, the roster, the clock, and what is measured.

use rustc_hash::FxHashSet;

use super::cause::Cause;
use super::survey::{Survey, total};
use super::{Node, Step};
use crate::model::description::{Input, Size, Thing};
use crate::model::*;

impl Survey<'_> {
    /// Adds what it may buy to `bought`.
    pub fn strategy(&mut self, strategy: &Strategy, bought: &mut FxHashSet<Thing>) {
        let game = self.game;
        for (id, start) in strategy.starts.iter_enumerated() {
            self.changes(Quantity::Variable(id), &[start]);
        }
        self.depends(Node::Choice, &[&strategy.random_raid.as_ref().map(Input::Chance)]);
        for line in &strategy.raid {
            self.depends(Node::Choice, &[&line.condition]);
            line.does.conditions().iter().for_each(|condition| self.depends(Node::Choice, &[condition]));
            line.does.scores().iter().for_each(|score| self.depends(Node::Choice, &[score]));
        }
        if strategy.crew == CrewChoice::Random && !game.units.is_empty() {
            self.depends(Node::Roster, &[&Node::Luck]);
        }
        if let Some(Habits { session_minutes, sessions_per_day, quit }) = &strategy.habits {
            let sessions = Vec::from([session_minutes, sessions_per_day].map(Input::Range));
            self.depends(Node::Course, &[&sessions, &Node::Clock, &Node::Choice]);
            self.depends(Node::End, &[&Input::Chance(quit)]);
        }
        let mut saving = None;
        for line in &strategy.spend {
            let node = self.line(&[&line.condition, &saving]);
            line.does.values().for_each(|value| self.depends(node, &[value]));
            line.does.conditions().iter().for_each(|condition| self.depends(node, &[condition]));
            for thing in Thing::bought_by(game, &line.does) {
                self.depends(node, &[&Node::Needs(thing)]);
                self.depends(Node::Happens(thing), &[&node]);
                bought.insert(thing);
            }
            saving = if line.does.saves() { Some(node) } else { saving };
        }
    }

    pub fn roster(&mut self) {
        let game = self.game;
        for slot in game.layout.slots().filter(|_| !game.units.is_empty()) {
            match game.layout.quantity(slot) {
                quantity @ (Quantity::CrewOf(_) | Quantity::CrewStat(_)) => {
                    self.changes(quantity, &[&Node::Roster, &Node::Choice])
                }
                quantity @ (Quantity::Highest(_) | Quantity::Lowest(_) | Quantity::Ready) => {
                    self.changes(quantity, &[&Node::Roster])
                }
                quantity @ Quantity::RosterOf(_) => self.changes(quantity, &[&Quantity::Roster]),
                _ => {}
            }
        }
        self.changes(Quantity::Roster, &[]);
    }

    pub fn time(&mut self) {
        let game = self.game;
        self.depends(Node::End, &[&game.run.until]);
        let is_always_open =
            |target: &Target| target.unlock.is_none() && target.requires.is_none() && target.cost.is_empty();
        if game.calendar.is_none() && !game.targets.iter().any(is_always_open) {
            self.depends(Node::End, &[&Node::Choice]);
        }
        if game.run.until.is_some() || game.run.max_raids < limits::RAIDS {
            self.depends(Node::End, &[&game.calendar.as_ref().map(|_| Node::Course)]);
        }
        let by_calendar = game.calendar.as_ref().map(|_| Node::Course);
        self.depends(total(Counter::Raids), &[&Node::End, &by_calendar]);
        self.depends(total(Counter::Days), &[&Node::End]);
        self.counts(Counter::Minutes, &Node::Clock);
        self.counts(Counter::Sessions, &Node::Course);
        self.changes(Quantity::Minutes, &[&Node::Clock]);
        self.changes(Quantity::RealHours, &[&Node::Clock]);
        self.changes(Quantity::DryMinutes, &[&Node::Clock, &Node::Progress]);
        self.changes(Quantity::DryDays, &[&Node::Progress]);
        [Quantity::Day, Quantity::Sessions].into_iter().for_each(|quantity| self.changes(quantity, &[]));
    }

    /// Where jobs end among the raids, and whether there is a wait, hangs on the clock and can change anything.
    pub fn jobs(&mut self) {
        self.depends(Node::Course, &[&Node::Clock, &Node::Choice]);
        self.depends(Node::End, &[&Node::Course]);
        self.counts(Counter::RealHours, &Node::Clock);
        for (id, Queue { slots, .. }) in self.game.queues.iter_enumerated() {
            self.depends(Node::Series(Series::Idle(id)), &[slots, &Quantity::Busy(JobsOf::Queue(id)), &Node::End]);
        }
    }

    pub fn milestones(&mut self) {
        let game = self.game;
        let night = if game.can_have_jobs && game.calendar.is_some() { 24.0 * 60.0 } else { 0.0 };
        let raids = game.targets.iter().map(|it| self.largest(Size::Value(&it.minutes)));
        let longest = raids.fold(self.longest_job.max(night), f64::max);
        let timed = |survey: &mut Self, series: Series, cause: &dyn Cause| {
            let clock = series.clock().unwrap_or(Clock::Raids);
            let on_the_clock = match clock {
                Clock::Raids => None,
                Clock::Minutes | Clock::Hours => Some(Node::Clock),
                Clock::Days | Clock::RealHours => Some(Node::Course),
            };
            survey.depends(Node::Series(series), &[cause, &on_the_clock]);
            if clock.per() > 1 {
                let step = Step { largest_known: 0.0, is_bounded: true }.or(longest * 60.0 / clock.per() as f64);
                survey.found.steps.insert(series, step);
            }
        };
        for (id, milestone) in game.milestones.iter_enumerated() {
            match milestone.kind {
                MilestoneKind::FirstUnit(unit) if game.units[unit].start > 0 => continue,
                MilestoneKind::FirstUnit(_) => self.reaches(id, &Quantity::Roster),
                MilestoneKind::Quit => self.reaches(id, &total(Counter::Raids)),
                _ => {}
            }
            let reached = Quantity::Reached(id);
            self.depends(Node::Progress, &[&milestone.is_progress.then_some(reached)]);
            game.clocks().iter().for_each(|&clock| timed(self, Series::Time(id, clock), &reached));
        }
        timed(self, Series::Total(Counter::Minutes), &Node::End);
        timed(self, Series::Total(Counter::RealHours), &Node::End);
        for &clock in game.clocks() {
            timed(self, Series::DrySpell(clock), &vec![Node::Progress, total(Counter::Raids)]);
        }
    }

    pub fn measures(&mut self) {
        for (id, Measure { value, at, .. }) in self.game.measures.iter_enumerated() {
            let moment = self.line(&[at, &at.is_none().then_some(total(Counter::Raids))]);
            self.depends(Node::Series(Series::Measure(id)), &[value, &value.rule().map(|_| moment)]);
            self.found.steps.insert(Series::Measure(id), Step::UNKNOWN);
        }
    }
}
