//! Ways to write and to change a line that chooses among the members of a family.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::doing::{Choice, Doing};
use super::indicators::Observation;
use super::moves::Mover;
use super::numbers::{spelled, to_digits, weighted};
use super::plan::{Line, List, Plan, is_outside_brackets};

const LOWEST: &str = "lowest ";
const HIGHEST: &str = "highest ";

impl<'a> Mover<'a> {
    pub fn line_for(&mut self, doing: &Doing, tests: Vec<String>) -> Line {
        let Some(choice) = &doing.choice else { return Line::new(self.verb_for(doing), tests) };
        let verb = match doing.list {
            List::Raid => "",
            List::Spend => weighted(self.draws, &[(1, "buy "), (1, "save for ")]),
        };
        let (roll, thing) = (self.draws.random_range(0..100), &choice.thing);
        match self.game.families[choice.family].members.choose(self.draws) {
            Some(member) if roll < 12 => Line::new(format!("{verb}{thing}.{}", member.name), tests),
            _ if roll < 20 => Line::new(format!("{verb}{thing}"), tests),
            _ if roll < 30 && doing.list == List::Spend => Line::new(format!("buy cheapest of {thing}"), tests),
            _ if roll >= 80
                && let Some((with, test)) = self.most_within_reach(doing) =>
            {
                Line { with: Some(with), ..Line::new(format!("{verb}{thing}"), [tests, vec![test]].concat()) }
            }
            _ => Line { with: self.preference(choice), ..Line::new(format!("{verb}{thing}"), tests) },
        }
    }

    /// Changes what a line chooses by, or whether it waits for its choice.
    pub fn choose_otherwise(&mut self, plan: &mut Plan) -> Option<()> {
        let choice_at =
            |&(list, place): &(List, usize)| Some((list, place, self.links.choice(&plan[list][place].verb)?));
        let choosing: Vec<_> = plan.places().iter().filter_map(choice_at).collect();
        let &(list, place, choice) = choosing.choose(self.draws)?;
        let line = &mut plan[list][place];
        let old = line.with.as_deref().and_then(|with| {
            [LOWEST, HIGHEST].into_iter().find_map(|direction| Some((direction, with.strip_prefix(direction)?)))
        });
        let roll = self.draws.random_range(0..100);
        line.with = Some(match old {
            Some((direction, score)) if roll < 8 => {
                format!("{}{score}", if direction == LOWEST { HIGHEST } else { LOWEST })
            }
            Some((direction, score)) if roll < 22 && !score.contains('/') => {
                format!("{direction}{} / {}", operand(score), self.divisor(choice, 0.6)?)
            }
            Some((direction, score)) if roll < 34 && list == List::Spend => format!("{direction}{score}"),
            _ => self.preference(choice)?,
        });
        let saves = line.verb.starts_with("save for ");
        let changes_its_verb = (22..45).contains(&roll) || line.verb.starts_with("buy cheapest of ");
        if list == List::Spend && changes_its_verb {
            let saves = !saves && (roll < 45 || self.draws.random_bool(0.5));
            line.verb = format!("{} {}", if saves { "save for" } else { "buy" }, choice.thing);
            line.max = line.max.take().filter(|_| !saves);
        }
        Some(())
    }

    /// Such as `highest hero.attack`.
    fn preference(&mut self, choice: &Choice) -> Option<String> {
        let term = self.number_of_a_member(choice)?.indicator.text();
        let (divisor, highest) = match self.draws.random_range(0..100) {
            0..45 => (None, 0.5),
            // As a rule, one wants much for the price.
            45..80 => (self.divisor(choice, 1.0), 0.9),
            _ => (self.divisor(choice, 0.0), 0.5),
        };
        let direction = if self.draws.random_bool(highest) { HIGHEST } else { LOWEST };
        Some(match divisor.filter(|divisor| *divisor != operand(term)) {
            Some(divisor) => format!("{direction}{} / {divisor}", operand(term)),
            None => format!("{direction}{term}"),
        })
    }

    /// The price, with these odds, or else any number. One that can be 0 is raised by 1.
    fn divisor(&mut self, choice: &Choice, odds_of_the_price: f64) -> Option<String> {
        let price = self.terms_of(choice).find(|it| choice.price.as_deref() == Some(it.indicator.text()));
        let term =
            price.filter(|_| self.draws.random_bool(odds_of_the_price)).or_else(|| self.number_of_a_member(choice))?;
        let text = term.indicator.text();
        Some(if term.can_be_zero() { format!("({text} + 1)") } else { operand(text) })
    }

    fn terms_of(&self, choice: &Choice) -> impl Iterator<Item = &'a Observation> + use<'a> {
        let family = choice.family;
        self.survey.of_members.iter().filter(move |it| it.indicator.family() == Some(family))
    }

    fn number_of_a_member(&mut self, choice: &Choice) -> Option<&'a Observation> {
        Vec::from_iter(self.terms_of(choice).filter(|it| it.indicator.is_a_number())).choose(self.draws).copied()
    }

    /// One that each member passes or fails for itself: against a number, or against something that the player has.
    pub fn test_of_a_member(&mut self, doing: &Doing, while_low: bool) -> Option<String> {
        let choice = doing.choice.as_ref()?;
        if self.draws.random_bool(0.6) {
            let varying = Vec::from_iter(self.terms_of(choice).filter(|it| it.varies()));
            return Some(varying.choose(self.draws)?.test(while_low, self.draws));
        }
        let (term, sign) = (self.number_of_a_member(choice)?, weighted(self.draws, &[(4, ">="), (1, "<")]));
        self.comparison(doing, sign, term)
    }

    /// The member with the most of something that the player can match. Neither half is of use alone.
    fn most_within_reach(&mut self, doing: &Doing) -> Option<(String, String)> {
        let term = self.number_of_a_member(doing.choice.as_ref()?)?;
        Some((format!("{HIGHEST}{}", term.indicator.text()), self.comparison(doing, ">=", term)?))
    }

    /// Of something that the player has with a member's number, or with a multiple of it.
    fn comparison(&mut self, doing: &Doing, sign: &str, term: &Observation) -> Option<String> {
        let slots = term.varies().then(|| self.links.concerns(doing))?;
        let own = self.observation_about(|slot| slots.contains(&slot)).filter(|it| it.indicator.is_a_number())?;
        let times = to_digits(own.value(self.draws) / term.value(self.draws), 2);
        let times = Some(times).filter(|times| times.is_finite() && *times > 0.0 && self.draws.random_bool(0.5));
        let bar = match (times, term.indicator.text()) {
            (Some(times), text) => format!("{} * {}", spelled(times), operand(text)),
            (None, text) => text.into(),
        };
        Some(format!("{} {sign} {bar}", own.indicator.text()))
    }
}

/// In brackets, unless it is one name or call.
fn operand(text: &str) -> String {
    let has_an_operator =
        text.match_indices(['+', '-', '−', '*', '×', '/', '^']).any(|(at, _)| is_outside_brackets(text, at));
    if has_an_operator { format!("({text})") } else { text.into() }
}
