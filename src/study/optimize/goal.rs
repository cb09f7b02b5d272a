//! What the search is after, and how two candidates are weighed on the same playthroughs.

use crate::model::*;
use crate::play::State;

/// A percentile is judged by the mean of the ranks around it, as many standard errors to either side. That is steadier
/// than one rank, and comes to the same as the sample grows.
const BAND: f64 = 2.5;
const SHARP_BAND: f64 = 0.5;
/// A share of the score below which a difference is only the rounding of floats.
const HAIR: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub metric: Metric,
    pub maximize: bool,
    /// A narrow band sees a gamble that just enough players win, which a wide one blurs with those who lose it.
    pub(super) is_sharp: bool,
    /// Whether a candidate may lose more players than the starting policy, if its gain is worth them.
    pub(super) takes_risks: bool,
}

/// What is kept of one playthrough.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// Its part in the metric.
    sum: f64,
    count: f64,
    /// Higher is better. It leads the search across stretches where the metric does not move.
    hint: f64,
    pub outcome: Outcome,
    pub raids: u64,
}

/// By how much one candidate does better than another.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub gain: f64,
    pub error: f64,
    /// The larger of the two scores, without its sign.
    pub scale: f64,
    /// Whether the metric is the same for both, so that `gain` and `error` are those of the hints.
    pub is_hinted: bool,
}

/// A score, and each playthrough's pull on it, whose spread gives its standard error.
struct Standing {
    score: f64,
    pulls: Vec<f64>,
}

impl Record {
    pub fn has_scored(&self) -> bool {
        self.sum != 0.0
    }

    /// In the unit that is stored.
    pub fn value(&self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }
}

impl Goal {
    pub fn new(metric: Metric, maximize: bool) -> Self {
        Self { metric, maximize, is_sharp: false, takes_risks: false }
    }

    /// Turns the metric so that more is better.
    pub fn sign(self) -> f64 {
        if self.maximize { 1.0 } else { -1.0 }
    }

    /// The milestone that the metric is about, and whether reaching it sooner is better.
    pub fn milestone(self) -> Option<(MilestoneId, Clock, bool)> {
        match self.metric {
            Metric::Stat(Series::Time(id, clock) | Series::ReachedTime(id, clock), _) => {
                Some((id, clock, !self.maximize))
            }
            Metric::Share(Fact::ReachedBy(id, clock, _)) => Some((id, clock, self.maximize)),
            Metric::Share(Fact::Reached(id)) => Some((id, Clock::Minutes, self.maximize)),
            _ => None,
        }
    }

    /// Whether losing players could improve the metric. If not, it counts them against a policy already.
    pub fn is_guarded(self) -> bool {
        match self.metric {
            Metric::Stat(Series::Time(..), Stat::Percentile(_)) => self.maximize,
            Metric::Share(_) => !self.maximize,
            Metric::Stat(..) | Metric::Rate(_) => true,
        }
    }

    /// What a player needs in order to have a value.
    pub fn needs(self) -> Option<Fact> {
        if let Metric::Stat(series, _) = self.metric { series.needs() } else { None }
    }

    pub fn record(self, end: &State) -> Record {
        let (sum, count) = end.part_in(self.metric);
        let hint = match (self.milestone(), self.metric) {
            (Some((id, clock, is_wanted)), _) => {
                let on_the_way = || end.times.iter().flatten().count() as f64 / end.times.len() as f64;
                let soon = end.times[id].map_or_else(on_the_way, |at| 2.0 - libm::log1p(at.on(clock) as f64) / 50.0);
                if is_wanted { soon } else { -soon }
            }
            (None, Metric::Stat(_, Stat::Percentile(_))) => self.sign() * libm::asinh(sum.number()),
            (None, _) => 0.0,
        };
        Record { sum: sum.number(), count: count as f64, hint, outcome: end.outcome, raids: end.now().raids }
    }

    /// Of `rival` over `incumbent`, on as many playthroughs as both have.
    pub fn edge(self, incumbent: &[Record], rival: &[Record]) -> Edge {
        let n = incumbent.len().min(rival.len());
        let sides = [&incumbent[..n], &rival[..n]];
        let never = self.never(sides.into_iter().flatten());
        let (gain, error, scale) = match sides.map(|records| self.standing(records, never)) {
            [Some(old), Some(new)] => {
                let error = standard_error(new.pulls.iter().zip(&old.pulls).map(|(new, old)| new - old));
                (self.sign() * (new.score - old.score), error, old.score.abs().max(new.score.abs()))
            }
            [None, Some(_)] => (f64::INFINITY, 0.0, 0.0),
            [Some(_), None] => (f64::NEG_INFINITY, 0.0, 0.0),
            [None, None] => (0.0, 0.0, 0.0),
        };
        if gain.abs().max(error) > HAIR * scale {
            // One more pair that differs, since few that do say little about how many would.
            let floor = if matches!(self.metric, Metric::Share(_)) { 1.0 / n as f64 } else { 0.0 };
            return Edge { gain, error: libm::hypot(error, floor), scale, is_hinted: false };
        }
        let hints = sides[1].iter().zip(sides[0]).map(|(new, old)| new.hint - old.hint);
        Edge { gain: hints.clone().sum::<f64>() / n as f64, error: standard_error(hints), scale, is_hinted: true }
    }

