//! Answers "which of the conditions that step 10 waits for may hold?". One that fails sleeps until a slot leaves the range in
//! which it cannot come true.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use crate::model::*;
use crate::play::awaited::Awaited;
use crate::play::state::State;

/// Each slot on which a condition sleeps is looked at after every raid, which for many takes longer than testing it.
const MOST_SLOTS_TO_WATCH: usize = 32;

/// What is known of the conditions before play.
pub struct Conditions<'g> {
    is_on: bool,
    /// For each that is awaited: all that has to hold, and the ranges that single slots have to be in for that.
    each: Vec<(Vec<&'g Rule<Condition>>, Vec<Within>)>,
}

impl<'g> Conditions<'g> {
    pub fn of(game: &Game, awaited: &[Awaited<'g>], is_on: bool) -> Self {
        let each = awaited.iter().map(|awaited| {
            let parts = awaited.conditions().flat_map(|rule| rule.tree.conjuncts());
            (awaited.conditions().collect(), parts.filter_map(|part| part.within(&game.layout)).collect())
        });
        Self { is_on, each: each.collect() }
    }
}

/// A condition sleeps until a slot passes `at`. The one that is passed first is the greatest.
#[derive(Clone, Copy, PartialEq)]
struct Sleeper {
    /// Negated for a slot that has to rise.
    at: f64,
    place: usize,
    /// Tells this sleep from the condition's earlier ones.
    sleep: u32,
}

impl Eq for Sleeper {}

impl Ord for Sleeper {
    fn cmp(&self, other: &Self) -> Ordering {
        self.at.total_cmp(&other.at)
    }
}

impl PartialOrd for Sleeper {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Default)]
struct Sleepers {
    until_it_falls: BinaryHeap<Sleeper>,
    until_it_rises: BinaryHeap<Sleeper>,
}

impl Sleepers {
    fn quiet_range(&self, slot: Slot) -> Within {
        let first = |heap: &BinaryHeap<Sleeper>| heap.peek().map_or(f64::NEG_INFINITY, |sleeper| sleeper.at);
        Within { slot, low: first(&self.until_it_falls), high: -first(&self.until_it_rises) }
    }
}

pub struct DueConditions<'g> {
    conditions: &'g Conditions<'g>,
    /// The places of those that are neither asleep nor done with, in order, each with how often it has failed since it woke.
    awake: Vec<(usize, u64)>,
    /// How often each has woken.
    sleeps: Vec<u32>,
    sleepers: IndexVec<Slot, Sleepers>,
    /// Of the slots that have sleepers, in order. Milestones are left out, since the state lists those as they are reached.
    quiet: Vec<Within>,
    used_slots: Vec<Slot>,
    heard_of: usize,
}

impl<'g> DueConditions<'g> {
    pub fn new(game: &Game, conditions: &'g Conditions<'g>) -> Self {
        Self {
            conditions,
            awake: Vec::new(),
            sleeps: vec![0; conditions.each.len()],
            sleepers: index_vec![Sleepers::default(); game.layout.slots().len()],
            quiet: Vec::new(),
            used_slots: Vec::new(),
            heard_of: 0,
        }
    }

    pub fn start(&mut self) {
        self.awake.clear();
        self.awake.extend((0..self.conditions.each.len()).map(|place| (place, 0)));
        for slot in self.used_slots.drain(..) {
            self.sleepers[slot].until_it_falls.clear();
            self.sleepers[slot].until_it_rises.clear();
        }
        self.quiet.clear();
        self.heard_of = 0;
    }

    /// False only if none holds.
    #[inline]
    pub fn any_may_hold(&mut self, state: &State) -> bool {
        self.wake(state);
        !self.awake.is_empty() && self.sleep_where_possible(state)
    }

    /// The first place in this range that may hold.
    pub fn first_in(&mut self, places: Range<usize>, state: &State) -> Option<usize> {
        self.wake(state);
        self.next_in(places)
    }

    /// The same, where nothing has changed since the last question.
    pub fn next_in(&self, places: Range<usize>) -> Option<usize> {
        let &(place, _) = self.awake.get(self.awake.partition_point(|&(place, _)| place < places.start))?;
        (place < places.end).then_some(place)
    }

    /// It has held, and is awaited no longer.
    pub fn forget(&mut self, place: usize) {
        self.awake.remove(self.awake.partition_point(|&(other, _)| other < place));
    }

