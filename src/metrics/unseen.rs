//! Makes room in intervals for what a sample has not seen, or has seen too seldom.
//!
//! Student's t knows only the values that were drawn. Replays with rigged dice know what else luck can bring, and a map of
//! the game knows what can vary at all.

use super::Results;
use super::influence::Step;
use crate::batch::FarResult;
use crate::model::*;
use crate::stats::{Confidence, Distribution, Estimate};

/// Within this many standard deviations, the sample's own extremes are what Student's t expects.
const EXPECTED_SPREAD: f64 = 3.0;
/// A few replays size a far result, and may have met its smaller cases.
const CHANCE_LEEWAY: f64 = 2.0;

/// A far result on which a mean hangs.
#[derive(Clone, Copy)]
pub struct Weighty<'a> {
    pub result: &'a FarResult,
    /// How far it could move the mean.
    pub weight: f64,
}

/// The share of a distribution's values that are like this result, were it never drawn.
fn share_of(result: &FarResult, values: Distribution, playthroughs: u64, confidence: Confidence) -> f64 {
    (CHANCE_LEEWAY * result.chance * playthroughs as f64 / values.count() as f64)
        .min(confidence.unseen_share(values.count()))
}

impl Results {
    /// False only if no luck can reach it.
    pub fn can_vary(&self, series: Series) -> bool {
        self.variation.can_vary.contains(&series.tallied())
    }

    /// The most that unseen results can add to a mean of `size`. Together they are no more common than one of them could be.
    fn unseen_sum(&self, series: Series, confidence: Confidence, size: impl Fn(f64) -> f64) -> f64 {
        let values = self.distribution(series);
        let sized = self.unseen(Metric::Stat(series, Stat::Mean)).map(|result| (size(result.value), result));
        let mut largest_first: Vec<_> = sized.filter(|&(size, _)| size > 0.0).collect();
        largest_first.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut left, mut sum) = (confidence.unseen_share(values.count()), 0.0);
        for (size, result) in largest_first {
            let share = share_of(result, values, self.playthroughs(), confidence).min(left);
            (left, sum) = (left - share, sum + share * size);
        }
        sum
    }

    /// The far results that lie outside all that the sample holds.
    pub fn unseen(&self, metric: Metric) -> impl Iterator<Item = &FarResult> {
        let (least, most) = match metric {
            Metric::Stat(series, _) => (self.distribution(series).min(), self.distribution(series).max()),
            Metric::Share(_) | Metric::Rate(_) => match self.value(metric) {
                same @ Some(0.0 | 1.0) => (same, same),
                _ => (None, None),
            },
        };
        let is_outside = move |value| least.zip(most).is_some_and(|(least, most)| !(least..=most).contains(&value));
        self.far_luck.of(metric).iter().filter(move |result| is_outside(result.value))
    }

    /// Those of them that count against a bound which one playthrough can break.
    pub fn exceptions(&self, metric: Metric) -> impl Iterator<Item = &FarResult> {
        self.unseen(metric).filter(|result| result.is_an_exception)
    }

    /// How far unseen results could move a mean down and up, beyond what the sample's own extremes could.
    pub fn room_for_the_unseen(&self, series: Series, confidence: Confidence) -> [f64; 2] {
        let values = self.distribution(series);
        let (least, most) = values.min().zip(values.max()).unwrap_or_default();
        [
            self.unseen_sum(series, confidence, |value| least - value),
            self.unseen_sum(series, confidence, |value| value - most),
        ]
    }

    /// For a value that never varied: as many playthroughs as could have gone unseen may each differ by the largest step
    /// that it can take. `None` if nothing bounds that.
    pub fn room_for_a_step(&self, series: Series, confidence: Confidence) -> Option<f64> {
        let step = self.variation.steps.get(&series.tallied()).copied().unwrap_or(Step::ONE);
        let room = step.largest_known * confidence.unseen_share(self.distribution(series).count());
        if self.can_vary(series) { step.is_bounded.then_some(room) } else { Some(0.0) }
    }

    /// With room for the results that are known to be possible, but none for [a step](Self::room_for_a_step).
    pub fn mean_estimate(&self, series: Series, confidence: Confidence) -> Estimate {
        let (seen, values) = (self.mean_as_seen(series, confidence), self.distribution(series));
        let (Some(mean), Some(sd)) = (seen.value, values.sd()) else { return seen };
        // A value that came up a few times may be some times as common as it looks.
        let widening = |end: Option<f64>, extreme: Option<f64>, unseen: f64| {
            let far_out = ((extreme? - mean).abs() - EXPECTED_SPREAD * sd).max(0.0);
            let margin = (end? - mean).abs();
            Some(libm::hypot(margin, far_out * confidence.unseen_share(values.count())) - margin + unseen)
        };
        let [down, up] = self.room_for_the_unseen(series, confidence);
        seen.widened(widening(seen.low, values.min(), down), widening(seen.high, values.max(), up))
    }

    pub fn sd_estimate(&self, series: Series, confidence: Confidence) -> Estimate {
        let values = self.distribution(series);
        // One player's raids are not independent, so loot counts as one value for each playthrough.
        let seen = values.sd_estimate(values.count().min(self.playthroughs()), confidence);
        let mean = values.mean().unwrap_or(0.0);
        let unseen = self.unseen_sum(series, confidence, |value| (value - mean).powi(2));
        Estimate { high: seen.high.map(|high| libm::hypot(high, unseen.sqrt())).filter(|it| it.is_finite()), ..seen }
    }

    /// The far results that the sample holds too few of for their part in a mean to be known, the weightiest first.
    pub fn weighty(&self, series: Series) -> Vec<Weighty<'_>> {
        self.weighty_among(self.far_luck.of(Metric::Stat(series, Stat::Mean)), series)
    }

    pub fn weighty_among<'a>(&self, results: &'a [FarResult], series: Series) -> Vec<Weighty<'a>> {
        if results.is_empty() {
            return Vec::new();
        }
        let seen = self.mean_as_seen(series, Confidence::REPORTS);
        let Some((mean, high)) = seen.value.zip(seen.high) else { return Vec::new() };
        let weighed = results.iter().map(|result| {
            let share = share_of(result, self.distribution(series), self.playthroughs(), Confidence::REPORTS);
            Weighty { result, weight: share * (result.value - mean).abs() }
        });
        // One that came up more than a dozen times has made the margin wide enough by itself.
        let (margin, unseen_share) = (high - mean, Confidence::REPORTS.unseen_share(self.distribution(series).count()));
        let is_seldom_seen = |it: &Weighty| unseen_share * (it.result.value - mean).abs() > margin / 2.0;
        let mut weighty: Vec<_> = weighed.filter(|it| is_seldom_seen(it) && it.weight > margin / 10.0).collect();
        weighty.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        weighty
    }
}
