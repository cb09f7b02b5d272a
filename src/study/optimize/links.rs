//! What the scenario says about itself: all that a line can do, what each needs, and where that comes from.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choices::{MemberNames, family_doings};
use super::doing::Choice;
use super::doing::{Doing, MOST_NEEDS, Need};
use super::goal::Goal;
use super::plan::{List, negated, raid_verb, spend_verb, things_in, value_text};
use crate::graph::Graph;
use crate::model::description::*;
use crate::model::*;
use crate::scenario::Scenario;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Slot(Slot),
    Thing(Thing),
}

/// What follows from what is looked up when it is asked for: a table of it would have things times slots entries.
pub struct Links<'g> {
    pub scenario: &'g Scenario,
    pub names: MemberNames<'g>,
    pub descriptions: Descriptions<'g>,
    pub doings: Vec<Doing>,
    /// Places in `doings`.
    by_verb: FxHashMap<String, usize>,
    /// From things to what they run and give, and from slots to what follows them by itself. Then the same backwards.
    results: Graph<Node>,
    causes: Graph<Node>,
    /// What the metric and `until` read.
    pub aims: Vec<Slot>,
}

impl<'g> Links<'g> {
    pub fn new(scenario: &'g Scenario, goal: Goal) -> Self {
        let game = &scenario.game;
        let (descriptions, names) = (Descriptions::of(game), MemberNames::of(game));
        let (mut doings, mut by_verb) = (doings(&descriptions, &names), FxHashMap::default());
        doings.extend(family_doings(scenario, &descriptions, &names));
        for (place, doing) in doings.iter().enumerate() {
            by_verb.insert(doing.verb.clone(), place);
            by_verb.extend(doing.purchase().map(|id| (spend_verb(game, &Action::SaveFor(id)), place)));
            for Choice { thing, .. } in doing.choice.iter().filter(|_| doing.list == List::Spend) {
                by_verb.extend(["save for", "buy cheapest of"].map(|verb| (format!("{verb} {thing}"), place)));
            }
        }
        let (mut results, mut causes) = (Graph::default(), Graph::default());
        let mut link = |from, to| {
            results.link(from, to);
            causes.link(to, from);
        };
        for it in descriptions.iter() {
            let given =
                it.acts().flat_map(|act| gives(game, act)).map(|quantity| Node::Slot(game.layout.slot(quantity)));
            given.chain(it.runs().map(Node::Thing)).for_each(|result| link(Node::Thing(it.thing), result));
        }
        let is_a_reaction = |it: &&Description| {
            !matches!(it.cue, Cue::Nothing | Cue::RaidLine | Cue::SpendLine) && !PARTS_OF_A_RAID.contains(&it.thing)
        };
        for it in descriptions.set_off_by(descriptions.iter().filter(is_a_reaction).map(|it| it.thing)) {
            reads(game, it).for_each(|slot| link(Node::Slot(slot), Node::Thing(it.thing)));
        }
        let (mut aims, mut known) = (aims(game, goal), FxHashSet::default());
        aims.retain(|&slot| names.split(game.layout.name(slot)).is_none_or(|(shared, _)| known.insert(shared)));
        Self { scenario, names, descriptions, doings, by_verb, results, causes, aims }
    }

    /// `None` for the cheapest of several names. A member's thing has its family's.
    pub fn doing(&self, verb: &str) -> Option<&Doing> {
        self.by_verb.get(verb.rsplit_once('.').map_or(verb, |(shared, _)| shared)).map(|&place| &self.doings[place])
    }

    /// What a line with this verb chooses among, if it names one family's thing and no member.
    pub fn choice(&self, verb: &str) -> Option<&Choice> {
        self.doings[*self.by_verb.get(verb)?].choice.as_ref()
    }

    /// `None` for a test of a member, where a line with this verb has none.
    pub fn fitted_to(&self, verb: &str, test: &str) -> Option<String> {
        self.scenario.test_fitted_to(&things_in(verb), test)
    }

    /// Those that change it, at once or by what they set off.
    pub fn givers(&self, slot: Slot) -> Vec<&Doing> {
        let causes = self.causes.downstream_of([Node::Slot(slot)]);
        self.doings.iter().filter(|it| it.things.iter().any(|&thing| causes.contains(&Node::Thing(thing)))).collect()
    }

    /// What its results depend on.
    pub fn inputs(&self, doing: &Doing) -> BTreeSet<Slot> {
        let is_a_raid = matches!(doing.things[..], [Thing::Target(_), ..]);
        let parts = self.descriptions.iter().filter(|it| is_a_raid && PARTS_OF_A_RAID.contains(&it.thing));
        let all = self.descriptions.set_off_by(doing.things.iter().copied()).chain(parts);
        all.flat_map(|it| reads(self.descriptions.game, it)).collect()
    }

    /// What it needs, depends on or changes.
    pub fn concerns(&self, doing: &Doing) -> FxHashSet<Slot> {
        let results = self.results.downstream_of(doing.things.iter().copied().map(Node::Thing));
        let changed =
            results.into_iter().filter_map(|node| if let Node::Slot(slot) = node { Some(slot) } else { None });
        changed.chain(self.inputs(doing)).chain(doing.needs.iter().map(|need| need.slot)).collect()
    }
}

/// They bear on how a raid goes, but nobody raids for their sake.
const PARTS_OF_A_RAID: [Thing; 2] = [Thing::Crew, Thing::Upkeep];

