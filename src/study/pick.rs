//! Finds a playthrough that stands for a metric, such as the slow player behind a 95th percentile.

use super::Failure;
use crate::batch::{Control, Stop, play_in_order, tally};
use crate::metrics::Results;
use crate::model::{Fact, Metric, MetricNames, PolicyId, Series, Stat};
use crate::play::{Engine, State};
use crate::scenario::{Diagnostic, Origin, Scenario, find_metric};
use crate::words::{percent, rounded, whole};

enum Wanted {
    Fact(Fact),
    /// A value from the first number to the second, or else none at all.
    Value(Series, Option<(f64, f64)>),
}

/// The first playthrough that fits, and a sentence on why it was picked.
pub fn pick(
    scenario: &Scenario,
    engine: &Engine,
    policy: PolicyId,
    written: &str,
    control: &Control,
) -> Result<(u64, String), Failure> {
    let (game, origin) = (&scenario.game, Origin::argument("--pick", written));
    let metric = find_metric(&MetricNames::of(game), written, &origin)?;
    let (name, played) = (game.metric_name(metric), whole(game.run.playthroughs));
    let (wanted, why) = match metric {
        Metric::Share(fact) => {
            (Wanted::Fact(fact), format!("It is the first playthrough that counts towards `{name}`."))
        }
        Metric::Stat(series, stat) if stat != Stat::Sd && !matches!(series, Series::Haul(_)) => {
            control.plan(game.run.playthroughs);
            let played = tally(engine, policy, game.run.seed, 0..game.run.playthroughs, control);
            value_to_find(&Results::new(game, played.map_err(|stop| Failure::of(stop, scenario))?), series, stat, &name)
        }
        _ => {
            let error = Diagnostic::error(&origin, format!("no single playthrough stands for `{name}`"));
            return Err(error
                .help("pick by a milestone's time, a total, a measure or an outcome, such as `total.raids.p95` or `outcome.stuck`")
                .into());
        }
    };
    let fits = |end: &State| match wanted {
        Wanted::Fact(fact) => end.is_true(fact),
        Wanted::Value(series, range) => match (end.value_of(series), range) {
            (Some(value), Some((least, greatest))) => (least..=greatest).contains(&value),
            (value, range) => value.is_none() && range.is_none(),
        },
    };
    let mut found = None;
    let until_found = |index: Option<u64>| {
        found = index;
        Ok::<_, Stop>(found.is_none())
    };
    play_in_order(engine, policy, game.run.playthroughs, control, |index, end| fits(end).then_some(index), until_found)
        .map_err(|stop| Failure::of(stop, scenario))?;
    let nobody =
        format!("none of the {played} playthroughs of `{}` counts towards `{name}`", game.policies[policy].name);
    found.map(|index| (index, why)).ok_or_else(|| Diagnostic::error(&origin, nobody).into())
}

/// Of the first playthroughs, the one whose value is nearest to `wanted`. Only those count of which `fact` is true.
pub fn pick_nearest(
    engine: &Engine,
    policy: PolicyId,
    (series, wanted): (Series, f64),
    fact: Option<Fact>,
    playthroughs: u64,
    control: &Control,
) -> Result<Option<u64>, Stop> {
    let mut nearest = (None, f64::INFINITY);
    let distance = |index, end: &State| {
        let value = end.value_of(series).filter(|_| fact.is_none_or(|fact| end.is_true(fact)));
        (index, value.map_or(f64::INFINITY, |value| (value - wanted).abs()))
    };
    play_in_order(engine, policy, playthroughs, control, distance, |(index, distance)| {
        if distance < nearest.1 {
            nearest = (Some(index), distance);
        }
        Ok::<_, Stop>(nearest.1 > 1e-12 * wanted.abs())
    })?;
    Ok(nearest.0)
}

fn value_to_find(results: &Results, series: Series, stat: Stat, name: &str) -> (Wanted, String) {
    let values = results.distribution(series);
    let Some(value) = results.value(Metric::Stat(series, stat)) else {
        let share = percent(values.count() as f64 / results.playthroughs() as f64);
        return (
            Wanted::Value(series, None),
            format!("`{name}` does not exist, since only {share} got there. This player never did."),
        );
    };
    let range = match stat {
        Stat::Min => values.min().map(|min| (min, min)),
        Stat::Max => values.max().map(|max| (max, max)),
        _ => values.nearest(value),
    };
    (
        Wanted::Value(series, range),
        format!("It is the first playthrough that is nearest to `{name}`, which is {}.", rounded(value)),
    )
}
