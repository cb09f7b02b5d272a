//! The files that a run and every study write on request: `--markdown` and `--xlsx`.

use std::path::Path;

use super::args::{Input, Summary};
use super::error::Error;
use super::output::{Output, Plan};
use crate::api::Simulation;
use crate::report::workbook::{Book, Rendered};
use crate::report::{Document, markdown};
use crate::scenario::Scenario;

impl Summary {
    pub fn add_to<'a>(&self, plan: Plan<'a>) -> Plan<'a> {
        plan.elsewhere(&self.markdown, "--markdown").elsewhere(&self.xlsx, "--xlsx")
    }

    /// `files` names the reports that have whatever does not fit.
    pub fn write_markdown(
        &self,
        output: &mut Output,
        files: &str,
        document: impl Fn() -> Document,
    ) -> Result<(), Error> {
        self.markdown.iter().try_for_each(|path| {
            output.write_to(path, |out| out.write_all(markdown::render(&document(), files).as_bytes()))
        })
    }

    /// The book gets the values of `scenario`.
    pub fn write_workbook<'a>(
        &self,
        output: &mut Output,
        input: &Input,
        scenario: &'a Scenario,
        book: impl FnOnce() -> Book<'a>,
    ) -> Result<(), Error> {
        let Some(path) = &self.xlsx else { return Ok(()) };
        let untouched =
            (!scenario.overrides().is_empty()).then(|| input.load_unchanged(scenario.path()).ok()).flatten();
        write_book(output, path, book().with_values(scenario, untouched.as_ref().map(Simulation::scenario)))
    }

    /// For the end of a command's last line.
    pub fn closing(&self) -> String {
        self.xlsx.as_ref().map(|path| format!(" The workbook is {}.", path.display())).unwrap_or_default()
    }
}

pub fn write_book(output: &mut Output, path: &Path, book: Book) -> Result<(), Error> {
    let Rendered { bytes, cuts } = book.render().map_err(|error| Error::cannot_write(path, error))?;
    output.warn(cuts);
    output.write_to(path, |out| out.write_all(&bytes))
}
