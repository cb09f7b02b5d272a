//! The sheets of a workbook, in their order.

use std::io;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use super::families::Families;
use super::{charts, page, tables};
use crate::report::chart::Chart;
use crate::report::csv::Records;
use crate::report::document::{Block, Document};
use crate::report::{Commands, VERSION, csv};
use crate::scenario::{Scenario, VALUES_TAB};
use crate::words::some_of;

const MOST_CHARTS: usize = 48;

#[derive(Default)]
pub struct Book<'a> {
    /// The summary first.
    pages: Vec<(&'static str, Document)>,
    charts: Vec<Chart>,
    /// With the command that plays them.
    values: Option<(Records<'a>, String)>,
    families: Families<'a>,
    /// Each under the name of its CSV file.
    tables: Vec<(&'static str, Records<'a>)>,
}

pub struct Rendered {
    pub bytes: Vec<u8>,
    /// A sentence for each table that was too long.
    pub cuts: Vec<String>,
}

impl<'a> Book<'a> {
    pub fn new(summary: Document) -> Self {
        Self { pages: vec![("Summary", summary)], ..Self::default() }
    }

    /// What `sim values` lists, and nothing else.
    pub fn of_values(scenario: &'a Scenario) -> Self {
        Self { values: Some((csv::values::as_they_are(scenario), Commands::for_a_sheet(scenario))), ..Self::default() }
    }

    /// `untouched` is the scenario as its files have it.
    pub fn with_values(self, scenario: &'a Scenario, untouched: Option<&Scenario>) -> Self {
        let families = Families::of(scenario, untouched);
        let listed_here = |family: &str| !families.has_sheet(family) && !families.is_too_large(family);
        let values =
            csv::values::changes_first(scenario, untouched, &|family| families.has_sheet(family), &listed_here);
        Self { values: Some((values, Commands::for_a_sheet(scenario))), families, ..self }
    }

    /// One without rows gets no sheet.
    pub fn with_table(mut self, file: &'static str, table: Records<'a>) -> Self {
        let mut rows = table.rows.peekable();
        self.tables.extend(rows.peek().is_some().then(|| (file, Records { rows: Box::new(rows), ..table })));
        self
    }

    /// An empty one gets no sheet.
    pub fn with_page(mut self, name: &'static str, document: Document) -> Self {
        self.pages.extend((!document.is_empty()).then_some((name, document)));
        self
    }

    pub fn with_charts(self, charts: impl IntoIterator<Item = Chart>) -> Self {
        Self { charts: charts.into_iter().take(MOST_CHARTS).collect(), ..self }
    }

    pub fn render(self) -> io::Result<Rendered> {
        self.assemble().map_err(io::Error::other)
    }

    fn assemble(mut self) -> Result<Rendered, XlsxError> {
        let titles = self.pages.iter().map(|(name, _)| *name).chain([charts::CHARTS]).map(String::from);
        let tabs =
            self.families.tabs(titles.chain(self.tables.iter().map(|(file, _)| tables::tab_for(file))).collect());
        let (guide, mut cuts) = (self.guide(&tabs), self.families.cuts.clone());
        let [families, their_copies] = self.families.sheets(&tabs)?;
        let values = self.values.map(|(table, command)| tables::values(table, &command, &mut cuts)).transpose()?;
        let tables = self.tables.into_iter().map(|(file, table)| tables::results(file, table, &mut cuts));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        if let Some((_, summary)) = self.pages.first_mut() {
            summary.extend(guide.into_iter().chain(cuts.iter().cloned().map(Block::Alert)));
            summary.push(Block::Note(format!("Made by {VERSION}.")));
        }
        let pages = self.pages.iter().map(|(name, document)| page::sheet(name, document));
        let pages = pages.collect::<Result<Vec<_>, _>>()?;
        let charts = (!self.charts.is_empty()).then(|| charts::sheets(&self.charts)).transpose()?;
        let (charts, their_data) = charts.unzip();

        let mut workbook = Workbook::new();
        // Left alone, the library writes the time of day, and no two runs would give the same bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_author(VERSION).set_creation_datetime(&created));
        let to_edit = values.into_iter().chain(families);
        for sheet in pages.into_iter().chain(charts).chain(to_edit).chain(tables).chain(their_data).chain(their_copies)
        {
            workbook.push_worksheet(sheet);
        }
        Ok(Rendered { bytes: workbook.save_to_buffer()?, cuts })
    }

    /// `families` are the names of their sheets.
    fn guide(&self, families: &[String]) -> Document {
        let to_edit = [VALUES_TAB].into_iter().chain(families.iter().map(String::as_str));
        let to_edit = some_of(to_edit.map(|tab| format!("\"{tab}\"")), 8, "or");
        let values = format!("To try other numbers, edit the sheet {to_edit} and pass this file to --values.");
        let those = if families.is_empty() { "it" } else { "those" };
        let tables = format!(
            "The sheets after {those} hold tables from the CSV files. There, low and high are the ends of \
            an interval, p50 is the median, and #N/A is a value that does not exist."
        );
        let mut guide = vec![Block::Heading("In this workbook".into()), Block::Text(values)];
        guide.extend((!self.tables.is_empty()).then_some(Block::Text(tables)));
        guide
    }
}
