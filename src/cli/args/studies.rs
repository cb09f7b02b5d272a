//! The options of the studies.

use std::path::PathBuf;

use clap::Args;

use super::{Input, NeverChecks, Playing, Summary};
use crate::api::LEAST_BUDGET;
use crate::model::limits;
use crate::scenario::number_in;
use crate::words::whole;

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub input: Input,
    /// The scenario after the change [default: the same file]
    #[arg(long, value_name = "AFTER")]
    pub with: Option<PathBuf>,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub summary: Summary,
    /// Do not judge the checks on either side
    #[arg(long)]
    pub no_checks: bool,
}

#[derive(Args)]
pub struct Sweep {
    #[command(flatten)]
    pub input: Input,
    /// PATH=A,B,C or PATH=FROM..TO:STEP (repeatable)
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    pub vary: Vec<String>,
    /// What to measure, such as full_unlock.hours.p50 (repeatable) [default: the headline]
    #[arg(long, num_args = 1..)]
    pub metric: Vec<String>,
    /// Do not judge the checks at each point
    #[arg(long)]
    pub no_checks: bool,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub summary: Summary,
}

#[derive(Args)]
pub struct Sensitivity {
    #[command(flatten)]
    pub input: Input,
    /// What to measure, such as full_unlock.hours.mean [default: the first of the headline]
    #[arg(long)]
    pub metric: Option<String>,
    /// Rank by the metric divided by this policy's, to see what closes the gap between two styles
    #[arg(long, value_name = "POLICY")]
    pub relative_to: Option<String>,
    /// Move only this number, or those under this path (repeatable)
    #[arg(long, value_name = "PATH")]
    pub only: Vec<String>,
    /// Move only the numbers that this file sets (repeatable)
    #[arg(long, value_name = "FILE")]
    pub from: Vec<PathBuf>,
    /// Also move the numbers that the scenario leaves at their defaults
    #[arg(long)]
    pub defaults: bool,
    /// How far to move each number, down and up
    #[arg(long, value_name = "SHARE", default_value = "10%", value_parser = share)]
    pub by: f64,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub summary: Summary,
    #[command(flatten)]
    _checks: NeverChecks,
}

#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    pub input: Input,
    /// A number that may change: PATH=FROM..TO, or PATH=FROM..TO:STEP for round values (repeatable)
    #[arg(long, value_name = "PATH=FROM..TO[:STEP]", required = true)]
    pub knob: Vec<String>,
    /// Change as few of the knobs as possible, and list those that are enough alone
    #[arg(long)]
    pub fewest: bool,
    /// The playthroughs that the search may use [default: as many as make about 600 million raids]
    #[arg(long, value_name = "N", value_parser = budget, allow_hyphen_values = true)]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub summary: Summary,
}

#[derive(Args)]
#[command(mut_arg("policy", |policy| policy.help("The policy to start from [default: the best written one]")))]
#[command(mut_arg("playthroughs", |most| most.help("The most playthroughs behind each reported figure, in place of run.playthroughs")))]
pub struct Optimize {
    #[command(flatten)]
    pub input: Input,
    /// What to make as low as possible, such as full_unlock.hours.p50 [default: the first of the headline]
    #[arg(long)]
    pub metric: Option<String>,
    /// Make it as high as possible instead
    #[arg(long, alias = "maximise")]
    pub maximize: bool,
    /// The playthroughs to use in all [default: up to 1,000,000, and fewer for a long game]
    #[arg(long, value_name = "N", value_parser = budget, allow_hyphen_values = true)]
    pub budget: Option<u64>,
    /// Exit with 1 if some kind of player can surely beat its written policies by more than this, such as 20%
    #[arg(long, value_name = "SHARE", value_parser = gain, allow_hyphen_values = true)]
    pub max_gain: Option<f64>,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub summary: Summary,
    #[command(flatten)]
    _checks: NeverChecks,
}

#[derive(Args)]
#[command(mut_arg("policy", |policy| policy.help("The kind of player that the data is of, or those to keep of its `policy` column")))]
#[command(mut_arg("playthroughs", |most| most.help("The playthroughs behind each forecast, in place of run.playthroughs")))]
pub struct Fit {
    #[command(flatten)]
    pub input: Input,
    /// A sheet with a row for each player, or with rows of metric, value and n; FILE#NAME picks a sheet
    #[arg(long, value_name = "FILE")]
    pub data: PathBuf,
    /// Give one of its columns a name that the scenario has, as in "TH5 day=hall.5.days" (repeatable)
    #[arg(long, value_name = "HEADING=NAME")]
    pub column: Vec<String>,
    /// A number to learn from the data; without any, the scenario is only judged (repeatable)
    #[arg(long, value_name = "PATH=FROM..TO[:STEP]")]
    pub knob: Vec<String>,
    /// The playthroughs that the fit may use [default: about 200 for each player, up to 1,500,000]
    #[arg(long, value_name = "N", value_parser = budget, allow_hyphen_values = true)]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub summary: Summary,
}

fn budget(text: &str) -> Result<u64, String> {
    let allowed = LEAST_BUDGET as f64..=limits::PLAYTHROUGHS as f64;
    let budget = number_in(text).filter(|budget| budget.fract() == 0.0 && allowed.contains(budget));
    let expected =
        || format!("expected a whole number from {LEAST_BUDGET} to {}", whole(limits::PLAYTHROUGHS).replace(',', "_"));
    budget.map(|budget| budget as u64).ok_or_else(expected)
}

/// A bare `20` is refused: as 2,000% it would never fail.
fn gain(text: &str) -> Result<f64, &'static str> {
    number_in(text)
        .filter(|&share| share >= 0.0 && (share <= 1.0 || text.contains(['%', '％'])))
        .ok_or("expected a share of 0 or more, such as 20% or 0.2")
}

fn share(text: &str) -> Result<f64, &'static str> {
    number_in(text)
        .filter(|&share| share > 0.0 && share <= 1.0)
        .ok_or("expected a share above 0 and up to 1, such as 0.1 or 10%")
}
