//! The command line.

mod studies;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{ArgGroup, Args, Parser, Subcommand};

pub use self::studies::{Compare, Fit, Optimize, Sensitivity, Sweep, Tune};
use super::error::Error;
use super::init::Example;
use super::output::has_extension;
use crate::report::csv::Style;
use crate::scenario::{Diagnostic, Origin};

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

fn workbook_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    Some(path).filter(|path| has_extension(path, &["xlsx"])).ok_or("a workbook's name has to end in .xlsx")
}
