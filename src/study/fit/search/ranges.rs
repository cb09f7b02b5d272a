//! Each knob's range and verdict. A value is in the range if some setting of the other knobs makes it fit nearly as well
//! as the best does.

use super::landscape::{Freedom, Landscape, Spot, least_squares};
use super::with;
use crate::stats::linear::{add_scaled, difference, squared};
use crate::study::fit::KnobVerdict;

/// The 95% point of chi-squared with one degree of freedom.
pub const RISE: f64 = 3.841_458_820_694_124;
const MOST_STEPS: usize = 60;
const FINE: f64 = 0.002;
const ROUGH: f64 = 0.1;
/// A knob trades off if others can undo all but this share of what it does, and so widen its range by this factor.
const STANDING_FREE: (f64, f64) = (0.005, 5.0);
/// The same if its range leans on an allowed end, its own or a partner's, and would be wider without that.
const LEANING: (f64, f64) = (0.2, 1.1);
/// A partner does at least this share of the undoing.
const PART_OF_A_PARTNER: f64 = 0.2;

pub struct Range {
    /// The best setting at each end.
    pub ends: [Vec<f64>; 2],
    pub places: [f64; 2],
    /// With all other knobs held at their best.
    pub alone: [f64; 2],
    pub verdict: KnobVerdict,
    pub partners: Vec<usize>,
}

/// `others` are settings that fit about as well as the `best`, maybe in another valley.
pub fn range(land: &Landscape, number: usize, best: &Spot, others: &[Vec<f64>]) -> Range {
    let (ceiling, all) = (best.height + RISE, Vec::from_iter(0..land.axes().len()));
    let ends = [-1.0, 1.0].map(|side: f64| {
        let furthest = others.iter().max_by(|a, b| (side * a[number]).total_cmp(&(side * b[number])));
        let is_further = |spot: &Spot| spot.height <= ceiling && side * (spot.place[number] - best.place[number]) > 0.0;
        let furthest = furthest.map(|place| land.descend(place, Freedom::default())).filter(is_further);
        Walk { land, number, side, ceiling, held: &[number], slack: FINE }.from(furthest.as_ref().unwrap_or(best))
    });
    let alone = [-1.0, 1.0].map(|side| Walk { land, number, side, ceiling, held: &all, slack: FINE }.from(best).1);
    let (places, ends) = (ends.each_ref().map(|&(_, place)| place), ends.map(|(end, _)| end.place));
    let is_open = |[low, high]: [f64; 2]| [low <= 1e-9, high >= 1.0 - 1e-9];

    let (left, partners) = undoing(land, number, &best.place);
    let leans = is_open(places).contains(&true)
        || partners.iter().any(|&other| ends.iter().any(|end| is_open([end[other]; 2]).contains(&true)));
    let (most_left, widening) = if leans { LEANING } else { STANDING_FREE };
    let trades_off = left < most_left && places[1] - places[0] > widening * (alone[1] - alone[0]);
    let verdict = match is_open(places) {
        _ if trades_off && !partners.is_empty() => KnobVerdict::TradesOff,
        [false, false] => KnobVerdict::Pinned,
        [false, true] => KnobVerdict::AtLeast,
        [true, false] => KnobVerdict::AtMost,
        [true, true] => KnobVerdict::CannotTell,
    };
    let partners = if verdict == KnobVerdict::TradesOff { partners } else { Vec::new() };
    Range { ends, places, alone, verdict, partners }
}

/// Roughly the furthest that each knob can go below a `ceiling`, on each side.
pub fn outposts(land: &Landscape, best: &Spot, ceiling: f64) -> Vec<Spot> {
    let ways = (0..land.axes().len()).flat_map(|number| [(number, -1.0), (number, 1.0)]);
    ways.map(|(number, side)| Walk { land, number, side, ceiling, held: &[number], slack: ROUGH }.from(best).0)
        .collect()
}

/// Moves one knob towards a `side` for as long as those that are not `held` can keep the fit below the `ceiling`.
struct Walk<'a> {
    land: &'a Landscape<'a>,
    number: usize,
    side: f64,
    ceiling: f64,
    held: &'a [usize],
    /// The share of its way that it may stop short.
    slack: f64,
}

impl Walk<'_> {
    /// The last spot, and the place at which the knob's range ends. If it left the settings that are trusted before the
    /// fit got worse, nothing is known against the rest of the way.
    fn from(self, start: &Spot) -> (Spot, f64) {
        let Self { land, number, side, ceiling, held, slack } = self;
        let (axis, bound) = (&land.axes()[number], side.max(0.0));
        let (mut inside, mut stride, mut is_unknown) = (start.clone(), axis.scale(), false);
        for _ in 0..MOST_STEPS {
            let here = inside.place[number];
            let next = match axis.is_coarse {
                true => axis.dimension.next_step(here, side),
                false => (here != bound).then(|| (here + side * stride).clamp(0.0, 1.0)),
            };
            let Some(next) = next else { break };
            let spot = land.descend(&with(&inside.place, number, next), Freedom { held, home: &[] });
            if spot.height <= ceiling {
                inside = spot;
                continue;
            }
            let (gaps, distrust) = land.gaps(&spot.place);
            let is_a_wall = land.blur * (squared(&gaps) - start.height) > 10.0 * RISE;
            is_unknown = distrust > 1.0 && squared(&gaps) <= ceiling && !is_a_wall;
            stride /= 2.0;
            if axis.is_coarse || stride < slack * (here - start.place[number]).abs().max(0.01 * axis.scale()) {
                break;
            }
        }
        let end = if is_unknown { bound } else { inside.place[number] };
        (inside, end)
    }
}

/// The share of a knob's effect that the others cannot undo, and those that do most of the undoing.
fn undoing(land: &Landscape, number: usize, best: &[f64]) -> (f64, Vec<usize>) {
    let effect = |dimension: usize| {
        let (axis, here) = (&land.axes()[dimension], best[dimension]);
        let [low, high] = [-1.0, 1.0].map(|side: f64| match axis.is_coarse {
            true => axis.dimension.next_step(here, side).unwrap_or(here),
            false => (here + side * axis.scale() / 4.0).clamp(0.0, 1.0),
        });
        let [down, up] = [low, high].map(|place| land.gaps(&with(best, dimension, place)).0);
        Vec::from_iter(difference(&up, &down).into_iter().map(|change| change / (high - low)))
    };
    let others: Vec<usize> = (0..best.len()).filter(|&other| other != number).collect();
    let (own, effects) = (effect(number), Vec::from_iter(others.iter().map(|&other| effect(other))));
    let (parts, mut left) = (least_squares(&effects, &own, 0.1), own.clone());
    parts.iter().zip(&effects).for_each(|(part, effect)| add_scaled(&mut left, -part, effect));
    let helps = |&at: &usize| parts[at].powi(2) * squared(&effects[at]) > PART_OF_A_PARTNER.powi(2) * squared(&own);
    (squared(&left) / squared(&own), (0..others.len()).filter(helps).map(|at| others[at]).collect())
}
