//! Several changes at once: a line, and then the lines that get what it needs, and so on down the chain.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::doing::{Doing, Need};
use super::moves::Mover;
use super::numbers::weighted;
use super::plan::{Line, List, Plan, negated};
use crate::model::Slot;
use crate::model::description::Thing;
use crate::sample::any_count;

const LONGEST_CHAIN: usize = 8;

impl<'a> Mover<'a> {
    /// Starts from any line, or from one that leads to the goal.
    pub fn pursue_something(&mut self, plan: &mut Plan) -> Option<()> {
        let aim = self.links.aims.choose(self.draws).filter(|_| self.draws.random_bool(0.3));
        let doing = aim.and_then(|&aim| self.giver(aim, &[])).or_else(|| self.links.doings.choose(self.draws))?;
        self.pursue(plan, doing, Vec::new(), &mut Vec::new());
        Some(())
    }

    /// A plan that owes nothing to those before it.
    pub fn invent(&mut self) -> Plan {
        let (mut plan, mut chain) = (Plan::default(), Vec::new());
        for &aim in &self.links.aims {
            if let Some(doing) = self.giver(aim, &chain) {
                self.pursue(&mut plan, doing, Vec::new(), &mut chain);
            }
        }
        if plan[List::Raid].is_empty() || self.draws.random_bool(0.5) {
            self.pursue_something(&mut plan);
        }
        self.tidied(plan)
    }

    fn giver(&mut self, slot: Slot, chain: &[&Doing]) -> Option<&'a Doing> {
        let mut unused = self.links.givers(slot);
        unused.retain(|giver| chain.iter().all(|used| used.verb != giver.verb));
        unused.choose(self.draws).copied()
    }

    /// `tests` say for how long it is wanted.
    fn pursue(&mut self, plan: &mut Plan, doing: &'a Doing, mut tests: Vec<String>, chain: &mut Vec<&'a Doing>) {
        chain.push(doing);
        let is_bought_once = doing.counter(self.links).is_some_and(|(_, most)| most <= 1.0);
        let too_few =
            self.while_too_few(doing).filter(|_| is_bought_once || tests.is_empty() && self.draws.random_bool(0.7));
        if too_few.is_some() {
            tests = Vec::from_iter(too_few.clone());
        }
        let is_its_own = |line: &Line| self.links.doing(&line.verb).is_some_and(|own| own.verb == doing.verb);
        if doing.list == List::Spend && self.draws.random_bool(0.6) {
            plan[List::Spend].retain(|line| !is_its_own(line));
        }
        if let Some(too_few) = too_few.filter(|_| self.draws.random_bool(0.3)) {
            self.hold_back(plan, doing, &too_few);
        }
        let line = self.line_for(doing, if is_bought_once { Vec::new() } else { tests.clone() });
        // A supplier has to come before a `save for`, which ends the list.
        match doing.list == List::Spend && chain.len() > 1 && self.draws.random_bool(0.6) {
            true => plan[List::Spend].insert(0, line),
            false => self.insert(plan, doing.list, line),
        }

        for need in &doing.needs {
            let givers = self.links.givers(need.slot);
            let is_supplied = |line: &Line| {
                self.links.doing(&line.verb).is_some_and(|own| givers.iter().any(|it| it.verb == own.verb))
            };
            let odds = if List::BOTH.iter().any(|&list| plan[list].iter().any(is_supplied)) { 0.45 } else { 0.9 };
            if let Some(giver) = self.giver(need.slot, chain)
                && chain.len() < LONGEST_CHAIN
                && self.draws.random_bool(odds)
            {
                let tests = self.tests_of_a_supplier(doing, need, &tests);
                self.pursue(plan, giver, tests, chain);
            }
        }
        if chain.len() < LONGEST_CHAIN && self.draws.random_bool(0.35) {
            self.improve(plan, doing, chain);
        }
    }

    /// It works while the need is lacking, while what it supplies is wanted, both, or always.
    fn tests_of_a_supplier(&mut self, doing: &Doing, need: &Need, wanted: &[String]) -> Vec<String> {
        let [lacking, for_it, both, always] = match doing.things[..] {
            _ if !need.is_price => [8, 0, 1, 1],
            [Thing::Target(_), ..] => [5, 1, 3, 1],
            _ if wanted.is_empty() => [3, 0, 0, 7],
            _ => [1, 3, 4, 2],
        };
        let odds = [(lacking, (true, false)), (for_it, (false, true)), (both, (true, true)), (always, (false, false))];
        let (while_lacking, while_wanted) = weighted(self.draws, &odds);
        let wanted = wanted.iter().take(usize::from(while_wanted));
        wanted.chain(while_lacking.then_some(&need.lack)).cloned().collect()
    }

    /// Gets more of something that its results depend on.
    fn improve(&mut self, plan: &mut Plan, doing: &Doing, chain: &mut Vec<&'a Doing>) -> Option<()> {
        let &slot = Vec::from_iter(self.links.inputs(doing)).choose(self.draws)?;
        let giver = self.giver(slot, chain)?;
        let test = match self.observation_about(|own| own == slot) {
            _ if giver.counter(self.links).is_some() => None,
            Some(observation) => Some(observation.test(self.draws.random_bool(0.8), self.draws)),
            None => Some(format!("{} < {}", self.game.layout.name(slot), any_count(self.draws, 8.0))),
        };
        self.pursue(plan, giver, Vec::from_iter(test), chain);
        Some(())
    }

    /// Makes the lines that would spend its price wait for it.
    fn hold_back(&mut self, plan: &mut Plan, doing: &Doing, too_few: &str) {
        for line in &mut plan[List::Spend] {
            if self.links.doing(&line.verb).is_none_or(|other| other.competes_with(doing)) {
                line.tests.push(negated(too_few));
            }
        }
    }
}
