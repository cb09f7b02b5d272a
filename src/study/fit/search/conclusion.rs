//! Reads the knobs' values and ranges off the last landscape.

use super::landscape::{Freedom, Landscape, Spot};
use super::ranges::{RISE, Range, range};
use super::space::{Dimension, Space};
use super::{Trial, nearest_valid, walkers, with};
use crate::sample::Generator;
use crate::stats::linear::{difference, squared};
use crate::study::fit::lab::Lab;
use crate::study::fit::{FittedKnob, KnobVerdict};
use crate::study::knob::Knob;

const DRAWS: usize = 32;
const SWEEPS: usize = 80;
/// The gap that a move across a knob's whole range is worth: enough to settle a tie, and more along a valley.
const PULLS_HOME: [f64; 2] = [0.7, 3.0];

pub struct Found {
    pub knobs: Vec<FittedKnob>,
    /// Values of all knobs that the data allows, spread about as widely as the ranges are.
    pub plausible: Vec<Vec<f64>>,
    /// For each knob.
    pub ends: Vec<Ends>,
}

/// The settings that fit best at the two ends of a knob's range.
pub struct Ends {
    pub values: [Vec<f64>; 2],
    /// The squared distance between them in the data's standard errors, if it stands out from the trials' luck.
    pub apart: Option<f64>,
}

/// No statistic moves with any of them.
pub fn of_idle_knobs(knobs: &[Knob]) -> Found {
    let current: Vec<f64> = knobs.iter().map(|knob| knob.current).collect();
    with_idle_knobs(knobs, &current, vec![current.clone(); DRAWS], Vec::new())
}

/// Adds the knobs that were not `moved`, which may have any value.
fn with_idle_knobs(
    knobs: &[Knob],
    values: &[f64],
    mut plausible: Vec<Vec<f64>>,
    mut moved: Vec<(FittedKnob, Ends)>,
) -> Found {
    for dimension in Space::of(knobs).dimensions {
        if moved.get(dimension.number).is_none_or(|(fitted, _)| fitted.key != dimension.knob.key) {
            // An odd stride of its own visits each slice of its range once, and in another order than its neighbours do.
            let slice = |draw: usize| (draw * (2 * dimension.number + 1) * 7 % DRAWS) as f64 / (DRAWS - 1) as f64;
            plausible
                .iter_mut()
                .take(DRAWS)
                .enumerate()
                .for_each(|(draw, it)| it[dimension.number] = dimension.allowed_at(slice(draw)));
            let ends = Ends { values: dimension.ends().map(|end| with(values, dimension.number, end)), apart: None };
            moved.insert(
                dimension.number,
                (fitted(dimension, dimension.knob.current, dimension.ends(), KnobVerdict::CannotTell), ends),
            );
        }
    }
    let (knobs, ends) = moved.into_iter().unzip();
    Found { knobs, plausible, ends }
}

fn fitted(dimension: Dimension, value: f64, [low, high]: [f64; 2], verdict: KnobVerdict) -> FittedKnob {
    let (key, was, allowed) = (dimension.knob.key.clone(), dimension.knob.current, dimension.ends());
    FittedKnob {
        key,
        allowed,
        was,
        value,
        low,
        high,
        verdict,
        partners: Vec::new(),
        players_needed: None,
        to_record: None,
    }
}

pub fn conclude(
    lab: &Lab,
    space: &Space,
    land: &Landscape,
    start: &[f64],
    trials: &[Trial],
    draws: &mut Generator,
) -> Found {
    let best = land.descend(start, Freedom::default());
    // That leaves out about one draw in a hundred, which would stretch a forecast's range too far.
    let ceiling = best.height + ((space.size() as f64).sqrt() + 1.6).powi(2);
    let tried = trials.iter().rev().map(|trial| land.spot(trial.place.clone())).filter(|spot| spot.height <= ceiling);
    let drawn = walkers::walk(
        land,
        &Vec::from_iter([best.clone()].into_iter().chain(tried)),
        DRAWS,
        SWEEPS,
        [ceiling, 0.5],
        draws,
    );
    let ranges: Vec<Range> = (0..space.size()).map(|number| range(land, number, &best, &drawn)).collect();

    let chosen = nearest_valid(lab, space, &choose(space, land, &best, &ranges, &drawn), trials);
    let mut values = space.values(&chosen);
    let width = |dimension: Dimension, [low, high]: [f64; 2]| dimension.value_at(high) - dimension.value_at(low);
    for ((&dimension, range), &place) in space.dimensions.iter().zip(&ranges).zip(&chosen) {
        let is_kept =
            range.verdict == KnobVerdict::CannotTell && place == dimension.home() && dimension.allows_its_value();
        values[dimension.number] = if is_kept {
            dimension.knob.current
        } else {
            dimension.shortened(place, width(dimension, range.alone), f64::round)
        };
    }
    if lab.game(&values).is_err() {
        values = space.values(&chosen);
    }
    let conclusion = |(&dimension, range): (&Dimension, &Range)| {
        let (value, [low, high]) = (values[dimension.number], range.places);
        let low = dimension.shortened(low, width(dimension, range.places), f64::floor).min(value);
        let high = dimension.shortened(high, width(dimension, range.places), f64::ceil).max(value);
        let partners = range.partners.iter().map(|&other| space.dimensions[other].knob.key.clone()).collect();
        let [(at_low, _), (at_high, _)] = range.ends.each_ref().map(|end| land.gaps(end));
        let apart =
            Some(squared(&difference(&at_low, &at_high))).filter(|&apart| apart > 10.0 * land.freedom() * land.noise());
        let ends = Ends { values: range.ends.each_ref().map(|end| space.values(end)), apart };
        (FittedKnob { partners, ..fitted(dimension, value, [low, high], range.verdict) }, ends)
    };
    let moved: Vec<_> = space.dimensions.iter().zip(&ranges).map(conclusion).collect();
    let ends = moved.iter().flat_map(|(_, ends)| ends.values.clone());
    with_idle_knobs(space.knobs, &values, space.settings(&drawn).into_iter().chain(ends).collect(), moved)
}

/// The best setting that is allowed, and that leaves alone what the data cannot tell.
fn choose(space: &Space, land: &Landscape, best: &Spot, ranges: &[Range], drawn: &[Vec<f64>]) -> Vec<f64> {
    let (home, mut held) = (space.home(), Vec::new());
    let pull = |range: &Range| PULLS_HOME[usize::from(range.verdict == KnobVerdict::TradesOff)];
    let pulls: Vec<(f64, f64)> = home.iter().copied().zip(ranges.iter().map(pull)).collect();
    let settle = |start: &[f64], held: &[usize]| land.descend(start, Freedom { held, home: &pulls });
    let nearest = drawn.iter().min_by(|a, b| squared(&difference(a, &home)).total_cmp(&squared(&difference(b, &home))));
    let [one, other] = [&best.place, nearest.unwrap_or(&best.place)].map(|start| settle(start, &held));
    let mut place = if other.height < one.height { other.place } else { one.place };
    for number in (0..space.size()).filter(|&number| ranges[number].verdict == KnobVerdict::CannotTell) {
        held.push(number);
        // Two may each be free only because the other is.
        match settle(&with(&place, number, home[number]), &held).place {
            kept if land.height(&kept) <= best.height + RISE * held.len() as f64 => place = kept,
            _ => _ = held.pop(),
        }
    }
    for (number, dimension) in space.dimensions.iter().enumerate().filter(|(_, dimension)| dimension.step().is_some()) {
        held.push(number);
        place = settle(&with(&place, number, dimension.snapped(place[number])), &held).place;
    }
    place
}
