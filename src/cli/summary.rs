//! The files that a run and every study write on request: `--markdown` and `--xlsx`.

use std::path::{Path, PathBuf};

use super::args::{Input, Summary};
use super::error::Error;
use super::output::{Content, Output, Plan};
use crate::api::Simulation;
use crate::report::workbook::{Book, Rendered};
use crate::report::{Document, markdown};
use crate::scenario::Scenario;

impl Summary {
    pub fn add_to<'a>(&self, plan: Plan<'a>) -> Plan<'a> {
        plan.elsewhere(&self.markdown, "--markdown").elsewhere(&self.xlsx, "--xlsx")
    }

    /// `files` names the reports that have whatever does not fit.
    pub fn markdown_file<'a>(
        &self,
        files: &'a str,
        document: impl FnOnce() -> Document + Send + 'a,
    ) -> Option<(PathBuf, Content<'a>)> {
        let path = self.markdown.clone()?;
        Some((path, Box::new(move |out| out.write_all(markdown::render(&document(), files).as_bytes()))))
    }

    /// The book gets the values of `scenario`.
    pub fn workbook<'a>(
        &self,
        input: &Input,
        scenario: &'a Scenario,
        book: impl FnOnce() -> Book<'a>,
    ) -> Result<Option<Workbook>, Error> {
        let Some(path) = &self.xlsx else { return Ok(None) };
        let untouched =
            (!scenario.overrides().is_empty()).then(|| input.load_unchanged(scenario.path()).ok()).flatten();
        Workbook::render(path, book().with_values(scenario, untouched.as_ref().map(Simulation::scenario))).map(Some)
    }

    pub fn write_workbook<'a>(
        &self,
        output: &mut Output,
        input: &Input,
        scenario: &'a Scenario,
        book: impl FnOnce() -> Book<'a>,
    ) -> Result<(), Error> {
        self.workbook(input, scenario, book)?.map_or(Ok(()), |workbook| workbook.write(output))
    }

    /// For the end of a command's last line.
    pub fn closing(&self) -> String {
        self.xlsx.as_ref().map(|path| format!(" The workbook is {}.", path.display())).unwrap_or_default()
    }
}

pub struct Workbook {
    path: PathBuf,
    rendered: Rendered,
}

impl Workbook {
    pub fn render(path: &Path, book: Book) -> Result<Self, Error> {
        Ok(Self { path: path.into(), rendered: book.render().map_err(|error| Error::cannot_write(path, error))? })
    }

    pub fn write(self, output: &mut Output) -> Result<(), Error> {
        output.warn(self.rendered.cuts);
        output.write_to(&self.path, |out| out.write_all(&self.rendered.bytes))
    }
}
