//! A family's purchase or target as one thing that a line can name, and its members' quantities as one each.

use rustc_hash::{FxHashMap, FxHashSet};

use super::doing::{Choice, Doing, MOST_NEEDS, Need};
use super::plan::List;
use crate::model::description::{Descriptions, Thing};
use crate::model::*;
use crate::scenario::Scenario;

/// A line's test is written out for each member that it chooses from. Together they may read this many quantities.
const MOST_READ_BY_A_TEST: usize = 50_000;

/// Tells the names of members' things from others.
pub struct MemberNames<'g> {
    families: FxHashMap<&'g str, &'g Family>,
    /// The most quantities that a test may read, so that a line's cost does not grow with the square of a family.
    pub widest_test: usize,
}

impl<'g> MemberNames<'g> {
    pub fn of(game: &'g Game) -> Self {
        let things = game.families.iter().flat_map(|family| family.things.iter().map(move |thing| (thing, family)));
        let chosen = things.clone().filter(|(thing, _)| list_of(thing).is_some());
        let most_members = chosen.map(|(_, family)| family.members.len().max(1)).max();
        let named = things.filter(|(thing, _)| thing.section != "measures");
        Self {
            families: named.map(|(thing, family)| (thing.name.as_str(), family)).collect(),
            widest_test: most_members.map_or(usize::MAX, |members| (MOST_READ_BY_A_TEST / members).max(16)),
        }
    }

    /// For `count.star.aria`, that is `count.star` and the heroes.
    pub fn split<'n>(&self, name: &'n str) -> Option<(&'n str, &'g Family)> {
        let (shared, _) = name.rsplit_once('.')?;
        Some((shared, *self.families.get(shared.rsplit('.').next()?)?))
    }

    pub fn without_member<'n>(&self, name: &'n str) -> &'n str {
        self.split(name).map_or(name, |(shared, _)| shared)
    }
}

fn list_of(thing: &FamilyThing) -> Option<List> {
    match thing.section {
        "targets" => Some(List::Raid),
        "purchases" => Some(List::Spend),
        _ => None,
    }
}

/// One for each purchase and target of each family.
pub fn family_doings(scenario: &Scenario, descriptions: &Descriptions, names: &MemberNames) -> Vec<Doing> {
    let game = &scenario.game;
    let targets = game.targets.iter_enumerated().map(|(id, it)| (&it.name, Thing::Target(id)));
    let purchases = game.purchases.iter_enumerated().map(|(id, it)| (&it.name, Thing::Purchase(id)));
    let mut written_out: FxHashMap<&str, Vec<Thing>> = FxHashMap::default();
    for (name, thing) in targets.chain(purchases) {
        written_out.entry(names.without_member(name)).or_default().push(thing);
    }
    let all = game.families.iter_enumerated().flat_map(|(id, family)| family.things.iter().map(move |it| (id, it)));
    let doing = |(family, thing): (FamilyId, &FamilyThing)| {
        let (list, things) = (list_of(thing)?, written_out.remove(thing.name.as_str())?);
        let choice = Choice { family, thing: thing.name.clone(), price: scenario.price_of(family, thing) };
        let verb = if list == List::Raid { thing.name.clone() } else { format!("buy {}", thing.name) };
        Some(Doing { list, verb, needs: needs(descriptions, names, &choice, &things), things, choice: Some(choice) })
    };
    all.filter_map(doing).collect()
}

/// Something is lacking while no member has it.
fn needs(descriptions: &Descriptions, names: &MemberNames, choice: &Choice, things: &[Thing]) -> Vec<Need> {
    let (game, family) = (descriptions.game, &descriptions.game.families[choice.family]);
    let (mut needs, mut known) = (Vec::new(), FxHashSet::default());
    let mut add = |slot: Slot, is_price: bool, is_met: &dyn Fn(&str) -> String| {
        let name = game.layout.name(slot);
        if needs.len() < MOST_NEEDS && known.insert((names.without_member(name), is_price)) {
            let lack = match things.len() <= names.widest_test {
                true => format!("count({} if {}) < 1", family.name, is_met(names.without_member(name))),
                false => format!("{name} < 1"),
            };
            needs.push(Need { slot, is_price, lack });
        }
    };
    for Price { slot, value, .. } in things.iter().flat_map(|&thing| descriptions[thing].prices()) {
        let amount = || choice.price.clone().unwrap_or_else(|| super::plan::value_text(value));
        add(*slot, true, &|name| format!("{name} >= {}", amount()));
    }
    // The members share their rules, but the first may be free of a condition that waits for the one before.
    for it in things.first().into_iter().chain(things.last()).map(|&thing| &descriptions[thing]) {
        for rule in it.unlock.and_then(|id| game.milestones[id].condition.as_ref()).into_iter().chain(it.requires) {
            rule.slots().for_each(|slot| add(slot, false, &|_| rule.text.clone()));
        }
    }
    needs
}
