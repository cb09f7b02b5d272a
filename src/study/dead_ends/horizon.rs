//! What can be reached within so many raids. It serves only to tell whether a stock lasts long enough.
//!
//! Ceilings start at what can be reached at all, and each round works out lower ones from the last.

use index_vec::index_vec;
use rustc_hash::FxHashMap;

use super::amounts::*;
use super::reach::{Abilities, Ceilings, Reach};
use crate::model::*;

/// Each round follows one more link of a chain, such as loot that is traded for what buys a purchase.
const MOST_ROUNDS: usize = 12;
/// Sums of fractions drift.
const SLACK: f64 = 1e-6;

/// The part of a playthrough that is looked at.
#[derive(Clone, Copy)]
pub struct Span {
    pub raids: f64,
    pub seconds: f64,
    pub raids_on: Option<(TargetId, f64)>,
}

impl Span {
    pub fn of_raids(raids: f64) -> Self {
        Self { raids, seconds: f64::INFINITY, raids_on: None }
    }
}

/// How much each slot can rise. An event's count stands for how often it is run.
#[derive(Default)]
struct Gains(FxHashMap<Slot, f64>);

impl Gains {
    fn add(&mut self, slot: Slot, count: f64, each: f64) {
        *self.0.entry(slot).or_default() += times(count, each);
    }

    fn of(&self, slot: Slot) -> f64 {
        self.0.get(&slot).copied().unwrap_or(0.0)
    }
}

/// Nothing stays nothing, however often it comes.
fn times(count: f64, each: f64) -> f64 {
    if count > 0.0 && each > 0.0 { count * each } else { 0.0 }
}

struct Horizon<'a> {
    game: &'a Game,
    reach: &'a Reach<'a>,
    span: Span,
    ceilings: Ceilings,
}

/// `reach` is that of whole playthroughs.
pub fn within<'a>(span: Span, game: &'a Game, reach: &Reach) -> Reach<'a> {
    let longest = reach.targets().map(|(_, target)| length_of(game, target).1).fold(0.0, f64::max);
    let span = Span { seconds: span.seconds.min(span.raids * longest), ..span };
    let ceilings = game.layout.slots().map(|slot| first_ceiling(span, game, reach, slot)).collect();
    let mut horizon = Horizon { game, reach, span, ceilings };
    (0..MOST_ROUNDS).find(|_| !horizon.lower());
    Reach::under(horizon.ceilings, game, &Abilities::all(game))
}

fn first_ceiling(span: Span, game: &Game, reach: &Reach, slot: Slot) -> f64 {
    match game.layout.quantity(slot) {
        Quantity::Raids => span.raids,
        Quantity::RaidsOn(id) => span.raids_on.filter(|&(target, _)| target == id).map_or(span.raids, |it| it.1),
        Quantity::Minutes | Quantity::DryMinutes => (span.seconds / 60.0).floor(),
        Quantity::CrewStat(stat) if !reach.anybody_is_trained => {
            let best = game.units.iter().map(|unit| ends_of(game, &unit.stats[stat]).1).fold(0.0, f64::max);
            times(bounds_of(game, &game.crew.size).1.min(reach.most(Quantity::Roster)), best)
        }
        _ => f64::INFINITY,
    }
}

