//! `sim fit`.

use super::args;
use super::console::Console;
use super::error::{Error, Exit};
use super::output::Plan;
use super::studies::{finish, prepare};
use crate::FitRequest;
use crate::report::workbook::Book;
use crate::report::{fit as report, html, shell_path, terminal};
use crate::scenario::SheetPath;

const FILES: [&str; 3] = ["fitted.toml", "fit.csv", "fit.html"];

pub fn fit(args: &args::Fit, console: &Console) -> Result<Exit, Error> {
    let (simulation, _) = args.input.load_and_warn(console)?;
    let (scenario, game) = (simulation.scenario(), &simulation.scenario().game);
    // Without knobs there are no values, and those of an earlier fit stay as they are.
    let files = if args.knob.is_empty() { &FILES[2..] } else { &FILES };
    let inputs = [scenario.files(), &[SheetPath::new(args.data.clone(), None).file]].concat();
    let mut output =
        prepare(Plan::new("fit", args.playing.folder(&args.input), &inputs), files, &args.summary, console)?;
    args.playing.start_threads()?;

    let request = FitRequest {
        columns: args.column.clone(),
        knobs: args.knob.clone(),
        policies: args.playing.policy.clone(),
        budget: args.budget,
        ..FitRequest::of(&args.data)
    };
    let fit = console.with_progress(|progress| simulation.fit(&request, progress))?;
    let changes = fit.changes();
    let fitted = simulation.with(&Vec::from_iter(changes.iter().map(String::as_str)))?;
    if !args.knob.is_empty() {
        let patch = fitted.scenario().patch_toml(&report::heading(&fit), &output.path_back_to(scenario));
        output.text(FILES[0], &patch)?;
        output.write(FILES[1], |out| report::records(&fit).write(args.playing.csv_style, out))?;
    }
    output.text(FILES[2], &html::render(&report::page(game, &fit)))?;
    let document = report::summary(game, &fit);
    args.summary.write_workbook(&mut output, &args.input, fitted.scenario(), || {
        Book::new(document.clone()).with_charts(report::charts(game, &fit)).with_table(FILES[1], report::records(&fit))
    })?;
    let path = shell_path(&output.path(FILES[0]));
    finish(output, files, &args.summary, &document, console)?;
    if !fit.agreement().fits {
        if console.quiet {
            console.complain(&terminal::render(&report::opening(game, &fit)));
        }
        return Ok(Exit::Failed);
    }
    if !changes.is_empty() {
        console
            .say(&format!("To play the fitted game:\n{}\n", terminal::command(&format!("sim --scenario {path}"))))?;
    }
    Ok(Exit::Done)
}
