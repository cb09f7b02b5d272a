//! Draws several loot-like rolls at once, from alias tables of their exact joint outcome.
//!
//! A roll picks one of a few kinds by weight, and then an amount from that kind's range. Where all totals fit in a
//! byte, an outcome is a small vector, and the outcomes of a few handfuls add up in one instruction each.

use std::collections::BTreeMap;

use super::{Luck, Range};

pub const KINDS: usize = 8;
/// The total amount of each kind, then the number of rolls that gave each kind.
pub type Totals = [u8; 2 * KINDS];

const LARGEST_HANDFUL: usize = 7;
/// For all sizes of handful together. More would no longer stay in the processor's cache.
const OUTCOMES: usize = 1_024;

#[derive(Clone, Copy, Debug, Default)]
struct Column {
    /// Draws below this keep the column's own outcome, in units of 2^-32 of the column.
    own_share: u32,
    alias: u32,
}

#[derive(Debug)]
pub struct Handfuls {
    /// The most rolls in one handful.
    size: u64,
    /// The most rolls whose totals fit.
    most_rolls: u64,
    /// For each size of handful, its first column and its number of columns.
    tables: [(u32, u32); LARGEST_HANDFUL + 1],
    columns: [Column; OUTCOMES],
    outcomes: [Totals; OUTCOMES],
}

#[inline(always)]
fn sum(a: Totals, b: Totals) -> Totals {
    std::array::from_fn(|lane| a[lane].wrapping_add(b[lane]))
}

impl Handfuls {
    /// `None` unless there are few enough kinds, and small enough amounts, for this to pay.
    pub fn new(kinds: &[(f64, Range)]) -> Option<Box<Self>> {
        let most_rolls = u64::from(u8::MAX) / kinds.iter().map(|(_, range)| range.max().max(1)).max()?;
        let one_roll =
            (kinds.len() <= KINDS && most_rolls >= 2).then(|| one_roll(kinds)).filter(|odds| odds.len() <= 64)?;
        let (tables, columns, outcomes) =
            (Default::default(), [Column::default(); OUTCOMES], [Totals::default(); OUTCOMES]);
        let mut handfuls = Box::new(Self { size: 0, most_rolls: most_rolls.min(48), tables, columns, outcomes });
        let (mut odds, mut used) = (BTreeMap::from([(Totals::default(), 1.0)]), 0);
        for size in 0..=LARGEST_HANDFUL.min(most_rolls as usize) {
            if used + odds.len() > OUTCOMES {
                break;
            }
            handfuls.fill(used, &odds);
            (handfuls.size, handfuls.tables[size]) = (size as u64, (used as u32, odds.len() as u32));
            used += odds.len();
            odds = with_one_more(&odds, &one_roll);
        }
        Some(handfuls).filter(|handfuls| handfuls.size >= 2)
    }

    /// Vose's method: each column is topped up from an outcome that has more than a column's worth.
    fn fill(&mut self, first: usize, odds: &BTreeMap<Totals, f64>) {
        let mut heights: Vec<f64> = odds.values().map(|odds_of_one| odds_of_one * odds.len() as f64).collect();
        for (place, &outcome) in (first..).zip(odds.keys()) {
            (self.outcomes[place], self.columns[place]) = (outcome, Column { own_share: 0, alias: place as u32 });
        }
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
            (0..heights.len()).partition(|&column| heights[column] < 1.0);
        while let Some((column, &giver)) = short.pop().zip(tall.last()) {
            let own_share = (heights[column] * 2_f64.powi(32)).round() as u32;
            self.columns[first + column] = Column { own_share, alias: (first + giver) as u32 };
            heights[giver] -= 1.0 - heights[column];
            if heights[giver] < 1.0 {
                short.extend(tall.pop());
            }
        }
    }

    #[inline(always)]
    pub fn can_draw(&self, rolls: u64) -> bool {
        rolls <= self.most_rolls
    }

    /// The number of handfuls that this many rolls take.
    pub fn needed_for(&self, rolls: u64) -> u64 {
        rolls.div_ceil(self.size)
    }

