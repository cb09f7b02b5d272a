//! The formulas that are worked out for one member after another, and would bury the story.

use rustc_hash::FxHashSet;

use crate::model::*;

/// Members' scores, prices, timers, weights, rates, starting values and measures. The trace tells what comes of them.
pub fn of_members(game: &Game) -> FxHashSet<FormulaId> {
    let is_a_members = |prize: &Prize| prize.member_in(game).is_some();
    let mut values: Vec<&Value> = Vec::new();
    for strategy in game.policies.iter().filter_map(Policy::strategy) {
        values.extend(strategy.raid.iter().flat_map(|line| line.does.scores()));
        values.extend(strategy.spend.iter().filter_map(|line| line.does.choosing()).flat_map(Choosing::scores));
        values.extend(owned(game, strategy.starts.iter_enumerated()));
    }
    let costs = owned(game, game.purchases.iter_enumerated()).map(|purchase| &purchase.cost);
    let costs = costs.chain(owned(game, game.targets.iter_enumerated()).map(|target| &target.cost));
    values.extend(costs.flatten().map(|price| &price.value));
    let timers = owned(game, game.purchases.iter_enumerated()).filter_map(|purchase| purchase.timer.as_ref());
    values.extend(timers.map(|timer| &timer.takes));
    values.extend(owned(game, game.measures.iter_enumerated()).map(|measure| &measure.value));
    values.extend(owned(game, game.incomes.iter().map(|income| (income.purse.slot(&game.layout), &income.per_hour))));
    for target in &game.targets {
        let entries = game.loot_table(target).iter().zip(&game.weights[target.loot_weights].values);
        values.extend(entries.filter(|(loot, _)| is_a_members(&loot.prize)).map(|(_, weight)| weight));
    }
    for one_of in game.events.iter().filter_map(|event| event.one_of.as_ref()) {
        let entries = one_of.prizes.iter().zip(&game.weights[one_of.weights].values);
        values.extend(entries.filter(|(prize, _)| is_a_members(prize)).map(|(_, weight)| weight));
    }
    values.into_iter().filter_map(|value| if let Value::Formula(it) = value { Some(it.id) } else { None }).collect()
}

fn owned<I: Named, T>(game: &Game, all: impl Iterator<Item = (I, T)>) -> impl Iterator<Item = T> {
    all.filter(|(id, _)| id.member_in(game).is_some()).map(|(_, thing)| thing)
}
