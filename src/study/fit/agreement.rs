//! Whether the players differ from a model by more than playtests of their number do by luck.
//!
//! There are two tests: all gaps together, and the worst stretch of any column. Both are held against playtests that were
//! not fitted. Fitting can only bring the players nearer, so that errs on the side of the model.

use rayon::prelude::*;

use super::data::{self, Cohort, Column, Expected, Form, Ratio, Sight};
use super::lab::{Lab, add_to};
use super::luck::{MOST_IN_A_POOL, Pool, Seats, Yardstick};
use super::{Agreement, ColumnFit, Stretch, Subject, curve};
use crate::model::Metric;
use crate::stats::linear::squared;
use crate::study::Failure;

/// A true model is called a misfit at most this often. Each of the two tests has half of it.
const FALSE_ALARMS: f64 = 0.025;
const PLAYTESTS: usize = 999;
/// Those from which the usual stray of each stretch is learnt.
const FIRST_PLAYTESTS: usize = 400;

/// Spends this `share` of the budget.
pub fn judge(lab: &mut Lab, values: &[f64], share: f64) -> Result<Agreement, Failure> {
    let (data, game, luck, playthroughs) = (lab.data, &lab.scenario.game, lab.fresh_luck(), lab.share(share));
    let (pool, reading) = lab.play(values, playthroughs, |stage| {
        let pool = Pool::play(stage, data, luck.then(0), playthroughs.min(MOST_IN_A_POOL))?;
        let mut reading = pool.reading.clone();
        if playthroughs > MOST_IN_A_POOL {
            add_to(&mut reading, &stage.read(luck.then(1), playthroughs - MOST_IN_A_POOL)?);
        }
        Ok((pool, reading))
    })?;
    let (expected, stick) = (Expected::of(&reading), Yardstick::of(&pool, luck.then(2)));
    let first: Vec<_> = pool.playtests(luck.then(3), FIRST_PLAYTESTS).map(|(reading, _)| reading).collect();
    let scans = data.cohorts.iter().zip(&pool.cohorts).flat_map(|(cohort, seats)| {
        let (pool, first) = (&pool, &first);
        (0..cohort.columns.len()).map(move |place| Scan::new(cohort, seats, place, &pool.reading, first))
    });
    let scans: Vec<Scan> = scans.collect();

    let by_luck = pool.playtests(luck.then(4), PLAYTESTS).map(|(playtest, gaps)| {
        let worst = scans.iter().map(|scan| scan.worst_by_luck(&playtest, &gaps, &pool.reading)).fold(0.0, f64::max);
        [squared(&stick.whitened(data, gaps)), worst]
    });
    let by_luck: Vec<[f64; 2]> = by_luck.collect();
    let luck_of = |test: usize, seen: f64| {
        let as_far = by_luck.iter().filter(|lucky| lucky[test] >= seen - 1e-9).count();
        (2.0 * (1 + as_far) as f64 / (1 + PLAYTESTS) as f64).min(1.0)
    };
    let gaps = data.gaps(&expected, &stick.scatter);
    let describe = |scan: &Scan| {
        let (column, (distance, stretch, players, model)) = (scan.column, scan.worst(&reading, &gaps));
        ColumnFit {
            policy: game.policies[scan.cohort.policy].name.clone(),
            name: column.name.clone(),
            n: column.players as u64,
            stretch,
            players,
            model,
            distance,
            is_off: luck_of(1, distance) <= FALSE_ALARMS,
            curve: curve::of(column, &scan.sights()),
            subject: column.subject,
            allows_for_the_watch: matches!(column.subject, super::Subject::Values(it) if scan.cohort.watch.is_allowed_for_in(it)),
        }
    };
    let columns: Vec<ColumnFit> = scans.iter().map(describe).collect();
    let worst = columns.iter().map(|column| column.distance).fold(0.0, f64::max);
    let luck = luck_of(0, squared(&stick.whitened(data, gaps))).min(luck_of(1, worst));
    Ok(Agreement { fits: luck > FALSE_ALARMS, luck, columns })
}

/// Looks at every stretch of one column, which is any run of its bins.
struct Scan<'a> {
    cohort: &'a Cohort,
    seats: &'a Seats,
    place: usize,
    column: &'a Column,
    /// How far each usually strays, in a playtest that fills the seats. Empty for a figure.
    errors: Vec<f64>,
}

/// The first bin of each stretch, and the one after its last.
fn stretches(bins: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..bins).flat_map(move |from| (from + 1..=bins).map(move |to| (from, to)))
}

