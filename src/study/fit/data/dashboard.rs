//! Reads rows of `metric`, `value` and `n`. The figures of one policy are taken to be of the same players.

use std::collections::BTreeMap;

use super::headings::{self, Headings};
use super::watch::{Watch, Watched};
use super::{Cohort, Column, Data};
use crate::model::{Metric, PolicyId, limits};
use crate::scenario::{DataRow, DataSheet, Diagnostic, Problems, find_metric};
use crate::words::exact;

/// Past these, an unknown metric gets no suggestion, which is slow to find.
const MOST_SUGGESTIONS: usize = 20;

pub fn read(sheet: &DataSheet, headings: &Headings, columns: [usize; 3], data: &mut Data) -> Result<(), Problems> {
    let mut board = Dashboard { headings, columns, cohorts: BTreeMap::new(), unused: &mut data.unused };
    let mut problems = Problems::default();
    for row in sheet.rows() {
        if problems.note(board.take(row)).is_none() && problems.has_had_enough() {
            break;
        }
    }
    let cohort = |(policy, (watched, columns)): (PolicyId, (Watched, Vec<Column>))| Cohort {
        policy,
        players: columns.iter().map(|column| column.players).fold(0.0, f64::max),
        watch: Watch::of_all_alike(watched.clock, watched.time),
        columns,
    };
    data.cohorts = board.cohorts.into_iter().map(cohort).collect();
    problems.or(())
}

struct Dashboard<'a> {
    headings: &'a Headings<'a>,
    columns: [usize; 3],
    cohorts: BTreeMap<PolicyId, (Watched, Vec<Column>)>,
    unused: &'a mut Vec<(String, String)>,
}

impl Dashboard<'_> {
    fn take(&mut self, row: DataRow) -> Result<(), Diagnostic> {
        let (headings, [metric_column, ..]) = (self.headings, self.columns);
        let Some(policy) = headings.policy(row)? else { return Ok(()) };
        let refuse = |column, message: &str| Diagnostic::error(&row.origin(column), message);
        let label = row.text(metric_column).ok_or_else(|| refuse(metric_column, "this row names no metric"))?;
        let figure = match self.figure(row, &headings.name_for(&label))? {
            Ok(figure) => figure,
            Err(why) => {
                self.unused.push((label, why));
                return Ok(());
            }
        };
        let watched = headings.watched(row)?;
        let (first_watch, figures) = self.cohorts.entry(policy).or_insert((watched, Vec::new()));
        if let Some((column, _)) = headings.watched.filter(|_| first_watch.time != watched.time) {
            let error = refuse(column, "this watch differs from that of the policy's first figure");
            return Err(error.help(
                "a dashboard has one watch for each policy. `by_N` and `by_day` give a figure a time of its own",
            ));
        } else if figures.iter().any(|other| other.name == figure.name) {
            return Err(refuse(metric_column, &format!("`{}` is given twice for this policy", figure.name)));
        } else if figures.len() == limits::FIT_COLUMNS {
            self.unused.push((label, headings::past_the_limit()));
        } else {
            figures.push(figure);
        }
        Ok(())
    }

    /// The inner error says why a row is not used.
    fn figure(&self, row: DataRow, name: &str) -> Result<Result<Column, String>, Diagnostic> {
        let (Headings { game, names, .. }, [metric_column, value_column, n_column]) = (self.headings, self.columns);
        let Some(metric) = names.find(name) else {
            let error = (self.unused.len() < MOST_SUGGESTIONS)
                .then(|| find_metric(names, name, &row.origin(metric_column)).err());
            let similar = error.flatten().and_then(|error| error.help.into_iter().find(|help| help.ends_with('?')));
            return Ok(Err(similar.unwrap_or("the scenario has no such metric".into())));
        };
        let clock = if let Metric::Stat(series, _) = metric { series.clock() } else { None };
        let value = match metric.can_be_negative() {
            true => headings::number(row, value_column, clock)?,
            false => headings::amount(row, value_column, clock, false)?,
        };
        let Some(value) = value else { return Ok(Err("it has no value".into())) };
        if metric.is_a_percentage() && value > 1.0 {
            let error = Diagnostic::error(
                &row.origin(value_column),
                format!("`{name}` is a share, and {} is above 1", exact(value)),
            );
            return Err(error.help("write a share as 0.42 or as 42%"));
        }
        Ok(match headings::players(row, n_column)? {
            0.0 => Err("it rests on no player".into()),
            players => Column::of_figure(game.metric_name(metric), metric, value, players)
                .ok_or("only shares, means and percentiles of players can be fitted".into()),
        })
    }
}
