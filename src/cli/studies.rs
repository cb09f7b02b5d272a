//! `sim compare`, `sweep`, `sensitivity` and `tune`.

use super::args::{self, Summary};
use super::console::Console;
use super::error::{Error, Exit};
use super::interrupt;
use super::output::{Output, Plan};
use crate::api::{SensitivityRequest, Simulation, SweepRequest, TuneRequest};
use crate::report::workbook::Book;
use crate::report::{Document, csv, html, pages, shell_path, terminal, text};
use crate::scenario::{Origin, Problems};
use crate::words::listed;

/// Of the headline's metrics, where `--metric` is left out.
const MOST_SWEPT: usize = 6;

pub fn prepare(plan: Plan, files: &[&str], summary: &Summary, console: &Console) -> Result<Output, Error> {
    summary.add_to(plan.files(files.iter().copied())).prepare(console)
}

/// Writes the Markdown, puts all files in place, and prints.
pub fn finish(
    mut output: Output,
    files: &[&str],
    summary: &Summary,
    document: &Document,
    console: &Console,
) -> Result<Exit, Error> {
    let files = listed(files, "and");
    if let Some((path, content)) = summary.markdown_file(&files, || document.clone()) {
        output.write_to(&path, content)?;
    }
    let closing = format!("Wrote {files} in {}.{}", output.folder().display(), summary.closing());
    output.commit()?;
    console.say(&format!("{}\n{}\n", terminal::render(document), terminal::wrap(&closing, "", "")))?;
    Ok(Exit::Done)
}

/// Shows what a search had got to. It writes no file, so that the earlier reports stay whole.
pub fn interrupted(best_so_far: &Document, console: &Console) -> Error {
    let text = terminal::render(best_so_far) + "\n";
    if console.quiet || console.say(&text).is_err() {
        console.complain(&text);
    }
    Error::CANCELLED
}

pub fn compare(args: &args::Compare, console: &Console) -> Result<Exit, Error> {
    const FILES: [&str; 2] = ["compare.csv", "compare.html"];
    let (input, mut problems) = (&args.input, Problems::default());
    let before = problems.note(input.load_unchanged(&input.scenario));
    let after = problems.note(input.load_changed(args.with.as_ref().unwrap_or(&input.scenario)));
    let Some((before, after)) = before.zip(after) else { return Err(problems.into()) };
    let mut warnings = after.diagnostics();
    let only_before: Vec<_> =
        before.diagnostics().into_iter().filter(|old| warnings.iter().all(|new| new.message != old.message)).collect();
    warnings.extend(only_before);
    console.warn(&warnings);
    let inputs = [before.scenario().files(), after.scenario().files()].concat();
    let mut output =
        prepare(Plan::new("compare", args.playing.folder(input), &inputs), &FILES, &args.summary, console)?;
    args.playing.start_threads()?;

    let comparison = console.with_progress(|progress| {
        let comparison = before.compare_in_full(&after, &args.playing.policy, progress)?;
        if args.no_checks { Ok(comparison) } else { before.judge_both_sides(&after, comparison, progress) }
    })?;
    let games = [&before.scenario().game, &after.scenario().game];
    output.write(FILES[0], |out| csv::studies::compare(games[1], &comparison).write(args.playing.csv_style, out))?;
    output.text(FILES[1], &html::render(&pages::compare::page(games, &comparison)))?;
    let document = [text::compare::opening(games, &comparison), text::compare::results(games, &comparison)].concat();
    args.summary.write_workbook(&mut output, input, after.scenario(), || {
        Book::new(document.clone())
            .with_charts(pages::compare::charts(games, &comparison))
            .with_table(FILES[0], csv::studies::compare(games[1], &comparison))
    })?;
    finish(output, &FILES, &args.summary, &document, console)
}

pub fn sweep(args: &args::Sweep, console: &Console) -> Result<Exit, Error> {
    const FILES: [&str; 2] = ["sweep.csv", "sweep.html"];
    let (simulation, _) = args.input.load_and_warn(console)?;
    let scenario = simulation.scenario();
    let plan = Plan::new("sweep", args.playing.folder(&args.input), scenario.files());
    let mut output = prepare(plan, &FILES, &args.summary, console)?;
    args.playing.start_threads()?;

    let headline: Vec<String> = simulation.headline_metrics().into_iter().take(MOST_SWEPT).collect();
    let request = SweepRequest {
        vary: &args.vary,
        metrics: if args.metric.is_empty() { &headline } else { &args.metric },
        policies: &args.playing.policy,
        judge_checks: !args.no_checks,
    };
    let (game, sweep) =
        (&scenario.game, console.with_progress(|progress| simulation.sweep_in_full(&request, progress))?);
    output.write(FILES[0], |out| csv::studies::sweep(game, &sweep).write(args.playing.csv_style, out))?;
    output.text(FILES[1], &html::render(&pages::sweep::page(game, &sweep)))?;
    let document = [text::sweep::opening(game, &sweep), text::sweep::results(game, &sweep)].concat();
    args.summary.write_workbook(&mut output, &args.input, scenario, || {
        Book::new(document.clone())
            .with_charts(pages::sweep::charts(game, &sweep))
            .with_table(FILES[0], csv::studies::sweep(game, &sweep))
    })?;
    finish(output, &FILES, &args.summary, &document, console)
}

