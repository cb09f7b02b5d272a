//! Finds the loot tables whose weights read what their own events change, as with a pity counter.

use std::cell::LazyCell;

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::{Description, Descriptions, Input, Thing, part_of};
use crate::model::*;

/// Whether each target's loot has to be rolled one roll after the other.
pub fn rolls_in_turn(game: &Game) -> IndexVec<TargetId, bool> {
    let descriptions = LazyCell::new(|| Descriptions::of(game));
    // The next crew is not picked before all rolls are made.
    let changes = |event: &Description| -> Vec<Quantity> {
        event.acts().flat_map(|act| act.does.changes(game)).filter(|it| !it.is_of_the_crew()).map(part_of).collect()
    };
    let events = game.events.indices().map(Thing::Event);
    let changed_by_any = LazyCell::new(|| FxHashSet::from_iter(events.flat_map(|it| changes(&descriptions[it]))));
    let is_in_turn = |target: &Target| {
        let event = |loot: &Loot| if let Prize::Event(id) = loot.prize { Some(Thing::Event(id)) } else { None };
        let looted: Vec<Thing> = game.loot_table(target).iter().filter_map(event).collect();
        let read = Input::Weights(&game.weights[target.loot_weights]).slots(&game.layout);
        let read = read.map(|slot| part_of(game.layout.quantity(slot)));
        let read: FxHashSet<Quantity> = read.filter(|it| !looted.is_empty() && changed_by_any.contains(it)).collect();
        !read.is_empty() && descriptions.set_off_by(looted).flat_map(changes).any(|it| read.contains(&it))
    };
    game.targets.iter().map(is_in_turn).collect()
}
