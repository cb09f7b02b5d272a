//! What the scenario says about itself: all that a line can do, what each needs, and where that comes from.

use std::collections::BTreeSet;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::goal::Goal;
use super::plan::{List, negated, raid_verb, spend_verb, value_text};
use super::touch::Touch;
use crate::model::*;

/// One thing that a line can name.
pub struct Doing {
    pub list: List,
    pub verb: String,
    pub kind: Kind,
    pub needs: Vec<Need>,
    /// What it reads, and all that it changes, at once or by what that sets off.
    pub touch: Touch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Raid,
    Exchange,
    Purchase(PurchaseId),
    Upgrade(StationId),
    /// `rest`, `buy cell` and `upgrade cheapest`.
    Other,
}

pub struct Need {
    pub slot: Slot,
    pub is_price: bool,
    /// A test that holds while it is lacking.
    pub lack: String,
}

pub struct Links {
    pub doings: Vec<Doing>,
    /// Places in `doings`.
    pub givers: IndexVec<Slot, Vec<usize>>,
    by_verb: FxHashMap<String, usize>,
    /// What the metric and `until` read.
    pub aims: Vec<Slot>,
    /// Each `mod(...)` of the rules, and each period, as a formula.
    pub cycles: BTreeSet<String>,
}

impl Links {
    pub fn new(game: &Game, goal: Goal) -> Self {
        let (mut doings, reactions) = (doings(game), Touch::reactions(game));
        let mut readers: IndexVec<Slot, Vec<&Touch>> = index_vec![Vec::new(); game.layout.slots().len()];
        for reaction in &reactions {
            reaction.reads.iter().for_each(|&slot| readers[slot].push(reaction));
        }
        let mut givers: IndexVec<Slot, Vec<usize>> = index_vec![Vec::new(); readers.len()];
        for (place, Doing { touch, .. }) in doings.iter_mut().enumerate() {
            let mut unfollowed: Vec<Slot> = touch.changes.iter().copied().collect();
            while let Some(slot) = unfollowed.pop() {
                givers[slot].push(place);
                let next = readers[slot].iter().flat_map(|reaction| &reaction.changes);
                unfollowed.extend(next.filter(|&&next| touch.changes.insert(next)));
            }
        }
        let mut by_verb = FxHashMap::default();
        for (place, doing) in doings.iter().enumerate() {
            by_verb.insert(doing.verb.clone(), place);
            if let Kind::Purchase(id) = doing.kind {
                by_verb.insert(spend_verb(game, &Action::SaveFor(id)), place);
            }
        }
        let touches = doings.iter().map(|doing| &doing.touch).chain(&reactions);
        let cycles = touches.flat_map(|touch| touch.cycles.iter().cloned()).collect();
        Self { doings, givers, by_verb, aims: aims(game, goal), cycles }
    }

    /// `None` for `buy cheapest of`.
    pub fn doing(&self, verb: &str) -> Option<&Doing> {
        self.by_verb.get(verb).map(|&place| &self.doings[place])
    }
}

impl Doing {
    pub fn prices(&self) -> impl Iterator<Item = Slot> {
        self.needs.iter().filter(|need| need.is_price).map(|need| need.slot)
    }

    pub fn competes_with(&self, other: &Self) -> bool {
        self.prices().any(|slot| other.prices().any(|own| own == slot))
    }

    pub fn concerns(&self, slot: Slot) -> bool {
        self.touch.reads.contains(&slot)
            || self.touch.changes.contains(&slot)
            || self.needs.iter().any(|need| need.slot == slot)
    }

    /// What counts it, and how far that can go.
    pub fn counter<'g>(&self, game: &'g Game) -> Option<(&'g str, f64)> {
        let (quantity, most) = match self.kind {
            Kind::Purchase(id) => (Quantity::Count(EventOrPurchase::Purchase(id)), game.purchases[id].limit),
            Kind::Upgrade(id) => (Quantity::Tier(id), game.stations[id].tiers.len() as f64),
            Kind::Raid | Kind::Exchange | Kind::Other => return None,
        };
        Some((game.layout.name(game.layout.slot(quantity)), most))
    }
}