    /// Takes at least `steady` handfuls, empty ones if need be: a loop of the same length each time is a faster one.
    #[inline(always)]
    pub fn draw(&self, mut rolls: u64, steady: u64, mut luck: Luck) -> Totals {
        let mut totals = Totals::default();
        let mut take = |rolls: &mut u64| {
            let size = self.size.min(*rolls);
            *rolls -= size;
            let (first, count) = self.tables[size as usize % self.tables.len()];
            let scaled = u128::from(luck.bits()) * u128::from(count);
            let place = first + (scaled >> 64) as u32;
            let column = self.columns[place as usize % OUTCOMES];
            let keeps_its_own = ((scaled >> 32) as u32) < column.own_share;
            let place = std::hint::select_unpredictable(keeps_its_own, place, column.alias);
            totals = sum(totals, self.outcomes[place as usize % OUTCOMES]);
        };
        (0..steady).for_each(|_| take(&mut rolls));
        while rolls > 0 {
            take(&mut rolls);
        }
        totals
    }
}

fn one_roll(kinds: &[(f64, Range)]) -> Vec<(Totals, f64)> {
    let total: f64 = kinds.iter().map(|(weight, _)| weight).sum();
    let possible = kinds.iter().enumerate().filter(|(_, (weight, _))| *weight > 0.0);
    let outcomes = possible.flat_map(|(kind, &(weight, range))| {
        (range.min()..=range.max()).map(move |amount| {
            let mut totals = Totals::default();
            (totals[kind], totals[KINDS + kind]) = (amount as u8, 1);
            (totals, weight / total / (range.max() - range.min() + 1) as f64)
        })
    });
    outcomes.collect()
}

fn with_one_more(odds: &BTreeMap<Totals, f64>, one_roll: &[(Totals, f64)]) -> BTreeMap<Totals, f64> {
    let mut next = BTreeMap::new();
    for (&totals, so_far) in odds {
        one_roll.iter().for_each(|&(roll, odds)| *next.entry(sum(totals, roll)).or_default() += so_far * odds);
    }
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance of each outcome, read back from the columns.
    fn odds_in(handfuls: &Handfuls, size: usize) -> BTreeMap<Totals, f64> {
        let ((first, count), mut odds) = (handfuls.tables[size], BTreeMap::new());
        for place in first as usize..(first + count) as usize {
            let Column { own_share, alias } = handfuls.columns[place];
            let own = f64::from(own_share) / 2_f64.powi(32);
            *odds.entry(handfuls.outcomes[place]).or_default() += own / f64::from(count);
            *odds.entry(handfuls.outcomes[alias as usize]).or_default() += (1.0 - own) / f64::from(count);
        }
        odds
    }

    #[test]
    fn the_columns_hold_the_multinomial_odds_to_better_than_32_bits() {
        let dice = Range::new(1, 6).unwrap();
        let handfuls = Handfuls::new(&[(3.0, dice), (0.0, dice), (1.0, Range::ONE)]).unwrap();
        let odds = odds_in(&handfuls, 3);
        let mut two_dice_make_seven = Totals::default();
        (two_dice_make_seven[0], two_dice_make_seven[KINDS]) = (7, 2);
        (two_dice_make_seven[2], two_dice_make_seven[KINDS + 2]) = (1, 1);
        assert!((odds[&two_dice_make_seven] - 3.0 * 0.75 * 0.75 * 0.25 / 6.0).abs() < 2_f64.powi(-32));
        assert!(odds.keys().all(|totals| totals[KINDS + 1] == 0 && totals[KINDS] + totals[KINDS + 2] == 3));
    }

    #[test]
    fn totals_that_would_not_fit_a_byte_are_refused() {
        let handfuls = Handfuls::new(&[(1.0, Range::new(50, 51).unwrap())]).unwrap();
        assert!(handfuls.can_draw(5) && !handfuls.can_draw(6));
        assert!(Handfuls::new(&[(1.0, Range::new(250, 250).unwrap())]).is_none());
        assert!(Handfuls::new(&[(1.0, Range::ONE); KINDS + 1]).is_none());
    }
}
