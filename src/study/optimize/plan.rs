//! A candidate policy, in parts that the search can change one at a time.

use crate::model::*;
use crate::scenario::{Tactics, continues_name, normal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Raid,
    Spend,
}

impl List {
    pub const BOTH: [Self; 2] = [Self::Raid, Self::Spend];
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// By [`List`].
    lists: [Vec<Line>; 2],
    pub has_random_crew: bool,
    pub random_raid_chance: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Line {
    /// Such as `dump` or `exchange bank`.
    pub verb: String,
    /// What it chooses a member by, such as `lowest hero.attack`.
    pub with: Option<String>,
    pub keep: Option<String>,
    pub max: Option<String>,
    /// The condition is that all of these hold.
    pub tests: Vec<String>,
}

/// Something that a plan could do without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Line(List, usize),
    RandomCrew,
    RandomRaids,
}

impl std::ops::Index<List> for Plan {
    type Output = Vec<Line>;

    fn index(&self, list: List) -> &Vec<Line> {
        &self.lists[list as usize]
    }
}

impl std::ops::IndexMut<List> for Plan {
    fn index_mut(&mut self, list: List) -> &mut Vec<Line> {
        &mut self.lists[list as usize]
    }
}

impl Plan {
    pub fn of(game: &Game, strategy: &Strategy) -> Self {
        let raid = strategy.raid.iter().map(|line| match &line.does {
            Move::RaidChosen(choosing) => Line::of_choosing("", choosing, &line.text),
            other => Line::new(raid_verb(game, other), tests_of(line.condition.as_ref())),
        });
        let spend = strategy.spend.iter().map(|line| {
            let (keep, max) = match &line.does {
                Action::Exchange { keep, max, .. } => ((keep.fixed() != Some(0.0)).then_some(keep), max.as_ref()),
                Action::Buy { max, .. } => (None, max.as_ref()),
                Action::BuyChosen { choosing, max } => (None, max.as_ref().filter(|_| !choosing.among.is_empty())),
                _ => (None, None),
            };
            let [keep, max] = [keep, max].map(|value| value.map(value_text));
            let verb = if line.does.saves() { "save for " } else { "buy " };
            let rest = match line.does.choosing() {
                Some(choosing) => Line::of_choosing(verb, choosing, &line.text),
                None => Line::new(spend_verb(game, &line.does), tests_of(line.condition.as_ref())),
            };
            Line { keep, max, ..rest }
        });
        Self {
            lists: [raid.collect(), spend.collect()],
            has_random_crew: strategy.crew == CrewChoice::Random,
            random_raid_chance: strategy.random_raid.as_ref().map(|chance| value_text(&chance.share)),
        }
    }

    pub fn tactics(&self) -> Tactics {
        let [raid, spend] = self.lists.each_ref().map(|lines| lines.iter().map(Line::text).collect());
        let crew = if self.has_random_crew { CrewChoice::Random } else { CrewChoice::Best };
        Tactics { raid, spend, crew, random_raid_chance: self.random_raid_chance.clone() }
    }

    pub fn places(&self) -> Vec<(List, usize)> {
        List::BOTH.into_iter().flat_map(|list| (0..self[list].len()).map(move |place| (list, place))).collect()
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let lines = self.places().into_iter().map(|(list, place)| Piece::Line(list, place));
        let crew = self.has_random_crew.then_some(Piece::RandomCrew);
        lines.chain(crew).chain(self.random_raid_chance.as_ref().map(|_| Piece::RandomRaids)).collect()
    }

    pub fn without(&self, piece: Piece) -> Self {
        self.changed(|plan| match piece {
            Piece::Line(list, place) => _ = plan[list].remove(place),
            Piece::RandomCrew => plan.has_random_crew = false,
            Piece::RandomRaids => plan.random_raid_chance = None,
        })
    }

