//! Finds the values that fit best, and how far each could be from that.
//!
//! After a rough `scout`, each round plays trials that are spread over the settings which still fit, lays a `surface`
//! through them, and closes in on the low part of the `landscape` that this gives.

mod conclusion;
mod landscape;
mod ranges;
mod scout;
mod space;
mod surface;
mod terms;
mod walkers;

pub use self::conclusion::Found;
use self::landscape::{Freedom, Landscape, Spot};
use self::space::Space;
use self::surface::Surface;
use self::terms::{Axis, Terms};
use super::data::Ratio;
use super::lab::Lab;
use super::luck::{MOST_IN_A_POOL, Pool, Yardstick};
use crate::sample::Generator;
use crate::stats::linear::{difference, squared};
use crate::study::Failure;

/// Each round's share of the playthroughs.
const ROUNDS: [f64; 8] = [0.035, 0.035, 0.04, 0.05, 0.07, 0.11, 0.16, 0.21];
/// The rest go to the best setting at the end, which is where the surface has to be most exact.
const FOR_THE_BEST: f64 = 0.29;
/// The yardstick depends on the setting, so it is taken anew before these rounds, each time for this share of the budget.
const ROUNDS_TO_MEASURE: ([usize; 3], f64) = ([0, 3, 6], 0.025);
/// The next round's settings hold at least this share of the last round's, since a surface over many may be wrong.
const KEPT: f64 = 0.2;
const SWEEPS: usize = 24;

/// One setting, played with luck of its own.
struct Trial {
    place: Vec<f64>,
    playthroughs: f64,
    halves: [Vec<Ratio>; 2],
}

impl Trial {
    fn reading(&self, statistic: usize) -> Ratio {
        let mut both = self.halves[0][statistic];
        both.add(self.halves[1][statistic]);
        both
    }
}

fn with(place: &[f64], number: usize, new: f64) -> Vec<f64> {
    let mut place = place.to_vec();
    place[number] = new;
    place
}

/// About three for each term of a surface.
fn trials_in_a_round(knobs: usize) -> usize {
    15 + 3 * knobs * (knobs + 5) / 2
}

/// Leaves this share of the budget `reserved`.
pub fn search(lab: &mut Lab, reserved: f64) -> Result<Found, Failure> {
    lab.control.enter("scouting the knobs' ranges".into());
    let all = Space::of(lab.knobs);
    let scouted = scout::scout(lab, &all, trials_in_a_round(all.size()))?;
    let is_idle = scout::idle_knobs(lab, &all, &scouted)?;
    let space = Space {
        dimensions: all.dimensions.iter().copied().filter(|dimension| !is_idle[dimension.number]).collect(),
        ..all
    };
    if space.dimensions.is_empty() {
        return Ok(conclusion::of_idle_knobs(lab.knobs));
    }
    let scouted: Vec<Vec<f64>> =
        scouted.iter().map(|it| space.dimensions.iter().map(|dimension| it[dimension.number]).collect()).collect();
    let (count, mut draws) = (trials_in_a_round(space.size()), lab.fresh_luck().generator());
    let pool = lab.share(ROUNDS_TO_MEASURE.1).min(MOST_IN_A_POOL);
    let budget = lab.left().saturating_sub(lab.share(reserved) + pool * ROUNDS_TO_MEASURE.0.len() as u64);

    let mut places = scout::offspring(&space, &scouted, count - 1, &mut draws);
    places.push(scouted[0].clone());
    let (mut best, mut trials, mut round) = (scouted[0].clone(), Vec::<Trial>::new(), 0);
    let mut stick = yardstick(lab, &space.values(&best), pool)?;
    loop {
        lab.control.enter(format!("closing in, round {} of {}", round + 1, ROUNDS.len()));
        if round + 1 == ROUNDS.len() {
            let place = nearest_valid(lab, &space, &best, &trials);
            play_round(lab, &space, vec![place], (FOR_THE_BEST * budget as f64) as u64, &mut trials)?;
        }
        let earlier = trials.len();
        play_round(lab, &space, places, (ROUNDS[round] * budget as f64) as u64, &mut trials)?;
        if round > 0 && ROUNDS_TO_MEASURE.0.contains(&round) {
            let values = space.values(&nearest_valid(lab, &space, &best, &trials));
            stick = yardstick(lab, &values, pool)?;
        }
        let land = Landscape::new(Surface::through(&trials, &best, lab.data, &space), &trials, lab.data, &stick);
        let spots: Vec<Spot> = trials.iter().map(|trial| land.spot(trial.place.clone())).collect();
        let lowest = lowest(&land, &spots, &best);
        round += 1;
        let growth = ROUNDS.get(round).map_or(1.0, |next| next / ROUNDS[round - 1]);
        let ceiling = ceiling(&land, &lowest, &spots[earlier..], growth);
        let is_low = |spot: &Spot| spot.height <= ceiling;
        if round == ROUNDS.len() {
            let latest =
                trials.iter().zip(&spots).skip(earlier).filter(|(_, spot)| is_low(spot)).map(|(trial, _)| trial);
            let land = land.allowing_for(&Vec::from_iter(latest), trials.iter().map(|trial| trial.playthroughs).sum());
            return Ok(conclusion::conclude(lab, &space, &land, &lowest.place, &trials, &mut draws));
        }
        // Walkers are slow along a narrow valley, so some start at its ends.
        let starts = [lowest.clone()].into_iter().chain(ranges::outposts(&land, &lowest, ceiling));
        let starts = Vec::from_iter(starts.chain(spots.iter().rev().filter(|it| is_low(it)).cloned()));
        places = next_round(&land, &space, &starts, ceiling, count, &mut draws);
        // Those just outside stay too, or the next surface would forget where a cliff is.
        let next = Terms::of(&space, &Vec::from_iter(places.iter().map(|place| (&place[..], 1.0))));
        let stays = |spot: &Spot| is_low(spot) || next.distrust(&next.at(&spot.place)) == 0.0;
        trials = trials.into_iter().zip(&spots).filter(|(_, spot)| stays(spot)).map(|(trial, _)| trial).collect();
        best = lowest.place;
    }
}

