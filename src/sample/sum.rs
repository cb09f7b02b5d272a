//! Draws the sum of many independent draws at once, from tables of its exact distribution.
//!
//! A count is split into digits of base 32, and each digit has a table for that many draws. So a few dozen draws cost
//! one look-up, and a thousand cost two. Tables are built by convolution when they are first needed, and
//! shared for as long as anything holds them, so a variant of a game builds only those that it changes.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::{OddsTable, Range, Stream};

const BASE: u64 = 32;
const NO_SHORTCUT: u8 = u8::MAX;
/// The widest table worth building. Convolution is quadratic in it.
const MAX_OUTCOMES: u64 = 2_048;

/// By the term's two numbers, and whether it is a coin.
type InUse = FxHashMap<([u64; 2], bool), Weak<SumOf>>;

static IN_USE: LazyLock<Mutex<InUse>> = LazyLock::new(Mutex::default);

#[derive(Debug)]
pub struct SumOf {
    term: Term,
    /// Added to every term.
    least: u64,
    /// Counts below this have a table of their own in `tables`.
    direct: u64,
    /// The largest count, a multiple of `direct`, that has a table.
    largest: u64,
    /// For the counts below `BASE`, then for the multiples of `direct`.
    tables: [OnceLock<Box<OddsTable>>; 2 * BASE as usize],
    /// By count and by a draw's top byte: the sum, where that byte alone settles it.
    shortcuts: [[u8; 256]; BASE as usize],
    /// For the counts that have shortcuts: [`OddsTable::ends`]. They are quicker to reach than a table.
    ends: [Box<[u64]>; BASE as usize],
}

#[derive(Clone, Copy, Debug)]
enum Term {
    Coin { heads: f64, tails: f64 },
    Uniform { spread: u64 },
}

impl Term {
    fn spread(self) -> u64 {
        match self {
            Self::Coin { .. } => 1,
            Self::Uniform { spread } => spread,
        }
    }

    fn odds(self) -> Vec<f64> {
        match self {
            Self::Coin { heads, tails } => vec![tails / (heads + tails), heads / (heads + tails)],
            Self::Uniform { spread } => vec![1.0 / (spread + 1) as f64; spread as usize + 1],
        }
    }
}

impl SumOf {
    /// Counts the heads among tosses of a coin with these weights, at least one above zero.
    pub fn coins(heads: f64, tails: f64) -> Arc<Self> {
        Self::shared(Term::Coin { heads, tails }, 0)
    }

    pub fn range(range: Range) -> Arc<Self> {
        Self::shared(Term::Uniform { spread: range.max() - range.min() }, range.min())
    }

    fn shared(term: Term, least: u64) -> Arc<Self> {
        let key = match term {
            Term::Coin { heads, tails } => ([heads, tails].map(f64::to_bits), true),
            Term::Uniform { spread } => ([least, spread], false),
        };
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let known = in_use().get(&key).and_then(Weak::upgrade);
        known.unwrap_or_else(|| {
            let (sum, mut in_use) = (Arc::new(Self::new(term, least)), in_use());
            // A weak pointer keeps its allocation, so those that nobody holds go before the map grows.
            if in_use.len() == in_use.capacity() {
                in_use.retain(|_, sum| sum.strong_count() > 0);
            }
            in_use.insert(key, Arc::downgrade(&sum));
            sum
        })
    }

    fn new(term: Term, least: u64) -> Self {
        let fitting = MAX_OUTCOMES / term.spread().max(1);
        let direct = fitting.clamp(1, BASE);
        let largest = (fitting / direct).min(BASE - 1) * direct;
        let mut shortcuts = [[NO_SHORTCUT; 256]; BASE as usize];
        shortcuts[0] = [0; 256];
        let small_counts = (1..direct).take_while(|count| count * (least + term.spread()) < NO_SHORTCUT.into());
        let mut ends: [Box<[u64]>; BASE as usize] = Default::default();
        for count in small_counts {
            let table = OddsTable::new(&power(&term.odds(), count));
            (shortcuts[count as usize], ends[count as usize]) =
                (shortcuts_for(&table, count * least), table.ends().into());
        }
        Self { term, least, direct, largest, tables: std::array::from_fn(|_| OnceLock::new()), shortcuts, ends }
    }

    /// The sum of `count` terms, or 2^51 if it is larger than that, so that thousands of sums can be added.
    #[inline]
    pub fn draw(&self, count: u64, bits: u64) -> u64 {
        match self.shortcuts.get(count as usize).map(|sums| sums[(bits >> 56) as usize]) {
            Some(sum) if sum != NO_SHORTCUT => sum.into(),
            _ => self.draw_the_long_way(count, bits),
        }
    }

    #[cold]
    #[inline(never)]
    fn draw_the_long_way(&self, count: u64, bits: u64) -> u64 {
        match self.ends.get(count as usize).filter(|ends| !ends.is_empty()) {
            Some(ends) => count * self.least + ends.partition_point(|&end| end <= bits >> 1) as u64,
            None => self.draw_from_tables(count, bits),
        }
    }

    #[inline(never)]
    fn draw_from_tables(&self, count: u64, bits: u64) -> u64 {
        let above_least = if self.term.spread() == 0 { 0 } else { self.draw_in_parts(count, bits) };
        count.saturating_mul(self.least).saturating_add(above_least).min(1 << 51)
    }

