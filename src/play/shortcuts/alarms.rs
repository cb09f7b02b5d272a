//! Lets a `spend` line sleep until one slot reaches a number, before which it surely does nothing.
//!
//! What a line waits for follows from what is owned and unlocked, so every milestone wakes them all.

use std::ops::Range;

use crate::model::*;
use crate::play::State;

#[derive(Clone, Copy, PartialEq)]
struct Alarm {
    slot: Slot,
    at: f64,
    /// Whether it can only stay as it is until a milestone is reached.
    is_final: bool,
}

impl Alarm {
    #[inline(always)]
    fn never_rings(&self) -> bool {
        self.at == NEVER.at
    }
}

const ANY_SLOT: Slot = Slot::from_raw_unchecked(0);
const AWAKE: Alarm = Alarm { slot: ANY_SLOT, at: f64::NEG_INFINITY, is_final: false };
const ALWAYS: Alarm = Alarm { is_final: true, ..AWAKE };
const NEVER: Alarm = Alarm { at: f64::INFINITY, ..ALWAYS };

#[derive(Default)]
pub struct Alarms {
    by_line: Vec<Alarm>,
    /// For a line that never wakes: where the run of such lines that it is part of starts, and at that start where it ends.
    runs: Vec<Range<usize>>,
    are_set: bool,
}

impl Alarms {
    pub fn start(&mut self, strategy: &Strategy, are_set: bool) {
        self.by_line.resize(strategy.spend.len(), AWAKE);
        self.runs.resize(strategy.spend.len(), 0..0);
        self.are_set = are_set;
        self.wake();
    }

    pub fn wake(&mut self) {
        self.by_line.fill(if self.are_set { AWAKE } else { ALWAYS });
    }

    #[inline(always)]
    pub fn first_awake(&self, mut line: usize, state: &State) -> Option<usize> {
        let slots = &state.frame().slots.raw[..];
        loop {
            let alarm = self.by_line.get(line)?;
            if slots[alarm.slot.index()] >= alarm.at {
                return Some(line);
            }
            line = if alarm.never_rings() { self.runs[line].end } else { line + 1 };
        }
    }

    /// After the line was taken.
    #[inline(always)]
    pub fn set(&mut self, place: usize, line: &Line<Action>, state: &State, next_cell: usize) {
        if !self.by_line[place].is_final {
            self.by_line[place] = alarm_for(line, state, next_cell);
            if self.by_line[place].never_rings() {
                let before = place.checked_sub(1).filter(|&before| self.by_line[before].never_rings());
                let start = before.map_or(place, |before| self.runs[before].start);
                (self.runs[place], self.runs[start]) = (start..place + 1, start..place + 1);
            }
        }
    }
}

#[inline(never)]
fn alarm_for(line: &Line<Action>, state: &State, next_cell: usize) -> Alarm {
    let game = state.game;
    if let Some(Condition::Flag(slot)) = line.condition.as_ref().and_then(|rule| rule.tree.conjuncts().first())
        && state[*slot] == 0.0
    {
        return NEVER;
    }
    let of_station = |id: StationId| {
        let tier = game.stations[id].tiers.get(as_count(state[Quantity::Tier(id)]) as usize);
        tier.map_or(NEVER, |tier| of_cost(&tier.cost, state))
    };
    let of_purchase = |&id: &PurchaseId| {
        let Purchase { unlock, limit, cost, .. } = &game.purchases[id];
        let is_gone = !state.is_open(*unlock) || state[Quantity::Count(Deed::Purchase(id))] >= *limit;
        // Saving holds up the rest of the list even while it buys nothing.
        let waits = if matches!(line.does, Action::SaveFor(_)) { AWAKE } else { of_cost(cost, state) };
        if is_gone { NEVER } else { Alarm { is_final: limit.is_infinite() && waits.is_final, ..waits } }
    };
    match &line.does {
        Action::Upgrade(station) => of_station(*station),
        Action::UpgradeCheapest => game.stations.indices().map(of_station).fold(NEVER, sooner),
        Action::BuyCell => {
            let cost = game.grid.as_ref().and_then(|grid| Some(&grid.tiers[grid.cells.get(next_cell)?.tier].cost));
            cost.map_or(NEVER, |cost| of_cost(cost, state))
        }
        Action::Exchange { exchange, .. } => game.exchanges[*exchange].every.map_or(ALWAYS, |period| {
            let opening = state.play_clock - state.play_clock % period + period;
            Alarm { slot: game.layout.slot(Quantity::Minutes), at: (opening / 60) as f64, is_final: false }
        }),
        Action::Buy { .. } | Action::SaveFor(_) => line.does.purchases().iter().map(of_purchase).fold(NEVER, sooner),
    }
}

/// By a fixed price that cannot be paid now.
fn of_cost(cost: &Cost, state: &State) -> Alarm {
    let short = |price: &Price| {
        let at = price.value.fixed().filter(|_| matches!(price.purse, Purse::Stock(_)))?;
        (state[price.slot] < at).then_some(Alarm { slot: price.slot, at, is_final: false })
    };
    let has_a_fixed_price = cost.iter().any(|price| price.value.fixed().is_some());
    cost.iter().find_map(short).unwrap_or(if has_a_fixed_price { AWAKE } else { ALWAYS })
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
