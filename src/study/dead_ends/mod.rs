//! Finds dead ends before a run. Every warning is true; not every dead end is found.

mod amounts;
mod conditions;
mod costs;
mod days;
mod horizon;
mod jobs;
mod lists;
mod loops;
mod odds;
mod quitters;
mod reach;
mod rolls;
mod rounding;
mod running_out;
mod shadows;
mod unused;

use self::reach::Reach;
use crate::model::Game;
use crate::model::description::Descriptions;
use crate::scenario::{Diagnostic, Scenario, Warning};

struct Inspector<'a> {
    scenario: &'a Scenario,
    game: &'a Game,
    descriptions: Descriptions<'a>,
    /// What a player who may do anything can reach.
    reach: Reach<'a>,
}

impl Inspector<'_> {
    fn warn(&self, warning: Warning, key: &str, message: String) -> Diagnostic {
        self.scenario.about(key, Diagnostic::warning(warning, self.scenario.origin_of(key), message))
    }
}

/// Every warning and notice that the scenario's `allow` list does not silence.
pub fn warnings(scenario: &Scenario) -> Vec<Diagnostic> {
    let game = &scenario.game;
    let descriptions = Descriptions::of(game);
    let inspector = Inspector { scenario, game, reach: Reach::of(&descriptions, &|_| true), descriptions };
    let found = [
        scenario.reading_warnings(),
        inspector.empty_roster().into_iter().collect(),
        inspector.unpayable_costs(),
        inspector.stocks_that_run_out(),
        inspector.unreachable_conditions(),
        inspector.policies_that_cannot_finish(),
        inspector.shadowed_lines(),
        inspector.hopeless_encounters(),
        inspector.odd_weights(),
        inspector.odd_bounds(),
        inspector.profit_loops(),
        inspector.unused_things(),
        inspector.useless_queues(),
        inspector.endless_jobs(),
        inspector.misleading_rolls(),
        inspector.crowded_days(),
        inspector.measures_without_quitters(),
        inspector.items_before_the_first(),
        inspector.amounts_rounded_away(),
    ];
    scenario.unsilenced(found.into_iter().flatten())
}
