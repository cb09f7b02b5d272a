//! How far the statistics stray by luck in a playtest like the real one.
//!
//! One player's columns hang together, so playtests are drawn from a pool of whole playthroughs. Each real player has a
//! seat, which is filled by one of those that were watched for as long.

use rand::RngExt;
use rayon::prelude::*;

use super::data::{self, Cohort, Data, Expected, Form, Link, Mark, Ratio, Scatter, Sight};
use super::lab::{Stage, reading_of};
use crate::batch::Stop;
use crate::sample::StreamKey;
use crate::stats::linear::{Cholesky, Symmetric, squared};

/// A larger playtest strays like one of this size, scaled down.
const MOST_SEATS: u64 = 500;
const FEWEST_FOR_A_SEAT: u64 = 8;
pub const MOST_IN_A_POOL: u64 = 20_000;
/// To learn how statistics move together: at least so many playtests, and so many for each statistic.
const PLAYTESTS: [usize; 2] = [1_500, 15];

pub struct Pool<'a> {
    pub data: &'a Data,
    pub cohorts: Vec<Seats>,
    pub reading: Vec<Ratio>,
    pub scatter: Vec<Scatter>,
    model: Vec<f64>,
}

pub struct Seats {
    pub count: usize,
    /// Seat by seat, a sight for each column.
    pub rows: Vec<Vec<Sight>>,
    /// The same, column by column.
    marks: Vec<Vec<Mark>>,
    /// For each column, the seats that it takes: a figure with a smaller `n` is of only some of the players.
    taken: Vec<usize>,
}

impl Seats {
    fn play(stage: Stage, cohort: &Cohort, luck: StreamKey, playthroughs: u64) -> Result<Self, Stop> {
        let count = (cohort.players as u64).min(MOST_SEATS).min(playthroughs / FEWEST_FOR_A_SEAT).max(1);
        let each = (playthroughs / count).max(2);
        let seat = |index: u64, place: f64| ((index / each) as f64 + place) / count as f64;
        let (rows, count) = (stage.rows(cohort, luck, 0..count * each, seat)?, count as usize);
        let columns = || cohort.columns.iter().enumerate();
        let marks = columns().map(|(place, it)| rows.iter().map(|row| data::mark(&it.edges, row[place])).collect());
        let taken = columns().map(|(place, column)| {
            let counted = rows.iter().filter(|row| row[place].weight > 0.0).count() as f64 / rows.len() as f64;
            let wanted = (count as f64 * column.players / cohort.players).max(10.0) / counted;
            if let Form::Values { .. } = column.form { count } else { (wanted as usize).min(count) }
        });
        Ok(Self { count, marks: marks.collect(), taken: taken.collect(), rows })
    }

    fn each(&self) -> usize {
        self.rows.len() / self.count
    }

    /// Playtests from a pool stray less from it than from the truth, by this factor in variance.
    pub fn correction(&self) -> f64 {
        self.each() as f64 / (self.each() - 1) as f64
    }

    fn scatter(&self, column: usize, link: Link, mean: Ratio) -> Scatter {
        let sights = || self.rows.iter().map(|row| row[column]).filter(|sight| sight.weight > 0.0);
        let squares: f64 = sights().map(|sight| (sight.value - mean.value() * sight.weight).powi(2)).sum();
        let unit = if link == Link::Log { mean.value() } else { 1.0 };
        let variance = squares / mean.trials / (unit * unit);
        if variance.is_finite() {
            Scatter { variance, trials_each: mean.trials / sights().count() as f64 }
        } else {
            Scatter::GUESS
        }
    }
}

impl<'a> Pool<'a> {
    pub fn play(stage: Stage, data: &'a Data, luck: StreamKey, playthroughs: u64) -> Result<Self, Stop> {
        let (mut cohorts, mut reading, mut scatter) = (Vec::new(), Vec::new(), vec![Scatter::GUESS; data.statistics()]);
        for cohort in &data.cohorts {
            let seats = Seats::play(stage, cohort, luck, data.part_for(cohort, playthroughs))?;
            reading.extend(reading_of(cohort, &seats.rows));
            for (place, column) in cohort.columns.iter().enumerate().filter(|(_, it)| it.link() != Link::Logit) {
                scatter[column.statistics.start] =
                    seats.scatter(place, column.link(), reading[column.statistics.start]);
            }
            cohorts.push(seats);
        }
        Ok(Self { data, cohorts, model: Expected::of(&reading).values, reading, scatter })
    }

