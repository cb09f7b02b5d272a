//! Lets a `spend` line sleep until one slot reaches a number, before which it surely does nothing.
//!
//! What a line waits for follows from what is owned and unlocked, so a milestone that can change that wakes them all.

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::Trade;
use crate::model::*;
use crate::play::State;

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

#[derive(Default)]
pub struct Alarms<'g> {
    sleepers: Vec<Sleeper<'g>>,
    /// The first line that can still wake.
    first: usize,
    are_set: bool,
}

#[derive(Clone, Copy)]
struct Sleeper<'g> {
    alarm: Alarm,
    /// It is made when the alarm rings, and the rules never hear of the line.
    trade: Option<&'g Trade>,
    /// Its neighbours among the lines that can still wake.
    before: Option<usize>,
    after: usize,
}

impl<'g> Alarms<'g> {
    pub fn start(&mut self, strategy: &Strategy, are_set: bool) {
        self.sleepers.resize(strategy.spend.len(), Sleeper { alarm: AWAKE, trade: None, before: None, after: 0 });
        self.are_set = are_set;
        self.wake();
    }

    pub fn wake(&mut self) {
        let alarm = if self.are_set { AWAKE } else { ALWAYS };
        for (place, sleeper) in self.sleepers.iter_mut().enumerate() {
            *sleeper = Sleeper { alarm, trade: None, before: place.checked_sub(1), after: place + 1 };
        }
        self.first = 0;
    }

    /// The next line that the rules have to take, after a raid that took this long.
    #[inline(always)]
    pub fn next_awake(&mut self, after: Option<usize>, state: &mut State, seconds: Seconds) -> Option<usize> {
        let mut place = after.map_or(self.first, |after| self.sleepers[after].after);
        let (clock, mut books) = (state.play_clock, state.books());
        loop {
            let Sleeper { alarm, trade, after, .. } = self.sleepers.get_mut(place)?;
            if books.read(alarm.slot) >= alarm.at {
                let Some(trade) = trade else { return Some(place) };
                let is_open = trade.every.is_none_or(|period| {
                    alarm.at = next_opening(clock, period);
                    clock % period < seconds
                });
                if is_open && !trade.make(&mut books) {
                    return Some(place);
                }
            }
            place = *after;
        }
    }

    /// After the line was taken.
    #[inline(always)]
    pub fn set(&mut self, place: usize, line: &Line<Action>, trade: Option<&'g Trade>, state: &State, next_cell: usize) {
        let sleeper = &mut self.sleepers[place];
        if sleeper.alarm.is_final {
            return;
        }
        (sleeper.alarm, sleeper.trade) = (alarm_for(line, state, next_cell), trade);
        if let Sleeper { alarm: NEVER, before, after, .. } = *sleeper {
            *before.map_or(&mut self.first, |before| &mut self.sleepers[before].after) = after;
            self.sleepers.get_mut(after).into_iter().for_each(|next| next.before = before);
        }
    }
}

pub(super) fn has_rivals(lines: &[Line<Action>]) -> bool {
    let mut stations = FxHashSet::default();
    let count = |action: &Action| lines.iter().filter(|line| line.does == *action).count();
    let repeats = lines.iter().any(|line| matches!(line.does, Action::Upgrade(station) if !stations.insert(station)));
    repeats || count(&Action::BuyCell) > 1 || count(&Action::UpgradeCheapest) + stations.len().min(1) > 1
}

pub(super) fn milestones_that_open_lines(game: &Game) -> IndexVec<MilestoneId, bool> {
    let is_read = |id| game.is_read[game.layout.slot(Quantity::Reached(id))];
    let mut opens: IndexVec<MilestoneId, bool> = game.milestones.indices().map(is_read).collect();
    game.purchases.iter().filter_map(|purchase| purchase.unlock).for_each(|id| opens[id] = true);
    opens
}

/// In whole minutes, so it may be a little early.
#[inline(always)]
fn next_opening(clock: Seconds, period: Seconds) -> f64 {
    ((clock - clock % period + period) / 60) as i64 as f64
}

#[inline(never)]
fn alarm_for(line: &Line<Action>, state: &State, next_cell: usize) -> Alarm {
    let game = state.game;
    let conjuncts = line.condition.iter().flat_map(|rule| rule.tree.conjuncts());
    let mut flags = conjuncts.map_while(|part| if let Condition::Flag(slot) = part { Some(*slot) } else { None });
    if flags.any(|slot| state[slot] == 0.0) {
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
            Alarm { slot: game.layout.slot(Quantity::Minutes), at: next_opening(state.play_clock, period), is_final: false }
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
