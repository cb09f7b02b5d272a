//! What a value comes to at the least and at the most, in any state. A formula that has no bound may be anything.

use crate::model::*;

/// The least that is asked of a resource or a variable.
#[derive(Clone, Copy)]
pub struct Due {
    pub slot: Slot,
    pub amount: f64,
    /// What has to be left.
    pub floor: f64,
    pub is_fixed: bool,
}

pub fn bounds_of(game: &Game, value: &Value) -> Bounds {
    value.bounds(&|slot| game.widest_bounds(slot))
}

pub fn ends_of(game: &Game, range: &RangeValue) -> Bounds {
    range.bounds(&|slot| game.widest_bounds(slot))
}

/// `None` if it may be free.
fn due(game: &Game, slot: Slot, floor: f64, value: &Value) -> Option<Due> {
    let amount = bounds_of(game, value).0;
    (amount > 0.0).then(|| Due { slot, amount, floor, is_fixed: value.fixed().is_some() })
}

pub fn least_cost(game: &Game, cost: &Cost) -> Vec<Due> {
    cost.iter().filter_map(|price| due(game, price.slot, price.floor, &price.value)).collect()
}

pub fn least_amounts(game: &Game, amounts: &[Amount]) -> Vec<Due> {
    amounts.iter().filter_map(|it| due(game, stock_of(game, it.account), 0.0, &it.value)).collect()
}

fn stock_of(game: &Game, account: Account) -> Slot {
    game.layout.slot(Quantity::Stock(account.resource))
}

/// Over all policies.
pub fn starting_bounds(game: &Game, id: VariableId) -> Bounds {
    let starts = game.policies.iter().filter_map(Policy::strategy).map(|it| bounds_of(game, &it.starts[id]));
    let (low, high) = starts.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or(ANYTHING);
    let Variable { min, max, .. } = game.variables[id];
    (low.clamp(min, max), high.clamp(min, max))
}

/// The most of a resource or a variable that a player starts with.
pub fn most_at_first(game: &Game, slot: Slot) -> f64 {
    match game.layout.quantity(slot) {
        Quantity::Stock(id) => game.resources[id].start,
        Quantity::Variable(id) => starting_bounds(game, id).1,
        _ => f64::INFINITY,
    }
}

/// The shortest and the longest raid, in seconds.
pub fn length_of(game: &Game, target: &Target) -> Bounds {
    in_seconds(bounds_of(game, &target.minutes))
}

/// From minutes.
pub fn in_seconds((low, high): Bounds) -> Bounds {
    let seconds = |minutes: f64| seconds_in(minutes.min(limits::MINUTES)) as f64;
    (seconds(low), seconds(high))
}

/// Before any encounter.
pub fn most_rolls(game: &Game, target: &Target, of_slot: &dyn Fn(Slot) -> Bounds) -> f64 {
    let rolls = target.loot_rolls.bounds(of_slot).1 + game.crew.extra_rolls.bounds(of_slot).1;
    game.crew.max_rolls.as_ref().map_or(rolls, |most| rolls.min(most.bounds(of_slot).1)).max(0.0)
}
