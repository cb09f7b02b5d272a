//! The first, rough stage of a search: it keeps the best of many settings on one seed, and breeds them.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::space::{Dimension, Space};
use crate::batch::Stop;
use crate::sample::{Generator, StreamKey};
use crate::stats::linear::squared;
use crate::study::Failure;
use crate::study::fit::data::{self, Column, Expected, Form, Scatter, Sight};
use crate::study::fit::lab::{Lab, Stage, reading_of};

const MOST_GENERATIONS: usize = 24;
/// Of the budget, for each generation. The first has twice as much.
const SHARE_OF_A_GENERATION: f64 = 0.012;
/// How far off a column counts as that no playthrough has a value in: 100,000 times the players' spread.
const OUT_OF_SIGHT: f64 = 12.0;
const SHARE_TO_FIND_IDLE_KNOBS: f64 = 0.04;
/// A knob may do nothing at one setting of the others, so it is tried at so many.
const SETTINGS_FOR_IDLE_KNOBS: usize = 3;

/// The best settings, the very best first. `count` are tried in each generation.
pub fn scout(lab: &mut Lab, space: &Space, count: usize) -> Result<Vec<Vec<f64>>, Failure> {
    let (luck, playthroughs) = (lab.fresh_luck(), lab.share(SHARE_OF_A_GENERATION) / count as u64);
    let (mut draws, data) = (lab.fresh_luck().generator(), lab.data);
    let centres: Vec<Option<Centre>> = data.columns().map(Centre::of).collect();
    // Scores that differ by less may do so by luck.
    let noise = 12.0 + 2.0 * space.size() as f64 + 3.0 * (2.0 * data.statistics() as f64).sqrt();
    let mut places = spread_out(space, 2 * count - 1, &mut draws);
    places.insert(0, space.home());
    let mut best: Vec<(f64, Vec<f64>)> = Vec::new();
    let (a_poor_score, mut last_scanned) = (data.statistics() as f64 + 3.0 * noise, f64::INFINITY);
    for _ in 0..MOST_GENERATIONS {
        let scores = lab
            .play_each(&space.settings(&places), playthroughs, |stage, _| score(stage, &centres, luck, playthroughs))?;
        if let (true, Some(Err(failure))) = (best.is_empty() && scores.iter().all(Result::is_err), scores.first()) {
            return Err(failure.clone());
        }
        best.extend(scores.into_iter().zip(places).filter_map(|(score, place)| Some((score.ok()?, place))));
        best.sort_by(|a, b| a.0.total_cmp(&b.0));
        let as_good = best.partition_point(|(score, _)| *score <= best[0].0 + noise);
        best.truncate(as_good.max(count / 4));
        places = if as_good < count / 3 {
            offspring(space, &Vec::from_iter(best.iter().map(|(_, place)| place.clone())), count, &mut draws)
        } else if (a_poor_score..last_scanned - noise).contains(&best[0].0) {
            // Settings that agree on a poor score may have gathered on a gentle slope, far from its foot.
            last_scanned = best[0].0;
            along_each_dimension(space, &best[0].1, count)
        } else {
            break;
        };
    }
    Ok(best.into_iter().map(|(_, place)| place).collect())
}

/// A Latin hypercube.
fn spread_out(space: &Space, count: usize, draws: &mut Generator) -> Vec<Vec<f64>> {
    let mut axes = vec![Vec::from_iter((0..count).map(|slice| (slice as f64 + 0.5) / count as f64)); space.size()];
    axes.iter_mut().for_each(|axis| axis.shuffle(draws));
    (0..count).map(|place| space.inside(axes.iter().map(|axis| axis[place]))).collect()
}

/// About `count` settings that each move one knob of `place`, evenly over its whole range.
fn along_each_dimension(space: &Space, place: &[f64], count: usize) -> Vec<Vec<f64>> {
    let slices = count / space.size();
    let moved =
        |dimension, slice: usize| space.inside(super::with(place, dimension, (slice as f64 + 0.5) / slices as f64));
    (0..space.size()).flat_map(|dimension| (0..slices).map(move |slice| moved(dimension, slice))).collect()
}

/// Each is a parent, moved by a part of the difference between two others.
pub fn offspring(space: &Space, parents: &[Vec<f64>], count: usize, draws: &mut Generator) -> Vec<Vec<f64>> {
    let child = |_| {
        let [parent, one, other, far] = [(); 4].map(|()| parents.choose(draws).unwrap_or(&parents[0]));
        // Jitter keeps few parents from breeding only along the lines between them, but throws a child out of a narrow valley.
        let [strength, least] =
            if parents.len() < 4 { [0.3, 0.1] } else { [0.3 * f64::from(draws.random_bool(0.25)), 1e-7] };
        let apart = |axis: usize| (far[axis] - parent[axis]).abs().max(leap(space.dimensions[axis], parent[axis]));
        let jitter = |axis: usize| strength * apart(axis) + least;
        let stride = draws.random_range(0.3..0.9);
        let moved =
            |axis| parent[axis] + stride * (one[axis] - other[axis]) + jitter(axis) * draws.random_range(-1.0..1.0);
        space.inside((0..space.size()).map(moved))
    };
    (0..count).map(child).collect()
}

