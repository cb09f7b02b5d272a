//! Who stands on the map for each party. A family's thing is one actor, and so is a thing with a price, together with all
//! that it alone sets off: a summon that runs a draw that grants shards turns gems into shards.

use rustc_hash::FxHashMap;

use crate::model::description::{Cue, Descriptions, Thing};
use crate::model::{Game, Group, Party};
use crate::report::excerpt::shortened;
use crate::report::map::Actor;
use crate::words::whole;

pub struct Actors<'g> {
    groups: Vec<Group<'g, Party>>,
    places: FxHashMap<Party, usize>,
    /// For an event or an encounter: the place of the one thing with a price that sets it off.
    buyers: FxHashMap<Party, usize>,
}

impl<'g> Actors<'g> {
    pub fn of(game: &'g Game) -> Self {
        let descriptions = Descriptions::of(game);
        let parties = descriptions.iter().filter_map(|it| it.thing.party());
        let groups = game.grouped(parties.filter(|party| !game.report.hides(party.name(game))));
        let places = groups.iter().enumerate().flat_map(|(place, group)| group.ids.iter().map(move |&id| (id, place)));
        let places = places.collect();
        Self { buyers: buyers(&descriptions, &places), groups, places }
    }

    /// The id of the actor that stands for it. Time, waste and hidden things have none.
    pub fn id_of(&self, party: Party) -> Option<usize> {
        self.buyers.get(&party).or(self.places.get(&party)).copied()
    }

    /// `parties` are those that it stands for in one stream.
    pub fn actor(&self, id: usize, parties: &[Party]) -> Actor {
        let (group, mut others) =
            (&self.groups[id], Vec::from_iter(parties.iter().filter_map(|it| self.places.get(it).copied())));
        others.retain(|&other| other != id);
        others.dedup();
        let kind = match group.ids[..] {
            [Party::Station(_)] => "upgrades".into(),
            [Party::Grid] => "cells".into(),
            [Party::Upkeep] => "of the roster".into(),
            [only] => only.kind().into(),
            _ => format!("{} × {}", group.ids[0].kind(), whole(group.ids.len() as u64)),
        };
        let name = |id: usize| shortened(&self.groups[id].name());
        Actor { id, label: name(id), kind, through: others.into_iter().map(name).collect() }
    }
}

fn buyers(descriptions: &Descriptions, places: &FxHashMap<Party, usize>) -> FxHashMap<Party, usize> {
    // `None` stands for anything but one buyer. A thing's cause changes at most twice, so this takes linear time.
    let mut causes: FxHashMap<Thing, Option<usize>> = FxHashMap::default();
    let mut waiting: Vec<(Thing, Option<usize>)> = Vec::new();
    for first in descriptions.iter().filter(|it| !matches!(it.cue, Cue::Nothing)) {
        let buyer = first
            .thing
            .party()
            .filter(|_| first.prices().next().is_some())
            .and_then(|party| places.get(&party).copied());
        waiting.extend(first.runs().chain([first.thing]).map(|thing| (thing, buyer)));
    }
    while let Some((thing, cause)) = waiting.pop() {
        let known = causes.get(&thing).copied();
        let cause = cause.filter(|_| known.is_none_or(|known| known == cause));
        if matches!(thing, Thing::Event(_) | Thing::Encounter(_)) && known != Some(cause) {
            causes.insert(thing, cause);
            waiting.extend(descriptions[thing].runs().map(|next| (next, cause)));
        }
    }
    causes.into_iter().filter_map(|(thing, cause)| thing.party().zip(cause)).collect()
}
