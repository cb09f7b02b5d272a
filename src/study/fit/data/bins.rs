//! Cuts a column into bins. Each bin's statistic is the share who end in it, of those who were seen to get as far as its start.
//!
//! So a player whose watch ended counts for as long as it lasted, and a column's statistics are all but independent.

/// What one playthrough, or some alike players, showed in one column.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// Infinite if there was none.
    pub value: f64,
    /// Without a value: how far along the column it is known that there was none.
    pub until: f64,
    /// 0 if it was not recorded.
    pub weight: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratio {
    pub sum: f64,
    pub trials: f64,
}

/// A sight's last statistic, and what it adds there. To those before, it adds only its trials.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub statistic: usize,
    pub adds: Ratio,
}

impl Ratio {
    /// Not a number without any trial.
    pub fn value(self) -> f64 {
        self.sum / self.trials
    }

    pub fn add(&mut self, more: Self) {
        self.sum += more.sum;
        self.trials += more.trials;
    }
}

/// A bin ends at its edge, and takes it in. Without edges there is one statistic, which is a mean.
pub fn mark(edges: &[f64], Sight { value, until, weight }: Sight) -> Mark {
    let Some(last) = edges.len().checked_sub(1) else {
        return Mark { statistic: 0, adds: Ratio { sum: value, trials: weight } };
    };
    let bin = edges.partition_point(|&edge| edge < if value.is_finite() { value } else { until });
    let sum = if value.is_finite() && bin <= last { weight } else { 0.0 };
    Mark { statistic: bin.min(last), adds: Ratio { sum, trials: weight } }
}

/// Fills one column's statistics, which have to be empty.
pub fn gather(marks: impl Iterator<Item = Mark>, statistics: &mut [Ratio]) {
    marks.for_each(|mark| statistics[mark.statistic].add(mark.adds));
    (1..statistics.len()).rev().for_each(|statistic| statistics[statistic - 1].trials += statistics[statistic].trials);
}

pub fn read(edges: &[f64], sights: impl Iterator<Item = Sight>) -> Vec<Ratio> {
    let mut statistics = vec![Ratio::default(); edges.len().max(1)];
    gather(sights.map(|sight| mark(edges, sight)), &mut statistics);
    statistics
}

/// Each different value of sorted sights, with its players.
fn counts(sights: &[Sight]) -> Vec<(f64, f64)> {
    let runs = sights.chunk_by(|a, b| a.value == b.value).filter(|run| run[0].value.is_finite());
    runs.map(|run| (run[0].value, run.iter().map(|sight| sight.weight).sum())).collect()
}

/// The value that this share of those with one do not pass, in sorted sights.
pub fn place_of(share: f64, sights: &[Sight]) -> Option<f64> {
    let with_a_value = || sights.iter().filter(|sight| sight.value.is_finite() && sight.weight > 0.0);
    let mut left = share * with_a_value().map(|sight| sight.weight).sum::<f64>();
    let reaches = |sight: &&Sight| {
        left -= sight.weight;
        left <= 1e-9
    };
    with_a_value().find(reaches).map(|sight| sight.value)
}

pub fn is_whole(sights: &[Sight]) -> bool {
    sights.iter().all(|sight| sight.value.is_infinite() || sight.value.fract() == 0.0)
}

/// What its last digit is worth: 0.01 for 0.25, and 1 for any whole number.
pub fn last_digit(number: f64) -> f64 {
    let is_multiple = |unit: &f64| (number / unit - (number / unit).round()).abs() < 1e-6;
    (0..9).map(|decimals| libm::exp10(-f64::from(decimals))).find(is_multiple).unwrap_or(1e-9)
}

/// Edges between the values of sorted sights, for bins with about equally many players. They are 5 for 30 players,
/// and 29 for 3,000. A value that many share gets a bin of its own.
pub fn edges(sights: &[Sight], most_bins: usize, may_have_no_value: bool) -> Vec<f64> {
    let counts = counts(sights);
    let all: f64 = counts.iter().map(|&(_, count)| count).sum();
    let bins = (1.4 * libm::pow(all, 0.38)).round().clamp(1.0, most_bins as f64);
    let full = all / bins;
    // Tails and jumps tell the most, so they get smaller bins if there is room.
    let has_room = bins + 4.0 <= most_bins as f64;
    let [smallest, many] = if has_room { [all / 250.0, full / 2.0].map(|it| it.max(6.0).min(full)) } else { [full; 2] };
    let half_a_digit =
        |value: f64| counts.iter().take(100).map(|it| last_digit(it.0)).fold(last_digit(value), f64::min) / 2.0;
    // Where the values pile up at an end, the model must not go past it.
    let wall = |end: Option<&(f64, f64)>| end.filter(|&&(_, count)| count >= full.max(2.0)).map(|&(value, _)| value);
    let mut edges = Vec::from_iter(wall(counts.first()).filter(|&least| least != 0.0).map(|it| it - half_a_digit(it)));
    let (mut in_bin, mut passed) = (0.0, 0.0);
    for &[(value, count), (next, next_count)] in counts.array_windows() {
        let wanted = f64::min(passed - in_bin, (all - passed + in_bin) / 3.0).clamp(smallest, full);
        (in_bin, passed) = (in_bin + count, passed + count);
        if (in_bin >= wanted || in_bin >= 3.0 && next_count >= many) && all - passed >= smallest / 2.0 {
            edges.push(value.midpoint(next));
            in_bin = 0.0;
        }
    }
    edges.extend(wall(counts.last()).map(|greatest| greatest + half_a_digit(greatest)));
    if may_have_no_value {
        edges.push(f64::MAX);
    } else if edges.is_empty() {
        edges.extend(place_of(0.5, sights).map(|middle| middle + half_a_digit(middle)));
    }
    edges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_whose_watch_ended_counts_for_as_long_as_it_lasted() {
        let sight = |(value, until, weight)| Sight { value, until, weight };
        let none = f64::INFINITY;
        let sights = [(1.0, 3.0, 2.0), (2.0, 2.0, 1.0), (none, 1.0, 4.0), (none, 3.0, 5.0)].map(sight);
        let statistics = read(&[1.5, 2.5, f64::MAX], sights.into_iter());
        assert_eq!(
            Vec::from_iter(statistics.iter().map(|it| (it.sum, it.trials))),
            [(2.0, 12.0), (1.0, 6.0), (0.0, 5.0)]
        );
    }
}
