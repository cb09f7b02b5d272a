//! What can be reached within so many raids. It serves only to tell whether a stock lasts long enough.
//!
//! Ceilings start at what can be reached at all, and each round works out lower ones from the last.

use rustc_hash::FxHashMap;

use super::amounts::*;
use super::reach::{Ceilings, Reach};
use crate::model::description::*;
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gain {
    /// How much it can rise.
    In(Quantity),
    /// How often it can be run.
    Runs(Thing),
}

#[derive(Default)]
struct Gains(FxHashMap<Gain, f64>);

impl Gains {
    fn add(&mut self, gain: Gain, count: f64, each: f64) {
        *self.0.entry(gain).or_default() += times(count, each);
    }

    fn of(&self, gain: Gain) -> f64 {
        self.0.get(&gain).copied().unwrap_or(0.0)
    }
}

/// Nothing stays nothing, however often it comes.
fn times(count: f64, each: f64) -> f64 {
    if count > 0.0 && each > 0.0 { count * each } else { 0.0 }
}

struct Horizon<'a> {
    game: &'a Game,
    descriptions: &'a Descriptions<'a>,
    reach: &'a Reach<'a>,
    span: Span,
    ceilings: Ceilings,
}

/// `reach` is that of whole playthroughs.
pub fn within<'a>(span: Span, descriptions: &Descriptions<'a>, reach: &Reach) -> Reach<'a> {
    let game = descriptions.game;
    let longest = reach.targets().map(|(_, target)| length_of(game, target).1).fold(0.0, f64::max);
    let span = Span { seconds: span.seconds.min(span.raids * longest), ..span };
    let ceilings = game.layout.slots().map(|slot| first_ceiling(span, game, reach, slot)).collect();
    let mut horizon = Horizon { game, descriptions, reach, span, ceilings };
    (0..MOST_ROUNDS).find(|_| !horizon.lower());
    Reach::under(horizon.ceilings, descriptions)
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

    /// How often it can be paid for.
    fn payments(&self, it: &Description) -> f64 {
        let dues = it.stages.iter().flat_map(|stage| least_cost(self.game, &stage.cost));
        let stocks = dues.filter(|due| self.game.layout.is_whole(due.slot));
        stocks.map(|due| (self.ceilings[due.slot] / due.amount).floor()).fold(f64::INFINITY, f64::min)
    }

    /// Returns whether any ceiling fell. That of an event's count stands for how often it is run.
    fn lower(&mut self) -> bool {
        let (game, gains) = (self.game, self.gains());
        let ceiling = |slot| match game.layout.quantity(slot) {
            stock @ Quantity::Stock(id) => game.resources[id].start + gains.of(Gain::In(stock)),
            variable @ Quantity::Variable(id) => {
                let (start, gain) = (starting_bounds(game, id).1, gains.of(Gain::In(variable)));
                if gain > 0.0 { start + gain + SLACK * (start.abs() + gain) } else { start }
            }
            Quantity::Count(EventOrPurchase::Event(id)) => gains.of(Gain::Runs(Thing::Event(id))),
            Quantity::Count(EventOrPurchase::Purchase(id)) => self.payments(&self.descriptions[Thing::Purchase(id)]),
            _ => f64::INFINITY,
        };
        let lower: Ceilings = self.ceilings.iter_enumerated().map(|(slot, &last)| last.min(ceiling(slot))).collect();
        std::mem::replace(&mut self.ceilings, lower) != self.ceilings
    }

    fn gains(&self) -> Gains {
        let mut gains = self.gains_in_raids();
        for it in self.descriptions.iter().filter(|it| !matches!(it.cue, Cue::RaidLine)) {
            gains.add(Gain::Runs(it.thing), self.times_cued(it), 1.0);
            // Things that can run each other have a counter, whose ceiling is that of the last round.
            let (runs, happenings) = match it.counter {
                Some((counter, _)) => (self.ceilings[self.game.layout.slot(counter)], self.most(counter)),
                None => (gains.of(Gain::Runs(it.thing)), gains.of(Gain::Runs(it.thing))),
            };
            for stage in &it.stages {
                let count = match stage.role {
                    Role::Once => 1.0,
                    Role::Otherwise => runs,
                    Role::Always | Role::Encounters | Role::Loot(_) => happenings,
                };
                self.apply(stage, count, &mut gains);
            }
        }
        gains
    }

    /// The least of three bounds: every target as often as it can be raided, or all raids, or all time, at the best.
    fn gains_in_raids(&self) -> Gains {
        let (game, mut bounds) = (self.game, FxHashMap::<Gain, [f64; 3]>::default());
        for (id, target) in self.reach.targets() {
            let (mut in_one, rolls) = (Gains::default(), most_rolls(game, target, &|slot| self.bounds(slot)));
            for stage in &self.descriptions[Thing::Target(id)].stages {
                self.apply(stage, if stage.role == Role::Loot(id) { rolls } else { 1.0 }, &mut in_one);
            }
            let in_the_time = self.span.seconds / length_of(game, target).0;
            for (gain, each) in in_one.0 {
                let [every_target, all_raids, all_time] = bounds.entry(gain).or_default();
                *every_target += times(self.most(Quantity::RaidsOn(id)), each);
                *all_raids = all_raids.max(times(self.span.raids, each));
                *all_time = all_time.max(times(in_the_time, each) * (1.0 + SLACK));
            }
        }
        Gains(bounds.into_iter().map(|(gain, [a, b, c])| (gain, a.min(b).min(c))).collect())
    }

    fn times_cued(&self, it: &Description) -> f64 {
        match it.cue {
            Cue::Nothing => 0.0,
            Cue::When(_) | Cue::On(Occasion::Start) => 1.0,
            Cue::RaidLine | Cue::On(Occasion::Raid) => self.span.raids,
            Cue::SpendLine => self.payments(it),
            Cue::On(Occasion::Day | Occasion::Login) => self.most(Quantity::Day),
            Cue::On(Occasion::Session) => f64::INFINITY,
            Cue::Every(period) => (self.span.seconds / period as f64).floor(),
            Cue::Time if self.game.calendar.is_some() => f64::INFINITY,
            Cue::Time => self.span.seconds / 3_600.0 * (1.0 + SLACK),
        }
    }

    /// What other kinds of act change has no ceiling here.
    fn apply(&self, stage: &Stage, count: f64, gains: &mut Gains) {
        for act in stage.acts.iter().filter(|act| act.can_come_up(self.game)) {
            let (low, high) = act.size.bounds(&|slot| self.bounds(slot));
            if let Does::Change(changed, assignment) = act.does {
                let rise = match (assignment, changed) {
                    (Assignment::Subtract, _) => -low,
                    (Assignment::Set, Changed::Variable(id)) => high - starting_bounds(self.game, id).1,
                    (Assignment::Add | Assignment::Set, _) => high,
                };
                gains.add(Gain::In(changed.quantity()), count, rise);
            } else if let Does::Run(thing) = act.does {
                gains.add(Gain::Runs(thing), count, high);
            }
        }
    }
}
