//! Finds the loot tables whose weights read what their own events change, as with a pity counter.

use std::cell::LazyCell;
use std::collections::VecDeque;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::{Descriptions, Input, Thing, part_of};
use crate::model::*;

/// Some targets, a bit for each. Thousands may share a pool of events, so each walk through it serves many.
type Targets = u128;

/// Whether each target's loot has to be rolled one roll after the other.
pub fn rolls_in_turn(game: &Game) -> IndexVec<TargetId, bool> {
    let descriptions = LazyCell::new(|| Descriptions::of(game));
    let read = |id: TargetId| {
        let slots = Input::Weights(&game.weights[game.targets[id].loot_weights]).slots(&game.layout);
        // The next crew is not picked before all rolls are made.
        slots.map(|slot| part_of(game.layout.quantity(slot))).filter(|it| !it.is_of_the_crew())
    };
    let in_question = game.targets.indices().filter(|&id| read(id).next().and(looted(game, id).next()).is_some());
    let mut in_turn = index_vec![false; game.targets.len()];
    for targets in in_question.collect::<Vec<_>>().chunks(Targets::BITS as usize) {
        let changed = changed_by_the_loot_of(targets, &descriptions);
        for (bit, &id) in targets.iter().enumerate() {
            in_turn[id] = read(id).filter_map(|it| changed.get(&it)).any(|by| by >> bit & 1 == 1);
        }
    }
    in_turn
}

fn looted(game: &Game, id: TargetId) -> impl Iterator<Item = Thing> {
    game.loot_of(id)
        .filter_map(|(_, loot)| if let Prize::Event(id) = loot.prize { Some(Thing::Event(id)) } else { None })
}

fn changed_by_the_loot_of(targets: &[TargetId], descriptions: &Descriptions) -> FxHashMap<Quantity, Targets> {
    let (game, mut run_by) = (descriptions.game, FxHashMap::<Thing, Targets>::default());
    for (bit, &id) in targets.iter().enumerate() {
        looted(game, id).for_each(|event| *run_by.entry(event).or_default() |= 1 << bit);
    }
    let (mut waiting, mut passed_on) = (VecDeque::from_iter(run_by.keys().copied()), FxHashMap::default());
    let mut changed = FxHashMap::<Quantity, Targets>::default();
    while let Some(event) = waiting.pop_front() {
        let (by, it) = (run_by[&event], &descriptions[event]);
        if passed_on.insert(event, by) != Some(by) {
            it.acts()
                .flat_map(|act| act.does.changes(game))
                .for_each(|it| *changed.entry(part_of(it)).or_default() |= by);
            waiting.extend(it.runs().inspect(|&next| *run_by.entry(next).or_default() |= by));
        }
    }
    changed
}
