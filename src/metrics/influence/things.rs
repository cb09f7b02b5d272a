//! What each thing reads and changes, by its description.

use super::Node;
use super::survey::{Survey, total};
use crate::model::description::*;
use crate::model::*;

impl Survey<'_> {
    pub fn thing(&mut self, it: &Description) {
        let (game, happens, needs) = (self.game, Node::Happens(it.thing), Node::Needs(it.thing));
        it.needs(&game.layout).for_each(|need| self.depends(needs, &[&need]));
        match (it.thing, it.cue) {
            (Thing::Target(id), _) => {
                self.depends(Node::Choice, &[&needs, &Node::Branch(game.random_target.first + id.index())]);
                // With one target, the choice decides only whether there is a raid at all.
                self.depends(happens, &[&(game.targets.len() > 1).then_some(Node::Choice)]);
            }
            (_, Cue::Time) => self.depends(happens, &[&needs, &Node::Clock]),
            _ => self.depends(happens, &[&needs]),
        }
        it.other_needs.iter().for_each(|&need| self.delays(need, happens));
        let mut encounters = None;
        for stage in &it.stages {
            let how = self.line(&[&stage.inputs, &encounters.map(|_| total(Counter::Mishap(Mishap::Abort)))]);
            match stage.role {
                Role::Encounters => encounters = Some(how),
                Role::Loot(target) => {
                    self.depends(how, &[&encounters]);
                    game.targets[target].loot.iter().zip(&stage.acts).for_each(|(&id, act)| self.haul(id, act, how));
                }
                Role::Always | Role::Otherwise | Role::Once => {}
            }
            stage.cost.iter().for_each(|price| self.pays(price, happens));
            for act in &stage.acts {
                let line = self.line(&[&happens, &how]);
                act.inputs().for_each(|input| self.depends(line, &[&input]));
                act.inputs().for_each(|input| self.delays(input, line));
                self.act(act, line);
            }
        }
    }

    /// A job sets a moment on the clock, for which the player may wait.
    fn delays(&mut self, input: Input, cause: Node) {
        if let Input::Delay(minutes) = input {
            self.depends(Node::Clock, &[&cause]);
            self.longest_job = self.longest_job.max(self.largest(Size::Value(minutes)));
        }
    }

    /// It is that of one raid, however often the target is chosen.
    fn haul(&mut self, id: LootId, act: &Act, rolled: Node) {
        self.depends(Node::Series(Series::Haul(id)), &[&rolled, &act.size.input()]);
        self.steps_by(Series::Haul(id), self.largest(act.size));
    }

    fn pays(&mut self, price: &Price, cause: Node) {
        let line = self.line(&[&cause, &price.value]);
        match price.purse {
            Purse::Stock(account) => self.moves(account, self.largest(Size::Value(&price.value)), line),
            Purse::Variable(id) => self.changes(Quantity::Variable(id), &[&line]),
        }
    }

    fn act(&mut self, act: &Act, line: Node) {
        match act.does {
            Does::Nothing => {}
            Does::Change(Changed::Variable(id), _) => self.changes(Quantity::Variable(id), &[&line]),
            Does::Change(Changed::Cap(id), _) => self.changes_cap(id, self.largest(act.size), line),
            Does::Change(Changed::Stock { granted, spent }, assignment) => {
                let (low, high) = act.size.widest_bounds(self.game);
                let (gains, loses) = match assignment {
                    Assignment::Add => (high > 0.0, low < 0.0),
                    Assignment::Subtract => (low < 0.0, high > 0.0),
                    Assignment::Set => (high > 0.0, true),
                };
                // What is lost, and so what is set, depends on what there is.
                self.depends(line, &[&loses.then_some(Quantity::Stock(spent.resource))]);
                for account in [gains.then_some(granted), loses.then_some(spent)].into_iter().flatten() {
                    self.moves(account, self.largest(act.size), line);
                }
            }
            Does::Run(thing) => self.depends(Node::Happens(thing), &[&line]),
            Does::Count(quantity) => {
                self.changes(quantity, &[&line]);
                match quantity {
                    Quantity::Count(counted) => self.counts(Counter::Count(counted), &line),
                    Quantity::RaidsOn(target) => self.counts(Counter::RaidsOn(target), &line),
                    Quantity::Recruits => self.counts(Counter::Recruits, &line),
                    _ => {}
                }
            }
            // A condition may read nothing but `raids`, which goes the same way whatever the course.
            Does::Reach(id) if self.game.milestones[id].condition.is_some() => self.reaches(id, &line),
            Does::Reach(id) => self.changes(Quantity::Reached(id), &[&line]),
            Does::EndRaid => self.depends(Node::Clock, &[&line]),
            Does::Occupy(owner) => {
                self.changes(Quantity::Busy(owner), &[&line]);
                self.changes(Quantity::Left(owner), &[&line, &Node::Clock]);
            }
            Does::PickCrew | Does::Train(_) => self.depends(Node::Roster, &[&line]),
            Does::Join(_) => self.resizes_the_roster(line),
            Does::Leave(mishap) => {
                self.resizes_the_roster(line);
                self.counts(Counter::Mishap(mishap), &Quantity::Roster);
                self.depends(Node::End, &[&Quantity::Roster]);
            }
            Does::Injure => {
                self.depends(Node::Roster, &[&line]);
                self.counts(Counter::Mishap(Mishap::Injury), &Node::Roster);
            }
            Does::Suffer(mishap) => self.counts(Counter::Mishap(mishap), &line),
            Does::Quit => self.depends(Node::End, &[&line, &Node::Course]),
        }
    }

    fn resizes_the_roster(&mut self, cause: Node) {
        self.depends(Node::Roster, &[&cause]);
        self.changes(Quantity::Roster, &[&cause]);
    }
}
