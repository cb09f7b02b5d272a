//! The headline and the checks under the fitted values.

use crate::model::Game;
use crate::report::cell::Cell;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::excerpt;
use crate::report::figures::{Figure, value_and_interval};
use crate::report::text::checks::verdict_cell;
use crate::study::checks::bounds_in_words;
use crate::study::fit::{Fit, Forecast};

const MOST_ROWS: usize = 40;
const THE_REST: &str = "A run of fitted.toml";

pub fn forecasts(game: &Game, fit: &Fit) -> Document {
    let figures = |figure: Figure, forecast: &Forecast| {
        let (value, range) = value_and_interval(figure, forecast.estimate);
        [figure.value(forecast.was), value, range.into()]
    };
    let mut headline = Table::new(["Metric", "Policy"], ["Was", "Fitted", "95% range"]);
    let (shown, more_metrics) =
        excerpt(fit.forecasts.iter().filter(|it| it.check.is_none()), MOST_ROWS, "more metric", THE_REST);
    shown.into_iter().for_each(|it| headline.add([it.metric.as_str(), &it.policy], figures(Figure::of(it.of), it)));

    let mut judged = Vec::from_iter(fit.forecasts.iter().filter_map(|it| Some((it, it.check.as_ref()?))));
    judged.sort_by_key(|(_, (name, verdict))| (std::cmp::Reverse(*verdict), game.report.place_of("checks", name)));
    let mut checks = Table::new(["", "Check", "Policy"], ["Fitted", "95% range", "Must be"]);
    let (shown, more_checks) = excerpt(judged, MOST_ROWS, "more verdict", THE_REST);
    for (forecast, (name, verdict)) in shown {
        let Some(check) = game.checks.iter().find(|check| check.name == *name) else { continue };
        let figure =
            if check.is_of_a_percentage() { Figure::of(check.metric) } else { Figure::of(check.metric).plain() };
        let labels: [Cell; 3] = [verdict_cell(*verdict), name.as_str().into(), forecast.policy.as_str().into()];
        checks.add(labels, figures(figure, forecast).into_iter().skip(1).chain([bounds_in_words(check).into()]));
    }

    let note = Block::Note(
        "These ranges include the doubt about the knobs. They assume that the rest of the model is right.".into(),
    );
    let shown = |table: Table| (!table.rows.is_empty()).then_some(Block::Table(table));
    [shown(headline), more_metrics, shown(checks), more_checks, (!fit.forecasts.is_empty()).then_some(note)]
        .into_iter()
        .flatten()
        .collect()
}
