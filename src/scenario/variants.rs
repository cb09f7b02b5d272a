//! Games that differ from a scenario in a few numbers, for studies that try thousands of them.

use std::sync::{Mutex, PoisonError};

use super::format::SCENARIO;
use super::node::{Node, Value};
use super::shape::Shape;
use super::{Origin, Problems, Scenario, assemble, conform, key_path};
use crate::model::Game;

/// Gives what [`Scenario::with_numbers`] would, but copies and reads again only the entries that change.
pub struct Variants<'a> {
    scenario: &'a Scenario,
    /// Each is lent to one thread at a time, and comes back as it was.
    spare: Mutex<Vec<Trees>>,
}

struct Trees {
    written: Node,
    normal: Node,
}

impl<'a> Variants<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        Self { scenario, spare: Mutex::default() }
    }

    pub fn game(&self, changes: &[(&str, f64, &Origin)]) -> Result<Game, Problems> {
        let (written, normal) = (&self.scenario.draft.tree, &self.scenario.tree);
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let lent = spare().pop();
        let mut trees = lent.unwrap_or_else(|| Trees { written: written.clone(), normal: normal.clone() });
        let mut entries: Vec<Vec<&str>> = changes.iter().map(|(key, ..)| entry_of(key)).collect();
        entries.sort_unstable();
        entries.dedup();
        let game = trees.changed(changes, &entries, &self.scenario.game.name);
        for entry in &entries {
            key_path::place(&mut trees.written, entry, written.find(&entry.join(".")).clone());
            key_path::place(&mut trees.normal, entry, normal.find(&entry.join(".")).clone());
        }
        spare().push(trees);
        game
    }
}

impl Trees {
    fn changed(
        &mut self,
        changes: &[(&str, f64, &Origin)],
        entries: &[Vec<&str>],
        name: &str,
    ) -> Result<Game, Problems> {
        let mut problems = Problems::default();
        for &(key, number, origin) in changes {
            problems.note(key_path::set(&mut self.written, key, Node::new(Value::Fraction(number), origin.clone())));
        }
        for entry in entries {
            key_path::place(&mut self.normal, entry, conform::conform_part(&self.written, entry, &mut problems));
        }
        if problems.count() > 0 {
            return Err(problems);
        }
        conform::add_defaults_that_depend_on_others(&mut self.normal);
        let game = assemble::assemble(&self.normal, &self.written, name, &mut problems).game;
        problems.or(game)
    }
}

/// The target, unit or the like that holds a key, or else its whole section.
fn entry_of(key: &str) -> Vec<&str> {
    let section = key.split('.').next().and_then(|section| SCENARIO.part(section));
    key.split('.').take(if matches!(section, Some(Shape::Definitions(..))) { 2 } else { 1 }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Draft;

    #[test]
    fn each_variant_is_the_game_that_loading_it_afresh_gives() {
        for file in ["scenarios/first.toml", "scenarios/mod_grid.toml"] {
            let scenario = Draft::read(file.as_ref()).unwrap().finish().unwrap();
            let (variants, inputs) = (Variants::of(&scenario), scenario.tunables());
            let mut refused = 0;
            // One set of trees serves them all, so anything that a change left behind would show in the next.
            for (pair, shift) in inputs.windows(2).zip([1.0, -1.0, 0.0].into_iter().cycle()) {
                let changes: Vec<_> = pair.iter().map(|it| (it.key.as_str(), it.value + shift, &it.origin)).collect();
                let afresh = scenario.with_numbers(changes.iter().copied()).map(|it| format!("{:?}", it.game)).ok();
                refused += usize::from(afresh.is_none());
                assert!(variants.game(&changes).map(|game| format!("{game:?}")).ok() == afresh, "{}", pair[0].key);
            }
            assert!(refused > 0 && refused < inputs.len() / 2, "{file}: {refused}");
        }
    }
}
