//! The page for a lead, which is of the change where there is a baseline, and the workbook.

use serde::Deserialize;

use super::shared::refusal;
use super::workspace::State;
use crate::api::{Error, Progress};
use crate::report::run::ComposedRun;
use crate::report::{html, pages};

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Download {
    Page,
    Workbook,
}

pub fn make(kind: Download, state: &State, progress: &Progress) -> Result<Vec<u8>, Error> {
    let simulation = state.simulation()?;
    let scenario = simulation.scenario();
    if let (Download::Page, Some(baseline)) = (kind, state.baseline()) {
        let shared =
            Vec::from_iter(state.policies.iter().filter(|it| baseline.policies().contains(&it.as_str())).cloned());
        let comparison = baseline.compare_in_full(&simulation, &shared, progress)?;
        let comparison = baseline.judge_both_sides(&simulation, comparison, progress)?;
        return Ok(html::render(&pages::compare::page([&baseline.scenario().game, &scenario.game], &comparison)).into());
    }
    let mut findings = simulation.play(&state.policies_in(&simulation)?, scenario.game.run.playthroughs, progress)?;
    let stocks = findings.replay_for_a_page(progress)?;
    findings.judge(progress)?;
    let composed = ComposedRun::new(findings.report(), &simulation.diagnostics());
    match kind {
        Download::Page => Ok(html::render(&composed.page(&stocks)).into()),
        Download::Workbook => {
            let book = composed.workbook().with_values(scenario, Some(state.saved.scenario())).render();
            Ok(book.map_err(|cause| refusal(format!("cannot make the workbook: {cause}")))?.bytes)
        }
    }
}
