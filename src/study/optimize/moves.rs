//! Ways to make a rival out of a plan.

use rand::RngExt;
use rand::seq::{IndexedMutRandom, IndexedRandom};

use super::doing::Doing;
use super::indicators::{Observation, Survey};
use super::links::Links;
use super::numbers::{nudge, spelled, weighted};
use super::plan::{Line, List, Plan, negated, spend_verb};
use crate::model::description::Thing;
use crate::model::{Action, Game, PurchaseId, Slot};
use crate::sample::{Generator, any_count};

const MOST_TESTS: usize = 3;

pub struct Mover<'a> {
    pub game: &'a Game,
    pub links: &'a Links<'a>,
    pub survey: &'a Survey,
    /// Other good plans, to borrow from.
    pub library: &'a [Plan],
    pub draws: &'a mut Generator,
}

/// `None` where the plan has nothing to make it on.
type Change<'a> = fn(&mut Mover<'a>, &mut Plan) -> Option<()>;

impl<'a> Mover<'a> {
    /// One change as a rule, and at times several, since some pay only together.
    pub fn vary(&mut self, plan: &Plan) -> Plan {
        let changes: [(usize, Change<'a>); 13] = [
            (22, Self::pursue_something),
            (16, Self::add_line),
            (6, Self::remove_line),
            (8, Self::move_line),
            (12, Self::add_test),
            (3, Self::remove_test),
            (9, Self::replace_test),
            (9, Self::move_number),
            (8, Self::replace_verb),
            (4, Self::set_amount),
            (1, Self::pick_another_way),
            (4, Self::borrow),
            (if self.game.families.is_empty() { 0 } else { 30 }, Self::choose_otherwise),
        ];
        let count = weighted(self.draws, &[(58, 1), (28, 2), (10, 3), (4, 4)]);
        self.apply(plan, &changes, count)
    }

    /// Only its numbers and its order.
    pub fn adjust(&mut self, plan: &Plan) -> Plan {
        let changes: [(usize, Change<'a>); 3] = [(8, Self::move_number), (2, Self::replace_test), (1, Self::move_line)];
        let count = weighted(self.draws, &[(4, 1), (1, 2)]);
        self.apply(plan, &changes, count)
    }

    fn apply(&mut self, plan: &Plan, changes: &[(usize, Change<'a>)], count: usize) -> Plan {
        let mut plan = plan.clone();
        (0..10 * count).filter_map(|_| weighted(self.draws, changes)(self, &mut plan)).take(count).count();
        self.tidied(plan)
    }

    /// Without lines that plainly never act, so that one way to play is not tried under many spellings.
    pub fn tidied(&self, mut plan: Plan) -> Plan {
        for list in List::BOTH {
            let mut kept: Vec<Line> = Vec::new();
            for mut line in std::mem::take(&mut plan[list]) {
                let tests = std::mem::take(&mut line.tests);
                for test in tests.iter().filter_map(|test| self.links.fitted_to(&line.verb, test)) {
                    line.tests.extend((!line.tests.contains(&test)).then_some(test));
                }
                let is_always_open = |line: &Line| {
                    self.links.doing(&line.verb).is_some_and(|it| it.needs.is_empty() && it.choice.is_none())
                };
                let hides = |earlier: &Line| {
                    let takes_its_turn = earlier.verb == line.verb || is_always_open(earlier);
                    *earlier == line || list == List::Raid && earlier.tests.is_empty() && takes_its_turn
                };
                if !kept.iter().any(hides) {
                    kept.push(line);
                }
            }
            plan[list] = kept;
        }
        plan
    }

    fn some_line<'p>(&mut self, plan: &'p mut Plan) -> Option<&'p mut Line> {
        let &(list, place) = plan.places().choose(self.draws)?;
        Some(&mut plan[list][place])
    }

    pub fn observation_about(&mut self, is_wanted: impl Fn(Slot) -> bool) -> Option<&'a Observation> {
        let observations =
            self.survey.observations.iter().filter(|observation| observation.slots.iter().any(|&slot| is_wanted(slot)));
        observations.collect::<Vec<_>>().choose(self.draws).copied()
    }

    /// More often than not about what the line takes, gives or depends on.
    fn test_for(&mut self, verb: &str) -> Option<String> {
        let doing = self.links.doing(verb);
        let (roll, while_low) = (self.draws.random_range(0..100), self.draws.random_bool(0.55));
        if let Some(test) = doing.filter(|_| roll < 15).and_then(|doing| self.while_too_few(doing)) {
            return Some(test);
        }
        if let Some(doing) = doing.filter(|it| it.choice.is_some() && self.draws.random_bool(0.5)) {
            return self.test_of_a_member(doing, while_low);
        }
        if roll >= 88 {
            let other = self.links.doings.choose(self.draws)?;
            let lack = self.while_too_few(other).filter(|_| self.draws.random_bool(0.5));
            let lack = lack.or_else(|| Some(other.needs.choose(self.draws)?.lack.clone()))?;
            return Some(if while_low { lack } else { negated(&lack) });
        }
        let concerns = doing.filter(|_| roll < 55).map(|doing| self.links.concerns(doing));
        let related = concerns.and_then(|slots| self.observation_about(|slot| slots.contains(&slot)));
        Some(related.or_else(|| self.survey.observations.choose(self.draws))?.test(while_low, self.draws))
    }

    /// A test that holds until it has been bought some number of times.
    pub fn while_too_few(&mut self, doing: &Doing) -> Option<String> {
        let (counter, most) = doing.counter(self.links)?;
        let most = most.min(if self.draws.random_bool(0.7) { 10.0 } else { 200.0 });
        Some(format!("{counter} < {}", spelled(any_count(self.draws, most))))
    }

    /// A purchase can be bought, saved for, or bought as the cheapest of some that are paid in the same thing.
    pub fn verb_for(&mut self, doing: &Doing) -> String {
        let Some(id) = doing.purchase() else { return doing.verb.clone() };
        let alike = |other: &Doing| other.purchase().filter(|_| other.competes_with(doing));
        let action = match self.draws.random_range(0..10) {
            0..6 => return doing.verb.clone(),
            6..9 => Action::SaveFor(id),
            _ => {
                let mut among: Vec<PurchaseId> = self.links.doings.iter().filter_map(alike).chain([id]).collect();
                among.retain(|&other| other == id || self.draws.random_bool(0.7));
                among.sort_unstable();
                among.dedup();
                Action::Buy { among, max: None }
            }
        };
        spend_verb(self.game, &action)
    }

    /// In `raid`, what stands below a line without a condition seldom gets its turn.
    pub fn insert(&mut self, plan: &mut Plan, list: List, line: Line) {
        let lines = &mut plan[list];
        let first_plain = lines.iter().position(|line| line.tests.is_empty()).unwrap_or(lines.len());
        let place = match (list, self.draws.random_range(0..10)) {
            (List::Raid, 0..7) if line.tests.is_empty() => first_plain,
            (List::Raid, 0..4) | (List::Spend, 0..4) => 0,
            (List::Raid, 4..8) => self.draws.random_range(0..first_plain + 1),
            _ => self.draws.random_range(0..lines.len() + 1),
        };
        lines.insert(place, line);
    }

    fn add_line(&mut self, plan: &mut Plan) -> Option<()> {
        let doing = self.links.doings.choose(self.draws)?;
        let count = weighted(self.draws, &[(2, 0), (6, 1), (2, 2)]);
        let tests = (0..count).filter_map(|_| self.test_for(&doing.verb)).collect();
        let line = self.line_for(doing, tests);
        self.insert(plan, doing.list, line);
        Some(())
    }

    fn remove_line(&mut self, plan: &mut Plan) -> Option<()> {
        let &(list, place) = plan.places().choose(self.draws)?;
        plan[list].remove(place);
        Some(())
    }

    fn move_line(&mut self, plan: &mut Plan) -> Option<()> {
        let &(list, from) = plan.places().choose(self.draws)?;
        let to = Some(self.draws.random_range(0..plan[list].len())).filter(|&to| to != from)?;
        let line = plan[list].remove(from);
        plan[list].insert(to, line);
        Some(())
    }

    fn add_test(&mut self, plan: &mut Plan) -> Option<()> {
        let line = self.some_line(plan).filter(|line| line.tests.len() < MOST_TESTS)?;
        line.tests.push(self.test_for(&line.verb)?);
        Some(())
    }

    fn remove_test(&mut self, plan: &mut Plan) -> Option<()> {
        let line = self.some_line(plan).filter(|line| !line.tests.is_empty())?;
        line.tests.remove(self.draws.random_range(0..line.tests.len()));
        Some(())
    }

    /// By another threshold on the same indicator, or by any other test.
    fn replace_test(&mut self, plan: &mut Plan) -> Option<()> {
        let line = self.some_line(plan).filter(|line| !line.tests.is_empty())?;
        let place = self.draws.random_range(0..line.tests.len());
        let old = &line.tests[place];
        line.tests[place] = match self.survey.observations.iter().find(|observation| observation.indicator.is_in(old)) {
            Some(observation) if self.draws.random_bool(0.4) => observation.test(old.contains('<'), self.draws),
            _ => self.test_for(&line.verb)?,
        };
        Some(())
    }

    fn move_number(&mut self, plan: &mut Plan) -> Option<()> {
        let mut parts = self.some_line(plan)?.parts_mut();
        let part = parts.choose_mut(self.draws)?;
        let old = (**part).clone();
        nudge(self.draws, part)?;
        // One test in several lines marks a turning point of the whole plan.
        let new = (**part).clone();
        if self.draws.random_bool(0.7) {
            for (list, place) in plan.places() {
                for test in &mut plan[list][place].tests {
                    if *test == old || *test == negated(&old) {
                        *test = if *test == old { new.clone() } else { negated(&new) };
                    }
                }
            }
        }
        Some(())
    }

    fn replace_verb(&mut self, plan: &mut Plan) -> Option<()> {
        let &(list, place) = plan.places().choose(self.draws)?;
        let line = &mut plan[list][place];
        let same = self
            .links
            .doing(&line.verb)
            .filter(|it| (it.purchase().is_some() || it.choice.is_some()) && self.draws.random_bool(0.4));
        let others: Vec<&Doing> = self.links.doings.iter().filter(|doing| doing.list == list).collect();
        let doing = same.or(others.choose(self.draws).copied())?;
        let new = self.line_for(doing, line.tests.clone());
        *line = Some(new).filter(|new| (&new.verb, &new.with) != (&line.verb, &line.with))?;
        Some(())
    }

    fn set_amount(&mut self, plan: &mut Plan) -> Option<()> {
        let line = plan[List::Spend].choose_mut(self.draws)?;
        let doing = self.links.doing(&line.verb);
        let is_exchange = doing.is_some_and(|doing| matches!(doing.things[..], [Thing::Exchange(_)]));
        if let Some(doing) = doing.filter(|_| is_exchange && self.draws.random_bool(0.7)) {
            let seen = self
                .observation_about(|slot| doing.prices().any(|own| own == slot))
                .map(|observation| observation.value(self.draws));
            let kept = seen.filter(|_| self.draws.random_bool(0.5)).unwrap_or_else(|| any_count(self.draws, 300.0));
            line.keep = Some(spelled(kept.ceil().max(1.0)));
        } else if is_exchange || line.verb.starts_with("buy ") && line.verb != "buy cell" {
            line.max = Some(spelled(any_count(self.draws, 8.0)));
        } else {
            return None;
        }
        Some(())
    }

    fn pick_another_way(&mut self, plan: &mut Plan) -> Option<()> {
        if plan.random_raid_chance.take().is_some() {
            return Some(());
        }
        (!self.game.units.is_empty()).then(|| plan.has_random_crew = !plan.has_random_crew)
    }

    /// A line of another plan, or one of its lists whole.
    fn borrow(&mut self, plan: &mut Plan) -> Option<()> {
        let other = self.library.choose(self.draws)?;
        let &(list, place) = other.places().choose(self.draws)?;
        if self.draws.random_bool(0.4) {
            plan[list] = other[list].clone();
        } else {
            plan[list].retain(|line| line.verb != other[list][place].verb || self.draws.random_bool(0.5));
            self.insert(plan, list, other[list][place].clone());
        }
        Some(())
    }
}
