//! The main job: play, write the reports, print the summary.

use std::path::PathBuf;

use super::args::{self, Input};
use super::console::Console;
use super::error::{Error, Exit};
use super::output::{Content, Output, Plan};
use crate::api::{Findings, Progress};
use crate::file_system::real_path;
use crate::model::Game;
use crate::report::csv::run::CHECKS;
use crate::report::run::ComposedRun;
use crate::report::{Commands, RunReport, csv, html, junit, terminal};
use crate::scenario::Scenario;
use crate::study::checks::Verdict;
use crate::study::stocks::StockBands;

const PAGE: &str = "report.html";
const RESOLVED: &str = "resolved.toml";
const RAW: &str = "playthroughs.csv";

pub fn run(input: &Input, args: &args::Run, console: &Console) -> Result<Exit, Error> {
    let (simulation, warnings) = input.load_and_warn(console)?;
    let scenario = simulation.scenario();
    let game = &scenario.game;
    let policies = simulation.choose_policies(&args.playing.policy)?;
    let mut output = prepare(scenario, input, args, console)?;
    args.playing.start_threads()?;

    let (findings, stocks, verdict) = console.with_progress(|progress| {
        if args.raw {
            progress.plan(policies.len() as u64 * game.run.playthroughs);
        }
        let mut findings = simulation.play(&policies, game.run.playthroughs, progress)?;
        let stocks = findings.replay_for_a_page(progress)?;
        let verdict = if args.no_checks { None } else { findings.judge(progress)? };
        if args.raw {
            write_raw(game, &findings, args.playing.csv_style, &mut output, progress)?;
        }
        Ok::<_, Error>((findings, stocks, verdict))
    })?;

    let report = findings.report();
    let commands = Commands::from_here(scenario, &output.path(RESOLVED));
    let composed = ComposedRun::new(report, &warnings);
    let files = files(report, &composed, &stocks, args, &output);
    let (written, (workbook, printout)) = rayon::join(
        || output.write_all(files),
        || {
            rayon::join(
                || args.summary.workbook(input, scenario, || composed.workbook()),
                || Printout::of(&composed, &commands, args.full, console),
            )
        },
    );
    written?;
    workbook?.map_or(Ok(()), |workbook| workbook.write(&mut output))?;
    let more = if args.full { "" } else { ", or add --full for more tables here" };
    let closing = format!("Reports are in {}. Open {PAGE} for the charts{more}.", output.folder().display());
    let closing = closing + &args.summary.closing();
    output.commit()?;
    printout.print(&closing, console)?;
    Ok(match verdict {
        Some(Verdict::Fail) => Exit::Failed,
        Some(Verdict::Unsure) if !args.allow_unsure => Exit::Unsure,
        _ => Exit::Done,
    })
}

fn prepare(scenario: &Scenario, input: &Input, args: &args::Run, console: &Console) -> Result<Output, Error> {
    let (folder, resolved) = (args.playing.folder(input), scenario.resolved_toml());
    // A folder's own resolved.toml can be played into that folder, as long as it would stay as it is. It is then left
    // alone, so that an edit in it still shows as one.
    let is_played = |own: PathBuf| {
        scenario.files().iter().any(|file| real_path(file).is_some_and(|file| file == own))
            && std::fs::read(own).is_ok_and(|bytes| bytes == resolved.as_bytes())
    };
    let written = (!real_path(&folder.path(RESOLVED)).is_some_and(is_played)).then_some(RESOLVED);
    let tables = csv::run::files(&scenario.game).into_iter();
    let plan = tables
        .fold(Plan::new("run", folder, scenario.files()), |plan, (name, _, applies)| plan.file_if(applies, name))
        .files([PAGE])
        .files(written)
        .file_if(!args.no_checks, CHECKS)
        .file_if(args.raw, RAW)
        .elsewhere(&args.junit, "--junit");
    let mut output = args.summary.add_to(plan).prepare(console)?;
    written.iter().try_for_each(|name| output.text(name, &resolved))?;
    Ok(output)
}

fn write_raw(
    game: &Game,
    findings: &Findings,
    style: csv::Style,
    output: &mut Output,
    progress: &Progress,
) -> Result<(), Error> {
    let mut replayed = Ok(());
    output.write(RAW, |out| {
        style.write(out, csv::playthroughs::header(game), std::iter::empty())?;
        let mut written = Ok(());
        replayed = findings.replay(
            progress,
            |policy, index, end| {
                let mut line = Vec::new();
                style.write_row(&mut line, &csv::playthroughs::row(game, policy, index, end)).map(|()| line)
            },
            |line| {
                written = line.and_then(|line| out.write_all(&line));
                written.is_ok()
            },
        );
        written
    })?;
    replayed
}

/// All but the workbook and those that are written before the run is over.
fn files<'a>(
    report: RunReport<'a>,
    composed: &'a ComposedRun,
    stocks: &'a [StockBands],
    args: &'a args::Run,
    output: &Output,
) -> Vec<(PathBuf, Content<'a>)> {
    let style = args.playing.csv_style;
    let mut files: Vec<(PathBuf, Content)> = Vec::new();
    for (name, table, _) in csv::run::files(report.game).into_iter().filter(|&(.., applies)| applies) {
        files.push((output.path(name), Box::new(move |out| table(report).write(style, out))));
    }
    if !args.no_checks {
        files.push((output.path(CHECKS), Box::new(move |out| csv::run::checks(report).write(style, out))));
    }
    files.push((output.path(PAGE), Box::new(|out| out.write_all(html::render(&composed.page(stocks)).as_bytes()))));
    if let Some(path) = args.junit.clone() {
        files.push((path, Box::new(move |out| out.write_all(junit::render(report, args.allow_unsure)?.as_bytes()))));
    }
    files.extend(args.summary.markdown_file("report.html, checks.csv and metrics.csv", || composed.markdown()));
    files
}

/// What a run has to say once its files are in place.
struct Printout {
    summary: String,
    /// For standard error.
    cautions: Option<String>,
}

impl Printout {
    fn of(composed: &ComposedRun, commands: &Commands, in_full: bool, console: &Console) -> Self {
        let cautions = composed.complaints(commands, console.quiet);
        Self {
            summary: terminal::render(&composed.terminal(in_full)),
            cautions: (!cautions.is_empty()).then(|| terminal::render(&cautions)),
        }
    }

    fn print(&self, closing: &str, console: &Console) -> Result<(), Error> {
        console.say(&self.summary)?;
        if let Some(cautions) = &self.cautions {
            console.say("\n")?;
            console.complain(cautions);
        }
        console.say(&format!("\n{}\n", terminal::wrap(closing, "", "")))
    }
}