    pub fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut plan = self.clone();
        change(&mut plan);
        plan
    }

    /// Each way to leave one thing out: whole pieces first, then parts of lines.
    pub fn shorter(&self) -> Vec<Self> {
        let mut plans: Vec<Self> = self.pieces().into_iter().rev().map(|piece| self.without(piece)).collect();
        for (list, place) in self.places() {
            let lines = self[list][place].shorter();
            plans.extend(lines.into_iter().map(|line| self.changed(|plan| plan[list][place] = line)));
        }
        plans
    }

    /// How much there is to read.
    pub fn size(&self) -> usize {
        self.pieces().len() + self.lists.iter().flatten().map(|line| line.parts().count()).sum::<usize>()
    }
}

impl Line {
    pub fn new(verb: String, tests: Vec<String>) -> Self {
        Self { verb, tests, ..Self::default() }
    }

    /// One whose `if` leaves it no member stays as it is `written`, since nothing else has kept that `if`.
    fn of_choosing<T>(verb: &str, choosing: &Choosing<T>, written: &str) -> Self {
        if choosing.among.is_empty() {
            return Self::new(written.into(), Vec::new());
        }
        let words = || choosing.text.split(|it: char| it.is_whitespace() || it == ',').filter(|it| !it.is_empty());
        let score = |direction: &str| {
            // It follows the thing, `with` and the direction.
            let past_a_word = |text: &str| text.trim_start().trim_start_matches(continues_name).len();
            let start = (0..3).fold(0, |start, _| choosing.text.len() - past_a_word(&choosing.text[start..]));
            Some(format!("{direction} {}", choosing.text[start..].trim()))
        };
        let thing = || words().take(1).map(normal).collect::<String>();
        let (names, with) = match choosing.prefers {
            Preference::First => (thing(), None),
            Preference::Cheapest => {
                (format!("cheapest of {}", Vec::from_iter(words().skip(2).map(normal)).join(", ")), None)
            }
            Preference::Lowest(_) => (thing(), score("lowest")),
            Preference::Highest(_) => (thing(), score("highest")),
        };
        Self { with, ..Self::new(format!("{verb}{names}"), tests_of(choosing.conditions.first())) }
    }

    pub fn text(&self) -> String {
        let mut text = self.verb.clone();
        for (word, amount) in [("with", &self.with), ("keep", &self.keep), ("max", &self.max)] {
            text.extend(amount.iter().map(|amount| format!(" {word} {amount}")));
        }
        for (place, test) in self.tests.iter().enumerate() {
            text += if place == 0 { " if " } else { " and " };
            text += &if self.tests.len() > 1 && has_word(test, "or") { format!("({test})") } else { test.clone() };
        }
        text
    }

    fn parts(&self) -> impl Iterator<Item = &String> {
        self.with.iter().chain(&self.keep).chain(&self.max).chain(&self.tests)
    }

    /// The texts that may hold numbers.
    pub fn parts_mut(&mut self) -> Vec<&mut String> {
        self.keep.iter_mut().chain(&mut self.max).chain(&mut self.tests).collect()
    }

    fn shorter(&self) -> Vec<Self> {
        let without_test = |place| {
            let mut line = self.clone();
            line.tests.remove(place);
            line
        };
        let without_others = [
            Self { keep: None, ..self.clone() },
            Self { max: None, ..self.clone() },
            Self { with: None, ..self.clone() },
        ];
        (0..self.tests.len()).map(without_test).chain(without_others).filter(|line| line != self).collect()
    }
}

pub fn raid_verb(game: &Game, choice: &Move) -> String {
    match *choice {
        Move::Raid(target) => game.targets[target].name.clone(),
        Move::RaidChosen(ref choosing) => choosing.text.clone(),
        Move::Rest => "rest".into(),
    }
}

pub fn spend_verb(game: &Game, action: &Action) -> String {
    let names = purchase_names(game, action.purchases());
    match action {
        Action::Upgrade(station) => format!("upgrade {}", game.stations[*station].name),
        Action::UpgradeCheapest => "upgrade cheapest".into(),
        Action::BuyCell => "buy cell".into(),
        Action::Exchange { exchange, .. } => format!("exchange {}", game.exchanges[*exchange].name),
        Action::Buy { among, .. } if among.len() > 1 => format!("buy cheapest of {}", names.join(", ")),
        Action::Buy { .. } => format!("buy {}", names.concat()),
        Action::BuyChosen { choosing, .. } => format!("buy {}", choosing.text),
        Action::SaveForChosen(choosing) => format!("save for {}", choosing.text),
        Action::SaveFor(_) => format!("save for {}", names.concat()),
    }
}

