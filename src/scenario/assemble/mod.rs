//! Makes a game of a tree in normal form: resolves names, compiles expressions and checks what spans several keys.
//!
//! After a mistake it carries on with a stand-in, so that one pass finds them all. Such a game is never played.

mod builder;
mod catalogue;
mod checks;
mod choosing;
mod cursor;
mod economy;
mod effects;
mod entries;
mod events;
mod families;
mod fields;
mod formulas;
mod grid;
mod jobs;
mod language;
mod lines;
mod milestone_list;
mod milestones;
mod policies;
mod policy_lines;
mod pool;
mod raids;
mod report_plan;
mod things;
mod units;
mod written;

use index_vec::index_vec;

use self::builder::Builder;
use self::catalogue::Catalogue;
pub use self::checks::find_metric;
use self::cursor::At;
use super::family::Families;
use super::node::Node;
use super::{Diagnostic, Problems, like};
use crate::model::*;
use crate::words::{one_line, plural};

const LONGEST_WORD: usize = 40;

pub struct Assembled {
    pub game: Game,
    /// About single values.
    pub value_warnings: Vec<Diagnostic>,
    pub families: Families,
}

/// `written` is the scenario before it took its normal form, which leaves out the families' rows.
pub fn assemble(tree: &Node, written: &Node, file_stem: &str, problems: &mut Problems) -> Assembled {
    let tree = &*like::written_out(tree, problems);
    let (root, mistakes) = (At::root(tree), problems.count());
    let mut families = families::families(&root, written, problems);
    let names = Catalogue::of(&root, &families, problems.count() > mistakes, problems);
    let (failed_rules, queue_slots, milestones, layout, scope, pool, variables, per_roll) = Default::default();
    let mut builder = Builder {
        root,
        names: &names,
        families: &families,
        failed_rules,
        queue_slots,
        problems,
        milestones,
        layout,
        scope,
        pool,
        variables,
        per_roll,
    };
    builder.scope.has_gaps = names.has_gaps();

    let grid = builder.grid();
    builder.list_milestones();
    builder.lay_out();
    builder.define_names();
    let mut game = builder.game(tree.get("name").text().unwrap_or(file_stem), grid);
    game.checks = builder.checks(&game);
    game.report = builder.report_plan(&game);
    let pool = builder.pool;
    families.read = pool.columns_read;
    Assembled { game, value_warnings: pool.value_warnings, families }
}

impl Builder<'_> {
    fn lay_out(&mut self) {
        let names = self.names;
        self.layout = Layout::new(&SlotNames {
            resources: names.resources.all(),
            targets: names.targets.all(),
            units: names.units.all(),
            stations: names.stations.all(),
            stats: names.stats.all(),
            variables: names.variables.all(),
            events: names.events.all(),
            purchases: names.purchases.all(),
            queues: names.queues.all(),
            jobs: if names.can_have_jobs { names.purchases.all() } else { &[] },
            milestones: &self.milestones.names,
        });
        self.pool.mentions = index_vec![0; self.layout.slots().len()];
    }

    fn game(&mut self, name: &str, grid: Option<Grid>) -> Game {
        self.variables = self.variables();
        let stations = self.stations();
        let resources = self.resources(&stations);
        let units = self.units();
        let crew = self.crew(&units);
        let raids = self.raids(&units, &crew);
        let random_target =
            RandomTarget { stream: self.pool.stream("random_target"), first: self.pool.branches.next_idx() };
        self.pool.branches.extend(raids.targets.indices().map(Branch::RandomTarget));
        Game {
            name: name.into(),
            words: self.words(),
            run: self.run_settings(),
            stats: self.names.stats.all().iter().cloned().collect(),
            resources,
            incomes: self.incomes(),
            stations,
            units,
            crew,
            encounter_kinds: raids.kinds,
            targets: raids.targets,
            loot: raids.loot,
            encounters: raids.encounters,
            upkeep: self.upkeep(),
            exchanges: self.exchanges(),
            events: self.events(),
            purchases: self.purchases(),
            queues: self.queues(),
            can_have_jobs: self.names.can_have_jobs,
            grid: grid.map(|grid| self.price_grid(grid)),
            calendar: self.calendar(),
            milestones: self.milestones(),
            all_upgrades: self.milestones.find(MilestoneKind::AllUpgrades),
            quit: self.milestones.find(MilestoneKind::Quit),
            measures: self.measures(),
            policies: self.policies(),
            checks: Vec::new(),
            report: ReportPlan::default(),
            families: self.families.for_the_game(self.root.node),
            random_target,
            // Everything above adds to these.
            variables: std::mem::take(&mut self.variables),
            layout: std::mem::take(&mut self.layout),
            flows: std::mem::take(&mut self.pool.flows),
            formulas: std::mem::take(&mut self.pool.formulas),
            aggregates: std::mem::take(&mut self.pool.aggregates),
            weights: std::mem::take(&mut self.pool.weights),
            branches: std::mem::take(&mut self.pool.branches),
            streams: std::mem::take(&mut self.pool.streams),
            mentions: std::mem::take(&mut self.pool.mentions),
            list_reads: std::mem::take(&mut self.pool.list_reads),
        }
    }

    fn words(&mut self) -> Words {
        let [raid, raids] = ["words.raid", "words.raids"].map(|key| {
            let at = self.root.find(key);
            let word = one_line(at.text()?).trim().to_string();
            if word.is_empty() || word.chars().count() > LONGEST_WORD || word.contains('`') {
                self.refuse(
                    &at,
                    &format!("must be a word or two, without backticks and within the limit of {LONGEST_WORD} letters"),
                );
            }
            Some(word)
        });
        let raid = raid.unwrap_or("raid".into());
        let names = self.root.find("words.names");
        let names = Node::entries(&names)
            .filter_map(|(name, text)| Some((name.clone(), one_line(text.text()?).replace('`', "'"))));
        Words { raids: raids.unwrap_or_else(|| plural(&raid)), raid, names: names.collect() }
    }

    fn run_settings(&mut self) -> RunSettings {
        let run = self.root.at("run");
        let playthroughs = run.at("playthroughs").whole().unwrap_or(1);
        let most = run.at("max_playthroughs").whole().unwrap_or(limits::PLAYTHROUGHS.min(100 * playthroughs));
        let full_unlock = self.milestones.find(MilestoneKind::FullUnlock).map(|id| {
            Rule::new("run.until", "full_unlock", Condition::Flag(self.layout.slot(Quantity::Reached(id))), Vec::new())
        });
        RunSettings {
            playthroughs,
            seed: run.at("seed").whole().unwrap_or(0),
            max_raids: run.at("max_raids").whole().unwrap_or(0),
            until: self.condition(&run.at("until")).or(full_unlock),
            max_playthroughs: most.max(playthroughs),
            confidence: run.at("confidence").number().unwrap_or(0.5),
        }
    }
}
