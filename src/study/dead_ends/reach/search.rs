//! Bounds start at the opening state and only widen. Each thing is tried again when something that it needs has.

use std::collections::VecDeque;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::{Ceilings, Reach, Source};
use crate::model::description::{Cue, Description, Descriptions, Input, Thing};
use crate::model::*;

pub struct Search<'a> {
    pub game: &'a Game,
    pub reach: Reach<'a>,
    /// The things that another can run.
    pub called: FxHashSet<Thing>,
    queue: VecDeque<Thing>,
    queued: FxHashSet<Thing>,
    readers: IndexVec<Slot, Vec<Thing>>,
}

impl<'a> Reach<'a> {
    /// For a player who spends only on what `buys` allows.
    pub fn of(descriptions: &Descriptions<'a>, buys: &dyn Fn(Thing) -> bool) -> Self {
        let ceilings = index_vec![f64::INFINITY; descriptions.game.layout.slots().len()];
        Search::from(Self::at_first(ceilings, descriptions.game), descriptions, buys)
    }

    pub fn under(ceilings: Ceilings, descriptions: &Descriptions<'a>) -> Self {
        Search::from(Self::at_first(ceilings, descriptions.game), descriptions, &|_| true)
    }
}

impl<'a> Search<'a> {
    fn from(opening: Reach<'a>, descriptions: &Descriptions, buys: &dyn Fn(Thing) -> bool) -> Reach<'a> {
        let (called, queue, queued) = Default::default();
        let (game, readers) = (opening.game, index_vec![Vec::new(); opening.bounds.len()]);
        let mut search = Self { game, reach: opening, called, queue, queued, readers };
        // Upkeep only takes away, and is due whether or not it can be paid.
        let takes_part =
            |it: &&Description| if let Cue::SpendLine = it.cue { buys(it.thing) } else { it.thing != Thing::Upkeep };
        for it in descriptions.iter().filter(takes_part) {
            // Values are taken at their widest, so what they read does not matter.
            let needs = it.needs(&game.layout).filter(|need| matches!(need, Input::Condition(_) | Input::Quantity(_)));
            for slot in needs.flat_map(|need| need.slots(&game.layout)) {
                if search.readers[slot].last() != Some(&it.thing) {
                    search.readers[slot].push(it.thing);
                }
            }
            search.try_again(it.thing);
        }
        search.open();
        while let Some(thing) = search.queue.pop_front() {
            search.queued.remove(&thing);
            search.take(&descriptions[thing]);
        }
        search.reach
    }

    pub fn try_again(&mut self, thing: Thing) {
        if self.queued.insert(thing) {
            self.queue.push_back(thing);
        }
    }

    fn wake_readers(&mut self, slot: Slot) {
        (0..self.readers[slot].len()).for_each(|place| self.try_again(self.readers[slot][place]));
    }

    pub fn widen(&mut self, slot: Slot, (low, high): Bounds) {
        let before = self.reach.bounds[slot];
        let after = (before.0.min(low), before.1.max(high.min(self.reach.ceilings[slot])));
        if after != before {
            self.reach.bounds[slot] = after;
            self.wake_readers(slot);
        }
    }

    pub fn raise(&mut self, quantity: Quantity, to: f64) {
        self.widen(self.game.layout.slot(quantity), (f64::INFINITY, to));
    }

    pub fn mark(&mut self, milestone: MilestoneId) {
        self.raise(Quantity::Reached(milestone), 1.0);
    }

    /// Whether the ceilings leave room for this to happen once.
    pub fn has_room_for(&self, count: Quantity) -> bool {
        self.reach.ceilings[self.game.layout.slot(count)] >= 1.0
    }

    /// A source lifts the limit on the total that can be paid, even where the most at one time stays the same.
    pub fn note_source(&mut self, slot: Slot, source: Source) {
        if source > self.reach.sources[slot] {
            self.reach.sources[slot] = source;
            self.wake_readers(slot);
        }
    }

    pub fn supply(&mut self, resource: ResourceId, source: Source) {
        self.note_source(self.game.layout.slot(Quantity::Stock(resource)), source);
        self.raise(Quantity::Stock(resource), self.reach.most(Quantity::Cap(resource)));
    }

    pub fn raise_cap(&mut self, resource: ResourceId, to: f64) {
        self.raise(Quantity::Cap(resource), to);
        if self.reach.has_source(self.game.layout.slot(Quantity::Stock(resource))) {
            self.raise(Quantity::Stock(resource), to);
        }
    }
}
