//! The tables of `values`, `compare`, `sweep`, `sensitivity` and `tune`.

use std::io::{self, Write};

use super::Field::{self, End, Input, Value};
use super::Style;
use super::run::with_ends;
use crate::model::Game;
use crate::scenario::{Scenario, number_in};
use crate::study::compare::Comparison;
use crate::study::sensitivity::Sensitivity;
use crate::study::sweep::Sweep;
use crate::study::tune::Tuning;

const SHEET_HEADER: [&str; 4] = ["key", "value", "was", "source"];

pub fn values(scenario: &Scenario, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let rows = scenario.inputs().into_iter().filter_map(|input| {
        let value = input.number().map(Input).or(input.is_formula.then(|| input.text.as_str().into()))?;
        Some(vec![input.key.into(), value.clone(), value, input.origin.place().into()])
    });
    style.write(out, SHEET_HEADER, rows)
}

pub fn compare(after: &Game, comparison: &Comparison, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let rows = comparison.policies.iter().flat_map(|policy| {
        policy.rows.iter().map(|row| {
            let (change, name) = (row.change, after.policies[policy.ids[1]].name.as_str());
            let direction = change.direction.map_or("", |direction| direction.name());
            let numbers = [
                Value(change.before),
                Value(change.after),
                Value(change.difference()),
                End(change.low),
                End(change.high),
            ];
            [&[name.into(), row.name.as_str().into()][..], &numbers, &[direction.into()]].concat()
        })
    });
    style.write(out, "policy,metric,before,after,difference,low,high,change".split(','), rows)
}

pub fn sweep(game: &Game, sweep: &Sweep, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let rows = sweep.points.iter().flat_map(|point| {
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
            [varied.clone(), names, with_ends(reading.estimate), vec![checks.into()]].concat()
        })
    });
    style.write(
        out,
        sweep.axes.iter().map(|axis| axis.key.as_str()).chain("policy,metric,value,low,high,checks".split(',')),
        rows,
    )
}

pub fn sensitivity(game: &Game, sensitivity: &Sensitivity, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let rows = sensitivity.effects.iter().map(|effect| {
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
        [&names.map(Field::from)[..], &inputs, &change, sides.as_flattened(), &verdict].concat()
    });
    let header = "policy,key,source,value,down,up,effect,low,high,elasticity,\
        scaled_effect,down_effect,down_low,down_high,up_effect,up_low,up_high,sides";
    style.write(out, header.split(','), rows)
}

/// The overrides that the search started from come too, since the answer holds only together with them.
pub fn tuned(tuning: &Tuning, untouched: &Scenario, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let changes = tuning.tuned.lasting_overrides();
    let kept = tuning.knobs.iter().filter(|knob| changes.iter().all(|change| change.key != knob.key));
    let kept = kept.map(|knob| (knob.key.as_str(), Input(knob.current)));
    let changed = changes.iter().map(|change| {
        (change.key.as_str(), number_in(&change.value).map_or_else(|| change.value.as_str().into(), Input))
    });
    let row = |(key, value): (&str, Field)| {
        let was = untouched.tunable(key, &Default::default()).ok();
        let source = was.as_ref().map(|was| was.origin.place()).unwrap_or_default();
        vec![key.into(), value, was.map_or(End(None), |was| Input(was.value)), source.into()]
    };
    style.write(out, SHEET_HEADER, changed.chain(kept).map(row))
}
