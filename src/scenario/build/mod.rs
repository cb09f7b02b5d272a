//! Builds a game from a tree in normal form: resolves names, compiles expressions and checks what spans several keys.
//!
//! After a mistake it carries on with a stand-in, so that one pass finds them all. Such a game is never played.

mod catalogue;
mod checks;
mod cursor;
mod economy;
mod expression;
mod grid;
mod lexer;
mod milestones;
mod policies;
mod raids;
mod scope;

use index_vec::IndexVec;

use self::catalogue::Catalogue;
pub use self::checks::find_metric;
use self::cursor::At;
use self::milestones::MilestoneList;
use self::scope::Scope;
use super::node::Node;
use super::{Diagnostic, Problems};
use crate::model::*;
use crate::words::whole;

struct Builder<'a> {
    root: At<'a>,
    names: &'a Catalogue,
    milestones: MilestoneList,
    problems: &'a mut Problems,
    /// Whether a mistake has left built-in names undefined, so that using one is no mistake of its own.
    has_gaps: bool,
}

pub fn build(tree: &Node, file_stem: &str, problems: &mut Problems) -> Game {
    let root = At::root(tree);
    let names = Catalogue::of(&root, problems);
    let has_gaps = names.has_gaps();
    let mut builder = Builder { root, names: &names, milestones: MilestoneList::default(), problems, has_gaps };
    let mut game = builder.things(tree.get("name").text().unwrap_or(file_stem));
    if game.layout.len(game.milestones.len()) > Slot::MOST {
        let message = format!(
            "the scenario has more than the limit of {} variables and milestones in all",
            whole(Slot::MOST as u64)
        );
        builder.problems.add(
            Diagnostic::error(&tree.origin, message).help("every cell and every tier of a station is a milestone"),
        );
        builder.has_gaps = true;
    }
    let scope = Scope::of(&game, builder.has_gaps);
    builder.rules(&mut game, &scope);
    game.checks = builder.checks(&game);
    game
}

impl Builder<'_> {
    /// Everything that has a name, in the order in which reports list the milestones.
    fn things(&mut self, name: &str) -> Game {
        let grid = self.grid();
        let (stations, all_upgrades) = self.stations();
        let resources = self.resources(&stations);
        let (targets, loot, hazards) = self.targets();
        let units = self.units();
        self.own_milestones();
        let stats = self.names.stats.to_list();
        Game {
            name: name.into(),
            run: self.run_settings(),
            layout: SlotLayout::new(resources.len(), targets.len(), units.len(), stations.len(), stats.len()),
            crew: self.crew(&units),
            encounters: self.names.encounters.to_list(),
            upkeep: self.upkeep(),
            exchanges: self.exchanges(),
            milestones: self.milestones.without_conditions(),
            policies: IndexVec::new(),
            checks: Vec::new(),
            stats,
            resources,
            stations,
            units,
            targets,
            loot,
            hazards,
            grid,
            all_upgrades,
        }
    }

    /// Everything that holds an expression, and so may mention any name.
    fn rules(&mut self, game: &mut Game, scope: &Scope) {
        for (id, key) in self.milestones.condition_keys() {
            game.milestones[id].condition = scope.condition(&self.root.find(&key), self.problems);
        }
        game.crew.extra_rolls = scope.formula(&self.root.find("crew.extra_rolls"), self.problems);
        game.crew.max_rolls = scope.formula(&self.root.find("crew.max_rolls"), self.problems);
        let full_unlock = |grid: &Grid| Rule {
            key: "run.until".into(),
            text: "full_unlock".into(),
            compiled: Condition::flag(game.layout.reached(grid.full_unlock)),
        };
        game.run.until =
            scope.condition(&self.root.find("run.until"), self.problems).or(game.grid.as_ref().map(full_unlock));
        game.policies = self.policies(scope);
    }

    fn run_settings(&self) -> RunSettings {
        let run = self.root.at("run");
        let playthroughs = run.at("playthroughs").whole().unwrap_or(1);
        let most = run.at("max_playthroughs").whole().unwrap_or(limits::PLAYTHROUGHS.min(100 * playthroughs));
        RunSettings {
            playthroughs,
            seed: run.at("seed").whole().unwrap_or(0),
            max_raids: run.at("max_raids").whole().unwrap_or(0),
            until: None,
            max_playthroughs: most.max(playthroughs),
            confidence: run.at("confidence").number().unwrap_or(0.5),
        }
    }

    /// Reports that the value at `at` `does` something wrong.
    fn refuse(&mut self, at: &At, does: &str) {
        self.problems.add(at.error(does));
    }

    fn refuse_with(&mut self, at: &At, does: &str, help: impl Into<String>) {
        self.problems.add(Diagnostic::help(at.error(does), help));
    }
}
