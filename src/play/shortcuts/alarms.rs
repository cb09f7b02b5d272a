//! Lets a `spend` line sleep until one slot reaches a number, before which it surely does nothing.
//!
//! What a line waits for follows from what is owned and unlocked, so a milestone that can change that wakes them all.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::{Lines, Trade};
use crate::model::*;
use crate::play::state::Books;
use crate::play::{Observer, State};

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
    /// In their order, without those that were found never to wake.
    sleepers: Vec<Sleeper<'g>>,
    lines: usize,
    are_set: bool,
    is_untidy: bool,
}

#[derive(Clone, Copy)]
struct Sleeper<'g> {
    place: usize,
    alarm: Alarm,
    /// It is made when the alarm rings, and the rules never hear of the line.
    trade: Option<&'g Trade>,
}

/// A line that the rules have to take.
#[derive(Clone, Copy)]
pub struct Awake {
    pub place: usize,
    among_sleepers: usize,
}

impl<'g> Alarms<'g> {
    pub fn start(&mut self, strategy: &Strategy, are_set: bool) {
        (self.lines, self.are_set) = (strategy.spend.len(), are_set);
        self.wake();
    }

    pub fn wake(&mut self) {
        let alarm = if self.are_set { AWAKE } else { ALWAYS };
        self.sleepers.clear();
        self.sleepers.extend((0..self.lines).map(|place| Sleeper { place, alarm, trade: None }));
    }

    /// After a raid that took this long.
    #[inline(always)]
    pub fn next_awake(&mut self, after: Option<Awake>, state: &mut State, seconds: Seconds) -> Option<Awake> {
        let (clock, mut books) = (state.play_clock, state.books());
        let (count, from) = (self.sleepers.len(), after.map_or(0, |it| it.among_sleepers + 1));
        let mut rest = self.sleepers[from..].iter_mut();
        let sleeper = loop {
            let sleeper = rest.next()?;
            if books.read(sleeper.alarm.slot) >= sleeper.alarm.at && !sleeper.trades(&mut books, clock, seconds) {
                break sleeper;
            }
        };
        Some(Awake { place: sleeper.place, among_sleepers: count - rest.len() - 1 })
    }

    /// After the line was taken.
    #[inline(always)]
    pub fn set<O: Observer<'g>>(
        &mut self,
        taken: &mut Awake,
        line: &Line<Action>,
        lines: &'g Lines,
        state: &State,
        next_cell: usize,
    ) {
        if self.sleepers.len() == self.lines {
            // Taking it may have woken them all.
            taken.among_sleepers = taken.place;
        }
        let sleeper = &mut self.sleepers[taken.among_sleepers];
        if !sleeper.alarm.is_final {
            (sleeper.alarm, sleeper.trade) =
                (alarm_for(line, lines.has_rivals, state, next_cell), lines.trade::<O>(taken.place));
            self.is_untidy |= sleeper.alarm == NEVER;
        }
    }

    /// At the end of the list.
    #[inline(always)]
    pub fn tidy(&mut self) {
        if std::mem::take(&mut self.is_untidy) {
            self.sleepers.retain(|sleeper| sleeper.alarm != NEVER);
        }
    }
}

impl Sleeper<'_> {
    /// Returns whether that is all that the line does.
    #[inline(always)]
    fn trades(&mut self, books: &mut Books, clock: Seconds, seconds: Seconds) -> bool {
        let Some(trade) = self.trade else { return false };
        let is_shut = trade.every.is_some_and(|period| {
            self.alarm.at = next_opening(clock, period);
            clock % period >= seconds
        });
        is_shut || trade.make(books)
    }
}

pub(super) fn has_rivals(lines: &[Line<Action>]) -> bool {
    let (mut stations, mut purchases) = (FxHashSet::default(), FxHashSet::default());
    let count = |action: &Action| lines.iter().filter(|line| line.does == *action).count();
    lines.iter().flat_map(|line| line.does.purchases()).any(|purchase| !purchases.insert(purchase))
        || lines.iter().any(|line| matches!(line.does, Action::Upgrade(station) if !stations.insert(station)))
        || count(&Action::BuyCell) > 1
        || count(&Action::UpgradeCheapest) + stations.len().min(1) > 1
}

