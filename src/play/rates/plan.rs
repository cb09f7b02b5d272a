//! Which rates read what time changes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::*;

/// A slot that time changes, and that some rate reads.
pub(super) struct Mover {
    pub(super) slot: Slot,
    pub(super) quantity: Quantity,
    /// The place of the amount that moves it. The seconds that have passed come after the incomes.
    pub(super) amount: usize,
    /// Whether a rate moves along with it, and does not only switch.
    pub(super) gives_a_slope: bool,
}

/// What is known of the rates before play.
pub(in crate::play) struct Rates<'g> {
    pub(super) game: &'g Game,
    /// The incomes whose rates read a mover, by their places.
    pub(super) following: Vec<(usize, &'g Formula)>,
    /// All that those read.
    pub(super) read: Vec<Slot>,
    pub(super) movers: Vec<Mover>,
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
