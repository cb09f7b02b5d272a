//! What would pin a knob: more players, or another column.
//!
//! The two ends of its range fit the data about equally. So they are played with the same luck, to see which column
//! tells them apart.

use super::data::{Cohort, Watch, Watched, sight_of};
use super::lab::Lab;
use super::search::Found;
use super::{KnobVerdict, Recording, Subject};
use crate::model::{Clock, Series};
use crate::study::Failure;

/// The squared distance in standard errors between two settings that are three 95% ranges apart.
const THREE_RANGES: f64 = 138.0;
const MOST_CANDIDATES: usize = 500;
const MOST_PLAYTHROUGHS: u64 = 4_000;
/// In standard errors. It allows for the best of hundreds of columns being lucky.
const CLEAR: f64 = 4.5;

/// Spends up to this `share` of the budget.
pub fn advise(lab: &mut Lab, found: &mut Found, share: f64) -> Result<(), Failure> {
    let (data, game) = (lab.data, &lab.scenario.game);
    let Some(cohort) = data.cohorts.iter().max_by(|a, b| a.players.total_cmp(&b.players)) else { return Ok(()) };
    let watch = Watch::of_all_alike(Clock::Raids, Watched::TO_THE_END);
    let to_the_end = Cohort { policy: cohort.policy, players: cohort.players, watch, columns: Vec::new() };
    let on_the_lead_clock = |series| match series {
        Series::Time(milestone, Clock::Raids) => Some(Series::Time(milestone, game.lead_clock())),
        Series::Time(..) => None,
        other => Some(other),
    };
    let all: Vec<Series> = game.playthrough_series().filter_map(on_the_lead_clock).take(MOST_CANDIDATES).collect();
    let is_new = |series: &Series| {
        cohort.columns.iter().all(|column| !matches!(column.subject, Subject::Values(own) if own == *series))
    };
    let new: Vec<Series> = all.iter().copied().filter(is_new).collect();

    let open = found.knobs.iter_mut().zip(&found.ends).filter(|(knob, _)| knob.verdict != KnobVerdict::Pinned);
    let open: Vec<_> = open.collect();
    let playthroughs = (lab.share(share) / (4 * open.len().max(1) as u64)).min(MOST_PLAYTHROUGHS);
    for (knob, ends) in open {
        knob.players_needed = ends.apart.map(|apart| about(data.players() * THREE_RANGES / apart));
        let mut best = telling(lab, cohort, &new, &ends.values, playthroughs)?.map(|found| (found, false));
        if best.is_none() && cohort.watch.ends_early() {
            best = telling(lab, &to_the_end, &all, &ends.values, playthroughs)?.map(|found| (found, true));
        }
        let recording = best.map(|((series, players), needs_a_longer_watch)| Recording {
            column: game.series_name(series),
            players,
            needs_a_longer_watch,
        });
        knob.to_record = recording.filter(|it| knob.players_needed.is_none_or(|needed| 2 * it.players < needed));
    }
    Ok(())
}

/// Rounded up to two digits.
fn about(players: f64) -> u64 {
    let unit = libm::exp10((libm::log10(players).floor() - 1.0).max(1.0));
    ((players / unit).ceil().max(1.0) * unit) as u64
}

/// The column that tells two settings apart best, and the players that it needs.
fn telling(
    lab: &mut Lab,
    cohort: &Cohort,
    candidates: &[Series],
    settings: &[Vec<f64>; 2],
    playthroughs: u64,
) -> Result<Option<(Series, u64)>, Failure> {
    let luck = lab.fresh_luck();
    let sides = lab.play_each(settings, playthroughs, |stage, _| {
        stage.watch(
            cohort,
            luck,
            0..playthroughs,
            |_, place| place,
            |end, watched, _| Vec::from_iter(candidates.iter().map(|&series| sight_of(series, end, watched).value)),
        )
    })?;
    let [Ok(low), Ok(high)] = &sides[..] else { return Ok(None) };
    let effects = candidates.iter().enumerate().map(|(place, &series)| {
        (series, shift_in_rank([low, high].map(|rows| rows.iter().map(|row| row[place]).collect())))
    });
    let clear = effects.filter(|(_, shift)| shift * (playthroughs as f64 / 2.0).sqrt() > CLEAR);
    let best = clear.reduce(|best, next| if next.1 > best.1 { next } else { best });
    Ok(best.map(|(series, shift)| (series, about(THREE_RANGES / (shift * shift)))))
}

/// How far apart two equally large samples are, in standard deviations of their ranks among both.
fn shift_in_rank(samples: [Vec<f64>; 2]) -> f64 {
    let mut both = samples.concat();
    both.sort_by(f64::total_cmp);
    let rank = |value: &f64| (both.partition_point(|it| it < value) + both.partition_point(|it| it <= value)) as f64;
    let [(low, low_variance), (high, high_variance)] = samples.each_ref().map(|sample| {
        let mean = sample.iter().map(rank).sum::<f64>() / sample.len() as f64;
        (mean, sample.iter().map(|value| (rank(value) - mean).powi(2)).sum::<f64>() / sample.len() as f64)
    });
    (high - low).abs() / (low_variance.midpoint(high_variance) + 1.0).sqrt()
}