/// The milestones that can change what one of these lines waits for.
pub(super) fn wakers_of(game: &Game, lines: &[Line<Action>]) -> IndexVec<MilestoneId, bool> {
    let mut wakes = index_vec![has_rivals(lines); game.milestones.len()];
    let read = lines.iter().flat_map(|line| &line.condition).flat_map(Rule::slots);
    let read =
        read.filter_map(|slot| if let Quantity::Reached(id) = game.layout.quantity(slot) { Some(id) } else { None });
    let unlocks = lines.iter().flat_map(|line| line.does.purchases()).filter_map(|&id| game.purchases[id].unlock);
    read.chain(unlocks).for_each(|id| wakes[id] = true);
    wakes
}

/// In whole minutes, so it may be a little early.
#[inline(always)]
fn next_opening(clock: Seconds, period: Seconds) -> f64 {
    ((clock - clock % period + period) / 60) as i64 as f64
}

#[inline(never)]
fn alarm_for(line: &Line<Action>, has_rivals: bool, state: &State, next_cell: usize) -> Alarm {
    let game = state.game;
    let conjuncts = line.condition.iter().flat_map(|rule| rule.tree.conjuncts());
    let mut flags = conjuncts.map_while(|part| if let Condition::Flag(slot) = part { Some(*slot) } else { None });
    if flags.any(|slot| state[slot] == 0.0) {
        return NEVER;
    }
    let of_station = |id: StationId| {
        let tier = game.stations[id].tiers.get(as_count(state[Quantity::Tier(id)]) as usize);
        tier.map_or(NEVER, |tier| of_cost(&tier.cost, None, state))
    };
    let of_purchase = |&id: &PurchaseId| {
        let Purchase { unlock, limit, cost, .. } = &game.purchases[id];
        let count = game.layout.slot(Quantity::Count(Deed::Purchase(id)));
        let is_gone = !state.is_open(*unlock) || state[count] >= *limit;
        // Saving holds up the rest of the list even while it buys nothing.
        let waits = if matches!(line.does, Action::SaveFor(_)) {
            AWAKE
        } else {
            of_cost(cost, Some(count).filter(|_| !has_rivals), state)
        };
        if is_gone { NEVER } else { Alarm { is_final: limit.is_infinite() && waits.is_final, ..waits } }
    };
    match &line.does {
        Action::Upgrade(station) => of_station(*station),
        Action::UpgradeCheapest => game.stations.indices().map(of_station).fold(NEVER, sooner),
        Action::BuyCell => {
            let cost = game.grid.as_ref().and_then(|grid| Some(&grid.tiers[grid.cells.get(next_cell)?.tier].cost));
            cost.map_or(NEVER, |cost| of_cost(cost, None, state))
        }
        Action::Exchange { exchange, .. } => game.exchanges[*exchange].every.map_or(ALWAYS, |period| Alarm {
            slot: game.layout.slot(Quantity::Minutes),
            at: next_opening(state.play_clock, period),
            is_final: false,
        }),
        Action::Buy { .. } | Action::SaveFor(_) => line.does.purchases().iter().map(of_purchase).fold(NEVER, sooner),
    }
}

/// By a price that cannot be paid now. It is fixed, or follows from nothing but the count of what it buys.
fn of_cost(cost: &Cost, count: Option<Slot>, state: &State) -> Alarm {
    let mut alarm = ALWAYS;
    for price in cost.iter().filter(|price| matches!(price.purse, Purse::Stock(_))) {
        let at = match &price.value {
            Value::Fixed(at) => Some(*at),
            Value::Formula(formula) => count
                .filter(|&count| formula.rule.parts == [Part::Slot(count)])
                .and_then(|_| state.work_out(formula).ok()),
        };
        match at {
            Some(at) if state[price.slot] < at => return Alarm { slot: price.slot, at, is_final: false },
            Some(_) => alarm = AWAKE,
            None => {}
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
