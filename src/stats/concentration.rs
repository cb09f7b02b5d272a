//! How much of a total comes from a few, as revenue does.

use super::{Confidence, Distribution, Estimate, wilson};

impl Distribution<'_> {
    fn count_above_zero(self) -> u64 {
        self.count() - self.at_most(0.0)
    }

    pub fn share_above_zero(self, confidence: Confidence) -> Estimate {
        let (above, n) = (self.count_above_zero(), self.count());
        if n == 0 {
            Estimate::default()
        } else {
            Estimate::between(above as f64 / n as f64, wilson(above, n, confidence), n)
        }
    }

    pub fn mean_above_zero(self) -> Option<f64> {
        let above = Some(self.count_above_zero() as f64).filter(|&above| above > 0.0)?;
        if self.min()? >= 0.0 {
            return Some(self.mean()? * (self.count() as f64 / above));
        }
        Some(self.counts().map(|(value, count)| value.max(0.0) * (count as f64 / above)).sum())
    }

    /// The part of the total that this share of the values makes up, the greatest first. Below zero a total has no parts.
    pub fn part_of_the_top(self, share: f64) -> Option<f64> {
        let greatest = self.max().filter(|&max| max > 0.0 && self.min() >= Some(0.0))?;
        let (mut to_skip, mut top, mut total) = ((1.0 - share) * self.count() as f64, 0.0, 0.0);
        for (value, count) in self.counts() {
            // The total itself may be too large to hold.
            let (size, skipped) = (value / greatest, to_skip.min(count as f64));
            to_skip -= skipped;
            top += size * (count as f64 - skipped);
            total += size * count as f64;
        }
        (total > 0.0).then(|| top / total)
    }
}

#[cfg(test)]
mod tests {
    use crate::stats::{Confidence, RealHistogram};

    fn summed_up(values: impl IntoIterator<Item = f64>) -> [Option<f64>; 4] {
        let mut histogram = RealHistogram::default();
        values.into_iter().for_each(|value| histogram.add(value));
        let sorted = histogram.sorted();
        let values = sorted.per(1);
        let [few, more] = [0.01, 0.1].map(|share| values.part_of_the_top(share));
        [values.share_above_zero(Confidence::REPORTS).value, values.mean_above_zero(), few, more]
            .map(|it| it.map(|it| (it * 1e6).round() / 1e6))
    }

    #[test]
    fn the_top_may_end_within_a_value() {
        // Of 50 players, 1% is half of the one who paid 110, and 10% are that one and four who paid 10.
        let paid = [0.0; 40].into_iter().chain([10.0; 9]).chain([110.0]);
        assert_eq!(summed_up(paid), [0.2, 20.0, 55.0 / 200.0, 150.0 / 200.0].map(Some));
    }

    #[test]
    fn nothing_and_losses_have_no_top() {
        assert_eq!(summed_up([]), [None; 4]);
        assert_eq!(summed_up([0.0, 0.0]), [Some(0.0), None, None, None]);
        assert_eq!(summed_up([-9.0, 0.0, 2.0, 4.0]), [Some(0.5), Some(3.0), None, None]);
    }
}
