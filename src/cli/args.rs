//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{ArgGroup, Args, Parser, Subcommand};

use super::error::Error;
use super::init::Example;
use super::output::has_extension;
use crate::api::LEAST_BUDGET;
use crate::model::limits;
use crate::report::csv::Style;
use crate::scenario::{Diagnostic, Origin, number_in};
use crate::words::whole;

const AFTER_HELP: &str = "\
Start with `sim live`, or with `sim init` and then `sim --scenario scenarios/first.toml`.

Exit codes: 0 done, 1 a check failed, tuning found nothing, --max-gain was exceeded or the data does
not fit, 2 bad input or an I/O error, 3 a check is too close to call, 130 interrupted.";

/// Plays thousands of playthroughs of a game's economy, and reports how long things take.
///
/// With no command, it plays the scenario, prints a summary, writes the reports and judges the checks.
#[derive(Parser)]
#[command(name = "sim", version, after_help = AFTER_HELP, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub input: Option<Input>,
    #[command(flatten)]
    pub run: Run,
    /// Print only warnings, errors and checks that did not pass
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

pub fn no_scenario() -> Error {
    let error = Diagnostic::error(&Origin::Default, "which scenario should be played?");
    error.help("name one with --scenario FILE, or run `sim init` to get some").into()
}

/// `sim FILE` is what a system runs when a scenario is dropped on the program. It means `sim live --scenario FILE`.
pub fn with_a_dropped_scenario(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let place = if arguments.get(1).is_some_and(|first| first == "live") { 2 } else { 1 };
    let is_a_scenario = |it: &OsString| has_extension(it.as_ref(), &["toml"]) && !it.to_string_lossy().starts_with('-');
    if arguments.get(place).is_some_and(is_a_scenario) {
        arguments.splice(1..place, ["live".into(), "--scenario".into()]);
    }
    arguments
}

