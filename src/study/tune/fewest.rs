//! Looks for an answer that changes as few knobs as it can.

use super::attempt::{Attempt, Tuner};
use super::ending::Ending;
use crate::scenario::Problems;
use crate::study::knob::{Knob, distance};

/// With more sets of one size than this, only those that drop a knob from the best answer are tried.
const MOST_SETS: usize = 36;

pub struct Fewest {
    /// The knobs that are enough alone, each with its value, the nearest first.
    pub alone: Vec<(usize, f64)>,
    /// Whether every set of one knob fewer than the answer's was searched.
    pub tried_all: bool,
}

pub(super) fn fewest(tuner: &mut Tuner) -> Result<(Attempt, Fewest), Problems> {
    let knobs = tuner.knobs;
    let changed = |attempt: &Attempt| changed_in(knobs, &attempt.values);
    // First, so that there is an answer to fall back on if the budget runs out.
    let mut best = tuner.attempt_with_all()?;
    let alone = (0..knobs.len()).filter(|_| knobs.len() > 1);
    let mut singles: Vec<Attempt> = alone.filter_map(|place| tuner.answer_with(&[place])).collect();
    let mut tried_all = true;
    if singles.is_empty() {
        while best.is_confirmed() && changed(&best).len() > 2 {
            let (sets, are_all) = smaller_sets(knobs, &best.values);
            match sets.iter().find_map(|set| tuner.answer_with(set)) {
                Some(smaller) => best = smaller,
                None => {
                    tried_all = are_all;
                    break;
                }
            }
        }
        if let Some(cut) = tuner.cut.filter(|_| !best.is_confirmed()) {
            best.ending = Ending::Unconfirmed(cut);
        }
        if !best.is_confirmed() || changed(&best).len() != 1 {
            return Ok((best, Fewest { alone: Vec::new(), tried_all }));
        }
        singles.push(best);
    }
    singles.sort_by(|a, b| distance(knobs, &a.values).total_cmp(&distance(knobs, &b.values)));
    let alone = singles.iter().flat_map(|it| changed(it).into_iter().map(|place| (place, it.values[place]))).collect();
    Ok((singles.swap_remove(0), Fewest { alone, tried_all }))
}

fn changed_in(knobs: &[Knob], values: &[f64]) -> Vec<usize> {
    (0..knobs.len()).filter(|&place| values[place] != knobs[place].current).collect()
}

/// Sets of one knob fewer than `values` change, the likeliest first, and whether there are no others.
///
/// A knob in a set may stay as it is, so where none of these has an answer, no smaller set has.
fn smaller_sets(knobs: &[Knob], values: &[f64]) -> (Vec<Vec<usize>>, bool) {
    let changed = changed_in(knobs, values);
    let all = sets_of(changed.len() - 1, knobs.len());
    let are_all = all.is_some();
    let without = |&dropped: &usize| changed.iter().copied().filter(|&place| place != dropped).collect();
    let mut sets = all.unwrap_or_else(|| changed.iter().map(without).collect());
    let moved = |set: &Vec<usize>| -> f64 {
        set.iter().map(|&place| (values[place] - knobs[place].current).abs() / knobs[place].width()).sum()
    };
    sets.sort_by(|a, b| moved(b).total_cmp(&moved(a)));
    (sets, are_all)
}

/// Every set of `size` among `count` places, unless there are too many.
fn sets_of(size: usize, count: usize) -> Option<Vec<Vec<usize>>> {
    (0..size).try_fold(vec![Vec::new()], |sets, taken| {
        let longer = sets.into_iter().flat_map(|set: Vec<usize>| {
            (set.last().map_or(0, |last| last + 1)..=count - (size - taken))
                .map(move |next| [&set[..], &[next]].concat())
        });
        Some(longer.collect::<Vec<_>>()).filter(|sets| sets.len() <= MOST_SETS)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_listed_in_full_while_they_are_few() {
        assert_eq!(sets_of(2, 4).unwrap(), [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
        let counts =
            [(3, 7), (2, 9), (31, 32), (3, 8)].map(|(size, count)| sets_of(size, count).map(|sets| sets.len()));
        assert_eq!(counts, [Some(35), Some(36), Some(32), None]);
    }
}