pub fn sensitivity(args: &args::Sensitivity, console: &Console) -> Result<Exit, Error> {
    const FILES: [&str; 2] = ["sensitivity.csv", "sensitivity.html"];
    let (simulation, _) = args.input.load_and_warn(console)?;
    let scenario = simulation.scenario();
    let (game, policies) = (&scenario.game, simulation.choose_policies(&args.playing.policy)?);
    let plan = Plan::new("sensitivity", args.playing.folder(&args.input), scenario.files());
    let mut output = prepare(plan, &FILES, &args.summary, console)?;
    args.playing.start_threads()?;

    let request = SensitivityRequest {
        metric: &simulation.metric_or_headline(args.metric.as_deref()),
        only: &args.only,
        from: &args.from,
        defaults: args.defaults,
        by: args.by,
        relative_to: args.relative_to.as_deref(),
    };
    let found = console.with_progress(|progress| simulation.sensitivity_in_full(&policies, &request, progress))?;
    output.write(FILES[0], |out| csv::studies::sensitivity(game, &found).write(args.playing.csv_style, out))?;
    output.text(FILES[1], &html::render(&pages::sensitivity::page(game, &found)))?;
    let document = [text::sensitivity::opening(game, &found), text::sensitivity::results(game, &found)].concat();
    args.summary.write_workbook(&mut output, &args.input, scenario, || {
        Book::new(document.clone())
            .with_charts(pages::sensitivity::charts(game, &found))
            .with_table(FILES[0], csv::studies::sensitivity(game, &found))
    })?;
    finish(output, &FILES, &args.summary, &document, console)
}

pub fn tune(args: &args::Tune, console: &Console) -> Result<Exit, Error> {
    const FILES: [&str; 3] = ["tuned.toml", "tuned.csv", "tune.html"];
    let (simulation, _) = args.input.load_and_warn(console)?;
    let scenario = simulation.scenario();
    let policies = simulation.choose_policies(&args.playing.policy)?;
    let plan = Plan::new("tune", args.playing.folder(&args.input), scenario.files());
    let mut output = prepare(plan, &FILES, &args.summary, console)?;
    args.playing.start_threads()?;

    interrupt::leave_time_for_a_summary();
    let request = TuneRequest { knobs: &args.knob, wants_fewest: args.fewest, budget: args.budget };
    let tuning = console.with_progress(|progress| simulation.tune_in_full(&policies, &request, progress))?;
    let told = |place| [text::tune::opening(&tuning), text::tune::results(&tuning, place)].concat();
    let document = told(Origin::shown_place);
    if console.progress.go_on().is_err() {
        return Err(interrupted(&document, console));
    }
    output.text(FILES[2], &html::render(&pages::tune::page(&tuning)))?;
    // The closest candidate is no answer, so it is not offered as one.
    let offered = if tuning.ending.is_an_answer() { &tuning.tuned } else { scenario };
    args.summary.write_workbook(&mut output, &args.input, offered, || Book::new(told(Origin::place)))?;
    if !tuning.ending.is_an_answer() {
        let earlier: Vec<&str> = FILES[..2].iter().copied().filter(|name| output.path(name).is_file()).collect();
        finish(output, &FILES[2..], &args.summary, &document, console)?;
        if console.quiet {
            console.complain(&terminal::render(&document));
        }
        if !earlier.is_empty() {
            console.complain(&format!("Left untouched, from an earlier tuning: {}.", listed(earlier, "and")));
        }
        return Ok(Exit::Failed);
    }
    let untouched = args.input.load_unchanged(scenario.path());
    output.write(FILES[1], |out| {
        csv::values::tuned(&tuning, untouched.as_ref().map_or(scenario, Simulation::scenario))
            .write(args.playing.csv_style, out)
    })?;
    let patch = tuning.tuned.patch_toml(&text::tune::heading(&tuning), &output.path_back_to(scenario));
    output.text(FILES[0], &patch)?;
    let [before, after] = [scenario.path(), &output.path(FILES[0])].map(shell_path);
    finish(output, &FILES, &args.summary, &document, console)?;
    if tuning.ending.is_found() {
        console.say(&format!(
            "To see what else these values change:\n{}\n",
            terminal::command(&format!("sim compare --scenario {before} --with {after}"))
        ))?;
    }
    Ok(Exit::Done)
}
