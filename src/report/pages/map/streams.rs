//! A policy's measured flows, gathered into the stocks and streams of a map.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::actors::Actors;
use crate::model::{Column, Counter, Group, Metric, Party, Quantity, Series, Slot, Stat};
use crate::report::colour::Colour;
use crate::report::excerpt::shortened;
use crate::report::map::{End, Map, Stock, Stream};
use crate::report::{PolicyResults, RunReport, members};
use crate::study::money::{Books, Leg};

const MOST_STOCKS: usize = 12;
/// On one side of a stock. The smaller ones share a stream.
const MOST_ACTORS: usize = 6;

/// The same stocks for each policy, as far as it has any of them.
pub struct Maps<'a> {
    pub each: Vec<(PolicyResults<'a>, Map)>,
    /// The names of the stocks for which there is no room.
    pub left_out: Vec<String>,
}

pub fn maps(report: RunReport) -> Maps {
    let books: Vec<Books> = report.policies().map(|policy| books(report, policy)).collect();
    let mut slots: Vec<Slot> = books.iter().flat_map(|own| own.keys().map(|&(slot, _)| slot)).collect();
    slots.retain(|&slot| !report.game.report.hides(report.game.layout.name(slot)));
    slots.sort_unstable();
    slots.dedup();
    let mut stocks = report.game.grouped(slots);
    let busyness = |group: &Group<Slot>| {
        let legs = || books.iter().flat_map(|own| legs(own, group));
        (legs().any(|(leg, _)| matches!(leg, Leg::To(_))), legs().count())
    };
    stocks.sort_by_cached_key(|group| Reverse(busyness(group)));
    let left_out = stocks.split_off(stocks.len().min(MOST_STOCKS)).iter().map(Group::name).collect();
    stocks.sort_by_key(|group| {
        let (game, slot) = (report.game, group.ids[0]);
        ["resources", "variables"].map(|section| game.report.place_of(section, game.layout.name(slot)))
    });

    let actors = Actors::of(report.game);
    let map = |books: &Books| {
        let all = stocks.iter().enumerate().map(|(place, group)| Stock {
            label: shortened(&members::together(group.name(), group)),
            colour: Colour::of_stock(place),
            sources: side(&actors, legs(books, group).filter(|(leg, _)| matches!(leg, Leg::Start | Leg::From(_)))),
            sinks: side(&actors, legs(books, group).filter(|(leg, _)| matches!(leg, Leg::To(_) | Leg::Left))),
        });
        Map {
            stocks: all.filter(|it| !it.sources.is_empty() && !it.sinks.is_empty() && it.total().is_finite()).collect(),
        }
    };
    Maps { each: report.policies().zip(books.iter().map(map)).collect(), left_out }
}

/// Without the lines that are zero.
fn books(report: RunReport, policy: PolicyResults) -> Books {
    let (game, mut books) = (report.game, Books::new());
    let slot = |id| game.layout.slot(Quantity::Stock(id));
    for flow in policy.results.flows(game) {
        let leg = flow.party.map_or(Leg::Start, if flow.is_source { Leg::From } else { Leg::To });
        books.insert((slot(flow.resource), leg), flow.mean);
    }
    for id in game.resources.indices() {
        let left = Metric::Stat(Series::Total(Counter::Resource(Column::Final, id)), Stat::Mean);
        books.extend(policy.results.value(left).map(|units| ((slot(id), Leg::Left), units)));
    }
    books.extend(report.run.money.get(&policy.id).into_iter().flat_map(|flows| &flows.means));
    books.retain(|_, units| *units > 0.0);
    books
}

fn legs(books: &Books, stock: &Group<Slot>) -> impl Iterator<Item = (Leg, f64)> {
    let own = stock.ids.iter().flat_map(|&slot| books.range((slot, Leg::Start)..=(slot, Leg::Left)));
    own.map(|(&(_, leg), &units)| (leg, units))
}

/// The actors, the largest first, and then the streams that have none.
fn side(actors: &Actors, legs: impl Iterator<Item = (Leg, f64)>) -> Vec<Stream> {
    let (mut by_actor, mut plain) = (BTreeMap::<usize, (f64, Vec<Party>)>::new(), BTreeMap::<Leg, f64>::new());
    let mut hidden = 0.0;
    for (leg, units) in legs {
        match leg {
            Leg::From(party) | Leg::To(party) if let Some(id) = actors.id_of(party) => {
                let (sum, parties) = by_actor.entry(id).or_default();
                *sum += units;
                parties.push(party);
            }
            Leg::From(party) | Leg::To(party) if !matches!(party, Party::PerHour | Party::Waste) => hidden += units,
            _ => *plain.entry(leg).or_default() += units,
        }
    }
    let stream =
        |(id, (units, parties)): (_, (_, Vec<_>))| Stream { end: End::Actor(actors.actor(id, &parties)), units };
    let mut streams: Vec<Stream> = by_actor.into_iter().map(stream).collect();
    streams.sort_by(|a, b| b.units.total_cmp(&a.units));
    if streams.len() > MOST_ACTORS + 1 {
        let rest = streams.split_off(MOST_ACTORS);
        let end = End::Others(rest.iter().map(|it| it.end.label()).collect());
        streams.push(Stream { end, units: rest.iter().map(|it| it.units).sum() });
    }
    streams.extend((hidden > 0.0).then_some(Stream { end: End::Hidden, units: hidden }));
    let end = |leg| match leg {
        Leg::Start => End::Start,
        Leg::To(Party::Waste) => End::Waste,
        Leg::From(_) | Leg::To(_) => End::Time,
        Leg::Left => End::Left,
    };
    streams.extend(plain.into_iter().map(|(leg, units)| Stream { end: end(leg), units }));
    streams
}