fn yardstick(lab: &mut Lab, values: &[f64], playthroughs: u64) -> Result<Yardstick, Failure> {
    let (data, luck) = (lab.data, lab.fresh_luck());
    let pool = lab.play(values, playthroughs, |stage| Pool::play(stage, data, luck.then(0), playthroughs))?;
    Ok(Yardstick::of(&pool, luck.then(1)))
}

/// Passes over settings that cannot be played, unless that leaves no trial at all.
fn play_round(
    lab: &mut Lab,
    space: &Space,
    places: Vec<Vec<f64>>,
    playthroughs: u64,
    trials: &mut Vec<Trial>,
) -> Result<(), Failure> {
    let (luck, half) = (lab.fresh_luck(), (playthroughs / (2 * places.len() as u64)).max(1));
    let readings = lab.play_each(&space.settings(&places), 2 * half, |stage, number| {
        let luck = luck.then(number as u64);
        Ok([stage.read(luck.then(0), half)?, stage.read(luck.then(1), half)?])
    })?;
    let mut failure = None;
    for (place, reading) in places.into_iter().zip(readings) {
        match reading {
            Ok(halves) => trials.push(Trial { place, playthroughs: 2.0 * half as f64, halves }),
            Err(why) => failure = Some(why),
        }
    }
    failure.filter(|_| trials.is_empty()).map_or(Ok(()), Err)
}

/// The place itself, or else the trial nearest to it.
fn nearest_valid(lab: &Lab, space: &Space, place: &[f64], trials: &[Trial]) -> Vec<f64> {
    let distance = |trial: &&Trial| squared(&difference(&trial.place, place));
    let nearest = trials.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.filter(|_| lab.game(&space.values(place)).is_err()).map_or(place, |trial| &trial.place).to_vec()
}

fn lowest(land: &Landscape, spots: &[Spot], best_so_far: &[f64]) -> Spot {
    let mut spots = Vec::from_iter(spots);
    spots.sort_by(|a, b| a.height.total_cmp(&b.height));
    let descend = |place: &[f64]| land.descend(place, Freedom::default());
    let snapped = |(axis, &place): (&Axis, &f64)| if axis.is_coarse { axis.dimension.snapped(place) } else { place };
    let first = descend(&Vec::from_iter(land.axes().iter().zip(best_so_far).map(snapped)));
    spots.iter().take(3).map(|spot| descend(&spot.place)).fold(first, |a, b| if b.height < a.height { b } else { a })
}

/// How high the next round's trials may lie. They have to surround the ranges, and to differ by far more than their luck.
fn ceiling(land: &Landscape, lowest: &Spot, latest: &[Spot], growth: f64) -> f64 {
    let knobs = land.axes().len() as f64;
    let rise = (12.0 + 2.0 * knobs).max((knobs + 2.0) * (15.0 * land.freedom() + 300.0) * land.noise() / growth);
    let mut heights: Vec<f64> = latest.iter().map(|spot| spot.height).collect();
    heights.sort_by(f64::total_cmp);
    heights.get((KEPT * heights.len() as f64) as usize).map_or(0.0, |&height| height).max(lowest.height + rise)
}

/// Some of its trials are one step beyond the rest on a knob with few steps in play, since a surface cannot guess those.
fn next_round(
    land: &Landscape,
    space: &Space,
    starts: &[Spot],
    ceiling: f64,
    count: usize,
    draws: &mut Generator,
) -> Vec<Vec<f64>> {
    let (best, walked) = (&starts[0].place, walkers::walk(land, starts, count, SWEEPS, [ceiling, 0.0], draws));
    let mut places: Vec<Vec<f64>> = walked.into_iter().map(|place| space.inside(place)).collect();
    let beyond = space.dimensions.iter().enumerate().flat_map(|(number, dimension)| {
        let along = places.iter().map(|place| place[number]);
        let [least, greatest] = [along.clone().fold(1.0, f64::min), along.fold(0.0, f64::max)];
        let has_few = dimension
            .step()
            .is_some_and(|step| dimension.allowed_at(greatest) - dimension.allowed_at(least) < 2.5 * step);
        let steps = [dimension.next_step(least, -1.0), dimension.next_step(greatest, 1.0)];
        steps.into_iter().flatten().filter(move |_| has_few).map(move |next| (number, next))
    });
    let beyond: Vec<(usize, f64)> = beyond.collect();
    for (&(number, next), turn) in beyond.iter().zip(0..) {
        let mut centre = with(best, number, next);
        if land.axes()[number].has_tried(next) {
            centre = land.descend(&centre, Freedom { held: &[number], home: &[] }).place;
        }
        for place in places.iter_mut().skip(turn).step_by(2 + 2 * beyond.len().max(2)) {
            let shifted =
                space.inside((0..best.len()).map(|dimension| centre[dimension] + place[dimension] - best[dimension]));
            *place = with(&shifted, number, next);
        }
    }
    places
}