/// Parents that have all been rounded to one step differ by nothing, so their children would never leave it.
fn leap(dimension: Dimension, place: f64) -> f64 {
    const STEPS: f64 = 40.0;
    const MOST_OF_THE_RANGE: f64 = 0.05;
    let step = dimension.next_step(place, 1.0).or(dimension.next_step(place, -1.0));
    step.map_or(0.0, |next| (STEPS * (next - place).abs()).min(MOST_OF_THE_RANGE))
}

/// Where the players' values lie. Bins alone cannot tell a model that misses them all from one that misses by far.
struct Centre {
    middle: f64,
    width: f64,
    /// The players' own mean distance, and how many have a value.
    seen: (f64, f64),
}

impl Centre {
    fn of(column: &Column) -> Option<Self> {
        let (middle, width) = match &column.form {
            Form::Values { sights } => {
                let [low, middle, high] = [0.16, 0.5, 0.84].map(|share| data::place_of(share, sights));
                (middle?, (high? - low?) / 2.0)
            }
            Form::Percentile => (column.edges[0], column.edges[0].abs()),
            Form::Share { .. } | Form::Mean { .. } => return None,
        };
        let width = [width, 0.05 * middle.abs(), 1.0].into_iter().find(|&width| width > 0.0)?;
        let centre = Self { middle, width, seen: (0.0, column.players) };
        let Form::Values { sights } = &column.form else { return Some(centre) };
        Some(Self { seen: centre.mean_distance(sights.iter().copied()), ..centre })
    }

    fn mean_distance(&self, sights: impl Iterator<Item = Sight>) -> (f64, f64) {
        let (sum, count) = sights.filter(|sight| sight.value.is_finite()).fold((0.0, 0.0), |(sum, count), sight| {
            (sum + sight.weight * libm::asinh((sight.value - self.middle) / self.width), count + sight.weight)
        });
        (sum / count, count)
    }
}

fn score(stage: Stage, centres: &[Option<Centre>], luck: StreamKey, playthroughs: u64) -> Result<f64, Stop> {
    let (mut reading, mut centres, mut score) = (Vec::new(), centres.iter(), 0.0);
    for cohort in &stage.data.cohorts {
        let rows = stage.rows(cohort, luck, 0..stage.data.part_for(cohort, playthroughs), |_, place| place)?;
        reading.extend(reading_of(cohort, &rows));
        for (place, centre) in
            (0..cohort.columns.len()).zip(centres.by_ref()).filter_map(|(at, it)| Some((at, it.as_ref()?)))
        {
            let (distance, _) = centre.mean_distance(rows.iter().map(|row| row[place]));
            let weight = centre.seen.1 / (1.0 + cohort.players / rows.len() as f64);
            let miss =
                if distance.is_nan() { OUT_OF_SIGHT * f64::from(weight > 5.0) } else { distance - centre.seen.0 };
            score += weight * miss * miss;
        }
    }
    Ok(score + squared(&stage.data.gaps(&Expected::of(&reading), &vec![Scatter::GUESS; reading.len()])))
}

/// For each knob, whether both of its ends give the very same statistics as a good setting does, on the same luck.
pub fn idle_knobs(lab: &mut Lab, space: &Space, best: &[Vec<f64>]) -> Result<Vec<bool>, Failure> {
    let (mut is_idle, luck) = (vec![true; space.size()], lab.fresh_luck());
    let playthroughs = lab.share(SHARE_TO_FIND_IDLE_KNOBS) / (SETTINGS_FOR_IDLE_KNOBS * (1 + 2 * space.size())) as u64;
    for base in best.iter().take(SETTINGS_FOR_IDLE_KNOBS) {
        let suspects: Vec<usize> = (0..space.size()).filter(|&dimension| is_idle[dimension]).collect();
        if suspects.is_empty() {
            break;
        }
        let ends = suspects.iter().flat_map(|&dimension| [0.0, 1.0].map(|end| super::with(base, dimension, end)));
        let settings = space.settings(&Vec::from_iter([base.clone()].into_iter().chain(ends)));
        let readings = lab.play_each(&settings, playthroughs, |stage, _| stage.read(luck, playthroughs))?;
        for (&dimension, ends) in suspects.iter().zip(readings[1..].chunks(2)) {
            is_idle[dimension] =
                ends.iter().all(|end| matches!((end, &readings[0]), (Ok(end), Ok(base)) if end == base));
        }
    }
    Ok(is_idle)
}
