//! What the player has: in a line after each scene, and for each family in a table at the end.

use crate::model::*;
use crate::play::State;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::shortened;
use crate::study::trace::{Consequence, Names, Passage};
use crate::words::{Number, counted, readable, some_of, whole};

const MOST_TOUCHED: usize = 8;
const MOST_FAMILIES: usize = 12;
const MOST_COLUMNS: usize = 12;
const MOST_MEMBERS: usize = 60;

/// A family's resource is its total, with the members whose stock has moved in this passage.
pub fn stocks(passage: &Passage, state: &State, names: &Names) -> Option<String> {
    let (game, stock) = (state.game, |id| state[Quantity::Stock(id)]);
    let moved = passage.entries.iter().flat_map(|entry| &entry.consequences).filter_map(|it| match it {
        Consequence::Moved { flow, .. } => Some(flow.resource),
        _ => None,
    });
    let moved: Vec<ResourceId> = moved.collect();
    let with_cap = |id: ResourceId| {
        let cap = game.resources[id].store.map(|_| format!("/{}", whole(state[Quantity::Cap(id)] as u64)));
        whole(stock(id) as u64) + &cap.unwrap_or_default()
    };
    let told = |group: &Group<ResourceId>| match group.lone() {
        Some(id) => format!("{} {}", group.name(), with_cap(id)),
        None => {
            let total = whole(group.ids.iter().map(|&id| stock(id)).sum::<f64>() as u64);
            format!("{} {total} in all{}", group.name(), touched(group, &moved, with_cap))
        }
    };
    each_named(game, game.resources.indices(), names, told)
}

/// A family's variable is its range, with the members among `changed`.
pub fn variables(
    game: &Game,
    value: impl Fn(VariableId) -> f64,
    changed: &[VariableId],
    names: &Names,
) -> Option<String> {
    let told = |group: &Group<VariableId>| {
        let (name, family, values) = (group.name(), group.family(), group.ids.iter().map(|&id| value(id)));
        let [least, greatest] =
            [values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max)].map(readable);
        match group.lone() {
            Some(id) => format!("{name} {}", readable(value(id))),
            None if least == greatest => format!("{name} {least} for each {family}"),
            None => {
                format!("{name} {least} to {greatest} by {family}{}", touched(group, changed, |id| readable(value(id))))
            }
        }
    };
    each_named(game, game.variables.indices(), names, told)
}

fn each_named<I: Named>(
    game: &Game,
    ids: impl Iterator<Item = I>,
    names: &Names,
    told: impl Fn(&Group<I>) -> String,
) -> Option<String> {
    let groups = game.grouped(ids.filter(|id| names.cover(id.name_in(game))));
    (!groups.is_empty()).then(|| groups.iter().map(told).collect::<Vec<_>>().join(", "))
}

pub fn changed_variables(game: &Game, passage: &Passage) -> Vec<VariableId> {
    let slots = passage.entries.iter().flat_map(|entry| entry.changed()).map(|(slot, ..)| game.layout.quantity(slot));
    slots.filter_map(|quantity| if let Quantity::Variable(id) = quantity { Some(id) } else { None }).collect()
}

/// Such as ` (Aria: 2 and Bram: 1)`, or nothing.
fn touched<I: Named + Ord>(group: &Group<I>, all: &[I], value: impl Fn(I) -> String) -> String {
    let mut own: Vec<I> = all.iter().copied().filter(|id| group.ids.binary_search(id).is_ok()).collect();
    own.sort_unstable();
    own.dedup();
    let each = some_of(own.into_iter().map(|id| format!("{}: {}", group.member(id), value(id))), MOST_TOUCHED, "and");
    if each.is_empty() { each } else { format!(" ({each})") }
}

/// One thing of a family, with each member's value.
struct Column<'g> {
    family: &'g str,
    title: String,
    values: Vec<f64>,
}

fn columns<'g, I: Named>(
    end: &State<'g>,
    ids: impl Iterator<Item = I>,
    prefix: &str,
    quantity: fn(I) -> Quantity,
) -> Vec<Column<'g>> {
    let column = |group: Group<'g, I>| Column {
        family: group.family(),
        title: format!("{prefix}{}", group.name()),
        values: group.ids.iter().map(|&id| end[quantity(id)]).collect(),
    };
    end.game.grouped(ids).into_iter().filter(|group| group.lone().is_none()).map(column).collect()
}

/// For each family, a row for each member that has anything but zeros.
pub fn of_members(end: &State) -> Document {
    let game = end.game;
    let all = [
        columns(end, game.resources.indices(), "", Quantity::Stock),
        columns(end, game.variables.indices(), "", Quantity::Variable),
        columns(end, game.events_and_purchases(), "count.", Quantity::Count),
        columns(end, game.targets.indices(), "raids.", Quantity::RaidsOn),
    ];
    let of_family = |family: &Family| {
        let own: Vec<&Column> = all.iter().flatten().filter(|it| it.family == family.name).take(MOST_COLUMNS).collect();
        let has_anything = |&place: &usize| own.iter().any(|column| column.values[place] != 0.0);
        let places: Vec<usize> = (0..family.members.len()).filter(has_anything).collect();
        let mut table = Table::new([&family.name], own.iter().map(|column| &column.title));
        for &place in places.iter().take(MOST_MEMBERS) {
            let values = own.iter().map(|column| Number::with_digits(column.values[place], 6));
            table.add([shortened(&family.members[place].label)], values);
        }
        let rest = [
            (places.len() - table.rows.len(), "more member", ""),
            (family.members.len() - places.len(), "member", " with only zeros"),
        ];
        let rest =
            rest.into_iter().filter(|&(count, ..)| count > 0).map(|(count, noun, why)| counted(count, noun) + why);
        let rest = Some(rest.collect::<Vec<_>>().join(", and ")).filter(|rest| !rest.is_empty());
        let body = [Block::Heading(format!("Each {} at the end", family.name)), Block::Table(table)];
        (!places.is_empty())
            .then(|| body.into_iter().chain(rest.map(|rest| Block::Note(format!("Not shown: {rest}.")))))
    };
    game.families.iter().filter_map(of_family).take(MOST_FAMILIES).flatten().collect()
}