    /// The spread of one playthrough, as a share of the score.
    pub fn noise(self, records: &[Record]) -> Option<f64> {
        let Standing { score, pulls } = self.standing(records, self.never(records.iter()))?;
        Some(standard_error(pulls.iter().copied()) * (pulls.len() as f64).sqrt() / score.abs())
            .filter(|it| !it.is_nan())
    }

    /// What the search goes by, in the unit that is stored.
    pub fn score(self, records: &[Record]) -> Option<f64> {
        self.standing(records, self.never(records.iter())).map(|standing| standing.score)
    }

    /// The metric as a run would report it.
    pub fn value(self, records: &[Record]) -> Option<f64> {
        let Metric::Stat(series, stat) = self.metric else { return self.score(records) };
        let Stat::Percentile(percent) = stat else { return Some(self.score(records)? / series.per() as f64) };
        let mut sorted: Vec<f64> = records.iter().filter_map(Record::value).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let among = if matches!(series, Series::Time(..)) { records.len() } else { sorted.len() };
        let place = ((among as f64 * percent.share()).ceil() as usize).saturating_sub(1);
        Some(sorted.get(place)? / series.per() as f64)
    }

    /// Stands for the time of a player who never got there. It is worse than any other.
    fn never<'a>(self, records: impl Iterator<Item = &'a Record>) -> f64 {
        if self.maximize { 0.0 } else { 1.0 + 2.0 * records.map(|record| record.sum).fold(0.0, f64::max) }
    }

    fn standing(self, records: &[Record], never: f64) -> Option<Standing> {
        let Metric::Stat(series, Stat::Percentile(percent)) = self.metric else {
            let (sum, count) = records.iter().fold((0.0, 0.0), |(sum, count), it| (sum + it.sum, count + it.count));
            let (score, each) = (sum / count, count / records.len() as f64);
            let pulls = records.iter().map(|record| (record.sum - score * record.count) / each);
            return (count > 0.0).then(|| Standing { score, pulls: pulls.collect() });
        };
        let missing = matches!(series, Series::Time(..)).then_some(never);
        let value = |record: &Record| (record.count > 0.0).then_some(record.sum).or(missing);
        let mut sorted: Vec<f64> = records.iter().filter_map(value).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let (n, share) = (sorted.len() as f64, percent.share());
        let reach = if self.is_sharp { SHARP_BAND } else { BAND } * (n * share * (1.0 - share)).sqrt();
        let band = &sorted[(n * share - reach) as usize..((n * share + reach).ceil() as usize).min(sorted.len())];
        let (least, greatest) = (*band.first()?, *band.last()?);
        let score = band.iter().sum::<f64>() / band.len() as f64;
        let weight = records.len() as f64 / band.len() as f64;
        let pull = |record| value(record).map_or(0.0, |value| (value.clamp(least, greatest) - score) * weight);
        Some(Standing { score, pulls: records.iter().map(pull).collect() })
    }
}

/// Of the mean.
fn standard_error(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let (n, largest) = (values.len() as f64, values.clone().fold(f64::MIN_POSITIVE, |most, it| it.abs().max(most)));
    // Measures may be too large to square.
    let scaled = values.map(|value| value / largest);
    let mean = scaled.clone().sum::<f64>() / n;
    largest * (scaled.map(|value| (value - mean) * (value - mean)).sum::<f64>() / (n * (n - 1.0)).max(1.0)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(values: impl IntoIterator<Item = Option<f64>>) -> Vec<Record> {
        let record = |time: Option<f64>| Record {
            sum: time.unwrap_or(0.0),
            count: f64::from(time.is_some()),
            hint: 0.0,
            outcome: if time.is_some() { Outcome::Finished } else { Outcome::Stuck },
            raids: 0,
        };
        values.into_iter().map(record).collect()
    }

    #[test]
    fn losing_the_slow_half_improves_a_mean_and_counts_as_a_loss() {
        let goal = Goal::new(Metric::Stat(Series::Time(0.into(), Clock::Raids), Stat::Mean), false);
        let all = times((0..100).map(|index| Some(f64::from(10 + index % 2 * 20))));
        let half = times((0..100).map(|index| (index % 2 == 0).then_some(10.0)));
        assert_eq!((goal.edge(&all, &half).gain, goal.losses(&all, &half, 1.0)), (10.0, 0.5));
    }

    #[test]
    fn where_risks_are_taken_lost_players_cost_three_times_their_share_and_what_their_absence_gains() {
        let goal = Goal::new(Metric::Stat(Series::Time(0.into(), Clock::Raids), Stat::Mean), false).taking_risks();
        // The mean is 20, and 10 without the slowest tenth.
        let start = times((0..100).map(|index| Some(if index < 10 { 110.0 } else { 10.0 })));
        let rival = times((0..100).map(|index| (index >= 10).then_some(1.0)));
        let net = goal.net_edge(&start, &start, &rival).gain;
        assert!((net - (19.0 - 3.0 * 0.1 * 20.0 - 10.0)).abs() < 1e-9, "{net}");
    }

    #[test]
    fn a_median_is_not_moved_by_the_slowest_third() {
        let goal = Goal::new(Metric::Stat(Series::Time(0.into(), Clock::Raids), Stat::MEDIAN), false);
        let gamble = times((0..900).map(|index| (index % 3 > 0).then_some(7.0)));
        assert_eq!(goal.edge(&times([Some(10.0); 900]), &gamble).gain, 3.0);
    }
}
