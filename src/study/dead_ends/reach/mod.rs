//! Bounds on every quantity, over all playthroughs. What lies beyond them surely cannot happen.

mod search;
mod steps;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::amounts::*;
use crate::model::description::{Description, Thing};
use crate::model::*;

/// The most that each slot can come to. For a stock, that is all that ever came in, the start included.
pub type Ceilings = IndexVec<Slot, f64>;

/// What can raise a stock or a variable.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Source {
    Nothing,
    OnlyTime,
    Play,
}

pub struct Reach<'a> {
    game: &'a Game,
    bounds: IndexVec<Slot, Bounds>,
    ceilings: Ceilings,
    pub sources: IndexVec<Slot, Source>,
    /// How many stages of each thing can be paid for.
    stages_taken: FxHashMap<Thing, usize>,
    pub anybody_is_trained: bool,
    pub anybody_is_removed: bool,
    pub any_effect_quits: bool,
}

impl<'a> Reach<'a> {
    fn at_first(ceilings: Ceilings, game: &'a Game) -> Self {
        let at_first = |(slot, ceiling): (Slot, &f64)| {
            let (low, high) = opening_bounds(game, slot);
            (low, high.min(*ceiling))
        };
        Self {
            game,
            bounds: ceilings.iter_enumerated().map(at_first).collect(),
            sources: index_vec![Source::Nothing; ceilings.len()],
            ceilings,
            stages_taken: FxHashMap::default(),
            anybody_is_trained: false,
            anybody_is_removed: false,
            any_effect_quits: false,
        }
    }

    pub fn bounds(&self, slot: Slot) -> Bounds {
        self.bounds[slot]
    }

    pub fn most(&self, quantity: Quantity) -> f64 {
        self.bounds[self.game.layout.slot(quantity)].1
    }

    pub fn has_source(&self, slot: Slot) -> bool {
        self.sources[slot] != Source::Nothing
    }

    /// Those that can be raided.
    pub fn targets(&self) -> impl Iterator<Item = (TargetId, &'a Target)> + Clone {
        self.game.targets.iter_enumerated().filter(|&(id, _)| self.most(Quantity::RaidsOn(id)) > 0.0)
    }

    /// A slot's bounds while all of `given` hold. Only the first few count, which keeps a long `and` quick.
    pub fn bounds_given(&self, given: &[Condition], slot: Slot) -> Bounds {
        let limits = given.iter().take(16).filter_map(|part| part.within(&self.game.layout));
        let own = limits.filter(|within| within.slot == slot);
        own.fold(self.bounds[slot], |(low, high), within| (low.max(within.low), high.min(within.high)))
    }

    /// The parts of an `and` narrow each other, so `raids > 5 and raids < 3` cannot hold.
    pub fn can_hold(&self, condition: &Condition) -> bool {
        condition.possible(&|slot| self.bounds_given(condition.conjuncts(), slot)).can_hold
    }

    pub fn can_allow(&self, condition: &Option<Rule<Condition>>) -> bool {
        condition.as_ref().is_none_or(|rule| self.can_hold(&rule.tree))
    }

    pub fn can_reach(&self, milestone: Option<MilestoneId>) -> bool {
        milestone.is_none_or(|milestone| self.most(Quantity::Reached(milestone)) > 0.0)
    }

    /// Of costs that are paid in turn: the place of the first that cannot be, and what it needs too much of. Where
    /// nothing gives that, the amount is that of all the costs so far.
    pub fn first_unpayable(&self, costs: impl Iterator<Item = Vec<Due>>) -> Option<(usize, Due)> {
        let mut totals = FxHashMap::<Slot, f64>::default();
        let mut dues = costs.enumerate().flat_map(|(place, cost)| cost.into_iter().map(move |due| (place, due)));
        dues.find_map(|(place, due)| {
            let total = *totals.entry(due.slot).and_modify(|total| *total += due.amount).or_insert(due.amount);
            let amount = if self.has_source(due.slot) { due.amount } else { total };
            let fits = at_least(self.bounds[due.slot].1 - due.floor, amount)
                && at_least(self.ceilings[due.slot] - due.floor, total);
            (!fits).then_some((place, Due { amount, ..due }))
        })
    }

    pub fn shortfall(&self, cost: Vec<Due>) -> Option<Due> {
        self.first_unpayable([cost].into_iter()).map(|(_, due)| due)
    }

    pub fn unpayable_stage(&self, it: &Description) -> Option<(usize, Due)> {
        self.first_unpayable(it.stages.iter().map(|stage| least_cost(self.game, &stage.cost)))
    }

    /// What one trade gives of a resource, where that is more than its cap can ever be, and that cap.
    pub fn overfilled_by(&self, exchange: &Exchange) -> Option<(Due, f64)> {
        exchange.get.iter().find_map(|amount| {
            let cap = self.most(Quantity::Cap(amount.account.resource));
            let given = least_amounts(self.game, std::slice::from_ref(amount)).pop()?;
            (given.amount > cap).then_some((given, cap))
        })
    }

    pub fn anybody_leaves(&self) -> bool {
        let deserts = |upkeep: &Upkeep| upkeep.desert_after.is_some() && !upkeep.per_unit.is_empty();
        self.anybody_is_removed || self.game.upkeep.as_ref().is_some_and(deserts)
    }
}

/// What a slot holds before anything happens, or for one that the search does not follow, all that it ever may.
fn opening_bounds(game: &Game, slot: Slot) -> Bounds {
    match game.layout.quantity(slot) {
        Quantity::Stock(id) => (0.0, game.resources[id].start),
        Quantity::Cap(id) => {
            let cap = game.resources[id].store.map_or(limits::QUANTITY as f64, |it| game.stations[it.station].cap);
            (cap, cap)
        }
        Quantity::Variable(id) => starting_bounds(game, id),
        Quantity::Raids => (0.0, game.run.max_raids as f64),
        Quantity::Day => (1.0, game.calendar.as_ref().map_or(1.0, |calendar| calendar.max_days as f64)),
        Quantity::Roster => (0.0, game.units.iter().map(|unit| unit.start as f64).sum()),
        Quantity::RosterOf(id) => (0.0, game.units[id].start as f64),
        // Waiting moves the play clock too.
        Quantity::Minutes if game.can_have_jobs => game.widest_bounds(slot),
        Quantity::Minutes
        | Quantity::Recruits
        | Quantity::Cells
        | Quantity::Upgrades
        | Quantity::RaidsOn(_)
        | Quantity::Tier(_)
        | Quantity::Count(_)
        | Quantity::Reached(_) => (0.0, 0.0),
        Quantity::Ready
        | Quantity::DryMinutes
        | Quantity::Sessions
        | Quantity::DryDays
        | Quantity::RealHours
        | Quantity::Busy(_)
        | Quantity::Left(_)
        | Quantity::CrewOf(_)
        | Quantity::CrewStat(_)
        | Quantity::Highest(_)
        | Quantity::Lowest(_) => game.widest_bounds(slot),
    }
}
