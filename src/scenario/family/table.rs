//! A family's cells in its own shape, with a row for each member and level, as the page and the workbook show them.

use std::collections::{BTreeMap, BTreeSet};

use super::data::{label_key, rows_in_order};
use super::headings::spelt;
use super::levels::{is_a_repeat, levels_in};
use crate::scenario::names::name_from;
use crate::scenario::names::spelling;
use crate::scenario::node::Node;
use crate::scenario::sheet::{Cell, Units};
use crate::scenario::{Scenario, number_in};
use crate::words::one_line;

/// A family's file that has one of these, and levels that skip, is asked to declare it.
const LEVEL_HEADINGS: [&str; 3] = ["Level", "Lvl", "Lv"];

#[derive(Clone, Debug, PartialEq)]
pub enum FamilyCell {
    Empty,
    Number(f64),
    Text(String),
}

/// Its cells are as they were written, before `scale` and `copies`.
pub struct FamilyTable<'a> {
    pub name: &'a str,
    name_key: String,
    /// `None` where no member has levels.
    pub level_heading: Option<String>,
    columns: Vec<Column<'a>>,
    members: Vec<(&'a String, &'a Node)>,
}

struct Column<'a> {
    key: &'a str,
    /// The one that the family declares, with what one of it is in the scenario.
    unit: Option<(&'a str, f64)>,
}

impl Scenario {
    /// A family that has only a `count` has none.
    pub fn family_tables(&self) -> Vec<FamilyTable<'_>> {
        let families = self.draft.tree.get("each").entries();
        families.map(|(name, family)| FamilyTable::of(name, family)).filter(|it| !it.members.is_empty()).collect()
    }
}

/// A member's rows. A single value is that of level 1.
fn levels_of(row: &Node, name_key: &str) -> BTreeSet<u64> {
    let cells = row.entries().filter(|(key, _)| *key != name_key);
    let mut levels: BTreeSet<u64> = cells.flat_map(|(_, cells)| levels_in(cells)).map(|(level, _)| level).collect();
    levels.extend(levels.is_empty().then_some(1));
    levels
}

impl<'a> FamilyTable<'a> {
    fn of(name: &'a str, family: &'a Node) -> Self {
        let (members, name_key) = (rows_in_order(family.get("rows")), label_key(family));
        let mut places = BTreeMap::new();
        for (key, cells, row) in
            members.iter().flat_map(|(_, row)| row.entries().map(move |(key, cells)| (key, cells, row)))
        {
            // As they stand in the first file, and then the others.
            let place = (
                cells.origin.source_name() != row.key_origin.source_name(),
                cells.origin.cell().map(|(_, at)| at.column),
            );
            let (first, _) = places.entry(spelling(key)).or_insert((place, key.as_str()));
            *first = place.min(*first);
        }
        places.remove(&spelling(&name_key));
        let declared = family.get("level").text().into_iter();
        let mut headings =
            declared.chain(LEVEL_HEADINGS).map(String::from).chain((1..).map(|it| "Row ".repeat(it) + "level"));
        let level_heading = headings.find(|it| !places.contains_key(&spelt(it)) && spelt(it) != spelling(&name_key));
        let has_levels = members.iter().any(|(_, row)| levels_of(row, &name_key).into_iter().ne([1]));
        let mut keys: Vec<_> = places.into_values().collect();
        keys.sort_unstable();
        let columns = keys.into_iter().map(|(_, key)| Column { key, unit: unit_of(family, key) }).collect();
        Self { name, name_key, level_heading: level_heading.filter(|_| has_levels), columns, members }
    }

    /// With the columns in the order of `other`, and its levels. `None` if that would add or lose any, or a member.
    pub fn in_the_shape_of(self, other: &FamilyTable) -> Option<Self> {
        let mut columns = self.columns;
        let places: BTreeMap<String, usize> =
            other.columns.iter().map(|column| spelling(column.key)).zip(0..).collect();
        columns.sort_by_cached_key(|column| places.get(&spelling(column.key)).copied());
        let keeps_its_levels = self.level_heading.is_none() || other.level_heading.is_some();
        let table = Self { columns, level_heading: other.level_heading.clone(), ..self };
        let has_its_members = table.members.iter().map(|it| it.0).eq(other.members.iter().map(|it| it.0));
        (keeps_its_levels && has_its_members && table.header() == other.header()).then_some(table)
    }

    pub fn header(&self) -> Vec<String> {
        let heading = |&Column { key, unit }: &Column| unit.map_or(key.into(), |(unit, _)| format!("{key} ({unit})"));
        let name = if self.name_key == "name" { "Name" } else { &self.name_key };
        [name.into()].into_iter().chain(self.level_heading.clone()).chain(self.columns.iter().map(heading)).collect()
    }

    pub fn row_count(&self) -> usize {
        self.members.iter().map(|(_, row)| levels_of(row, &self.name_key).len()).sum()
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<FamilyCell>> {
        self.members.iter().flat_map(|&(name, row)| self.rows_of(name, row))
    }

    fn rows_of(&self, name: &str, row: &Node) -> Vec<Vec<FamilyCell>> {
        // Read back, the label must lead to the same member.
        let label = row.get(&self.name_key).text().map(one_line);
        let label =
            label.filter(|it| name_from(it) == name && !Cell::Text(it.clone()).is_comment()).unwrap_or(name.into());
        let own: BTreeMap<String, &Node> = row.entries().map(|(key, cells)| (spelling(key), cells)).collect();
        let by_level = |column: &Column| {
            BTreeMap::from_iter(own.get(&spelling(column.key)).into_iter().flat_map(|it| levels_in(it)))
        };
        let columns: Vec<BTreeMap<u64, &Node>> = self.columns.iter().map(by_level).collect();
        let row_at = |level: u64| {
            let cells =
                self.columns.iter().zip(&columns).map(|(column, cells)| column.show(cells.get(&level).copied()));
            let level = self.level_heading.as_ref().map(|_| FamilyCell::Number(level as f64));
            [FamilyCell::Text(label.clone())].into_iter().chain(level).chain(cells).collect()
        };
        levels_of(row, &self.name_key).into_iter().map(row_at).collect()
    }
}

fn unit_of<'a>(family: &'a Node, key: &str) -> Option<(&'a str, f64)> {
    let is_its_heading = |heading: &str| {
        let renamed = family.get("columns").entries().find(|(from, _)| spelt(from) == spelt(heading));
        spelt(renamed.and_then(|(_, to)| to.text()).unwrap_or(heading)) == spelling(key)
    };
    let unit = family.get("units").entries().find(|(heading, _)| is_its_heading(heading))?.1.text()?;
    Some((unit, Units::declared(unit)?.loose_factor()?))
}

impl Column<'_> {
    fn show(&self, cell: Option<&Node>) -> FamilyCell {
        let Some(cell) = cell.filter(|cell| !is_a_repeat(cell)) else { return FamilyCell::Empty };
        match (cell.number().or_else(|| cell.text().and_then(number_in)), self.unit) {
            // Going there and back between units leaves noise in the last digits.
            (Some(number), Some((_, one))) => {
                FamilyCell::Number(format!("{:.12e}", number / one).parse().unwrap_or(number))
            }
            (Some(number), None) => FamilyCell::Number(number),
            (None, _) => FamilyCell::Text(cell.text().map_or_else(|| cell.inline(), String::from)),
        }
    }
}
