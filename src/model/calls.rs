//! Which events run which and change what, by what is written, whatever their odds and conditions.

use rustc_hash::FxHashSet;

use super::*;

pub fn named_in(effects: &Effects) -> impl Iterator<Item = EventId> {
    effects.iter().filter_map(|line| if let Effect::Do(event, _) = line.does { Some(event) } else { None })
}

pub fn among<'g>(prizes: impl Iterator<Item = &'g Prize>) -> impl Iterator<Item = EventId> {
    prizes.filter_map(|prize| if let Prize::Event(event) = prize { Some(*event) } else { None })
}

pub fn run_by(event: &Event) -> impl Iterator<Item = EventId> {
    let picks = among(event.one_of.iter().flat_map(|one_of| &one_of.prizes));
    picks.chain(named_in(&event.then)).chain(named_in(&event.otherwise))
}

/// These events, and all that they run in turn.
pub fn set_off_by(game: &Game, first: impl Iterator<Item = EventId>) -> FxHashSet<EventId> {
    let (mut found, mut open) = (FxHashSet::default(), first.collect::<Vec<_>>());
    while let Some(event) = open.pop() {
        if found.insert(event) {
            open.extend(run_by(&game.events[event]));
        }
    }
    found
}

/// Whether running this event may by itself change the quantity.
fn changes(game: &Game, id: EventId, quantity: Quantity) -> bool {
    let Event { one_of, then, otherwise, first, .. } = &game.events[id];
    let picks = |prize: &Prize| matches!(prize, Prize::Resource(it, _) if quantity == Quantity::Stock(it.resource));
    let does = |line: &Line<Effect>| match line.does {
        Effect::Change(Changed::Variable(id), ..) => quantity == Quantity::Variable(id),
        Effect::Change(Changed::Stock { granted, .. }, ..) => quantity == Quantity::Stock(granted.resource),
        Effect::Change(Changed::Cap(id), ..) => [Quantity::Cap(id), Quantity::Stock(id)].contains(&quantity),
        Effect::Add(_) | Effect::Remove(_) | Effect::RemoveFromCrew(_) | Effect::Injure(..) | Effect::Train { .. } => {
            use Quantity::{Highest, Lowest, Reached, Ready, Roster, RosterOf};
            matches!(line.does, Effect::Add(unit) if quantity == Reached(game.units[unit].first))
                || matches!(quantity, Roster | Ready | RosterOf(_) | Highest(_) | Lowest(_))
        }
        Effect::Do(..) | Effect::Abort | Effect::Quit => false,
    };
    [Quantity::Count(EventOrPurchase::Event(id)), Quantity::Reached(*first)].contains(&quantity)
        || one_of.iter().flat_map(|one_of| &one_of.prizes).any(picks)
        || then.iter().chain(otherwise).any(does)
}

/// Whether a target's loot weights read what the events in that loot change, as with a pity counter.
pub fn rolls_in_turn(game: &Game, target: &Target) -> bool {
    let weights = game.weights[target.loot_weights].values.iter().filter_map(Value::rule);
    let read: FxHashSet<Quantity> = weights.flat_map(Rule::slots).map(|slot| game.layout.quantity(slot)).collect();
    let looted = among(game.loot_table(target).iter().map(|loot| &loot.prize)).filter(|_| !read.is_empty());
    set_off_by(game, looted).into_iter().any(|id| read.iter().any(|&it| changes(game, id, it)))
}
