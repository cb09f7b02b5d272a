//! The change in one metric between two sides that were played in pairs.

use std::borrow::Borrow;
use std::sync::OnceLock;

use crate::batch::{Control, Link, Pairs, Stop};
use crate::metrics::Results;
use crate::model::{Game, Metric, Rate, Series, Stat};
use crate::stats::{Confidence, PairedSample, PairedSums, Percent};

/// The pairs that have to differ for their spread to say how much others might.
const ENOUGH: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
    Unclear,
}

impl Direction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Unclear => "unclear",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// The ends of the 95% interval on the difference.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// After allowing for how many changes were looked at. `None` without an interval.
    pub direction: Option<Direction>,
}

impl Change {
    /// `ends` gives those of the interval on the difference. `strict` is the confidence that a direction needs.
    pub(super) fn judged(
        [before, after]: [Option<f64>; 2],
        ends: impl Fn(Confidence) -> (Option<f64>, Option<f64>),
        strict: Confidence,
    ) -> Self {
        let (low, high) = ends(Confidence::REPORTS);
        let excludes_zero = |(low, high): (Option<f64>, Option<f64>)| match (low, high) {
            (Some(low), _) if low > 0.0 => Some(Direction::Up),
            (_, Some(high)) if high < 0.0 => Some(Direction::Down),
            _ => None,
        };
        let direction =
            || excludes_zero((low, high)).and_then(|_| excludes_zero(ends(strict))).unwrap_or(Direction::Unclear);
        Self { before, after, low, high, direction: low.or(high).map(|_| direction()) }
    }

    pub fn difference(&self) -> Option<f64> {
        Some(self.after? - self.before?)
    }

    pub fn is_clear(&self) -> bool {
        matches!(self.direction, Some(Direction::Up | Direction::Down))
    }
}

/// Finished pairs, ready to be asked about any statistic of any link.
pub(super) struct Paired<R = Results> {
    pub results: [R; 2],
    sums: Vec<PairedSums>,
    kept: Vec<(Vec<[u64; 2]>, OnceLock<PairedSample>)>,
}

impl Paired {
    pub fn new(games: [&Game; 2], pairs: Pairs, control: &Control) -> Result<Self, Stop> {
        let Pairs { tallies: [before, after], sums, kept } = pairs;
        let (before, after) = rayon::join(
            || Results::with_far_luck(games[0], before, control),
            || Results::with_far_luck(games[1], after, control),
        );
        Ok(Self::of([before?, after?], sums, kept))
    }

    /// Its intervals know only the sample.
    pub fn rough(games: [&Game; 2], Pairs { tallies: [before, after], sums, kept }: Pairs) -> Self {
        Self::of([Results::new(games[0], before), Results::new(games[1], after)], sums, kept)
    }
}

impl<R: Borrow<Results>> Paired<R> {
    pub fn of(results: [R; 2], sums: Vec<PairedSums>, kept: Vec<Vec<[u64; 2]>>) -> Self {
        Self { results, sums, kept: kept.into_iter().map(|values| (values, OnceLock::new())).collect() }
    }

    fn side(&self, side: usize) -> &Results {
        self.results[side].borrow()
    }

    /// `metrics` are of the link at `place`. `strict` is the confidence that a direction needs.
    pub fn change(&self, place: usize, metrics: Link, strict: Confidence, inputs_differ: bool) -> Change {
        let [before, after] = [0, 1].map(|side| self.side(side).value(metrics[side]));
        let ends = |confidence| match before.zip(after) {
            Some(_) if !metrics[0].has_interval() => (None, None),
            Some(_) if !inputs_differ => (Some(0.0), Some(0.0)),
            Some(_) => self.interval(place, metrics, confidence),
            None => (None, None),
        };
        Change::judged([before, after], ends, strict)
    }

    pub fn interval(&self, place: usize, metrics: Link, confidence: Confidence) -> (Option<f64>, Option<f64>) {
        let sums = &self.sums[place];
        let (low, high) = match metrics {
            [Metric::Stat(before, Stat::Percentile(percent)), Metric::Stat(after, _)] => {
                self.of_percentiles(place, [before, after], percent, confidence)
            }
            [Metric::Stat(before, _), Metric::Stat(after, _)] => {
                self.of_means(sums, [before, after], confidence).unzip()
            }
            [Metric::Rate(before), Metric::Rate(after)] => self.of_rates(sums, [before, after], confidence).unzip(),
            _ => sums.of_shares().and_then(|change| change.interval(confidence)).unzip(),
        };
        let most = if metrics[0].is_share() { 1.0 } else { f64::INFINITY };
        (low.map(|low| low.max(-most)), high.map(|high| high.min(most)))
    }

    fn of_percentiles(
        &self,
        place: usize,
        series: [Series; 2],
        percent: Percent,
        confidence: Confidence,
    ) -> (Option<f64>, Option<f64>) {
        let [before, after] = [0, 1].map(|side| self.side(side).distribution(series[side]));
        let (values, sample) = &self.kept[place];
        let shift =
            sample.get_or_init(|| PairedSample::new(values)).shift_at(percent, !matches!(series[0], Series::Time(..)));
        if (0..2).any(|side| self.side(side).can_vary(series[side])) {
            return shift.interval(before, after, confidence);
        }
        let difference =
            after.percentile(percent).zip(before.percentile(percent)).map(|(after, before)| after - before);
        (difference, difference)
    }

    /// Where few pairs differ, or all differ alike, their spread says nothing about pairs that were not drawn.
    fn of_means(&self, sums: &PairedSums, series: [Series; 2], confidence: Confidence) -> Option<(f64, f64)> {
        let (change, per) = (sums.of_ratios()?, series[0].per() as f64);
        let looks_flat = !change.has_spread() || sums.unequal() < ENOUGH;
        let step = |side: usize| {
            let (results, values) = (self.side(side), self.side(side).distribution(series[side]));
            // Without a bound on its steps, the span of the values that it did take has to stand in for one.
            let by_span =
                values.min().zip(values.max()).map(|(min, max)| (max - min) * confidence.unseen_share(values.count()));
            results.room_for_a_step(series[side], confidence).or(by_span.filter(|&room| room > 0.0))
        };
        let ((low, high), step) = (change.interval(confidence)?, if looks_flat { step(0)?.max(step(1)?) } else { 0.0 });
        let [[before_down, before_up], [after_down, after_up]] =
            [0, 1].map(|side| self.side(side).room_for_the_unseen(series[side], confidence));
        Some((low / per - step - before_up - after_down, high / per + step + after_up + before_down))
    }

    fn of_rates(&self, sums: &PairedSums, rates: [Rate; 2], confidence: Confidence) -> Option<(f64, f64)> {
        let (change, trials) =
            (sums.of_ratios()?, (0..2).map(|side| self.side(side).rate(rates[side]).trials()).min()?);
        let room = if change.has_spread() && sums.unequal() >= ENOUGH { 0.0 } else { confidence.unseen_share(trials) };
        change.interval(confidence).map(|(low, high)| (low - room, high + room))
    }
}
