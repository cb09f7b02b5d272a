//! Knows when no condition that step 10 waits for can have come true, so that it is skipped after most raids.

use crate::model::{Bounds, Condition, Frame, Game, MilestoneId, Quantity, Rule, Slot, Within};

#[derive(Default)]
pub struct Watch<'g> {
    is_asleep: bool,
    /// Asleep, with no `restless` condition and no news of a milestone.
    is_sound: bool,
    /// While every slot stays inside these, only a `restless` condition can come true.
    quiet: Vec<Within>,
    /// Until it sleeps, all that failed.
    restless: Vec<&'g Rule<Condition>>,
}

impl<'g> Watch<'g> {
    pub fn wake(&mut self) {
        (self.is_asleep, self.is_sound) = (false, false);
        self.restless.clear();
    }

    /// It was just reached.
    pub fn hear_of(&mut self, milestone: MilestoneId, game: &Game) {
        self.is_sound = false;
        if game.is_read(game.layout.slot(Quantity::Reached(milestone))) {
            self.wake();
        }
    }

    /// Notes a condition that has to come true before something is due.
    pub fn failed(&mut self, condition: &'g Rule<Condition>) {
        self.restless.push(condition);
    }

    #[inline(always)]
    pub fn is_quiet(&self, frame: &Frame) -> bool {
        self.is_asleep && self.is_in_bounds(frame) && self.restless.iter().all(|it| it.work_out(frame) == Ok(false))
    }

    /// Whether it is quiet without a condition to work out.
    #[inline(always)]
    pub fn is_sound_asleep(&self, frame: &Frame) -> bool {
        self.is_sound && self.is_in_bounds(frame)
    }

    /// Step 10 is over.
    pub fn settle(&mut self) {
        self.is_sound = self.is_asleep && self.restless.is_empty();
    }

    #[inline(always)]
    fn is_in_bounds(&self, frame: &Frame) -> bool {
        for &Within { slot, low, high } in &self.quiet {
            if frame.slots[slot] < low || frame.slots[slot] > high {
                return false;
            }
        }
        true
    }

    pub(super) fn sleep(&mut self, game: &Game, frame: &Frame) {
        let Self { is_asleep, quiet, restless, .. } = self;
        let roomy = |slot: Slot| -> Bounds {
            let (value, (low, high)) = (frame.slots[slot], game.widest_bounds(slot));
            let is_flag = matches!(game.layout.quantity(slot), Quantity::Reached(_));
            let room = if is_flag { 0.0 } else { 16.0 * value.abs() + 1_024.0 };
            (low.max(value - room), high.min(value + room))
        };
        quiet.clear();
        restless.retain(|condition| {
            let keeps_it_false = |part: &Condition| {
                let Within { slot, low, high } = part.within(&game.layout)?;
                let below = (frame.slots[slot] < low).then(|| (slot, (f64::NEG_INFINITY, low.next_down())));
                below.or((frame.slots[slot] > high).then(|| (slot, (high.next_up(), f64::INFINITY))))
            };
            if let Some((slot, bounds)) = condition.tree.conjuncts().iter().find_map(keeps_it_false) {
                narrow(game, quiet, slot, bounds);
            } else if !condition.tree.possible(&roomy).can_hold {
                condition.slots().for_each(|slot| narrow(game, quiet, slot, roomy(slot)));
            } else {
                return true;
            }
            false
        });
        *is_asleep = true;
    }
}

fn narrow(game: &Game, quiet: &mut Vec<Within>, slot: Slot, (low, high): Bounds) {
    if matches!(game.layout.quantity(slot), Quantity::Reached(_)) {
        // Reaching a milestone that is read wakes the watch anyway.
        return;
    }
    match quiet.binary_search_by_key(&slot, |within| within.slot) {
        Ok(place) => quiet[place] = Within { slot, low: low.max(quiet[place].low), high: high.min(quiet[place].high) },
        Err(place) => quiet.insert(place, Within { slot, low, high }),
    }
}
