//! Which numbers of a playthrough each part of a game reads, and which it changes.

use std::collections::BTreeSet;

use crate::model::*;

#[derive(Default)]
pub struct Touch {
    /// What its results depend on.
    pub reads: BTreeSet<Slot>,
    pub changes: BTreeSet<Slot>,
    /// Formulas for how far it is through anything that comes round again.
    pub cycles: BTreeSet<String>,
}

struct Walk<'g> {
    game: &'g Game,
    touch: Touch,
    unvisited: Vec<EventId>,
}

impl Touch {
    fn of(game: &Game, visit: impl FnOnce(&mut Walk)) -> Self {
        let mut walk = Walk { game, touch: Self::default(), unvisited: Vec::new() };
        visit(&mut walk);
        while let Some(id) = walk.unvisited.pop() {
            walk.event(&game.events[id]);
        }
        walk.touch
    }

    pub fn of_target(game: &Game, id: TargetId) -> Self {
        let target = &game.targets[id];
        Self::of(game, |walk| {
            walk.changes([Quantity::RaidsOn(id), Quantity::Raids, Quantity::Minutes]);
            walk.values([&target.minutes, &target.recruit.share, &game.crew.extra_rolls, &game.crew.size]);
            walk.values(game.crew.max_rolls.iter().chain(target.encounter_chance.iter().map(|chance| &chance.share)));
            let ranges = [&target.loot_rolls, &target.encounter_count, &target.threshold];
            walk.values(ranges.into_iter().flat_map(RangeValue::values));
            walk.values(&game.weights[target.loot_weights].values);
            game.loot_of(id).for_each(|(_, loot)| walk.prize(&loot.prize));
            for (_, encounter) in game.encounters_of(id) {
                let kind = &game.encounter_kinds[encounter.kind];
                [&kind.on_pass, &kind.on_fail].into_iter().for_each(|effects| walk.effects(effects));
                walk.values([&kind.loot_lost]);
            }
            walk.reads(target.passers.iter().map(|&unit| Quantity::RosterOf(unit)));
            walk.reads(target.scored.iter().map(|&stat| Quantity::Highest(stat)));
            let upkeep = game.upkeep.iter().flat_map(|upkeep| &upkeep.per_unit);
            walk.reads(upkeep.map(|amount| Quantity::Stock(amount.account.resource)));
            if target.recruit.share.fixed() != Some(0.0) {
                walk.changes([Quantity::Recruits]);
                game.units.indices().for_each(|unit| walk.joins(unit));
            }
            walk.effects(&target.then);
        })
    }

    pub fn of_purchase(game: &Game, id: PurchaseId) -> Self {
        let purchase = &game.purchases[id];
        Self::of(game, |walk| {
            walk.changes([Quantity::Count(EventOrPurchase::Purchase(id)), Quantity::Reached(purchase.first)]);
            walk.values(purchase.cost.iter().map(|price| &price.value));
            walk.effects(&purchase.then);
        })
    }

    pub fn of_exchange(game: &Game, exchange: &Exchange) -> Self {
        Self::of(game, |walk| {
            walk.values(exchange.pay.iter().chain(&exchange.get).map(|amount| &amount.value));
            exchange.get.iter().for_each(|amount| walk.gives(amount.account.resource));
            exchange.every.into_iter().for_each(|period| walk.recurs(period));
        })
    }

    pub fn of_upgrades(game: &Game, stations: &[StationId]) -> Self {
        Self::of(game, |walk| {
            walk.changes(game.all_upgrades.map(Quantity::Reached).into_iter().chain([Quantity::Upgrades]));
            for &id in stations {
                walk.changes([Quantity::Tier(id), Quantity::Cap(game.stations[id].stores)]);
                walk.changes(game.stations[id].tiers.iter().map(|tier| Quantity::Reached(tier.milestone)));
            }
        })
    }

    pub fn of_cells(game: &Game, grid: &Grid) -> Self {
        let milestones = grid.cells.iter().map(|cell| cell.milestone).chain([grid.full_unlock]);
        Self::of(game, |walk| walk.changes(milestones.map(Quantity::Reached).chain([Quantity::Cells])))
    }

