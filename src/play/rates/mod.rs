//! Rates that read what time itself changes. They are paid as if second by second, in as few steps as keep that to 0.1%.
//!
//! Three kinds of step stand in for many seconds: one in which no rate changes (`steady`), one in which the rates change
//! without a jump (`smooth`), and repeats of a cycle in which they switch back and forth (`cycle`).

mod cycle;
mod smooth;
mod steady;
mod stretch;

use rustc_hash::{FxHashMap, FxHashSet};

use self::cycle::Cycle;
pub(super) use self::stretch::Stretch;
use super::broken::{Played, broken};
use crate::model::*;
use crate::words::whole;

/// A slot that time changes, and that some rate reads.
struct Mover {
    slot: Slot,
    quantity: Quantity,
    /// The place of the amount that moves it. The seconds that have passed come after the incomes.
    amount: usize,
    /// Whether a rate moves along with it, and does not only switch.
    gives_a_slope: bool,
}

/// What is known of the rates before play.
pub(super) struct Rates<'g> {
    game: &'g Game,
    /// The incomes whose rates read a mover, by their places.
    following: Vec<(usize, &'g Formula)>,
    /// All that those read.
    read: Vec<Slot>,
    movers: Vec<Mover>,
}

impl<'g> Rates<'g> {
    /// `None` if time changes no rate.
    pub fn of(game: &'g Game) -> Option<Self> {
        let paid = game.incomes.iter().enumerate().filter(|(_, income)| income.per_hour.fixed() != Some(0.0));
        let paid: FxHashMap<Slot, usize> =
            paid.map(|(place, income)| (income.purse.slot(&game.layout), place)).collect();
        let amount_of = |slot: Slot| match game.layout.quantity(slot) {
            Quantity::RealHours | Quantity::Left(_) => Some(game.incomes.len()),
            _ => paid.get(&slot).copied(),
        };
        let follows = |(place, income): (usize, &'g Income)| match &income.per_hour {
            Value::Formula(formula) if formula.rule.slots().any(|slot| amount_of(slot).is_some()) => {
                Some((place, &**formula))
            }
            _ => None,
        };
        let following: Vec<_> = game.incomes.iter().enumerate().filter_map(follows).collect();
        let (mut read, mut sloped) = (Vec::new(), FxHashSet::default());
        for (_, formula) in &following {
            read.extend(formula.rule.slots());
            formula.rule.tree.visit_slopes(&mut |slot| _ = sloped.insert(slot));
        }
        read.sort_unstable();
        read.dedup();
        let mover = |&slot: &Slot| {
            let (quantity, gives_a_slope) = (game.layout.quantity(slot), sloped.contains(&slot));
            Some(Mover { slot, quantity, amount: amount_of(slot)?, gives_a_slope })
        };
        let movers = read.iter().filter_map(mover).collect();
        (!following.is_empty()).then_some(Self { game, following, read, movers })
    }
}

impl Stretch<'_> {
    /// Lets so many seconds pass, from where [`Self::begin`] left it.
    pub fn run(&mut self, seconds: Seconds) -> Played {
        let (mut left, mut smooth_span, mut cycle) = (seconds, seconds, Cycle::default());
        for _ in 0..limits::STEPS_OF_RATES {
            let is_steady = self.is_steady_for(left);
            if let Some(span) = (!is_steady).then(|| self.smooth_step(smooth_span, left)).flatten() {
                (left, smooth_span) = (left - span, 2 * span);
                cycle.forget();
            } else {
                let span = if is_steady { left } else { self.steady_span(left) };
                if !is_steady {
                    cycle.note_step(self, span);
                }
                self.advance(span);
                (left, smooth_span) = (left - span, 4 * span);
            }
            if left == 0 {
                return Ok(());
            }
            self.read_rates()?;
            left -= cycle.repeat(self, left - 1);
        }
        let cause =
            format!("changes too often to follow, past the limit of {} steps at a time", whole(limits::STEPS_OF_RATES));
        Err(broken(self.plan.following.first().map_or("", |(_, formula)| &formula.rule.key), cause))
    }
}
