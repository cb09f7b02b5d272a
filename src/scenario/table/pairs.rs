//! Finds columns that name an item and give its number, as `Item` and `Weight` or `Item1` and `Prob1` do.

use std::collections::BTreeMap;

use super::block::Column;
use super::declaration::{Declaration, Rows};
use super::fields::{Field, Fields};
use crate::scenario::shape::Shape;
use crate::scenario::sheet::{CamelCase, NumberKind, is_among, number_kind, without_unit, words_of};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Item,
    Weight,
    Amount,
    Min,
    Max,
}

#[rustfmt::skip]
const ROLES: [(Role, &str); 5] = [
    (Role::Item, "item itemid itemname drop reward loot resource resourceid encounter"),
    (Role::Weight, "weight prob probability odds chance rate chancepct chancepercent"),
    (Role::Amount, "amount count quantity qty"),
    (Role::Min, "min minamount mincount minquantity minqty amountmin countmin quantitymin qtymin amount1 count1"),
    (Role::Max, "max maxamount maxcount maxquantity maxqty amountmax countmax quantitymax qtymax amount2 count2"),
];
/// These name the item only after another word, as in `Drops.1.Id`.
const NAMES: &str = "name id type";
const LOOT: &str = "item items drop drops loot reward rewards entry entries table list pool";

/// The headings that together give one table of weights or amounts.
pub struct Pairs {
    /// The key of a row's thing, such as `loot`.
    key: String,
    is_weights: bool,
    headings: BTreeMap<Role, String>,
}

/// The words before those that say what the column is, and what it is.
fn role_of(heading: &str) -> Option<(Vec<String>, Role)> {
    let words = words_of(without_unit(heading).unwrap_or(heading));
    (0..words.len().min(10)).find_map(|start| {
        let end = words[start..].concat();
        let role = ROLES.iter().find(|(_, list)| is_among(list, &end)).map(|&(role, _)| role);
        let role = role.or((start > 0 && is_among(NAMES, &end)).then_some(Role::Item))?;
        Some((words[..start].to_vec(), role))
    })
}

pub fn has_role(heading: &str) -> bool {
    role_of(heading).is_some_and(|(before, _)| before.is_empty())
}

impl Pairs {
    /// Only what can mean nothing else. `hold_words` has an entry for each field.
    pub fn find(table: &Declaration, fields: &Fields, name: usize, hold_words: &[bool]) -> Vec<Self> {
        let column = |heading: &str| table.column(heading, &mut CamelCase::default());
        let is_loot_itself = table.into.len() == 3 && table.into[2] == "loot";
        let mut groups = BTreeMap::<String, Vec<(Role, &Field, bool)>>::new();
        for (field, &has_words) in fields.all.iter().zip(hold_words).filter(|(field, _)| field.column != name) {
            let Some((before, role)) = role_of(&field.series) else { continue };
            let is_a_key = match column(&field.heading) {
                _ if table.is_ignored(&field.heading) || table.is_renamed(&field.heading) => continue,
                // `CostItem` reads as the cost in a resource called `item`.
                Some(Column::Key(key)) if key.parts.len() < 2 => continue,
                found => found.is_some(),
            };
            let key = match column(&before.join(" ")) {
                Some(Column::Key(key)) if matches!(key.shape, Shape::Mapping(_)) => key.parts.join("."),
                _ if before.iter().all(|word| is_among(LOOT, word)) => "loot".into(),
                _ => continue,
            };
            groups.entry(key).or_default().push((role, field, has_words || !is_a_key));
        }
        let pairs = groups.into_iter().filter_map(|(key, members)| {
            let item = members.iter().find(|(role, _, is_clear)| *role == Role::Item && *is_clear).map(|it| it.1);
            let item = if is_loot_itself { fields.in_column(name)? } else { item? };
            let mut headings = BTreeMap::from([(Role::Item, item.series.clone())]);
            for (role, field, _) in
                members.iter().filter(|(_, field, _)| field.number.is_some() == item.number.is_some())
            {
                let is_only_one = *headings.entry(*role).or_insert_with(|| field.series.clone()) == field.series;
                is_only_one.then_some(())?;
            }
            if is_loot_itself {
                headings.remove(&Role::Weight);
                return Some(Self { key, is_weights: false, headings });
            }
            let key = if key == "loot" && words_of(&item.series) == ["encounter"] { "encounters".into() } else { key };
            Self::of(table, key, headings)
        });
        pairs.collect()
    }

    /// Two columns of any headings as loot.
    pub fn guess(table: &Declaration, item: &str, weight: &str) -> Option<Self> {
        let headings = BTreeMap::from([(Role::Item, item.to_string()), (Role::Weight, weight.to_string())]);
        ["loot", "one_of"].iter().find_map(|key| Self::of(table, key.to_string(), headings.clone()))
    }

    fn of(table: &Declaration, key: String, headings: BTreeMap<Role, String>) -> Option<Self> {
        let Shape::Mapping(entry) = key.split('.').try_fold(table.entry, |shape, part| shape.part(part))? else {
            return None;
        };
        let is_weights = number_kind(entry) == Some(NumberKind::Weight);
        let has_number = headings.contains_key(if is_weights { &Role::Weight } else { &Role::Amount });
        (has_number && matches!(table.rows, Rows::Things(_))).then_some(Self { key, is_weights, headings })
    }

    /// The entries of `set` that read them, each with whether it gives the item's main number.
    pub fn settings(&self, table: &Declaration, name: &str) -> Vec<(String, String, bool)> {
        let owner = match table.rows {
            Rows::Things(_) => format!("{}.{{{name}}}", table.into.join(".")),
            _ => table.into[..2].join("."),
        };
        let (key, item) = (&self.key, &self.headings[&Role::Item]);
        let has = |role| self.headings.contains_key(&role);
        let has_ends = has(Role::Min) && has(Role::Max);
        let setting = |(role, heading): (&Role, &String)| {
            let (key, end) = match (role, key.as_str()) {
                (Role::Weight, _) if self.is_weights => (key.as_str(), ""),
                (Role::Amount, "loot") if !has_ends => ("per_roll", ""),
                (Role::Amount, _) if !self.is_weights && key != "loot" => (key.as_str(), ""),
                (Role::Min, "loot") if has_ends => ("per_roll", ".min"),
                (Role::Max, "loot") if has_ends => ("per_roll", ".max"),
                _ => return None,
            };
            Some((format!("{owner}.{key}.{{{item}}}{end}"), heading.clone(), key == self.key))
        };
        self.headings.iter().filter_map(setting).collect()
    }

    /// The entry of `set` that gives each item a chance of its own, and the heading of the chances.
    pub fn as_own_chances(&self, table: &Declaration, name: &str) -> Option<((String, String), &str)> {
        let heading = |role| self.headings.get(&role);
        let (item, chance) = (heading(Role::Item)?, heading(Role::Weight).filter(|_| self.key == "loot")?);
        let amount = match (heading(Role::Min), heading(Role::Max), heading(Role::Amount)) {
            (Some(min), Some(max), _) => format!("roll({{{min}}}, {{{max}}})"),
            (.., amount) => amount.map_or("1".into(), |amount| format!("{{{amount}}}")),
        };
        let path = format!("{}.{{{name}}}.then", table.into.join("."));
        Some(((path, format!("{{{item}}} += {amount} if chance({{{chance}}})")), chance))
    }
}