    /// What follows by itself when something that it reads has changed: milestones, incomes and triggered events.
    pub fn reactions(game: &Game) -> Vec<Self> {
        let milestones = game.milestones.iter_enumerated().map(|(id, milestone)| {
            Self::of(game, |walk| {
                walk.rules(&milestone.condition);
                walk.changes([Quantity::Reached(id)]);
            })
        });
        let incomes = game.incomes.iter().map(|income| {
            Self::of(game, |walk| {
                walk.values([&income.per_hour]);
                match income.purse {
                    Purse::Stock(account) => walk.gives(account.resource),
                    Purse::Variable(id) => walk.changes([Quantity::Variable(id)]),
                }
            })
        });
        let events = game.events.iter_enumerated().filter_map(|(id, event)| Some((id, event.trigger.as_ref()?)));
        let events = events.map(|(id, trigger)| {
            Self::of(game, |walk| {
                match trigger {
                    Trigger::When(rule) => walk.rules([rule]),
                    Trigger::Every(period) => walk.recurs(*period),
                    Trigger::On(_) => {}
                }
                walk.runs(id);
            })
        });
        milestones.chain(incomes).chain(events).collect()
    }
}

impl Walk<'_> {
    fn reads(&mut self, quantities: impl IntoIterator<Item = Quantity>) {
        self.touch.reads.extend(quantities.into_iter().map(|quantity| self.game.layout.slot(quantity)));
    }

    fn changes(&mut self, quantities: impl IntoIterator<Item = Quantity>) {
        self.touch.changes.extend(quantities.into_iter().map(|quantity| self.game.layout.slot(quantity)));
    }

    fn gives(&mut self, resource: ResourceId) {
        self.changes([Quantity::Stock(resource)]);
        self.reads(self.game.resources[resource].store.map(|_| Quantity::Cap(resource)));
    }

    fn joins(&mut self, unit: UnitId) {
        self.changes([Quantity::Roster, Quantity::Ready, Quantity::RosterOf(unit), Quantity::CrewOf(unit)]);
        self.changes([Quantity::Reached(self.game.units[unit].first)]);
        self.game.stats.indices().for_each(|stat| self.raises(stat));
    }

    fn raises(&mut self, stat: StatId) {
        self.changes([Quantity::Highest(stat), Quantity::CrewStat(stat)]);
    }

    fn recurs(&mut self, period: Seconds) {
        self.touch.cycles.insert(format!("mod(minutes, {})", period as f64 / 60.0));
    }

    fn rules<'r, T: Expression + 'r>(&mut self, rules: impl IntoIterator<Item = &'r Rule<T>>) {
        for rule in rules {
            self.touch.reads.extend(rule.slots());
            let calls =
                rule.text.match_indices("mod(").filter_map(|(at, _)| rule.text[at..].split_inclusive(')').next());
            self.touch.cycles.extend(calls.filter(|call| call.matches('(').count() == 1).map(String::from));
        }
    }

    fn values<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) {
        self.rules(values.into_iter().filter_map(Value::rule));
    }

    fn runs(&mut self, id: EventId) {
        if self.touch.changes.insert(self.game.layout.slot(Quantity::Count(EventOrPurchase::Event(id)))) {
            self.unvisited.push(id);
        }
    }

    fn event(&mut self, event: &Event) {
        self.changes([Quantity::Reached(event.first)]);
        self.rules(&event.requires);
        self.values([&event.chance.share]);
        if let Some(one_of) = &event.one_of {
            self.values(&self.game.weights[one_of.weights].values);
            one_of.prizes.iter().for_each(|prize| self.prize(prize));
        }
        self.effects(&event.then);
        self.effects(&event.otherwise);
    }

    fn prize(&mut self, prize: &Prize) {
        match prize {
            Prize::Resource(account, per_roll) => {
                self.gives(account.resource);
                self.values(per_roll.values());
            }
            Prize::Event(id) => self.runs(*id),
            Prize::Nothing => {}
        }
    }

    fn effects(&mut self, effects: &Effects) {
        for line in effects {
            self.rules(&line.condition);
            self.values(line.does.values());
            match line.does {
                Effect::Change(Changed::Variable(id), ..) => self.changes([Quantity::Variable(id)]),
                Effect::Change(Changed::Stock { .. }, Assignment::Subtract, _) => {}
                Effect::Change(Changed::Stock { granted, .. }, ..) => self.gives(granted.resource),
                Effect::Change(Changed::Cap(resource), ..) => self.changes([Quantity::Cap(resource)]),
                Effect::Do(event, _) => self.runs(event),
                Effect::Add(unit) => self.joins(unit),
                Effect::Train { stat, .. } => self.raises(stat),
                Effect::Remove(_) | Effect::RemoveFromCrew(_) | Effect::Injure(..) => {
                    self.changes([Quantity::Roster, Quantity::Ready]);
                }
                Effect::Abort | Effect::Quit => {}
            }
        }
    }
}
