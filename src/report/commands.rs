//! Commands that a reader can paste to repeat a run, or to look at one player in it.

use std::path::Path;

use super::shell::{portable, shell_path};
use crate::model::{Game, PolicyId};
use crate::scenario::{Override, Scenario, number_in};

/// Past this, as after a large value sheet, a command names `resolved.toml` instead of every change.
const LONGEST_INPUT: usize = 4_000;

pub struct Commands {
    /// The scenario and every change to it.
    input: String,
    /// Where they have to be run, in words.
    pub folder: &'static str,
}

/// `None` if no way of quoting it suits every shell.
fn set_flag(Override { key, value }: &Override) -> Option<String> {
    // TOML's other quotes mean the same, where the text has none of them and no escape.
    let can_swap = value.starts_with(['[', '{', '"']) && !value.contains(['\'', '\\']);
    let value = if can_swap { value.replace('"', "'") } else { value.clone() };
    let as_a_share = number_in(value.trim_matches('\'')).filter(|_| value.contains('%'));
    let value = as_a_share.map_or(value, |share| share.to_string());
    Some(format!(" --set {}", portable(&format!("{key}={value}"))?))
}

/// `--playthroughs` and `--seed`, if they were given.
fn size_and_luck(scenario: &Scenario) -> String {
    let flags = [("playthroughs", scenario.game.run.playthroughs), ("seed", scenario.game.run.seed)];
    let given = flags
        .into_iter()
        .filter(|(key, _)| scenario.origin_of(&format!("run.{key}")).source_name() == format!("--{key}"));
    given.map(|(key, value)| format!(" --{key} {value}")).collect()
}

impl Commands {
    /// Plays a value sheet, from the scenario's folder.
    pub fn for_a_sheet(scenario: &Scenario) -> String {
        let file = shell_path(Path::new(scenario.path().file_name().unwrap_or_default()));
        format!("sim --scenario {file}{} --values FILE", size_and_luck(scenario))
    }

    /// For the folder that `sim` was run in.
    pub fn from_here(scenario: &Scenario, resolved: &Path) -> Self {
        Self::new(scenario, scenario.path(), resolved)
    }

    /// For the scenario's own folder, so that a report is the same wherever it was made.
    pub fn from_its_folder(scenario: &Scenario) -> Self {
        Self::new(scenario, Path::new(scenario.path().file_name().unwrap_or_default()), Path::new("resolved.toml"))
    }

    fn new(scenario: &Scenario, path: &Path, resolved: &Path) -> Self {
        let changes: Option<String> = scenario.overrides().iter().map(set_flag).collect();
        let mut input = format!("--scenario {}{}", shell_path(path), changes.as_deref().unwrap_or_default());
        input += &size_and_luck(scenario);
        if changes.is_some() && input.len() <= LONGEST_INPUT {
            Self { input, folder: "the scenario's folder" }
        } else {
            Self { input: format!("--scenario {}", shell_path(resolved)), folder: "this report's folder" }
        }
    }

    pub fn run(&self, game: &Game, policies: &[PolicyId]) -> String {
        let named = policies.iter().filter(|_| policies.len() < game.policies.len());
        named.fold(format!("sim {}", self.input), |command, &policy| {
            command + " --policy " + &game.policies[policy].name
        })
    }

    pub fn trace(&self, policy: &str, metric: &str) -> String {
        format!("sim trace {} --policy {policy} --pick {metric}", self.input)
    }
}
