//! Finds a playthrough that stands for a metric, such as the slow player behind a 95th percentile.

use super::Failure;
use crate::batch::{Control, Stop, play_in_order, tally};
use crate::metrics::Results;
use crate::model::{Event, Metric, MetricNames, PolicyId, Series, Stat};
use crate::play::{Odds, State};
use crate::scenario::{Diagnostic, Origin, Scenario, find_metric};
use crate::words::{percent, rounded, whole};

enum Wanted {
    Event(Event),
    /// A value from the first number to the second, or else none at all.
    Value(Series, Option<(u64, u64)>),
}

/// The first playthrough that fits, and a sentence on why it was picked.
pub fn pick(
    scenario: &Scenario,
    odds: &Odds,
    policy: PolicyId,
    written: &str,
    control: &Control,
) -> Result<(u64, String), Failure> {
    let (game, origin) = (&scenario.game, Origin::argument("--pick", written));
    let metric = find_metric(&MetricNames::of(game), written, &origin)?;
    let (name, played) = (game.metric_name(metric), whole(game.run.playthroughs));
    let (wanted, why) = match metric {
        Metric::Share(event) => {
            (Wanted::Event(event), format!("It is the first playthrough that counts towards `{name}`."))
        }
        Metric::Stat(series @ (Series::Time(..) | Series::Total(_)), stat) if stat != Stat::Sd => {
            control.plan(game.run.playthroughs);
            let played = tally(odds, policy, game.run.seed, 0..game.run.playthroughs, control);
            value_to_find(&played.map_err(|stop| Failure::of(stop, scenario))?.into(), series, stat, &name)
        }
        _ => {
            let error = Diagnostic::error(&origin, format!("no single playthrough stands for `{name}`"));
            return Err(error
                .help("pick by a milestone's time, a total or an outcome, such as `total.raids.p95` or `outcome.stuck`")
                .into());
        }
    };
    let fits = |end: &State| match wanted {
        Wanted::Event(event) => end.saw(event),
        Wanted::Value(series, range) => match (end.part_in(game, series), range) {
            ((value, 1), Some((least, greatest))) => (least..=greatest).contains(&value),
            ((_, count), range) => count == 0 && range.is_none(),
        },
    };
    let mut found = None;
    let until_found = |index: Option<u64>| {
        found = index;
        Ok::<_, Stop>(found.is_none())
    };
    play_in_order(odds, policy, control, |index, end| fits(end).then_some(index), until_found)
        .map_err(|stop| Failure::of(stop, scenario))?;
    let nobody =
        format!("none of the {played} playthroughs of `{}` counts towards `{name}`", game.policies[policy].name);
    found.map(|index| (index, why)).ok_or_else(|| Diagnostic::error(&origin, nobody).into())
}

fn value_to_find(results: &Results, series: Series, stat: Stat, name: &str) -> (Wanted, String) {
    let values = results.distribution(series);
    let Some(value) = results.value(Metric::Stat(series, stat)) else {
        let share = percent(values.count() as f64 / values.population() as f64);
        return (
            Wanted::Value(series, None),
            format!("`{name}` does not exist, since only {share} got there. This player never did."),
        );
    };
    let stored = value * series.per();
    let bins = values.counts().map(|(start, _)| (start, start + values.bin_width() - 1));
    let distance = |&(least, greatest): &(u64, u64)| (least as f64 - stored).max(stored - greatest as f64).max(0.0);
    let range = match stat {
        Stat::Min => values.min().map(|min| (min, min)),
        Stat::Max => values.max().map(|max| (max, max)),
        _ => bins.min_by(|a, b| distance(a).total_cmp(&distance(b))),
    };
    (
        Wanted::Value(series, range),
        format!("It is the first playthrough that is nearest to `{name}`, which is {}.", rounded(value)),
    )
}
