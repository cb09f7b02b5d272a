//! Real players, from a sheet with a row for each or with a dashboard's figures.

mod bins;
mod column;
mod dashboard;
mod headings;
mod players;
mod watch;

use std::ops::Range;

pub use self::bins::{Mark, Ratio, Sight, gather, is_whole, mark, place_of, read};
pub use self::column::{Column, Expected, Form, Link, Scatter, sight_of};
use self::headings::Headings;
pub use self::watch::{Watch, Watched};
use super::FitRequest;
use crate::model::{MetricNames, PolicyId};
use crate::scenario::{DataSheet, Diagnostic, Origin, Problems, Scenario, SheetPath};

pub struct Data {
    pub name: String,
    pub cohorts: Vec<Cohort>,
    pub unused: Vec<(String, String)>,
    pub cautions: Vec<String>,
}

/// The players of one policy.
pub struct Cohort {
    pub policy: PolicyId,
    pub players: f64,
    pub watch: Watch,
    pub columns: Vec<Column>,
}

impl Data {
    pub fn read(scenario: &Scenario, request: &FitRequest) -> Result<Self, Problems> {
        let (game, path) = (&scenario.game, SheetPath::new(request.data.clone(), None));
        let (names, renamed) = (MetricNames::of(game), headings::renamings(&request.columns)?);
        let is_known = |heading: &str| headings::is_known(game, &names, &renamed, heading);
        let sheet = DataSheet::read(&path, request.contents.as_deref(), scenario.folder(), &is_known)?;
        let headings = Headings::of(&sheet, game, &names, &renamed, &request.policies)?;
        let mut data =
            Self { name: sheet.name().into(), cohorts: Vec::new(), unused: Vec::new(), cautions: Vec::new() };
        data.unused.clone_from(&headings.unused);
        match headings.figures {
            Some(columns) => dashboard::read(&sheet, &headings, columns, &mut data)?,
            None => players::read(&sheet, &headings, &mut data)?,
        }
        data.cohorts.retain(|cohort| !cohort.columns.is_empty());
        if data.cohorts.is_empty() {
            let error = Diagnostic::error(&Origin::Default, format!("{} has nothing to hold the model to", data.name));
            let unused = data.unused.iter().take(5).map(|(name, why)| format!("`{name}` is not used: {why}"));
            let filtered = (!request.policies.is_empty()).then(|| "only the rows of --policy count".to_string());
            return Err(unused.chain(filtered).fold(error, Diagnostic::help).into());
        }
        let mut next = 0;
        for column in data.cohorts.iter_mut().flat_map(|cohort| &mut cohort.columns) {
            column.statistics = next..next + column.seen.len();
            next = column.statistics.end;
        }
        Ok(data)
    }

    pub fn players(&self) -> f64 {
        self.cohorts.iter().map(|cohort| cohort.players).sum()
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.cohorts.iter().flat_map(|cohort| &cohort.columns)
    }

    pub fn statistics(&self) -> usize {
        self.cohorts.last().map_or(0, |last| last.statistics().end)
    }

    /// How many numbers the model has to match.
    pub fn figures(&self) -> usize {
        self.columns().map(|column| if let Form::Values { .. } = column.form { column.seen.len() } else { 1 }).sum()
    }

    /// For each statistic, how far the players are above the model, in standard errors.
    pub fn gaps(&self, expected: &Expected, scatter: &[Scatter]) -> Vec<f64> {
        let mut gaps = Vec::with_capacity(self.statistics());
        self.columns().for_each(|column| column.add_gaps(expected, scatter, &mut gaps));
        gaps
    }

    /// A cohort's part of so many playthroughs. It follows its size, but leaves no cohort with too few.
    pub fn part_for(&self, cohort: &Cohort, playthroughs: u64) -> u64 {
        let share = 0.8 * cohort.players / self.players() + 0.2 / self.cohorts.len() as f64;
        ((share * playthroughs as f64 + 1e-6) as u64).max(1)
    }
}

impl Cohort {
    pub fn statistics(&self) -> Range<usize> {
        let ends = self.columns.first().zip(self.columns.last());
        ends.map_or(0..0, |(first, last)| first.statistics.start..last.statistics.end)
    }
}
