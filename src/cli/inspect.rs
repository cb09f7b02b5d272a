//! The commands that play nothing: `validate`, `values`, `schema` and `grid`.

use std::io::Write;
use std::path::Path;

use super::args::Input;
use super::console::Console;
use super::error::{Error, Exit, cannot_write};
use super::output::{Output, Plan, has_extension};
use super::summary::Workbook;
use crate::model::Grid;
use crate::report::workbook::Book;
use crate::report::{csv, terminal, text};
use crate::scenario::{Diagnostic, Origin, Warning, json_schema};
use crate::words::{counted, listed};

pub fn validate(input: &Input, strict: bool, console: &Console) -> Result<Exit, Error> {
    let (simulation, found) = input.load_and_warn(console)?;
    let (game, file) = (&simulation.scenario().game, input.scenario.display());
    let (notices, warnings): (Vec<_>, Vec<_>) = found.into_iter().partition(Diagnostic::is_notice);
    let first = warnings.iter().chain(&notices).find_map(|found| found.warning).map_or("", Warning::name);
    let silence = format!("To silence one that is intended, write allow = [\"{first}\"] at the top of the scenario.");
    if strict && !warnings.is_empty() {
        let message = format!("{file} has {}, and --strict allows none", counted(warnings.len(), "warning"));
        return Err(Diagnostic::error(&Origin::Default, message).help(silence).into());
    }
    let sizes = [
        (game.resources.len(), "resource"),
        (game.targets.len(), "target"),
        (game.policies.len(), "policy"),
        (game.checks.len(), "check"),
    ];
    let [warned, noticed] = [counted(warnings.len(), "warning"), counted(notices.len(), "notice")];
    let found = match (warnings.len(), notices.len()) {
        (0, 0) => "No dead end was found.".into(),
        (0, _) => format!("No dead end was found. It has {noticed}. {silence}"),
        (_, 0) => format!("It has {warned}. {silence}"),
        _ => format!("It has {warned} and {noticed}. {silence}"),
    };
    let contents = listed(sizes.map(|(count, noun)| counted(count, noun)), "and");
    console.say(&(terminal::wrap(&format!("{file} is valid, with {contents}. {found}"), "", "") + "\n"))?;
    Ok(Exit::Done)
}

pub fn values(input: &Input, style: csv::Style, file: Option<&Path>, console: &Console) -> Result<Exit, Error> {
    let simulation = input.load()?;
    let scenario = simulation.scenario();
    console.warn(&scenario.unsilenced(scenario.reading_warnings()));
    let as_csv = |out: &mut dyn Write| csv::values::as_they_are(scenario).write(style, out);
    let Some(file) = file else {
        let mut sheet = Vec::new();
        as_csv(&mut sheet).map_err(|error| Error::cannot_write(Path::new("the values"), error))?;
        return console.data(&sheet);
    };
    if has_extension(file, &["xls", "xlsm", "ods", "tsv"]) {
        return Err(cannot_write(file, "values are written as CSV or xlsx")
            .help("end the name in .csv or .xlsx")
            .into());
    }
    let mut output = Plan::only("values", file, scenario.files()).prepare(console)?;
    if has_extension(file, &["xlsx"]) {
        Workbook::render(file, Book::of_values(scenario))?.write(&mut output)
    } else {
        output.write_to(file, as_csv)
    }?;
    finish(output, file, console)
}

pub fn schema(file: Option<&Path>, console: &Console) -> Result<Exit, Error> {
    let Some(file) = file else { return console.data(json_schema().as_bytes()) };
    let mut output = Plan::only("schema", file, &[]).prepare(console)?;
    output.write_to(file, |out| out.write_all(json_schema().as_bytes()))?;
    finish(output, file, console)
}

fn finish(output: Output, file: &Path, console: &Console) -> Result<Exit, Error> {
    output.commit()?;
    // Not on standard output, which may be that very file.
    if !console.quiet {
        console.complain(&format!("Wrote {}.", file.display()));
    }
    Ok(Exit::Done)
}

pub fn grid(input: &Input, keys: bool, console: &Console) -> Result<Exit, Error> {
    let (simulation, _) = input.load_and_warn(console)?;
    let game = &simulation.scenario().game;
    let no_grid = || Diagnostic::error(&Origin::Default, format!("{} has no [grid] to show", input.scenario.display()));
    let grid = game.grid.as_ref().ok_or_else(no_grid)?;
    if keys {
        return console.data(
            Grid::squares(grid.cols, grid.rows).map(|square| square.key() + "\n").collect::<String>().as_bytes(),
        );
    }
    Console { quiet: false, ..console.clone() }.say(&terminal::render(&text::grid::describe(game, grid)))?;
    Ok(Exit::Done)
}
