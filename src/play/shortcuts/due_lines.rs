//! Answers "which `spend` line may do something?". A line sleeps until one slot reaches a number, before which it surely
//! does nothing.
//!
//! What a line waits for follows from what is owned and unlocked, so a milestone that can change that wakes them all.

use index_vec::{IndexVec, index_vec};

use super::for_sale::ForSale;
use super::offers::MANY_OFFERS;
use crate::model::description::Thing;
use crate::model::*;
use crate::play::state::{State, Timed};

#[derive(Clone, Copy, PartialEq)]
struct Alarm {
    slot: Slot,
    at: f64,
    /// Whether it can only stay as it is until a milestone is reached.
    is_final: bool,
}

const ANY_SLOT: Slot = Slot::from_raw_unchecked(0);
const AWAKE: Alarm = Alarm { slot: ANY_SLOT, at: f64::NEG_INFINITY, is_final: false };
const ALWAYS: Alarm = Alarm { is_final: true, ..AWAKE };
const NEVER: Alarm = Alarm { at: f64::INFINITY, ..ALWAYS };

/// What is known of one `spend` list before play.
pub struct SpendList {
    /// By the places of the lines.
    pub for_sale: Vec<Vec<ForSale>>,
    /// The milestones that can change what a line waits for.
    wakers: IndexVec<MilestoneId, bool>,
    /// The alarm that each line starts with.
    at_first: Alarm,
}

impl SpendList {
    pub fn of(game: &Game, lines: &[Line<Action>], is_on: bool) -> Self {
        let (for_sale, mut wakers) = (ForSale::on_each_of(game, lines), index_vec![false; game.milestones.len()]);
        let read = lines.iter().flat_map(|line| &line.condition).flat_map(Rule::slots);
        let read = read
            .filter_map(|slot| if let Quantity::Reached(id) = game.layout.quantity(slot) { Some(id) } else { None });
        read.chain(for_sale.iter().flatten().flat_map(ForSale::milestones)).for_each(|id| wakers[id] = true);
        Self { for_sale, wakers, at_first: if is_on { AWAKE } else { ALWAYS } }
    }
}

#[derive(Default)]
pub struct DueLines<'g> {
    list: Option<&'g SpendList>,
    /// Each line's place and alarm, in their order, without those that were found never to wake.
    sleepers: Vec<(usize, Alarm)>,
    /// Among those, the one that was given out last.
    latest: usize,
    /// How many of the milestones that were reached it knows of.
    heard_of: usize,
}

impl<'g> DueLines<'g> {
    pub fn start(&mut self, list: &'g SpendList) {
        (self.list, self.heard_of) = (Some(list), 0);
        self.wake(list);
    }

    fn wake(&mut self, list: &SpendList) {
        self.sleepers.clear();
        self.sleepers.extend((0..list.for_sale.len()).map(|place| (place, list.at_first)));
    }

    /// Returns whether that woke them all.
    fn hear_of_milestones(&mut self, state: &State) -> bool {
        let news = &state.reached()[std::mem::replace(&mut self.heard_of, state.reached().len())..];
        let list = self.list.filter(|list| news.iter().any(|&id| list.wakers[id]));
        list.inspect(|list| self.wake(list)).is_some()
    }

    /// The place of the first line that may do something.
    #[inline]
    pub fn first(&mut self, state: &State) -> Option<usize> {
        if self.heard_of < state.reached().len() {
            self.hear_of_milestones(state);
        }
        self.ringing_from(0, state)
    }

    /// The same among the lines below the one that was given out last, which has been taken.
    #[inline(always)]
    pub fn next(&mut self, lines: &[Line<Action>], state: &State) -> Option<usize> {
        let is_settled = self.heard_of == state.reached().len() && self.sleepers[self.latest].1.is_final;
        let from = if is_settled { self.latest + 1 } else { self.set_alarm(lines, state)? };
        self.ringing_from(from, state)
    }

    /// Returns where the lines below it now start among the sleepers.
    fn set_alarm(&mut self, lines: &[Line<Action>], state: &State) -> Option<usize> {
        let (list, (place, _)) = (self.list?, self.sleepers[self.latest]);
        let own = if self.hear_of_milestones(state) { place } else { self.latest };
        let alarm = &mut self.sleepers[own].1;
        if !alarm.is_final {
            *alarm = alarm_for(&lines[place], &list.for_sale[place], state);
        }
        if *alarm == NEVER {
            self.sleepers.remove(own);
            return Some(own);
        }
        Some(own + 1)
    }

    #[inline]
    fn ringing_from(&mut self, from: usize, state: &State) -> Option<usize> {
        self.latest = from + self.sleepers[from..].iter().position(|(_, alarm)| state[alarm.slot] >= alarm.at)?;
        Some(self.sleepers[self.latest].0)
    }
}

fn alarm_for(line: &Line<Action>, for_sale: &[ForSale], state: &State) -> Alarm {
    let conjuncts = line.condition.iter().flat_map(|rule| rule.tree.conjuncts());
    let mut flags = conjuncts.map_while(|part| if let Condition::Flag(slot) = part { Some(*slot) } else { None });
    if flags.any(|slot| state[slot] == 0.0) {
        return NEVER;
    }
    if line.does.purchases().len() >= MANY_OFFERS {
        return ALWAYS;
    }
    let of_thing = |it: &ForSale| {
        if let Thing::Exchange(exchange) = it.thing {
            return of_period(Timed::Exchange(exchange), state);
        }
        let Some(cost) = it.next_cost(state).filter(|_| state.is_open(it.unlock)) else { return NEVER };
        // Saving holds up the rest of the list even while it buys nothing.
        let waits = if line.does.saves() { AWAKE } else { of_cost(cost, it, state) };
        Alarm { is_final: waits.is_final && !it.can_sell_out(), ..waits }
    };
    for_sale.iter().map(of_thing).fold(NEVER, sooner)
}

/// In whole minutes, so it may be a little early.
fn of_period(timed: Timed, state: &State) -> Alarm {
    let slot = state.game.layout.slot(Quantity::Minutes);
    state.agenda.next_time_of(timed).map_or(ALWAYS, |time| Alarm { slot, at: (time / 60) as f64, is_final: false })
}

/// By a price that cannot be paid now, and holds still.
fn of_cost(cost: &Cost, it: &ForSale, state: &State) -> Alarm {
    let mut alarm = ALWAYS;
    for price in cost.iter().filter(|price| matches!(price.purse, Purse::Stock(_)) && it.holds_still(price)) {
        match state.value(&price.value) {
            Ok(at) if state[price.slot] < at => return Alarm { slot: price.slot, at, is_final: false },
            Ok(_) => alarm = AWAKE,
            Err(_) => {}
        }
    }
    alarm
}

fn sooner(first: Alarm, second: Alarm) -> Alarm {
    match [first, second] {
        [NEVER, other] | [other, NEVER] => other,
        _ if first.slot == second.slot => {
            Alarm { at: first.at.min(second.at), is_final: first.is_final && second.is_final, ..first }
        }
        _ => AWAKE,
    }
}
