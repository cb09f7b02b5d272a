//! Answers "which `spend` line may do something?". A line sleeps until one slot reaches a number, before which it surely
//! does nothing.
//!
//! What a line waits for follows from what is owned and unlocked, so a milestone that can change that wakes them all.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::offers::MANY_OFFERS;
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
    count: usize,
    /// Whether two lines can buy the same thing, so that each changes what the other waits for.
    has_rivals: bool,
    /// The milestones that can change what a line waits for.
    wakers: IndexVec<MilestoneId, bool>,
    /// The alarm that each line starts with.
    at_first: Alarm,
}

impl SpendList {
    pub fn of(game: &Game, lines: &[Line<Action>], is_on: bool) -> Self {
        let has_rivals = has_rivals(lines);
        let mut wakers = index_vec![has_rivals; game.milestones.len()];
        let read = lines.iter().flat_map(|line| &line.condition).flat_map(Rule::slots);
        let read = read
            .filter_map(|slot| if let Quantity::Reached(id) = game.layout.quantity(slot) { Some(id) } else { None });
        let unlocks = lines.iter().flat_map(|line| line.does.purchases()).filter_map(|&id| game.purchases[id].unlock);
        read.chain(unlocks).for_each(|id| wakers[id] = true);
        Self { count: lines.len(), has_rivals, wakers, at_first: if is_on { AWAKE } else { ALWAYS } }
    }
}

fn has_rivals(lines: &[Line<Action>]) -> bool {
    let (mut stations, mut purchases) = (FxHashSet::default(), FxHashSet::default());
    let count = |action: &Action| lines.iter().filter(|line| line.does == *action).count();
    lines.iter().flat_map(|line| line.does.purchases()).any(|purchase| !purchases.insert(purchase))
        || lines.iter().any(|line| matches!(line.does, Action::Upgrade(station) if !stations.insert(station)))
        || count(&Action::BuyCell) > 1
        || count(&Action::UpgradeCheapest) + stations.len().min(1) > 1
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
        self.sleepers.extend((0..list.count).map(|place| (place, list.at_first)));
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
            *alarm = alarm_for(&lines[place], list.has_rivals, state);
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

fn alarm_for(line: &Line<Action>, has_rivals: bool, state: &State) -> Alarm {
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
        let Purchase { unlock, limit, cost, timer, .. } = &game.purchases[id];
        let count = game.layout.slot(Quantity::Count(EventOrPurchase::Purchase(id)));
        let is_gone = !state.is_open(*unlock) || state[count] >= *limit;
        // Saving holds up the rest of the list even while it buys nothing.
        let waits = if line.does.saves() {
            AWAKE
        } else {
            of_cost(cost, Some(count).filter(|_| !has_rivals && timer.is_none()), state)
        };
        if is_gone { NEVER } else { Alarm { is_final: limit.is_infinite() && waits.is_final, ..waits } }
    };
    match &line.does {
        Action::Upgrade(station) => of_station(*station),
        Action::UpgradeCheapest => game.stations.indices().map(of_station).fold(NEVER, sooner),
        Action::BuyCell => {
            let cost =
                game.grid.as_ref().and_then(|grid| Some(&grid.tiers[grid.cells.get(state.next_cell)?.tier].cost));
            cost.map_or(NEVER, |cost| of_cost(cost, None, state))
        }
        // In whole minutes, so it may be a little early.
        Action::Exchange { exchange, .. } => {
            state.agenda.next_time_of(Timed::Exchange(*exchange)).map_or(ALWAYS, |time| Alarm {
                slot: game.layout.slot(Quantity::Minutes),
                at: (time / 60) as f64,
                is_final: false,
            })
        }
        _ if line.does.purchases().len() >= MANY_OFFERS => ALWAYS,
        Action::Buy { .. } | Action::BuyChosen { .. } | Action::SaveFor(_) | Action::SaveForChosen(_) => {
            line.does.purchases().iter().map(of_purchase).fold(NEVER, sooner)
        }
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
