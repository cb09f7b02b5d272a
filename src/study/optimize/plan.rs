//! A candidate policy, in parts that the search can change one at a time.

use crate::model::*;
use crate::scenario::Tactics;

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
        let raid = strategy.raid.iter().map(|line| {
            Line::new(
                raid_verb(game, line.does.clone()),
                tests_of(line.does.conditions().first().or(line.condition.as_ref())),
            )
        });
        let spend = strategy.spend.iter().map(|line| {
            let (keep, max) = match &line.does {
                Action::Exchange { keep, max, .. } => ((keep.fixed() != Some(0.0)).then_some(keep), max.as_ref()),
                Action::Buy { max, .. } | Action::BuyChosen { max, .. } => (None, max.as_ref()),
                _ => (None, None),
            };
            let [keep, max] = [keep, max].map(|value| value.map(value_text));
            Line {
                keep,
                max,
                ..Line::new(
                    spend_verb(game, &line.does),
                    tests_of(line.does.conditions().first().or(line.condition.as_ref())),
                )
            }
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

    pub fn text(&self) -> String {
        let mut text = self.verb.clone();
        for (word, amount) in [("keep", &self.keep), ("max", &self.max)] {
            text.extend(amount.iter().map(|amount| format!(" {word} {amount}")));
        }
        for (place, test) in self.tests.iter().enumerate() {
            text += if place == 0 { " if " } else { " and " };
            text += &if self.tests.len() > 1 && has_word(test, "or") { format!("({test})") } else { test.clone() };
        }
        text
    }

    fn parts(&self) -> impl Iterator<Item = &String> {
        self.keep.iter().chain(&self.max).chain(&self.tests)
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
        let without_amounts = [Self { keep: None, ..self.clone() }, Self { max: None, ..self.clone() }];
        (0..self.tests.len()).map(without_test).chain(without_amounts).filter(|line| line != self).collect()
    }
}

pub fn raid_verb(game: &Game, choice: Move) -> String {
    match choice {
        Move::Raid(target) => game.targets[target].name.clone(),
        Move::RaidChosen(choosing) => choosing.text.clone(),
        Move::Rest => "rest".into(),
    }
}

pub fn spend_verb(game: &Game, action: &Action) -> String {
    let names: Vec<&str> = action.purchases().iter().map(|&id| game.purchases[id].name.as_str()).collect();
    match action {
        Action::Upgrade(station) => format!("upgrade {}", game.stations[*station].name),
        Action::UpgradeCheapest => "upgrade cheapest".into(),
        Action::BuyCell => "buy cell".into(),
        Action::Exchange { exchange, .. } => format!("exchange {}", game.exchanges[*exchange].name),
        Action::Buy { .. } if names.len() > 1 => format!("buy cheapest of {}", names.join(", ")),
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

/// A written condition comes apart at each `and`, unless one of them is inside something else.
fn tests_of(condition: Option<&Rule<Condition>>) -> Vec<String> {
    let Some(rule) = condition else { return Vec::new() };
    let parts: Vec<String> = rule.text.split(" and ").map(|part| part.trim().into()).collect();
    let is_whole = |part: &String| part.matches('(').count() == part.matches(')').count();
    let comes_apart = matches!(rule.tree, Condition::All(_)) && parts.iter().all(is_whole);
    if comes_apart { parts } else { vec![rule.text.clone()] }
}

fn has_word(text: &str, word: &str) -> bool {
    text.split([' ', '\t', '\n', '(', ')']).any(|own| crate::scenario::normal(own) == word)
}

/// A test that holds just when this one does not.
pub fn negated(test: &str) -> String {
    match test.split(' ').collect::<Vec<_>>()[..] {
        [name] if !name.contains(['<', '>', '=']) => format!("not {name}"),
        ["not", name] => name.into(),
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
