//! The tables of `compare`, `sweep` and `sensitivity`.

use super::Field::{self, End, Input, Share, ShareEnd, Value};
use super::Records;
use super::run::with_ends;
use crate::model::{Game, Metric};
use crate::study::compare::Comparison;
use crate::study::sensitivity::Sensitivity;
use crate::study::sweep::Sweep;

pub fn compare<'a>(after: &'a Game, comparison: &'a Comparison) -> Records<'a> {
    let rows = comparison.policies.iter().flat_map(move |policy| {
        policy.rows.iter().map(move |row| {
            let (change, name) = (row.change, after.policies[policy.ids[1]].name.as_str());
            let direction = change.direction.map_or("", |direction| direction.name());
            let is_share = row.metrics[0].or(row.metrics[1]).is_some_and(Metric::is_share);
            let values = [change.before, change.after, change.difference()].map(if is_share { Share } else { Value });
            let ends = [change.low, change.high].map(if is_share { ShareEnd } else { End });
            [&[name.into(), row.name.as_str().into()][..], &values, &ends, &[direction.into()]].concat()
        })
    });
    Records::new("policy,metric,before,after,difference,low,high,change".split(','), rows)
}

pub fn sweep<'a>(game: &'a Game, sweep: &'a Sweep) -> Records<'a> {
    let rows = sweep.points.iter().flat_map(move |point| {
        let varied = sweep.axes.iter().zip(&point.places).map(|(axis, &place)| match &axis.numbers {
            Some(numbers) => Input(numbers[place]),
            None => axis.values[place].as_str().into(),
        });
        let (varied, checks): (Vec<Field>, _) = (varied.collect(), point.checks.map_or("", |verdict| verdict.name()));
        let readings = sweep.policies.iter().zip(&point.readings).flat_map(|(&policy, readings)| {
            sweep.metrics.iter().zip(readings).map(move |(&metric, reading)| (policy, metric, reading))
        });
        readings.map(move |(policy, metric, reading)| {
            let names = vec![game.policies[policy].name.as_str().into(), game.metric_name(metric).into()];
            [varied.clone(), names, with_ends(metric, reading.estimate), vec![checks.into()]].concat()
        })
    });
    Records::new(
        sweep.axes.iter().map(|axis| axis.key.as_str()).chain("policy,metric,value,low,high,checks".split(',')),
        rows,
    )
}

pub fn sensitivity<'a>(game: &'a Game, sensitivity: &'a Sensitivity) -> Records<'a> {
    let rows = sensitivity.effects.iter().map(move |effect| {
        let names = [game.policies[effect.policy].name.clone(), effect.input.key.clone(), effect.input.origin.place()];
        let inputs = [effect.input.value, effect.moved[0], effect.moved[1]].map(Input);
        let change = [
            Value(effect.change.difference()),
            End(effect.change.low),
            End(effect.change.high),
            Value(effect.elasticity(&effect.across())),
            Value(effect.scaled(&effect.across())),
        ];
        let sides =
            effect.sides.map(Option::unwrap_or_default).map(|it| [Value(it.difference()), End(it.low), End(it.high)]);
        let verdict = [if effect.sides_disagree() { "disagree" } else { "" }.into()];
        let reference =
            Vec::from_iter(sensitivity.reference.iter().map(|(id, _)| game.policies[*id].name.as_str().into()));
        [&names.map(Field::from)[..], &inputs, &change, sides.as_flattened(), &verdict, &reference].concat()
    });
    let header = "policy,key,source,value,down,up,effect,low,high,elasticity,\
        scaled_effect,down_effect,down_low,down_high,up_effect,up_low,up_high,sides";
    Records::new(header.split(',').chain(sensitivity.reference.as_ref().map(|_| "relative_to")), rows)
}
