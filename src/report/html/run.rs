//! `report.html`.

use maud::html;

use super::page::{Section, blocks, page};
use super::{answers, economy, follow, inputs, loot, measures, pacing, population, progress, stocks};
use crate::report::text::{cautions, checks, events, rare, summary};
use crate::report::{Commands, RunReport};
use crate::scenario::{Diagnostic, Origin};
use crate::study::stocks::StockBands;

const MOST_EVENTS: usize = 60;

/// `stocks` has an entry for each policy that is shown. `warnings` are the scenario's own, such as dead ends.
pub fn run(report: RunReport, stocks: &[StockBands], warnings: &[Diagnostic]) -> String {
    let (game, commands) = (report.game, Commands::from_its_folder(report.scenario));
    let verdicts = checks::section(report.scenario, &report.run.judgements, true, Origin::place);
    let verdicts = [&verdicts[1..], &cautions::warnings(warnings), &cautions::cautions(report, &commands)].concat();
    let rare = rare::of_a_run(report, rare::MOST_ON_A_PAGE);
    let repeat = html! {
        p { "To repeat this run, from " (commands.folder) ":" }
        pre { (commands.run(game, &report.run.policies())) }
        (inputs::by_file(report.scenario))
    };
    let report = report.abridged();
    let sections = [
        Section::new("Verdicts", blocks(&verdicts)),
        Section::new("Answers", answers::section(report)),
        Section::new("Mixes", population::mixes(report)),
        Section::new("Measures", measures::section(report)),
        Section::new(rare::TITLE, blocks(&rare)),
        Section::new("Progress", progress::section(report)),
        Section::new("Who is still playing", population::retention(report)),
        Section::new("Pacing", pacing::section(report)),
        Section::new(events::title(game), blocks(&events::table(report, MOST_EVENTS))),
        Section::new(loot::title(game), loot::section(report)),
        Section::new("Economy", economy::section(report, stocks)),
        Section::new("Variables", stocks::variables(report, stocks)),
        Section::new("Players to follow", follow::section(report, &commands)),
        Section::new("Inputs", repeat),
    ];
    page(&summary::opening(report), sections)
}