/// For `sim run` and `sim --raw game.toml`, where the nearest command would be the wrong guess.
pub fn with_a_pointer_to_scenario(mut error: clap::Error) -> clap::Error {
    let stray = [ContextKind::InvalidSubcommand, ContextKind::InvalidArg].into_iter().find_map(|kind| error.get(kind));
    let stray = stray.map(ContextValue::to_string).unwrap_or_default().to_lowercase();
    if !stray.starts_with('-') && (stray.ends_with(".toml") || stray == "run" || stray == "play") {
        let tip = "a scenario goes after --scenario, and playing it takes no command: sim --scenario FILE";
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

#[derive(Subcommand)]
pub enum Command {
    /// Write scenarios to start from
    Init {
        /// They go into DIR/scenarios/, and never over an existing file
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// Write this one example instead
        #[arg(long, value_name = "NAME", ignore_case = true)]
        example: Option<Example>,
    },
    /// Open a page with a slider for every number, whose curves follow the hand
    Live(Live),
    /// Look for mistakes and dead ends, without playing
    Validate {
        #[command(flatten)]
        input: Input,
        /// Treat a warning as an error
        #[arg(long)]
        strict: bool,
    },
    /// List every number as CSV, to edit in a spreadsheet and pass back with --values
    Values {
        #[command(flatten)]
        input: Input,
        /// How the CSV is written
        #[arg(long, value_name = "STYLE", default_value = "comma", ignore_case = true)]
        csv_style: Style,
        /// Write them to this file, as a workbook if it ends in .xlsx
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Show the board: its prices, its order, and what is next
    Grid {
        #[command(flatten)]
        input: Input,
        /// Print only every cell's key, one a line, row by row
        #[arg(long)]
        keys: bool,
    },
    /// Tell the story of one playthrough, raid by raid
    Trace(Trace),
    /// Show what a change did; --set and --values change the after side only
    Compare(Compare),
    /// Play every combination of some values
    Sweep(Sweep),
    /// Rank the numbers by their effect on a metric
    Sensitivity(Sensitivity),
    /// Find the smallest change that passes the checks
    Tune(Tune),
    /// Search for the best way to play, as a policy
    Optimize(Optimize),
    /// Hold the model to real players, and find the numbers that explain them
    Fit(Fit),
    /// Print the scenario format as a JSON Schema, for editors
    Schema {
        /// Write it to this file
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Input {
    /// The scenario file
    #[arg(long, value_name = "FILE")]
    pub scenario: PathBuf,
    /// Change one value, as in grid.tiers.outer.cost=12000 (repeatable)
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Change values from a CSV, TSV, xlsx, xls or ods file; FILE#NAME picks a sheet (repeatable)
    #[arg(long, value_name = "SHEET")]
    pub values: Vec<PathBuf>,
    /// The sheet to read in a workbook given to --values
    #[arg(long, value_name = "NAME", requires = "values")]
    pub sheet: Option<String>,
    /// Playthroughs for each policy, in place of run.playthroughs
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub playthroughs: Option<String>,
    /// Picks the luck, in place of run.seed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,
}

/// What every command that plays takes.
#[derive(Args)]
pub struct Playing {
    /// Play only this policy (repeatable)
    #[arg(long, value_name = "NAME")]
    pub policy: Vec<String>,
    /// Threads to play on; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The folder for reports [default: reports/NAME, after the scenario's file]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How CSV files are written
    #[arg(long, value_name = "STYLE", default_value = "comma", ignore_case = true)]
    pub csv_style: Style,
}

#[derive(Args)]
pub struct Summary {
    /// Also write the summary as Markdown, for a job summary or a pull request
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Also write one Excel workbook, with the answers, charts, tables and values to edit
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(workbook_name))]
    pub xlsx: Option<PathBuf>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub playing: Playing,
    /// Print every table, and not only the headline and the verdicts
    #[arg(long)]
    pub full: bool,
    /// Do not judge the checks
    #[arg(long)]
    pub no_checks: bool,
    /// Exit with 0, not 3, when a check is too close to call
    #[arg(long)]
    pub allow_unsure: bool,
    /// Also write playthroughs.csv, with a row for each playthrough
    #[arg(long)]
    pub raw: bool,
    /// Also write the checks as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub summary: Summary,
}

/// Lets a script pass the same flags to commands that judge no checks anyway.
#[derive(Args)]
pub struct NeverChecks {
    #[arg(long = "no-checks", hide = true)]
    _no_checks: bool,
}

#[derive(Args)]
#[command(mut_arg("scenario", |it| it.required(false).help("The scenario file [default: choose one on the page]")))]
#[command(mut_arg("out", |it| it.help("The folder in which unsaved moves are kept [default: the scenario's]")))]
#[command(mut_arg("csv_style", |it| it.hide(true)))]
pub struct Live {
    #[command(flatten)]
    pub input: Option<Input>,
    /// Only print the address, and start no browser
    #[arg(long)]
    pub no_open: bool,
    /// The port to listen on, on this computer only [default: any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    #[command(flatten)]
    pub playing: Playing,
}

#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true))]
pub struct Trace {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub playing: Playing,
    /// The playthrough's index, from 0, as in playthroughs.csv
    #[arg(long, value_name = "I", group = "which")]
    pub playthrough: Option<u64>,
    /// Pick the playthrough by a metric, such as full_unlock.raids.p95 or outcome.stuck
    #[arg(long, value_name = "METRIC", group = "which")]
    pub pick: Option<String>,
    /// Tell only of these days, such as 3 or 2..3
    #[arg(long, value_name = "FROM..TO", allow_negative_numbers = true)]
    pub days: Option<String>,
    /// Tell only of these raids, such as 40..60 or 40..
    #[arg(long, value_name = "FROM..TO", allow_negative_numbers = true)]
    pub raids: Option<String>,
    /// Tell only what concerns this resource, purchase, member or other thing (repeatable)
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    #[command(flatten)]
    _checks: NeverChecks,
}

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

fn workbook_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    Some(path).filter(|path| has_extension(path, &["xlsx"])).ok_or("a workbook's name has to end in .xlsx")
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