    /// So many playtests, each as its statistics and their gaps from the pool.
    pub fn playtests(
        &self,
        luck: StreamKey,
        count: usize,
    ) -> impl IndexedParallelIterator<Item = (Vec<Ratio>, Vec<f64>)> {
        (0..count).into_par_iter().map(move |number| {
            let mut draws = luck.then(number as u64).generator();
            let (mut reading, mut gaps) = (vec![Ratio::default(); self.data.statistics()], Vec::new());
            for (cohort, seats) in self.data.cohorts.iter().zip(&self.cohorts) {
                let each = seats.each();
                let drawn = (0..seats.count).map(|seat| seat * each + draws.random_range(0..each as u32) as usize);
                let drawn: Vec<usize> = drawn.collect();
                for ((column, marks), &taken) in cohort.columns.iter().zip(&seats.marks).zip(&seats.taken) {
                    data::gather(drawn[..taken].iter().map(|&row| marks[row]), &mut reading[column.statistics.clone()]);
                    column.add_lucky_gaps(&reading, &self.model, &self.scatter, number % 2 == 1, &mut gaps);
                }
                gaps[cohort.statistics()].iter_mut().for_each(|gap| *gap *= seats.correction().sqrt());
            }
            (reading, gaps)
        })
    }

    /// For each statistic of a cohort, the variance that its playtests cannot show, since it is all but certain in them.
    fn unseen_variances(&self, cohort: &Cohort, seats: &Seats) -> Vec<f64> {
        let each = cohort.columns.iter().zip(&seats.taken).flat_map(|(column, &taken)| {
            column.statistics.clone().map(move |statistic| {
                let Ratio { sum, trials } = self.reading[statistic];
                match column.link() {
                    Link::Logit => libm::exp(-2.0 * sum.min(trials - sum) * taken as f64 / seats.rows.len() as f64),
                    Link::Log | Link::Identity => f64::from(trials == 0.0 || self.scatter[statistic].variance < 1e-18),
                }
            })
        });
        each.collect()
    }
}

/// Turns gaps into independent ones, so that two columns that say the same count once.
pub struct Yardstick {
    pub scatter: Vec<Scatter>,
    /// What the squares of the independent gaps add up to by luck, on average.
    pub freedom: f64,
    /// For each cohort.
    factors: Vec<Cholesky>,
}

impl Yardstick {
    pub fn of(pool: &Pool, luck: StreamKey) -> Self {
        let most_statistics = pool.data.cohorts.iter().map(|cohort| cohort.statistics().len()).max().unwrap_or(0);
        let count = PLAYTESTS[0].max(PLAYTESTS[1] * most_statistics);
        let playtests: Vec<Vec<f64>> = pool.playtests(luck, count).map(|(_, gaps)| gaps).collect();
        let factor = |(cohort, seats): (&Cohort, &Seats)| {
            // No blend of statistics is trusted to be much steadier than each alone, least of all among few players.
            let floor = (1.2 / cohort.players.sqrt()).clamp(0.05, 0.25);
            let mut covariance = Symmetric::diagonal(pool.unseen_variances(cohort, seats).iter().map(|it| it + floor));
            playtests.iter().for_each(|gaps| covariance.add_outer(1.0 / count as f64, &gaps[cohort.statistics()]));
            covariance.factor()
        };
        let factors = pool.data.cohorts.par_iter().zip(&pool.cohorts).map(factor).collect();
        let stick = Self { scatter: pool.scatter.clone(), freedom: 0.0, factors };
        let some = playtests.into_iter().take(100).map(|gaps| squared(&stick.whitened(pool.data, gaps)));
        Self { freedom: some.sum::<f64>() / 100.0, ..stick }
    }

    pub fn whitened(&self, data: &Data, mut gaps: Vec<f64>) -> Vec<f64> {
        data.cohorts
            .iter()
            .zip(&self.factors)
            .for_each(|(cohort, factor)| factor.whiten(&mut gaps[cohort.statistics()]));
        gaps
    }

    /// The weights on plain gaps that read a direction among the whitened ones.
    pub fn weights_for(&self, data: &Data, mut direction: Vec<f64>) -> Vec<f64> {
        let each = data.cohorts.iter().zip(&self.factors);
        each.for_each(|(cohort, factor)| factor.pull_back(&mut direction[cohort.statistics()]));
        direction
    }
}