/// What it changes, but for stocks that it only lowers.
fn gives(game: &Game, act: &Act) -> Vec<Quantity> {
    let mut changes = act.does.changes(game);
    changes.retain(|it| !matches!(it, Quantity::Stock(_)) || act.supplies(game).is_some());
    changes
}

/// Without its own count, and without what a line has to wait for, which is among its [`Need`]s.
fn reads<'a>(game: &'a Game, it: &'a Description<'a>) -> impl Iterator<Item = Slot> {
    let is_chosen = matches!(it.cue, Cue::RaidLine | Cue::SpendLine);
    let needs = it.needs(&game.layout).filter(move |need| match *need {
        Input::Quantity(quantity) => !is_chosen && it.counter.is_none_or(|(counter, _)| counter != quantity),
        Input::Condition(_) => !is_chosen,
        _ => true,
    });
    let stored = it.acts().filter_map(|act| act.supplies(game)).filter(|&id| game.resources[id].store.is_some());
    let caps = stored.map(|id| game.layout.slot(Quantity::Cap(id)));
    needs.chain(it.inputs()).flat_map(|input| input.slots(&game.layout)).chain(caps)
}

impl Doing {
    /// What counts how often it was bought, and how far that can go. A family's is that of the member at hand.
    pub fn counter<'g>(&self, links: &Links<'g>) -> Option<(&'g str, f64)> {
        let has_one = self.list == List::Spend && (self.things.len() == 1 || self.choice.is_some());
        let &thing = self.things.last().filter(|_| has_one)?;
        let ((counter, most), layout) = (links.descriptions[thing].counter?, &links.descriptions.game.layout);
        Some((links.names.without_member(layout.name(layout.slot(counter))), most))
    }
}

/// All but those of families.
fn doings(descriptions: &Descriptions, names: &MemberNames) -> Vec<Doing> {
    let game = descriptions.game;
    let targets = game.targets.indices().filter(|&id| names.split(&game.targets[id].name).is_none());
    let purchases = game.purchases.indices().filter(|&id| names.split(&game.purchases[id].name).is_none());
    let doing = |list, verb, things: Vec<Thing>| {
        let needs = things.first().map_or(Vec::new(), |&first| needs(game, &descriptions[first]));
        Doing { list, verb, things, needs, choice: None }
    };
    let raid = |id| doing(List::Raid, raid_verb(game, &Move::Raid(id)), vec![Thing::Target(id)]);
    let mut all: Vec<Doing> = targets.map(raid).collect();
    if game.calendar.is_some()
        && !game.targets.is_empty()
        && game.targets.iter().all(|it| names.without_member(&it.name) != "rest")
    {
        all.push(doing(List::Raid, raid_verb(game, &Move::Rest), Vec::new()));
    }
    let stations: Vec<StationId> = game.stations.indices().filter(|&id| !game.stations[id].tiers.is_empty()).collect();
    let trade = |exchange| Action::Exchange { exchange, keep: Value::Fixed(0.0), max: None };
    let actions = (purchases.map(|id| Action::Buy { among: vec![id], max: None }))
        .chain(game.exchanges.indices().map(trade))
        .chain(stations.iter().copied().map(Action::Upgrade))
        .chain((stations.len() > 1).then_some(Action::UpgradeCheapest))
        .chain([Action::BuyCell]);
    for action in actions {
        let mut things = Thing::bought_by(game, &action);
        things.retain(|&thing| !descriptions[thing].stages.is_empty());
        if !things.is_empty() {
            all.push(doing(List::Spend, spend_verb(game, &action), things));
        }
    }
    all
}

fn needs(game: &Game, it: &Description) -> Vec<Need> {
    // Cells are wanted up to the last, which is the dearest.
    let stage = if it.thing == Thing::Grid { it.stages.last() } else { it.stages.first() };
    let prices = stage.into_iter().flat_map(|stage| &stage.cost).map(|Price { slot, value, .. }| Need {
        slot: *slot,
        is_price: true,
        lack: format!("{} < {}", game.layout.name(*slot), value_text(value)),
    });
    let unlock =
        it.unlock.and_then(|id| Some((game.milestones[id].condition.as_ref()?, game.milestones[id].name.as_str())));
    let conditions = unlock.into_iter().chain(it.requires.map(|rule| (rule, rule.text.as_str())));
    let conditions = conditions
        .flat_map(|(rule, text)| rule.slots().map(move |slot| Need { slot, is_price: false, lack: negated(text) }));
    prices.chain(conditions).take(MOST_NEEDS).collect()
}

fn aims(game: &Game, goal: Goal) -> Vec<Slot> {
    let mut slots: Vec<Slot> = game.run.until.iter().flat_map(Rule::slots).collect();
    let counted = match goal.metric {
        Metric::Stat(Series::Total(Counter::Resource(_, resource)), _) => Some(Quantity::Stock(resource)),
        Metric::Stat(Series::Total(Counter::Count(counted)), _) => Some(Quantity::Count(counted)),
        Metric::Stat(Series::Total(Counter::RaidsOn(target)), _) => Some(Quantity::RaidsOn(target)),
        Metric::Stat(Series::Measure(id) | Series::ReachedMeasure(id), _) | Metric::Share(Fact::Measured(id)) => {
            let Measure { value, at, .. } = &game.measures[id];
            slots.extend(value.rule().into_iter().flat_map(Rule::slots).chain(at.iter().flat_map(Rule::slots)));
            None
        }
        _ => goal.milestone().map(|(id, ..)| Quantity::Reached(id)),
    };
    slots.extend(counted.map(|quantity| game.layout.slot(quantity)));
    slots
}