    fn draw_in_parts(&self, count: u64, bits: u64) -> u64 {
        let mut luck = Stream::from(bits);
        if self.largest == 0 {
            let term = |_| super::below(self.term.spread() + 1, luck.bits());
            return (0..count).map(term).fold(0, u64::saturating_add);
        }
        let odd = if count < self.direct { count } else { count % self.direct };
        let mut sum = self.table(odd, odd).draw(bits) as u64;
        let mut left = count - odd;
        while left > 0 {
            let part = left.min(self.largest);
            sum += self.table(BASE + part / self.direct, part).draw(luck.bits()) as u64;
            left -= part;
        }
        sum
    }

    fn table(&self, place: u64, count: u64) -> &OddsTable {
        self.tables[place as usize].get_or_init(|| Box::new(OddsTable::new(&power(&self.term.odds(), count))))
    }
}

fn shortcuts_for(table: &OddsTable, least: u64) -> [u8; 256] {
    std::array::from_fn(|byte| {
        let [first, last] = [0, u64::MAX >> 8].map(|rest| table.draw((byte as u64) << 56 | rest));
        if first == last { first as u8 + least as u8 } else { NO_SHORTCUT }
    })
}

/// The distribution of the sum of `count` terms, by repeated squaring.
fn power(term: &[f64], count: u64) -> Vec<f64> {
    if count == 0 {
        return vec![1.0];
    }
    let half = power(term, count / 2);
    let even = convolve(&half, &half);
    if count.is_multiple_of(2) { even } else { convolve(&even, term) }
}

fn convolve(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut odds = vec![0.0; a.len() + b.len() - 1];
    for (offset, left) in a.iter().enumerate() {
        for (sum, right) in odds[offset..].iter_mut().zip(b) {
            *sum += left * right;
        }
    }
    odds
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, DiscreteCDF};

    use super::*;
    use crate::sample::StreamKey;

    const DRAWS: usize = 40_000;

    fn sorted_draws(sum: &SumOf, count: u64) -> Vec<u64> {
        let mut stream = StreamKey::new(count).stream();
        let mut draws: Vec<u64> = (0..DRAWS).map(|_| sum.draw(count, stream.bits())).collect();
        draws.sort_unstable();
        draws
    }

    #[test]
    fn two_dice_have_the_odds_that_everyone_knows() {
        let odds = power(&Term::Uniform { spread: 5 }.odds(), 2);
        let ways: Vec<f64> = odds.iter().map(|odds| (odds * 36.0).round()).collect();
        assert_eq!(ways, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
    }

    #[test]
    fn coins_follow_the_binomial_distribution_at_every_size() {
        let coins = SumOf::coins(3.0, 7.0);
        for count in [0, 1, 31, 32, 33, 991, 992, 1_000, 5_000] {
            let (draws, exact) = (sorted_draws(&coins, count), Binomial::new(0.3, count).unwrap());
            let gap =
                |heads| (draws.partition_point(|&draw| draw <= heads) as f64 / DRAWS as f64 - exact.cdf(heads)).abs();
            let widest = (0..=count).map(gap).fold(0.0, f64::max);
            // Kolmogorov's bound, which a correct sampler passes 9,999 times in 10,000.
            assert!(widest < 2.23 / (DRAWS as f64).sqrt(), "{count}: {widest}");
        }
    }

    #[test]
    fn ranges_of_any_width_sum_to_the_right_mean_and_variance() {
        for (spread, count) in [(4, 9), (4, 700), (100, 50), (2_000, 3), (1_000_000_000_000, 5)] {
            let draws = sorted_draws(&SumOf::range(Range::new(7, 7 + spread).unwrap()), count);
            let mean = (count * (14 + spread)) as f64 / 2.0;
            let variance = count as f64 * (((spread + 1) as f64).powi(2) - 1.0) / 12.0;
            let moment = |power| draws.iter().map(|&draw| (draw as f64 - mean).powi(power)).sum::<f64>() / DRAWS as f64;
            assert!(moment(1).abs() < 4.0 * (variance / DRAWS as f64).sqrt(), "{spread} {count}");
            assert!((moment(2) / variance - 1.0).abs() < 4.0 * (2.0 / DRAWS as f64).sqrt(), "{spread} {count}");
        }
    }

    #[test]
    fn tables_are_shared_by_equal_terms_and_by_no_others() {
        let range = |min, max| SumOf::range(Range::new(min, max).unwrap());
        let all = || [range(71, 74), range(72, 75), range(71, 75), SumOf::coins(1.5, 3.0), SumOf::coins(3.0, 1.5)];
        let (first, again) = (all(), all());
        for (place, sum) in first.iter().enumerate() {
            assert!(again.iter().enumerate().all(|(other, same)| Arc::ptr_eq(sum, same) == (place == other)));
        }
    }

    #[test]
    fn a_shortcut_gives_what_the_full_table_would() {
        let mut stream = StreamKey::new(1).stream();
        for sum in [SumOf::coins(1.0, 4.0), SumOf::range(Range::new(2, 9).unwrap())] {
            let mut draws = (0..40_000).map(|draw| (draw % 40, stream.bits()));
            assert!(draws.all(|(count, bits)| sum.draw(count, bits) == sum.draw_from_tables(count, bits)));
        }
    }
}