/// For each stretch, the share of all who are in it: of those `seen`, and in the `model`. Where one of them has nobody
/// left to tell, it takes the other's word.
fn shares(seen: &[Ratio], model: &[Ratio]) -> impl Iterator<Item = [f64; 2]> {
    let mut beyond = vec![[1.0; 2]];
    for (bin, (&seen, &model)) in seen.iter().zip(model).enumerate() {
        let told =
            |one: Ratio, other: Ratio| [one, other].into_iter().find(|it| it.trials > 0.0).map_or(0.0, Ratio::value);
        beyond.push([beyond[bin][0] * (1.0 - told(seen, model)), beyond[bin][1] * (1.0 - told(model, seen))]);
    }
    stretches(seen.len()).map(move |(from, to)| [0, 1].map(|side| beyond[from][side] - beyond[to][side]))
}

/// On a scale where small and large shares stray about equally.
fn apart(shares: [f64; 2]) -> f64 {
    let [one, other] = shares.map(|share| share.max(0.0).sqrt() - (1.0 - share).max(0.0).sqrt());
    (one - other).abs()
}

impl<'a> Scan<'a> {
    fn new(cohort: &'a Cohort, seats: &'a Seats, place: usize, model: &[Ratio], playtests: &[Vec<Ratio>]) -> Self {
        let column = &cohort.columns[place];
        let bins = if let Form::Values { .. } = column.form { column.statistics.len() } else { 0 };
        // Even a stretch that no playtest ever has a player in gets some room.
        let mut variances = vec![0.1 / seats.count as f64; stretches(bins).count()];
        for playtest in playtests {
            let shares = shares(&playtest[column.statistics.clone()], &model[column.statistics.clone()]);
            variances.iter_mut().zip(shares).for_each(|(sum, it)| *sum += apart(it).powi(2) / playtests.len() as f64);
        }
        Self { cohort, seats, place, column, errors: variances.into_iter().map(f64::sqrt).collect() }
    }

    fn worst_by_luck(&self, playtest: &[Ratio], gaps: &[f64], model: &[Ratio]) -> f64 {
        let statistics = &self.column.statistics;
        if self.errors.is_empty() {
            return gaps[statistics.start].abs();
        }
        let shares = shares(&playtest[statistics.clone()], &model[statistics.clone()]);
        shares.zip(&self.errors).map(|(shares, error)| apart(shares) / error).fold(0.0, f64::max)
    }

    /// The pool's, sorted.
    fn sights(&self) -> Vec<Sight> {
        let mut sights: Vec<Sight> = self.seats.rows.iter().map(|row| row[self.place]).collect();
        sights.sort_by(|a, b| a.value.total_cmp(&b.value));
        sights
    }

    /// The distance, the stretch, and what the players and the model have there.
    fn worst(&self, model: &[Ratio], gaps: &[f64]) -> (f64, Option<Stretch>, f64, Option<f64>) {
        let (column, model) = (self.column, &model[self.column.statistics.clone()]);
        let Form::Values { sights } = &column.form else {
            let (players, model) = self.figures(model[0]);
            return (gaps[column.statistics.start].abs(), None, players, model);
        };
        let seats = self.seats.count as f64 * column.players / self.cohort.players;
        let scale = (self.seats.correction() * seats * (1.0 / column.players + 1.0 / model[0].trials)).sqrt();
        let each = stretches(model.len()).zip(shares(&column.seen, model)).zip(&self.errors);
        let each = each.map(|((bins, shares), error)| (apart(shares) / (error * scale), bins, shares));
        // "Later, but before the watch ended" would puzzle a reader, and the stretch before it says as much.
        let each = each.filter(|&(_, (from, to), _)| from == 0 || column.edges[to - 1] < f64::MAX);
        let (distance, (from, to), [players, model]) = each.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let edge = |bins: usize| bins.checked_sub(1).map(|last| column.edges[last]).filter(|&edge| edge < f64::MAX);
        let stretch = match data::is_whole(sights) {
            true => Stretch { from: edge(from).map(|edge| edge.floor() + 1.0), to: edge(to).map(f64::floor) },
            false => Stretch { from: edge(from), to: edge(to) },
        };
        (distance, Some(stretch), players, Some(model))
    }

    /// A dashboard's figure, and the model's.
    fn figures(&self, model: Ratio) -> (f64, Option<f64>) {
        let (column, sights) = (self.column, self.sights());
        let (seen, all) = (column.seen[0].value(), sights.iter().map(|sight| sight.weight).sum::<f64>());
        let (players, model) = match column.form {
            Form::Mean { unit, .. } => (seen * unit, model.value() * unit),
            Form::Percentile => {
                let reached: f64 = sights.iter().filter(|it| it.value.is_finite()).map(|it| it.weight).sum();
                let model = data::place_of(seen * all / reached, &sights).unwrap_or(f64::NAN);
                (column.edges[0].midpoint(column.edges[1]), model)
            }
            _ if matches!(column.subject, Subject::Figure(Metric::Share(_))) => (seen, model.value()),
            _ => (0.0, sights.iter().map(|sight| sight.value).sum::<f64>() / all),
        };
        (players, Some(model).filter(|model| model.is_finite()))
    }
}