impl Horizon<'_> {
    fn bounds(&self, slot: Slot) -> Bounds {
        let (low, high) = self.reach.bounds(slot);
        (low, high.min(self.ceilings[slot]))
    }

    fn most(&self, quantity: Quantity) -> f64 {
        self.bounds(self.game.layout.slot(quantity)).1
    }

    fn highest(&self, value: &Value) -> f64 {
        value.bounds(&|slot| self.bounds(slot)).1
    }

    fn runs_of(&self, event: EventId) -> Slot {
        self.game.layout.slot(Quantity::Count(EventOrPurchase::Event(event)))
    }

    /// How often these amounts can be paid.
    fn payments(&self, dues: Vec<Due>) -> f64 {
        let stocks = dues.into_iter().filter(|due| self.game.layout.is_whole(due.slot));
        stocks.map(|due| (self.ceilings[due.slot] / due.amount).floor()).fold(f64::INFINITY, f64::min)
    }

    /// Returns whether any ceiling fell.
    fn lower(&mut self) -> bool {
        let (game, gains) = (self.game, self.gains());
        let ceiling = |slot| match game.layout.quantity(slot) {
            Quantity::Stock(id) => game.resources[id].start + gains.of(slot),
            Quantity::Variable(id) => {
                let (start, gain) = (starting_bounds(game, id).1, gains.of(slot));
                if gain > 0.0 { start + gain + SLACK * (start.abs() + gain) } else { start }
            }
            Quantity::Count(EventOrPurchase::Event(_)) => gains.of(slot),
            Quantity::Count(EventOrPurchase::Purchase(id)) => self.payments(least_cost(game, &game.purchases[id].cost)),
            _ => f64::INFINITY,
        };
        let lower: Ceilings = self.ceilings.iter_enumerated().map(|(slot, &last)| last.min(ceiling(slot))).collect();
        std::mem::replace(&mut self.ceilings, lower) != self.ceilings
    }

    fn gains(&self) -> Gains {
        let (game, mut gains) = (self.game, self.gains_in_raids());
        let mut met = index_vec![0.0; game.encounter_kinds.len()];
        for encounter in &game.encounters {
            let count = game.targets[encounter.target].encounter_count.bounds(&|slot| self.bounds(slot)).1;
            met[encounter.kind] += times(self.most(Quantity::RaidsOn(encounter.target)), count);
        }
        for (kind, &count) in game.encounter_kinds.iter().zip(&met) {
            self.apply(&kind.on_pass, count, &mut gains);
            self.apply(&kind.on_fail, count, &mut gains);
        }
        for (id, event) in game.events.iter_enumerated() {
            gains.add(self.runs_of(id), event.trigger.as_ref().map_or(0.0, |it| self.triggered(it)), 1.0);
            let happenings = self.most(Quantity::Count(EventOrPurchase::Event(id)));
            possible_picks(game, event).for_each(|prize| self.win(prize, happenings, &mut gains));
            self.apply(&event.then, happenings, &mut gains);
            self.apply(&event.otherwise, self.ceilings[self.runs_of(id)], &mut gains);
        }
        for (id, purchase) in game.purchases.iter_enumerated() {
            self.apply(&purchase.then, self.most(Quantity::Count(EventOrPurchase::Purchase(id))), &mut gains);
        }
        for exchange in &game.exchanges {
            let trades = self.payments(least_amounts(game, &exchange.pay));
            exchange.get.iter().for_each(|it| gains.add(stock_of(game, it.account), trades, self.highest(&it.value)));
        }
        let hours = if game.calendar.is_some() { f64::INFINITY } else { self.span.seconds / 3_600.0 };
        for income in &game.incomes {
            gains.add(income.purse.slot(&game.layout), hours, self.highest(&income.per_hour) * (1.0 + SLACK));
        }
        gains
    }

    /// The least of three bounds: every target as often as it can be raided, or all raids, or all time, at the best.
    fn gains_in_raids(&self) -> Gains {
        let (game, mut bounds) = (self.game, FxHashMap::<Slot, [f64; 3]>::default());
        for (id, target) in self.reach.targets() {
            let (mut in_one, rolls) = (Gains::default(), most_rolls(game, target, &|slot| self.bounds(slot)));
            possible_loot(game, target).for_each(|prize| self.win(prize, rolls, &mut in_one));
            self.apply(&target.then, 1.0, &mut in_one);
            let in_the_time = self.span.seconds / length_of(game, target).0;
            for (slot, each) in in_one.0 {
                let [every_target, all_raids, all_time] = bounds.entry(slot).or_default();
                *every_target += times(self.most(Quantity::RaidsOn(id)), each);
                *all_raids = all_raids.max(times(self.span.raids, each));
                *all_time = all_time.max(times(in_the_time, each) * (1.0 + SLACK));
            }
        }
        Gains(bounds.into_iter().map(|(slot, [a, b, c])| (slot, a.min(b).min(c))).collect())
    }

    fn triggered(&self, trigger: &Trigger) -> f64 {
        match trigger {
            Trigger::When(_) | Trigger::On(Occasion::Start) => 1.0,
            Trigger::On(Occasion::Raid) => self.span.raids,
            Trigger::On(Occasion::Day | Occasion::Login) => self.most(Quantity::Day),
            Trigger::On(Occasion::Session) => f64::INFINITY,
            Trigger::Every(period) => (self.span.seconds / *period as f64).floor(),
        }
    }

    fn win(&self, prize: &Prize, count: f64, gains: &mut Gains) {
        match prize {
            Prize::Resource(account, per_roll) => {
                gains.add(stock_of(self.game, *account), count, per_roll.bounds(&|slot| self.bounds(slot)).1);
            }
            Prize::Event(event) => gains.add(self.runs_of(*event), count, 1.0),
            Prize::Nothing => {}
        }
    }

    fn apply(&self, effects: &Effects, count: f64, gains: &mut Gains) {
        for line in effects {
            match line.does {
                Effect::Change(changed, assignment, ref value) => {
                    let (low, high) = value.bounds(&|slot| self.bounds(slot));
                    let rise = match (assignment, changed) {
                        (Assignment::Subtract, _) => -low,
                        (Assignment::Set, Changed::Variable(id)) => high - starting_bounds(self.game, id).1,
                        (Assignment::Add | Assignment::Set, _) => high,
                    };
                    gains.add(slot_of(self.game, changed), count, rise);
                }
                Effect::Do(event, ref each) => gains.add(self.runs_of(event), count, self.highest(each)),
                // What these change has no ceiling here.
                Effect::Add(_)
                | Effect::Remove(_)
                | Effect::RemoveFromCrew(_)
                | Effect::Injure(..)
                | Effect::Train { .. }
                | Effect::Abort
                | Effect::Quit => {}
            }
        }
    }
}