fn doings(game: &Game) -> Vec<Doing> {
    let spending = |action: Action, kind, needs, touch| {
        let verb = spend_verb(game, &action);
        Doing { list: List::Spend, verb, kind, needs, touch }
    };
    let raiding =
        |choice, kind, needs, touch| Doing { list: List::Raid, verb: raid_verb(game, choice), kind, needs, touch };
    let mut all = Vec::new();
    for (id, target) in game.targets.iter_enumerated() {
        let needs = needs(game, &target.cost, target.unlock, &target.requires);
        all.push(raiding(Move::Raid(id), Kind::Raid, needs, Touch::of_target(game, id)));
    }
    if game.calendar.is_some() && !all.is_empty() && all.iter().all(|doing| doing.verb != "rest") {
        all.push(raiding(Move::Rest, Kind::Other, Vec::new(), Touch::default()));
    }
    for (id, purchase) in game.purchases.iter_enumerated() {
        let needs = needs(game, &purchase.cost, purchase.unlock, &purchase.requires);
        let action = Action::Buy { among: vec![id], max: None };
        all.push(spending(action, Kind::Purchase(id), needs, Touch::of_purchase(game, id)));
    }
    for (id, exchange) in game.exchanges.iter_enumerated() {
        let stock = |amount: &Amount| game.layout.slot(Quantity::Stock(amount.account.resource));
        let needs = exchange.pay.iter().map(|amount| price(game, stock(amount), &amount.value)).collect();
        let action = Action::Exchange { exchange: id, keep: Value::Fixed(0.0), max: None };
        all.push(spending(action, Kind::Exchange, needs, Touch::of_exchange(game, exchange)));
    }
    let stations: Vec<StationId> = game.stations.indices().filter(|&id| !game.stations[id].tiers.is_empty()).collect();
    let first_price = |id: StationId| needs(game, &game.stations[id].tiers[0].cost, None, &None);
    for &id in &stations {
        all.push(spending(Action::Upgrade(id), Kind::Upgrade(id), first_price(id), Touch::of_upgrades(game, &[id])));
    }
    if let [first, _, ..] = stations[..] {
        all.push(spending(
            Action::UpgradeCheapest,
            Kind::Other,
            first_price(first),
            Touch::of_upgrades(game, &stations),
        ));
    }
    if let Some((grid, cell)) = game.grid.as_ref().and_then(|grid| Some((grid, grid.cells.last()?))) {
        let needs = needs(game, &grid.tiers[cell.tier].cost, None, &None);
        all.push(spending(Action::BuyCell, Kind::Other, needs, Touch::of_cells(game, grid)));
    }
    all
}

fn price(game: &Game, slot: Slot, value: &Value) -> Need {
    Need { slot, is_price: true, lack: format!("{} < {}", game.layout.name(slot), value_text(value)) }
}

fn needs(game: &Game, cost: &Cost, unlock: Option<MilestoneId>, requires: &Option<Rule<Condition>>) -> Vec<Need> {
    let unlock =
        unlock.and_then(|id| Some((game.milestones[id].condition.as_ref()?, game.milestones[id].name.as_str())));
    let conditions = unlock.into_iter().chain(requires.iter().map(|rule| (rule, rule.text.as_str())));
    let conditions = conditions
        .flat_map(|(rule, text)| rule.slots().map(move |slot| Need { slot, is_price: false, lack: negated(text) }));
    cost.iter().map(|it| price(game, it.slot, &it.value)).chain(conditions).collect()
}

fn aims(game: &Game, goal: Goal) -> Vec<Slot> {
    let mut slots: Vec<Slot> = game.run.until.iter().flat_map(Rule::slots).collect();
    let counted = match goal.metric {
        Metric::Stat(Series::Total(Counter::Resource(_, resource)), _) => Some(Quantity::Stock(resource)),
        Metric::Stat(Series::Total(Counter::Count(which)), _) => Some(Quantity::Count(which)),
        Metric::Stat(Series::Total(Counter::RaidsOn(target)), _) => Some(Quantity::RaidsOn(target)),
        Metric::Stat(Series::Measure(id), _) | Metric::Share(Fact::Measured(id)) => {
            let Measure { value, at, .. } = &game.measures[id];
            slots.extend(value.rule().into_iter().flat_map(Rule::slots).chain(at.iter().flat_map(Rule::slots)));
            None
        }
        _ => goal.milestone().map(|(id, ..)| Quantity::Reached(id)),
    };
    slots.extend(counted.map(|quantity| game.layout.slot(quantity)));
    slots
}