pub fn value_text(value: &Value) -> String {
    match value {
        Value::Fixed(number) => super::numbers::spelled(*number),
        Value::Formula(formula) => formula.rule.text.clone(),
    }
}

/// The names in a verb that raids or buys.
pub fn things_in(verb: &str) -> Vec<&str> {
    let names = ["buy cheapest of ", "buy ", "save for "].into_iter().find_map(|start| verb.strip_prefix(start));
    names.unwrap_or(verb).split(", ").collect()
}

/// With a family's name for the thing in place of those of all its members.
fn purchase_names<'g>(game: &'g Game, purchases: &[PurchaseId]) -> Vec<&'g str> {
    let names: Vec<&str> = purchases.iter().map(|&id| game.purchases[id].name.as_str()).collect();
    let thing_in = |name: &'g str| name.split_once('.').map_or(name, |(thing, _)| thing);
    let shortened = |alike: &[&'g str]| {
        let thing = thing_in(alike[0]);
        let is_all = |it: &Family| it.members.len() == alike.len() && it.things.iter().any(|it| it.name == thing);
        if alike.len() > 1 && game.families.iter().any(is_all) { vec![thing] } else { alike.to_vec() }
    };
    names.chunk_by(|one, next| thing_in(one) == thing_in(next)).flat_map(shortened).collect()
}

/// A written condition comes apart at each `and`, unless one of them is inside something else. Only its text tells,
/// since its tree lacks the parts that a member's cells decide.
fn tests_of(condition: Option<&Rule<Condition>>) -> Vec<String> {
    let Some(Rule { text, .. }) = condition else { return Vec::new() };
    let is_or =
        |word: &&str| normal(word) == "or" && is_outside_brackets(text, word.as_ptr().addr() - text.as_ptr().addr());
    let has_an_or = text.split([' ', '\t', '\n', '(', ')']).any(|word| is_or(&word));
    let is_between_tests = |(at, _)| is_outside_brackets(text, at) && text[..at].matches(['\'', '"']).count() % 2 == 0;
    match !has_an_or && text.match_indices(" and ").all(is_between_tests) {
        true => text.split(" and ").map(|part| part.trim().into()).collect(),
        false => vec![text.clone()],
    }
}

pub fn is_outside_brackets(text: &str, at: usize) -> bool {
    text[..at].matches(['(', '[']).count() == text[..at].matches([')', ']']).count()
}

fn has_word(text: &str, word: &str) -> bool {
    text.split([' ', '\t', '\n', '(', ')']).any(|own| normal(own) == word)
}

/// A test that holds just when this one does not.
pub fn negated(test: &str) -> String {
    match test.split(' ').collect::<Vec<_>>()[..] {
        [name] if !name.contains(['<', '>', '=']) => format!("not {name}"),
        ["not", name] => name.into(),
        [left, "==", right] => format!("{left} != {right}"),
        [left, "<", right] => format!("{left} >= {right}"),
        [left, ">=", right] => format!("{left} < {right}"),
        _ => format!("not ({test})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_with_an_or_is_bracketed_only_beside_another() {
        let text = |tests: &[&str]| Line::new("dump".into(), tests.iter().map(|&test| test.into()).collect()).text();
        assert_eq!(
            [text(&["a OR b"]), text(&["a or b", "ore < 3"])],
            ["dump if a OR b", "dump if (a or b) and ore < 3"]
        );
    }

    #[test]
    fn a_negated_test_stays_as_plain_as_it_can() {
        let tests = ["ore < 3", "ore >= 3", "not rich", "rich", "a or b"];
        assert_eq!(tests.map(negated), ["ore >= 3", "ore < 3", "rich", "not rich", "not (a or b)"]);
    }
}
