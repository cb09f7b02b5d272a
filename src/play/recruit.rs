//! Step 7: a recruit joins.

use super::{Observer, Player};
use crate::model::{Slot, UnitId};
use crate::sample::pick_by_weight;

impl Player<'_> {
    /// Call this once the recruit roll has succeeded, if the roster has room.
    #[inline(never)]
    pub(super) fn recruit(&mut self, observer: &mut impl Observer) {
        let game = self.game;
        let mut stream = self.dice.for_recruit(self.state[Slot::RECRUITS] as u64);
        let pool = game.units.iter_enumerated().filter(|(_, unit)| self.state.is_open(unit.unlock));
        let Some(kind) = pick_by_weight(pool.map(|(kind, unit)| (kind, unit.recruit_weight)), stream.bits()) else {
            return;
        };
        self.roster.join(game, kind, &mut stream);
        self.state[Slot::RECRUITS] += 1;
        self.count_units(kind, 1);
        observer.recruited(&self.roster);
        self.reach(game.units[kind].first, observer);
    }

    pub(super) fn count_units(&mut self, kind: UnitId, change: i64) {
        self.state[Slot::ROSTER] += change;
        self.state[self.game.layout.roster_of(kind)] += change;
    }
}
