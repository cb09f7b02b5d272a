//! Policies that a search writes: how they join a game, and how they are written to a file.

use super::family::{MemberTerm, price_in};
use super::node::{Entries, Node, Value};
use super::resolved::{section, text_node};
use super::{Origin, Problems, Scenario, assemble, like};
use crate::model::{CrewChoice, FamilyId, FamilyThing, Game, Plays, PolicyId};

/// The part of a policy that is a way to play. Its calendar and variables are the player.
#[derive(Clone, Debug)]
pub struct Tactics {
    pub raid: Vec<String>,
    pub spend: Vec<String>,
    pub crew: CrewChoice,
    /// A number or a formula.
    pub random_raid_chance: Option<String>,
}

fn table(entries: impl IntoIterator<Item = (String, Node)>) -> Node {
    Node::default().with(Value::Table(entries.into_iter().collect()))
}

/// Names that keep their order, and come before any that a scenario can have.
fn numbered(nodes: impl Iterator<Item = Node>) -> impl Iterator<Item = (String, Node)> {
    nodes.enumerate().map(|(place, node)| (format!("{place:06}"), node))
}

impl Tactics {
    fn entries(&self) -> Entries {
        let list = |lines: &[String]| {
            (!lines.is_empty()).then(|| Value::List(lines.iter().map(|line| text_node(line)).collect()))
        };
        let share = |text: &String| text.parse().map_or_else(|_| Value::Text(text.clone()), Value::Fraction);
        let values = [
            ("raid", list(&self.raid)),
            ("spend", list(&self.spend)),
            ("crew", (self.crew == CrewChoice::Random).then(|| Value::Text("random".into()))),
            ("random_raid_chance", self.random_raid_chance.as_ref().map(share)),
        ];
        let origin = Origin::argument("sim", "optimize");
        values.into_iter().filter_map(|(key, value)| Some((key.into(), Node::new(value?, origin.clone())))).collect()
    }
}

impl Scenario {
    /// A game without checks, whose first policies are these tactics in the hands of `player`, and whose first measures
    /// are these readings, which are never taken. `None` if any of them has a mistake.
    pub fn with_tactics(&self, player: PolicyId, tactics: &[Tactics], readings: &[&str]) -> Option<Game> {
        let name = &self.game.policies[player].name;
        let written = (name.clone(), like::on_its_own(&self.tree, name));
        let policies = numbered(tactics.iter().map(|tactics| table(tactics.entries()))).chain([written]);
        let measure = |text: &&str| table([("value".into(), text_node(text)), ("at".into(), text_node("raids < 0"))]);
        let own_measures = self.tree.get("measures").entries().map(|(name, node)| (name.clone(), node.clone()));
        let measures = numbered(readings.iter().map(measure)).chain(own_measures);
        let kept = self.tree.entries().filter(|(key, _)| !["policies", "measures", "checks"].contains(&key.as_str()));
        let changed = [("policies".into(), table(policies)), ("measures".into(), table(measures))];
        let tree = table(kept.map(|(key, node)| (key.clone(), node.clone())).chain(changed));

        let mut problems = Problems::default();
        let game = assemble::assemble(&tree, &self.draft.tree, &self.game.name, &mut problems).game;
        let mut game = problems.or(game).ok()?;
        // A draw's luck follows from its key, so copies of the player's keys would each have their own.
        let (player, others) = game.policies.raw.split_last_mut()?;
        let player = player.strategy()?;
        for policy in others {
            if let Plays::Itself(strategy) = &mut policy.plays {
                (strategy.starts, strategy.habits) = (player.starts.clone(), player.habits.clone());
            }
        }
        Some(game)
    }

    /// A file that extends the one at `base` with a policy called `name`: these tactics in the hands of `player`.
    pub fn policy_toml(&self, heading: &str, base: &str, name: &str, player: PolicyId, tactics: &Tactics) -> String {
        let key = format!("policies.{name}");
        let mut text = self.extension_toml(heading, base);
        if self.game.policy_named(name).is_some() {
            text += &format!("remove = [\"{key}\"]\n");
        }
        text += &section(&key, &self.policy_node(player, tactics));
        let mut overrides = self.lasting_overrides();
        overrides.retain(|change| !format!("{}.", change.key).starts_with(&format!("{key}.")));
        if overrides.is_empty() { text } else { text + &super::resolved::set_table(overrides) }
    }

    /// The same policy as a table on one line, as `--set` takes it.
    pub fn policy_inline(&self, player: PolicyId, tactics: &Tactics) -> String {
        self.policy_node(player, tactics).inline()
    }

    fn policy_node(&self, player: PolicyId, tactics: &Tactics) -> Node {
        let written = like::in_full(&self.tree, &self.game.policies[player].name);
        let own = written.entries().filter(|(key, _)| ["calendar", "variables"].contains(&key.as_str()));
        table(own.map(|(key, node)| (key.clone(), node.clone())).chain(tactics.entries()))
    }

    /// What a line may ask of a member of this family, or choose one by.
    pub fn member_terms(&self, family: FamilyId) -> Vec<MemberTerm> {
        self.families.terms(family, self.rules_of(family))
    }

    /// A formula for what a member's purchase or target costs, unless that is a plain number.
    pub fn price_of(&self, family: FamilyId, thing: &FamilyThing) -> Option<String> {
        price_in(self.rules_of(family).get(thing.section).get(&thing.name))
    }

    /// A test as it can stand in a line that names these things. `None` if it needs a member that the line lacks.
    pub fn test_fitted_to(&self, things: &[&str], test: &str) -> Option<String> {
        self.families.fitted_to(things, test)
    }

    fn rules_of(&self, family: FamilyId) -> &Node {
        self.tree.get("each").get(&self.game.families[family].name)
    }

    /// The names under `[formulas]`.
    pub fn formula_names(&self) -> impl Iterator<Item = &String> {
        self.tree.get("formulas").entries().map(|(name, _)| name)
    }
}