    #[inline]
    fn wake(&mut self, state: &State) {
        let has_left = |&Within { slot, low, high }: &Within| state[slot] < low || state[slot] > high;
        if self.heard_of < state.reached().len() || self.quiet.iter().any(has_left) {
            self.wake_those_passed(state);
        }
    }

    fn wake_those_passed(&mut self, state: &State) {
        let news = &state.reached()[std::mem::replace(&mut self.heard_of, state.reached().len())..];
        let Self { awake, sleeps, sleepers, quiet, .. } = self;
        let mut wake_at = |slot: Slot| {
            let Sleepers { until_it_falls, until_it_rises } = &mut sleepers[slot];
            for (heap, value) in [(until_it_falls, state[slot]), (until_it_rises, -state[slot])] {
                while let Some(&Sleeper { place, sleep, .. }) = heap.peek().filter(|first| value < first.at) {
                    heap.pop();
                    if sleeps[place] == sleep {
                        sleeps[place] = sleep.wrapping_add(1);
                        awake.insert(awake.partition_point(|&(other, _)| other < place), (place, 0));
                    }
                }
            }
            sleepers[slot].quiet_range(slot)
        };
        news.iter().for_each(|&id| _ = wake_at(state.game.layout.slot(Quantity::Reached(id))));
        for range in quiet.iter_mut().filter(|it| state[it.slot] < it.low || state[it.slot] > it.high) {
            *range = wake_at(range.slot);
        }
        quiet.retain(|range| range.low.is_finite() || range.high.is_finite());
    }

    /// Returns whether any of those that stay awake may hold.
    fn sleep_where_possible(&mut self, state: &State) -> bool {
        if !self.conditions.is_on {
            return true;
        }
        let (mut awake, mut may_hold) = (std::mem::take(&mut self.awake), false);
        awake.retain_mut(|(place, failures)| {
            let (rules, ranges) = &self.conditions.each[*place];
            if let Some(&Within { slot, low, high }) =
                ranges.iter().find(|it| !(it.low..=it.high).contains(&state[it.slot]))
            {
                let below = (f64::NEG_INFINITY, low.next_down());
                self.sleep(
                    *place,
                    slot,
                    if state[slot] < low { below } else { (high.next_up(), f64::INFINITY) },
                    state,
                );
                return false;
            }
            let first_not_to_hold =
                rules.iter().map(|rule| (rule, rule.work_out(state.frame()))).find(|it| it.1 != Ok(true));
            let Some((failed, Ok(false))) = first_not_to_hold else {
                may_hold = true;
                return true;
            };
            // Working out bounds is slow, so it is tried less and less often.
            *failures += 1;
            let is_far_off = failures.is_power_of_two()
                && failed.parts.len() <= MOST_SLOTS_TO_WATCH
                && !failed.tree.possible(&|slot| near(slot, state)).can_hold;
            if is_far_off {
                failed.slots().for_each(|slot| self.sleep(*place, slot, near(slot, state), state));
            }
            !is_far_off
        });
        self.awake = awake;
        may_hold
    }

    /// While the slot stays inside these bounds.
    fn sleep(&mut self, place: usize, slot: Slot, (low, high): Bounds, state: &State) {
        let (sleepers, sleep) = (&mut self.sleepers[slot], self.sleeps[place]);
        if sleepers.until_it_falls.is_empty() && sleepers.until_it_rises.is_empty() {
            self.used_slots.push(slot);
        }
        sleepers.until_it_falls.extend(low.is_finite().then_some(Sleeper { at: low, place, sleep }));
        sleepers.until_it_rises.extend(high.is_finite().then_some(Sleeper { at: -high, place, sleep }));
        if !matches!(state.game.layout.quantity(slot), Quantity::Reached(_)) {
            match self.quiet.binary_search_by_key(&slot, |range| range.slot) {
                Ok(at) => self.quiet[at] = sleepers.quiet_range(slot),
                Err(at) => self.quiet.insert(at, sleepers.quiet_range(slot)),
            }
        }
    }
}

/// Wide bounds around a slot's value, which it will take a while to leave.
fn near(slot: Slot, state: &State) -> Bounds {
    let (value, (low, high)) = (state[slot], state.game.widest_bounds(slot));
    let is_a_milestone = matches!(state.game.layout.quantity(slot), Quantity::Reached(_));
    let room = if is_a_milestone { 0.0 } else { 16.0 * value.abs() + 1_024.0 };
    (low.max(value - room), high.min(value + room))
}
